//! copy.sh refuses whatever check.sh fails, and whatever is known to fail on the judge.

use crate::fixtures::{ECHO, PRINT_N, edit, reading, with_block, with_main};
use crate::support::{Run, Workspace};
use crate::terminal::Terminal;

#[track_caller]
fn assert_refused(workspace: &Workspace, code: i32) -> Run {
    workspace.run("copy", &["p"]).exits(code).needs_force(workspace.run("copy", &["p", "--force"]))
}

#[test]
fn a_function_that_is_too_new_is_refused_where_the_judge_states_its_version() {
    let body = r#"if std::hint::black_box(16u64).isqrt() == 4 { println!("ok") }"#;
    let workspace = with_main("//! judge: cses", body);
    assert_refused(&workspace, 1).says("src/bin/p.rs:3: `isqrt");
    let own =
        "trait Root { fn isqrt(self) -> u64; } impl Root for u64 { fn isqrt(self) -> u64 { 4 } }";
    edit(&workspace, "fn main", &format!("{own} fn main"));
    let run = workspace.run("copy", &["p"]).exits(0);
    let last_line = run.stderr.lines().last().unwrap();
    assert!(last_line.starts_with("next: read the warning above") && !last_line.contains("paste"));
}

#[test]
fn an_edition_that_the_judge_lacks_gives_way_to_one_that_it_has() {
    let workspace = with_main("//! judge: atcoder\n//! edition: 2021", r#"println!("ok");"#);
    let run = workspace.run("copy", &["p"]).exits(0);
    run.says("pick the language Rust (only the stored cases were tried");
    edit(&workspace, "println!", "let gen = 1; println!");
    workspace.run("check", &["p"]).exits(0);
    assert_refused(&workspace, 1).says("src/bin/p.rs:4:5").says("on edition 2024");
}

/// Its brute force replaces the solution with `later` when it first runs, and then takes a while.
fn saved_during_the_checks(later: &str) -> Workspace {
    let workspace = with_block("1..=3", PRINT_N);
    let [from, to] = ["later.rs", "src/bin/p.rs"].map(|file| workspace.path(file));
    let save = format!(
        "if std::fs::rename({from:?}, {to:?}).is_ok() {{ std::thread::sleep(std::time::Duration::from_millis(500)) }}"
    );
    workspace.case("p", "one", "1", "1").write("later.rs", later);
    workspace.write("testcases/p/brute.rs", reading(&format!("{save} {PRINT_N}")));
    workspace
}

#[test]
fn a_save_just_after_the_key_c_copies_the_new_version() {
    let workspace = saved_during_the_checks(ECHO);
    workspace.tool("pbcopy", "cat > pasted");
    // With a case named, the watch itself does not search, and so leaves the saving to the copy.
    let mut command = workspace.script("check", &["--watch", "p", "one"]);
    command.env("PATH", workspace.path_with_tools());
    Terminal::start(command).answer("q quit", "c").answer("with pbcopy", "q").finish().exits(0);
    assert_eq!(workspace.read("pasted"), ECHO);
}
