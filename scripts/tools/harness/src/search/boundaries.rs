//! Tries a block's boundary inputs. They all run, whatever the time.

use super::batches::{Batches, TOO_HARD, Tried};
use super::clock::stopwatch;
use super::{Clock, Origin, Outcome, Policy, Wait, Warning};
use crate::build::Fallible;
use input::{Block, Boundary};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// One may take this long to generate, plus some time for each of its bytes. If it takes longer, a
/// rule is too hard to meet at that size.
const TIME_TO_GENERATE: Duration = Duration::from_secs(1);
const NANOSECONDS_FOR_A_BYTE: u64 = 400;
const TIME_TO_RETRY: Duration = Duration::from_millis(400);
const RETRIES: RangeInclusive<u64> = 4..=200;
/// A brute force that is waited for gets its full time on those of up to this many bytes.
const SHORT_LEN: usize = 200;

const ALL_REJECTED: &str = "the validator rejected all that was generated nearby";

struct Boundaries<'a> {
    block: &'a Block,
    clock: &'a Clock<'a>,
    waits_for_brute: bool,
    /// Once one has been too slow to generate, the others get a quarter of the time.
    has_given_up: AtomicBool,
}

pub fn try_all(
    block: &Block,
    batches: &mut Batches,
    policy: &Policy,
    clock: &Clock,
) -> Fallible<()> {
    let waits_for_brute = policy.waits_for_brute_until.is_some();
    let boundaries =
        Boundaries { block, clock, waits_for_brute, has_given_up: AtomicBool::new(false) };
    batches.run(
        batches.search.jobs,
        &input::boundaries(block),
        &|| true,
        &|batches, position, boundary| boundaries.try_one(batches, position, boundary),
    )?;
    batches.record.warnings.extend(block.note().map(Warning::note));
    Ok(())
}

impl Boundaries<'_> {
    /// One that the validator rejects is generated again nearby.
    fn try_one(&self, batches: &Batches, position: usize, boundary: &Boundary) -> Tried {
        let origin = Origin::Boundary(boundary.description.clone());
        let unmade = |reason| {
            Ok(Some((
                text::hash(boundary.description.as_bytes()),
                Outcome::Unmade(origin.clone(), reason),
            )))
        };
        let time_used = stopwatch();
        let may_go_on = |bytes: usize| {
            let allowed =
                TIME_TO_GENERATE + Duration::from_nanos(bytes as u64 * NANOSECONDS_FOR_A_BYTE);
            let share = if self.has_given_up.load(SeqCst) { 4 } else { 1 };
            time_used() < allowed / share && !batches.search.interrupt.is_pending()
        };
        let has_time_to_retry = self.clock.timer(TIME_TO_RETRY);
        for retry in 0..=*RETRIES.end() {
            let plan = if retry == 0 { boundary.plan } else { boundary.nearby(retry) };
            if let Ok(input) = self.block.generate(&plan, &may_go_on) {
                let wait = self.wait_for(batches, &input);
                match batches.try_once(position, input, &origin, wait)? {
                    Some((_, Outcome::Rejected(_))) => {}
                    // Another boundary input has come to the same retry.
                    None if retry > 0 => {}
                    tried => return Ok(tried),
                }
            } else if retry == 0 {
                batches.search.interrupt.fail_if_pending()?;
                self.has_given_up.fetch_or(time_used() > TIME_TO_GENERATE, SeqCst);
                return unmade(TOO_HARD);
            }
            if retry >= *RETRIES.start() && !has_time_to_retry() {
                break;
            }
        }
        unmade(ALL_REJECTED)
    }

    /// Mistakes are likeliest here, so the brute force may get its full time until it has timed out
    /// once.
    fn wait_for(&self, batches: &Batches, input: &[u8]) -> Wait {
        let has_timed_out = batches.trial.brute.history().has_used_its_full_limit;
        if self.waits_for_brute && input.len() <= SHORT_LEN && !has_timed_out {
            Wait::InFull
        } else {
            Wait::Briefly
        }
    }
}
