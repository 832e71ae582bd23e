//! The one search for an input that fails a solution. It uses all that the user has given.
//!
//! ```text
//! sources ──> trial ──> Outcome ──> Record ──> the last lines, and the exit status
//! ```
//!
//! The order is: remembered failures, the first small inputs, the boundary inputs, and then ever
//! more inputs until the time is up.

mod batches;
mod blocks;
mod boundaries;
mod brute_force;
mod budget;
mod clock;
mod earlier_failures;
mod health;
mod helper_checks;
mod helpers;
mod modulus;
mod outcome;
mod programs;
mod rare_answers;
mod record;
mod schedule;
mod self_checks;
mod shrink;
mod sources;
#[cfg(test)]
mod tests;
mod trial;
mod worst_cases;

pub use blocks::Blocks;
pub use budget::Budget;
pub use outcome::{Cause, Example, Failure, Fault, Origin};
pub use programs::Processes;
pub use record::{Counts, End, Examples, Guesses, Oracle, Record, Warning};
pub use sources::GENERATOR_SIZES;

use crate::base::Interrupt;
use crate::build::Fallible;
use crate::cases::Sample;
use crate::problem::{Limits, Role};
use brute_force::{Answer, BruteForce, Wait};
use budget::{OnBruteCrash, Policy};
use clock::Clock;
use earlier_failures::EarlierFailures;
use helpers::Helpers;
use outcome::{Outcome, Signs};
use programs::{Build, Programs};
use self_checks::{SelfChecks, Suspicion};
use std::path::PathBuf;
use std::time::Duration;
use text::comparison::Comparison;
use trial::Trial;

/// What a search is given.
pub struct Search<'a> {
    pub programs: &'a dyn Programs,
    pub solution: Subject<'a>,
    /// The helpers that are in use, with their files.
    pub helpers: Vec<(Role, PathBuf)>,
    pub helper_time: Duration,
    pub blocks: &'a Blocks,
    pub samples: &'a [Sample],
    /// The folder of the problem's remembered failures.
    pub failures: PathBuf,
    pub budget: Budget,
    pub jobs: usize,
    pub interrupt: &'a Interrupt,
    pub on_progress: &'a (dyn Fn(&str) + Sync),
}

/// The solution that is searched.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub source: &'a str,
    pub comparison: Comparison,
    pub limits: Limits,
    /// Whether it is a text to paste that has code inlined.
    pub is_inlined: bool,
    /// Whether an overflow shows. If not, a remembered input that passes may yet fail.
    pub checks_overflow: bool,
}

impl Search<'_> {
    /// A helper that fails on the stored cases is an error. An interruption is none: the record then
    /// has what was done before it.
    pub fn run(&self) -> Fallible<Record> {
        let policy = Policy::new(&self.budget, self.blocks);
        let clock = Clock::start(self.programs, &self.budget);
        let helpers = Helpers::new(self.programs, &self.helpers, self.helper_time);
        let brute = BruteForce::new(self, &helpers, &policy, &clock);

        let mut record = Record::new(self.blocks);
        record.warnings.extend(helper_checks::check_validator(&helpers, self.samples)?);
        helper_checks::check_brute(
            self,
            &helpers,
            &brute,
            &clock.timer(self.budget.with_oracle / 4),
        )?;
        let checker_stands_alone = helper_checks::can_checker_stand_alone(self, &helpers, &policy);
        record.oracle = helpers.oracle(checker_stands_alone);
        let has_checker = helpers.has(Role::Checker);
        if has_checker && record.oracle.is_none() {
            let what = "cannot judge without an answer from a brute force";
            record.warnings.push(Warning::note(helpers.about(Role::Checker, what)));
        }

        // Even a checker that cannot be used says that several outputs are right.
        let has_self_checks = record.oracle.is_none() && !has_checker && self.budget.has_time();
        let trial = Trial {
            programs: self.programs,
            solution: self.solution,
            blocks: self.blocks,
            helpers: &helpers,
            brute: &brute,
            on_brute_crash: policy.on_brute_crash,
            checker_stands_alone,
            self_checks: has_self_checks.then(|| SelfChecks::new(self)),
        };
        let earlier =
            EarlierFailures { folder: &self.failures, trial: &trial, blocks: self.blocks };
        if policy.tries_remembered_failures {
            earlier.try_all(&mut record)?;
        }
        if record.end.is_none() {
            schedule::try_new_inputs(self, &trial, &policy, &clock, &mut record)?;
        }

        let shrinker =
            shrink::Shrinker { search: self, trial: &trial, policy: &policy, clock: &clock };
        match &mut record.end {
            Some(End::Failed(failure)) => {
                brute.lift_deadline();
                // Before its answer fails a solution, the brute force must agree with every stored
                // case.
                if failure.is_a_wrong_answer() {
                    helper_checks::check_brute(self, &helpers, &brute, &|| true)?;
                }
                shrinker.shrink(failure);
            }
            Some(End::HelperBroke(_)) => {}
            None => {
                brute.ensure_it_ever_answered()?;
                shrinker.shrink_suspicions(&mut record.suspicions);
                health::assess(self, &trial, &policy, clock.now(), &mut record);
            }
        }
        record.note_broken_guesses(self.blocks);
        if policy.remembers_failures {
            earlier.remember(&mut record)?;
        }
        Ok(record)
    }
}
