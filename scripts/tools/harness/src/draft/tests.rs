//! Drafts for the ways in which solutions read their input.

use super::{Use, rust, shape_of, writer};
use crate::cases::Content;
use input::{Guessed, Plan, Source};
use text::samples::random_text;

fn samples(inputs: &[&str]) -> Vec<Content> {
    inputs.iter().map(|&input| Content::unstored(Vec::from(input).into(), None)).collect()
}

fn draft(body: &str, cases: &[Content]) -> Option<Vec<String>> {
    let source =
        if body.contains("fn main") { body.into() } else { format!("fn main() {{\n{body}\n}}") };
    Some(writer::lines(&shape_of(&source, cases)?, Use::Header))
}

fn without_comments(lines: Option<Vec<String>>) -> String {
    let lines = lines.unwrap_or_default();
    lines.iter().flat_map(|line| line.split("  //").next()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_drafts(body: &str, inputs: &[&str], block: &str) {
    assert_eq!(without_comments(draft(body, &samples(inputs))), block, "{body} {inputs:?}");
}

#[test]
fn each_guess_has_a_comment_on_its_line() {
    let lines = draft("input! { n: usize, a: [u32; n] }", &samples(&["3\n1 3 2\n"])).unwrap();
    assert_eq!(
        lines,
        ["n: 1..=?  // guess: n >= 1", "a: [distinct 1..=n; n]  // guess: a permutation"]
    );
    let lines = draft("", &samples(&["3\n10 20\n7 7\n4 90\n", "1\n5 8\n"])).unwrap();
    assert_eq!(lines[1], "repeat n { x: ?..=?, y: x..=? }  // guess: x <= y");
}

#[test]
fn what_the_source_has_said_is_kept_when_its_queries_branch() {
    let body = "input! { n: usize, q: usize, a: [i64; n] } for _ in 0..q { input! { t: u8 } if t == 1 { input! { i: usize, x: i64 } } else { input! { i: usize } } }";
    for input in [
        "6 3\n5 1 4 1 5 9\n1 2 1\n2 3\n2 1\n",
        "5 4\n5 4 7 7 8\n2 5\n1 3 2\n2 3\n1 2 1\n",
        "3 4\n1 9 2\n1 3 2\n2 3\n1 2 1\n2 2\n",
    ] {
        let queries = "repeat q {\n    either { 1, x: ?..=?, y: ?..=? }\n    or { 2, x: ?..=? }\n}";
        assert_drafts(body, &[input], &format!("n: 1..=?, q: 1..=?\na: [?..=?; n]\n{queries}"));
    }
}

#[test]
fn vertices_are_bounded_by_their_own_count_whatever_it_is_called() {
    let body = "input! { v: usize, e: usize, k: Usize1, es: [(Usize1, Usize1, u32); e] }";
    let start = "v: ?..=?, e: 1..=?\nk: 1..=v\nrepeat e { ";
    assert_drafts(
        body,
        &["3 3\n1\n1 2 5\n2 1 6\n3 1 4\n"],
        &format!("{start}directed_edge(v), z: ?..=? }}"),
    );
    assert_drafts(
        body,
        &["3 3\n1\n1 2 1\n1 2 6\n3 1 4\n"],
        &format!("{start}x: 1..=v, y: 1..=v, z: ?..=? }}"),
    );
}

#[test]
fn tests_are_counted_by_t() {
    let tests = "t: 1..=?\nrepeat t {\n    n: ?..=?\n    s: chars(\"01\", n)\n}\nwhere sum(n) <= ?";
    assert_drafts("", &["2\n3\n010\n2\n10\n"], tests);
    assert_drafts("", &["2\n3\n110\n2\n10\n"], &tests.replace("s:", "m:"));
    let mut cases = samples(&["3\n5 1\n9 2\n4 4\n"]);
    assert_eq!(without_comments(draft("", &cases)), "n: 1..=?\nrepeat n { x: ?..=?, y: ?..=? }");
    cases[0].expected = Some("6\n11\n8\n".into());
    assert_eq!(without_comments(draft("", &cases)), "t: 1..=?\nrepeat t { n: ?..=?, m: ?..=? }");
}

/// The samples are sorted and distinct, have k < n, and start above the usual lower bounds.
#[test]
fn the_first_guessed_inputs_keep_the_ranges_and_the_relations_of_the_samples() {
    let lines = ["n: ?..=?, k: ?..=?", "a: [?..=?; n]", "l: ?..=?, r: ?..=?"];
    let inputs: [&[u8]; 2] = [b"4 3\n2 7 20 21\n30 30\n", b"6 2\n3 4 8 9 10 40\n4 9\n"];
    let block = &Guessed::new(&Source::unplaced(lines), &inputs).unwrap().blocks[0];
    let mut all = Vec::new();
    for seed in 0..300 {
        let input = String::from_utf8(
            block.generate(&Plan::random(seed, 1 + seed % 50), &|_| true).unwrap(),
        )
        .unwrap();
        let numbers: Vec<_> =
            input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).collect();
        let [n, k, ref a @ .., l, r] = numbers[..] else { panic!("{input}") };
        assert!((2..=6).contains(&n) && (1..n.min(4)).contains(&k) && l <= r && r <= 30, "{input}");
        assert!(a.is_sorted_by(|x, y| x < y) && a[0] >= 1 && a[a.len() - 1] <= 40, "{input}");
        all.push((n, k, a[0]));
    }
    assert!(all.contains(&(2, 1, 1)) && all.iter().any(|seen| seen.0 == 6));
}

#[test]
fn a_decimal_keeps_its_places_however_it_is_read() {
    for body in ["input! { a: u64, b: f64 }", "input! { a: u64, b: String }"] {
        assert_drafts(body, &["198 1.10\n", "1 0.5\n"], "a: ?..=?, b: 0.00..=?");
        assert_drafts(body, &["198 -2.5\n"], "a: ?..=?, b: -3.0..=?");
    }
    assert_drafts("", &["0.1234567890123456789012\n"], "n: 0.000000000000000000..=?");

    let inputs: [&[u8]; 2] = [b"1.10\n", b"9.99\n"];
    let block = &Guessed::new(&Source::unplaced(["b: 0.00..=?"]), &inputs).unwrap().blocks[0];
    let generated = |seed| block.generate(&Plan::random(seed, 9), &|_| true).unwrap();
    let all: Vec<_> = (0..300).map(generated).collect();
    assert!(all.iter().all(|input| matches!(input[..], [_, b'.', _, _, b'\n'])));
    assert!(all.contains(&b"9.99\n".to_vec()));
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
        "h: 1..=?, w: ?..=?\nrepeat h { s: chars(\"#.\", w) }\nx: 0.0..=?, y: chars(\"A-Z\", 1)",
    );
    assert_drafts(
        "const N: usize = 2; input! { n: usize } let m = 2 * n; input! { a: [[u8; N]; m as usize], lists: [[u8]; n] }",
        &["2\n1 1\n1 1\n1 1\n1 1\n0\n2 5 6\n"],
        "n: 1..=?\nrepeat 2 * n { a: [?..=?; 2] }\nrepeat n { k: 0..=?, lists: [?..=?; k] }",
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
        "n: ?..=?, m: 1..=?\nrepeat m { connected_edge(n), z: ?..=? }\nq: 1..=?\nrepeat q { l: ?..=?, r: l..=? }",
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
        "n: 1..=?\nx: [?..=?; n]",
    );
    assert_drafts(
        "while !is_stdin_empty() { input! { a: u8, b: u8 } }",
        &["1 2\n4 3\n"],
        "repeat 1..=? { a: ?..=?, b: ?..=? }",
    );
    assert_drafts(
        "loop { input! { a: u8, b: u8 } if a == 0 { break } }",
        &["1 2\n4 3\n0 0\n"],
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
        assert_drafts(body, &["2\n8 7\n9 9\n"], "n: 1..=?\nrepeat n { x: ?..=?, y: ?..=? }");
    }
    let two_calls = "fn rd(n: usize) { input! { a: [u8; n] } } fn main() { input! { n: usize, m: usize } rd(n); rd(m); }";
    assert_drafts(
        two_calls,
        &["2 3\n7 8\n9 9 9\n"],
        "n: 1..=?, m: 1..=?\na: [?..=?; n]\nb: [?..=?; m]",
    );
    assert!(draft("", &[]).is_none());
    assert!(draft("fn main() {}", &samples(&["1 2 3\n", "x\n7 7\n"])).is_none());
}

/// Each problem has its shape, and then inputs. The draft is made from all but the last.
#[test]
fn the_stored_inputs_alone_give_the_shape() {
    for problem in include_str!("../../../../../tests/support/shapes.txt").split("\n\n").skip(1) {
        let (block, inputs) = problem.split_once("\n<\n").unwrap();
        let inputs: Vec<_> = inputs.lines().map(|input| input.replace('/', "\n") + "\n").collect();
        let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
        let (last, earlier) = inputs.split_last().unwrap();
        assert_drafts("", earlier, block);
        assert!(super::fits(&shape_of("", &samples(earlier)).unwrap(), &[last]), "{block}");
    }
}

#[test]
fn a_template_reads_every_test_in_types_that_proconio_has() {
    let body = "fn main() { input! { t: u32 } for _ in 0..t { input! { n: u8, s: Line, p: [(Usize1, f64); n] } } }";
    let nodes = shape_of(body, &samples(&["1\n1\nab\n1 0.5\n"])).unwrap();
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
    for _ in 0..2000 {
        let source =
            format!("fn main() {{ input! {{ n: usize }} {} }}", random_text(&mut random, &pieces));
        let input = "1\n".repeat(random.usize(1..4));
        drafted += usize::from(draft(&source, &samples(&[&input])).is_some());
    }
    assert!(drafted > 500, "{drafted}");
}
