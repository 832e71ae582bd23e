//! A function's block makes only arguments that a JSON parser and a plain predicate accept.

use crate::assert_makes_only;
use input::{Block, Parameter, Source};
use jzon::JsonValue;
use text::value::Type;

fn parse(lines: &str, parameters: &[(&str, &str)]) -> Result<Block, input::Mistake> {
    let parameter = |&(name, kind): &(&str, &str)| Parameter {
        name: name.into(),
        kind: Type::from_name(kind).unwrap(),
    };
    let parameters: Vec<_> = parameters.iter().map(parameter).collect();
    Block::parse(&Source { parameters: Some(&parameters), ..Source::unplaced(lines.lines()) })
}

fn assert_makes(lines: &str, parameters: &[(&str, &str)], is_valid: fn(&[JsonValue]) -> bool) {
    let block =
        parse(lines, parameters).unwrap_or_else(|mistake| panic!("{lines}: {}", mistake.cause));
    let unmade = assert_makes_only(&block, lines, &|input| {
        let values: Vec<_> = input.lines().map(|line| jzon::parse(line).unwrap()).collect();
        assert!(block.mismatch(input.as_bytes()).is_none(), "{input}");
        values.len() == parameters.len() && is_valid(&values)
    });
    assert!(unmade <= 3, "{lines}");
}

fn are_within(array: &JsonValue, least: i64, most: i64) -> bool {
    array.is_array()
        && array
            .members()
            .all(|value| value.as_i64().is_some_and(|value| (least..=most).contains(&value)))
}

#[test]
fn a_shared_length_is_not_passed_and_the_order_is_the_parameters() {
    let parameters = [("b", "Vec<i32>"), ("a", "Vec<i32>"), ("k", "i32")];
    assert_makes("n: 0..=20\na: [-5..=5; n]\nb: [7..=9; n]\nk: 0..=n", &parameters, |values| {
        let [b, a, k] = values else { return false };
        are_within(a, -5, 5)
            && are_within(b, 7, 9)
            && a.len() == b.len()
            && k.as_usize().unwrap() <= a.len()
    });
}

#[test]
fn a_grid_of_numbers_or_of_characters() {
    assert_makes(
        "h: 1..=5, w: 1..=6\ngrid: [[0..=1; w]; h]",
        &[("grid", "Vec<Vec<i32>>")],
        |values| {
            values[0].members().all(|row| are_within(row, 0, 1) && row.len() == values[0][0].len())
        },
    );
    assert_makes(
        "h: 1..=5, w: 1..=6\ngrid: [chars(\"01\", w); h]",
        &[("grid", "Vec<Vec<char>>")],
        |values| {
            values[0].members().all(|row| {
                row.len() == values[0][0].len()
                    && row.members().all(|cell| cell == "0" || cell == "1")
            })
        },
    );
}

#[test]
fn words_may_be_empty_and_have_spaces() {
    assert_makes("words: [chars(\"a ,\", 0..=4); 1..=9]", &[("words", "Vec<String>")], |values| {
        values[0].members().all(|word| {
            word.as_str()
                .is_some_and(|word| word.len() <= 4 && word.chars().all(|c| "a ,".contains(c)))
        })
    });
}

#[test]
fn a_list_of_pairs() {
    assert_makes("spans: [(l: 0..=9, l..=9); 0..=9]", &[("spans", "Vec<Vec<i32>>")], |values| {
        values[0].members().all(|span| {
            are_within(span, 0, 9) && span.len() == 2 && span[0].as_u8() <= span[1].as_u8()
        })
    });
}

#[test]
fn edges_numbered_from_zero() {
    assert_makes(
        "n: 1..=12\nedges: [tree_edge(0..n); n - 1]",
        &[("n", "i32"), ("edges", "Vec<Vec<i32>>")],
        |values| {
            let n = values[0].as_usize().unwrap();
            let mut component: Vec<_> = (0..n).collect();
            for edge in values[1].members() {
                let [from, to] = [0, 1].map(|end| component[edge[end].as_usize().unwrap()]);
                component.iter_mut().filter(|own| **own == from).for_each(|own| *own = to);
            }
            values[1].len() == n - 1 && component.iter().all(|&own| own == component[0])
        },
    );
}

#[test]
fn a_linked_list() {
    assert_makes("head: [sorted 1..=9; 0..=9]", &[("head", "Option<Box<ListNode>>")], |values| {
        are_within(&values[0], 1, 9) && values[0].members().map(JsonValue::as_u8).is_sorted()
    });
}

#[test]
fn a_binary_tree_has_a_place_for_each_value() {
    assert_makes(
        "root: binary_tree[1..=9; 0..=15]",
        &[("root", "Option<Rc<RefCell<TreeNode>>>")],
        |values| {
            let mut free_places = 1;
            for value in values[0].members() {
                if free_places == 0 {
                    return false;
                }
                free_places += if value.is_null() { -1 } else { 1 };
            }
            values[0].members().filter(|value| !value.is_null()).count() <= 15
        },
    );
}

#[test]
fn a_parameter_that_the_block_lacks_is_named() {
    let mistake = parse("a: 1..=9", &[("a", "i32"), ("target", "i32")]).err().unwrap();
    assert!(mistake.cause.contains("`target`"), "{}", mistake.cause);
}
