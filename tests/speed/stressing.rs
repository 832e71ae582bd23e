//! stress.sh against a bash loop over the same three programs.

use crate::measure::{heading, row};
use crate::support::{Run, Workspace};

const SECONDS: u32 = 5;
/// Every input is distinct, so that stress.sh gains nothing by skipping repeats.
const GENERATOR: &str = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()); }"#;
const ECHO: &str =
    r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;
const LOOP: &str = r#"sleep "$1" & for ((n = 0; ; n++)); do kill -0 $! 2>/dev/null || break; bare/gen $n 1 > in; bare/p < in > got; bare/brute < in > expected; cmp got expected || exit; done; echo $n"#;

pub fn measure() {
    let workspace = Workspace::empty();
    workspace
        .solution("p", ECHO)
        .write("testcases/p/gen.rs", GENERATOR)
        .write("testcases/p/brute.rs", ECHO);
    for (name, source) in [("p", ECHO), ("brute", ECHO), ("gen", GENERATOR)] {
        workspace.rustc(name, source, &["-O", "-Cstrip=debuginfo", "--edition=2024"]);
    }
    let seconds = SECONDS.to_string();
    let rate = |count: &str| count.trim().parse::<f64>().unwrap() / f64::from(SECONDS);
    let report = workspace.run("stress", &["p", "--seconds", &seconds]).exits(0).stdout;
    let ours = rate(report.split_once("tried ").unwrap().1.split(' ').next().unwrap());
    let looped = rate(
        &Run::of(workspace.command("bash").args(["-c", LOOP, "loop", &seconds])).exits(0).stdout,
    );
    heading("stress.sh", &["stress.sh", "A bash loop with `cmp`", "Result"]);
    row(&[
        &format!("{ours:.0} inputs/s"),
        &format!("{looped:.0} inputs/s"),
        &format!("{:.1}× faster", ours / looped),
    ]);
}
