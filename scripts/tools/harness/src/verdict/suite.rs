//! Judges a problem's stored cases.

use super::{Grader, Run, Verdict, quick};
use crate::base::shown;
use crate::build::{CheckError, Fallible};
use crate::cases::Case;
use crate::process::Usage;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use text::compare::first_difference;
use text::comparison::Comparison;

/// The details are kept for this many failures of a kind: the first ones.
const FAILURES_KEPT: usize = 4;

pub struct Suite {
    /// In the order of the cases.
    pub results: Vec<CaseResult>,
    pub is_quick: bool,
    /// The helper that judged, if one did.
    pub judged_by: Option<PathBuf>,
}

pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub wrote_stderr: bool,
    /// Whether it was accepted with a line that ends in two or more extra spaces.
    pub is_padded: bool,
    /// Whether the solution said nothing to its interactor.
    was_silent: bool,
    pub details: Option<Fallible<Box<Run>>>,
}

impl Verdict {
    /// All failures are of one kind. Each kind is kept apart, so that many of one cannot hide
    /// another.
    pub fn kind(self) -> Self {
        if self.is_failure() { Self::WrongAnswer } else { self }
    }
}

impl Suite {
    /// `is_quick` is for an unoptimised build. `on_progress` hears how many cases are done.
    /// None if a quick build cannot settle some case.
    pub fn run(
        grader: &Grader,
        cases: &[Case],
        is_quick: bool,
        keeps_passes: bool,
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Fallible<Option<Self>> {
        let grader = &if is_quick { quick::with_narrow_limits(grader) } else { grader.clone() };
        let is_unsettled = AtomicBool::new(false);
        let done = AtomicUsize::new(0);
        let kept = Mutex::new(BTreeMap::<Verdict, BTreeMap<usize, _>>::new());
        let numbered: Vec<_> = cases.iter().enumerate().collect();
        let results = grader.pool.map(&numbered, |&(place, case)| {
            if is_unsettled.load(SeqCst) || grader.pool.interrupt.is_pending() {
                return None;
            }
            let graded =
                case.read().map_err(CheckError::from).and_then(|content| grader.grade(content));
            if is_quick && graded.as_ref().is_ok_and(|run| !quick::stands(run)) {
                is_unsettled.store(true, SeqCst);
                return None;
            }
            let mut result = CaseResult::new(&case.name, graded);
            let kind = result.verdict.kind();
            let details = result.details.take();
            if kind != Verdict::Accepted || keeps_passes {
                let mut kept = kept.lock().expect("a worker panicked");
                let earliest = kept.entry(kind).or_default();
                earliest.insert(place, details);
                if earliest.len() > FAILURES_KEPT {
                    earliest.pop_last();
                }
            }
            on_progress(done.fetch_add(1, SeqCst) + 1);
            Some(result)
        });
        grader.pool.interrupt.fail_if_pending()?;
        let Some(mut results) = results.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let kept = kept.into_inner().expect("a worker panicked");
        for (place, details) in kept.into_values().flatten() {
            results[place].details = details;
        }

        let referee = grader.interactor.as_ref().or(grader.checker.as_ref());
        let judged_by = referee.map(|referee| referee.helper.source.clone());
        Ok(Some(Self { results, is_quick, judged_by }))
    }

    /// A warning, if the helper that judged seems to accept anything.
    pub fn warning_of_a_lax_referee(&self, grader: &Grader, cases: &[Case]) -> Option<String> {
        let accepted =
            self.results.iter().position(|result| result.verdict == Verdict::Accepted)?;
        let referee = shown(self.judged_by.as_ref()?);
        let what = if self.results.iter().all(|result| result.was_silent) {
            "accepts a solution that says nothing"
        } else if grader.interactor.is_none()
            && grader.accepts_anything(&cases[accepted].read().ok()?)
        {
            "also accepts an empty output and a nonsense one"
        } else {
            return None;
        };
        Some(format!("{referee} {what}, so its AC proves little"))
    }

    /// Returns the failures whose details were kept.
    pub fn failures(&mut self) -> impl Iterator<Item = &mut Run> {
        self.results.iter_mut().filter_map(|result| match &mut result.details {
            Some(Ok(run)) if run.verdict.is_failure() => Some(&mut **run),
            _ => None,
        })
    }
}

impl CaseResult {
    pub fn new(name: &str, graded: Fallible<Run>) -> Self {
        let run = graded.as_ref().ok();
        Self {
            name: name.into(),
            verdict: run.map_or(Verdict::Broken, |run| run.verdict),
            usage: run.map(|run| run.finished.exit.usage).unwrap_or_default(),
            wrote_stderr: run.is_some_and(|run| !run.finished.stderr.is_empty()),
            is_padded: run.is_some_and(is_padded),
            was_silent: run
                .and_then(|run| run.dialogue.as_ref())
                .is_some_and(|dialogue| dialogue.exchanges == 0),
            details: Some(graded.map(Box::new)),
        }
    }
}

fn is_padded(run: &Run) -> bool {
    let Some(expected) = &run.content.expected else { return false };
    let matches =
        |comparison| first_difference(comparison, expected, &run.finished.stdout).is_none();
    run.verdict == Verdict::Accepted
        && !matches(Comparison::UnpaddedLines)
        && matches(Comparison::Lines)
}
