//! A failure fits one screen, and shows why.

use crate::fixtures::{echoing, with_main};
use crate::terminal::Terminal;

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
    let workspace = with_main(
        "",
        r#"eprint!("debug {}", std::io::read_to_string(std::io::stdin()).unwrap());"#,
    );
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
    (1..=500).for_each(|number| _ = workspace.case("p", &format!("c{number}"), "1", "1"));
    assert_eq!(workspace.run("check", &[]).exits(0).stdout.lines().count(), 2);
    assert_eq!(workspace.run("check", &["-v"]).exits(0).stdout.lines().count(), 502);

    workspace.solution("p", "fn main() { println!(\"2\"); }");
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
fn colour_and_progress_are_for_terminals() {
    let workspace = with_main("", r#"println!("ok");"#);
    workspace.run("check", &[]).exits(0).omits("\x1b").omits("\r");
    let on_terminal = |no_color| {
        let mut command = workspace.script("check", &[]);
        command.env("NO_COLOR", no_color);
        Terminal::start(command).finish().exits(0)
    };
    on_terminal("").says("\x1b[1;32m1 passed").says("1/1 p");
    on_terminal("1").omits("\x1b[1").says("1 passed");
}

#[test]
fn a_sample_with_other_values_points_to_a_checker_and_one_with_another_shape_does_not() {
    let hint = "if several answers are right: scripts/new.sh p --checker for a checker, or scripts/copy.sh p --force";
    let workspace = crate::fixtures::echoing("");
    workspace.case("p", "sample_1", "1 2\n", "2 1\n").run("check", &["p"]).exits(1).says(hint);
    workspace.case("p", "sample_1", "1 2\n", "2\n").run("check", &["p"]).exits(1).omits(hint);
    workspace.write("testcases/p/checker.rs", "fn main() {\ntodo!(\"and delete this line\") }");
    workspace
        .run("check", &["p"])
        .exits(1)
        .says("checker.rs is still the template")
        .says("WA  sample_1");
}

#[test]
fn one_crash_is_shown_once_and_a_named_file_is_explained() {
    let workspace = crate::fixtures::with_main("", r#"std::fs::File::open("name.in").unwrap();"#);
    workspace.case("p", "two", "2", "ok").case("p", "three", "3", "ok");
    let run = workspace
        .run("check", &["p"])
        .exits(1)
        .says("RE  2 more")
        .says("named files are not judged");
    assert_eq!(run.stdout.matches("src/bin/p.rs:3").count(), 1, "{}", run.stdout);
}

#[test]
fn a_file_that_is_read_only_away_from_the_judge_points_to_as_judge() {
    let body =
        r#"if !cfg!(ONLINE_JUDGE) { std::fs::File::open("input.txt").unwrap(); } println!("ok");"#;
    let workspace = with_main("//! judge: codeforces", body);
    workspace.run("check", &["p"]).exits(1).says("--as-judge");
    workspace.run("check", &["p", "--as-judge"]).exits(0);
}
