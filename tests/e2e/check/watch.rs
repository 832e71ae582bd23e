//! `scripts/check.sh --watch`

use crate::fixtures::{ECHO, eventually, signal, with_main};
use crate::support::Workspace;
use crate::support::files::file_names;
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

pub struct Watcher<'a> {
    workspace: &'a Workspace,
    child: Child,
    seen: usize,
}

impl<'a> Watcher<'a> {
    pub fn start(workspace: &'a Workspace, arguments: &[&str]) -> Self {
        let screen = File::create(workspace.path("screen")).unwrap();
        let mut command = workspace.script("check", arguments);
        let child = command.stdout(screen.try_clone().unwrap()).stderr(screen).spawn().unwrap();
        Self { workspace, child, seen: 0 }
    }

    /// Waits for a round that says this, and for its end.
    pub fn expect(&mut self, text: &str) {
        for wanted in [text, "Ctrl-C stops"] {
            let find = || self.workspace.read("screen")[self.seen..].find(wanted);
            eventually(|| find().is_some());
            self.seen += find().unwrap() + wanted.len();
        }
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_judges_again_when_the_solution_a_file_that_it_uses_or_a_case_is_saved() {
    let workspace = Workspace::empty();
    let source = r#"#[path = "../../lib/word.rs"] mod word; mod later;
        fn main() { println!("{}", word::WORD); }"#;
    workspace.solution("p", source).write("lib/word.rs", "pub const WORD: &str = ;");
    workspace.case("misnamed", "one", "", "ok").write("src/bin/later/notes.txt", "");
    let mut watcher = Watcher::start(&workspace, &["--watch", "p"]);
    watcher.expect("0 passed");
    fs::rename(workspace.path("testcases/misnamed"), workspace.path("testcases/p")).unwrap();
    watcher.expect("CE  p");
    workspace.write("lib/word.rs", "pub const WORD: &str = \"ok\";");
    watcher.expect("file not found for module `later`");
    workspace.write("src/bin/later/mod.rs", "");
    watcher.expect("1 passed, 0 failed");
    workspace.case("p", "two", "", "no");
    watcher.expect("1 passed, 1 failed");
    fs::rename(workspace.path("src/bin/p.rs"), workspace.path("src/bin/p.rs~")).unwrap();
    workspace.write("src/bin/.draft", ECHO);
    fs::rename(workspace.path("src/bin/.draft"), workspace.path("src/bin/p.rs")).unwrap();
    watcher.expect("0 passed, 2 failed");

    workspace.solution("other", ECHO).write("testcases/p/.one.in.swp", "");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert!(!workspace.read("screen")[watcher.seen..].contains("passed"));
}

#[test]
fn it_follows_the_solution_saved_last_and_a_save_cancels_the_run() {
    let workspace = with_main("", r#"println!("ok");"#);
    let mut watcher = Watcher::start(&workspace, &["--watch"]);
    watcher.expect("p   1 case");
    // With `unsafe` in it, no unoptimised build runs first, so there is only one process to stop.
    let sleeper = format!(
        "//! time-limit: 50 min\nfn main() {{ unsafe {{}} std::fs::write({:?}, format!(\"{{}}\\n\", std::process::id())).unwrap(); loop {{ std::thread::park() }} }}",
        workspace.path("pid")
    );
    let start_sleeper = || {
        workspace.write("pid", "").case("q", "one", "1", "1").solution("q", &sleeper);
        eventually(|| workspace.read("pid").ends_with('\n'));
    };
    let is_alive = || signal(workspace.read("pid").trim().parse().unwrap(), 0);
    start_sleeper();
    workspace.solution("q", ECHO);
    watcher.expect("q   1 case, 1 accepted");
    assert!(!is_alive() && !workspace.read("screen").contains("interrupted"));

    start_sleeper();
    signal(watcher.child.id() as i32, libc::SIGINT);
    assert_eq!(watcher.child.wait().unwrap().signal(), Some(libc::SIGINT));
    assert!(!is_alive());
    assert_eq!(file_names(workspace.cache().join("tmp")), [""; 0]);
}
