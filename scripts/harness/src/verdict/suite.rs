//! Judges a problem's stored cases.

use super::Verdict;
use super::grade::{Grader, Outcome};
use crate::base::interrupt;
use crate::cases::Case;
use crate::process::Usage;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// The evidence is kept for this many failures of a kind: the first ones.
const FAILURES_KEPT: usize = 4;

pub struct Suite {
    /// In the order of the cases.
    pub results: Vec<CaseResult>,
    /// The checker that judged, if one did.
    pub judged_by: Option<PathBuf>,
    pub checker_accepts_anything: bool,
}

pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub wrote_stderr: bool,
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
    /// `on_progress` hears how many cases are done.
    pub fn run(
        grader: &Grader,
        cases: &[Case],
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        let done = AtomicUsize::new(0);
        let kept = Mutex::new(BTreeMap::<Kind, BTreeMap<usize, Evidence>>::new());
        let numbered: Vec<_> = cases.iter().enumerate().collect();
        let mut results = grader.pool.map(&numbered, |&(place, case)| {
            let mut result =
                CaseResult::new(&case.name, case.read().and_then(|it| grader.grade(it)));
            interrupt::fail_if_interrupted()?;
            if let Some((evidence, kind)) = result.evidence.take().zip(result.verdict.kind()) {
                let mut kept = kept.lock().expect("a worker panicked");
                let earliest = kept.entry(kind).or_default();
                earliest.insert(place, evidence);
                if earliest.len() > FAILURES_KEPT {
                    earliest.pop_last();
                }
            }
            on_progress(done.fetch_add(1, SeqCst) + 1);
            Ok(result)
        })?;
        for (place, evidence) in
            kept.into_inner().expect("a worker panicked").into_values().flatten()
        {
            results[place].evidence = Some(evidence);
        }

        let accepted = results.iter().position(|result| result.verdict == Verdict::Accepted);
        let checker_accepts_anything = match grader.checker.as_ref().zip(accepted) {
            Some((checker, place)) => {
                checker.accepts_anything(&mut *grader.pool.runner()?, &cases[place].read()?)
            }
            None => false,
        };
        let judged_by = grader.checker.as_ref().map(|checker| checker.helper.source.clone());
        Ok(Self { results, judged_by, checker_accepts_anything })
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
        let (verdict, usage, evidence) = match graded {
            Ok(outcome) => {
                (outcome.verdict, outcome.finished.exit.usage, Evidence::Run(outcome.into()))
            }
            Err(cause) => (Verdict::Broken, Usage::default(), Evidence::Fault(cause)),
        };
        Self { name: name.into(), verdict, usage, wrote_stderr, evidence: Some(evidence) }
    }
}
