//! Calling the scripts: from where, with what, and wrongly.

use crate::fixtures::echoing;
use crate::support::{KNIGHT, ROBOT, Run, Workspace};
use std::ffi::OsStr;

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
    let workspace = echoing("");
    workspace.case("p", "right", "1", "1").case("p", "wrong", "1 1", "9 9");
    std::os::unix::fs::symlink("../scripts/check.sh", workspace.path("src/link")).unwrap();
    for (directory, call) in [
        ("src/bin", "../../scripts/check.sh p.rs"),
        ("scripts", "bash check.sh p"),
        ("src", "./link p"),
        ("..", "*/scripts/check.sh p"),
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
        let run = shell(call).exits(1).says("WA  wrong");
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
fn a_machine_that_cannot_build_is_told_what_it_needs() {
    let workspace = never_used();
    let launch = |variable: &str, value: &OsStr| {
        Run::of(workspace.command("/bin/bash").arg("scripts/check.sh").env(variable, value))
            .exits(2)
    };
    launch("PATH", "/nonexistent".as_ref()).says("https://rustup.rs");
    workspace.tool("cargo", "");
    launch("PATH", workspace.path("tools").as_ref()).says("apt install build-essential");
    let in_git_bash = launch("OSTYPE", "msys".as_ref()).says("WSL");
    assert_eq!(in_git_bash.all().lines().count(), 1);
}
