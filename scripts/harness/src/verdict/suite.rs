//! Judges a problem's stored cases.

use super::grade::{Grader, Outcome};
use super::{Verdict, quick};
use crate::base::interrupt;
use crate::cases::Case;
use crate::process::Usage;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// The evidence is kept for this many failures of a kind: the first ones.
const FAILURES_KEPT: usize = 4;

#[derive(Clone, Copy)]
pub struct Scope {
    /// Whether the solution is an unoptimised build.
    pub is_quick: bool,
    /// Whether the evidence is wanted for accepted cases too.
    pub keeps_passes: bool,
}

pub struct Suite {
    /// In the order of the cases.
    pub results: Vec<CaseResult>,
    pub is_quick: bool,
    pub is_interactive: bool,
    /// The helper that judged, if one did, and whether it seems to accept anything.
    pub judged_by: Option<PathBuf>,
    pub is_lax: bool,
}

pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub wrote_stderr: bool,
    /// In a dialogue.
    was_silent: bool,
    pub evidence: Option<Evidence>,
}

pub enum Evidence {
    Run(Box<Outcome>),
    Fault(anyhow::Error),
}

/// Failures come in kinds, so that many of one kind cannot hide another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Failed,
    NotJudged,
    Broken,
}

impl Verdict {
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Accepted => None,
            Self::NotJudged => Some(Kind::NotJudged),
            Self::Broken => Some(Kind::Broken),
            _ => Some(Kind::Failed),
        }
    }
}

impl Suite {
    /// `on_progress` hears how many cases are done. None if a quick build cannot settle some case.
    pub fn run(
        grader: &Grader,
        cases: &[Case],
        scope: Scope,
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Option<Self>> {
        let grader =
            &if scope.is_quick { quick::with_narrow_limits(grader) } else { grader.clone() };
        let is_unsettled = AtomicBool::new(false);
        let done = AtomicUsize::new(0);
        let kept = Mutex::new(BTreeMap::<Option<Kind>, BTreeMap<usize, Evidence>>::new());
        let numbered: Vec<_> = cases.iter().enumerate().collect();
        let results = grader.pool.map(&numbered, |&(place, case)| {
            if is_unsettled.load(SeqCst) {
                return Ok(None);
            }
            let graded = case.read().and_then(|content| grader.grade(content));
            interrupt::fail_if_interrupted()?;
            if scope.is_quick && graded.as_ref().is_ok_and(|outcome| !quick::stands(outcome)) {
                is_unsettled.store(true, SeqCst);
                return Ok(None);
            }
            let mut result = CaseResult::new(&case.name, graded);
            let kind = result.verdict.kind();
            if let Some(evidence) =
                result.evidence.take().filter(|_| kind.is_some() || scope.keeps_passes)
            {
                let mut kept = kept.lock().expect("a worker panicked");
                let earliest = kept.entry(kind).or_default();
                earliest.insert(place, evidence);
                if earliest.len() > FAILURES_KEPT {
                    earliest.pop_last();
                }
            }
            on_progress(done.fetch_add(1, SeqCst) + 1);
            Ok(Some(result))
        })?;
        let Some(mut results) = results.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        for (place, evidence) in
            kept.into_inner().expect("a worker panicked").into_values().flatten()
        {
            results[place].evidence = Some(evidence);
        }

        let accepted = results.iter().position(|result| result.verdict == Verdict::Accepted);
        let is_lax = match (&grader.interactor, &grader.checker, accepted) {
            (Some(_), _, Some(_)) => results.iter().all(|result| result.was_silent),
            (None, Some(checker), Some(place)) => {
                checker.accepts_anything(&mut *grader.pool.runner()?, &cases[place].read()?)
            }
            _ => false,
        };
        let referee = grader.interactor.as_ref().or(grader.checker.as_ref());
        let judged_by = referee.map(|referee| referee.helper.source.clone());
        let is_interactive = grader.interactor.is_some();
        Ok(Some(Self { results, is_quick: scope.is_quick, is_interactive, judged_by, is_lax }))
    }

    /// Those whose evidence was kept.
    pub fn failures(&mut self) -> impl Iterator<Item = &mut Outcome> {
        self.results.iter_mut().filter_map(|result| match &mut result.evidence {
            Some(Evidence::Run(outcome)) if outcome.verdict.is_failure() => Some(&mut **outcome),
            _ => None,
        })
    }

    pub fn all_passed(&self) -> bool {
        self.results.iter().all(|result| result.verdict == Verdict::Accepted)
    }
}

impl CaseResult {
    pub fn new(name: &str, graded: Result<Outcome>) -> Self {
        let wrote_stderr = graded.as_ref().is_ok_and(|outcome| !outcome.finished.stderr.is_empty());
        let was_silent = graded
            .as_ref()
            .is_ok_and(|it| it.talk.as_ref().is_some_and(|talk| talk.exchanges == 0));
        let (verdict, usage, evidence) = match graded {
            Ok(outcome) => {
                (outcome.verdict, outcome.finished.exit.usage, Evidence::Run(outcome.into()))
            }
            Err(cause) => (Verdict::Broken, Usage::default(), Evidence::Fault(cause)),
        };
        Self {
            name: name.into(),
            verdict,
            usage,
            wrote_stderr,
            was_silent,
            evidence: Some(evidence),
        }
    }
}
