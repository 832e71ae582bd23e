//! When an unoptimised build, which is ready in half the time, may give the verdict.
//!
//! Safe code computes the same either way, only more slowly and with more stack. So a result stands
//! if the run stayed far from every limit, and anything else is judged again on an optimised build.

use super::grade::{Grader, Outcome};
use crate::cases::Case;
use crate::problem::Problem;
use crate::process::ending::Ending;
use std::time::Duration;

/// Past this, the optimised build would have been the quicker way.
const MAX_TIME: Duration = Duration::from_millis(100);
const MAX_CASES: usize = 50;
const MAX_DATA_LEN: u64 = 256 * 1024;

pub fn may_suffice(problem: &Problem, cases: &[Case]) -> bool {
    let data_len: u64 = cases.iter().map(|case| case.input_len() + case.answer_len()).sum();
    cases.len() <= MAX_CASES && data_len <= MAX_DATA_LEN && !problem.text.contains("unsafe")
}

pub(super) fn with_narrow_limits<'a>(grader: &Grader<'a>) -> Grader<'a> {
    let mut grader = grader.clone();
    grader.limits.time = MAX_TIME.min(grader.limits.time / 10);
    grader.limits.memory /= 4;
    grader
}

pub(super) fn stands(outcome: &Outcome) -> bool {
    matches!(outcome.ending(), Ending::Clean | Ending::Panic(_) | Ending::Code(_))
}
