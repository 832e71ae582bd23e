//! `scripts/check.sh --watch`, as far as it needs no terminal.

use super::browser::{post, problem};
use super::waiting::eventually;
use super::*;

#[test]
fn contests_arrive_at_any_time_and_leave_the_watch_where_it_is() {
    let workspace = Workspace::empty();
    let mut watcher = workspace.start("check", &["--watch", "--listen", "--port", "0"]);
    watcher.expect_round("listening on");
    let address = watcher.address();
    let send = |origin: &str, contest: u32, letter: &str| {
        let url = format!("https://codeforces.com/contest/{contest}/problem/{letter}");
        let mut problem = problem(letter, &url, 3);
        problem["batch"]["id"] = contest.into();
        post(&address, origin, &problem.dump())
    };
    for letter in ["A", "B", "C"] {
        assert_eq!(send("chrome-extension://abc", 9, letter), "200");
    }
    watcher.expect_round("not started");
    eventually(|| workspace.path("testcases/codeforces_9c/sample_2.out").exists());
    workspace.wait_for_the_file_clock();
    let sum = program! { input! { a: [u8] } println!("{}", a.iter().sum::<u8>()); };
    workspace.solution("codeforces_9a", sum);
    watcher.expect_round("A passed  B not started  C not started");
    workspace.solution("codeforces_9b", ECHO);
    watcher.expect_round("A passed  B WA  C not started");

    assert_eq!(send("https://example.com", 10, "A"), "403");
    assert_eq!(send("chrome-extension://abc", 10, "A"), "200");
    eventually(|| workspace.path("testcases/codeforces_10a/sample_2.out").exists());
    workspace.case("codeforces_9b", "more", "1\n1\n", "1\n");
    watcher.expect_round("codeforces_9b   3 cases");
}

#[test]
fn a_result_older_than_its_file_does_not_count() {
    let workspace = Workspace::empty();
    for name in ["atcoder_abc1_a", "atcoder_abc1_b"] {
        workspace.solution(name, ECHO).case(name, "one", "1", "1");
    }
    workspace.run("check", &[]).exits(0);
    workspace.start("check", &["--watch", "abc1_b"]).expect_round("A passed  B passed");
    for (file, text) in
        [("testcases/atcoder_abc1_a/one.out", "2"), ("src/bin/atcoder_abc1_a.rs", "fn main() {}")]
    {
        workspace.run("check", &["abc1_a"]);
        workspace.write(file, text);
        workspace.start("check", &["--watch", "abc1_b"]).expect_round("A not checked  B passed");
    }
}

#[test]
fn an_unchanging_note_is_said_once() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "one", "1", "1");
    let mut watcher = workspace.start("check", &["--watch"]);
    watcher.expect_round("write a brute force");
    workspace.solution("p", format!("{ECHO}// Saved again.\n"));
    watcher.expect_round("1 passed");
    assert_eq!(watcher.screen().matches("note:").count(), 1);
}

#[test]
fn with_a_checker_a_block_is_suggested() {
    let workspace = Workspace::empty();
    workspace
        .solution("p", ECHO)
        .case("p", "one", "1", "1")
        .write("testcases/p/checker.rs", "fn main() {}");
    workspace.start("check", &["--watch"]).expect_round("add a block");
}
