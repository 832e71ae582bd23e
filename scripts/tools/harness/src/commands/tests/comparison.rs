//! The `compare:` modes. The solution echoes, so each pair is (output, expected).

use super::*;

fn assert_verdicts(header: &str, accepted: &[(&str, &str)], rejected: &[(&str, &str)]) {
    let workspace = echoing(header);
    for (prefix, pairs) in [("right", accepted), ("wrong", rejected)] {
        for (number, (output, expected)) in pairs.iter().enumerate() {
            workspace.case("p", &format!("{prefix}_{number}"), output, expected);
        }
    }
    workspace
        .run("check", &["p", "right"])
        .exits(0)
        .ends_with(&format!("{} passed, 0 failed", accepted.len()));
    workspace
        .run("check", &["p", "wrong"])
        .exits(1)
        .ends_with(&format!("0 passed, {} failed", rejected.len()));
}

#[test]
fn lines_is_the_default() {
    for header in ["", "//! compare: lines"] {
        let accepted = [("7 8  \n\n\n", "7 8"), ("7\n8", "7 \n8\n\n")];
        let rejected = [
            ("7 8", "7\n8"),
            ("7  8", "7 8"),
            (" 7", "7"),
            ("\n7", "7"),
            ("7\n\n8", "7\n8"),
            ("45.0", "45"),
            ("7", "7\n8"),
            ("7\n8", "7"),
            ("", "7"),
        ];
        assert_verdicts(header, &accepted, &rejected);
    }
}

#[test]
fn a_solution_may_print_crlf() {
    let workspace = Workspace::empty();
    workspace.solution("p", program! { println!("ok \r\n\r"); }).case("p", "one", "1", "ok");
    workspace.run("check", &[]).exits(0);
}

#[test]
fn tokens() {
    assert_verdicts(
        "//! compare: tokens",
        &[(" 7\n\n8\t9\x0b0\x0c", "7 8 9 0")],
        &[("78", "7 8"), ("yes", "YES"), ("7 8 9", "7 8"), ("7\u{a0}8", "7 8")],
    );
}

#[test]
fn tokens_ignoring_case() {
    assert_verdicts(
        "//! compare: tokens ignore-case",
        &[("yEs\nno", "YES No")],
        &[("é", "É"), ("yes", "no")],
    );
}

#[test]
fn floats() {
    let accepted = [("0.3333333 a", "0.333333333 a"), ("1000000001", "1e9"), ("3", "3.0000001")];
    assert_verdicts(
        "//! compare: float 1e-6",
        &accepted,
        &[("0.3334", "0.3333"), ("NaN", "0.5"), ("inf", "1e308"), ("1 a", "1 b"), ("1", "1 1")],
    );
}

#[test]
fn a_tolerance_of_one_or_more_is_a_typo() {
    echoing("//! compare: float 1e6")
        .case("p", "one", "1", "2")
        .run("check", &[])
        .exits(2)
        .says("src/bin/p.rs:1")
        .says("below 1");
}

#[test]
fn library_checker_reads_tokens() {
    echoing("//! judge: yosupo").case("p", "one", "1\n2\n", "1 2\n").run("check", &[]).exits(0);
}
#[test]
fn without_a_compare_line_the_judges_rule_applies() {
    for (header, output, expected, code) in [
        ("//! judge: kattis", "3\n5 yes", "3 5 YES", 0),
        ("//! judge: kattis\n//! compare: lines", "3\n5", "3 5", 1),
        ("//! judge: dmoj", " 3  5\n\n7", "3 5\n7", 0),
        ("//! judge: dmoj", "3\n5", "3 5", 1),
        ("//! judge: boj", "3  5", "3 5", 1),
        ("//! compare: line-tokens", "3  5", "3 5", 0),
        ("//! judge: atcoder", "1 2 3", "1\n2\n3", 0),
        ("//! judge: atcoder", "yes", "Yes", 1),
        ("//! judge: codeforces", "Yes\n1\nno", "YES\n1\n\nNO", 0),
        ("//! judge: codeforces", "Alice", "ALICE", 1),
        ("//! judge: boj", " * \n***", " *\n***", 0),
        ("//! judge: boj\n//! compare: lines", "  *  ", "  *", 0),
        ("//! judge: bzoj", "  *  ", "  *", 0),
    ] {
        echoing(header).case("p", "one", output, expected).run("check", &[]).exits(code);
    }
}

#[test]
fn padding_for_boj_is_accepted_with_one_warning() {
    let warning = "a line ends in two or more extra spaces";
    let workspace = echoing("//! judge: boj");
    workspace
        .case("p", "one", "  *  \n * * \n*****\n", "  *\n * *\n*****\n")
        .case("p", "two", "*  ", "*");
    let run = workspace.run("check", &[]).exits(0).ends_with("2 passed, 0 failed");
    assert_eq!(run.stdout.matches(warning).count(), 1);
    workspace.run("copy", &["p"]).exits(0).says("next: read the warning above");

    echoing("//! judge: boj")
        .case("p", "one", "* ", "*")
        .run("check", &[])
        .exits(0)
        .omits("warning");
    echoing("//! judge: cses")
        .case("p", "one", "*  ", "*")
        .run("check", &[])
        .exits(0)
        .omits("warning");

    let workspace = with_block("1..=9", &print_n());
    edit(&workspace, "codeforces", "boj");
    workspace
        .case("p", "one", "1", "1")
        .helper("brute", program! { input! { n: u8 } println!("{n}   "); });
    workspace.run("check", &[]).exits(0).says("agree with brute.rs");
}
