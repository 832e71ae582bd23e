//! The input block: its boundary inputs, and how fast it makes an input.

use crate::measure::{heading, millis, race, row, run, typical};
use crate::stressing::number_before;
use crate::support::{Run, Workspace};
use std::fs::File;

const PRINT_FIVE: &str = r#"fn main() { println!("5") }"#;
const GENERATOR: &str = r#"use std::io::Write;
fn main() {
let mut random = fastrand::Rng::with_seed(1);
let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    (0..1_000_000).for_each(|_| write!(out, "{} ", random.u32(100_000_000..=1_000_000_000)).unwrap());
}"#;

pub fn measure() {
    heading("The input block", &["Work", "With the block", "Baseline", "Result"]);
    million_integers();
    ten_times_the_size();
}

/// It has two problems, so that check.sh runs the boundary inputs and searches no further.
fn with_block(largest_n: &str) -> Workspace {
    let workspace = Workspace::empty();
    let block = format!("//! ```input\n//! n: 1..={largest_n}\n//! [1..=1e9; n]\n//! ```\n");
    for (name, header) in [("p", &*block), ("q", "")] {
        workspace.solution(name, format!("{header}{PRINT_FIVE}")).case(name, "1", "1\n5\n", "5\n");
    }
    workspace
}

/// Generating has no command of its own, so it is charged with all that stress.sh does for an input.
fn million_integers() {
    let workspace = Workspace::empty();
    workspace.solution("p", "//! ```input\n//! [1e8..=1e9; 1e6]\n//! ```\nfn main() {}");
    workspace.run("stress", &["p", "--seconds", "0.1"]).exits(0);
    let mut stress = workspace.command("bash");
    stress.args(["-c", "exec scripts/stress.sh p --seconds 5 > report"]);
    let ours =
        run(&mut stress, 0).cpu_millis / number_before(" inputs ran", &workspace.read("report"));

    workspace.write("examples/generator.rs", GENERATOR);
    let build = ["build", "--release", "--example", "generator"];
    Run::of(workspace.command("cargo").args(build)).exits(0);
    let mut generator = workspace.command("bash");
    generator.args(["-c", r#"exec "$CARGO_TARGET_DIR/release/examples/generator" > generated"#]);
    let plain = typical((0..30).map(|_| run(&mut generator, 0).cpu_millis).collect());
    assert!(
        File::open(workspace.path("generated")).unwrap().metadata().unwrap().len() >= 10_000_000
    );
    row(&[
        "Generating 10⁶ integers, in CPU time",
        &millis(ours),
        &format!("a generator on fastrand, {}", millis(plain)),
        &format!("{:.2}× its time", ours / plain),
    ]);
}

fn ten_times_the_size() {
    let [small, large] = ["1e6", "1e7"].map(with_block);
    let mut small_peak = 0.0;
    let mut large_peak = 0.0;
    let peak = |workspace: &Workspace| run(&mut workspace.script("check", &[]), 0).peak_mb;
    let [small_time, large_time] =
        race(3, [&mut || small_peak = peak(&small), &mut || large_peak = peak(&large)]);
    row(&[
        "Making the boundary inputs of n ≤ 10⁷",
        &format!("{}, {large_peak:.0} MB", millis(large_time)),
        &format!("n ≤ 10⁶, {}, {small_peak:.0} MB", millis(small_time)),
        &format!(
            "{:.1}× the time, {:.1}× the memory",
            large_time / small_time,
            large_peak / small_peak
        ),
    ]);
}
