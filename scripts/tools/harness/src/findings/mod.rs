//! All that was found out about one problem, and what that adds up to.

pub mod last_status;
pub mod passed_search;

use crate::base::Status;
use crate::build::{CheckError, Fallible};
use crate::search::Record;
use crate::verdict::{Suite, Verdict};
use passed_search::PassedSearch;

#[derive(Default)]
pub struct Findings {
    /// How many stored cases were selected.
    pub cases: usize,
    pub suite: Option<Suite>,
    /// Whether the solution fails and is still the unchanged template.
    pub is_not_started: bool,
    /// Whether the judge lacks something that it uses.
    pub needs_inlining: bool,
    pub record: Option<Record>,
    /// An earlier search that stands in for a new one.
    pub reused_search: Option<PassedSearch>,
    /// The error that stopped the checks early, if there was one.
    pub error: Option<CheckError>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

/// A problem's status, in one word.
#[derive(Clone, Copy, PartialEq)]
pub enum ProblemStatus {
    Judged(Verdict),
    DoesNotCompile,
    NotStarted,
}

/// Whatever stands in the way of a pass counts as failed, so `0 failed` always means success.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub status: Status,
    /// Whether a guessed input shows a difference, which only the user can rule on.
    pub has_guessed_difference: bool,
}

impl ProblemStatus {
    pub fn word(self) -> &'static str {
        match self {
            Self::Judged(Verdict::Accepted) => "passed",
            Self::Judged(verdict) => verdict.word(),
            Self::DoesNotCompile => "CE",
            Self::NotStarted => "not started",
        }
    }
}

impl Findings {
    pub fn of_error(error: CheckError) -> Self {
        Self { error: Some(error), ..Self::default() }
    }

    pub fn status(&self) -> ProblemStatus {
        match &self.error {
            Some(CheckError::Compile(_)) => ProblemStatus::DoesNotCompile,
            Some(_) => ProblemStatus::Judged(Verdict::Broken),
            None if self.is_not_started => ProblemStatus::NotStarted,
            None => {
                let failed =
                    self.verdicts().into_iter().find(|&verdict| verdict != Verdict::Accepted);
                ProblemStatus::Judged(failed.unwrap_or(Verdict::Accepted))
            }
        }
    }

    pub fn passed(&self) -> bool {
        self.status() == ProblemStatus::Judged(Verdict::Accepted)
    }

    pub fn has_warnings(&self) -> bool {
        !self.warnings.is_empty() || self.record.as_ref().is_some_and(Record::has_warnings)
    }

    pub fn has_guessed_difference(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.guessed_difference().is_some())
    }

    /// Keeps the error of a step, after which no other runs.
    pub fn keep_error<T>(&mut self, result: Fallible<T>) -> Option<T> {
        result.map_err(|error| self.error = Some(error)).ok()
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        tally.add(self);
        tally
    }

    /// A clean search counts as a pass only where it stands in for stored cases.
    fn verdicts(&self) -> Vec<Verdict> {
        let results = self.suite.iter().flat_map(|suite| &suite.results);
        let mut verdicts: Vec<_> = results.map(|result| result.verdict).collect();
        if let Some(record) = &self.record {
            let stands_in = self.cases == 0 && self.error.is_none();
            match record.verdict() {
                Some(verdict) => verdicts.push(verdict),
                None if stands_in => verdicts.push(Verdict::Accepted),
                None => {}
            }
        }
        verdicts
    }
}

impl Tally {
    pub fn add(&mut self, findings: &Findings) {
        for verdict in findings.verdicts() {
            match verdict {
                Verdict::Accepted => self.passed += 1,
                Verdict::Broken => self.fail(1, Status::Broken),
                _ => self.fail(1, Status::Failed),
            }
        }
        self.has_guessed_difference |= findings.has_guessed_difference();
        if let Some(error) = &findings.error {
            let never_run = if findings.suite.is_none() { findings.cases } else { 0 };
            self.fail(never_run.max(1), error.status());
        }
    }

    fn fail(&mut self, cases: usize, status: Status) {
        self.failed += cases;
        self.status = self.status.max(status);
    }
}
