//! `scripts/add.sh`

use crate::fixtures::{echoing, eventually, signal};
use crate::support::files::{file_names, utf16};
use crate::support::{KNIGHT, Run, Workspace};
use crate::terminal::{CTRL_D, Terminal};

fn add(workspace: &Workspace, input: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
    Run::fed(&mut workspace.script("add", arguments), input)
}

fn stored(workspace: &Workspace, problem: &str, case: &str) -> [String; 2] {
    ["in", "out"].map(|side| workspace.read(&format!("testcases/{problem}/{case}.{side}")))
}

#[test]
fn it_stores_and_runs_the_case_and_exits_as_check_would() {
    let Some(workspace) = Workspace::shipped() else { return };
    let run = add(&workspace, "2 3\n", &["knight", "thin_board", "--expect", "1 1"])
        .exits(0)
        .says("1 passed, 0 failed");
    run.says("already stored as edge_2x3").ends_with(&format!("next: scripts/check.sh {KNIGHT}"));
    assert_eq!(stored(&workspace, KNIGHT, "thin_board"), ["2 3\n", "1 1\n"]);
    add(&workspace, utf16("5 5\r\n", u16::to_le_bytes), &["knight", "--expect", "-1"])
        .exits(1)
        .says("WA  case_1");
    assert_eq!(stored(&workspace, KNIGHT, "case_1"), ["5 5\n", "-1\n"]);
}

#[test]
fn on_a_terminal_it_asks_for_both_halves() {
    let workspace = echoing("");
    let paste = |input: &str| {
        Terminal::start(workspace.script("add", &["p"]))
            .answer("Paste the input", &format!("{input}{CTRL_D}"))
    };
    paste("1\n\n한\n")
        .answer("Paste the expected output", &format!("1\n\n한\n{CTRL_D}"))
        .finish()
        .exits(0);
    assert_eq!(stored(&workspace, "p", "case_1"), ["1\n\n한\n", "1\n\n한\n"]);
    paste("2\n").answer("Paste the expected output", CTRL_D).finish().exits(1).says("not judged");
    if cfg!(target_os = "linux") {
        paste(&("9".repeat(5000) + "\n")).finish().exits(2).says("cuts lines");
    }
    assert_eq!(file_names(workspace.path("testcases/p")), ["case_1.in", "case_1.out", "case_2.in"]);
}

#[test]
fn an_interruption_leaves_no_half_of_a_case() {
    let workspace = echoing("//! time-limit: 10 min");
    let brute = format!(
        "fn main() {{ std::fs::write({:?}, \"\").unwrap(); loop {{ std::thread::park() }} }}",
        workspace.path("started")
    );
    workspace.write("testcases/p/brute.rs", brute).write("input", "1");
    let input = std::fs::File::open(workspace.path("input")).unwrap();
    let mut child = workspace
        .script("add", &["p"])
        .stdin(input)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    eventually(|| workspace.path("started").exists());
    signal(child.id() as i32, libc::SIGINT);
    assert!(!child.wait().unwrap().success());
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs"]);
}
