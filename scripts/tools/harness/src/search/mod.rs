//! The one search for an input that fails a solution. It uses all that the user has given.
//!
//! ```text
//! sources ──> trial ──> Outcome ──> Record ──> the last lines, and the exit status
//! ```
//!
//! The order is: remembered failures, the first small inputs, the boundary inputs, and then ever
//! more inputs until the time is up.

mod batches;
mod brute_timing;
mod budget;
mod earlier_failures;
mod health;
mod helper_checks;
mod helpers;
mod modulus;
mod outcome;
mod programs;
mod rare_answers;
mod record;
mod self_checks;
mod shrink;
mod sources;
#[cfg(test)]
mod tests;
mod trial;
mod warning;
mod worst_cases;

pub use budget::Budget;
pub use outcome::{Cause, Example, Failure, Fault, Origin};
pub use programs::Processes;
pub use record::{End, Record};
pub use sources::GENERATOR_SIZES;
pub use warning::Warning;

use crate::build::Fallible;
use crate::cases::Sample;
use crate::problem::{Limits, Role};
use helpers::{Answer, Wait};
use input::Block;
use outcome::{Outcome, Signs, Suspicion};
use programs::{Build, Programs};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use text::comparison::Comparison;

pub struct Search<'a> {
    pub programs: &'a dyn Programs,
    /// The helpers that are in use, with their files.
    pub helpers: Vec<(Role, PathBuf)>,
    /// The block, unless it still has a `?`.
    pub block: Option<&'a Block>,
    /// Whether its limits are guessed from the stored cases. Its inputs may then be invalid.
    pub is_guessed: bool,
    pub samples: &'a [Sample],
    pub source: &'a str,
    pub comparison: Comparison,
    pub limits: Limits,
    pub helper_time: Duration,
    /// The folder of the problem's remembered failures.
    pub failures: PathBuf,
    /// Whether the solution is a text to paste that has code inlined.
    pub is_inlined: bool,
    /// Whether an overflow shows. If not, a remembered input that passes may yet fail.
    pub checks_overflow: bool,
    pub budget: Budget,
    pub jobs: usize,
    pub on_progress: &'a (dyn Fn(&str) + Sync),
    pub started: Instant,
    pub learned: Learned,
}

/// What a search finds out about the programs on its way.
#[derive(Default)]
pub struct Learned {
    checker_stands_alone: bool,
    self_checks: Option<self_checks::SelfChecks>,
    brute_timing: Mutex<brute_timing::BruteTiming>,
}

impl Search<'_> {
    /// A helper that fails on the stored cases is an error.
    pub fn run(mut self) -> Fallible<Record> {
        let mut record = Record { is_guessed: self.is_guessed, ..Record::default() };
        self.check_helpers(&mut record)?;
        // Even a checker that cannot be used says that several outputs are right.
        if record.oracle.is_none() && self.file(Role::Checker).is_none() && self.budget.has_time() {
            self.learned.self_checks = Some(self.possible_self_checks());
        }
        if self.budget.size.is_none() && !self.is_guessed {
            self.try_remembered(&mut record)?;
        }
        if record.end.is_none() {
            self.try_new_inputs(&mut record)?;
        }
        if let Some(End::Failed(failure)) = &mut record.end {
            // Before its answer fails a solution, the brute force must agree with every stored
            // case.
            if failure.is_a_wrong_answer() {
                self.check_brute(None)?;
            }
            self.shrink(failure);
        }
        if !self.is_guessed {
            self.remember(&mut record)?;
        }
        Ok(record)
    }

    fn is_allowed_by_block(&self, input: &[u8]) -> bool {
        self.block.is_some_and(|block| block.mismatch(input).is_none())
    }
}
