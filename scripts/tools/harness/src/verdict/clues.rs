//! Finds what the texts of a failure tell about it.

use super::run::FailedTest;
use super::{Objection, Run};
use input::Block;
use text::compare::{self, Difference};
use text::comparison::Comparison;

pub fn add_clues(failure: &mut Run, block: Option<&Block>) {
    let Run { content, finished, objection, clues, .. } = failure;
    if let (Some(Objection::Differs(difference, comparison)), Some(expected)) =
        (objection, &content.expected)
    {
        let output = &finished.stdout;
        if let Comparison::Values(rule) = *comparison {
            clues.looser_order = text::value::compare::looser_order(rule, expected, output);
            clues.may_be_another_answer = clues.looser_order.is_none()
                && expected.starts_with(b"[")
                && output.len() == expected.len();
            return;
        }
        clues.looser_rule = compare::looser_rule(*comparison, expected, output);
        clues.may_be_another_answer =
            clues.looser_rule.is_none() && looks_like_another_answer(expected, output, *difference);
        let lines = text::line_breaks(expected.trim_ascii_end()) + 1;
        if lines > 1
            && let Some(tests) = block.and_then(|block| block.tests(&content.input, lines))
            && let Some(offset) = difference.in_expected
        {
            let number = text::position(expected, offset).line;
            clues.failed_test = tests.get(number - 1).map(|input| FailedTest {
                number,
                of: tests.len(),
                input: input.clone(),
            });
        }
    }
}

/// A construction may differ in its length too. But a lone number is nearly always a count, of which
/// only one is right, and whether there is an answer at all is never a matter of choice.
fn looks_like_another_answer(expected: &[u8], output: &[u8], difference: Difference) -> bool {
    const RULINGS: [&str; 5] = ["yes", "no", "-1", "possible", "impossible"];
    let (Some(in_expected), Some(in_output)) = (difference.in_expected, difference.in_output)
    else {
        return false;
    };
    let is_a_ruling = |text: &[u8], offset: usize| {
        let line = text[text::line_start(text, offset)..text::line_end(text, offset)].trim_ascii();
        RULINGS.iter().any(|ruling| line.eq_ignore_ascii_case(ruling.as_bytes()))
    };
    let is_a_lone_number =
        str::from_utf8(expected.trim_ascii()).is_ok_and(|text| text.parse::<f64>().is_ok());
    !is_a_lone_number && !is_a_ruling(expected, in_expected) && !is_a_ruling(output, in_output)
}
