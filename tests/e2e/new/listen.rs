//! `scripts/new.sh --listen`, with a client that plays the browser extension on loopback.

use crate::support::files::file_names;
use crate::support::{KNIGHT, Run, Workspace};
use jzon::{JsonValue, array, object};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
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
        let address =
            greeting.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:")).unwrap().into();
        Self { child: Some(child), address }
    }

    fn request(&self, text: &str) -> String {
        request(&self.address, text)
    }

    fn post(&self, origin: &str, body: &str) -> String {
        post(&self.address, origin, body)
    }

    fn send(self, problem: &JsonValue) -> Self {
        assert_eq!(self.post("chrome-extension://abc", &problem.to_string()), "200");
        self
    }

    fn finish(mut self) -> Run {
        self.child.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = (child.kill(), child.wait());
        }
    }
}

/// Returns the reply's status code.
fn request(address: &str, text: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().into()
}

pub fn post(address: &str, origin: &str, body: &str) -> String {
    let head = format!("POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: {origin}");
    request(address, &format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
}

pub fn problem(name: &str, url: &str, batch_size: usize) -> JsonValue {
    object! {
        "name": name, "group": "A contest", "url": url, "timeLimit": 1500, "memoryLimit": 1024,
        "tests": [{ "input": "2\r\n1 2", "output": "3\n" }, { "input": "1\n5\n", "output": "5\n" }],
        "input": { "type": "stdin" }, "output": { "type": "stdout" }, "batch": { "id": "b", "size": batch_size },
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
fn an_existing_problem_gains_only_its_missing_samples() {
    let Some(workspace) = Workspace::shipped() else { return };
    let (source, cases) =
        (format!("src/bin/{KNIGHT}.rs"), workspace.path("testcases").join(KNIGHT));
    let (source_before, files_before) = (workspace.read(&source), file_names(&cases).len());
    let mut knight = problem("나이트의 염탐", "https://www.acmicpc.net/problem/11084", 1);
    knight["tests"] =
        array![{ "input": "4 4\n", "output": "2 2\n" }, { "input": "1 3\n", "output": "None\n" }];
    Listener::start(&workspace).send(&knight).finish().exits(0).says("added 1 sample\n");
    assert_eq!(
        (workspace.read(&source), file_names(&cases).len()),
        (source_before, files_before + 2)
    );
    assert_eq!(workspace.read(&format!("testcases/{KNIGHT}/sample_4.in")), "1 3\n");
}

#[test]
fn web_pages_and_bad_requests_are_turned_away() {
    let workspace = Workspace::empty();
    let listener = Listener::start(&workspace);
    let body = problem("x", "https://boj.kr/1", 1).to_string();
    for origin in ["https://example.com", "http://localhost:8000", "null"] {
        assert_eq!(listener.post(origin, &body), "403");
    }
    for body in ["{", "{}", r#"{"name": "x", "tests": [{}]}"#, &"[".repeat(100_000)] {
        assert_eq!(listener.post("moz-extension://abc", body), "400");
    }
    assert_eq!(listener.request("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), "413");
    assert_eq!(
        listener.request(&format!("POST / HTTP/1.1\r\nX: {}\r\n\r\n", "x".repeat(100_000))),
        "400"
    );
    assert_eq!(listener.request("GET / HTTP/1.1\r\n\r\n"), "405");
    listener
        .send(&problem("y", "https://boj.kr/2", 1))
        .finish()
        .exits(0)
        .says("it comes from a web page");
    assert_eq!(file_names(workspace.path("src/bin")), ["boj_2.rs"]);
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

#[test]
fn an_interactive_problem_gets_a_template_and_one_with_files_their_names() {
    let workspace = Workspace::empty();
    let (mut interactive, mut with_files) =
        (problem("a", "https://boj.kr/1", 2), problem("b", "https://boj.kr/2", 2));
    interactive["interactive"] = true.into();
    with_files["input"] = object! { "type": "file", "fileName": "in.txt" };
    with_files["output"] = object! { "type": "file", "fileName": "../out.txt" };
    let run = Listener::start(&workspace).send(&interactive).send(&with_files).finish().exits(0);
    run.says("its samples are dialogues and were left out").says("has no plain name");
    let source = workspace.read("src/bin/boj_2.rs");
    assert!(source.contains("//! input-file: in.txt\n") && !source.contains("out.txt"), "{source}");
    assert_eq!(file_names(workspace.path("testcases/boj_1")), ["interactor.rs"]);
}

#[test]
fn a_port_in_use_is_explained() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    Workspace::empty()
        .run("new", &["--listen", "--port", &port])
        .exits(2)
        .says("choose another with --port");
}

#[test]
fn problems_that_share_an_address_stay_apart() {
    for (urls, names) in [
        (
            ["https://codeforces.com/contest/907/problems"; 2],
            ["codeforces_907a", "codeforces_907b"],
        ),
        (
            [
                "https://vjudge.net/contest/123#problem/A",
                "https://vjudge.net/contest/123#problem/B",
            ],
            ["vjudge_a_pears", "vjudge_b_plums"],
        ),
        (["https://example.com/contest"; 2], ["example_a_pears", "example_b_plums"]),
    ] {
        let workspace = Workspace::empty();
        let task = |index: usize, batch_size| {
            let title = ["A. Pears", "B. Plums"][index];
            let mut task = problem(title, urls[index], batch_size);
            task["tests"] = array![{ "input": title, "output": "1" }];
            task
        };
        Listener::start(&workspace).send(&task(0, 2)).send(&task(1, 2)).finish().exits(0);
        Listener::start(&workspace)
            .send(&task(1, 2))
            .send(&task(0, 2))
            .finish()
            .exits(0)
            .omits("created");
        Listener::start(&workspace).send(&task(1, 1)).finish().exits(0).says("added 0 samples");
        assert_eq!(file_names(workspace.path("testcases")), names);
        for (name, title) in names.iter().zip(["A. Pears\n", "B. Plums\n"]) {
            assert_eq!(
                file_names(workspace.path("testcases").join(name)),
                ["sample_1.in", "sample_1.out"]
            );
            assert_eq!(workspace.read(&format!("testcases/{name}/sample_1.in")), title);
        }
    }
}

#[test]
fn a_sample_that_differs_by_a_space_is_another_sample() {
    let workspace = Workspace::empty();
    let mut task = problem("x", "https://boj.kr/1", 1);
    task["tests"] = array![{ "input": "a b", "output": "2" }, { "input": "a b ", "output": "2" }];
    Listener::start(&workspace).send(&task).finish().exits(0).says("added 2 samples");
}
