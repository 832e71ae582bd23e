//! The one meaning of `sum`.

use crate::{assert_makes_only, exhaustive, parse};
use itertools::Itertools;
use std::collections::BTreeSet;

/// The arrays `a` and `b` of each test.
type Tests<'a> = [(&'a [i64], &'a [i64])];
type Holds = fn(&Tests) -> bool;

fn sum(array: &[i64]) -> i64 {
    array.iter().sum()
}

fn dot((a, b): &(&[i64], &[i64])) -> i64 {
    a.iter().zip(*b).map(|(x, y)| x * y).sum()
}

/// The values of the arrays, a rule inside each test, one after them all, and what the two mean.
const RULES: &[(&str, &str, &str, Holds)] = &[
    ("0..=MOST", "", "sum(a * b) <= 100", |tests| tests.iter().map(dot).sum::<i64>() <= 100),
    ("0..=MOST", "", "sum(a * b) <= 1", |tests| tests.iter().map(dot).sum::<i64>() <= 1),
    ("0..=MOST", "", "sum(a + b) <= 3", |tests| {
        tests.iter().map(|(a, b)| sum(a) + sum(b)).sum::<i64>() <= 3
    }),
    ("0..=MOST", "sum(a * b) - 1 <= 0", "", |tests| tests.iter().all(|test| dot(test) <= 1)),
    ("-MOST..=MOST", "sum(a) < 0", "", |tests| tests.iter().all(|(a, _)| sum(a) < 0)),
    ("-MOST..=MOST", "sum(a) == 0", "", |tests| tests.iter().all(|(a, _)| sum(a) == 0)),
    ("0..=MOST", "sum(a) % 3 <= 1", "", |tests| tests.iter().all(|(a, _)| sum(a) % 3 <= 1)),
    ("-MOST..=MOST", "abs(sum(a)) <= 1", "", |tests| tests.iter().all(|(a, _)| sum(a).abs() <= 1)),
    ("-MOST..=MOST", "sum(a) - sum(b) <= 0", "", |tests| {
        tests.iter().all(|(a, b)| sum(a) <= sum(b))
    }),
    ("0..=MOST", "sum(a) == sum(b)", "", |tests| tests.iter().all(|(a, b)| sum(a) == sum(b))),
    ("0..=MOST", "sum(a) <= 1 + 0 * n", "", |tests| tests.iter().all(|(a, _)| sum(a) <= 1)),
    ("0..=MOST", "", "sum(max(a)) <= 50", |tests| {
        tests.iter().flat_map(|(a, _)| a.iter().max()).sum::<i64>() <= 50
    }),
    ("0..=MOST", "", "sum(max(a)) <= 1", |tests| {
        tests.iter().flat_map(|(a, _)| a.iter().max()).sum::<i64>() <= 1
    }),
    ("0..=MOST", "", "sum(b[0]) <= 1", |tests| tests.iter().map(|(_, b)| b[0]).sum::<i64>() <= 1),
    ("0..=MOST", "sum(n) <= 300", "", |tests| {
        tests.iter().map(|(a, _)| a.len()).sum::<usize>() <= 300
    }),
];

fn source(tests: &str, n: &str, values: &str, [inside, after]: [&str; 2]) -> String {
    let rule = |rule: &str| if rule.is_empty() { String::new() } else { format!("where {rule}") };
    let inside = rule(inside);
    let after = rule(after);
    format!(
        "t: {tests}\nrepeat t {{\nn: {n}\na: [{values}; n]\nb: [{values}; n]\n{inside}\n}}\n{after}"
    )
}

fn meets(holds: Holds, input: &str) -> bool {
    let numbers =
        |line: &str| line.split(' ').map(|token| token.parse().unwrap()).collect::<Vec<_>>();
    let lines: Vec<_> = input.lines().map(numbers).collect();
    let tests: Vec<_> = lines[1..].chunks(3).map(|test| (&test[1][..], &test[2][..])).collect();
    tests.len() as i64 == lines[0][0] && holds(&tests)
}

#[test]
fn every_plan_generates_and_meets_the_rule() {
    for &(values, inside, after, holds) in RULES {
        let source = source("1..=12", "1..=100", &values.replace("MOST", "30"), [inside, after]);
        let block = parse(&source).unwrap_or_else(|mistake| panic!("{source}\n{mistake:?}"));
        let error = assert_makes_only(&block, &source, &|input| meets(holds, input));
        // Only the later array gives way to a sum limit, so the boundary inputs with a large `a` are out of reach.
        assert_eq!(error > 0, after == "sum(a + b) <= 3", "{source}");
    }
}

#[test]
fn two_tiny_tests_list_and_read_just_what_the_rule_allows() {
    for &(values, inside, after, holds) in RULES {
        let range = if values.starts_with('-') { -1..=1 } else { 0..=1 };
        let source = source("2", "2", &values.replace("MOST", "1"), [inside, after]);
        let block = parse(&source).unwrap();
        let mut valid = BTreeSet::new();
        for all in std::iter::repeat_n(range, 8).multi_cartesian_product() {
            let tests = all.chunks(4).map(|values| {
                format!("2\n{} {}\n{} {}\n", values[0], values[1], values[2], values[3])
            });
            let input = format!("2\n{}", tests.collect::<String>());
            assert_eq!(
                block.mismatch(input.as_bytes()).is_none(),
                meets(holds, &input),
                "{source}\n{input}"
            );
            if meets(holds, &input) {
                valid.insert(input);
            }
        }
        assert_eq!(exhaustive(&block), Some(valid), "{source}");
    }
}

#[test]
fn a_sum_limit_inside_a_test_holds_for_each_array_alone() {
    let source = source("1..=20", "1..=200", "0..=30", ["sum(a) <= 100", ""]);
    let block = parse(&source).unwrap();
    assert!(block.mismatch(b"2\n3\n30 30 30\n0 0 0\n3\n30 30 30\n0 0 0\n").is_none());
    assert!(block.mismatch(b"1\n4\n30 30 30 30\n0 0 0 0\n").is_some());
    let is_within_each =
        |input: &str| meets(|tests| tests.iter().all(|(a, _)| sum(a) <= 100), input);
    assert_eq!(assert_makes_only(&block, &source, &is_within_each), 0);
    let is_over_in_total =
        |input: &str| meets(|tests| tests.iter().map(|(a, _)| sum(a)).sum::<i64>() > 1000, input);
    let mut inputs = input::boundaries(&block)
        .into_iter()
        .flat_map(|boundary| block.generate(&boundary.plan, &|_| true));
    assert!(inputs.any(|input| is_over_in_total(str::from_utf8(&input).unwrap())));

    let exhaustive_inputs =
        exhaustive(&parse("repeat 2 {\na: [0..=1; 2]\nwhere sum(a) <= 1\n}").unwrap());
    assert_eq!(exhaustive_inputs.unwrap().len(), 9);
    assert_eq!(
        exhaustive(&parse("repeat 2 {\na: [1..=2; 2]\nwhere sum(a) <= 3\n}").unwrap())
            .unwrap()
            .len(),
        9
    );
}

#[test]
fn an_array_has_its_own_sum_in_rows_below_it() {
    let block = parse("repeat 2 {\na: [1..=2; 1]\nrepeat 1 { 1..=sum(a) }\n}").unwrap();
    assert_eq!(exhaustive(&block).unwrap().len(), 3 * 3);
}

#[test]
fn arrays_that_do_not_line_up_are_refused() {
    for term in ["a * b", "a - min(a)"] {
        let mistake = parse(&format!(
            "n: 1..=5, m: 1..=5\na: [0..=9; n]\nb: [0..=9; m]\nwhere sum({term}) <= 9"
        ));
        assert!(mistake.err().unwrap().cause.contains("arrays of one length"), "{term}");
    }
}
