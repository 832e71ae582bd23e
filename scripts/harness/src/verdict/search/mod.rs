//! The one search for an input that fails a solution. It uses all that the user has given.
//!
//! ```text
//! sources ──> trial ──> Outcome ──> Record ──> the last lines, and the exit status
//! ```
//!
//! The order is: remembered failures, the first small inputs, the extremes, and then ever more
//! inputs until the time is up. When a helper has to be left out, it all starts again.

mod batches;
mod budget;
mod health;
mod helpers;
mod outcome;
mod pace;
mod programs;
mod recall;
mod record;
mod self_checks;
mod shrink;
mod sources;
mod steering;
#[cfg(test)]
mod tests;
mod trial;
mod vetting;

pub use budget::Budget;
pub use outcome::{Cause, Example, Failure, Fault, Origin, Trouble};
pub use programs::Processes;
pub use record::{End, Record};
pub use sources::GENERATOR_SIZES;

use super::run::Run;
use crate::build::Fallible;
use crate::cases::Sample;
use crate::problem::limits::Limits;
use crate::problem::role::Role;
use input::Block;
use outcome::Response;
use programs::Programs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use text::comparison::Comparison;

pub struct Search<'a> {
    pub programs: &'a dyn Programs,
    /// Those that are in use, with their files.
    pub helpers: Vec<(Role, PathBuf)>,
    /// One with no hole.
    pub block: Option<&'a Block>,
    pub samples: &'a [Sample],
    pub source: &'a str,
    pub comparison: Comparison,
    pub limits: Limits,
    pub helper_time: Duration,
    /// The folder of the problem's remembered failures.
    pub failures: PathBuf,
    /// For copy.sh, whose solution is the text to paste.
    pub is_pasted: bool,
    /// Whether an overflow shows. If not, a remembered input that passes may yet fail.
    pub checks_overflow: bool,
    pub budget: Budget,
    pub jobs: usize,
    pub on_progress: &'a (dyn Fn(&str) + Sync),
    pub started: Instant,
    /// For copy.sh: one run for each line that wraps around, and yet gave a right answer.
    pub wraps: Vec<Run>,
    pub learned: Learned,
}

/// What a search finds out about the programs on its way.
#[derive(Default)]
pub struct Learned {
    checker_stands_alone: bool,
    self_checks: Option<self_checks::SelfChecks>,
    pace: Mutex<pace::Pace>,
}

impl Search<'_> {
    /// `faults` are those of the helpers that could not be built.
    pub fn run(mut self, mut faults: Vec<Fault>) -> Fallible<Record> {
        // Even a checker that cannot be used says that several outputs are right.
        let has_checker = self.file(Role::Checker).is_some();
        let is_stress = self.budget.is_stress;
        let mut warnings = Vec::new();
        let mut may_make_inputs = true;
        loop {
            let mut record = Record::default();
            let fault = match faults.pop() {
                Some(fault) => Some(fault),
                None => self.search(&mut record, may_make_inputs, has_checker)?,
            };
            record.end = fault.map(|it| End::HelperBroke(it.into())).or(record.end);
            for wrap in record.wraps.drain(..) {
                wrap.add_to_wraps(&mut self.wraps);
            }
            match &mut record.end {
                Some(End::HelperBroke(fault)) if fault.response(is_stress) != Response::Stop => {
                    let ends_search = fault.response(is_stress) == Response::EndSearch;
                    warnings.push(fault.warning(ends_search));
                    may_make_inputs &= !ends_search;
                    self.helpers.retain(|(role, _)| *role != fault.role);
                    continue;
                }
                // A right answer has since vouched for that line.
                Some(End::Failed(failure))
                    if failure.cause == Cause::Overflow
                        && failure.run.wraps_like_one_of(&self.wraps) =>
                {
                    continue;
                }
                Some(End::Failed(failure)) => self.shrink(failure),
                Some(End::HelperBroke(_)) | None => {}
            }
            self.remember(&mut record)?;
            record.warnings.splice(..0, warnings);
            return Ok(Record { wraps: self.wraps, ..record });
        }
    }

    /// With the helpers as they are now. Returns any fault that the stored cases show in one.
    fn search(
        &mut self,
        record: &mut Record,
        may_make_inputs: bool,
        has_checker: bool,
    ) -> Fallible<Option<Fault>> {
        if let Some(fault) = self.vet(record)? {
            return Ok(Some(fault));
        }
        let needs_self_checks = record.judge.is_none() && !has_checker && self.budget.has_time();
        self.learned.self_checks = needs_self_checks.then(|| self.possible_self_checks());
        if self.budget.size.is_none() {
            self.try_remembered(record)?;
        }
        let has_a_source = self.block.is_some() || self.file(Role::Generator).is_some();
        if record.end.is_none() && may_make_inputs && has_a_source {
            self.try_new_inputs(record)?;
        }
        // Before its word fails a solution, the brute force must agree with all the stored cases.
        let is_wrong =
            matches!(&record.end, Some(End::Failed(failure)) if failure.is_a_wrong_answer());
        Ok(if is_wrong { self.disagreement(None) } else { None })
    }

    fn is_allowed_by_block(&self, input: &[u8]) -> bool {
        self.block.is_some_and(|block| block.misfit(input).is_none())
    }
}
