//! The input block: its extremes, and how fast it makes an input.

use crate::measure::{heading, millis, race, row, run, typical};
use crate::stressing::inputs_tried;
use crate::support::{Run, Workspace};
use std::fs::File;

const SUM: &str = "use proconio::input;\nfn main() { input! { n: usize, a: [i64; n] } println!(\"{}\", a.iter().sum::<i64>()); }";
const GENERATOR: &str = r#"use std::io::Write;
fn main() {
    let (mut random, mut out) = (fastrand::Rng::with_seed(1), std::io::BufWriter::new(std::io::stdout().lock()));
    (0..1_000_000).for_each(|_| write!(out, "{} ", random.u32(100_000_000..=1_000_000_000)).unwrap());
}"#;

pub fn measure() {
    heading("The input block", &["Work", "With the block", "Baseline", "Result"]);
    extremes();
    million_integers();
    ten_times_the_size();
}

fn with_block(largest_n: &str, source: &str) -> Workspace {
    let workspace = Workspace::empty();
    let block = format!("//! ```input\n//! n: 1..={largest_n}\n//! [1..=1e9; n]\n//! ```\n");
    workspace.solution("p", block + source).case("p", "1", "1\n5\n", "5\n");
    workspace
}

fn extremes() {
    // A solution that saves what it is given collects the same extremes for the bash loop.
    let workspace = with_block("2e5", SUM);
    let folder = workspace.path("extremes");
    let spy = format!(
        r#"fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
        if text != "1\n5\n" {{ std::fs::write(format!("{}/{{}}", std::process::id()), text).unwrap() }} println!("5") }}"#,
        folder.display()
    );
    std::fs::create_dir(&folder).unwrap();
    with_block("2e5", &spy).run("check", &["p"]).exits(0);
    let count = std::fs::read_dir(&folder).unwrap().count();
    workspace.run("check", &["p"]).exits(0).says(&format!("{count} extremes"));

    Run::of(workspace.command("cargo").args(["build", "--release", "--bin", "p"])).exits(0);
    let mut bash = workspace.command("bash");
    bash.args([
        "-c",
        r#"for input in extremes/*; do "$CARGO_TARGET_DIR/release/p" < "$input"; done"#,
    ]);
    let mut check = || _ = run(&mut workspace.script("check", &["p"]), 0);
    let [ours, looped] = race(31, [&mut check, &mut || _ = run(&mut bash, 0)]);
    row(&[
        &format!("check.sh again, with {count} extremes of n ≤ 2·10⁵"),
        &millis(ours),
        &format!("a bash loop that only runs them, {}", millis(looped)),
        &format!("{:.2}× its time", ours / looped),
    ]);
}

/// Drawing has no command of its own, so it is charged with all that stress.sh does for an input.
fn million_integers() {
    let workspace = Workspace::empty();
    workspace.solution("p", "//! ```input\n//! [1e8..=1e9; 1e6]\n//! ```\nfn main() {}");
    workspace.run("stress", &["p", "--seconds", "0.1"]).exits(0);
    let mut stress = workspace.command("bash");
    stress.args(["-c", "exec scripts/stress.sh p --seconds 5 > report"]);
    let ours = run(&mut stress, 0).cpu_millis / inputs_tried(&workspace.read("report"));

    workspace.write("examples/generator.rs", GENERATOR);
    let build = ["build", "--release", "--example", "generator"];
    Run::of(workspace.command("cargo").args(build)).exits(0);
    let mut generator = workspace.command("bash");
    generator.args(["-c", r#"exec "$CARGO_TARGET_DIR/release/examples/generator" > drawn"#]);
    let plain = typical((0..30).map(|_| run(&mut generator, 0).cpu_millis).collect());
    assert!(File::open(workspace.path("drawn")).unwrap().metadata().unwrap().len() >= 10_000_000);
    row(&[
        "Drawing 10⁶ integers, in CPU time",
        &millis(ours),
        &format!("a generator on fastrand, {}", millis(plain)),
        &format!("{:.2}× its time", ours / plain),
    ]);
}

fn ten_times_the_size() {
    let [small, large] = ["1e6", "1e7"].map(|n| with_block(n, "fn main() { println!(\"5\") }"));
    let (mut small_peak, mut large_peak) = (0.0, 0.0);
    let peak = |workspace: &Workspace| run(&mut workspace.script("check", &["p"]), 0).peak_mb;
    let [small_time, large_time] =
        race(3, [&mut || small_peak = peak(&small), &mut || large_peak = peak(&large)]);
    row(&[
        "Making the extremes of n ≤ 10⁷",
        &format!("{}, {large_peak:.0} MB", millis(large_time)),
        &format!("n ≤ 10⁶, {}, {small_peak:.0} MB", millis(small_time)),
        &format!(
            "{:.1}× the time, {:.1}× the memory",
            large_time / small_time,
            large_peak / small_peak
        ),
    ]);
}
