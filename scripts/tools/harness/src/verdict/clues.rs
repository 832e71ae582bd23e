//! Finds what the texts of a failure tell about it.

use super::run::FailedTest;
use super::{Objection, Run};
use input::Block;
use text::compare;

pub fn add_clues(failure: &mut Run, block: Option<&Block>) {
    let Run { content, finished, objection, clues, .. } = failure;
    if let (Some(Objection::Differs(difference, comparison)), Some(expected)) =
        (objection, &content.expected)
    {
        clues.looser_rule = compare::looser_rule(*comparison, expected, &finished.stdout);
        // A single token is nearly always a count or a yes or no, of which only one is right.
        let has_many_tokens = expected.trim_ascii().iter().any(u8::is_ascii_whitespace);
        clues.has_the_expected_shape = clues.looser_rule.is_none()
            && has_many_tokens
            && text::has_same_shape(expected, &finished.stdout);
        let lines = text::line_breaks(expected.trim_ascii_end()) + 1;
        clues.failed_test = block.filter(|_| lines > 1).and_then(|block| {
            let tests = block.tests(&content.input, lines)?;
            let number = text::position(expected, difference.in_expected?).line;
            Some(FailedTest { number, of: tests.len(), input: tests.get(number - 1)?.clone() })
        });
    }
}
