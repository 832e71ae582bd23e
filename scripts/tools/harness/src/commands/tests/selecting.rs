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

#[test]
fn a_problem_is_a_name_a_part_or_a_path() {
    const NAME: &str = "boj_11084_knight";
    let workspace = with_problems(&[NAME, "other"]);
    for case in ["sample_1", "sample_2", "edge_3x3"] {
        workspace.case(NAME, case, "", NAME);
    }
    let path = |relative: String| workspace.path(relative).display().to_string();
    let source = path(format!("src/bin/{NAME}.rs"));
    for query in
        [NAME, "KNIGHT", &source, &path(format!("testcases/{NAME}/")), &format!("{NAME}.rs")]
    {
        workspace.run("check", &[query, "sample"]).exits(0).ends_with("2 passed, 0 failed");
    }
    let case = path(format!("testcases/{NAME}/sample_1.in"));
    workspace.run("check", &["knight", "edge_3x3", &case]).exits(0).ends_with("2 passed, 0 failed");
    workspace.solution("knight", ECHO).case("knight", "1", "", "").case("knight", "10", "", "");
    workspace.run("check", &["knight", "1"]).exits(0).omits(NAME).ends_with("1 passed, 0 failed");
}

#[test]
fn a_wrong_call_exits_with_two() {
    let workspace = with_problems(&["boj_11084_knight", "dmoj_ricochet", "programmers_ricochet"]);
    workspace.case("boj_11084_knight", "edge_3x3", "", "");
    workspace.run("check", &["knihgt"]).exits(2).says("the nearest is boj_11084_knight");
    workspace.run("check", &["knight", "one", "edge_3y3"]).exits(2).says("the nearest is edge_3x3");
    workspace.run("check", &["-j", "0"]).exits(2).says("from 1 to");
    workspace.run("check", &[""]).exits(2);
    let elsewhere = workspace.path("drafts/boj_11084_knight.rs");
    let run = workspace.write(&elsewhere, ECHO).run("check", &[elsewhere.to_str().unwrap()]);
    run.exits(2).says("not a solution in this workspace");
    for script in ["add", "stress", "copy", "run"] {
        let run = workspace.run(script, &["ricochet"]).exits(2).says("ambiguous");
        run.says("dmoj_ricochet").says("programmers_ricochet");
    }
}

#[test]
fn check_takes_every_match_and_the_others_the_solution_saved_last() {
    let workspace = with_problems(&["atcoder_abc410_a", "atcoder_abc408_a", "atcoder_abc410_b"]);
    workspace.run("check", &["abc410"]).exits(0).omits("abc408").ends_with("2 passed, 0 failed");
    let run = workspace.run("check", &["410a"]).exits(0);
    run.says("atcoder_abc410_a ").ends_with("1 passed, 0 failed");
    workspace.run("check", &[]).exits(0).ends_with("3 passed, 0 failed");
    let named = "atcoder_abc410_b (saved last)\n";
    for script in ["run", "copy"] {
        assert!(workspace.run(script, &[]).exits(0).stderr.starts_with(named));
    }
    assert!(workspace.run("stress", &[]).stdout.starts_with(named));
    workspace.run("add", &[]).exits(2).says(named);
}
