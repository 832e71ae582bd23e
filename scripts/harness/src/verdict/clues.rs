//! What is found out about a failure after its verdict, and only for one that will be shown.

use super::grade::{Objection, Outcome};
use super::trace::Trace;
use crate::base::text;
use crate::cases::block::InputBlock;
use std::ops::Range;

#[derive(Default)]
pub struct Clues {
    /// Where the input breaks its block.
    pub breach: Option<String>,
    pub failed_test: Option<FailedTest>,
    pub trace: Option<Trace>,
}

/// One of several tests in an input.
pub struct FailedTest {
    pub number: usize,
    pub of: usize,
    pub input: Range<usize>,
}

impl Outcome {
    pub fn consult_block(&mut self, block: &InputBlock) {
        self.clues.breach = block.breach(&self.content.input);
        self.clues.failed_test = self.failed_test(block);
    }

    fn failed_test(&self, block: &InputBlock) -> Option<FailedTest> {
        let Some(Objection::Differs(difference, _)) = &self.objection else { return None };
        let expected = self.content.expected.as_deref()?;
        let tests = block.tests(&self.content.input, expected)?;
        let number = text::position(expected, difference.in_expected?).line;
        Some(FailedTest { number, of: tests.len(), input: tests.get(number - 1)?.clone() })
    }
}
