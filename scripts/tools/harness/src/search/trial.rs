//! Tries the solution on one input, and has its answer checked by the brute force or the checker if
//! there is one.

use super::{Answer, Build, Cause, Example, Failure, Fault, Origin, Outcome, Search, Signs, Wait};
use crate::build::{CheckError, Fallible};
use crate::cases::{Content, Input};
use crate::problem::Role;
use crate::process::Ending;
use crate::verdict::{Objection, Run, Verdict};
use std::time::Duration;
use text::compare;
use text::comparison::Comparison;

/// A difference must come again this many times. Two programs that each toss a coin would do that
/// once in 16 million.
const REPEATS_OF_A_DIFFERENCE: usize = 12;
const DISCARDED: &str = "a helper failed on the guessed input";

impl Search<'_> {
    /// Validates one input and tries the solution on it. An error means an interruption or a fault
    /// of the machine.
    pub(super) fn try_input(
        &self,
        input: &Input,
        origin: &Origin,
        wait: Wait,
    ) -> Fallible<Outcome> {
        match self.complaint(input) {
            Ok(None) => {}
            Ok(Some(complaint)) => return Ok(Outcome::Rejected(complaint)),
            Err(cause) => return self.helper_broke(cause, input, origin, None),
        }
        let failed = |run, cause| {
            let origin = origin.clone();
            Ok(Outcome::Failed(
                Failure { run, cause, origin, was_shrunk: false, file: None }.into(),
            ))
        };
        let mut run = match self.run_solution(input, origin, wait) {
            Ok(None) => return Ok(Outcome::Unmade(origin.clone(), DISCARDED)),
            Ok(Some(run)) => run,
            Err(cause) => return self.helper_broke(cause, input, origin, None),
        };
        if run.verdict.is_failure() {
            let cause = self.cause_of_failure(&mut run, input)?;
            return failed(run, cause);
        }
        if self.is_inlined && run.dialogue.is_none() {
            let original = self.programs.solution(Build::Original, run.content.clone())?;
            if let Some(difference) = self.difference_from_pasted(original, &run) {
                return failed(difference, Cause::PasteDiffers);
            }
        }
        let judged = self.judge_output(&mut run, wait);
        let example = Example::of(&run, origin);
        if let Err(cause) = judged {
            return self.helper_broke(cause, input, origin, Some(example));
        } else if run.verdict.is_failure() {
            return failed(run, Cause::Verdict);
        }
        let suspicion = self.suspicion(input, &run.finished.stdout);
        let slow_run = (example.usage.time() > self.limits.time / 2).then(|| run.into());
        Ok(Outcome::Ran(example, Signs { suspicion, slow_run }))
    }

    /// None if the input is guessed, and the brute force has no answer for it.
    fn run_solution(&self, input: &Input, origin: &Origin, wait: Wait) -> Fallible<Option<Run>> {
        let mut content = Content::unstored(input.clone(), None);
        // An interactor is given the answer before the dialogue starts.
        if self.is_guessed || self.file(Role::Interactor).is_some() {
            content.expected = self.answer(input, Duration::ZERO, wait)?;
        }
        if self.is_guessed && content.expected.is_none() {
            return Ok(None);
        }
        let build =
            if matches!(origin, Origin::Boundary(_)) { Build::Measured } else { Build::Hurried };
        self.programs.solution(build, content).map(Some)
    }

    fn judge_output(&self, run: &mut Run, wait: Wait) -> Fallible<()> {
        let time = run.finished.exit.usage.time();
        if run.dialogue.is_none() && run.content.expected.is_none() {
            run.content.expected = self.answer(&run.content.input, time, wait)?;
        }
        let has_oracle = run.content.expected.is_some() || self.learned.checker_stands_alone;
        if run.verdict == Verdict::NotJudged && has_oracle {
            run.conclude(self.programs.objection(&run.content, &run.finished.stdout)?);
        }
        Ok(())
    }

    fn answer(&self, input: &[u8], time_taken: Duration, wait: Wait) -> Fallible<Option<Vec<u8>>> {
        match self.ask_brute(input, time_taken, wait)? {
            Answer::Given(answer) => Ok(Some(answer)),
            Answer::Crashed(finished)
                if !self.brute_timing().is_far_larger_than_any_answered(input) =>
            {
                Err(self.failure_of(Role::BruteForce, finished))
            }
            Answer::Crashed(_) | Answer::Beyond => Ok(None),
        }
    }

    /// Finds the cause of a failure. It also adds the brute force's answer, so that the input can
    /// become a case.
    fn cause_of_failure(&self, run: &mut Run, input: &[u8]) -> Fallible<Cause> {
        let is_panic = matches!(run.ending(), Ending::Panic(_));
        if run.dialogue.is_some() {
            return Ok(Cause::Verdict);
        } else if self.is_inlined && is_panic && self.output(Build::Original, input).is_some() {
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
    fn difference_from_pasted(&self, original: Run, pasted: &Run) -> Option<Run> {
        let (input, printed) = (&pasted.content.input, &pasted.finished.stdout);
        let expected =
            original.finished.exit.is_clean().then_some(original.finished.stdout.clone());
        let happens_again = |_| {
            self.output(Build::Original, input) == expected
                && self.output(Build::Hurried, input).as_ref() == Some(printed)
        };
        if original.finished.exit.excess.is_some()
            || expected.as_ref() == Some(printed)
            || !(0..REPEATS_OF_A_DIFFERENCE).all(happens_again)
        {
            return None;
        }
        let Some(expected) = expected else { return Some(original) };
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
            ..original
        })
    }

    /// What the solution prints, if it ends cleanly.
    pub(super) fn output(&self, build: Build, input: &[u8]) -> Option<Vec<u8>> {
        let content = Content::unstored(Input::new(input.into()), None);
        let run = self.programs.solution(build, content).ok()?;
        run.finished.exit.is_clean().then_some(run.finished.stdout)
    }

    fn helper_broke(
        &self,
        cause: CheckError,
        input: &Input,
        origin: &Origin,
        example: Option<Example>,
    ) -> Fallible<Outcome> {
        let CheckError::HelperFailed(broken) = &cause else { return Err(cause) };
        if self.is_guessed {
            return Ok(Outcome::Unmade(origin.clone(), DISCARDED));
        }
        let helper = self.helpers.iter().find(|(_, file)| *file == broken.source);
        let role = helper.map_or(Role::Checker, |it| it.0);
        let (origin, input) = (origin.clone(), Some(input.clone()));
        Ok(Outcome::HelperBroke(Fault { role, cause, origin, input, example }.into()))
    }
}
