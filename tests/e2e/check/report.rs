//! What a report needs a terminal or a compiler for.

use crate::fixtures::with_main;
use crate::terminal::Terminal;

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
fn one_crash_is_shown_once_and_a_named_file_is_explained() {
    let workspace = with_main("", r#"std::fs::File::open("name.in").unwrap();"#);
    workspace.case("p", "two", "2", "ok").case("p", "three", "3", "ok");
    let run = workspace
        .run("check", &["p"])
        .exits(1)
        .says("RE  2 more")
        .says("if the judge names a file, add `//! input-file: NAME`");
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
