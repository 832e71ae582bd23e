//! Whatever is made, by any route, is spelt as the block spells it.

use crate::{assert_makes_only, parse, text};

fn is_digits(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_integer(token: &str) -> bool {
    token.parse::<i64>().is_ok_and(|number| number.to_string() == token)
}

fn is_price(token: &str) -> bool {
    let Some((whole, cents)) = token.split_once('.') else { return false };
    (is_integer(whole) || (whole == "-0" && cents != "00")) && is_digits(cents) && cents.len() == 2
}

type Spelling = (&'static str, fn(&str) -> bool);

/// Each shares some values with the others, so a token of one would be read as another's.
const SPELLINGS: [Spelling; 7] = [
    ("1..=100", is_integer),
    ("0.00..=100.00", is_price),
    ("-2.00..=2.00", is_price),
    ("0000..=9999", |token| is_digits(token) && token.len() == 4),
    ("00..=23 | \"x\"", |token| token == "x" || (is_digits(token) && token.len() == 2)),
    ("chars(\"01\", 1..=3)", |token| {
        token.len() <= 3 && token.bytes().all(|byte| b"01".contains(&byte))
    }),
    ("-1 | 0..=9", is_integer),
];

#[test]
fn each_pair_of_items_keeps_its_spelling_through_mutations_and_shrinking() {
    for (first, second) in itertools::iproduct!(SPELLINGS, SPELLINGS) {
        let source =
            format!("n: 1..=9\nrepeat n {{ {}, {} }}\n[{}; n]", first.0, second.0, first.0);
        let is_valid = |input: &str| {
            let lines: Vec<Vec<_>> = input.lines().map(|line| line.split(' ').collect()).collect();
            let [head, rows @ .., array] = &lines[..] else { return false };
            is_integer(head[0])
                && rows.iter().all(|row| first.1(row[0]) && second.1(row[1]))
                && array.iter().all(|token| first.1(token))
        };
        let block = parse(&source).unwrap();
        assert_makes_only(&block, &source, &is_valid);
        let input = block.generate(&input::Plan::random(1, 4), &|_| true).unwrap();
        for mutation in (0..60).filter_map(|seed| input::mutation(&block, &input, seed)) {
            assert!(is_valid(text(&mutation)), "{source}\n{}", text(&mutation));
        }
    }
}
