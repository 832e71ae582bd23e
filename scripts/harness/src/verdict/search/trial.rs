//! Tries the solution on one valid input, with the best judge that there is for it.

use super::Search;
use super::helpers::{Answer, Wait};
use super::outcome::{Cause, Example, Failure, Fault, Origin, Outcome, Signs, Trouble};
use super::programs::Build;
use crate::build::{Fallible, Setback};
use crate::cases::{Content, Input};
use crate::problem::role::Role;
use crate::process::ending::Ending;
use crate::verdict::Verdict;
use crate::verdict::run::{Objection, Run};
use std::time::Duration;
use text::compare;
use text::comparison::Comparison;

/// Two programs that each toss a coin agree with themselves this often once in 16 million times.
const REPEATS_OF_A_DIFFERENCE: usize = 12;

/// One input, and what is to be done for it.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub input: &'a Input,
    pub origin: &'a Origin,
    pub wait: Wait,
    /// The overflows that a right answer has vouched for.
    pub wraps: &'a [Run],
}

impl Search<'_> {
    /// An error is an interruption, or the machine's fault.
    pub(super) fn try_input(&self, trial: Trial) -> Fallible<Outcome> {
        match self.complaint(trial.input) {
            Ok(None) => self.try_valid_input(trial),
            Ok(Some(reason)) => Ok(Outcome::Rejected(reason)),
            Err(cause) => self.helper_broke(cause, trial, None),
        }
    }

    pub(super) fn try_valid_input(&self, trial: Trial) -> Fallible<Outcome> {
        let mut run = match self.run_solution(trial) {
            Ok(run) => run,
            Err(cause) => return self.helper_broke(cause, trial, None),
        };
        if run.verdict.is_failure() {
            let cause = self.cause_of_failure(&mut run, trial)?;
            return Ok(failed(run, cause, trial));
        }
        let mut signs = Signs::default();
        if self.is_pasted && run.dialogue.is_none() {
            let checked = self.programs.solution(Build::Checked, run.content.clone())?;
            if checked.ending().is_overflow() {
                signs.wrap = Some(checked.into());
            } else if let Some(difference) = self.difference_from_pasted(checked, &run) {
                return Ok(failed(difference, Cause::PasteDiffers, trial));
            }
        }
        let new_wrap = signs.wrap.as_ref().filter(|wrap| !wrap.wraps_like_one_of(trial.wraps));
        let must_be_vouched_for = new_wrap.is_some();
        let wait =
            trial.wait.max(if must_be_vouched_for { Wait::Patiently } else { Wait::Briefly });
        if let Err(cause) = self.judge_output(&mut run, wait) {
            match signs.wrap.filter(|_| must_be_vouched_for) {
                Some(wrap) => return Ok(failed(*wrap, Cause::Overflow, trial)),
                None => return self.helper_broke(cause, trial, Some(&run)),
            }
        }
        let example = Example::of(&run, trial.origin);
        Ok(match (run.verdict, signs.wrap.take()) {
            (Verdict::Accepted, wrap) => Outcome::Agreed(example, Signs { wrap, ..signs }),
            (_, Some(wrap)) if must_be_vouched_for => failed(*wrap, Cause::Overflow, trial),
            (Verdict::NotJudged, wrap) => {
                let suspicion = self.suspicion(trial.input, &run.finished.stdout);
                Outcome::Uncompared(example, Signs { wrap, suspicion })
            }
            _ => failed(run, Cause::Verdict, trial),
        })
    }

    fn run_solution(&self, Trial { input, origin, wait, .. }: Trial) -> Fallible<Run> {
        let mut content = Content::unstored(input.clone(), None);
        // An interactor is given the answer before the dialogue starts.
        if self.file(Role::Interactor).is_some() {
            content.expected = self.answer(input, Duration::ZERO, wait)?;
        }
        let is_extreme = matches!(origin, Origin::Extreme(_));
        self.programs.solution(if is_extreme { Build::Measured } else { Build::Hurried }, content)
    }

    fn judge_output(&self, run: &mut Run, wait: Wait) -> Fallible<()> {
        let time = run.finished.exit.usage.time();
        if run.dialogue.is_none() {
            run.content.expected = self.answer(&run.content.input, time, wait)?;
        }
        let has_judge = run.content.expected.is_some() || self.learned.checker_stands_alone;
        if run.verdict == Verdict::NotJudged && has_judge {
            run.conclude(self.programs.objection(&run.content, &run.finished.stdout)?);
        }
        Ok(())
    }

    fn answer(&self, input: &[u8], time_taken: Duration, wait: Wait) -> Fallible<Option<Vec<u8>>> {
        match self.ask_brute(input, time_taken, wait)? {
            Answer::Given(answer) => Ok(Some(answer)),
            Answer::Crashed(finished) if !self.pace().is_far_larger_than_any_answered(input) => {
                Err(self.failure_of(Role::BruteForce, finished))
            }
            Answer::Crashed(_) | Answer::Beyond => Ok(None),
        }
    }

    /// Also adds the brute force's answer, so that the input can become a case.
    fn cause_of_failure(&self, run: &mut Run, Trial { input, .. }: Trial) -> Fallible<Cause> {
        let is_panic = matches!(run.ending(), Ending::Panic(_));
        if run.dialogue.is_some() {
            return Ok(Cause::Verdict);
        } else if self.is_pasted && is_panic && self.output(Build::Checked, input).is_some() {
            return Ok(Cause::OnlyPastePanics);
        }
        match self.ask_brute(input, Duration::ZERO, Wait::Briefly)? {
            Answer::Given(answer) => run.content.expected = Some(answer),
            Answer::Crashed(_) if run.verdict == Verdict::RuntimeError => {
                return Ok(Cause::BothCrash);
            }
            Answer::Crashed(_) | Answer::Beyond => {}
        }
        Ok(Cause::Verdict)
    }

    /// A failure, if the workspace's build and the pasted text do different things each time.
    fn difference_from_pasted(&self, checked: Run, pasted: &Run) -> Option<Run> {
        let (input, printed) = (&pasted.content.input, &pasted.finished.stdout);
        let expected = checked.finished.exit.is_clean().then_some(checked.finished.stdout.clone());
        let happens_again = |_| {
            self.output(Build::Checked, input) == expected
                && self.output(Build::Hurried, input).as_ref() == Some(printed)
        };
        if checked.finished.exit.excess.is_some()
            || expected.as_ref() == Some(printed)
            || !(0..REPEATS_OF_A_DIFFERENCE).all(happens_again)
        {
            return None;
        }
        let Some(expected) = expected else { return Some(checked) };
        let comparison = match self.comparison {
            tolerant @ Comparison::Tokens(rule) if rule.tolerance.is_some() => tolerant,
            _ => Comparison::Lines,
        };
        let difference = compare::first_difference(comparison, &expected, printed)?;
        Some(Run {
            verdict: Verdict::WrongAnswer,
            content: Content::unstored(input.clone(), Some(expected)),
            finished: pasted.finished.clone(),
            objection: Some(Objection::Differs(difference, comparison)),
            ..checked
        })
    }

    /// What the solution prints, if it ends cleanly.
    pub(super) fn output(&self, build: Build, input: &[u8]) -> Option<Vec<u8>> {
        let content = Content::unstored(Input::new(input.into()), None);
        let run = self.programs.solution(build, content).ok()?;
        run.finished.exit.is_clean().then_some(run.finished.stdout)
    }

    pub(super) fn helper_broke(
        &self,
        cause: Setback,
        trial: Trial,
        run: Option<&Run>,
    ) -> Fallible<Outcome> {
        let Setback::HelperFailed(broken) = &cause else { return Err(cause) };
        let helper = self.helpers.iter().find(|(_, file)| *file == broken.source);
        Ok(Outcome::HelperBroke(Box::new(Fault {
            origin: Some(trial.origin.clone()),
            input: Some(trial.input.clone()),
            example: run.map(|run| Example::of(run, trial.origin)),
            ..Fault::new(helper.map_or(Role::Checker, |it| it.0), Trouble::OnAnInput, cause)
        })))
    }
}

fn failed(run: Run, cause: Cause, Trial { origin, .. }: Trial) -> Outcome {
    let origin = origin.clone();
    Outcome::Failed(Box::new(Failure { run, cause, origin, was_cut_down: false, file: None }))
}
