//! Cuts a failing input down, keeping the failure the same.

use super::brute::Need;
use super::evidence::{Cause, Draw, Failure, Origin, Suspicion};
use super::running::Running;
use super::self_checks::SelfChecks;
use super::trial::Trial;
use crate::base::interrupt;
use crate::cases::Input;
use crate::process::ending::Ending;
use crate::verdict::Verdict;
use crate::verdict::outcome::Outcome;
use input::{Block, Oracle};
use std::mem::discriminant;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A longer input that breaks a limit does so by its size, and cutting it down would only leave
/// one that is on the edge and fails now and then.
const MAX_LEN_OVER_A_LIMIT: usize = 1024;
const MAX_REDRAW_TIME: Duration = Duration::from_millis(1500);
const REDRAWS: usize = 1500;
const TIME_FOR_A_SUSPICION: Duration = Duration::from_millis(300);

struct Until<'a> {
    deadline: Instant,
    still_fails: &'a mut dyn FnMut(&[u8]) -> bool,
}

impl Oracle for Until<'_> {
    fn still_fails(&mut self, input: &[u8]) -> bool {
        (self.still_fails)(input)
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && !interrupt::is_pending()
    }
}

impl Running<'_> {
    pub(super) fn shrink(&self, failure: &mut Failure) {
        let input = failure.outcome.content.input.clone();
        let broke_a_limit =
            !matches!(failure.outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let block = self.block.filter(|block| block.misfit(&input).is_none());
        match (block, failure.origin.clone()) {
            (_, Origin::Remembered) if !self.budget.is_strict => {}
            (Some(_), _) if broke_a_limit && input.len() > MAX_LEN_OVER_A_LIMIT => {}
            (Some(block), _) => self.edit(block, &input, failure),
            (None, Origin::Generated(draw)) => self.redraw(draw, failure),
            (None, _) => {}
        }
        failure.was_cut_down = failure.outcome.content.input.len() < input.len();
    }

    fn edit(&self, block: &Block, input: &[u8], failure: &mut Failure) {
        let mut still_fails = |input: &[u8]| {
            // Only the brute force can tell that an answer is still wrong.
            let is_wrong = failure.outcome.verdict == Verdict::WrongAnswer;
            let trial =
                self.try_if_valid(input, if is_wrong { Need::Anyway } else { Need::IfCheap });
            let Some(trial) = trial.filter(|trial| is_same_failure(trial, failure)) else {
                return false;
            };
            (failure.outcome, failure.cause) = (trial.outcome, trial.cause);
            true
        };
        let deadline = Instant::now() + self.budget.to_shrink;
        block.shrink(input, &mut Until { deadline, still_fails: &mut still_fails });
    }

    /// Without a block, only the generator knows what is valid. So this tries fresh seeds at every
    /// size up to the best so far, and runs only shorter inputs.
    fn redraw(&self, first: Draw, failure: &mut Failure) {
        let deadline = Instant::now() + self.budget.to_shrink.min(MAX_REDRAW_TIME);
        let best = Mutex::new((first, failure));
        let best = || best.lock().expect("a worker panicked");
        self.judging.grader.pool.repeat(REDRAWS, &|index| {
            let size = 1 + index as u64 % best().0.size;
            let draw = Draw { seed: first.seed.wrapping_add(1 + index as u64), size };
            let is_shorter =
                |input: &[u8], than: &Failure| input.len() < than.outcome.content.input.len();
            if let Ok(input) = self.generate(draw)
                && is_shorter(&input, best().1)
                && let Some(Trial { outcome, cause }) = self.try_if_valid(&input, Need::IfCheap)
                && outcome.verdict.is_failure()
                && let (best_draw, failure) = &mut *best()
                && is_shorter(&input, failure)
            {
                *best_draw = draw;
                (failure.outcome, failure.cause) = (outcome, cause);
                failure.origin = Origin::Generated(draw);
            }
            Instant::now() < deadline && !interrupt::is_pending()
        });
    }

    pub(super) fn shrink_suspicion(&self, checks: &SelfChecks, suspicion: &mut Suspicion) {
        let Some(block) = self.block else { return };
        let (input, check) = (suspicion.input.clone(), suspicion.sign.check());
        let mut still_fails = |input: &[u8]| {
            let output = self.is_valid(input).unwrap_or(false).then(|| self.judging.output(input));
            let sign = output.flatten().and_then(|output| checks.run(check, input, &output));
            let Some(sign) = sign.filter(|sign| sign.check() == check) else { return false };
            *suspicion = Suspicion { sign, input: input.into() };
            true
        };
        let deadline = Instant::now() + TIME_FOR_A_SUSPICION;
        block.shrink(&input, &mut Until { deadline, still_fails: &mut still_fails });
    }

    /// A helper's fault must not cost the failure in hand.
    fn try_if_valid(&self, input: &[u8], need: Need) -> Option<Trial> {
        if !self.is_valid(input).ok()? {
            return None;
        }
        self.judging.try_input(&Input::new(input.into()), need, false).ok()
    }
}

/// A crash that the brute force shares may be the input's fault, so shrinking never leads to one.
fn is_same_failure(new: &Trial, old: &Failure) -> bool {
    let is_same_cause =
        new.cause == old.cause || (new.cause, old.cause) == (Cause::Verdict, Cause::BothCrash);
    is_same_cause
        && new.outcome.verdict == old.outcome.verdict
        && is_same_ending(&new.outcome, &old.outcome)
}

fn is_same_ending(new: &Outcome, old: &Outcome) -> bool {
    match (new.ending(), old.ending()) {
        (Ending::Panic(new), Ending::Panic(old)) => new.place == old.place,
        (new, old) => discriminant(&new) == discriminant(&old),
    }
}
