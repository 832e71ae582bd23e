//! `scripts/run.sh`, and inputs that are no stored case.

use super::programs::with_process;
use super::*;

#[test]
fn a_slow_program_may_end_but_a_runaway_is_stopped() {
    let workspace = Workspace::empty();
    workspace.case("p", "one", "1", "1").solution("p", program! { work(9000) });
    workspace.run("run", &["p", "one"]).exits(1).says("over the time limit   9").omits("stopped");
    workspace.solution("p", program! { hang() });
    workspace.run("run", &["p", "one"]).exits(1).says("stopped, far over the time limit");
}

#[test]
fn a_case_must_be_one_case() {
    let workspace = echoing("");
    workspace.case("p", "a1", "1", "1").case("p", "a2", "2", "2");
    workspace.run("run", &["p", "a"]).exits(2).says("matches 2 cases");
    workspace.run("run", &["p", "b"]).exits(2).says("no case matches");
}

#[test]
fn a_file_from_anywhere_is_run_and_judged_by_the_brute_force() {
    let workspace = second_largest(true);
    let file = workspace.path("elsewhere/tie.in").display().to_string();
    workspace.write(&file, "2\n7 7\n").run("check", &["p", &file]).exits(1).says("expected  7");
    workspace.remove("testcases/p/brute.rs");
    workspace.run("check", &["p", &file]).says("no expected output").says("0 passed");
}

#[test]
fn any_file_can_be_the_input() {
    let code = program! { exit(with_process(|process| process.stdin.len() as i32)) };
    let workspace = expecting_ok("", &code);
    let file = workspace.path("my/input.txt").display().to_string();
    workspace.case("p", "input", "stored", "stored").write(&file, "mine\r\n");
    workspace.run("run", &["p", &file]).says(&format!("exit code {}", "mine\n".len()));
    workspace.run("run", &["p", "input"]).says(&format!("exit code {}", "stored\n".len()));
    workspace.run("run", &["p", &file.replace("input", "other")]).exits(2).says("no case matches");
}

#[test]
fn it_says_how_a_run_ended() {
    for (code, last_words) in [
        (program! { touch_memory(100) }, "over the limit of 64 MB"),
        (program! { panic!("boom") }, "exit code 101"),
        ("compile_error!();".into(), "CE  p"),
    ] {
        expecting_ok("//! memory-limit: 64 MB", &code).run("run", &["p"]).exits(1).says(last_words);
    }
}
