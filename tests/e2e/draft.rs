//! `scripts/new.sh --block`, and the helpers' starters.

use crate::fixtures::{file_names, reading, with_block};
use crate::support::Workspace;

const TREE: &str = "//! # A tree\n\nuse proconio::{input, marker::Usize1};\nfn main() {\n    input! { n: usize, k: i64, a: [i64; n], edges: [(Usize1, Usize1); n - 1] }\n    println!(\"{}\", a[edges.len()] + k);\n}\n";

fn with_tree() -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", TREE).case("p", "sample", "4 -7\n10 20 20 90\n1 2\n1 3\n3 4\n", "83");
    workspace
}

#[test]
fn a_draft_adds_only_comments_and_draws_once_its_holes_are_filled() {
    let workspace = with_tree();
    workspace.run("new", &["--block"]).exits(0).says("guessed").says("tree");
    let block = "//! ```input\n//! n: 1..=?, k: ?..=?\n//! a: [?..=?; n]\n//! repeat n - 1 { tree_edge(n) }\n//! ```\n";
    let drafted = workspace.read("src/bin/p.rs");
    assert_eq!(drafted.replace(block, "").replace("//!\n", ""), TREE);

    let run = workspace.run("check", &["p"]).exits(0).ends_with("1 passed, 0 failed");
    run.says("draws nothing until each `?` is a bound: n, k, a").omits(" ran");
    workspace.run("new", &["p", "--block"]).exits(2).says("already");
    assert_eq!(workspace.read("src/bin/p.rs"), drafted);

    workspace.solution("p", drafted.replace("?..", "-100..").replace('?', "100"));
    workspace.run("check", &["p"]).exits(0).says("inputs ran");
}

#[test]
fn what_cannot_be_drafted_is_named_and_left_alone() {
    let workspace = with_tree();
    workspace.case("p", "short", "3 1\n1 2\n", "1");
    workspace.run("new", &["p", "--block"]).exits(2).says("src/bin/p.rs:5").says("short");
    assert_eq!(workspace.read("src/bin/p.rs"), TREE);
    workspace.solution("p", "fn main() {}").run("new", &["p", "--block"]).exits(2).says("input!");
}

#[test]
fn a_file_with_a_mark_and_crlf_keeps_both() {
    let workspace = with_tree();
    workspace.solution("p", format!("\u{feff}{}", TREE.replace('\n', "\r\n")));
    workspace.run("new", &["p", "--block"]).exits(0);
    let drafted = workspace.read("src/bin/p.rs");
    assert!(
        drafted.starts_with("\u{feff}//! # A tree\r\n")
            && !drafted.replace("\r\n", "").contains('\n')
    );
    workspace.run("check", &["p"]).exits(0).says("`?`");
}

#[test]
#[ignore = "fails once the templates are edited"]
fn starters_from_the_templates_never_replace_a_file() {
    let workspace = with_tree();
    workspace.import("scripts/templates");
    workspace.run("new", &["--block"]).exits(0);
    let drafted = workspace.read("src/bin/p.rs");
    workspace.solution("p", drafted.replace("?..", "-100..").replace('?', "100"));
    for helper in ["brute", "gen", "valid", "checker"] {
        let (flag, file) = (format!("--{helper}"), format!("testcases/p/{helper}.rs"));
        workspace.run("new", &[&flag]).exits(0).says(&format!("wrote the starter {file}"));
        // The stored cases cannot be judged without their checker.
        let status = if helper == "checker" { 2 } else { 0 };
        workspace.run("check", &["p"]).exits(status).says(&format!("{file} is still the starter"));
        let edited = workspace.read(&file) + "// mine\n";
        workspace.write(&file, &edited).run("new", &["p", &flag]).exits(2).says(&file);
        assert_eq!(workspace.read(&file), edited);
    }
    assert!(workspace.read("testcases/p/brute.rs").contains(TREE.lines().nth(4).unwrap().trim()));
    assert_eq!(file_names(workspace.path("testcases/p")).len(), 6);
}

#[test]
fn a_fence_that_is_nearly_right_is_not_passed_over() {
    for (open, close) in [("```inputs", "```"), ("~~~input", "~~~"), ("``` Input", "```")] {
        let workspace = Workspace::empty();
        let body = reading(r#"input! { n: u8 } println!("{n}");"#);
        workspace.solution("p", format!("//! {open}\n//! 1..=9\n//! {close}\n{body}"));
        let report = workspace.case("p", "one", "1", "1").run("check", &["p"]).exits(0).all();
        assert!(
            report.contains("all 9 possible") || report.contains("not read as an input block"),
            "{report}"
        );
    }
}

#[test]
fn too_many_tests_become_fewer_and_one_too_large_is_refused() {
    let body = r#"input! { t: usize } println!("{t}");"#;
    let check = |largest_n: &str| {
        let block = format!("t: 1..=1e4\nrepeat t {{ n: 1..={largest_n}, [1..=1e9; n] }}");
        with_block(&block, body).case("p", "one", "1\n1 1\n", "1").run("check", &["p"])
    };
    check("2e5").exits(0).says("so the extremes have fewer").says("where sum(n) <=");
    check("1e9").exits(2).says("over 256 MB");
}
