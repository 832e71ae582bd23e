//! Shrinks a failing input, and keeps the failure the same.

use super::{
    Build, Cause, Clock, Failure, Origin, Outcome, Policy, Search, Suspicion, Trial, Wait,
};
use crate::cases::{Input, SeedAndSize};
use crate::process::{Ending, Start, map_until};
use crate::verdict::Verdict;
use input::Block;
use std::mem::discriminant;
use std::time::Duration;

/// A longer input breaks a limit by its size. Shrinking it would only leave one that is on the
/// edge, and fails now and then.
const MAX_LEN_OVER_A_LIMIT: usize = 1024;
const MAX_RETRY_TIME: Duration = Duration::from_millis(1500);
const MAX_RETRIES: u64 = 1500;
const RETRIES_AT_ONCE: u64 = 50;
const TIME_FOR_A_SUSPICION: Duration = Duration::from_millis(300);

pub struct Shrinker<'a> {
    pub search: &'a Search<'a>,
    pub trial: &'a Trial<'a>,
    pub policy: &'a Policy,
    pub clock: &'a Clock<'a>,
}

impl Shrinker<'_> {
    pub fn shrink(&self, failure: &mut Failure) {
        let is_worth_it =
            failure.origin != Origin::Remembered && failure.run.verdict != Verdict::TimeLimit;
        if !is_worth_it && !self.policy.shrinks_every_failure {
            return;
        }
        (self.search.on_progress)("found a failure; looking for a smaller one");
        let input = failure.run.content.input.clone();
        let broke_a_limit =
            !matches!(failure.run.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        match (self.search.blocks.allowing(&input), failure.origin.clone()) {
            (Some(_), _) if broke_a_limit && input.len() > MAX_LEN_OVER_A_LIMIT => {}
            (Some(block), _) => self.edit(block, failure),
            (None, Origin::Generated(first)) => self.regenerate(first, failure),
            (None, _) => {}
        }
        failure.was_shrunk = failure.run.content.input.len() < input.len();
    }

    fn edit(&self, block: &Block, failure: &mut Failure) {
        let input = failure.run.content.input.clone();
        let origin = failure.origin.clone();
        // Only the brute force can tell that an answer is still wrong.
        let wait = if failure.run.verdict == Verdict::WrongAnswer {
            Wait::Patiently
        } else {
            Wait::Briefly
        };
        let blocks = self.search.blocks;
        let broken = blocks.guesses_broken_by(&input);
        input::shrink(block, &input, &self.within(self.search.budget.to_shrink), &mut |smaller| {
            // Each guess that a smaller input breaks makes it less likely to be valid.
            if blocks.guesses_broken_by(smaller).iter().any(|guess| !broken.contains(guess)) {
                return false;
            }
            match self.failure_on(smaller.into(), &origin, wait) {
                Some(new) if is_same_failure(&new, failure) => {
                    *failure = new;
                    true
                }
                _ => false,
            }
        });
    }

    /// Without a block, only the generator knows what is valid. So this tries fresh seeds at every
    /// size up to the best so far, and runs only shorter inputs.
    fn regenerate(&self, first: SeedAndSize, best: &mut Failure) {
        let budget = self.search.budget;
        let has_time = self.within(budget.to_shrink.min(MAX_RETRY_TIME));
        let len = |failure: &Failure| failure.run.content.input.len();
        let retries = MAX_RETRIES.min(budget.inputs as u64);
        let mut start = 0;
        while start < retries && has_time() {
            let Origin::Generated(SeedAndSize { size, .. }) = best.origin else { return };
            let shorter_failure = |&turn: &u64| {
                let call =
                    SeedAndSize { seed: first.seed.wrapping_add(1 + turn), size: 1 + turn % size };
                let input = self
                    .trial
                    .helpers
                    .generate(call)
                    .ok()
                    .filter(|input| input.len() < len(best))?;
                self.failure_on(input, &Origin::Generated(call), Wait::Briefly)
            };
            let turns: Vec<_> = (start..retries.min(start + RETRIES_AT_ONCE)).collect();
            let found = map_until(self.search.jobs, &turns, &shorter_failure, &|_| !has_time());
            if let Some(shortest) = found.into_iter().flatten().min_by_key(len) {
                *best = shortest;
            }
            start += RETRIES_AT_ONCE;
        }
    }

    pub fn shrink_suspicions(&self, suspicions: &mut [Suspicion]) {
        let (Some(block), Some(checks)) = (self.search.blocks.strictest(), &self.trial.self_checks)
        else {
            return;
        };
        for suspicion in suspicions {
            input::shrink(
                block,
                &suspicion.input.clone(),
                &self.within(TIME_FOR_A_SUSPICION),
                &mut |smaller| {
                    if let Ok(None) = self.trial.helpers.complaint(smaller)
                        && let Some(output) =
                            self.search.programs.output(Build::Tested(Start::Quick), smaller)
                        && let Some(same) = checks.look_for(suspicion.mistake, smaller, &output)
                    {
                        *suspicion = same;
                        return true;
                    }
                    false
                },
            );
        }
    }

    /// A helper's fault must not cost the failure in hand.
    fn failure_on(&self, input: Vec<u8>, origin: &Origin, wait: Wait) -> Option<Failure> {
        match self.trial.try_input(&Input::new(input), origin, wait) {
            Ok(Outcome::Failed(failure)) => Some(*failure),
            _ => None,
        }
    }

    fn within(&self, time: Duration) -> impl Fn() -> bool + Sync {
        let has_time = self.clock.timer(time);
        move || has_time() && !self.search.interrupt.is_pending()
    }
}

/// A crash that the brute force shares may be the input's fault, so shrinking never leads to one.
fn is_same_failure(new: &Failure, old: &Failure) -> bool {
    let is_same_cause =
        new.cause == old.cause || (new.cause, old.cause) == (Cause::Verdict, Cause::BothCrash);
    let is_same_ending = match (new.run.ending(), old.run.ending()) {
        (Ending::Panic(new), Ending::Panic(old)) => new.place == old.place,
        (new, old) => discriminant(&new) == discriminant(&old),
    };
    is_same_cause && is_same_ending && new.run.verdict == old.run.verdict
}
