//! Tries the solution on one input, with the best judge that there is for it.

use super::brute::{Answer, Brute, Need};
use super::evidence::{Cause, Doubt, Work};
use super::ledger::Ledger;
use crate::build::{Fallible, Setback};
use crate::cases::{Content, Input};
use crate::process::ending::Ending;
use crate::verdict::Verdict;
use crate::verdict::grade::Grader;
use crate::verdict::outcome::{Objection, Outcome};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use text::compare;
use text::comparison::Comparison;

/// Two programs that each toss a coin agree with themselves this often once in 16 million times.
const REPEATS_OF_A_DIFFERENCE: usize = 12;

pub struct Judging<'a> {
    pub grader: &'a Grader<'a>,
    /// The same, but for its rough peak of memory.
    pub quick_grader: Grader<'a>,
    /// For copy.sh: the workspace's own build, with overflow checks, beside the pasted text.
    pub workspace_build: Option<Grader<'a>>,
    pub brute: Option<&'a Brute>,
    pub checker_stands_alone: bool,
    pub is_strict: bool,
    pub ledger: &'a Ledger,
    /// Set once a helper has shown that it cannot be trusted.
    pub is_distrusted: AtomicBool,
    pub is_output_random: AtomicBool,
}

pub struct Trial {
    pub outcome: Outcome,
    pub cause: Cause,
}

impl Judging<'_> {
    pub fn try_input(&self, input: &Input, need: Need, needs_exact_peak: bool) -> Fallible<Trial> {
        let grader = if needs_exact_peak { self.grader } else { &self.quick_grader };
        let mut content = Content::unstored(input.clone(), None);
        if self.grader.interactor.is_some() {
            content.expected = self.answer(self.ask_brute(input, Duration::ZERO, need)?, input)?;
            let outcome = self.ledger.timed(Work::Solution, || grader.grade(content))?;
            return Ok(Trial { outcome, cause: Cause::Verdict });
        }
        let mut outcome = self.ledger.timed(Work::Solution, || grader.run(content, None))?;
        let time = outcome.finished.exit.usage.time();
        if outcome.verdict.is_failure() {
            let answer = self.ask_brute(input, Duration::ZERO, need)?;
            let both_crash = outcome.verdict == Verdict::RuntimeError && answer.is_a_crash();
            if let Answer::Given(answer) = answer {
                outcome.content.expected = Some(answer);
            }
            let cause = if self.is_the_pastes_own_panic(&outcome) {
                Cause::OnlyPastePanics
            } else if both_crash {
                Cause::BothCrash
            } else {
                Cause::Verdict
            };
            return Ok(Trial { outcome, cause });
        }
        if let Some(trial) =
            self.ledger.timed(Work::Solution, || self.try_workspace_build(&outcome))?
        {
            return Ok(trial);
        }
        outcome.content.expected = self.answer(self.ask_brute(input, time, need)?, input)?;
        if outcome.content.expected.is_some() || self.checker_stands_alone {
            self.judge_output(&mut outcome)?;
        }
        Ok(Trial { outcome, cause: Cause::Verdict })
    }

    /// What the solution prints, if it ends cleanly.
    pub fn output(&self, input: &[u8]) -> Option<Vec<u8>> {
        output_of(&self.quick_grader, input)
    }

    fn ask_brute(&self, input: &[u8], solution_time: Duration, need: Need) -> Fallible<Answer> {
        match self.brute.filter(|_| !self.is_distrusted.load(SeqCst)) {
            Some(brute) => self
                .ledger
                .timed(Work::Judge, || brute.ask(self.grader.pool, input, solution_time, need)),
            None => Ok(Answer::Beyond(None)),
        }
    }

    fn answer(&self, answer: Answer, input: &[u8]) -> Fallible<Option<Vec<u8>>> {
        match answer {
            Answer::Given(answer) => return Ok(Some(answer)),
            Answer::Crashed(fault) if self.is_strict => return Err(Setback::HelperFailed(fault)),
            Answer::Crashed(fault) => {
                self.ledger.doubt(Doubt::BruteCrashed(fault.source, input.into()))
            }
            Answer::Beyond(_) => {}
        }
        Ok(None)
    }

    fn judge_output(&self, outcome: &mut Outcome) -> Fallible<()> {
        if self.is_distrusted.load(SeqCst) {
            return Ok(());
        }
        match self.ledger.timed(Work::Judge, || self.grader.judge_output(outcome)) {
            // Without its checker, a problem's answers cannot be compared with the brute force's either.
            Err(Setback::HelperFailed(fault)) if !self.is_strict => {
                self.is_distrusted.store(true, SeqCst);
                self.ledger
                    .doubt(Doubt::Unusable(fault.source.clone(), Setback::HelperFailed(fault)));
                Ok(())
            }
            judged => judged,
        }
    }

    fn is_the_pastes_own_panic(&self, pasted: &Outcome) -> bool {
        let ends_cleanly = |grader| output_of(grader, &pasted.content.input).is_some();
        matches!(pasted.ending(), Ending::Panic(_))
            && self.workspace_build.as_ref().is_some_and(ends_cleanly)
    }

    /// A failure, if the workspace's build overflows or is seen to mean something else.
    fn try_workspace_build(&self, pasted: &Outcome) -> Fallible<Option<Trial>> {
        let Some(grader) = &self.workspace_build else { return Ok(None) };
        let (input, printed) = (&pasted.content.input, &pasted.finished.stdout);
        let own = grader.run(pasted.content.clone(), None)?;
        if own.ending().is_overflow() {
            return Ok(Some(Trial { outcome: own, cause: Cause::Overflow }));
        } else if own.finished.exit.excess.is_some() || self.is_output_random.load(SeqCst) {
            return Ok(None);
        }
        let expected = own.finished.exit.is_clean().then_some(own.finished.stdout.clone());
        if expected.as_ref() == Some(printed) {
            return Ok(None);
        }
        for _ in 0..REPEATS_OF_A_DIFFERENCE {
            if output_of(grader, input) != expected || self.output(input).as_ref() != Some(printed)
            {
                self.is_output_random.store(true, SeqCst);
                return Ok(None);
            }
        }
        let Some(expected) = expected else {
            return Ok(Some(Trial { outcome: own, cause: Cause::PasteDiffers }));
        };
        let comparison = match self.grader.comparison(&pasted.content)? {
            tolerant @ Comparison::Tokens(rule) if rule.tolerance.is_some() => tolerant,
            _ => Comparison::Lines,
        };
        let Some(difference) = compare::first_difference(comparison, &expected, printed) else {
            return Ok(None);
        };
        let outcome = Outcome {
            verdict: Verdict::WrongAnswer,
            content: Content::unstored(input.clone(), Some(expected)),
            finished: pasted.finished.clone(),
            objection: Some(Objection::Differs(difference, comparison)),
            ..own
        };
        Ok(Some(Trial { outcome, cause: Cause::PasteDiffers }))
    }
}

fn output_of(grader: &Grader, input: &[u8]) -> Option<Vec<u8>> {
    let outcome = grader.run(Content::unstored(Input::new(input.into()), None), None).ok()?;
    outcome.finished.exit.is_clean().then_some(outcome.finished.stdout)
}
