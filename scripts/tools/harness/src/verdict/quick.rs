//! When an unoptimised build, which is ready in half the time, may give the verdict.
//!
//! Safe code without floats computes the same either way, only more slowly and with more stack. So
//! a result stands if the run stayed far from every limit, and anything else is judged again on an
//! optimised build.

use super::{Grader, Run};
use crate::build::Program;
use crate::cases::Case;
use crate::problem::Problem;
use crate::process::Ending;
use std::time::Duration;

/// Past this, the optimised build would have been the quicker way.
const MAX_TIME: Duration = Duration::from_millis(100);
const MAX_CASES: usize = 50;
const MAX_DATA_LEN: u64 = 256 * 1024;
/// How the methods of floats are named in a program. Rust leaves some of their results, such as the
/// sign of `0.0.min(-0.0)`, to the optimiser.
const FLOAT_METHODS: [&str; 2] = ["$LT$impl$u20$f64$GT$", "$LT$impl$u20$f32$GT$"];

/// Whether to try an unoptimised build. This avoids a build that [`computes_the_same`] would
/// refuse.
pub fn is_worth_trying(problem: &Problem, cases: &[Case]) -> bool {
    let data_len: u64 = cases.iter().map(|case| case.input_len() + case.answer_len()).sum();
    let is_hopeless = ["unsafe", "f64", "f32"].iter().any(|word| problem.text.contains(word));
    (1..=MAX_CASES).contains(&cases.len()) && data_len <= MAX_DATA_LEN && !is_hopeless
}

pub fn computes_the_same(unoptimised: &Program) -> bool {
    !unoptimised.sources.has_unsafe_code
        && unoptimised.has_symbol(&FLOAT_METHODS).is_ok_and(|has_floats| !has_floats)
}

pub(super) fn with_narrow_limits<'a>(grader: &Grader<'a>) -> Grader<'a> {
    let mut grader = grader.clone();
    let limits = &mut grader.solution.limits;
    limits.time = MAX_TIME.min(limits.time / 10);
    limits.memory /= 4;
    grader
}

pub(super) fn stands(run: &Run) -> bool {
    matches!(run.ending(), Ending::Clean | Ending::Panic(_) | Ending::Code(_))
}
