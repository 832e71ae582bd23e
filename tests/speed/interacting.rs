//! A long dialogue through check.sh, against the same two programs joined directly.

use crate::measure::{heading, millis, race, row, run};
use crate::support::Workspace;
use std::process::{Command, Stdio};

const INTERACTOR: &str = r#"fn main() { let mut lines = std::io::stdin().lines(); for n in 0..100_000 { println!("{n}"); assert_eq!(lines.next().unwrap().unwrap(), n.to_string()); } }"#;
const SOLUTION: &str = r#"//! time-limit: 30 s
fn main() { for line in std::io::stdin().lines().take(100_000) { println!("{}", line.unwrap()); } }"#;

pub fn measure() {
    let workspace = Workspace::empty();
    workspace.solution("p", SOLUTION);
    workspace.write("testcases/p/interactor.rs", INTERACTOR).write("testcases/p/1.in", "1\n");
    let [interactor, solution] = [("interactor", INTERACTOR), ("p", SOLUTION)]
        .map(|(name, source)| workspace.rustc(name, source, &["-O", "--edition=2024"]));
    let mut joined = || {
        let mut judge =
            Command::new(&interactor).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = judge.stdout.take().unwrap();
        let queries = judge.stdin.take().unwrap();
        assert!(Command::new(&solution).stdin(replies).stdout(queries).status().unwrap().success());
        assert!(judge.wait().unwrap().success());
    };
    let mut check = || _ = run(&mut workspace.script("check", &["p"]), 0);
    let [ours, direct] = race(5, [&mut check, &mut joined]);
    heading("100,000 exchanges", &["check.sh, with the transcript", "Direct pipes", "Result"]);
    row(&[&millis(ours), &millis(direct), &format!("{:.2}× its time", ours / direct)]);
}
