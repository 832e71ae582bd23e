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

use super::Verdict;
use super::run::Run;
use super::warning::Warning;
use crate::build::Fallible;
use crate::cases::Sample;
use crate::problem::limits::Limits;
use crate::problem::role::Role;
use input::Block;
use outcome::Response;
use programs::Programs;
use sources::{Recipe, Sources};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use text::comparison::Comparison;

/// So many inputs come before the extremes, if a quarter of the time allows.
const SMALL_INPUTS: usize = 48;
/// Small batches let the answers steer sooner, and large ones keep every core busy.
const BATCH_SIZES: std::ops::RangeInclusive<usize> = 16..=2048;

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
    /// `faults` are those of the helpers that could not be built, and `wraps` are the overflows that
    /// the stored cases vouch for.
    pub fn run(mut self, mut faults: Vec<Fault>, mut wraps: Vec<Run>) -> Fallible<Record> {
        // Even a checker that cannot be used says that several outputs are right.
        let has_checker = self.file(Role::Checker).is_some();
        let is_stress = self.budget.is_stress;
        let mut warnings = Vec::new();
        let mut may_make_inputs = true;
        loop {
            let mut record = Record { wraps, ..Record::default() };
            match faults.pop() {
                Some(fault) => record.end = Some(End::HelperBroke(fault.into())),
                None => self.search(&mut record, may_make_inputs, has_checker)?,
            }
            match &record.end {
                Some(End::HelperBroke(fault)) if fault.response(is_stress) != Response::Stop => {
                    let ends_search = fault.response(is_stress) == Response::EndSearch;
                    warnings.push(fault.warning(ends_search));
                    may_make_inputs &= !ends_search;
                    self.helpers.retain(|(role, _)| *role != fault.role);
                }
                // A right answer in the same batch has vouched for that line.
                Some(End::Failed(failure))
                    if failure.cause == Cause::Overflow
                        && failure.run.wraps_like_one_of(&record.wraps) => {}
                _ => {
                    self.remember(&mut record)?;
                    record.warnings.splice(..0, warnings);
                    return Ok(record);
                }
            }
            wraps = record.wraps;
        }
    }

    /// With the helpers as they are now.
    fn search(
        &mut self,
        record: &mut Record,
        may_make_inputs: bool,
        has_checker: bool,
    ) -> Fallible<()> {
        if let Some(fault) = self.vet(record)? {
            record.end = Some(End::HelperBroke(fault.into()));
            return Ok(());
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
        let Some(End::Failed(failure)) = &mut record.end else { return Ok(()) };
        // Before its word fails a solution, the brute force must agree with all the stored cases.
        if failure.cause == Cause::Verdict
            && failure.run.verdict == Verdict::WrongAnswer
            && let Some(fault) = self.disagreement(None)
        {
            record.end = Some(End::HelperBroke(fault.into()));
            return Ok(());
        }
        (self.on_progress)("found a failure; looking for a smaller one");
        self.shrink(failure, &record.wraps);
        Ok(())
    }

    fn try_new_inputs(&self, record: &mut Record) -> Fallible<()> {
        let time =
            if record.judge.is_some() { self.budget.with_judge } else { self.budget.without_judge };
        let mut sources = Sources::new(self, time);
        let started = Instant::now();
        while sources.turns < SMALL_INPUTS && started.elapsed() < time / 4 {
            if !self.try_next_batch(&mut sources, record, started + time)? {
                break;
            }
        }
        let has_extremes = self.budget.size.is_none() && record.end.is_none();
        if let Some(block) = self.block.filter(|_| has_extremes) {
            let extremes = block.extremes().into_iter().map(|it| Recipe::Extreme(it.into()));
            self.try_batch(extremes.collect(), &mut sources, record, None)?;
            record.warnings.extend(block.notes().into_iter().map(Warning::note));
        }
        // The extremes may take long, but never all of the time.
        let deadline = (self.started + time).max(Instant::now() + time / 2);
        while record.end.is_none() && self.try_next_batch(&mut sources, record, deadline)? {}
        if record.end.is_none() {
            self.shrink_suspicions(record);
            self.check_health(record, sources.all_listed());
        }
        Ok(())
    }

    /// Whether it is worth going on.
    fn try_next_batch(
        &self,
        sources: &mut Sources,
        record: &mut Record,
        deadline: Instant,
    ) -> Fallible<bool> {
        let size = (sources.turns / 3).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
        let recipes = Vec::from_iter((0..size).map_while(|_| sources.next(&record.starts)));
        Ok(!recipes.is_empty() && self.try_batch(recipes, sources, record, Some(deadline))?)
    }
}
