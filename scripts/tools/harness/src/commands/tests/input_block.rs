//! The input block: the boundary inputs that check.sh and copy.sh run, and what it says about stored cases.

use super::*;

fn sum() -> String {
    program! { input! { n: usize, a: [i64; n] } println!("{}", a.iter().sum::<i64>()); }
}

fn sum_in_i32() -> String {
    program! { input! { n: usize, a: [i32; n] } println!("{}", a.iter().sum::<i32>()); }
}

fn kept_input(workspace: &Workspace, report: &str) -> String {
    workspace
        .read(report.split_once("tried first from now on: ").unwrap().1.lines().next().unwrap())
}

/// The solution passes its sample, so the block alone catches it. Returns the input that did.
fn assert_caught(block: &str, code: &str, sample: [&str; 2], report: &[&str]) -> String {
    let workspace = with_block(block, code);
    edit(&workspace, "//! ```input", "//! time-limit: 500 ms\n//! ```input");
    workspace
        .case("p", "sample", sample[0], sample[1])
        .run("check", &["p", "sample"])
        .exits(0)
        .omits("boundary input");
    let run = workspace.run("check", &["p"]).exits(1).ends_with("1 passed, 1 failed");
    let run = report.iter().fold(run, |run, text| run.says(text));
    assert_eq!(file_names(workspace.path("testcases/p")), ["sample.in", "sample.out"]);
    kept_input(&workspace, &run.stdout)
}

#[test]
fn it_catches_a_quadratic_solution() {
    let pairs = &program! { input! { n: u64 } work(n * n / 1_000_000); println!("3"); };
    let input = assert_caught(
        ARRAY_BLOCK,
        pairs,
        ["2\n1 2\n", "3"],
        &["TLE a boundary input: everything largest\n"],
    );
    assert_eq!(input, format!("200000\n{}\n", ["1000000000"; 200_000].join(" ")));
}

#[test]
fn it_catches_an_i32_sum_and_cuts_the_crash_down() {
    let input = assert_caught(
        ARRAY_BLOCK,
        &sum_in_i32(),
        ["2\n1 2\n", "3"],
        &["RE  ", ", shrunk", "with overflow"],
    );
    let values = input.split_whitespace().skip(1).map(|value| value.parse::<i64>().unwrap());
    assert!(input.len() < 1000 && values.sum::<i64>() > i32::MAX.into(), "{input}");
}

#[test]
fn it_catches_an_index_off_a_board_one_cell_wide() {
    let body = &program! {
        input! { h: usize, w: usize }
        let board = vec![vec![7; w]; h];
        println!("{}", if h > 2 { board[2][1] } else { 0 });
    };
    let input =
        assert_caught("h: 1..=400, w: 1..=400", body, ["3 3", "7"], &["index out of bounds"]);
    assert_eq!(input, "3 1\n");
}

#[test]
fn a_clean_search_adds_two_lines_to_the_screen() {
    let workspace = with_block("n: 1..=400", &print_n()).searching(1000);
    workspace.case("p", "one", "4\n", "4\n").helper("brute", print_n());
    let screen = "\
p   1 case, 1 accepted   slowest 1 ms of 2 s, peak 0 MB of 256 MB
  smallest: 1 → 1   largest: 400 → 400
  all 400 possible inputs agree with brute.rs   slowest 1 ms
1 passed, 0 failed
";
    assert_eq!(workspace.run("check", &["p"]).exits(0).stdout, screen);
}

#[test]
fn over_half_of_a_limit_is_pointed_out() {
    let workspace = with_block(
        "megabytes: 1..=150",
        &program! { input! { n: u64 } touch_memory(n); println!("1"); },
    );
    let run = workspace.case("p", "one", "1", "1").run("check", &[]).exits(0);
    run.says("warning: over half of the memory limit, 15").says(" MB of 256 MB, on a");
}

#[test]
fn copy_does_not_let_a_boundary_input_wrap_around_unseen() {
    let workspace = with_block(SHORT_ARRAY_BLOCK, &sum_in_i32());
    workspace.case("p", "sample", "2\n1 2\n", "3");
    let run = workspace.run("copy", &["p"]).exits(1).says("RE  ").says("with overflow");
    assert_eq!(run.stdout, "");
    workspace.run("copy", &["p", "--force"]).exits(0).says("fn main");
    workspace.rewrite(&program! {
        input! { n: usize, a: [i32; n] }
        println!("{}", a.into_iter().fold(0, i32::wrapping_add));
    });
    workspace.run("copy", &["p"]).exits(0);
}

#[test]
fn a_failing_boundary_input_stops_copy_unless_it_is_forced() {
    let workspace =
        with_block("n: 1..=9", &program! { input! { n: usize } println!("{}", [5; 9][n]); });
    workspace.case("p", "one", "1", "5");
    assert_eq!(workspace.run("copy", &["p"]).exits(1).says("RE  ").stdout, "");
    workspace.run("copy", &["p", "--force"]).exits(0).says("fn main");
    workspace.solution("p", program! { println!("5") });
    workspace.run("copy", &["p"]).exits(0).says("; only the stored cases were tried)");
}

#[test]
fn a_block_that_no_stored_input_fits_is_wrong() {
    let workspace = with_block(ARRAY_BLOCK, &sum());
    workspace.case("p", "zero", "2\n5 0\n", "5");
    workspace
        .run("check", &[])
        .exits(2)
        .says("src/bin/p.rs:3: no stored input fits the block. In zero, line 2, token 2: 0 is not in 1..=1000000000")
        .says("//! [1..=1e9; n]\n     ^");
    workspace.case("p", "fits", "1\n5\n", "5").run("check", &[]).exits(0).omits("breaks");
    let run = workspace.case("p", "zero", "2\n5 0\n", "6").run("check", &[]).exits(1);
    run.says("this input breaks the block at line 2, token 2").omits("boundary inputs");
}

#[test]
fn the_test_that_failed_is_shown_alone() {
    let body = &program! {
        input! { t: usize }
        for _ in 0..t { input! { n: usize, a: [u32; n] } println!("{}", a[0]); }
    };
    let workspace = with_block("t: 1..=100\nrepeat t {\nn: 1..=9\n[1..=9; n]\n}", body);
    let input = format!("50\n{}2\n3 8\n{}", "1\n1\n".repeat(36), "1\n1\n".repeat(13));
    let run = workspace
        .case("p", "many", input, format!("{}8\n{}", "1\n".repeat(36), "1\n".repeat(13)))
        .run("check", &[]);
    run.exits(1).says("    test 37 of 50\n    input     2\n              3 8\n    line 37");
}

#[test]
fn a_mistake_in_the_block_gets_its_line_a_caret_and_the_cause() {
    for (block, report) in [
        (
            "n: 1..=5\n[1..=9; 개수]",
            "src/bin/p.rs:3: unknown name `개수`\n//! [1..=9; 개수]\n            ^\n",
        ),
        ("n: 1..=1e9\n[1..=1e9; n]", "over 256 MB"),
        ("s: chars(\"ab\", 1..=5)\nwhere s[0] == 1", "--valid"),
    ] {
        let workspace = with_block(block, &sum());
        workspace.case("p", "one", "1\n1\n", "1");
        for script in ["check", "stress", "copy"] {
            workspace.run(script, &["p"]).exits(2).says(report);
        }
    }
}

#[test]
fn it_catches_a_recursion_too_deep_for_a_thread() {
    let depth_of_a_tree = program! {
        input! { n: usize, edges: [(usize, usize); n - 1] }
        let mut next = vec![Vec::new(); n + 1];
        for (a, b) in edges { next[a].push(b); next[b].push(a); }
        let mut calls = vec![(1, 0, 1)];
        let mut deepest = 0;
        while let Some((at, from, depth)) = calls.pop() {
            if depth > 500 { overflow_the_stack() }
            deepest = deepest.max(depth);
            calls.extend(next[at].iter().filter(|&&to| to != from).map(|&to| (to, at, depth + 1)));
        }
        println!("{deepest}");
    };
    let workspace = with_block("n: 1..=2e3\nrepeat n - 1 { tree_edge(n) }", &depth_of_a_tree);
    workspace.case("p", "sample", "2\n1 2\n", "2");
    let run = workspace.run("check", &["p"]).exits(1).ends_with("1 passed, 1 failed");
    run.says("RE  a boundary input").says("stack overflow");
    assert_eq!(file_names(workspace.path("testcases/p")), ["sample.in", "sample.out"]);
}
