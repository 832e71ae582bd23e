//! With a brute force and no limits, inputs are guessed from the stored cases.

use crate::fixtures::{file_names, reading};
use crate::support::{Run, Workspace};

const SECOND_LARGEST: &str = r#"input! { n: usize, mut a: [u32; n] } a.sort(); STEP a.pop(); println!("{}", a.last().unwrap_or(&0));"#;

/// The sample has two equal values, but not at the top.
fn second_largest(header: &str, step: &str, brutes_step: &str) -> Workspace {
    let workspace = Workspace::empty();
    let solution = reading(&SECOND_LARGEST.replace("STEP", step));
    workspace
        .solution("p", format!("//! judge: atcoder\n{header}{solution}"))
        .case("p", "sample", "4\n3 9 3 5\n", "5\n")
        .write("testcases/p/brute.rs", reading(&SECOND_LARGEST.replace("STEP", brutes_step)));
    workspace
}

#[test]
fn stress_shows_a_guessed_input_and_the_command_that_stores_it() {
    let workspace = second_largest("", "a.dedup();", "");
    let run = workspace.run("stress", &["p", "--seconds", "300"]).exits(1);
    let run = run.says("check it against the statement").says("WA  a guessed input");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "sample.in", "sample.out"]);

    let store = run.stdout.lines().find_map(|line| line.split_once("store it: ")).unwrap().1;
    Run::of(workspace.command("bash").args(["-c", store])).says("brute.rs");
    let run = workspace.run("check", &["p"]).exits(1).ends_with("1 passed, 1 failed");
    run.says("input     2\n").says(" 1 1\n");
}

#[test]
fn elsewhere_a_guessed_input_is_a_warning_and_is_not_remembered() {
    let block = "//! ```input\n//! n: ?..=?\n//! a: [1..=?; n]\n//! ```\n";
    let workspace = second_largest(block, "a.dedup();", "");
    let run = workspace.run("check", &["p"]).exits(0).ends_with("1 passed, 0 failed");
    run.says("warning: this input is a guess");
    workspace.run("copy", &["p"]).exits(0).says("fn main").says("WA  a guessed input");
    assert!(file_names(workspace.cache().join("failures/p")).is_empty());
}

#[test]
fn an_input_that_crashes_the_brute_force_is_discarded() {
    let workspace = second_largest("", "assert!(n > 2);", "assert!(n > 2);");
    workspace.run("check", &["p"]).exits(0).says(" guessed inputs agree with brute.rs");
}

/// The draft has `x2: x1..=?`, which must not be taken for a lower bound of 1.
#[test]
fn inputs_are_guessed_for_decimals_and_for_names_that_end_in_a_digit() {
    let body = r#"input! { n: usize } for _ in 0..n { input! { x1: u32, x2: u32, price: f64 } println!("{}", x2 - x1 + (price * 100.0 ROUND) as u32); }"#;
    let workspace = Workspace::empty();
    workspace
        .solution("p", reading(&body.replace("ROUND", "")))
        .case("p", "sample", "3\n1 4 0.25\n2 2 9.75\n1 9 0.25\n", "28\n975\n33\n")
        .write("testcases/p/brute.rs", reading(&body.replace("ROUND", "+ 0.5")));
    workspace.run("stress", &["p", "--seconds", "300"]).exits(1).says("WA  a guessed input");
}

#[test]
fn with_no_brute_force_nothing_is_guessed_and_nothing_is_written() {
    let workspace = second_largest("", "assert!(n > 2);", "");
    std::fs::remove_file(workspace.path("testcases/p/brute.rs")).unwrap();
    workspace.run("check", &["p"]).exits(0);
    let run = workspace.run("stress", &["p"]).exits(2).says("scripts/new.sh p --brute");
    assert_eq!(run.all().trim().lines().count(), 1, "{}", run.all());
    assert_eq!(file_names(workspace.path("testcases/p")), ["sample.in", "sample.out"]);

    // That command would now fail, since the template is there.
    workspace.run("new", &["p", "--brute"]).exits(0);
    workspace.run("stress", &["p"]).exits(2).says("is enough: fill in testcases/p/brute.rs");
}

#[test]
fn a_file_from_anywhere_is_run_and_judged_by_the_brute_force() {
    let workspace = second_largest("", "a.dedup();", "");
    workspace.write("elsewhere/tie.in", "2\n7 7\n");
    workspace.run("check", &["p", "elsewhere/tie.in"]).exits(1).says("expected  7");
    std::fs::remove_file(workspace.path("testcases/p/brute.rs")).unwrap();
    workspace.run("check", &["p", "elsewhere/tie.in"]).says("no expected output").says("0 passed");
}

#[test]
fn a_failing_test_among_many_is_shown_without_a_block() {
    let workspace = Workspace::empty();
    let body = r#"input! { t: usize } for _ in 0..t { input! { n: usize, a: [u32; n] } println!("{}", a[0] % 50); }"#;
    let input = format!("7\n{}2\n61 4\n1\n1\n", "1\n1\n".repeat(5));
    workspace.solution("p", reading(body)).case("p", "sample", input, "1\n1\n1\n1\n1\n61\n1\n");
    workspace.run("check", &["p"]).exits(1).says("test 6 of 7").says("61 4");
}

#[test]
fn an_input_that_the_judge_has_cut_short_is_not_stored() {
    let workspace = second_largest("", "", "");
    let run = Run::fed(&mut workspace.script("add", &["p"]), "200000\n5 8 1 4...\n");
    run.exits(2).says("`...`");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "sample.in", "sample.out"]);
}
