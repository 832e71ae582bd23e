//! Case files as people save, name and arrange them.

use super::programs::with_process;
use super::*;
use std::fs;
use std::process::Command;

#[test]
fn every_way_of_saving_gives_the_verdict_of_the_clean_file() {
    let workspace = Workspace::empty();
    workspace.solution(
        "p",
        program! {
            assert_eq!(with_process(|process| process.stdin.clone()), "한 1\n2\n".as_bytes());
            println!("한 1\n2");
        },
    );
    let savings = |text: &str| {
        let crlf = text.replace('\n', "\r\n");
        [
            format!("\u{feff}{text}").into_bytes(),
            utf16(&crlf, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            text.trim_end().into(),
            crlf.into_bytes(),
        ]
    };
    let right = savings("한 1\n2\n");
    let wrong = savings("한 1\n3\n");
    for (number, (right, wrong)) in right.iter().zip(wrong).enumerate() {
        workspace.case("p", &format!("right_{number}"), right, right).case(
            "p",
            &format!("wrong_{number}"),
            right,
            wrong,
        );
    }
    workspace.run("check", &["p", "right"]).exits(0).ends_with("5 passed, 0 failed");
    workspace.run("check", &["p", "wrong"]).exits(1).omits("RE").ends_with("0 passed, 5 failed");
    assert_eq!(fs::read(workspace.path("testcases/p/right_1.in")).unwrap(), right[1]);
}

#[test]
fn another_encoding_is_compared_as_bytes() {
    let cp949 = b"\xc7\xd1\r\n";
    let workspace = echoing("");
    workspace.case("p", "same", cp949, cp949).case("p", "mixed", "한\n", cp949);
    workspace
        .run("check", &[])
        .exits(1)
        .says("the expected file is not UTF-8")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn other_tools_layouts_are_judged_in_natural_order() {
    let workspace = echoing("");
    let layouts = [
        ("01", "01.a", "01"),
        ("3.in.txt", "3.out.txt", "3"),
        ("in/04.txt", "out/04.txt", "04"),
        ("10.IN", "10.OUT", "10"),
        ("data/sample/1.in", "data/sample/1.ans", "data/sample/1"),
        ("data/secret/group/1.in", "data/secret/group/1.ans", "data/secret/group/1"),
        ("div.in.1", "div.out.1", "div.1"),
        ("example.01", "example.01.a", "example.01"),
        ("in/example_00.in", "out/example_00.out", "example_00"),
        ("input1.txt", "output1.txt", "input1"),
        ("input/input2.txt", "output/output2.txt", "input2"),
        ("sample-2.in", "sample-2.out", "sample-2"),
        ("sample-10.in", "sample-10.out", "sample-10"),
    ];
    for (input, answer, name) in layouts {
        workspace
            .write(format!("testcases/p/{input}"), name)
            .write(format!("testcases/p/{answer}"), name);
    }
    std::os::unix::fs::symlink("..", workspace.path("testcases/p/data/loop")).unwrap();
    let run = workspace.run("check", &["-v", "-j4"]).exits(0).omits("warning");
    let listed: Vec<_> = run
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix("AC  ")?.split(' ').next())
        .collect();
    assert_eq!(listed, layouts.map(|(_, _, name)| name));
}

#[test]
fn an_input_alone_is_shown_but_never_accepted() {
    let workspace = echoing("");
    workspace.case("p", "whole", "1", "1").write("testcases/p/alone.in", "42\n");
    workspace
        .run("check", &[])
        .exits(1)
        .says("not judged: alone")
        .says("got       42")
        .says("testcases/p/alone.out")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn files_that_contradict_each_other_are_named() {
    let workspace = echoing("");
    workspace.case("p", "agree", "1", "1\n").write("testcases/p/agree.ans", "1\r\n");
    workspace
        .case("p", "differ", "1", "1")
        .write("testcases/p/differ.ans", "2")
        .write("testcases/p/orphan.out", "1");
    let run = workspace.run("check", &[]).exits(2).says("testcases/p/orphan.out has no input");
    run.says("testcases/p/differ.ans and testcases/p/differ.out differ")
        .ends_with("1 passed, 2 failed");
}

#[test]
fn an_empty_expected_output_means_silence() {
    echoing("")
        .case("p", "silent", "", "")
        .case("p", "talks", "1", "")
        .run("check", &[])
        .exits(1)
        .says("WA  talks")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn only_files_that_may_be_meant_as_cases_get_a_warning() {
    let workspace = echoing("");
    for file in [
        ".DS_Store",
        "._one.in",
        "one.in~",
        "#one.in#",
        "one.out.bak",
        "notes.md",
        "brute.rs",
        ".git/1.in",
    ] {
        workspace.write(format!("testcases/p/{file}"), "x");
    }
    workspace
        .helper("brute", ECHO)
        .case("p", "one", "1", "1")
        .run("check", &[])
        .exits(0)
        .omits("is not run")
        .omits("not run, since");
    workspace
        .write("testcases/p/input1.txt", "1")
        .run("check", &[])
        .exits(0)
        .says("warning")
        .says("input1.txt");
    workspace
        .write("testcases/loose.in", "1")
        .run("check", &[])
        .exits(0)
        .says("warning: testcases/loose.in");
}

#[test]
fn no_cases_is_never_a_pass() {
    let workspace = echoing("");
    workspace
        .run("check", &["p"])
        .exits(2)
        .says("no cases in testcases/p")
        .says("scripts/add.sh p");
    workspace
        .case("p", "one", "1", "1")
        .solution("boj_1000", ECHO)
        .case("boj_100", "one", "1", "1");
    workspace.run("check", &["boj_1000"]).exits(2).says("are they in testcases/boj_100");
    workspace
        .run("check", &[])
        .exits(2)
        .says("testcases/boj_100 matches no solution in src/bin; the nearest name is boj_1000")
        .ends_with("1 passed, 2 failed");
}

#[test]
fn a_file_that_cannot_be_a_case_is_refused_without_reading_it() {
    let workspace = echoing("");
    workspace.case("p", "huge", "", "").case("p", "fine", "1", "1");
    fs::File::create(workspace.path("testcases/p/huge.in")).unwrap().set_len(257 << 20).unwrap();
    Run::of(Command::new("mkfifo").arg(workspace.path("testcases/p/pipe.in"))).exits(0);
    std::os::unix::fs::symlink("nowhere", workspace.path("testcases/p/link.in")).unwrap();
    let run = workspace
        .run("check", &[])
        .exits(2)
        .says("huge.in is over the limit of 256 MB")
        .says("pipe.in is not a regular file");
    run.says("cannot read testcases/p/link.in").ends_with("1 passed, 3 failed");
}

#[test]
fn odd_bytes_are_compared_as_bytes_and_shown_escaped() {
    let workspace = echoing("");
    workspace.case("p", "same", b"\xff\x1b[2J\n", b"\xff\x1b[2J\n").case(
        "p",
        "other",
        b"\xfe\x1b[2J\n",
        b"\xfd\x1b[2J\n",
    );
    workspace
        .run("check", &[])
        .exits(1)
        .says(r"got       \xfe\x1b[2J")
        .omits("\x1b")
        .ends_with("1 passed, 1 failed");
}
