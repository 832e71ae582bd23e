//! The waits of a round, beside those of an earlier version.

use crate::measure::{heading, millis, race, row, run, time};
use crate::stressing::number_before;
use crate::support::{Run, Workspace, repository};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

const EARLIER: &str = "f3b662b";
const ARRAY: &str = "//! ```input\n//! n: 2..=2e5\n//! [1..=1e9; n]\n//! ```\n";
const SAMPLE: [&str; 2] = ["3\n1 5 2\n", "5\n"];

pub fn measure() {
    let both = [Workspace::empty(), earlier_version()];
    heading(
        &format!("The waits of a round, beside {EARLIER}"),
        &["Wait", "Now", "Earlier", "Result"],
    );
    compare("copy.sh just after stress.sh", &both, copy_after_stress);
    compare("copy.sh of an inlined text, with the watch idle", &both, copy_after_the_watch);
    compare("copy.sh on a TLE, until the verdict", &both, copy_until_the_verdict);
    compare("The same, until it ends with the slow line", &both, copy_on_a_time_limit);
    compare("stress.sh --seconds 1, with a slow brute force", &both, stress_with_a_slow_brute);
    edit_to_verdict(&both);
    let [now, earlier] = both.each_ref().map(inputs_a_second);
    row(&[
        "Inputs compared each second",
        &format!("{now:.0}"),
        &format!("{earlier:.0}"),
        &format!("{:.2}×", now / earlier),
    ]);
}

fn earlier_version() -> Workspace {
    let workspace = Workspace::in_turn_at("earlier");
    let replace = r#"rm -r scripts tests && git -C "$0" archive "$1" scripts tests Cargo.toml Cargo.lock | tar x"#;
    Run::of(workspace.command("sh").args(["-c", replace]).arg(repository()).arg(EARLIER)).exits(0);
    workspace
}

/// The median of three, after a round that builds whatever is needed.
fn compare(title: &str, both: &[Workspace; 2], wait: fn(&Workspace) -> f64) {
    let rounds = [(); 4].map(|()| both.each_ref().map(wait));
    let [now, earlier] = [0, 1].map(|version| {
        let mut times = [1, 2, 3].map(|round| rounds[round][version]);
        times.sort_by(f64::total_cmp);
        times[1]
    });
    row(&[title, &millis(now), &millis(earlier), &format!("{:.2}×", now / earlier)]);
}

/// No two are the same program, so nothing is left from an earlier round.
fn printing(answer: &str) -> String {
    format!(
        "fn main() {{ proconio::input! {{ n: usize, a: [u64; n] }} assert!(a[0] != {}); println!(\"{{}}\", {answer}); }}",
        fastrand::u64(1 << 40..)
    )
}

fn set_up(workspace: &Workspace, judge: &str, answer: &str, brutes_answer: &str) {
    let _ = std::fs::remove_dir_all(workspace.cache().join("failures"));
    workspace.solution("p", format!("//! judge: {judge}\n{ARRAY}{}", printing(answer)));
    workspace
        .case("p", "sample", SAMPLE[0], SAMPLE[1])
        .write("testcases/p/brute.rs", printing(brutes_answer));
}

const LARGEST: &str = "a.iter().max().unwrap()";

fn copy_after_stress(workspace: &Workspace) -> f64 {
    set_up(workspace, "atcoder", LARGEST, LARGEST);
    run(&mut workspace.script("stress", &["p", "--seconds", "4"]), 0);
    time(|| _ = run(&mut workspace.script("copy", &["p"]), 0))
}

fn copy_after_the_watch(workspace: &Workspace) -> f64 {
    set_up(workspace, "boj", LARGEST, LARGEST);
    let mut watch = workspace
        .script("check", &["--watch", "p"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    std::thread::sleep(Duration::from_secs(17));
    let wait = time(|| _ = run(&mut workspace.script("copy", &["p"]), 0));
    watch.kill().unwrap();
    watch.wait().unwrap();
    wait
}

const QUADRATIC: &str =
    "a.iter().max_by_key(|&x| a.iter().filter(|&y| std::hint::black_box(y) < x).count()).unwrap()";

fn copy_until_the_verdict(workspace: &Workspace) -> f64 {
    set_up(workspace, "atcoder", QUADRATIC, LARGEST);
    let mut copy = workspace.script("copy", &["p"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut report = BufReader::new(copy.stderr.take().unwrap()).lines();
    let wait = time(|| assert!(report.any(|line| line.unwrap().starts_with("TLE"))));
    copy.wait().unwrap();
    wait
}

fn copy_on_a_time_limit(workspace: &Workspace) -> f64 {
    set_up(workspace, "atcoder", QUADRATIC, LARGEST);
    time(|| _ = run(&mut workspace.script("copy", &["p"]), 1))
}

fn stress_with_a_slow_brute(workspace: &Workspace) -> f64 {
    set_up(
        workspace,
        "atcoder",
        LARGEST,
        &format!(
            "{{ let top = {LARGEST}; (0..top * 100).map(std::hint::black_box).count(); top }}"
        ),
    );
    workspace.run("check", &["p"]).exits(0);
    time(|| _ = run(&mut workspace.script("stress", &["p", "--seconds", "1"]), 0))
}

fn edit_to_verdict(both: &[Workspace; 2]) {
    let [mut now, mut earlier] = both.each_ref().map(|workspace| {
        workspace.case("q", "sample", SAMPLE[0], SAMPLE[1]);
        move || _ = run(&mut workspace.solution("q", printing(LARGEST)).script("check", &["q"]), 0)
    });
    let [now, earlier] = race(30, [&mut now, &mut earlier]);
    row(&[
        "From an edit to its verdict",
        &millis(now),
        &millis(earlier),
        &format!("{:.2}×", now / earlier),
    ]);
}

fn inputs_a_second(workspace: &Workspace) -> f64 {
    const SECONDS: f64 = 8.0;
    let sum =
        "fn main() { proconio::input! { a: [u64; 4] } println!(\"{}\", a.iter().sum::<u64>()); }";
    workspace
        .solution("sum", format!("//! ```input\n//! [1..=1e9; 4]\n//! ```\n{sum}"))
        .write("testcases/sum/brute.rs", sum);
    let run = workspace.run("stress", &["sum", "--seconds", &SECONDS.to_string()]).exits(0);
    number_before(" inputs agree", &run.stdout) / SECONDS
}
