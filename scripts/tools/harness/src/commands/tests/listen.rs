//! `scripts/new.sh --listen`

use super::browser::{post, problem, request, send};
use super::*;
use jzon::{JsonValue, array, object};
use std::net::TcpListener;

const LISTEN: &[&str] = &["--listen", "--port", "0"];

fn receive(workspace: &Workspace, problems: &[JsonValue]) -> Run {
    let listener = workspace.start("new", LISTEN);
    for problem in problems {
        send(&listener.address(), problem);
    }
    listener.finish()
}

#[test]
fn an_existing_problem_gains_only_its_missing_samples() {
    let url = "https://www.acmicpc.net/problem/11084";
    let source = format!("//! url: {url}\n{ECHO}");
    let workspace = Workspace::empty();
    workspace.solution("knight", &source).case("knight", "sample_1", "4 4\n", "2 2\n");
    let mut knight = problem("나이트의 염탐", url, 1);
    knight["tests"] =
        array![{ "input": "4 4\n", "output": "2 2\n" }, { "input": "1 3\n", "output": "None\n" }];
    receive(&workspace, &[knight]).exits(0).says("added 1 sample\n");
    assert_eq!(workspace.read("src/bin/knight.rs"), source);
    assert_eq!(file_names(workspace.path("testcases/knight")).len(), 4);
    assert_eq!(workspace.read("testcases/knight/sample_2.in"), "1 3\n");
}

#[test]
fn web_pages_and_bad_requests_are_turned_away() {
    let workspace = Workspace::empty();
    let listener = workspace.start("new", LISTEN);
    let address = &listener.address();
    let body = problem("x", "https://boj.kr/1", 1).to_string();
    for origin in ["https://example.com", "http://localhost:8000", "null"] {
        assert_eq!(post(address, origin, &body), "403");
    }
    for body in ["{", "{}", r#"{"name": "x", "tests": [{}]}"#, &"[".repeat(100_000)] {
        assert_eq!(post(address, "moz-extension://abc", body), "400");
    }
    assert_eq!(request(address, "POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), "413");
    assert_eq!(
        request(address, &format!("POST / HTTP/1.1\r\nX: {}\r\n\r\n", "x".repeat(100_000))),
        "400"
    );
    assert_eq!(request(address, "GET / HTTP/1.1\r\n\r\n"), "405");
    send(address, &problem("y", "https://boj.kr/2", 1));
    listener.finish().exits(0).says("it comes from a web page");
    assert_eq!(file_names(workspace.path("src/bin")), ["boj_2.rs"]);
}

#[test]
fn an_interactive_problem_gets_a_template_and_one_with_files_their_names() {
    let workspace = Workspace::empty();
    let (mut interactive, mut with_files) =
        (problem("a", "https://boj.kr/1", 2), problem("b", "https://boj.kr/2", 2));
    interactive["interactive"] = true.into();
    with_files["input"] = object! { "type": "file", "fileName": "in.txt" };
    with_files["output"] = object! { "type": "file", "fileName": "../out.txt" };
    let run = receive(&workspace, &[interactive, with_files]).exits(0);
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
        receive(&workspace, &[task(0, 2), task(1, 2)]).exits(0);
        receive(&workspace, &[task(1, 2), task(0, 2)]).exits(0).omits("created");
        receive(&workspace, &[task(1, 1)]).exits(0).says("added 0 samples");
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
    receive(&workspace, &[task]).exits(0).says("added 2 samples");
}
