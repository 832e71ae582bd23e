//! From saving an edit to the verdict, against Cargo's debug build.

use crate::measure::{heading, millis, race, row, run};
use crate::support::Workspace;

const COST_TYPES: [&str; 10] =
    ["u8", "u16", "u32", "u128", "usize", "i16", "i32", "i64", "i128", "isize"];

pub fn measure() {
    heading("Save an edit, get the verdict", &["Solution", "check.sh", "`cargo build`", "Result"]);
    let workspace = Workspace::empty();
    for name in ["1", "2", "3"] {
        workspace.case("p", name, "3 2\n1 3 4\n3 2 1\n", "4: 1 3 2\n");
    }
    let short = workspace.read("tests/speed/programs/routes.rs");
    for source in [short.clone(), lengthened(&short)] {
        // The edit changes the code of a function, and not only a comment.
        let edit = || {
            let edited = format!("unwrap_or({})", fastrand::u64(..));
            workspace.solution("p", source.replacen("unwrap_or(0)", &edited, 1))
        };
        let mut check = || _ = run(&mut edit().script("check", &["p"]), 0);
        let mut build = || _ = run(edit().command("cargo").args(["build", "--bin", "p"]), 0);
        let [ours, cargo] = race(15, [&mut check, &mut build]);
        row(&[
            &format!("{} lines", source.lines().count()),
            &millis(ours),
            &millis(cargo),
            &format!("{:.2}× its time", ours / cargo),
        ]);
    }
}

/// Solves it ten more times. Each copy has its own number type, so the compiler cannot share code.
fn lengthened(source: &str) -> String {
    let (solver, main) = source.split_once("fn main() {").unwrap();
    let mut modules = String::new();
    let mut calls = String::new();
    for cost in COST_TYPES {
        let copy =
            solver.replace("= u64", &format!("= {cost}")).replace("fn solve", "pub fn solve");
        modules += &format!("mod with_{cost} {{{copy}}}\n");
        calls += &format!("assert_eq!(with_{cost}::solve(1, &[]), \"0: 1\"); ");
    }
    format!("{solver}{modules}fn main() {{ {calls}{main}")
}
