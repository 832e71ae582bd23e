//! stress.sh against a bash loop over the same three programs.

use crate::measure::{heading, row};
use crate::support::{Run, Workspace};

const SECONDS: u32 = 5;
/// Every input is distinct, so that stress.sh gains nothing by skipping repeats.
const GENERATOR: &str = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()); }"#;
const BLOCK: &str = "//! ```input\n//! [1..=1e9; 4]\n//! ```\n";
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
    let stress = || {
        let report = workspace.run("stress", &["p", "--seconds", &seconds]).exits(0).stdout;
        inputs_tried(&report) / f64::from(SECONDS)
    };
    let from_generator = stress();
    let count = Run::of(workspace.command("bash").args(["-c", LOOP, "loop", &seconds])).exits(0);
    let looped = count.stdout.trim().parse::<f64>().unwrap() / f64::from(SECONDS);
    std::fs::remove_file(workspace.path("testcases/p/gen.rs")).unwrap();
    workspace.solution("p", format!("{BLOCK}{ECHO}"));
    let from_block = stress();

    heading("stress.sh", &["Inputs from", "Inputs a second", "Result"]);
    row(&["`gen.rs`, in a bash loop with `cmp`", &format!("{looped:.0}"), ""]);
    let gain = format!("{:.1}× the loop", from_generator / looped);
    row(&["`gen.rs`", &format!("{from_generator:.0}"), &gain]);
    let gain = format!("{:.1}× `gen.rs`", from_block / from_generator);
    row(&["The input block", &format!("{from_block:.0}"), &gain]);
}

pub fn inputs_tried(report: &str) -> f64 {
    report.split_once("tried ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}
