//! Seeing what a solution does: one case in full, `--debug`, and the quick build that changes nothing.

use crate::fixtures::{ECHO, with_main};
use crate::support::files::file_names;
use crate::support::{Run, Workspace};

const CHATTY: &str = r#"for n in 1..=100 { eprintln!("debug {n}."); println!("line {n}."); }"#;

#[test]
fn a_named_case_is_shown_whole_even_if_it_passes() {
    let workspace = with_main("", CHATTY).optimised();
    let lines = |word: &str| (1..=100).map(|n| format!("{word} {n}.\n")).collect::<String>();
    workspace.case("p", "right", lines("input"), lines("line"));
    for (case, code) in [("right", 0), ("one", 1)] {
        let run = workspace.run("check", &["p", case]).exits(code).omits("…").omits("whole");
        run.says("output    line 1.\n")
            .says("line 50.")
            .says("stderr    debug 1.\n")
            .says("debug 50.");
    }
    workspace.run("check", &["p", "right"]).says("input 50.");
}

#[test]
fn whatever_is_cropped_is_kept_in_a_file() {
    let workspace = with_main("", &format!("{CHATTY} panic!()")).optimised();
    let run = workspace.run("check", &[]).exits(1).says("debug 100.").omits("debug 50.");
    for (noun, line) in [("stderr", "debug 50.\n"), ("output", "line 50.\n")] {
        let file =
            run.stdout.split_once(&format!("whole {noun}: ")).unwrap().1.lines().next().unwrap();
        assert!(workspace.read(file).contains(line));
    }
}

#[test]
fn debug_turns_on_assertions_and_gives_a_binary() {
    let workspace =
        with_main("", r#"debug_assert!(false, "checked"); println!("ok");"#).optimised();
    for script in ["check", "run"] {
        workspace.run(script, &["p"]).exits(0).omits("checked");
        let run = workspace.run(script, &["p", "--debug"]).exits(1).says("checked");
        let binary = workspace
            .path(run.all().split_once("for a debugger: ").unwrap().1.lines().next().unwrap());
        assert!(
            std::fs::read(&binary).unwrap().windows(11).any(|name| name == b".debug_info")
                || cfg!(target_os = "macos")
        );
        Run::of(&mut workspace.command(binary)).exits(101).says("checked");
    }
}

#[test]
fn a_quick_build_gives_only_verdicts_that_cannot_differ() {
    // Only a failure says which build it had, and each of these has one.
    let fails = |header, body: &str| {
        let workspace = with_main(header, &format!(r#"{body} println!("ok");"#)).optimised();
        workspace.case("p", "two", "", "no").run("check", &["p"]).ends_with("1 passed, 1 failed")
    };
    fails("", "").says("(unoptimised)");
    with_main("", r#"println!("ok");"#)
        .optimised()
        .run("check", &["p"])
        .exits(0)
        .omits("unoptimised");
    // Each of these breaks a limit unless it is optimised.
    fails("//! time-limit: 1 s", "std::hint::black_box((0..std::hint::black_box(4_000_000_000u64)).fold(0, u64::wrapping_add));").omits("unoptimised");
    fails("//! memory-limit: 16 MB", "fn down(n: u32) { let _pad = [n; 256]; if n > 0 { down(n - 1) } } down(std::hint::black_box(100_000));").omits("unoptimised");

    let workspace = with_main("", r#"println!("{}", solutions::word());"#).optimised();
    workspace.write(
        "src/lib.rs",
        r#"pub fn word() -> &'static str { unsafe { str::from_utf8_unchecked(b"no") } }"#,
    );
    workspace.run("check", &["p"]).exits(1).omits("unoptimised");
    let workspace = with_main("", r#"println!("no");"#).optimised();
    for (script, arguments) in [
        ("check", &["p", "--as-judge"][..]),
        ("copy", &["p"]),
        ("check", &["p", "-v"]),
        ("check", &["p"]),
    ] {
        workspace.run(script, arguments).exits(1).omits("unoptimised");
    }
}

#[test]
fn what_builds_leave_behind_is_bounded() {
    let workspace = Workspace::empty().optimised();
    workspace.solution("p0", ECHO).case("p0", "one", "1", "1").run("check", &[]).exits(0);
    for old in 0..500 {
        std::fs::create_dir_all(workspace.cache().join(format!("programs/old{old}"))).unwrap();
    }
    for number in 1..12 {
        let name = format!("p{number}");
        workspace
            .solution(&name, ECHO)
            .case(&name, "one", "1", "1")
            .run("check", &[&name])
            .exits(0);
    }
    assert_eq!(file_names(workspace.cache().join("programs")).len(), 400);
    assert_eq!(file_names(workspace.cache().join("incremental")).len(), 8);
    assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
}
