//! Takes the outcomes of a search, in the order of their inputs. What a command says of the search,
//! and its exit status, follow from this record alone.

use super::{Blocks, Cause, Example, Failure, Fault, Origin, Outcome, Signs, Suspicion};
use crate::problem::Role;
use crate::verdict::{Run, Verdict};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default)]
pub struct Record {
    pub oracle: Option<Oracle>,
    /// Set if the inputs were guessed, so that a failure gives no verdict.
    pub guesses: Option<Guesses>,
    pub counts: Counts,
    pub examples: Examples,
    pub coverage: Coverage,
    pub suspicions: Vec<Suspicion>,
    pub warnings: Vec<Warning>,
    pub end: Option<End>,
}

/// The helper that tells a right answer from a wrong one: a brute force, a checker or an interactor.
pub struct Oracle {
    pub role: Role,
    pub file: PathBuf,
}

pub struct Guesses {
    /// What every input kept to.
    pub assumptions: Vec<String>,
    /// The guesses that the failing input breaks.
    pub broken: Vec<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub ran: usize,
    /// Of those, how many were compared, and how many were at the limits.
    pub agreed: usize,
    pub boundaries: usize,
    pub rejected: usize,
    brute_crashes: usize,
}

#[derive(Default)]
pub struct Examples {
    pub smallest: Option<Example>,
    pub largest: Option<Example>,
    pub largest_agreed: Option<Example>,
    pub slowest: Option<Example>,
    /// The slowest example's run, if it took over half of the time limit.
    pub slow_run: Option<Box<Run>>,
    pub most_memory: Option<Example>,
    pub do_outputs_differ: bool,
}

/// How much of what the problem allows was tried.
#[derive(Default)]
pub struct Coverage {
    /// How long it had searched when its last whole batch ended. None if that was before the end of
    /// the boundary inputs.
    pub time: Option<Duration>,
    /// Set if every input that the block allows was tried. It holds any words that qualify that
    /// claim.
    pub completeness: Option<&'static str>,
    /// The largest size that was compared, with its name.
    pub extent: Option<(String, i128)>,
    /// What the validator said about the first input that it rejected.
    pub complaint: Option<String>,
    /// Whether the validator let through nothing near the length of the longest inputs.
    pub were_the_largest_rejected: bool,
    /// The boundary inputs that could not be generated, each with the reason.
    pub lost_boundaries: Vec<(String, &'static str)>,
    /// Why a search that found nothing says little, if it does.
    pub weakness: Option<String>,
}

/// What ends a search before its time.
pub enum End {
    Failed(Box<Failure>),
    HelperBroke(Box<Fault>),
}

/// What the user should know, though it fails nothing.
pub struct Warning {
    /// A sentence that starts with the file or the line that it is about, if there is one.
    pub what: String,
    pub input: Option<Vec<u8>>,
    /// A note tells of the ordinary, and a warning of what may be wrong.
    pub is_note: bool,
}

impl Record {
    pub fn new(blocks: &Blocks) -> Self {
        let guesses = match blocks {
            Blocks::Guessed(guessed) => {
                Some(Guesses { assumptions: guessed.assumptions.clone(), broken: Vec::new() })
            }
            Blocks::None | Blocks::Stated(_) => None,
        };
        Self { guesses, ..Self::default() }
    }

    pub fn take(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Ran(example, signs) => {
                self.count(&example);
                self.note(signs);
            }
            Outcome::Rejected(reason) => {
                self.counts.rejected += 1;
                self.coverage.complaint.get_or_insert(reason);
            }
            Outcome::Unmade(Origin::Boundary(name), why) => {
                self.coverage.lost_boundaries.push((name, why))
            }
            Outcome::Unmade(..) => {}
            Outcome::Failed(failure) => {
                self.counts.ran += 1;
                self.end = Some(End::Failed(failure));
            }
            Outcome::HelperBroke(fault) if fault.ends_the_search => {
                self.end = Some(End::HelperBroke(fault))
            }
            Outcome::HelperBroke(fault) => self.note_brute_crash(*fault),
        }
    }

    pub fn note_broken_guesses(&mut self, blocks: &Blocks) {
        if let (Some(guesses), Some(End::Failed(failure))) = (&mut self.guesses, &self.end) {
            guesses.broken = blocks
                .guesses_broken_by(&failure.run.content.input)
                .into_iter()
                .map(String::from)
                .collect();
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.end {
            Some(End::Failed(failure)) => Some(failure),
            _ => None,
        }
    }

    /// The failure, if its input is only a guess.
    pub fn guessed_difference(&self) -> Option<&Failure> {
        self.guesses.as_ref().and(self.failure())
    }

    /// Returns the verdict that ended the search, or None if it found nothing that counts.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.end.as_ref()? {
            End::Failed(_) if self.guesses.is_some() => None,
            End::Failed(failure) => Some(failure.run.verdict),
            End::HelperBroke(_) => Some(Verdict::Broken),
        }
    }

    /// Whether it has found anything, or has anything to warn of.
    pub fn has_warnings(&self) -> bool {
        self.end.is_some()
            || self.warnings.iter().any(|warning| !warning.is_note)
            || self.coverage.weakness.is_some()
            || self.examples.slow_run.is_some()
    }

    pub fn oracle_role(&self) -> Option<Role> {
        self.oracle.as_ref().map(|oracle| oracle.role)
    }

    /// Whether the search can pass a solution that has no stored case. A checker cannot, since no
    /// stored answer has tested it.
    pub fn confirms_the_solution(&self) -> bool {
        self.counts.agreed > 0 && self.oracle_role() != Some(Role::Checker)
    }

    /// Whether something could judge the failure's input as a stored case.
    pub fn can_be_a_case(&self, failure: &Failure) -> bool {
        let needs_no_answer = matches!(self.oracle_role(), Some(Role::Checker | Role::Interactor));
        let has_answer = failure.run.content.expected.is_some();
        self.verdict().is_some()
            && failure.cause == Cause::Verdict
            && (has_answer || needs_no_answer)
    }

    fn count(&mut self, example: &Example) {
        self.counts.ran += 1;
        self.counts.boundaries += usize::from(example.origin.is_at_the_limits());
        self.counts.agreed += usize::from(example.is_compared);
        self.examples.offer(example);
    }

    fn note(&mut self, Signs { suspicion, slow_run }: Signs) {
        let time = |run: &Run| run.finished.exit.usage.time();
        if slow_run.as_deref().map(time) > self.examples.slow_run.as_deref().map(time) {
            self.examples.slow_run = slow_run;
        }
        if let Some(suspicion) = suspicion
            && self.suspicions.iter().all(|known| known.mistake != suspicion.mistake)
        {
            self.suspicions.push(suspicion);
        }
    }

    fn note_brute_crash(&mut self, fault: Fault) {
        if let Some(example) = &fault.example {
            self.count(example);
        }
        self.counts.brute_crashes += 1;
        if self.counts.brute_crashes == 1 {
            let what = format!("{}, so such inputs were not compared", fault.cause.headline());
            self.warnings.push(Warning::new(what).on(&fault.input.unwrap_or_default()));
        }
    }
}

impl Examples {
    fn offer(&mut self, example: &Example) {
        self.do_outputs_differ |=
            self.largest.as_ref().is_some_and(|largest| largest.output != example.output);
        let is_larger =
            |a: &Example, b: &Example| (a.input_len, &a.input) > (b.input_len, &b.input);
        keep(&mut self.largest, example, is_larger);
        keep(&mut self.smallest, example, |a, b| is_larger(b, a));
        keep(&mut self.slowest, example, |a, b| a.usage.time() > b.usage.time());
        keep(&mut self.most_memory, example, |a, b| a.usage.memory > b.usage.memory);
        if example.is_compared {
            keep(&mut self.largest_agreed, example, is_larger);
        }
    }
}

fn keep(best: &mut Option<Example>, new: &Example, beats: impl Fn(&Example, &Example) -> bool) {
    if best.as_ref().is_none_or(|best| beats(new, best)) {
        *best = Some(new.clone());
    }
}

impl Warning {
    pub fn new(what: String) -> Self {
        Self { what, input: None, is_note: false }
    }

    pub fn note(what: String) -> Self {
        Self { is_note: true, ..Self::new(what) }
    }

    pub fn on(self, input: &[u8]) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}
