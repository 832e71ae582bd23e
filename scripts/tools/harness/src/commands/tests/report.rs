//! A failure fits one screen, and shows why.

use super::programs::local_file;
use super::*;
use std::fs::File;

#[test]
fn a_wrong_answer_points_at_the_difference() {
    let expected = "
WA  edge
    input     26 2418585240
    line 1, token 2
    expected  26 418585222
    got       26 2418585240
                 ^

rerun: scripts/check.sh p edge
0 passed, 1 failed
";
    echoing("")
        .case("p", "edge", "26 2418585240", "26 418585222")
        .run("check", &[])
        .exits(1)
        .says(expected);
}

#[test]
fn long_text_is_cropped_in_both_directions_and_kept_whole() {
    let text = |middle: &str| {
        format!(
            "{}{}{middle}{}\n{}",
            "above\n".repeat(5000),
            "1 ".repeat(5000),
            " 2".repeat(5000),
            "below\n".repeat(5000)
        )
    };
    let workspace = echoing("");
    let run = workspace
        .case("p", "long", text("wrong"), text("right"))
        .run("check", &[])
        .exits(1)
        .says("line 5001, token 5001");
    let run = run
        .says("5000| above")
        .says("5001| …")
        .says("1 1 wrong 2 2")
        .says("1 1 right 2 2")
        .says("5002| below");
    let kept =
        run.stdout.lines().find_map(|line| line.trim().strip_prefix("whole output: ")).unwrap();
    assert_eq!(workspace.read(kept), text("wrong"));
    assert!(run.stdout.lines().count() <= 24 && run.stdout.len() < 1500, "{}", run.stdout);
}

#[test]
fn invisible_differences_are_made_visible() {
    let workspace = echoing("");
    for (name, output, expected, shown) in [
        ("spaces", "1  2", "1 2", "1··2"),
        ("tab", "1\t2", "1 2", r"1\t2"),
        ("nbsp", "1 2", "1\u{a0}2", r"1\u{a0}2"),
        ("lookalike", "a", "а", "expected U+0430, got U+0061"),
        ("layout", "1\n2", "1 2", "compare: tokens`"),
        ("case", "Yes", "YES", "ignore-case"),
        ("float", "0.3333333333333333", "0.333333333333", "add `//! compare: float 1e-6`"),
        ("short", "1", "1\n2", "line 2: the output ends too early"),
        ("surplus", "1\n2", "1", "line 2: the output goes on"),
    ] {
        workspace.case("p", name, output, expected).run("check", &["p", name]).exits(1).says(shown);
    }
}

#[test]
fn standard_error_stays_with_its_case() {
    let workspace = Workspace::empty();
    workspace
        .solution("p", program! { input! { n: u8 } eprintln!("debug {n}"); })
        .case("p", "one", "1", "ok");
    let run = workspace
        .case("p", "quiet", "9", "")
        .case("p", "two", "2", "ok")
        .run("check", &[])
        .exits(1)
        .omits("debug 9");
    run.says("    stderr    debug 1\nWA  two").says("    stderr    debug 2\n\nrerun");
}

#[test]
fn hundreds_of_cases_take_a_few_lines() {
    let workspace = echoing("");
    for number in 1..=500 {
        workspace.case("p", &format!("c{number}"), "1", "1");
    }
    assert_eq!(workspace.run("check", &[]).exits(0).stdout.lines().count(), 2);
    assert_eq!(workspace.run("check", &["-v"]).exits(0).stdout.lines().count(), 502);

    workspace.solution("p", program! { println!("2"); });
    let run = workspace
        .run("check", &["-j8"])
        .exits(1)
        .says("WA  c1\n")
        .says("WA  c4\n    input")
        .says("496 more: c5 to c500")
        .ends_with("0 passed, 500 failed");
    assert!(run.stdout.lines().count() <= 32, "{}", run.stdout);
}

#[test]
fn a_sample_with_another_construction_points_to_a_checker_and_a_wrong_count_or_ruling_does_not() {
    let hint = "if several answers are right: scripts/new.sh p --checker for a checker, or scripts/copy.sh p --force";
    let workspace = echoing("");
    workspace.case("p", "sample_1", "1 2\n", "2 1\n").run("check", &["p"]).exits(1).says(hint);
    workspace
        .case("p", "sample_1", "3\n1 2 4\n", "2\n1 4\n")
        .run("check", &["p"])
        .exits(1)
        .says(hint);
    for (output, expected) in [("1 2\n", "2\n"), ("NO\n", "YES\n1 2\n"), ("-1\n", "1 2\n")] {
        workspace.case("p", "sample_1", output, expected).run("check", &["p"]).exits(1).omits(hint);
    }
    workspace.write("testcases/p/checker.rs", "fn main() {\ntodo!(\"and delete this line\") }");
    workspace
        .run("check", &["p"])
        .exits(1)
        .says("checker.rs is still the template")
        .says("WA  sample_1");
}

fn chatter() {
    for n in 1..=100 {
        eprintln!("debug {n}.");
        println!("line {n}.");
    }
}

#[test]
fn a_named_case_is_shown_whole_even_if_it_passes() {
    let workspace = expecting_ok("", &program! { chatter() });
    let lines = |word: &str| (1..=100).map(|n| format!("{word} {n}.\n")).collect::<String>();
    workspace.case("p", "right", lines("input"), lines("line"));
    for (case, code) in [("right", 0), ("one", 1)] {
        let run = workspace.run("check", &["p", case]).exits(code).omits("…").omits("whole");
        let run = run.says("output    line 1.\n").says("line 50.");
        run.says("stderr    debug 1.\n").says("debug 50.");
    }
    workspace.run("check", &["p", "right"]).says("input 50.");
}

#[test]
fn whatever_is_cropped_is_kept_in_a_file() {
    let workspace = expecting_ok("", &program! { chatter(); panic!() });
    let run = workspace.run("check", &[]).exits(1).says("debug 100.").omits("debug 50.");
    assert!(workspace.read(&run.after("whole stderr: ")).contains("debug 50.\n"));
    assert!(workspace.read(&run.after("whole output: ")).contains("line 50.\n"));
}

#[test]
fn one_crash_is_shown_once_and_a_named_file_is_explained() {
    let workspace = expecting_ok("", &program! { File::open(local_file("name.in")).unwrap(); });
    workspace.case("p", "two", "2", "ok").case("p", "three", "3", "ok");
    let run = workspace.run("check", &["p"]).exits(1).says("RE  2 more");
    assert_eq!(run.stdout.matches("src/bin/p.rs:").count(), 1, "{}", run.stdout);
    run.says("if the judge names a file, add `//! input-file: NAME`");
}

#[test]
fn a_file_that_is_read_only_away_from_the_judge_points_to_as_judge() {
    let code = program! {
        if !has_flag("--cfg=ONLINE_JUDGE") { File::open(local_file("input.txt")).unwrap(); }
        println!("ok");
    };
    let workspace = expecting_ok("//! judge: codeforces\n#[cfg(ONLINE_JUDGE)]", &code);
    workspace.run("check", &["p"]).exits(1).says("--as-judge");
    workspace.run("check", &["p", "--as-judge"]).exits(0);
}
