//! `scripts/new.sh --listen`, with a client that plays the browser extension on loopback.

use crate::support::browser::{self, problem};
use crate::support::files::file_names;
use crate::support::{Run, Workspace};
use jzon::JsonValue;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Stdio};

struct Listener {
    child: Option<Child>,
    address: String,
}

impl Listener {
    fn start(workspace: &Workspace) -> Self {
        let mut child = workspace
            .script("new", &["--listen", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut greeting = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        Self { child: Some(child), address: browser::address_in(&greeting) }
    }

    fn send(self, problem: &JsonValue) -> Self {
        browser::send(&self.address, problem);
        self
    }

    fn finish(mut self) -> Run {
        self.child.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

#[test]
fn a_contest_arrives_with_its_limits_and_samples() {
    let workspace = Workspace::empty();
    let listener = Listener::start(&workspace);
    let _idle = TcpStream::connect(&listener.address).unwrap();
    let listener =
        listener.send(&problem("A. Sum", "https://codeforces.com/contest/9/problem/A", 2));
    let run =
        listener.send(&problem("B. 합", "https://codeforces.com/contest/9/problem/B", 2)).finish();
    run.exits(0).omits("warning").ends_with("next: scripts/check.sh codeforces_9a");
    assert!(workspace.read("src/bin/codeforces_9b.rs").starts_with("//! # B. 합\n"));
    assert_eq!(workspace.read("testcases/codeforces_9a/sample_1.in"), "2\n1 2\n");
    workspace
        .run("check", &[])
        .exits(0)
        .says("of 1.5 s")
        .says("of 1024 MB")
        .ends_with("4 passed, 0 failed");
}

#[test]
fn a_title_or_url_stays_in_its_comment_and_folder() {
    let workspace = Workspace::empty();
    let escape = "\ncompile_error!(\"escaped\");\r\u{202e}*/\x1b[2J";
    let mut listener = Listener::start(&workspace);
    for (title, url) in [
        (format!("../../x{escape}"), "https://example.com/../../y".to_owned()),
        ("time-limit: 9 s".into(), format!("https://boj.kr/1{escape}")),
        ("Same".into(), "https://example.com/1".into()),
        ("Same".into(), "https://example.com/2".into()),
    ] {
        listener = listener.send(&problem(&title, &url, 4));
    }
    listener.finish().exits(0).omits("\x1b");
    assert_eq!(
        file_names(workspace.path("testcases")),
        [
            "example_same",
            "example_same_2",
            "example_x_compile_error_escaped_2j",
            "problem_time_limit_9_s"
        ]
    );
    for name in file_names(workspace.path("testcases")) {
        workspace
            .solution(&name, workspace.read(&format!("src/bin/{name}.rs")) + "fn _started() {}");
    }
    let run = workspace.run("check", &[]).omits("CE").omits("error:");
    assert_eq!(run.stdout.matches("of 1.5 s").count(), 4);
}
