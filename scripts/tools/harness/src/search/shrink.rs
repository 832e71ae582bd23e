//! Shrinks a failing input, and keeps the failure the same.

use super::{Build, Cause, Failure, Origin, Outcome, Record, Search, Wait};
use crate::base::interrupt;
use crate::cases::{Input, SeedAndSize};
use crate::process::{Ending, map_until};
use crate::verdict::Verdict;
use std::mem::discriminant;
use std::time::{Duration, Instant};

/// A longer input breaks a limit by its size. Shrinking it would only leave one that is on the
/// edge, and fails now and then.
const MAX_LEN_OVER_A_LIMIT: usize = 1024;
const MAX_RETRY_TIME: Duration = Duration::from_millis(1500);
const MAX_RETRIES: u64 = 1500;
const RETRIES_AT_ONCE: u64 = 50;
const TIME_FOR_A_SUSPICION: Duration = Duration::from_millis(300);

impl Search<'_> {
    pub(super) fn shrink(&self, failure: &mut Failure) {
        (self.on_progress)("found a failure; looking for a smaller one");
        let input = failure.run.content.input.clone();
        let broke_a_limit =
            !matches!(failure.run.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        match (self.block.filter(|block| block.mismatch(&input).is_none()), failure.origin.clone())
        {
            (_, Origin::Remembered) if !self.budget.is_stress => {}
            (Some(_), _) if broke_a_limit && input.len() > MAX_LEN_OVER_A_LIMIT => {}
            (Some(block), origin) => {
                // Only the brute force can tell that an answer is still wrong.
                let is_wrong = failure.run.verdict == Verdict::WrongAnswer;
                let wait = if is_wrong { Wait::Patiently } else { Wait::Briefly };
                block.shrink(&input, &within(self.budget.to_shrink), &mut |smaller| {
                    match self.failure_on(smaller.into(), &origin, wait) {
                        Some(new) if is_same_failure(&new, failure) => *failure = new,
                        _ => return false,
                    }
                    true
                });
            }
            (None, Origin::Generated(first)) => self.retry(first, failure),
            (None, _) => {}
        }
        failure.was_shrunk = failure.run.content.input.len() < input.len();
    }

    /// Without a block, only the generator knows what is valid. So this tries fresh seeds at every
    /// size up to the best so far, and runs only shorter inputs.
    fn retry(&self, first: SeedAndSize, best: &mut Failure) {
        let has_time = within(self.budget.to_shrink.min(MAX_RETRY_TIME));
        let len = |failure: &Failure| failure.run.content.input.len();
        let starts =
            (0..MAX_RETRIES.min(self.budget.inputs as u64)).step_by(RETRIES_AT_ONCE as usize);
        for start in starts.take_while(|_| has_time()) {
            let Origin::Generated(SeedAndSize { size, .. }) = best.origin else { return };
            let shorter_failure = |&turn: &u64| {
                let generate =
                    SeedAndSize { seed: first.seed.wrapping_add(1 + turn), size: 1 + turn % size };
                let input = self.run_generator(generate).ok().filter(|it| it.len() < len(best))?;
                self.failure_on(input, &Origin::Generated(generate), Wait::Briefly)
            };
            let turns = Vec::from_iter(start..start + RETRIES_AT_ONCE);
            let found = map_until(self.jobs, &turns, &shorter_failure, &|_| !has_time());
            if let Some(shortest) = found.into_iter().flatten().min_by_key(len) {
                *best = shortest;
            }
        }
    }

    pub(super) fn shrink_suspicions(&self, record: &mut Record) {
        let Some(block) = self.block else { return };
        for suspicion in &mut record.suspicions {
            block.shrink(&suspicion.input.clone(), &within(TIME_FOR_A_SUSPICION), &mut |smaller| {
                if let Ok(None) = self.complaint(smaller)
                    && let Some(output) = self.output(Build::Hurried, smaller)
                    && let Some(same) = self.suspect(suspicion.question, smaller, &output)
                {
                    *suspicion = same;
                    return true;
                }
                false
            });
        }
    }

    /// A helper's fault must not cost the failure in hand.
    fn failure_on(&self, input: Vec<u8>, origin: &Origin, wait: Wait) -> Option<Failure> {
        match self.try_input(&Input::new(input), origin, wait) {
            Ok(Outcome::Failed(failure)) => Some(*failure),
            _ => None,
        }
    }
}

fn within(time: Duration) -> impl Fn() -> bool + Sync {
    let deadline = Instant::now() + time;
    move || Instant::now() < deadline && !interrupt::is_pending()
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
