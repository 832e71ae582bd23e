//! Cuts a failing input down with the help of its block, keeping the failure the same.

use super::Verdict;
use super::grade::Outcome;
use crate::base::interrupt;
use crate::input::{Block, Oracle};
use crate::process::ending::Ending;
use anyhow::Result;
use std::mem::discriminant;
use std::time::{Duration, Instant};

/// A longer input that breaks a limit does so by its size, and cutting it down would only leave
/// one that is on the edge and fails now and then.
const MAX_LEN_OVER_A_LIMIT: usize = 1024;

struct SameFailure<'a> {
    smallest: Outcome,
    grade: &'a dyn Fn(&[u8]) -> Option<Outcome>,
    deadline: Instant,
}

/// `grade` gives None for an input that it cannot judge.
pub fn smallest_like(
    block: &Block,
    failure: Outcome,
    budget: Duration,
    grade: &dyn Fn(&[u8]) -> Option<Outcome>,
) -> Result<Outcome> {
    let input = failure.content.input.clone();
    let broke_a_limit = !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    if broke_a_limit && input.len() > MAX_LEN_OVER_A_LIMIT {
        return Ok(failure);
    }
    let mut oracle = SameFailure { smallest: failure, grade, deadline: Instant::now() + budget };
    block.shrink(&input, &mut oracle);
    interrupt::fail_if_interrupted()?;
    Ok(oracle.smallest)
}

impl Oracle for SameFailure<'_> {
    fn still_fails(&mut self, input: &[u8]) -> bool {
        let Some(outcome) = (self.grade)(input) else { return false };
        let has_same_cause = match (outcome.ending(), self.smallest.ending()) {
            (Ending::Panic(new), Ending::Panic(old)) => new.place == old.place,
            (new, old) => discriminant(&new) == discriminant(&old),
        };
        let is_same = outcome.verdict == self.smallest.verdict && has_same_cause;
        if is_same {
            self.smallest = outcome;
        }
        is_same
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && interrupt::fail_if_interrupted().is_ok()
    }
}
