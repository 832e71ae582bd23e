//! Seeded property tests of the whole layer, and its examples.

use super::{Block, Mistake, Oracle, Place, Plan};
use crate::base::text::tests::random_text;
use fastrand::Rng;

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
];

fn parse(text: &str) -> Result<Block, Mistake> {
    let lines: Vec<_> =
        text.lines().zip(1..).map(|(text, line)| (Place { line, column: 0 }, text)).collect();
    Block::parse(Place::default(), &lines)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.into()).unwrap()
}

fn extremes(block: &str) -> Vec<String> {
    let block = parse(block).unwrap();
    block
        .extremes()
        .unwrap()
        .iter()
        .map(|extreme| text(&block.draw(&extreme.plan).unwrap()))
        .collect()
}

fn numbers(input: &[u8]) -> Vec<i128> {
    text(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

struct Predicate<'a> {
    fails: &'a mut dyn FnMut(&[u8]) -> bool,
    smallest: Vec<u8>,
    calls_left: usize,
}

impl Oracle for Predicate<'_> {
    fn still_fails(&mut self, input: &[u8]) -> bool {
        self.calls_left -= 1;
        (self.fails)(input).then(|| self.smallest = input.into()).is_some()
    }

    fn has_time(&self) -> bool {
        self.calls_left > 0
    }
}

fn shrunk(
    block: &Block,
    input: &[u8],
    calls: usize,
    fails: &mut dyn FnMut(&[u8]) -> bool,
) -> String {
    let mut oracle = Predicate { fails, smallest: input.into(), calls_left: calls };
    block.shrink(input, &mut oracle);
    text(&oracle.smallest)
}

#[test]
fn everything_that_is_drawn_or_shrunk_reads_back_as_valid() {
    for source in BLOCKS {
        let block = parse(source).unwrap_or_else(|mistake| panic!("{source}\n{mistake:?}"));
        let extremes = block.extremes().unwrap_or_else(|mistake| panic!("{source}\n{mistake:?}"));
        let random = (0..150).map(|seed| Plan::random(seed, 1 + seed / 4));
        for (index, plan) in extremes.iter().map(|extreme| extreme.plan).chain(random).enumerate() {
            let input = block
                .draw(&plan)
                .unwrap_or_else(|mistake| panic!("{source}\n{plan:?}\n{mistake:?}"));
            assert_eq!(block.draw(&plan).unwrap(), input);
            let assert_valid = |input: &[u8]| {
                let misfit = block.misfit(input);
                assert!(misfit.is_none(), "{source}\n{plan:?}\n{}\n{misfit:?}", text(input));
            };
            assert_valid(&input);
            if index % 16 == 1 {
                let mut luck = Rng::with_seed(index as u64);
                shrunk(&block, &input, 40, &mut |input| {
                    assert_valid(input);
                    luck.u8(..3) == 0
                });
            }
        }
    }
}

#[test]
fn no_block_panics_and_any_that_draws_reads_back() {
    let pieces = [
        "n: 0..=5\n",
        "m: 1..=n\n",
        "n",
        "m",
        "n - 1",
        "2",
        "0",
        "-",
        "1e38",
        "0.5",
        "..",
        "..=",
        "^",
        "*",
        "/",
        "%",
        ", ",
        "\n",
        "repeat n { ",
        "repeat 0..=2 { ",
        "either { ",
        " } or { ",
        " }\n",
        "}",
        "[",
        "; n]",
        "(",
        ")",
        "where ",
        "sum(m)",
        " <= 3",
        " == ",
        " && ",
        "distinct ",
        "sorted ",
        "1..=m",
        "1..=3",
        "tree_edge(n)",
        "graph_edge(m)",
        "chars(\"a-c\", n)",
        "chars(\"ab\", 0..=2, once \"S\")",
        "\"w\"",
        "\"",
        "|",
        "min(",
        "한",
        "//",
        "k: ",
    ];
    let (mut random, mut drawn) = (Rng::with_seed(9), 0);
    for round in 0..60_000 {
        let source =
            ["", "n: 0..=4, m: n..=6\n"][round % 2].to_owned() + &random_text(&mut random, &pieces);
        let Ok(block) = parse(&source) else { continue };
        let plans = block.extremes().into_iter().flatten().map(|extreme| extreme.plan);
        for input in plans
            .chain([Plan::random(round as u64, 3)])
            .take(3)
            .filter_map(|plan| block.draw(&plan).ok())
        {
            assert!(block.misfit(&input).is_none(), "{source}\n{}", text(&input));
            drawn += 1;
        }
        block.misfit(
            random_text(&mut random, &["1", "2", "0", " ", "\n", "a", "-", "."]).as_bytes(),
        );
    }
    assert!(drawn > 3000, "{drawn}");
}

#[test]
fn the_extremes_are_the_promised_ones() {
    let has = |block: &str, wanted: &[&str]| {
        let all = extremes(block);
        wanted
            .iter()
            .for_each(|input| assert!(all.iter().any(|it| it == input), "{input:?} in {all:?}"));
    };
    has("1..=400, 1..=400", &["1 1\n", "400 400\n", "1 400\n", "400 1\n"]);
    has(
        "n: 1..=3\n[1..=9; n]",
        &["1\n1\n", "3\n9 9 9\n", "3\n1 1 1\n", "3\n1 5 9\n", "3\n9 5 1\n", "1\n9\n"],
    );
    has(
        "n: 1..=4\nrepeat n - 1 { tree_edge(n) }",
        &["1\n", "4\n1 2\n2 3\n3 4\n", "4\n1 2\n1 3\n1 4\n"],
    );
    has(
        "t: 1..=9\nrepeat t { n: 1..=3, [0; n] }\nwhere sum(n) <= 3",
        &["1\n3 0 0 0\n", "3\n1 0\n1 0\n1 0\n"],
    );
    has("k: 1..=99\nwhere k % 2 == 0", &["2\n", "98\n"]);
    has("n: 1..=1e9, m: 2..=1e9\nwhere n * m <= 2 * 10^5", &["100000 2\n", "1 200000\n"]);
    has("l: 1..=1e9, r: l + 1..=1e9", &["1 2\n", "999999999 1000000000\n", "1 1000000000\n"]);
    has(
        "-10^2..=1.5e3, 0.00..1.00, 2^3^2, max(1_0, 7 % 4)",
        &["-100 0.00 512 10\n", "1500 0.99 512 10\n"],
    );
}

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    let nested = "repeat 1 { ".repeat(9);
    for (block, line, column, cause) in [
        ("n: 1..=5\n[1..=9; m]", 2, 8, "unknown name `m`"),
        ("5..=1", 1, 0, "always empty"),
        ("n: 1..=5\nn + 1..=n", 2, 0, "always empty"),
        ("[distinct 1..=5; 6]", 1, 10, "more distinct values"),
        ("n: 7..=9\n[distinct 1..=5; n]", 2, 10, "more distinct values"),
        ("1..=2^200", 1, 5, "overflows"),
        ("n: 1..=100\n1..=n^n", 2, 0, "overflows"),
        ("n: 1..=5\nwhere n > 5", 2, 6, "cannot be met"),
        ("t: 5..=9\nrepeat t { n: 1..=5 }\nwhere sum(n) <= 4", 3, 6, "cannot be met"),
        ("t: 1..=1e4\nrepeat t {\nlen: 1..=2e5\n[1..=1e9; len]\n}", 2, 0, "`where sum(len) <= …`"),
        ("n: 1..=1e18\n[0; n]", 2, 0, "over 256 MB"),
        ("n: 3..=5\nrepeat n { tree_edge(n) }", 2, 11, "n - 1 edges"),
        ("repeat 2 { n: 1..=5 }\nn", 2, 0, "only known inside"),
        ("n: 1..=5 m: 1..=5", 1, 9, "expected `,`"),
        ("where 1 < 2 < 3", 1, 12, "`&&`"),
        (&nested, 1, 97, "at most 8 deep"),
    ] {
        let mistake = parse(block).and_then(|block| block.extremes()).err().expect(block);
        assert!(mistake.cause.contains(cause), "{block}: {mistake:?}");
        assert_eq!(mistake.place, Place { line, column }, "{block}");
    }
}

#[test]
fn an_invalid_input_is_told_where() {
    for (block, input, offset, cause) in [
        ("n: 1..=5\n[1..=9; n]", "2\n1 10\n", 4, "10 is not in 1..=9"),
        ("n: 1..=5\n[1..=9; n]", "2\n1\n2\n", 3, "the line ends"),
        ("n: 1..=5\n[1..=9; n]", "1\n1 2\n", 4, "the line goes on"),
        ("1..=5", "1\n\n2\n", 3, "goes on after"),
        ("[distinct 1..=9; 3]", "1 2 1", 4, "came before"),
        ("[sorted 1..=9; 3]", "1 3 2", 4, "less than"),
        ("repeat 3 { tree_edge(4) }", "1 2\n3 2\n1 3\n", 10, "do not connect"),
        ("repeat 2 { graph_edge(4) }", "1 2\n2 1\n", 6, "came before"),
        ("repeat 2 { chars(\".\", 2, once \"S\") }", "S.\n.S\n", 3, "2 times"),
        ("either { 1, 1..=5 } or { 2, 1..=3 }", "2 4\n", 2, "4 is not in 1..=3"),
        ("0.0..=1.0", "0.25", 0, "up to 1 decimal"),
    ] {
        let misfit = parse(block).unwrap().misfit(input.as_bytes()).expect(block);
        assert!(misfit.cause.contains(cause) && misfit.offset == offset, "{block}: {misfit:?}");
    }
    assert!(parse("n: 0..=5\n[1..=9; n]\n7").unwrap().misfit(b"\n 0 \n7\n\n").is_none());
}

#[test]
fn shrinking_ends_at_the_smallest_failure() {
    let shrink = |block: &str, input: &str, fails: &dyn Fn(&[i128]) -> bool| {
        assert!(fails(&numbers(input.as_bytes())));
        shrunk(&parse(block).unwrap(), input.as_bytes(), 2000, &mut |input| fails(&numbers(input)))
    };
    let array = "n: 1..=2e5\n[-1e9..=1e9; n]";
    assert_eq!(
        shrink(array, "3\n-734 -99999 -5\n", &|all| all[1..].iter().all(|&it| it < 0)),
        "1\n-1\n"
    );
    assert_eq!(
        shrink(array, "4\n90 517 3 517\n", &|all| (2..all.len())
            .any(|i| all[i] > 9 && all[1..i].contains(&all[i]))),
        "2\n10 10\n"
    );

    let thousand =
        format!("1000\n{}\n", Vec::from_iter((1001..=2000).map(|it| it.to_string())).join(" "));
    let has_three = |all: &[i128]| [1017, 1500, 1999].iter().all(|it| all.contains(it));
    assert_eq!(shrink(array, &thousand, &has_three), "3\n1017 1500 1999\n");

    let tests = format!("10000\n{}2\n5 77\n{}", "1\n1\n".repeat(6000), "1\n2\n".repeat(3999));
    let block = "t: 1..=1e4\nrepeat t {\nn: 1..=9\n[1..=99; n]\n}";
    assert_eq!(shrink(block, &tests, &|all| all[1..].contains(&77)), "1\n1\n77\n");

    let has_descent = |all: &[i128]| all[1..].windows(2).any(|pair| pair[0] > pair[1]);
    assert_eq!(
        shrink("n: 1..=9\n[distinct 1..=n; n]", "6\n1 2 6 4 5 3\n", &has_descent),
        "2\n2 1\n"
    );

    let has_fork = |all: &[i128]| {
        all.iter().any(|it| all[1..].iter().filter(|&other| other == it).count() > 2)
    };
    let tree = shrink(
        "n: 1..=9\nrepeat n - 1 { tree_edge(n) }",
        "7\n1 2\n2 3\n3 4\n5 3\n5 6\n6 7\n",
        &has_fork,
    );
    assert!(tree.starts_with("4\n"), "{tree}");

    let graph = "n: 2..=9, m: 1..=9\nrepeat m { connected_edge(n), 1..=9 }";
    let is_heavy = |all: &[i128]| all[2..].chunks(3).any(|edge| edge[2] == 9);
    assert_eq!(
        shrink(graph, "5 5\n1 2 1\n2 3 1\n3 4 9\n4 5 1\n1 5 1\n", &is_heavy),
        "2 1\n1 2 9\n"
    );
}
