//! Asks the brute force. This learns how long it takes, and so what its time-out should be. That
//! depends on the clock, so it may decide whether an input is compared, but never which inputs are
//! tried.

use super::{Clock, Helpers, Policy, Search};
use crate::base::file_name;
use crate::build::Fallible;
use crate::problem::Role;
use crate::process::{Ending, Excess, Finished, Start};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// What a short search allows a brute force that has not yet answered.
const FIRST_PATIENCE: Duration = Duration::from_secs(1);
const LEAST_MARGIN: Duration = Duration::from_millis(80);
/// A run is slow if it takes this much longer than twice the quickest. A larger input may then take
/// far longer.
const SLOW: Duration = Duration::from_millis(30);
/// Inputs like one that was slow may take one part in this many of the time.
const SHARE_FOR_SLOW_INPUTS: u32 = 10;
const SHARE_FOR_PROBES: u32 = 8;
/// No brute force is slow on an input that is this small.
const TINY: Bulk = Bulk { tokens: 10.0, largest: 5.0 };
/// How Rust, Python and C++ say that an input is too large for them.
const OUT_OF_ROOM: [&str; 6] = [
    "capacity overflow",
    "MemoryError",
    "RecursionError",
    "OverflowError",
    "bad_alloc",
    "length_error",
];

/// How long the brute force's answer is worth waiting for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    /// Like `Briefly`, but only for a fixed share of the time in all.
    Sparingly,
    /// For a short time. It is not asked at all if it is likely to be slow, and slow inputs have
    /// used up their share.
    Briefly,
    Patiently,
    InFull,
}

pub enum Answer {
    Given(Vec<u8>),
    /// The brute force was not asked, or it ran out of time or memory, or a number overflowed.
    Beyond,
    Crashed(Finished),
}

pub struct BruteForce<'a> {
    search: &'a Search<'a>,
    helpers: &'a Helpers<'a>,
    clock: &'a Clock<'a>,
    first_patience: Duration,
    history: Mutex<History>,
}

#[derive(Default)]
pub struct History {
    pub total_time: Duration,
    pub has_used_its_full_limit: bool,
    /// The first tiny input that it ran out of time on.
    pub tiny_hang: Option<Vec<u8>>,
    /// The shortest input that it had no time left for.
    pub cut_off: Option<Vec<u8>>,
    /// It is waited for no longer after this time on the search's clock.
    deadline: Option<Duration>,
    quickest: Option<Duration>,
    time_on_slow: Duration,
    time_on_probes: Duration,
    most_tokens_answered: f64,
    /// The smallest inputs that were slow.
    slow: Vec<Bulk>,
    first_crash: Option<Finished>,
}

#[derive(Clone, Copy)]
struct Bulk {
    tokens: f64,
    largest: f64,
}

impl<'a> BruteForce<'a> {
    pub fn new(
        search: &'a Search,
        helpers: &'a Helpers,
        policy: &Policy,
        clock: &'a Clock,
    ) -> Self {
        let deadline = policy.waits_for_brute_until;
        let first_patience = if deadline.is_some() { search.helper_time } else { FIRST_PATIENCE };
        Self {
            search,
            helpers,
            clock,
            first_patience,
            history: Mutex::new(History { deadline, ..History::default() }),
        }
    }

    pub fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().expect("a worker panicked")
    }

    /// Confirming and shrinking a failure have a time of their own.
    pub fn lift_deadline(&self) {
        self.history().deadline = None;
    }

    /// A brute force may be a second fast solution, so it gets time in step with `solution_time`.
    pub fn ask(
        &self,
        input: &[u8],
        solution_time: Duration,
        wait: Wait,
        start: Start,
    ) -> Fallible<Answer> {
        let Some(file) = self.helpers.file(Role::BruteForce) else { return Ok(Answer::Beyond) };
        let now = self.clock.now();
        let Some(patience) = self.patience(input, wait, now) else { return Ok(Answer::Beyond) };
        let wanted = self.search.helper_time.min(patience + solution_time * 3);
        let time = self
            .history()
            .deadline
            .map_or(wanted, |deadline| wanted.min(deadline.saturating_sub(now)));
        if time.is_zero() {
            self.history().note_cut_off(input);
            return Ok(Answer::Beyond);
        }
        if patience > FIRST_PATIENCE {
            (self.search.on_progress)(&format!("waiting for {}", file_name(file)));
        }
        let finished = self.search.programs.helper(Role::BruteForce, input, time, start)?;
        if time < wanted && finished.exit.excess == Some(Excess::Time) {
            self.history().note_cut_off(input);
        }
        self.history().note(input, &finished, wait, time == wanted);
        if finished.exit.is_clean() {
            return Ok(Answer::Given(text::into_clean(finished.stdout)));
        }
        if has_met_a_limit(&finished) {
            return Ok(Answer::Beyond);
        }
        self.history().first_crash.get_or_insert_with(|| finished.clone());
        Ok(Answer::Crashed(finished))
    }

    /// A crash on such an input may come from an `assert!(n <= 20)`, or an array of fixed size.
    pub fn is_far_larger_than_any_answered(&self, input: &[u8]) -> bool {
        let history = self.history();
        history.quickest.is_some() && Bulk::of(input).tokens > 2.0 * history.most_tokens_answered
    }

    /// A brute force that crashes, and has answered no input at all, is broken.
    pub fn ensure_it_ever_answered(&self) -> Fallible<()> {
        let mut history = self.history();
        match history.first_crash.take() {
            Some(crash) if history.quickest.is_none() => {
                Err(self.helpers.failure_of(Role::BruteForce, crash))
            }
            _ => Ok(()),
        }
    }

    /// Returns None if it is not worth asking.
    fn patience(&self, input: &[u8], wait: Wait, now: Duration) -> Option<Duration> {
        let history = self.history();
        let core_time = now.max(FIRST_PATIENCE) * self.search.jobs as u32;
        let margin = (self.search.budget.with_oracle / 12).clamp(LEAST_MARGIN, FIRST_PATIENCE);
        let usual = history.quickest.map_or(self.first_patience, |quickest| quickest * 2 + margin);
        match wait {
            Wait::Sparingly => {
                let has_time = history.time_on_probes <= core_time / SHARE_FOR_PROBES;
                (has_time && !history.is_like_a_slow_one(input)).then_some(usual)
            }
            Wait::Briefly => {
                let has_time_for_slow = history.time_on_slow < core_time / SHARE_FOR_SLOW_INPUTS;
                (has_time_for_slow || !history.is_like_a_slow_one(input)).then_some(usual)
            }
            Wait::Patiently => Some(usual * 4),
            Wait::InFull => Some(self.search.helper_time),
        }
    }
}

impl History {
    fn note(&mut self, input: &[u8], finished: &Finished, wait: Wait, had_its_time: bool) {
        let time = finished.exit.usage.time();
        let excess = finished.exit.excess;
        let bulk = Bulk::of(input);
        self.total_time += time;
        if wait == Wait::Sparingly {
            self.time_on_probes += time;
        }
        if wait == Wait::InFull && excess.is_some() {
            self.has_used_its_full_limit = true;
        }
        let is_tiny = bulk.tokens <= TINY.tokens && bulk.largest <= TINY.largest;
        if excess == Some(Excess::Time) && is_tiny && had_its_time {
            self.tiny_hang.get_or_insert(input.into());
        }
        if excess.is_some() || time > self.quickest.unwrap_or(time) * 2 + SLOW {
            self.time_on_slow += time;
            if !self.is_like_a_slow_one(input) {
                self.slow.push(bulk);
            }
        }
        if finished.exit.is_clean() {
            self.quickest = Some(self.quickest.unwrap_or(time).min(time));
            self.most_tokens_answered = self.most_tokens_answered.max(bulk.tokens);
        }
    }

    fn note_cut_off(&mut self, input: &[u8]) {
        if self.cut_off.as_ref().is_none_or(|shortest| input.len() < shortest.len()) {
            self.cut_off = Some(input.into());
        }
    }

    fn is_like_a_slow_one(&self, input: &[u8]) -> bool {
        if self.slow.is_empty() {
            return false;
        }
        let bulk = Bulk::of(input);
        self.slow
            .iter()
            .any(|slow| bulk.tokens >= slow.tokens * 0.8 && bulk.largest >= slow.largest.powf(0.9))
    }
}

impl Bulk {
    fn of(input: &[u8]) -> Self {
        let (tokens, largest) = text::bulk(input);
        Self { tokens, largest }
    }
}

fn has_met_a_limit(finished: &Finished) -> bool {
    let ending = finished.ending();
    match &ending {
        _ if OUT_OF_ROOM.iter().any(|phrase| finished.said(phrase)) => true,
        // C++ is built to trap where a number overflows.
        Ending::Signal(signal) => [libc::SIGILL, libc::SIGTRAP].contains(signal),
        Ending::Panic(_) => ending.is_overflow() && !finished.said("attempt to subtract"),
        Ending::Code(_) | Ending::Clean => false,
        _ => true,
    }
}
