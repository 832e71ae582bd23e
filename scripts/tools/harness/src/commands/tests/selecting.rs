//! Which problem a short name means, and how little is said about many.

use super::*;
use std::fs::File;
use std::time::{Duration, SystemTime};

/// Each prints its name, and the last was saved last.
fn with_problems(names: &[&'static str]) -> Workspace {
    let workspace = Workspace::empty();
    for (age, &name) in names.iter().rev().enumerate() {
        workspace.solution(name, program! { println!("{name}") });
        let file = File::open(workspace.path(format!("src/bin/{name}.rs"))).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age as u64 * 60)).unwrap();
        workspace.case(name, "one", "", name);
    }
    workspace
}

#[test]
fn a_whole_part_of_a_name_wins_and_then_the_contest_in_hand() {
    let workspace = with_problems(&[
        "boj_1000",
        "boj_10000",
        "atcoder_abc1_c",
        "atcoder_abc2_c",
        "atcoder_abc2_a",
    ]);
    for (query, name) in [("1000", "boj_1000"), ("c", "atcoder_abc2_c")] {
        assert_eq!(
            workspace.run("copy", &[query]).exits(0).says(&format!("{name} (taken for")).stdout,
            workspace.read(&format!("src/bin/{name}.rs"))
        );
    }
    workspace.run("copy", &["100"]).exits(2).says("ambiguous");
    workspace.run("check", &["1000"]).exits(0).ends_with("1 passed, 0 failed");
    workspace.run("check", &["100"]).exits(0).ends_with("2 passed, 0 failed");
}

#[test]
fn add_takes_the_solution_saved_last() {
    let workspace = with_problems(&["new", "old"]);
    workspace.feed("add", &["--expect", "old"], "5").exits(0);
    assert_eq!(file_names(workspace.path("testcases/old")).len(), 4);
}

#[test]
fn a_solution_that_is_still_its_template_takes_one_line() {
    let workspace = Workspace::empty();
    workspace.run("new", &["boj_1"]).exits(0);
    let run = workspace.case("boj_1", "one", "1\n1\n", "7").run("check", &[]).exits(1);
    assert_eq!(run.stdout, "boj_1   not started\n0 passed, 1 failed\n");
}

#[test]
fn many_problems_get_a_line_each_and_the_first_failures_in_full() {
    let workspace = Workspace::empty();
    for number in 1..=7 {
        let name = format!("p{number}");
        let answer = if number == 2 { "1" } else { "2" };
        workspace.solution(&name, ECHO).case(&name, "one", "1", answer);
    }
    let run = workspace.run("check", &[]).exits(1).says("3 more failed: p5, p6, p7");
    assert!(run.stdout.lines().zip(1..=7).all(|(line, n)| line.starts_with(&format!("p{n} "))));
    assert_eq!(run.stdout.matches("expected").count(), 3, "{}", run.stdout);
}

#[test]
fn a_file_in_the_wrong_place_is_told_where_it_belongs() {
    let workspace = with_problems(&["sum"]);
    workspace.write("src/bin/abc401/a.rs", ECHO).write("testcases/sum.in", "");
    for arguments in [&[][..], &["sum"]] {
        workspace
            .run("check", arguments)
            .says("src/bin/abc401/a.rs is not run; it belongs at src/bin/abc401_a.rs")
            .says("testcases/sum.in is not run; it belongs at testcases/sum/");
    }
}

#[test]
fn a_letter_means_that_problem_of_the_contest_in_hand() {
    let workspace = Workspace::empty();
    for (age, name) in (1..).zip(["atcoder_abc2_a", "atcoder_abc2_d", "atcoder_abc1_d"]) {
        let saved = SystemTime::now() - Duration::from_secs(age * 60);
        workspace.solution(name, ECHO).case(name, "one", "1", "1");
        File::open(workspace.path(format!("src/bin/{name}.rs")))
            .unwrap()
            .set_modified(saved)
            .unwrap();
    }
    workspace.run("check", &["d"]).says("atcoder_abc2_d ").ends_with("1 passed, 0 failed");
    workspace.run("check", &["atcoder"]).ends_with("3 passed, 0 failed");
}

#[test]
fn a_single_letter_is_only_ever_a_contests_letter() {
    let workspace = with_problems(&["programmers_1", "atcoder_abc1_b", "codeforces_4c1"]);
    for letter in ["a", "b"] {
        workspace.run("check", &[letter]).exits(2).says("a single letter");
    }
    assert_eq!(
        workspace.run("copy", &["c"]).exits(0).stdout,
        workspace.read("src/bin/codeforces_4c1.rs")
    );
}
