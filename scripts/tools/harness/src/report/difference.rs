//! Shows the first difference between an output and the expected one.

use super::excerpt::{self, Excerpt, Focus};
use crate::verdict::Clues;
use text::compare::{Difference, first_difference};
use text::comparison::{Comparison, Order, TokenRule};
use text::is_separator;

pub struct Shown {
    /// None for a function's answer, which is one value.
    pub place: Option<String>,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub hint: Option<String>,
}

pub fn show(
    expected: &[u8],
    output: &[u8],
    difference: Difference,
    comparison: Comparison,
    clues: &Clues,
) -> Shown {
    let Difference { in_expected, in_output } = difference;
    let sides = [(expected, in_expected), (output, in_output)];
    let positions = sides.map(|(text, offset)| offset.map(|offset| text::position(text, offset)));
    let place = match &positions {
        _ if matches!(comparison, Comparison::Values(_)) => None,
        [Some(_), Some(place)] => Some(format!("line {}, token {}", place.line, place.token)),
        [None, Some(place)] => {
            Some(format!("line {}: the output goes on after the expected end", place.line))
        }
        [Some(place), None] => Some(format!("line {}: the output ends too early", place.line)),
        [None, None] => None,
    };

    let has_many_lines = sides.iter().any(|(text, _)| text.trim_ascii_end().contains(&b'\n'));
    let last_line =
        positions.iter().flatten().map(|place| place.line + 1).max().unwrap_or_default();
    let characters = sides.map(|(text, offset)| excerpt::char_at(text, offset?));
    let focus = Focus {
        gutter: if has_many_lines { last_line.to_string().len() } else { 0 },
        shows_spaces: characters.contains(&Some(' '))
            && clues.looser_rule == Some(TokenRule::PLAIN),
        has_caret: false,
    };
    Shown {
        place,
        expected: excerpt::around(expected, in_expected, focus),
        got: excerpt::around(output, in_output, Focus { has_caret: true, ..focus }),
        hint: hint(expected, output, characters, clues),
    }
}

/// `characters` are the first two that differ.
fn hint(
    expected: &[u8],
    output: &[u8],
    characters: [Option<char>; 2],
    clues: &Clues,
) -> Option<String> {
    if str::from_utf8(expected).is_err() {
        return Some(
            "the expected file is not UTF-8, so bytes were compared; save it as UTF-8".into(),
        );
    }
    if str::from_utf8(output).is_err() {
        return Some("the output is not UTF-8".into());
    }
    let as_numbers = Comparison::Tokens(TokenRule::float(0.0));
    if characters[1] == Some('-') && first_difference(as_numbers, expected, output).is_none() {
        return Some(
            "the output has a negative zero; adding 0.0 to the number drops the sign".into(),
        );
    }
    if let Some(order) = clues.looser_order {
        let rule = if order == Order::AnyNested { "any-order nested" } else { "any-order" };
        return Some(format!("only the order differs; if any is right, add `//! compare: {rule}`"));
    }
    if let Some(rule) = clues.looser_rule {
        return Some(suggestion_of(rule));
    }
    let is_odd = |c: char| !c.is_ascii() || (c.is_control() && !is_separator(c as u8));
    let [wanted, got] = [characters[0]?, characters[1]?];
    (is_odd(wanted) || is_odd(got))
        .then(|| format!("expected U+{:04X}, got U+{:04X}", wanted as u32, got as u32))
}

fn suggestion_of(rule: TokenRule) -> String {
    match rule {
        TokenRule { tolerance: Some(within), .. } => {
            format!(
                "the numbers are close; if the task allows an error, add `//! compare: float {:e}`",
                within.absolute
            )
        }
        TokenRule::ANY_CASE => {
            "only case differs; if the judge ignores it, add `//! compare: tokens ignore-case`"
                .into()
        }
        _ => "only spacing differs; if the judge ignores it, add `//! compare: tokens`".into(),
    }
}
