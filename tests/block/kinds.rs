//! Each kind of item, alone and inside the others, and blocks that are put together by chance.

use crate::naive::{Count, Kind, Node, Reader, Rows};
use crate::{assert_makes_only, exhaustive, parse};
use fastrand::Rng;
use itertools::Itertools;
use std::collections::BTreeSet;

const TOKENS: [&str; 12] = ["0", "1", "2", "3", "4", "x", "11", "12", "21", "22", "111", "\n"];
/// A block whose inputs have more beginnings than this is not tiny.
const MOST_PREFIXES: usize = 1500;

const fn kind(
    text: &'static str,
    allows: fn(&[&str], i64) -> bool,
    across: Option<fn(&Rows, i64) -> bool>,
) -> Kind {
    Kind { text, tokens: 1, allows, across }
}

const fn edge(text: &'static str, across: fn(&Rows, i64) -> bool) -> Kind {
    Kind {
        text,
        tokens: 2,
        allows: |tokens, n| are_up_to(tokens, n) && tokens[0] != tokens[1],
        across: Some(across),
    }
}

static KINDS: [Kind; 18] = [
    kind("1..=2", |tokens, _| are_up_to(tokens, 2), None),
    kind("1..=n", are_up_to, None),
    kind("0 | 2..=3 | 3", |tokens, _| ["0", "2", "3"].contains(&tokens[0]), None),
    kind("\"x\" | 1..=2", |tokens, _| ["x", "1", "2"].contains(&tokens[0]), None),
    kind("chars(\"12\", 1..=2)", |tokens, _| is_word(tokens[0]), None),
    kind("sorted 1..=n", are_up_to, Some(|rows, _| rows.is_sorted())),
    kind("distinct 1..=2", |tokens, _| are_up_to(tokens, 2), Some(are_distinct)),
    kind("distinct 1..=n", are_up_to, Some(are_distinct)),
    kind("distinct 0 | 2", |tokens, _| ["0", "2"].contains(&tokens[0]), Some(are_distinct)),
    kind(
        "sorted distinct 1..=2",
        |tokens, _| are_up_to(tokens, 2),
        Some(|rows, _| rows.is_sorted_by(|a, b| a < b)),
    ),
    kind("distinct chars(\"12\", 1)", |tokens, _| are_up_to(tokens, 2), Some(are_distinct)),
    Kind {
        tokens: 2,
        ..kind(
            "distinct (1..=2, 1)",
            |tokens, _| are_up_to(tokens, 2) && tokens[1] == "1",
            Some(are_distinct),
        )
    },
    edge("graph_edge(n)", is_simple),
    edge("directed_edge(n)", are_distinct),
    edge("dag_edge(n)", |rows, n| are_distinct(rows, n) && has_no_cycle(rows)),
    // These three cannot stand just anywhere.
    edge("tree_edge(n)", |rows, n| rows.len() as i64 == n - 1 && is_connected(rows, n)),
    edge("connected_edge(n)", |rows, n| is_simple(rows, n) && is_connected(rows, n)),
    kind("chars(\"1\", 1..=2, once \"2\")", |tokens, _| is_word(tokens[0]), Some(has_one_two)),
];
const ONCE: usize = 17;
const IN_ANY_ROWS: usize = 15;

fn are_up_to(tokens: &[&str], most: i64) -> bool {
    tokens.iter().all(|token| token.parse().is_ok_and(|value| (1..=most).contains(&value)))
}

fn is_word(token: &str) -> bool {
    ["1", "2", "11", "12", "21", "22"].contains(&token)
}

fn are_distinct(rows: &Rows, _: i64) -> bool {
    rows.iter().all_unique()
}

fn is_simple(rows: &Rows, _: i64) -> bool {
    rows.iter().map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).all_unique()
}

fn is_connected(rows: &Rows, n: i64) -> bool {
    let mut reached = BTreeSet::from([1]);
    for edge in rows.iter().cycle().take(rows.len() * n as usize) {
        if edge.iter().any(|vertex| reached.contains(vertex)) {
            reached.extend(edge);
        }
    }
    reached.len() as i64 == n
}

/// Edges that nothing leads into are taken away, until none is left or all lie on cycles.
fn has_no_cycle(rows: &Rows) -> bool {
    let rest: Vec<_> =
        rows.iter().filter(|edge| rows.iter().any(|other| other[1] == edge[0])).cloned().collect();
    rows.is_empty() || (rest.len() < rows.len() && has_no_cycle(&rest))
}

fn has_one_two(rows: &Rows, _: i64) -> bool {
    rows.iter().map(|word| word[0].to_string().matches('2').count()).sum::<usize>() == 1
}

fn line(items: &[Node]) -> Node {
    Node::Line(items.to_vec())
}

/// Alone, in an array, in a repeat, and in one form of an `either`.
fn settings(index: usize, count: Count) -> Vec<Node> {
    let item = Node::Item(&KINDS[index]);
    let mut all = vec![Node::Repeat(line(std::slice::from_ref(&item)).into(), count)];
    if KINDS[index].across.is_none() {
        all.push(line(std::slice::from_ref(&item)));
    }
    all.extend(
        (index != ONCE).then(|| line(&[Node::Tag(0), Node::Array(item.clone().into(), count)])),
    );
    let forms = Node::Either([line(&[Node::Tag(1), item]), line(&[Node::Tag(2)])].into());
    if index < IN_ANY_ROWS || index == ONCE {
        all.push(Node::Repeat(forms.into(), count));
    }
    all
}

fn random_lines(random: &mut Rng, depth: usize, is_in_rows: bool) -> Node {
    let count = [Count::N, Count::NLessOne, Count::Two, Count::OneOrTwo][random.usize(..4)];
    let item = |random: &mut Rng, is_in_rows| {
        Node::Item(&KINDS[random.usize(..if is_in_rows { IN_ANY_ROWS } else { 5 })])
    };
    let inner = |random: &mut Rng, is_in_rows| random_lines(random, depth - 1, is_in_rows);
    match random.u8(..if depth == 0 { 3 } else { 9 }) {
        0 => line(&[item(random, is_in_rows)]),
        1 => line(&[Node::Tag(random.i64(1..=2)), item(random, is_in_rows)]),
        2 => line(&[Node::Tag(0), Node::Array(item(random, true).into(), count)]),
        3..6 => Node::Repeat(inner(random, true).into(), count),
        6 | 7 => Node::Either([inner(random, is_in_rows), inner(random, is_in_rows)].into()),
        _ => Node::Lines(vec![inner(random, is_in_rows), Node::Unless(2), line(&[Node::Tag(3)])]),
    }
}

fn with_size(most: i64, rest: &Node) -> Node {
    Node::Lines(vec![line(&[Node::Size(most)]), rest.clone()])
}

/// Every sequence of tokens, as far as it can still become valid and one token further, with the word
/// of the naive interpreter on it. None if there are too many.
fn all_sequences(model: &Node) -> Option<Vec<(String, bool)>> {
    let mut prefixes = vec![String::new()];
    let mut all = Vec::new();
    let mut next = 0;
    while let Some(prefix) = prefixes.get(next).cloned() {
        if prefixes.len() >= MOST_PREFIXES {
            return None;
        }
        let is_at_line_start = prefix.is_empty() || prefix.ends_with('\n');
        for token in TOKENS.into_iter().filter(|&token| token != "\n" || !is_at_line_start) {
            let gap = if is_at_line_start || token == "\n" { "" } else { " " };
            let longer = format!("{prefix}{gap}{token}");
            let reader = Reader::new(&longer);
            if reader.accepts(model) || reader.has_run_out.get() {
                prefixes.push(longer.clone());
            }
            all.push(longer.trim_end().to_owned() + "\n");
        }
        next += 1;
    }
    let with_verdict = |input: String| {
        let is_valid = Reader::new(&input).accepts(model);
        (input, is_valid)
    };
    Some(all.into_iter().map(with_verdict).collect())
}

/// Whether it was tiny enough to try.
fn assert_exact(model: &Node) -> bool {
    let source = model.text();
    let Some(sequences) = all_sequences(model) else { return false };
    let valid: BTreeSet<_> =
        sequences.iter().filter(|sequence| sequence.1).map(|sequence| sequence.0.clone()).collect();
    let mut block = match parse(&source) {
        Ok(block) => block,
        // A part that can never be generated is a mistake, even in a form that need not be taken.
        Err(mistake) => {
            assert!(
                valid.is_empty() || source.contains("either") || source.contains("n - 1"),
                "{source}\n{mistake:?}"
            );
            return false;
        }
    };
    for (input, is_valid) in &sequences {
        assert_eq!(block.mismatch(input.as_bytes()).is_none(), *is_valid, "{source}\n{input}");
    }
    for input in &valid {
        block.learn_from_stored(input.as_bytes());
    }
    assert_eq!(exhaustive(&block).as_ref(), Some(&valid), "{source}");
    assert_makes_only(&block, &source, &|input| valid.contains(input));
    true
}

#[test]
fn each_kind_lists_and_reads_just_what_its_predicate_allows() {
    for (index, kind) in KINDS.iter().enumerate() {
        let count = if kind.tokens == 2 { Count::NLessOne } else { Count::N };
        for setting in settings(index, count) {
            assert!(assert_exact(&with_size(3, &setting)), "{}", setting.text());
        }
    }
}

#[test]
fn each_kind_makes_only_what_its_predicate_allows_at_any_size() {
    for index in 0..KINDS.len() {
        for setting in settings(index, Count::NLessOne) {
            let model = with_size(40, &setting);
            let source = with_size(40, &setting).text();
            let error = assert_makes_only(&parse(&source).unwrap(), &source, &|input| {
                Reader::new(input).accepts(&model)
            });
            assert!(error <= 3, "{source}\n{error} plans gave no input");
        }
    }
}

#[test]
fn random_tiny_blocks_list_and_read_just_what_the_naive_interpreter_allows() {
    let tried = (0..40).filter(|&seed| {
        assert_exact(&with_size(2, &random_lines(&mut Rng::with_seed(seed), 3, false)))
    });
    assert!(tried.count() > 20);
}

#[test]
fn a_count_is_not_held_down_by_a_form_that_not_every_row_takes() {
    let block = parse("q: 1..=5\nrepeat q { either { 1, distinct 1..=2 } or { 2 } }").unwrap();
    assert!(block.mismatch(b"4\n2\n2\n2\n1 1\n").is_none());
    // For q rows: 1 + 2q + q(q - 1).
    assert_eq!(exhaustive(&block).unwrap().len(), 3 + 7 + 13 + 21 + 31);
    let generate = |seed| block.generate(&input::Plan::random(seed, 5), &|_| true).unwrap();
    assert!((0..20).any(|seed| generate(seed).starts_with(b"5")));
}

#[test]
fn edges_are_made_either_way_round_only_if_a_stored_one_is() {
    for (source, one_way, two_ways) in [
        ("n: 2..=3, m: 0..=3\nrepeat m { graph_edge(n) }", 18, 82),
        ("n: 1..=4\nrepeat n - 1 { tree_edge(n) }", 104, 795),
    ] {
        let is_ascending =
            |input: &str| input.lines().skip(1).all(|edge| edge.split(' ').is_sorted());
        let mut block = parse(source).unwrap();
        let head = if one_way == 18 { "2 1" } else { "2" };
        block.learn_from_stored(format!("{head}\n1 2\n").as_bytes());
        assert_eq!(exhaustive(&block).unwrap().len(), one_way);
        assert!(block.caveat_of_all_inputs().contains("u < v"));
        assert_makes_only(&block, source, &is_ascending);

        block.learn_from_stored(format!("{head}\n2 1\n").as_bytes());
        assert_eq!(exhaustive(&block).unwrap().len(), two_ways);
        assert!(block.caveat_of_all_inputs().contains("either way"));
        let generate = |seed| block.generate(&input::Plan::random(seed, 4), &|_| true).unwrap();
        assert!((0..20).any(|seed| !is_ascending(crate::text(&generate(seed)))));
    }
}
