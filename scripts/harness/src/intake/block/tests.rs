//! Drafts for the ways in which solutions read their input.

use super::{draft, rust};
use text::samples::random_text;

fn samples(inputs: &[&str]) -> Vec<String> {
    inputs.iter().map(|&input| input.into()).collect()
}

#[track_caller]
fn assert_drafts(body: &str, inputs: &[&str], block: &str) {
    let source =
        if body.contains("fn main") { body.into() } else { format!("fn main() {{\n{body}\n}}") };
    assert_eq!(draft(&source, &samples(inputs)).unwrap().lines.join("\n"), block);
}

#[test]
fn fields_arrays_and_tuples() {
    assert_drafts(
        "input! { n: usize, k: i64, a: [i64; n], edges: [(Usize1, Usize1); n - 1] }",
        &["3 -5\n7 7 9\n1 2\n3 1\n"],
        "n: 1..=?, k: ?..=?\na: [?..=?; n]\nrepeat n - 1 { tree_edge(n) }",
    );
    assert_drafts(
        "proconio::input!(h: usize, w: usize, mut s: [proconio::marker::Chars; h], (x, _): (f64, char));",
        &["2 3\n.#.\n##.\n0.5 L\n"],
        "h: 1..=?, w: ?..=?\nrepeat h { s: chars(\"#.\", w) }\nx: ?..=?, chars(\"A-Z\", 1)",
    );
    assert_drafts(
        "const N: usize = 2; input! { n: usize } let m = 2 * n; input! { a: [[u8; N]; m as usize], lists: [[u8]; n] }",
        &["2\n1 1\n1 1\n1 1\n1 1\n0\n2 5 6\n"],
        "n: 1..=?\nrepeat 2 * n { a: [?..=?; 2] }\nrepeat n { k: 0..=?, [?..=?; k] }",
    );
    assert_drafts(
        "input! { n: usize, a: [u8; n] }",
        &["2\n5\n5\n"],
        "n: 1..=?\nrepeat n { a: ?..=? }",
    );
    assert_drafts(
        "input! { n: usize, a: [u8; n], k: u8 }",
        &[],
        "n: 1..=?\na: [?..=?; n]\nk: ?..=?",
    );
}

#[test]
fn guesses_that_the_samples_bear_out() {
    let permutation = "input! { n: usize, p: [Usize1; n] }";
    assert_drafts(permutation, &["3\n2 3 1\n"], "n: 1..=?\np: [distinct 1..=n; n]");
    let parents = "input! { n: usize, p: [Usize1; n - 1] }";
    assert_drafts(parents, &["4\n1 1 3\n"], "n: 1..=?\np: [1..i for i in 2..=n]");
    assert_drafts(parents, &["4\n1 1 3\n", "3\n3 1\n"], "n: 1..=?\np: [1..=n; n - 1]");
    assert_drafts(permutation, &["3\n2 3 1\n", "2\n2 2\n"], "n: 1..=?\np: [1..=n; n]");
    assert_drafts(
        "input! { n: usize, m: usize, e: [(Usize1, Usize1, u64); m], q: usize, lr: [(usize, usize); q] }",
        &["3 2\n1 2 9\n1 3 9\n2\n1 1\n2 3\n"],
        "n: ?..=?, m: 1..=?\nrepeat m { graph_edge(n), ?..=? }\nq: 1..=?\nrepeat q { l: 1..=n, r: l..=n }",
    );
}

#[test]
fn tests_loops_and_functions() {
    let tests = "t: 1..=?\nrepeat t {\n    n: 1..=?\n    a: [?..=?; n]\n}\nwhere sum(n) <= ?";
    for main in [
        "input! { t: usize } for _ in 0..t { input! { n: usize, a: [i64; n] } }",
        "input! { t: usize } for case in 1..=t { println!(\"{}\", solve()); }",
        "input! { mut t: usize } while t > 0 { t -= 1; solve(); }",
        "input! { t: usize } let all: Vec<_> = (0..t).map(|_| solve()).collect();",
        "std::thread::spawn(run).join().unwrap();",
    ] {
        let source = format!(
            "// input! {{ no: u8 }}\nfn main() {{ {main} }}\nfn run() {{ input! {{ t: usize }} for _ in 0..t {{ solve(); }} }}\nfn solve<'a>() -> char {{ input! {{ n: usize, a: [i64; n] }} '}}' }}"
        );
        assert_drafts(&source, &["2\n1\n5\n2\n7 7\n"], tests);
    }
    assert_drafts(
        "input! { n: usize } for i in 0..n { input! { row: [u8; i + 1] } }",
        &["2\n5\n6 7\n"],
        "n: 1..=?\nfor i in 0..n { row: [?..=?; i + 1] }",
    );
    assert_drafts(
        "input! { n: usize } for _ in 0..n { input! { x: u8 } }",
        &["2\n5 5\n"],
        "n: 1..=?\n[x: ?..=?; n]",
    );
    assert_drafts(
        "while !is_stdin_empty() { input! { a: u8, b: u8 } }",
        &["1 2\n3 4\n"],
        "repeat 1..=? { a: ?..=?, b: ?..=? }",
    );
    assert_drafts(
        "loop { input! { a: u8, b: u8 } if a == 0 { break } }",
        &["1 2\n3 4\n0 0\n"],
        "repeat 1..=? { a: ?..=?, b: ?..=? }\n0, 0",
    );
}

#[test]
fn queries() {
    let block = "q: 1..=?\nrepeat q {\n    either { 1, x: ?..=? }\n    or { 2 }\n    or { 3, x: ?..=?, y: ?..=? }\n}";
    for query in [
        "if t == 1 { input! { x: u8 } } else if t == 2 { pop() } else { input! { x: u8, y: u8 } }",
        "if t == 0 { input! { x: u8 } } if t == 2 { input! { x: u8, y: u8 } }",
        "match t { 0..=0 => { input! { x: u8 } } 1 => pop(), 2..=3 => { input! { x: u8, y: u8 } } }",
        "match t { 1 => { input! { x: u8 } } 2 => pop(), 3 => { input! { x: u8, y: u8 } } _ => unreachable!() }",
    ] {
        assert_drafts(
            &format!("input! {{ q: usize }} for _ in 0..q {{ input! {{ t: Usize1 }} {query} }}"),
            &["3\n1 5\n2\n3 1 1\n"],
            block,
        );
    }
    assert_drafts(
        "input! { q: usize } for _ in 0..q { input! { s: String } if s == \"push\" { input! { x: u8 } } }",
        &["3\npush 5\npop\ntop\n"],
        "q: 1..=?\nrepeat q {\n    either { \"pop\" }\n    or { \"push\", x: ?..=? }\n    or { \"top\" }\n}",
    );
}

#[test]
fn what_the_source_gets_wrong_the_stored_inputs_mend() {
    for body in [
        "#[derive_readable] struct P(u8, u8); input! { n: usize, points: [P; n] }",
        "type P = (u8, u8); input! { n: usize, points: [P; n] }",
        "input! { n: usize, points: [Line; n] }",
    ] {
        assert_drafts(body, &["2\n7 8\n9 9\n"], "n: 1..=?\nrepeat n { ?..=?, ?..=? }");
    }
    let two_calls = "fn rd(n: usize) { input! { a: [u8; n] } } fn main() { input! { n: usize, m: usize } rd(n); rd(m); }";
    assert_drafts(
        two_calls,
        &["2 3\n7 8\n9 9 9\n"],
        "n: 1..=?, m: 1..=?\na: [?..=?; n]\na2: [?..=?; m]",
    );
    assert!(draft("fn main() {}", &[]).is_none());
    assert!(draft("fn main() {}", &samples(&["1 2 3\n", "x\n7 7\n"])).is_none());
}

/// Each problem has its shape, and then inputs. The draft is made from all but the last.
#[test]
fn the_stored_inputs_alone_give_the_shape() {
    for problem in include_str!("../../../../../tests/support/shapes.txt").split("\n\n").skip(1) {
        let (block, inputs) = problem.split_once("\n<\n").unwrap();
        let inputs = Vec::from_iter(inputs.lines().map(|input| input.replace('/', "\n") + "\n"));
        let draft = draft("fn main() {}", &inputs[..inputs.len() - 1]).expect(block);
        assert_eq!(draft.lines.join("\n"), block);
        assert!(
            super::fits(&draft.nodes, &inputs) && draft.guesses[0].contains("the shape"),
            "{block}"
        );
    }
}

#[test]
fn a_starter_reads_every_test_in_types_that_proconio_has() {
    let body = "fn main() { input! { t: u32 } for _ in 0..t { input! { n: u8, s: Line, p: [(Usize1, f64); n] } } }";
    let nodes = draft(body, &samples(&["1\n1\nab\n1 0.5\n"])).unwrap().nodes;
    let test = "input! { n: usize, s: Chars, p: [(Usize1, f64); n] }";
    let lines = rust::reading(&nodes, &nodes, "").join("\n");
    assert_eq!(lines, format!("input! {{ t: usize }}\nfor _ in 0..t {{\n    {test}\n}}"));
}

#[test]
fn no_source_makes_it_panic() {
    #[rustfmt::skip]
    let pieces = [
        "input! { n: usize }", "input! { a: [", "u8", "; n]", "(", ")", "{", "}", "]", ",", ":", "for _ in 0..n {", "loop {",
        "if n == 1 {", "} else {", "match n {", "1 => ", "let n = ", ";", "'", "\"", "r#\"", "한", "/*", "main()", ".map", "if", "fn",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut drafted = 0;
    for _ in 0..5000 {
        let source =
            format!("fn main() {{ input! {{ n: usize }} {}", random_text(&mut random, &pieces));
        let input = "1\n".repeat(random.usize(1..4));
        drafted += usize::from(draft(&source, &samples(&[&input])).is_some());
    }
    assert!(drafted > 500, "{drafted}");
}
