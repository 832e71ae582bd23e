//! `scripts/new.sh --block`

use super::*;

const TREE: &str = "//! # A tree\n\nuse proconio::{input, marker::Usize1};\nfn main() {\n    input! { n: usize, k: i64, a: [i64; n], edges: [(Usize1, Usize1); n - 1] }\n}\n";

fn with_tree() -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", TREE).case("p", "sample", "4 -7\n10 20 20 90\n1 2\n1 3\n3 4\n", "");
    workspace
}

#[test]
fn a_draft_adds_only_comments_and_generates_once_its_bounds_are_filled_in() {
    let workspace = with_tree();
    workspace.run("new", &["--block"]).exits(0).says("// guess: a tree");
    let block = "//! ```input\n//! n: 1..=?, k: ?..=?  // guess: n >= 1\n//! a: [?..=?; n]\n\
        //! repeat n - 1 { tree_edge(n) }  // guess: a tree\n//! ```\n";
    let drafted = workspace.read("src/bin/p.rs");
    assert_eq!(drafted.replace(block, "").replace("//!\n", ""), TREE);

    let run = workspace.run("check", &["p"]).exits(0).ends_with("1 passed, 0 failed");
    run.says("put a bound in place of each `?`: n, k, a").omits(" ran");
    workspace.run("new", &["p", "--block"]).exits(2).says("already");
    assert_eq!(workspace.read("src/bin/p.rs"), drafted);

    workspace.solution("p", drafted.replace("?..", "-100..").replace('?', "100"));
    workspace.run("check", &["p"]).exits(0).says("inputs ran");
}

#[test]
fn what_cannot_be_drafted_is_refused_and_left_alone() {
    let workspace = with_tree();
    workspace.case("p", "odd", "x\n", "1");
    workspace
        .run("new", &["p", "--block"])
        .exits(2)
        .says("no simple shape fits every input in testcases/p");
    assert_eq!(workspace.read("src/bin/p.rs"), TREE);
    workspace
        .solution("q", "fn main() {}")
        .run("new", &["q", "--block"])
        .exits(2)
        .says("add a sample");
}

#[test]
fn a_solution_with_its_own_scanner_gets_a_block_from_its_samples() {
    let workspace = Workspace::empty();
    workspace.solution("p", ECHO).case("p", "sample", "2\n3\n7 8 9\n1\n5\n", "");
    let run = workspace.run("new", &["--block"]).exits(0);
    run.says(
        "        a: [?..=?; n]\n    }\n    where sum(n) <= ?  // guess: there is such a limit\n",
    );
}

#[test]
fn a_file_keeps_its_line_ends_and_its_hard_link_and_becomes_utf8() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 4] = [
        ("\r\n", |text| format!("\u{feff}{text}").into()),
        ("\r", |text| text.into()),
        ("\n", |text| utf16(text, u16::to_le_bytes)),
        ("\r\n", |text| utf16(text, u16::to_be_bytes)),
    ];
    let workspace = with_tree();
    std::fs::hard_link(workspace.path("src/bin/p.rs"), workspace.path("linked")).unwrap();
    workspace.run("new", &["p", "--block"]).exits(0);
    let drafted = workspace.read("linked");
    assert!(drafted.contains("```input"));
    for (line_end, save) in ways {
        let saved = save(&TREE.replace('\n', line_end));
        workspace.solution("p", saved).run("new", &["p", "--block"]).exits(0);
        assert_eq!(workspace.read("linked"), drafted.replace('\n', line_end));
    }
}

#[test]
fn a_fence_that_is_nearly_right_is_not_passed_over() {
    for (open, close, report) in [
        ("```inputs", "```", "not read as an input block"),
        ("~~~input", "~~~", "not read as an input block"),
        ("``` Input", "```", "all 9 possible"),
    ] {
        let workspace = Workspace::empty();
        let body = print_n();
        workspace.solution("p", format!("//! {open}\n//! 1..=9\n//! {close}\n{body}"));
        workspace.case("p", "one", "1", "1").run("check", &["p"]).exits(0).says(report);
    }
}

#[test]
fn too_many_tests_become_fewer_and_one_too_large_is_refused() {
    let check = |largest_n: &str| {
        let block = format!("t: 1..=1e4\nrepeat t {{ n: 1..={largest_n}, [1..=1e9; n] }}");
        with_block(&block, &print_n()).case("p", "one", "1\n1 1\n", "1").run("check", &["p"])
    };
    check("2e5").exits(0).says("so the boundary inputs have fewer").says("where sum(n) <=");
    check("1e9").exits(2).says("over 256 MB");
}
