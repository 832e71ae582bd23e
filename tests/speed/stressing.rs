//! stress.sh against a loop that does nothing but start the same two programs, on every core.

use crate::measure::{heading, row};
use crate::support::Workspace;
use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};

const SECONDS: u64 = 2;
const ROUNDS: u64 = 5;
/// Every input is distinct, so that stress.sh gains nothing by skipping repeats.
const BLOCK: &str = "//! ```input\n//! [1..=1e9; 4]\n//! ```\n";
const ECHO: &str =
    r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;

pub fn measure() {
    let workspace = Workspace::empty();
    workspace.solution("p", format!("{BLOCK}{ECHO}")).write("testcases/p/brute.rs", ECHO);
    workspace.write("input", "1 2 3 4\n");
    for name in ["p", "brute"] {
        workspace.rustc(name, ECHO, &["-O", "-Cstrip=debuginfo", "--edition=2024"]);
    }
    let mut ours = 0.0;
    let mut bare = 0.0;
    for _ in 0..ROUNDS {
        let run = workspace.run("stress", &["p", "--seconds", &SECONDS.to_string()]).exits(0);
        ours += number_before(" inputs agree", &run.stdout);
        bare += bare_loop(&workspace) as f64;
    }
    let rate = |inputs: f64| format!("{:.0}", inputs / (SECONDS * ROUNDS) as f64);
    heading("Inputs a second", &["stress.sh", "A bare loop", "Result"]);
    row(&[&rate(ours), &rate(bare), &format!("{:.2}× its rate", ours / bare)]);
}

/// Returns how many times both programs ran.
fn bare_loop(workspace: &Workspace) -> usize {
    let end = Instant::now() + Duration::from_secs(SECONDS);
    let run_both = |_: &usize| {
        for program in ["bare/p", "bare/brute"] {
            let input = File::open(workspace.path("input")).unwrap();
            let output = Command::new(workspace.path(program)).stdin(input).output().unwrap();
            assert!(output.status.success());
        }
    };
    let on_one_core = || (0..).take_while(|_| Instant::now() < end).inspect(run_both).count();
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().unwrap().get();
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(on_one_core)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    })
}

pub fn number_before(words: &str, report: &str) -> f64 {
    let (start, _) = report.split_once(words).unwrap_or_else(|| panic!("{report}"));
    start.rsplit(' ').next().unwrap().parse().unwrap()
}
