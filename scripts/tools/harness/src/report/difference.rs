//! Shows the first difference between an output and the expected one.

use super::excerpt;
use super::excerpt::{Excerpt, Focus};
use text::compare::{Difference, first_difference};
use text::comparison::{Comparison, TokenRule};
use text::is_separator;

pub struct Shown {
    pub place: String,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub hint: Option<String>,
}

pub fn show(
    expected: &[u8],
    output: &[u8],
    difference: Difference,
    looser: Option<TokenRule>,
) -> Shown {
    let Difference { in_expected, in_output } = difference;
    let sides = [(expected, in_expected), (output, in_output)];
    let positions = sides.map(|(text, offset)| offset.map(|offset| text::position(text, offset)));
    let place = match &positions {
        [Some(_), Some(place)] => format!("line {}, token {}", place.line, place.token),
        [None, Some(place)] => {
            format!("line {}: the output goes on after the expected end", place.line)
        }
        [Some(place), None] => format!("line {}: the output ends too early", place.line),
        [None, None] => unreachable!("two texts that have both run out do not differ"),
    };

    let has_many_lines = sides.iter().any(|(text, _)| text.trim_ascii_end().contains(&b'\n'));
    let last_line =
        positions.iter().flatten().map(|place| place.line + 1).max().unwrap_or_default();
    let characters = sides.map(|(text, offset)| excerpt::char_at(text, offset?));
    let focus = Focus {
        gutter: if has_many_lines { last_line.to_string().len() } else { 0 },
        shows_spaces: characters.contains(&Some(' ')) && looser == Some(TokenRule::PLAIN),
        has_caret: false,
    };
    Shown {
        place,
        expected: excerpt::around(expected, in_expected, focus),
        got: excerpt::around(output, in_output, Focus { has_caret: true, ..focus }),
        hint: hint(expected, output, characters, looser),
    }
}

fn hint(
    expected: &[u8],
    output: &[u8],
    characters: [Option<char>; 2],
    looser: Option<TokenRule>,
) -> Option<String> {
    let is_odd = |c: char| !c.is_ascii() || (c.is_control() && !is_separator(c as u8));
    Some(match (looser, characters) {
        _ if str::from_utf8(expected).is_err() => {
            "the expected file is not UTF-8, so bytes were compared; save it as UTF-8".into()
        }
        _ if str::from_utf8(output).is_err() => "the output is not UTF-8".into(),
        (_, [_, Some('-')]) if first_difference(Comparison::Tokens(TokenRule::float(0.0)), expected, output).is_none() => {
    "the output has a negative zero; adding 0.0 to the number drops the sign".into()
}
(Some(TokenRule { tolerance: Some(within), .. }), _) => format!(
            "the numbers are close; if the task allows an error, add `//! compare: float {:e}`",
            within.absolute
        ),
        (Some(_), _) if first_difference(Comparison::Lines, expected, output).is_none() => {
    "the line ends in two or more extra spaces, which the judge takes for a presentation error".into()
}
(Some(TokenRule::ANY_CASE), _) => {
            "only case differs; if the judge ignores it, add `//! compare: tokens ignore-case`"
                .into()
        }
        (Some(_), _) => {
            "only spacing differs; if the judge ignores it, add `//! compare: tokens`".into()
        }
        (None, [Some(wanted), Some(got)]) if is_odd(wanted) || is_odd(got) => {
            format!("expected U+{:04X}, got U+{:04X}", wanted as u32, got as u32)
        }
        _ => return None,
    })
}
