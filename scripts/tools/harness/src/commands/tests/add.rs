//! `scripts/add.sh`

use super::programs::with_process;
use super::*;

fn add(workspace: &Workspace, input: &str, arguments: &[&str]) -> Run {
    workspace.feed("add", arguments, input)
}

fn stored(workspace: &Workspace, problem: &str, case: &str) -> [String; 2] {
    ["in", "out"].map(|side| workspace.read(&format!("testcases/{problem}/{case}.{side}")))
}

#[test]
fn the_brute_force_supplies_a_missing_answer() {
    let workspace = echoing("");
    workspace.write("testcases/p/brute.rs", program! { input! { n: u8 } println!("{}", n * 2); });
    add(&workspace, "21", &["p"])
        .exits(1)
        .says("comes from testcases/p/brute.rs")
        .says("WA  case_1");
    assert_eq!(stored(&workspace, "p", "case_1"), ["21\n", "42\n"]);
    add(&workspace, "x", &["p"]).exits(2).says("nothing was stored: testcases/p/brute.rs failed");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "case_1.in", "case_1.out"]);
}

#[test]
fn the_solutions_own_output_is_trusted_only_on_request() {
    let workspace = echoing("");
    add(&workspace, "7", &["p"]).exits(1).says("not judged: case_1");
    assert_eq!(file_names(workspace.path("testcases/p")), ["case_1.in"]);
    add(&workspace, "7", &["p", "--accept"]).exits(0).says("proves nothing yet");
    assert_eq!(stored(&workspace, "p", "case_1"), ["7\n", "7\n"]);
    workspace.solution("p", program! { println!("8"); panic!() });
    add(&workspace, "8", &["p", "--accept"]).exits(2).says("nothing was stored");
    add(&workspace, "8", &["p", "--accept", "--expect", "8"]).exits(2).says("exclude each other");
}

#[test]
fn a_failure_names_one_command_to_run() {
    let run = add(&echoing(""), "1", &["p", "--expect", "2"]).exits(1);
    run.says("rerun: scripts/check.sh p case_1").omits("next:");
}

#[test]
fn a_repeated_input_is_pointed_out() {
    let workspace = echoing("");
    workspace.case("p", "case_1", "1\r\n", "1");
    add(&workspace, "1\n", &["p", "--expect", "1"])
        .exits(0)
        .says("already stored as case_1\n")
        .omits("saved");
    add(&workspace, "1\n", &["p", "--expect", "2"])
        .exits(1)
        .says("with a different expected output")
        .says("WA  case_2");
}

#[test]
fn nothing_is_overwritten_or_written_elsewhere() {
    let workspace = echoing("");
    workspace
        .case("p", "taken", "1", "1")
        .write("testcases/p/half.ans", "1")
        .write("testcases/p/alone.in", "1");
    for (name, reason) in [
        ("taken", "already exists"),
        ("TAKEN.in", "already exists"),
        ("half", "already exists"),
        ("alone", "already exists"),
        ("../x", "would leave"),
        (".x", "hidden"),
        ("a\nb", "invisible"),
    ] {
        add(&workspace, "2", &["p", name, "--expect", "2"]).exits(2).says(reason);
    }
    add(&workspace, "", &["p"]).exits(2).says("the input is empty");
    // The second file of the pair cannot be created, so the first is taken back.
    std::fs::create_dir(workspace.path("testcases/p/blocked.out")).unwrap();
    add(&workspace, "2", &["p", "blocked", "--expect", "2"]).exits(2).says("cannot create");
    assert_eq!(
        file_names(workspace.path("testcases/p")),
        ["alone.in", "blocked.out", "half.ans", "taken.in", "taken.out"]
    );
    assert_eq!(stored(&workspace, "p", "taken"), ["1", "1"]);
}

#[test]
fn inputs_are_the_same_only_if_the_solution_gets_the_same_bytes() {
    let workspace = echoing("");
    let count = program! {
        let text = String::from_utf8(with_process(|process| process.stdin.clone())).unwrap();
        println!("{}", text.lines().map(|line| line.split(' ').count()).sum::<usize>());
    };
    workspace.solution("p", count).case("p", "plain", "a b\n", "2");
    for (input, name) in [("a b \n", "case_1"), ("a b\n\n", "case_2")] {
        add(&workspace, input, &["p", "--expect", "2"])
            .exits(1)
            .says(&format!("WA  {name}"))
            .omits("already");
    }
    workspace
        .write("testcases/p/plain.in.txt", "a b \n")
        .run("check", &["p", "plain"])
        .exits(2)
        .says("differ");
}

#[test]
fn calls_at_once_each_take_the_next_name() {
    let workspace = echoing("");
    workspace.case("p", "first", "0", "0").run("check", &[]).exits(0);
    std::thread::scope(|scope| {
        for number in 1..=20 {
            let workspace = &workspace;
            let text = number.to_string();
            scope.spawn(move || add(workspace, &text, &["p", "--expect", &text]).exits(0));
        }
    });
    let inputs =
        (1..=20).map(|number| stored(&workspace, "p", &format!("case_{number}"))[0].clone());
    assert_eq!(inputs.collect::<std::collections::HashSet<_>>().len(), 20);
}
