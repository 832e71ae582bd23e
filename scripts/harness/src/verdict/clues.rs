//! Finds what the texts of a failure tell about it.

use super::run::{FailedTest, Objection, Run};
use crate::cases::block::InputBlock;
use text::compare;

pub fn add_clues(failure: &mut Run, block: Option<&InputBlock>) {
    let Run { content, finished, objection, clues, .. } = failure;
    clues.breach = block.and_then(|block| block.breach(&content.input));
    if let (Some(Objection::Differs(difference, comparison)), Some(expected)) =
        (objection, &content.expected)
    {
        clues.looser_rule = compare::looser_rule(*comparison, expected, &finished.stdout);
        let is_yes_or_no =
            [&b"yes"[..], b"no"].iter().any(|it| expected.trim_ascii().eq_ignore_ascii_case(it));
        clues.has_the_expected_shape = clues.looser_rule.is_none()
            && !is_yes_or_no
            && text::has_same_shape(expected, &finished.stdout);
        clues.failed_test = block.and_then(|block| {
            let tests = block.tests(&content.input, expected)?;
            let number = text::position(expected, difference.in_expected?).line;
            Some(FailedTest { number, of: tests.len(), input: tests.get(number - 1)?.clone() })
        });
    }
}
