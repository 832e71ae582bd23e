//! A whole round in one terminal: `check.sh --watch --listen`, and its keys.

use super::watch::Watcher;
use crate::fixtures::{ECHO, edit, eventually, second_largest, signal};
use crate::new::listen::{post, problem};
use crate::support::Workspace;
use crate::support::files::file_names;
use crate::terminal::Terminal;

const KEYS: &str = "c copy  f force  s stress  a add a case  i block  b brute  k checker  q quit";

#[test]
fn contests_arrive_at_any_time_and_leave_the_watch_where_it_is() {
    let workspace = Workspace::empty();
    let mut watcher = Watcher::start(&workspace, &["--watch", "--listen", "--port", "0"]);
    watcher.expect("listening on");
    let screen = workspace.read("screen");
    let address = screen.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:")).unwrap();
    let send = |origin: &str, contest: u32, letter: &str| {
        let url = format!("https://codeforces.com/contest/{contest}/problem/{letter}");
        let mut problem = problem(letter, &url, 3);
        problem["batch"]["id"] = contest.into();
        post(address, origin, &problem.dump())
    };
    for letter in ["A", "B", "C"] {
        assert_eq!(send("chrome-extension://abc", 9, letter), "200");
    }
    watcher.expect("not started");
    let save = |name: &str, edit: &dyn Fn(String) -> String| {
        workspace.solution(name, edit(workspace.read(&format!("src/bin/{name}.rs"))));
    };
    save("codeforces_9a", &|source| source.replace("let line", "let _ = 1; let line"));
    watcher.expect("A passed  B not started  C not started");
    save("codeforces_9b", &|source| source.replace("sum::<u8>()", "count()"));
    watcher.expect("A passed  B WA  C not started");

    assert_eq!(send("https://example.com", 10, "A"), "403");
    assert_eq!(send("chrome-extension://abc", 10, "A"), "200");
    eventually(|| workspace.path("testcases/codeforces_10a/sample_2.out").exists());
    workspace.case("codeforces_9b", "more", "1\n1\n", "1\n");
    watcher.expect("codeforces_9b   3 cases");
}

#[test]
fn a_result_older_than_its_file_does_not_count() {
    let workspace = Workspace::empty();
    for name in ["atcoder_abc1_a", "atcoder_abc1_b"] {
        workspace.solution(name, ECHO).case(name, "one", "1", "1");
    }
    workspace.run("check", &[]).exits(0);
    Watcher::start(&workspace, &["--watch", "abc1_b"]).expect("A passed  B passed");
    for (file, text) in
        [("testcases/atcoder_abc1_a/one.out", "2"), ("src/bin/atcoder_abc1_a.rs", "fn main() {}")]
    {
        workspace.run("check", &["abc1_a"]);
        workspace.write(file, text);
        Watcher::start(&workspace, &["--watch", "abc1_b"]).expect("A not checked  B passed");
    }
}

#[test]
fn the_keys_stress_copy_and_quit() {
    let workspace = second_largest("a.dedup();");
    let terminal = Terminal::start(workspace.script("check", &["--watch"])).answer(KEYS, "s");
    let run = terminal.answer("rerun:", "").answer(KEYS, "q").finish();
    run.exits(0).says("saved as testcases/p/stress_1.in");

    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "one", "1", "1").tool("pbcopy", "cat > pasted");
    let mut command = workspace.script("check", &["--watch"]);
    command.env("PATH", workspace.path_with_tools());
    Terminal::start(command).answer(KEYS, "c").answer("with pbcopy", "q").finish().exits(0);
    assert_eq!(workspace.read("pasted"), ECHO);
}

#[test]
fn the_keys_draft_a_block_start_a_brute_force_and_force_a_copy() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "sample", "1", "2").tool("pbcopy", "cat > pasted");
    let mut command = workspace.script("check", &["--watch"]);
    command.env("PATH", workspace.path_with_tools());
    let terminal = Terminal::start(command).answer(KEYS, "i");
    let terminal = terminal.answer("n: ", "").answer(KEYS, "b").answer("wrote the template", "");
    let run = terminal.answer(KEYS, "f").answer("with pbcopy", "").answer(KEYS, "q").finish();
    // The draft's own save has not cleared it away.
    assert_eq!(run.exits(0).stdout.matches("\x1b[2J").count(), 1);
    assert!(workspace.read("pasted").contains("```input"));
}

#[test]
fn the_keys_add_a_case_and_start_a_checker() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "sample", "1 2", "2 1");
    workspace.write("scripts/templates/checker.rs", "fn main() { todo!() }\n");
    let terminal = Terminal::start(workspace.script("check", &["--watch"]));
    let terminal = terminal.answer("press k", "").answer(KEYS, "a").answer("input", "5\n\x04");
    let terminal = terminal.answer("expected", "5\n\x04").answer(KEYS, "k");
    terminal.answer("checker.rs", "").answer(KEYS, "q").finish().exits(0);
    let stored = ["case_1.in", "case_1.out", "checker.rs", "sample.in", "sample.out"];
    assert_eq!(file_names(workspace.path("testcases/p")), stored);
}

#[test]
fn an_unchanging_note_is_said_once() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "one", "1", "1");
    let mut watcher = Watcher::start(&workspace, &["--watch"]);
    watcher.expect("write a brute force");
    workspace.solution("p", format!("{ECHO}// Saved again.\n"));
    watcher.expect("1 passed");
    assert_eq!(workspace.read("screen").matches("note:").count(), 1);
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
    let cargo = env!("CARGO");
    let endless = format!(
        r#"case "$*" in *bundle*) echo $$ > building; exec sleep 600;; esac; exec "{cargo}" "$@""#
    );
    workspace.tool("cargo", &endless);
    workspace.write("building", "");
    let mut command = workspace.script("check", &["--watch"]);
    command.env("PATH", workspace.path_with_tools());

    let terminal = Terminal::start(command).answer(KEYS, "");
    eventually(|| workspace.read("building").ends_with('\n'));
    workspace.case("boj_1", "two", "2", "2");
    terminal.answer("2 passed, 0 failed", "").answer(KEYS, "q").finish().exits(0);
    eventually(|| !signal(workspace.read("building").trim().parse().unwrap(), 0));
}

#[test]
fn a_key_stores_a_guessed_input_that_the_last_line_has_pointed_to() {
    let workspace = second_largest("a.dedup();").with_longer_searches();
    edit(&workspace, "2..=2e3", "2..=?");
    let terminal =
        Terminal::start(workspace.script("check", &["--watch"])).answer("store it: press g", "");
    let terminal = terminal.answer("is waiting to be checked", "").answer(KEYS, "g");
    terminal.answer("WA ", "").answer(KEYS, "q").finish().exits(0);
    assert_eq!(workspace.read("testcases/p/case_1.in"), "2\n2 2\n");
}

#[test]
fn with_a_checker_a_block_is_suggested() {
    let workspace = Workspace::empty();
    workspace
        .solution("p", ECHO)
        .case("p", "one", "1", "1")
        .write("testcases/p/checker.rs", "fn main() {}");
    Watcher::start(&workspace, &["--watch"]).expect("add a block");
}

#[test]
fn another_problem_that_is_saved_during_a_copy_is_judged_afterwards() {
    let workspace = Workspace::empty();
    workspace.case("other", "one", "1", "2").solution("p", ECHO).case("p", "one", "1", "1");
    workspace
        .write("later.rs", ECHO)
        .tool("pbcopy", "cp later.rs src/bin/other.rs; sleep 0.3; cat > pasted");
    let mut command = workspace.script("check", &["--watch"]);
    command.env("PATH", workspace.path_with_tools());
    let terminal = Terminal::start(command).answer(KEYS, "c").answer("with pbcopy", "");
    let run = terminal.answer("0 passed, 1 failed", "").answer(KEYS, "q").finish().exits(0);
    assert_eq!(run.stdout.matches("with pbcopy").count(), 1);
    assert_eq!(run.stdout.matches("\x1b[2J").count(), 1);
}

#[test]
fn an_inlined_text_is_searched_while_the_watch_is_idle() {
    let workspace = second_largest("").with_longer_searches();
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
