//! Tries the solution on one input, and has its answer checked by the brute force or the checker if
//! there is one.

use super::{
    Answer, Blocks, BruteForce, Build, Cause, Example, Failure, Fault, Helpers, OnBruteCrash,
    Origin, Outcome, Programs, SelfChecks, Signs, Subject, Suspicion, Wait,
};
use crate::build::{CheckError, Fallible};
use crate::cases::{Content, Input};
use crate::problem::Role;
use crate::process::{Ending, Start};
use crate::verdict::{Objection, Run, Verdict};
use std::time::Duration;
use text::compare;
use text::comparison::Comparison;

/// A difference must come again this many times. Two programs that each toss a coin would do that
/// once in 16 million.
const REPEATS_OF_A_DIFFERENCE: usize = 12;
/// A failure that follows a `HashMap`'s order may take this many ordinary starts to come again.
const TRIES_TO_CONFIRM: usize = 60;
const DISCARDED: &str = "a helper failed on the guessed input";

pub struct Trial<'a> {
    pub programs: &'a dyn Programs,
    pub solution: Subject<'a>,
    pub blocks: &'a Blocks,
    pub helpers: &'a Helpers<'a>,
    pub brute: &'a BruteForce<'a>,
    pub on_brute_crash: OnBruteCrash,
    pub checker_stands_alone: bool,
    pub self_checks: Option<SelfChecks<'a>>,
}

/// One input on its way through a trial.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    input: &'a Input,
    origin: &'a Origin,
    wait: Wait,
    start: Start,
}

impl Trial<'_> {
    /// Validates one input and tries the solution on it. An error means an interruption or a fault
    /// of the machine.
    pub fn try_input(&self, input: &Input, origin: &Origin, wait: Wait) -> Fallible<Outcome> {
        let start = if origin.is_at_the_limits() { Start::Ordinary } else { Start::Quick };
        let attempt = Attempt { input, origin, wait, start };
        match self.helpers.complaint(input) {
            Ok(None) => {}
            Ok(Some(complaint)) => return Ok(Outcome::Rejected(complaint)),
            Err(cause) => return self.helper_broke(cause, attempt, None),
        }
        match self.run(attempt)? {
            Outcome::Failed(failure) if failure.run.finished.was_forked => {
                self.confirm(attempt, failure.run.verdict)
            }
            Outcome::HelperBroke(fault) if fault.was_forked() => {
                self.run(Attempt { start: Start::Ordinary, ..attempt })
            }
            outcome => Ok(outcome),
        }
    }

    /// Only the failure of a program that was started as a judge would start it is shown.
    fn confirm(&self, attempt: Attempt, verdict: Verdict) -> Fallible<Outcome> {
        let attempt = Attempt { start: Start::Ordinary, ..attempt };
        let mut outcome = self.run(attempt)?;
        for _ in 1..TRIES_TO_CONFIRM {
            if !matches!(outcome, Outcome::Ran(..)) {
                break;
            }
            outcome = self.run(attempt)?;
        }
        if let Outcome::Ran(_, signs) = &mut outcome {
            signs.suspicion = Some(Suspicion::of_a_rare_failure(verdict, attempt.input));
        }
        Ok(outcome)
    }

    fn run(&self, attempt: Attempt) -> Fallible<Outcome> {
        let failed =
            |run, cause| Ok(Outcome::Failed(Failure::new(run, cause, attempt.origin).into()));
        let mut run = match self.run_solution(attempt) {
            Ok(Some(run)) => run,
            Ok(None) => return Ok(Outcome::Unmade(attempt.origin.clone(), DISCARDED)),
            Err(cause) => return self.helper_broke(cause, attempt, None),
        };
        if run.verdict.is_failure() {
            let cause = self.cause_of_failure(&mut run)?;
            return failed(run, cause);
        }
        if self.solution.is_inlined && run.dialogue.is_none() {
            let original = self.programs.solution(Build::Original, run.content.clone())?;
            if let Some(difference) = self.difference_from_pasted(original, &run) {
                return failed(difference, Cause::PasteDiffers);
            }
        }
        let judged = self.judge_output(&mut run, attempt);
        let example = Example::of(&run, attempt.origin);
        if let Err(cause) = judged {
            return self.helper_broke(cause, attempt, Some(example));
        }
        if run.verdict.is_failure() {
            return failed(run, Cause::Verdict);
        }
        let suspicion = self
            .self_checks
            .as_ref()
            .and_then(|checks| checks.suspicion(attempt.input, &run.finished.stdout));
        let is_slow = example.usage.time() > self.solution.limits.time / 2;
        Ok(Outcome::Ran(example, Signs { suspicion, slow_run: is_slow.then(|| run.into()) }))
    }

    /// Returns None if the input is discarded.
    fn run_solution(&self, attempt: Attempt) -> Fallible<Option<Run>> {
        let mut content = Content::unstored(attempt.input.clone(), None);
        let needs_an_answer = self.on_brute_crash == OnBruteCrash::DiscardTheInput;
        // An interactor is given the answer before the dialogue starts.
        if needs_an_answer || self.helpers.has(Role::Interactor) {
            content.expected = self.answer(attempt, Duration::ZERO)?;
        }
        if needs_an_answer && content.expected.is_none() {
            return Ok(None);
        }
        // A right solution may well crash or be slow so far out, so only a wrong answer counts there.
        if self.blocks.is_far(attempt.input) {
            let brief_run = self.programs.solution(Build::TestedBriefly, content.clone())?;
            if !brief_run.finished.exit.is_clean() {
                return Ok(None);
            }
        }
        self.programs.solution(Build::Tested(attempt.start), content).map(Some)
    }

    fn judge_output(&self, run: &mut Run, attempt: Attempt) -> Fallible<()> {
        if run.dialogue.is_none() && run.content.expected.is_none() {
            run.content.expected = self.answer(attempt, run.finished.exit.usage.time())?;
        }
        let has_oracle = run.content.expected.is_some() || self.checker_stands_alone;
        if run.verdict == Verdict::NotJudged && has_oracle {
            run.conclude(self.programs.objection(&run.content, &run.finished.stdout)?);
        }
        Ok(())
    }

    fn answer(&self, attempt: Attempt, time_taken: Duration) -> Fallible<Option<Vec<u8>>> {
        match self.brute.ask(attempt.input, time_taken, attempt.wait, attempt.start)? {
            Answer::Given(answer) => Ok(Some(answer)),
            Answer::Crashed(finished)
                if !self.brute.is_far_larger_than_any_answered(attempt.input) =>
            {
                Err(self.helpers.failure_of(Role::BruteForce, finished))
            }
            Answer::Crashed(_) | Answer::Beyond => Ok(None),
        }
    }

    /// Finds the cause of a failure. It also adds the brute force's answer, so that the input can
    /// become a case.
    fn cause_of_failure(&self, run: &mut Run) -> Fallible<Cause> {
        let input = run.content.input.clone();
        if run.dialogue.is_some() {
            return Ok(Cause::Verdict);
        }
        // The workspace's build beside a pasted text has none of std's checks.
        let is_panic = matches!(run.ending(), Ending::Panic(_)) && !run.has_broken_an_unsafe_rule();
        if self.solution.is_inlined
            && is_panic
            && self.programs.output(Build::Original, &input).is_some()
        {
            return Ok(Cause::OnlyPastePanics);
        }
        match self.brute.ask(&input, Duration::ZERO, Wait::Briefly, Start::Ordinary)? {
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
        let input = &pasted.content.input;
        let printed = &pasted.finished.stdout;
        let expected = original.finished.exit.is_clean().then(|| original.finished.stdout.clone());
        if original.finished.exit.excess.is_some() || expected.as_ref() == Some(printed) {
            return None;
        }
        for _ in 0..REPEATS_OF_A_DIFFERENCE {
            if self.programs.output(Build::Original, input) != expected
                || self.programs.output(Build::Tested(Start::Ordinary), input).as_ref()
                    != Some(printed)
            {
                return None;
            }
        }
        let Some(expected) = expected else { return Some(original) };
        let comparison = match self.solution.comparison {
            tolerant @ Comparison::Tokens(rule) if rule.tolerance.is_some() => tolerant,
            values @ Comparison::Values(_) => values,
            _ => Comparison::Lines,
        };
        let difference = compare::first_difference(comparison, &expected, printed)?;
        let mut run =
            Run::new(pasted.finished.clone(), Content::unstored(input.clone(), Some(expected)));
        run.conclude(Some(Objection::Differs(difference, comparison)));
        Some(run)
    }

    fn helper_broke(
        &self,
        cause: CheckError,
        attempt: Attempt,
        example: Option<Example>,
    ) -> Fallible<Outcome> {
        let CheckError::HelperFailed(broken) = &cause else { return Err(cause) };
        let origin = attempt.origin.clone();
        let role = self.helpers.role_of(&broken.source).unwrap_or(Role::Checker);
        if self.on_brute_crash == OnBruteCrash::DiscardTheInput {
            return Ok(Outcome::Unmade(origin, DISCARDED));
        }
        let ends_the_search = role != Role::BruteForce || self.on_brute_crash == OnBruteCrash::Stop;
        let input = Some(attempt.input.clone());
        Ok(Outcome::HelperBroke(
            Fault { role, cause, origin, input, example, ends_the_search }.into(),
        ))
    }
}
