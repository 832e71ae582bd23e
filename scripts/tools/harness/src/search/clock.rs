//! The time that a search has had. On an idle machine that is the wall clock's. On a busy one it
//! goes by the work that is done, so that no search passes a solution for want of a core.

use super::{Budget, Programs};
use crate::base::system;
use crate::process::Effort;
use std::time::{Duration, Instant};

/// A search that gets less than half of one core is given longer.
const SLOWEST_PACE: u32 = 2;
/// A run counts as at least this, since a short sleep of a program's goes unmeasured.
const TIME_FOR_A_RUN: Duration = Duration::from_millis(2);

pub struct Clock<'a> {
    programs: &'a dyn Programs,
    /// None for a search that is counted in inputs, which goes by its programs' time alone.
    started: Option<Instant>,
    /// What had been used before the search.
    earlier_effort: Effort,
    earlier_cpu: Duration,
}

impl<'a> Clock<'a> {
    pub fn start(programs: &'a dyn Programs, budget: &Budget) -> Self {
        Self {
            programs,
            started: (!budget.is_counted_in_inputs()).then(Instant::now),
            earlier_effort: programs.effort(),
            earlier_cpu: system::process_time(),
        }
    }

    pub fn now(&self) -> Duration {
        let effort = self.programs.effort();
        let their_time = effort.time - self.earlier_effort.time;
        let Some(started) = self.started else { return their_time };
        let work = || their_time + (system::process_time() - self.earlier_cpu);
        time_had(started.elapsed(), effort.runs - self.earlier_effort.runs, work)
    }

    /// Returns a function that tells whether any of this time is left.
    pub fn timer(&self, time: Duration) -> impl Fn() -> bool + Sync {
        let deadline = self.now() + time;
        move || self.now() < deadline
    }
}

/// `work` is asked only if it matters, since measuring it takes a system call.
fn time_had(elapsed: Duration, runs: u32, work: impl Fn() -> Duration) -> Duration {
    let by_runs = TIME_FOR_A_RUN * runs;
    if elapsed <= by_runs { elapsed } else { elapsed.min(by_runs.max(work() * SLOWEST_PACE)) }
}

/// Returns a function that tells how much CPU time the calling thread has used since. Generating an
/// input is bounded by this.
pub fn stopwatch() -> impl Fn() -> Duration {
    let started = system::thread_time();
    move || system::thread_time() - started
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_waiting_for_a_core_is_not_counted() {
        let ms = Duration::from_millis;
        assert_eq!(time_had(ms(1000), 14, || ms(20)), ms(40));
        assert_eq!(time_had(ms(1000), 14, || ms(1900)), ms(1000));
        assert_eq!(time_had(ms(1000), 3000, || ms(400)), ms(1000));
    }
}
