//! The keys of `check.sh --watch`, and what it does while it is idle.

use super::watch::Watcher;
use crate::fixtures::{ECHO, edit, eventually, second_largest, signal};
use crate::support::Workspace;
use crate::support::files::file_names;
use crate::terminal::Terminal;

const KEYS: &str = "c copy  f force  s stress  a add a case  i block  b brute  k checker  q quit";

fn watch_with_tools(workspace: &Workspace) -> Terminal {
    let mut command = workspace.script("check", &["--watch"]);
    command.env("PATH", workspace.path_with_tools());
    Terminal::start(command)
}

#[test]
fn the_keys_stress_and_store_a_guessed_input() {
    let workspace = second_largest("a.dedup();").searching(80);
    let terminal = Terminal::start(workspace.script("check", &["--watch"])).answer(KEYS, "s");
    let run = terminal.answer("rerun:", "").answer(KEYS, "q").finish();
    run.exits(0).says("saved as testcases/p/stress_1.in");

    for side in ["in", "out"] {
        std::fs::remove_file(workspace.path(format!("testcases/p/stress_1.{side}"))).unwrap();
    }
    edit(&workspace, "2..=2e3", "2..=?");
    let terminal =
        Terminal::start(workspace.script("check", &["--watch"])).answer("store it: press g", "");
    let terminal = terminal.answer("is waiting to be checked", "").answer(KEYS, "g");
    terminal.answer("WA ", "").answer(KEYS, "q").finish().exits(0);
    assert_eq!(workspace.read("testcases/p/case_1.in"), "2\n2 2\n");
}

#[test]
fn the_keys_add_a_case_draft_a_block_start_helpers_and_force_a_copy() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "sample", "1 2", "2 1").tool("pbcopy", "cat > pasted");
    let terminal = watch_with_tools(&workspace).answer("press k", "");
    let terminal = terminal.answer(KEYS, "a").answer("input", "5\n\x04");
    let terminal = terminal.answer("expected", "5\n\x04").answer(KEYS, "k");
    terminal.answer("checker.rs", "").answer(KEYS, "q").finish().exits(0);
    let stored = ["case_1.in", "case_1.out", "checker.rs", "sample.in", "sample.out"];
    assert_eq!(file_names(workspace.path("testcases/p")), stored);

    std::fs::remove_dir_all(workspace.path("testcases/p")).unwrap();
    workspace.case("p", "sample", "1", "2");
    let terminal = watch_with_tools(&workspace).answer(KEYS, "i");
    let terminal = terminal.answer("n: ", "").answer(KEYS, "b").answer("wrote the template", "");
    let run = terminal.answer(KEYS, "f").answer("with pbcopy", "").answer(KEYS, "q").finish();
    // The draft's own save has not cleared it away.
    assert_eq!(run.exits(0).stdout.matches("\x1b[2J").count(), 1);
    assert!(workspace.read("pasted").contains("```input"));
}

#[test]
fn the_terminal_is_left_as_it_was_however_the_watch_ends() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "one", "1", "1");
    let script = r#"stty -g > before; bash -c 'echo $$ > pid; exec scripts/check.sh --watch'; stty -g > after"#;
    for ending in [None, Some(libc::SIGINT), Some(libc::SIGTERM), Some(libc::SIGHUP)] {
        let mut command = workspace.command("bash");
        command.args(["-c", script]);
        let terminal =
            Terminal::start(command).answer(KEYS, if ending.is_none() { "q" } else { "" });
        if let Some(ending) = ending {
            signal(workspace.read("pid").trim().parse().unwrap(), ending);
        }
        terminal.finish().exits(0);
        assert_eq!(workspace.read("after"), workspace.read("before"));
    }
}

#[test]
fn it_builds_the_inliner_while_idle_and_stops_that_build_when_it_ends() {
    let workspace = Workspace::empty();
    let source = r#"fn main() { proconio::input! { n: u8 } println!("{n}"); }"#;
    workspace.solution("boj_1", source).case("boj_1", "one", "1", "1");
    let endless = r#"case "$*" in *bundle*) echo $$ >> building; exec sleep 600;; esac
        PATH=${PATH#*:} exec cargo "$@""#;
    workspace.tool("cargo", endless);
    let _ = std::fs::remove_file(workspace.cache().join("inliner-is-built"));
    workspace.write("building", "");

    let terminal = watch_with_tools(&workspace).answer(KEYS, "");
    eventually(|| workspace.read("building").ends_with('\n'));
    workspace.case("boj_1", "two", "2", "2");
    terminal.answer("2 passed, 0 failed", "").answer(KEYS, "q").finish().exits(0);
    eventually(|| workspace.read("building").lines().all(|pid| !signal(pid.parse().unwrap(), 0)));
}

#[test]
fn another_problem_that_is_saved_during_a_copy_is_judged_afterwards() {
    let workspace = Workspace::empty();
    workspace.case("other", "one", "1", "2").solution("p", ECHO).case("p", "one", "1", "1");
    workspace
        .write("later.rs", ECHO)
        .tool("pbcopy", "cp later.rs src/bin/other.rs; sleep 0.3; cat > pasted");
    let terminal = watch_with_tools(&workspace).answer(KEYS, "c").answer("with pbcopy", "");
    let run = terminal.answer("0 passed, 1 failed", "").answer(KEYS, "q").finish().exits(0);
    assert_eq!(run.stdout.matches("with pbcopy").count(), 1);
    assert_eq!(run.stdout.matches("\x1b[2J").count(), 1);
    assert_eq!(workspace.read("pasted"), ECHO);
}

#[test]
fn an_inlined_text_is_searched_while_the_watch_is_idle() {
    let workspace = second_largest("").searching(80);
    edit(&workspace, "judge: atcoder", "judge: yosupo");
    edit(&workspace, "use proconio::input;", "mod word; use proconio::input;");
    workspace.write("src/bin/word/mod.rs", "");
    let mut watcher = Watcher::start(&workspace, &["--watch"]);
    watcher.expect("1 passed");
    eventually(|| {
        file_names(workspace.cache().join("passed-searches/p"))
            .iter()
            .filter(|name| !name.starts_with('.'))
            .count()
            == 2
    });
    workspace.run("copy", &["p"]).exits(0).says("searched already");
}
