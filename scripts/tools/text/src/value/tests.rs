//! The oracle here is a tree of its own, which writes itself in each of the site's forms.

use super::compare::{first_difference, looser_order};
use super::{Type, parse_all};
use crate::comparison::{Order, ValueRule};
use fastrand::Rng;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Model {
    Number(i64),
    Word(String),
    List(Vec<Model>),
}

impl Model {
    fn random(random: &mut Rng, depth: usize) -> Self {
        const LETTERS: [char; 10] = ['a', ',', '[', ']', '"', '\\', ' ', '=', '\n', '한'];
        match random.u8(..if depth == 0 { 2 } else { 6 }) {
            0 => Self::Number([0, 1, -1, i64::MAX, i64::MAX - 1][random.usize(..5)]),
            1 => Self::Word((0..random.u8(..3)).map(|_| LETTERS[random.usize(..10)]).collect()),
            _ => Self::List((0..random.u8(..3)).map(|_| Self::random(random, depth - 1)).collect()),
        }
    }

    fn written(&self, gap: &str) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => format!("{word:?}"),
            Self::List(elements) => {
                let elements: Vec<_> =
                    elements.iter().map(|element| element.written(gap)).collect();
                format!("[{gap}{}]", elements.join(&format!(",{gap}")))
            }
        }
    }

    fn sorted(&self, levels: usize) -> Self {
        match self {
            Self::List(elements) if levels > 0 => {
                let mut elements: Vec<_> =
                    elements.iter().map(|inner| inner.sorted(levels - 1)).collect();
                elements.sort();
                Self::List(elements)
            }
            _ => self.clone(),
        }
    }

    fn shuffled(&self, random: &mut Rng) -> Self {
        let Self::List(elements) = self else { return self.clone() };
        let mut elements: Vec<_> = elements.iter().map(|inner| inner.shuffled(random)).collect();
        random.shuffle(&mut elements);
        Self::List(elements)
    }
}

#[test]
fn both_of_the_sites_forms_give_the_same_values() {
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let [first, second] = [(); 2].map(|()| Model::random(&mut random, 3));
        let gap = ["", " ", "\u{a0}", "\n  "][random.usize(..4)];
        let in_box = format!("{}\n{}\n", first.written(gap), second.written(gap));
        let in_statement = format!("a1 ={gap}{}, b_ = {}", first.written(gap), second.written(gap));
        for text in [in_box, in_statement] {
            let values: Vec<_> =
                parse_all(&text).unwrap().iter().map(|value| value.to_json()).collect();
            assert_eq!(values, [first.written(""), second.written("")], "{text}");
        }
    }
}

#[test]
fn two_values_match_only_if_the_models_are_equal_in_that_order() {
    let mut random = Rng::with_seed(2);
    for _ in 0..5000 {
        let expected = Model::random(&mut random, 2);
        let output = if random.bool() {
            expected.shuffled(&mut random)
        } else {
            Model::random(&mut random, 2)
        };
        for (order, levels) in [(Order::Exact, 0), (Order::AnyOuter, 1), (Order::AnyNested, 9)] {
            let rule = ValueRule { order, ..ValueRule::DEFAULT };
            let [wanted, got] = [expected.written(""), output.written(" ")];
            let is_accepted = first_difference(rule, wanted.as_bytes(), got.as_bytes()).is_none();
            assert_eq!(
                is_accepted,
                expected.sorted(levels) == output.sorted(levels),
                "{wanted} {got}"
            );
        }
    }
}

#[test]
fn only_floats_have_a_tolerance() {
    for (expected, output, is_accepted) in [
        ("2.00000", "2.000009", true),
        ("[0.33333]", "[0.3333333333]", true),
        ("2.0", "2.00002", false),
        ("1000.0", "1000.001", false),
        ("1000000000000", "1000000000001", false),
        ("1.0", "NaN", false),
        ("inf", "1e308", false),
        ("1", "\"1\"", false),
        ("1", "1\n1", false),
        ("[]", "", false),
    ] {
        let difference =
            first_difference(ValueRule::DEFAULT, expected.as_bytes(), output.as_bytes());
        assert_eq!(difference.is_none(), is_accepted, "{expected} {output}");
    }
}

#[test]
fn the_least_loose_order_is_suggested() {
    let suggested =
        |output: &str| looser_order(ValueRule::DEFAULT, b"[[1,2],[3]]", output.as_bytes());
    assert_eq!(suggested("[[3],[1,2]]"), Some(Order::AnyOuter));
    assert_eq!(suggested("[[3],[2,1]]"), Some(Order::AnyNested));
    assert_eq!(suggested("[[3,1],[2]]"), None);
}

#[test]
fn a_value_is_held_to_its_type() {
    const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";
    for (name, text, written) in [
        ("i32", "-007", Ok("-7")),
        ("i32", "2147483648", Err("`2147483648` is not of type i32")),
        ("i64", "1.0", Err("`1.0` is not of type i64")),
        ("Vec<f64>", "[2, 0.50]", Ok("[2.0,0.5]")),
        ("Vec<char>", "['a', \"\\u00e9\", \"\\ud83d\\ude00\"]", Ok("[\"a\",\"é\",\"😀\"]")),
        ("char", "\"ab\"", Err("`\"ab\"` is not of type char")),
        ("String", "\"a\u{a0} b\nc\"", Ok("\"a  bc\"")),
        ("Vec<i32>", "[1,null]", Err("`null` is not of type i32")),
        (TREE, "[1,null,2,null,null]", Ok("[1,null,2]")),
        (TREE, "[1,null,null,2]", Err("a node of the tree has no parent")),
    ] {
        let mut out = String::new();
        let result = Type::from_name(name).unwrap().write(&parse_all(text).unwrap()[0], &mut out);
        assert_eq!(result.as_ref().map(|()| &*out).map_err(|cause| &**cause), written);
    }
    for text in ["[1 2]", "[1,", "\"a", "abc", &"[".repeat(100_000)] {
        assert!(parse_all(text).is_err(), "{text:.20}");
    }
}
