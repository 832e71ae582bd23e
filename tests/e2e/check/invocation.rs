//! Calling the scripts: from where, with what, and wrongly.

use crate::fixtures::ECHO;
use crate::support::{KNIGHT, ROBOT, ROOMS, Run, Workspace};

#[test]
fn every_shipped_solution_passes() {
    let Some(workspace) = Workspace::shipped().map(Workspace::optimised) else { return };
    workspace
        .run("check", &[])
        .exits(0)
        .says(KNIGHT)
        .says(ROBOT)
        .says(" passed, 0 failed")
        .omits("warning");
}

#[test]
fn a_problem_is_a_name_a_part_or_a_path() {
    let Some(workspace) = Workspace::shipped() else { return };
    let source = format!("src/bin/{KNIGHT}.rs");
    for query in [
        KNIGHT,
        "KNIGHT",
        &source,
        workspace.path(&source).to_str().unwrap(),
        &format!("testcases/{KNIGHT}/"),
        &format!("{KNIGHT}.rs"),
    ] {
        workspace.run("check", &[query, "sample"]).exits(0).ends_with("3 passed, 0 failed");
    }
    workspace
        .run("check", &["knight", "edge_3x3", &format!("testcases/{KNIGHT}/sample_1.in")])
        .exits(0)
        .ends_with("2 passed, 0 failed");
    workspace.solution("knight", ECHO).case("knight", "1", "", "").case("knight", "10", "", "");
    workspace.run("check", &["knight", "1"]).exits(0).omits(KNIGHT).ends_with("1 passed, 0 failed");
}

#[test]
fn a_wrong_call_exits_with_two() {
    let Some(workspace) = Workspace::shipped() else { return };
    workspace.run("check", &["knihgt"]).exits(2).says(&format!("the nearest is {KNIGHT}"));
    workspace
        .run("check", &["knight", "sample_1", "edge_3y3"])
        .exits(2)
        .says("the nearest is edge_3x3");
    workspace.run("check", &["-j", "0"]).exits(2).says("from 1 to");
    workspace.run("check", &[""]).exits(2);
    let elsewhere = format!("drafts/{KNIGHT}.rs");
    workspace
        .write(&elsewhere, ECHO)
        .run("check", &[&elsewhere])
        .exits(2)
        .says("not a solution in this workspace");
    for script in ["add", "stress", "copy", "run"] {
        workspace.run(script, &["ricochet"]).exits(2).says("ambiguous").says(ROBOT).says(ROOMS);
    }
}

#[test]
fn every_script_has_help() {
    let workspace = Workspace::empty();
    for script in ["check", "add", "new", "run", "stress", "copy"] {
        let usage = format!("usage: scripts/{script}.sh");
        assert!(workspace.run(script, &["--help"]).exits(0).stdout.starts_with(&usage));
        workspace.run(script, &["--nonsense"]).exits(2).says("--nonsense").says(&usage);
    }
}

#[test]
fn scripts_work_from_any_directory_and_through_a_link() {
    let Some(workspace) = Workspace::shipped() else { return };
    workspace.case(KNIGHT, "wrong", "1 1", "9 9");
    std::os::unix::fs::symlink("../scripts/check.sh", workspace.path("src/link")).unwrap();
    for (directory, call) in [
        ("src/bin", format!("../../scripts/check.sh {KNIGHT}.rs")),
        ("scripts", "bash check.sh knight".into()),
        ("src", "./link knight".into()),
        ("..", "*/scripts/check.sh knight".into()),
    ] {
        let shell = |line: &str| {
            Run::of(
                workspace
                    .command("bash")
                    .current_dir(workspace.path(directory))
                    .env("CDPATH", workspace.path("tests"))
                    .args(["-c", line]),
            )
        };
        let run = shell(&call).exits(1).says("WA  wrong");
        shell(run.stdout.lines().find_map(|line| line.strip_prefix("rerun: ")).unwrap())
            .ends_with("0 passed, 1 failed");
    }
    assert!(!workspace.path("target").exists());
}

fn never_used() -> Workspace {
    let workspace = crate::fixtures::with_main("", r#"println!("ok");"#);
    let _ = std::fs::remove_dir_all(workspace.cache());
    workspace
}

#[test]
fn the_first_run_says_that_it_is_building_and_later_ones_do_not() {
    let workspace = never_used();
    let run = workspace.run("check", &[]).exits(0).omits("Finished");
    run.says("Building the harness").says("Building the crates");
    workspace.run("check", &[]).exits(0).omits("Building the crates");
}

#[test]
fn a_missing_cargo_is_explained() {
    let workspace = never_used();
    Run::of(workspace.command("/bin/bash").arg("scripts/check.sh").env("PATH", "/nonexistent"))
        .exits(2)
        .says("https://rustup.rs");
}

#[test]
fn a_missing_linker_is_explained() {
    let workspace = never_used();
    workspace.tool("cargo", "");
    Run::of(
        workspace.command("/bin/bash").arg("scripts/check.sh").env("PATH", workspace.path("tools")),
    )
    .exits(2)
    .says("apt install build-essential");
}

#[test]
fn git_bash_is_pointed_to_wsl() {
    let run =
        Run::of(Workspace::empty().script("check", &[]).env("OSTYPE", "msys")).exits(2).says("WSL");
    assert_eq!(run.all().lines().count(), 1);
}

#[test]
fn a_change_at_any_depth_rebuilds_the_harness() {
    let workspace = Workspace::empty().with_its_own_tools();
    let file = "scripts/tools/harness/src/a/b/c/notes.txt";
    workspace.write(file, "").run("check", &["--help"]).exits(0);
    workspace.run("check", &["--help"]).omits("Building the harness");
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    std::fs::File::open(workspace.path(file)).unwrap().set_modified(later).unwrap();
    workspace.run("check", &["--help"]).says("Building the harness");
}

#[test]
fn check_takes_every_match_and_the_others_the_solution_saved_last() {
    let workspace = Workspace::empty();
    for (name, age) in
        [("atcoder_abc410_a", 30), ("atcoder_abc410_b", 10), ("atcoder_abc408_a", 20)]
    {
        workspace.solution(name, format!("// {name}\n{ECHO}")).case(name, "one", "1", "1");
        let saved = std::time::SystemTime::now() - std::time::Duration::from_secs(age);
        std::fs::File::open(workspace.path(format!("src/bin/{name}.rs")))
            .unwrap()
            .set_modified(saved)
            .unwrap();
    }
    workspace.run("check", &["abc410"]).exits(0).omits("abc408").ends_with("2 passed, 0 failed");
    workspace
        .run("check", &["410a"])
        .exits(0)
        .says("atcoder_abc410_a ")
        .ends_with("1 passed, 0 failed");
    workspace.run("check", &[]).exits(0).ends_with("3 passed, 0 failed");
    for script in ["run", "copy"] {
        assert!(
            workspace
                .run(script, &[])
                .exits(0)
                .stderr
                .starts_with("atcoder_abc410_b (saved last)\n")
        );
    }
    assert!(workspace.run("stress", &[]).stdout.starts_with("atcoder_abc410_b (saved last)\n"));
    workspace.run("add", &[]).exits(2).says("atcoder_abc410_b (saved last)\n");
}
