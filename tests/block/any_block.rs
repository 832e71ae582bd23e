//! What holds for any block.

use super::{generate, parse};
use fastrand::Rng;
use input::{Block, Plan};
use text::samples::random_text;

const BLOCKS: &[&str] = &[
    "1..=400, 1..=400",
    "h: 3..=30, w: 3..=30\nrepeat h { chars(\".D\", w, once \"RG\") }",
    "h: 1..=9, w: 1..=9\nrepeat h { chars(\".#\", w, once \"SG\") }",
    "t: 1..=100\nrepeat t {\nn: 1..=500\n[distinct 1..=n; n]\n}\nwhere sum(n) <= 500",
    "t: 1..=50\nrepeat t {\nn: 1..=90, m: 2..=90\nrepeat n { chars(\"01\", m) }\n}\nwhere sum(n * m) <= 400",
    "t: 1..=50\nrepeat t {\nn: 1..=90, m: 1..=90\n[0..=1; n + m]\n}\nwhere sum(n) + sum(m) < 300",
    "t: 1..=9\nrepeat t {\nn: 1..=50\nrepeat n { k: 1..=50, [1..=9; k] }\n}\nwhere sum(k) <= 60 && sum(n) <= 40",
    "n: 1..=20, s: n..=100\na: [1..=100; n]\nwhere sum(a) == s",
    "n: 2..=99, q: 1..=50\nrepeat n - 1 { tree_edge(n), 1..=1e9 }\nrepeat q {\neither { 1, 1..n, 1..=1e9 } or { 2, 1..=n, 1..=n }\n}",
    "n: 1..=9\nrepeat 3 { either { 1, 1..n } or { \"ask\" | \"tell\" } }",
    "n: 1..=20, m: 0..=1000\nrepeat m { graph_edge(n) }",
    "n: 1..=1e18, m: 0..=9\nrepeat m { graph_edge(n) }",
    "n: 1..=20, m: 0..=100\nrepeat m { connected_edge(n), -5..=5 }",
    "repeat 1..=100 { 0..=2, 0..=2 }\n0, 0",
    "repeat 1..=5 {\nrepeat 0..=4 { 1..=9 }\n0\n}\n\"END\"",
    "repeat 1..=9 { 1..=9 }\n1..=9",
    "n: 1..=50, q: 1..=20\nrepeat q { l: 1..=n, r: l + 1..=n }",
    "x: 0..=1e18, a: 0..=x, x - a",
    "a: 1..=1e9, b: 1..=1e9, c: 1..=1e9\nwhere a + b == c && a < b",
    "n: 1..=2e3, m: 2..=2e3\nwhere n * m <= 2e3 && n % 2 == 0\n[[0..=9; m]; n]",
    "a: 2..=1e9, b: 1..=200\nwhere a ^ b <= 1e18",
    "n: 0..=30\n[sorted distinct -9..=9; n]\n[sorted 1..=1e30; n]\n[-1.50..=2; n]",
    "n: 2..=30\nrepeat n { p: distinct 1..=n, i: 1..=n\nwhere p != i }",
    "chars(\"가-힣a-\", 0..=9)\nchars(\"ab\", 0..=3), [chars(\"a-z\", 1..=4); 1..=5]",
    "either { 1..=5 } or { 1..=5\n1..=5 }\n\"x\"",
    "n: 2..=99\n[1..i for i in 2..=n]",
    "n: 1..=20\nfor i in 1..=n { [0..=9; i] }",
    "h: 1..=9, w: 1..=9, n: 0..=81\nrepeat n { distinct (1..=h, 1..=w), 1..=5 }",
    "n: 1..=300\nrepeat n { distinct chars(\"ab\", 1..=9) }",
    "n: 1..=99\nrepeat n { s: distinct chars(\"a-z\", 1..=99) }\nwhere sum(len(s)) <= 400",
    "n: 1..=20, m: 1..=4\nrepeat n { distinct [0 | 1; m] }",
    "n: 1..=9\n[-1 | 1..=n; n], 'A' | 'B', 'a'..='z', \"?\" | 0..=9\n[distinct 0 | 5..=20; n]",
    "t: 1..=50\nrepeat t { s: chars(\"01\", 1..=90)\n1..=len(s) }\nwhere sum(len(s)) <= 200",
    "n: 1..=30\na: [1..=1e9; n]\n[1..=a[i] for i in 0..n]\nmin(a)..=max(a), a[0]",
    "n: 2..=30\nk: [0..=5; n]\nfor i in 0..n { [1..=9; k[i]] }",
    "n: 2..=300\na: [1..=3; n]\nfor i in 1..n { where a[i] != a[i - 1] }",
    "n: 2..=30\na: [-1e9..=1e9; n]\nwhere a[0] == 7 && min(a) < max(a)",
    "t: 1..=9\nrepeat t {\nn: 1..=2e3\na: [1..=1e9; n]\nwhere sum(a) % n == 0\n}",
    "t: 1..=9\nrepeat t {\nn: 1..=50\na: [-9..=9; n]\nwhere sum(a) == 0\n}",
    "a: 0..=i64::MAX, b: 0..1 << 60, c: 0..=3, d: 0..=3\nwhere abs(a - b) <= 1 && (a == b) != (c == d) && !(c > d)",
    "n: 2..=20, m: 0..=400\nrepeat m { directed_edge(n) }",
    "n: 2..=1e9, m: 0..=40\nrepeat m { dag_edge(n), 00..=23 }",
    "h: 1..=2e3, w: 1..=2e3 / h\nrepeat h { chars(\".#\", w) }",
];

#[test]
fn every_plan_generates_the_same_input_each_time_and_it_has_mutations() {
    for source in BLOCKS {
        let block = parse(source).unwrap_or_else(|mistake| panic!("{source}\n{mistake:?}"));
        let boundaries = input::boundaries(&block).into_iter().map(|boundary| boundary.plan);
        let mut has_mutations = source.contains("a + b == c");
        let random = (0..150).map(|seed| Plan::random(seed, 1 + seed / 4));
        for (seed, plan) in (0..).zip(boundaries.chain(random)) {
            let generated = block.generate(&plan, &|_| true);
            let input = generated.unwrap_or_else(|why| panic!("{source}\n{plan:?}\n{why:?}"));
            assert_eq!(generate(&block, &plan).as_ref(), Some(&input));
            has_mutations = has_mutations || input::mutation(&block, &input, seed).is_some();
        }
        assert!(has_mutations, "{source}");
    }
}

#[test]
fn no_block_panics() {
    #[rustfmt::skip]
    let pieces = [
        "n: 0..=5\n", "m: 1..=n\n", "n", "m", "n - 1", "2", "0", "-", "1e38", "0.5", "..",
        "..=", "^", "*", "/", "%", ", ", "\n", "repeat n { ", "repeat 0..=2 { ", "either { ",
        " } or { ", " }\n", "}", "[", "; n]", "(", ")", "where ", "sum(m)", " <= 3", " == ",
        " && ", "distinct ", "sorted ", "1..=m", "1..=3", "tree_edge(n)", "graph_edge(m)",
        "chars(\"a-c\", n)", "chars(\"ab\", 0..=2, once \"S\")", "\"w\"", "\"", "|", "min(",
        "한", "//", "k: ", "a: [0..=3; n]\n", "a[0]", "max(a)", "sum(a)", "for i in 0..n { ",
        " for i in 1..=n]", "i", "(1..=2, 1..=n)", "s: chars(\"ab\", 1..=2)", "len(s)",
        "dag_edge(n)", "?", "!", "00",
    ];
    let mut random = Rng::with_seed(9);
    let mut generated = 0;
    for round in 0..60_000 {
        let source =
            ["", "n: 0..=4, m: n..=6\n"][round % 2].to_owned() + &random_text(&mut random, &pieces);
        let Ok(block) = Block::parse(&super::source(&source)) else {
            continue;
        };
        if block.check().is_ok() && block.open_bounds().is_empty() {
            block.all_inputs(20);
            let plans = [Plan::SMALLEST, Plan::LARGEST, Plan::random(round as u64, 3)];
            for input in plans.iter().filter_map(|plan| generate(&block, &plan.up_to(9999))) {
                input::mutation(&block, &input, 1);
                generated += 1;
            }
        }
        block.mismatch(
            random_text(&mut random, &["1", "2", "0", " ", "\n", "a", "-", "."]).as_bytes(),
        );
    }
    assert!(generated > 2000, "{generated}");
}
