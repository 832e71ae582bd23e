//! Takes the outcomes of a search, in the order of their inputs. What a command says of the search,
//! and its exit status, follow from this record alone.

use super::rare_answers::RareAnswers;
use super::{Example, Failure, Fault, Origin, Outcome, Signs, Suspicion, Warning};
use crate::problem::Role;
use crate::verdict::{Run, Verdict};
use std::path::PathBuf;

#[derive(Default)]
pub struct Record {
    /// The helper that tells a right answer from a wrong one: a brute force, a checker or an
    /// interactor.
    pub oracle: Option<(Role, PathBuf)>,
    /// Whether the inputs were guessed, so that a failure gives no verdict.
    pub is_guessed: bool,
    /// How many inputs ran, were compared, and were boundary inputs.
    pub ran: usize,
    pub agreed: usize,
    pub boundaries: usize,
    /// How many inputs the validator rejected, and what it said about the first.
    pub rejected: usize,
    pub complaint: Option<String>,
    /// The boundary inputs that could not be generated, each with the reason.
    pub lost_boundaries: Vec<(String, &'static str)>,
    /// Set if every input that the block allows was tried. It holds any words that qualify that
    /// claim.
    pub completeness: Option<&'static str>,
    pub smallest: Option<Example>,
    pub largest: Option<Example>,
    pub largest_agreed: Option<Example>,
    pub slowest: Option<Example>,
    /// The slowest example's run, if it took over half of the time limit.
    pub slow_run: Option<Box<Run>>,
    pub most_memory: Option<Example>,
    /// Whether the validator let through nothing near the length of the longest inputs.
    pub were_the_largest_rejected: bool,
    /// The largest size that was compared, with its name.
    pub extent: Option<(String, i128)>,
    pub do_outputs_differ: bool,
    /// Why a search that found nothing says little, if it does.
    pub weakness: Option<String>,
    pub rare_answers: RareAnswers,
    pub has_brute_crashed: bool,
    pub suspicions: Vec<Suspicion>,
    pub warnings: Vec<Warning>,
    pub end: Option<End>,
}

/// What ends a search before its time.
pub enum End {
    Failed(Box<Failure>),
    HelperBroke(Box<Fault>),
}

impl Record {
    pub fn take(&mut self, outcome: Outcome, is_stress: bool) {
        match outcome {
            Outcome::Ran(example, signs) => {
                self.count(example);
                self.note(signs);
            }
            Outcome::Rejected(reason) => {
                self.rejected += 1;
                self.complaint.get_or_insert(reason);
            }
            Outcome::Unmade(Origin::Boundary(name), why) => self.lost_boundaries.push((name, why)),
            Outcome::Unmade(..) => {}
            Outcome::Failed(failure) => {
                self.ran += 1;
                self.end = Some(End::Failed(failure));
            }
            Outcome::HelperBroke(mut fault) => {
                if fault.ends_the_search(is_stress) {
                    self.end = Some(End::HelperBroke(fault));
                    return;
                }
                if let Some(example) = fault.example.take() {
                    self.count(example);
                }
                if !std::mem::replace(&mut self.has_brute_crashed, true) {
                    let what =
                        format!("{}, so such inputs were not compared", fault.cause.headline());
                    self.warnings.push(Warning::new(what).on(&fault.input.unwrap_or_default()));
                }
            }
        }
    }

    /// Returns the verdict that ended the search, or None if it found nothing that counts.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.end.as_ref().filter(|_| !self.is_guessed)? {
            End::Failed(failure) => Some(failure.run.verdict),
            End::HelperBroke(_) => Some(Verdict::Broken),
        }
    }

    /// Whether the search can pass a solution that has no stored case. A checker cannot, since no
    /// stored answer has tested it.
    pub fn confirms_the_solution(&self) -> bool {
        self.agreed > 0 && !matches!(self.oracle, Some((Role::Checker, _)))
    }

    /// Whether something could judge the failure's input as a stored case.
    pub fn can_be_a_case(&self, failure: &Failure) -> bool {
        let needs_no_answer = matches!(self.oracle, Some((Role::Checker | Role::Interactor, _)));
        let has_answer = failure.run.content.expected.is_some();
        !self.is_guessed
            && failure.cause == super::Cause::Verdict
            && (has_answer || needs_no_answer)
    }

    fn count(&mut self, example: Example) {
        self.ran += 1;
        self.boundaries += usize::from(matches!(example.origin, Origin::Boundary(_)));
        self.do_outputs_differ |=
            self.largest.as_ref().is_some_and(|it| it.output != example.output);
        self.rare_answers.note(&example);
        let is_larger =
            |a: &Example, b: &Example| (a.input_len, &a.input) > (b.input_len, &b.input);
        keep(&mut self.largest, &example, is_larger);
        keep(&mut self.smallest, &example, |a, b| is_larger(b, a));
        keep(&mut self.slowest, &example, |a, b| a.usage.time() > b.usage.time());
        keep(&mut self.most_memory, &example, |a, b| a.usage.memory > b.usage.memory);
        if example.is_compared {
            self.agreed += 1;
            keep(&mut self.largest_agreed, &example, is_larger);
        }
    }

    fn note(&mut self, Signs { suspicion, slow_run }: Signs) {
        let time = |run: &Run| run.finished.exit.usage.time();
        if slow_run.as_deref().map(time) > self.slow_run.as_deref().map(time) {
            self.slow_run = slow_run;
        }
        let is_new = |new: &Suspicion| self.suspicions.iter().all(|it| it.question != new.question);
        self.suspicions.extend(suspicion.filter(is_new));
    }
}

fn keep(best: &mut Option<Example>, new: &Example, beats: impl Fn(&Example, &Example) -> bool) {
    if best.as_ref().is_none_or(|best| beats(new, best)) {
        *best = Some(new.clone());
    }
}
