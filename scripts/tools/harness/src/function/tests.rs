//! Signatures, examples and the site's text, as people really write and paste them.

use super::{Clues, Function, statement};
use fastrand::Rng;

fn find(source: &str, name: Option<&str>, example: Option<&str>) -> Result<Function, String> {
    let clues = Clues { name, example: &|| example.map(Vec::from) };
    Function::find(source, &clues).map(Option::unwrap).map_err(|error| format!("{error:#}"))
}

fn function(signature: &str) -> Function {
    find(&format!("impl Solution {{ pub fn f{signature} {{ todo!() }} }}"), None, None).unwrap()
}

fn read(signature: &str, input: &str) -> Result<String, String> {
    let read = function(signature).signature.read_input(input.as_bytes());
    read.map(|lines| String::from_utf8(lines).unwrap()).map_err(|error| format!("{error:#}"))
}

#[test]
fn either_form_of_an_input_gives_one_value_on_each_line() {
    for input in [
        "[2,7]\n9",
        "nums = [2,7], target = 9",
        "Input: other = [2, 7], names = 9\n",
        "Input\nnums =\n[2,\n 7]\ntarget =\n9\n",
        "**Input:** nums\u{a0}=\u{a0}[2,\u{a0}7],\u{a0}target = 9\nOutput: 1",
        "输入：nums = [2,7], target = 9",
    ] {
        assert_eq!(
            read("(nums: Vec<i32>, target: i32) -> i32", input).unwrap(),
            "[2,7]\n9\n",
            "{input}"
        );
    }
}

#[test]
fn whatever_is_inside_a_string_stays_there() {
    let signature = "(s: String, words: Vec<String>, grid: Vec<Vec<char>>) -> i32";
    let input = r#"s = "a, b = [\"Output: \\", words = ["]", "", "é\u00e9"], grid = [[], ["'"]]"#;
    assert_eq!(
        read(signature, input).unwrap(),
        "\"a, b = [\\\"Output: \\\\\"\n[\"]\",\"\",\"éé\"]\n[[],[\"'\"]]\n"
    );
}

#[test]
fn a_value_that_is_missing_or_does_not_fit_names_its_parameter() {
    for (input, cause) in [
        ("[1]", "no value for `k`"),
        ("[1]\n2\n3", "3 values"),
        ("[1.5]\n2", "for `a`"),
        ("[1]\n3000000000", "for `k`"),
        ("[[1]]\n2", "for `a`"),
        ("[1\n", "for `a`"),
        ("a = [1], k = \"2\"", "for `k`"),
    ] {
        let error = read("(a: Vec<i32>, k: i32) -> i32", input).unwrap_err();
        assert!(error.contains(cause), "{input}: {error}");
    }
}

#[test]
fn pasted_examples_are_told_apart_and_their_explanations_left_out() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        let mut text = String::from(pick(&["", "Given an array, return its sum.\n\n"]));
        let mut wanted = Vec::new();
        for number in 1..=3 {
            let input =
                pick(&["a = []", "[1,2]\n3", "s = \"Input: x\", k = -1", "a = [[1],\n[2]]"]);
            let output = pick(&["0", "[]", "\"Example 2:\"", "[[1,\n2]]", "true"]);
            let gap = pick(&[": ", ":\n", "\n", ":\u{a0}"]);
            let prose = pick(&["", "Explanation: Output 5 is [wrong.\n", "It is the only way.\n"]);
            text +=
                &format!("Example {number}:\n\nInput{gap}{input}\nOutput{gap}{output}\n{prose}");
            wanted.push((input, output));
        }
        text += pick(&["", "\u{a0}\nConstraints:\n1 <= n <= 10\n"]);
        let found = statement::examples(&text);
        let found: Vec<_> = found
            .iter()
            .map(|example| (example.input.trim(), example.output.as_deref().unwrap().trim()))
            .collect();
        assert_eq!(found, wanted, "{text}");
    }
}

#[test]
fn an_answer_in_place_may_say_how_much_of_it_counts() {
    let signature = function("(nums: &mut Vec<i32>) -> i32").signature;
    assert_eq!(
        signature.read_answer(b"Output: 2, nums = [1,2,_]", b"[1,1,2]\n").unwrap(),
        b"[1,2]\n"
    );
}

#[test]
fn the_function_is_the_one_that_no_other_calls_and_that_fits() {
    let name = |body: &str, asked, example| {
        find(&format!("impl Solution {{ {body} }}"), asked, example)
            .map(|function| function.signature.name().to_owned())
    };
    let with_a_helper = "pub fn go(n: i32) -> i32 { n } pub fn solve(n: i32) -> i32 { Self::go(n) + Self::solve(0) }";
    assert_eq!(name(with_a_helper, None, None).unwrap(), "solve");
    let two = "pub fn a(n: i32) -> i32 { n } pub fn b(s: String) -> i32 { 1 }";
    assert_eq!(name(two, None, Some("\"x\"")).unwrap(), "b");
    assert!(name(two, None, None).unwrap_err().contains("`//! function: a`"));
    assert_eq!(name(two, Some("b"), None).unwrap(), "b");
}

#[test]
fn any_other_type_is_named() {
    let error = find("impl Solution { pub fn f(map: HashMap<i32, i32>) -> i32 { 1 } }", None, None)
        .err()
        .unwrap();
    assert!(error.contains("`map`") && error.contains("HashMap<i32,"), "{error}");
}

#[test]
fn the_sites_text_loses_what_the_site_has_and_keeps_each_line_in_its_place() {
    let source = "//! # Title
#![allow(dead_code)]
include!(\"../../scripts/templates/site.rs\");
pub struct Solution;
#[derive(Debug)]
pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
impl ListNode { fn new(val: i32) -> Self { todo!() } }
impl Solution { pub fn f(head: Option<Box<ListNode>>) -> i32 { 1 } }
use crate::util::{to_list, ListNode};
use super::*;
fn main() {}
#[cfg(test)]
mod tests {}
";
    let kept = "impl Solution { pub fn f(head: Option<Box<ListNode>>) -> i32 { 1 } }";
    assert_eq!(
        find(source, None, None).unwrap().site_text,
        format!("// # Title{}{kept}\n", "\n".repeat(7))
    );
}
