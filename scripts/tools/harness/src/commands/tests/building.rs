//! What runs is always the source as it is now, built as asked.

use super::*;

fn printing(word: &'static str) -> String {
    program! { println!("{word}") }
}

#[test]
fn a_solution_that_no_longer_compiles_never_runs_its_old_binary() {
    let workspace = expecting_ok("", &printing("ok"));
    workspace.case("p", "two", "2", "ok").solution("q", ECHO).case("q", "one", "1", "1");
    workspace.run("check", &[]).exits(0);
    workspace.solution("p", "compile_error!();");
    workspace.run("check", &[]).exits(1).says("CE  p").ends_with("1 passed, 2 failed");
}

#[test]
fn an_older_file_moved_into_place_is_rebuilt() {
    let workspace = expecting_ok("", &printing("ok"));
    workspace.write("old.rs", printing("no")).run("check", &[]).exits(0);
    std::fs::rename(workspace.path("old.rs"), workspace.path("src/bin/p.rs")).unwrap();
    workspace.run("check", &[]).exits(1).says("WA  one");
}

#[test]
fn as_judge_uses_the_judges_flags_and_edition() {
    let workspace = Workspace::empty();
    let code =
        program! { println!("{} {}", has_flag("--cfg=ONLINE_JUDGE"), has_flag("--cfg=atcoder")) };
    // The judge line wins over the URL, and the URL over the name.
    for (name, header, flags) in [
        ("codeforces_1a", "", "true false"),
        ("boj_1", "//! url: https://atcoder.jp/contests/abc1/tasks/abc1_a", "false true"),
        ("atcoder_x", "//! url: https://atcoder.jp/\n//! judge: Codeforces", "true false"),
        ("elsewhere", "", "false false"),
    ] {
        workspace.solution(name, format!("{header}\n{code}")).case(name, "one", "", flags);
    }
    workspace.run("check", &["--as-judge"]).exits(0).ends_with("4 passed, 0 failed");
    workspace.run("check", &[]).exits(1).ends_with("1 passed, 3 failed");

    workspace.solution("boj_1", program! { println!("{} {}", has_flag("2024"), has_flag("2021")) });
    workspace.run("check", &["boj_1", "--as-judge"]).exits(0);
}

#[test]
fn overflow_is_a_runtime_error_except_as_judge() {
    let code =
        program! { assert!(!checks_overflow(), "attempt to add with overflow"); println!("ok"); };
    let workspace = expecting_ok("", &code);
    let run = workspace.run("check", &[]).exits(1).says("RE  one");
    run.says("attempt to add with overflow").says("wrap around silently").says("`wrapping_*`");
    workspace.run("check", &["--as-judge"]).exits(0);
    workspace.run("check", &[]).exits(1);
}

#[test]
fn a_malformed_header_or_reserved_name_stops_only_its_own_problem() {
    let workspace = expecting_ok("", &printing("ok"));
    workspace.solution("bad", format!("//! Title\n//! time-limit: fast\n{ECHO}"));
    workspace.case("bad", "one", "", "").solution("build", ECHO);
    let run = workspace.run("check", &[]).exits(2).says("src/bin/bad.rs:2: `time-limit: fast`");
    run.says("rename src/bin/build.rs").ends_with("1 passed, 2 failed");
}

#[test]
fn an_unoptimised_build_gives_only_verdicts_that_cannot_differ() {
    // Only a failure says which build it had, so one of the two cases fails.
    let check = |when_unoptimised: fn()| {
        let code = program! { if !is_optimised() { when_unoptimised() } println!("ok"); };
        let workspace = expecting_ok("//! time-limit: 1 s\n//! memory-limit: 16 MB", &code);
        workspace.case("p", "two", "", "no").run("check", &["p"]).ends_with("1 passed, 1 failed")
    };
    check(|| ()).says("(unoptimised)");
    check(|| work(2000)).omits("unoptimised");
    check(|| touch_memory(100)).omits("unoptimised");
    expecting_ok("", &printing("ok")).run("check", &["p"]).exits(0).omits("unoptimised");
}

#[test]
fn an_optimised_build_is_used_where_times_matter_and_wherever_there_is_one() {
    let workspace = expecting_ok("", &printing("no"));
    workspace.wait_for_the_file_clock();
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
fn a_version_or_a_feature_that_the_judge_does_not_have_gets_a_warning() {
    let workspace = expecting_ok("//! judge: atcoder", &printing("ok"));
    workspace.depend_on("itertools", "0.13.0", &[]);
    for script in ["check", "copy"] {
        let run = workspace.run(script, &["p"]).exits(0);
        run.says("warning: AtCoder has itertools 0.14.0, but this was built with 0.13.0");
    }
    workspace.depend_on("rand", "0.8.5", &["small_rng"]);
    workspace.run("copy", &["p", "--judge", "dmoj"]).says("warning: ").says("`small_rng`");
}

#[test]
fn a_solution_may_be_a_folder_with_a_main() {
    let workspace = Workspace::empty();
    workspace.write("src/bin/x/main.rs", ECHO).case("x", "one", "1", "2");
    workspace.run("check", &[]).exits(1).says("WA  one").ends_with("0 passed, 1 failed");
    workspace.run("check", &["src/bin/x/main.rs"]).exits(1);
    workspace.run("new", &["x"]).exits(2).says("already exists");
    workspace.solution("x", ECHO).run("check", &[]).exits(2).says("keep one");
}

#[test]
fn what_builds_leave_behind_is_bounded() {
    let workspace = Workspace::empty();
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
