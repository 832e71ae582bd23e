//! What particular blocks give.

use super::{generate, parse};
use input::{Block, GenerateError, Plan};
use std::cell::Cell;

fn text(input: &[u8]) -> String {
    super::text(input).into()
}

fn numbers(input: &[u8]) -> Vec<i128> {
    text(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn shrunk(
    block: &Block,
    input: &[u8],
    calls: usize,
    fails: &mut dyn FnMut(&[u8]) -> bool,
) -> String {
    let mut smallest = text(input);
    let calls_left = Cell::new(calls);
    input::shrink(block, input, &|| calls_left.get() > 0, &mut |input| {
        calls_left.set(calls_left.get() - 1);
        fails(input).then(|| smallest = text(input)).is_some()
    });
    smallest
}

fn boundaries(block: &str) -> Vec<String> {
    let block = parse(block).unwrap();
    input::boundaries(&block)
        .iter()
        .map(|boundary| text(&generate(&block, &boundary.plan).unwrap()))
        .collect()
}

fn random_inputs(block: &str, size: u64) -> Vec<Vec<i128>> {
    let block = parse(block).unwrap();
    (0..300).map(|seed| numbers(&generate(&block, &Plan::random(seed, size)).unwrap())).collect()
}

#[test]
fn the_boundaries_are_the_promised_ones() {
    let has = |block: &str, wanted: &[&str]| {
        let all = boundaries(block);
        for input in wanted {
            assert!(all.iter().any(|listed| listed == input), "{input:?} in {all:?}")
        }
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
    has("h: 1..=2e5, w: 1..=2e5\nwhere h * w <= 2e5", &["447 447\n"]);
    has("h: 1..=2e5, w: 1..=2e5 / h", &["447 447\n"]);
    has(
        "t: 1..=9\nrepeat t { n: 1..=8, m: 1..=8, [0; n + m] }\nwhere sum(n + m) <= 8",
        &["1\n4 4 0 0 0 0 0 0 0 0\n"],
    );
    has(
        "n: 1..=5, k: 1..=1e9\n[1..=9; n]",
        &["3 1000000000\n1 1 1\n", "5 1000000000\n1 1 1 1 1\n", "3 1000000000\n9 9 9\n"],
    );
    assert!(
        boundaries("a: [1..=99; 4]\nwhere sum(a) <= 50").iter().any(|input| input.contains("47"))
    );
    has(
        "n: 1..=3\na: [1..=9; n]\nb: [1..=9; n]\nwhere sum(a) + sum(b) <= 12",
        &["3\n2 2 2\n2 2 2\n"],
    );
    has("00..=23, 0..1 << 3, u8::MAX", &["00 0 255\n", "23 7 255\n"]);
    has("k: 1..=99\nwhere k % 2 == 0", &["2\n", "98\n"]);
    has("n: 1..=1e9, m: 2..=1e9\nwhere n * m <= 2 * 10^5", &["100000 2\n", "1 200000\n"]);
    has("l: 1..=1e9, r: l + 1..=1e9", &["1 2\n", "999999999 1000000000\n", "1 1000000000\n"]);
    has(
        "-10^2..=1.5e3, 0.00..1.00, 2^3^2, max(1_0, 7 % 4)",
        &["-100 0.00 512 10\n", "1500 0.99 512 10\n"],
    );
}

#[test]
fn a_tiny_space_is_listed_whole() {
    for (block, count) in [
        ("0..=23, 0..=59", Some(24 * 60)),
        ("n: 1..=4\n[distinct 1..=n; n]", Some(1 + 2 + 6 + 24)),
        ("chars(\"ab\", 1..=3)", Some(2 + 4 + 8)),
        ("a: 1..=9, b: 1..=9\nwhere a < b", Some(36)),
        ("repeat 2 { tree_edge(3) }", Some(6)),
        ("either { 'x' } or { -1 | 5..=6 }", Some(4)),
        ("1..=400, 1..=400", None),
        ("n: 1..=2e5\n[0; n]", None),
    ] {
        let all = parse(block).unwrap().all_inputs(2000);
        assert_eq!(all.map(|all| all.len()), count, "{block}");
    }
}

#[test]
fn a_rule_leaves_variety() {
    let zero_sums = random_inputs("n: 5..=9\na: [-1e9..=1e9; n]\nwhere sum(a) == 0", 5);
    assert!(zero_sums.iter().all(|all| all[1..].iter().sum::<i128>() == 0));
    assert!(zero_sums.iter().filter(|all| all[1] != all[2]).count() > 150);
    assert!(zero_sums.iter().any(|all| all[1] > 1_000_000));
    let capped = random_inputs("n: 5..=9\na: [1..=1e6; n]\nwhere sum(a) <= 1e6", 5);
    assert!(capped.iter().any(|all| all[2..].iter().any(|&value| value > 900_000)));
}

#[test]
fn a_sum_inside_a_test_is_its_own() {
    let fits = |rule: &str, input: &str| {
        let block = format!("repeat 2 {{\na: [0..=9; 2]\nwhere {rule}\n}}");
        parse(&block).unwrap().mismatch(input.as_bytes()).is_none()
    };
    assert!(fits("sum(a) == 5", "1 4\n2 3\n") && !fits("sum(a) == 5", "1 4\n0 0\n"));
    assert!(fits("sum(a) <= 5", "1 4\n2 3\n") && !fits("sum(a) <= 5", "1 4\n3 3\n"));
}

#[test]
fn a_hard_rule_stops_when_it_is_told_to() {
    let block = parse("n: 1..=2e5\na: [distinct 1..=1e9; n]\nwhere sum(a) % 99991 == 5").unwrap();
    let asked = Cell::new(0);
    let generated = block.generate(&Plan::LARGEST, &|_| asked.replace(asked.get() + 1) < 50);
    assert!(matches!(generated, Err(GenerateError::Stopped)) && asked.get() == 51);
}

#[test]
fn too_many_tests_become_fewer() {
    let block = parse("t: 1..=1e4\nrepeat t {\nn: 1..=2e5\n[1..=1e9; n]\n}").unwrap();
    assert!(
        block.check().is_ok() && block.note().unwrap().contains("the boundary inputs have fewer")
    );
    assert!(generate(&block, &Plan::LARGEST).unwrap().starts_with(b"4\n200000\n"));
}

#[test]
fn a_question_mark_matches_any_number() {
    let block = parse("n: 1..=?, k: ?..=?\n[?..=?; n]\nwhere sum(n) <= ?").unwrap();
    assert_eq!(block.open_bounds(), ["n", "k", "line 2", "`where`"]);
    assert!(block.mismatch(b"2 -5\n0.25 100000000000000000000000000000000000000000\n").is_none());
    assert!(block.mismatch(b"0 5\n").is_some() && block.mismatch(b"1 5\nx\n").is_some());
}

#[test]
fn tests_can_be_taken_apart() {
    let alone = |block: &str, input: &str| {
        let tests = parse(block).unwrap().tests_alone(input.as_bytes())?;
        Some(tests.iter().map(|test| text(test)).collect::<Vec<_>>())
    };
    assert_eq!(alone("t: 1..=9\nrepeat t { 1..=9 }", "2\n5\n7\n").unwrap(), ["1\n5\n", "1\n7\n"]);
    assert_eq!(alone("repeat 1..=9 { 1..=9 }\n0", "5\n7\n0\n").unwrap(), ["5\n0\n", "7\n0\n"]);
    assert_eq!(alone("t: 1..=9, 1..=9\nrepeat t { 1..=9 }", "2 1\n5\n7\n"), None);
}

#[test]
fn shrinking_ends_at_the_smallest_failure() {
    let shrink = |block: &str, input: &str, fails: &dyn Fn(&[i128]) -> bool| {
        assert!(fails(&numbers(input.as_bytes())));
        shrunk(&parse(block).unwrap(), input.as_bytes(), 2000, &mut |input| fails(&numbers(input)))
    };
    let array = "n: 1..=2e5\n[-1e9..=1e9; n]";
    assert_eq!(
        shrink(array, "3\n-734 -99999 -5\n", &|all| all[1..].iter().all(|&value| value < 0)),
        "1\n-1\n"
    );
    assert_eq!(
        shrink(array, "4\n90 517 3 517\n", &|all| (2..all.len())
            .any(|i| all[i] > 9 && all[1..i].contains(&all[i]))),
        "2\n10 10\n"
    );

    let thousand = format!(
        "1000\n{}\n",
        (1001..=2000).map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
    );
    let has_three = |all: &[i128]| [1017, 1500, 1999].iter().all(|value| all.contains(value));
    assert_eq!(shrink(array, &thousand, &has_three), "3\n1017 1500 1999\n");

    let tests = format!("10000\n{}2\n5 77\n{}", "1\n1\n".repeat(6000), "1\n2\n".repeat(3999));
    let block = "t: 1..=1e4\nrepeat t {\nn: 1..=9\n[1..=99; n]\n}";
    assert_eq!(shrink(block, &tests, &|all| all[1..].contains(&77)), "1\n1\n77\n");

    let has_descent = |all: &[i128]| all[1..].windows(2).any(|pair| pair[0] > pair[1]);
    assert_eq!(
        shrink("n: 1..=9\n[distinct 1..=n; n]", "6\n1 2 6 4 5 3\n", &has_descent),
        "2\n2 1\n"
    );

    assert_eq!(
        shrink("n: 2..=9\n[1..i for i in 2..=n]", "6\n1 1 3 2 5\n", &|all| all[1..].contains(&2)),
        "3\n1 2\n"
    );

    let has_fork = |all: &[i128]| {
        all.iter().any(|value| all[1..].iter().filter(|&other| other == value).count() > 2)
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

#[test]
fn values_that_cancel_out_have_boundaries_too() {
    let all = boundaries("repeat 1 {\na: [-9..=9; 4]\nwhere sum(a) == 0\n}");
    assert!(
        ["9 9 -9 -9\n", "-9 -9 9 9\n"].iter().all(|input| all.contains(&input.to_string())),
        "{all:?}"
    );
}
