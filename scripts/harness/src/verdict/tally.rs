//! Adds up verdicts to a count and an exit status.

use super::Verdict;
use super::extremes::Extremes;
use super::suite::Suite;
use crate::base::Status;
use crate::build::CompileError;

/// Whatever stands in the way of a pass counts as failed, so `0 failed` always means success.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub status: Status,
}

impl Tally {
    pub fn add_suite(&mut self, suite: &Suite) {
        suite.results.iter().for_each(|result| self.add(result.verdict));
    }

    /// Clean ones are not passes, since nothing checked their answers.
    pub fn add_extremes(&mut self, extremes: &Extremes) {
        if let Extremes::Failed(failed) = extremes {
            self.add(failed.outcome.verdict);
        }
    }

    fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Accepted => self.passed += 1,
            Verdict::Broken => self.fail(1, Status::Broken),
            _ => self.fail(1, Status::Failed),
        }
    }

    /// For something that kept these cases from running at all.
    pub fn add_setback(&mut self, cases: usize, cause: &anyhow::Error) {
        self.fail(cases.max(1), status_of(cause));
    }

    fn fail(&mut self, cases: usize, status: Status) {
        self.failed += cases;
        self.status = self.status.max(status);
    }
}

/// A solution that does not compile has a verdict. Any other setback is a broken set-up.
pub fn status_of(setback: &anyhow::Error) -> Status {
    if setback.is::<CompileError>() { Status::Failed } else { Status::Broken }
}
