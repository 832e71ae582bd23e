//! Asks the brute force, the generator and the validator, and reads their answers.

use super::Search;
use super::brute_timing::BruteTiming;
use crate::base::shown;
use crate::build::{CheckError, Fallible, HelperFault};
use crate::cases::SeedAndSize;
use crate::problem::Role;
use crate::process::{Ending, Finished};
use crate::verdict::KATTIS_ACCEPTS;
use anyhow::anyhow;
use std::path::Path;
use std::sync::MutexGuard;
use std::time::Duration;

/// What a short search allows a helper that has not yet answered.
const FIRST_PATIENCE: Duration = Duration::from_secs(1);
/// Inputs like one that was slow for the brute force may take one part in this many of the time.
const SHARE_FOR_SLOW_INPUTS: u32 = 10;
const SHARE_FOR_PROBES: u32 = 8;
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

impl Search<'_> {
    pub(super) fn file(&self, role: Role) -> Option<&Path> {
        self.helpers.iter().find(|helper| helper.0 == role).map(|helper| &*helper.1)
    }

    pub(super) fn brute_timing(&self) -> MutexGuard<'_, BruteTiming> {
        self.learned.brute_timing.lock().expect("a worker panicked")
    }

    /// A brute force may be a second fast solution, so it gets time in step with `solution_time`.
    pub(super) fn ask_brute(
        &self,
        input: &[u8],
        solution_time: Duration,
        wait: Wait,
    ) -> Fallible<Answer> {
        let patience = self.file(Role::BruteForce).and_then(|_| self.patience(input, wait));
        let Some(patience) = patience else { return Ok(Answer::Beyond) };
        let time = self.helper_time.min(patience + solution_time * 3);
        let finished = self.programs.helper(Role::BruteForce, &[], input, time)?;
        let mut brute_timing = self.brute_timing();
        brute_timing.note(input, &finished);
        if wait == Wait::Sparingly {
            brute_timing.time_on_probes += finished.exit.usage.time();
        }
        brute_timing.has_used_its_full_limit |=
            wait == Wait::InFull && finished.exit.excess.is_some();
        Ok(if finished.exit.is_clean() {
            Answer::Given(text::into_clean(finished.stdout))
        } else if has_met_a_limit(&finished) {
            Answer::Beyond
        } else {
            Answer::Crashed(finished)
        })
    }

    fn patience(&self, input: &[u8], wait: Wait) -> Option<Duration> {
        let brute_timing = self.brute_timing();
        let core_time = self.started.elapsed().max(FIRST_PATIENCE) * self.jobs as u32;
        let has_time_for_slow = brute_timing.time_on_slow < core_time / SHARE_FOR_SLOW_INPUTS;
        let margin =
            (self.budget.with_oracle / 12).clamp(Duration::from_millis(80), FIRST_PATIENCE);
        let at_first = if self.budget.is_stress { self.helper_time } else { FIRST_PATIENCE };
        let usual = brute_timing.quickest.map_or(at_first, |quickest| quickest * 2 + margin);
        match wait {
            Wait::Sparingly
                if brute_timing.time_on_probes > core_time / SHARE_FOR_PROBES
                    || brute_timing.is_like_a_slow_one(input) =>
            {
                None
            }
            Wait::Briefly if !has_time_for_slow && brute_timing.is_like_a_slow_one(input) => None,
            Wait::Sparingly | Wait::Briefly => Some(usual),
            Wait::Patiently => Some(usual * 4),
            Wait::InFull => Some(self.helper_time),
        }
    }

    pub(super) fn run_generator(
        &self,
        SeedAndSize { seed, size }: SeedAndSize,
    ) -> Fallible<Vec<u8>> {
        let finished =
            self.programs.helper(Role::Generator, &[seed, size], &[], self.helper_time)?;
        if !finished.exit.is_clean() {
            return Err(self.failure_of(Role::Generator, finished));
        }
        let input = text::into_clean(finished.stdout);
        match self.file(Role::Generator).filter(|_| input.is_empty()) {
            Some(file) => Err(anyhow!("{} printed nothing", shown(file)).into()),
            None => Ok(input),
        }
    }

    /// The last line of what the validator has against the input, if it has anything.
    pub(super) fn complaint(&self, input: &[u8]) -> Fallible<Option<String>> {
        if self.file(Role::Validator).is_none() {
            return Ok(None);
        }
        let finished = self.programs.helper(Role::Validator, &[], input, self.helper_time)?;
        match finished.ending() {
            Ending::Clean | Ending::Code(KATTIS_ACCEPTS) => Ok(None),
            Ending::Panic(_) | Ending::Code(_) | Ending::Signal(libc::SIGABRT) => {
                Ok(Some(finished.last_words()))
            }
            _ => Err(self.failure_of(Role::Validator, finished)),
        }
    }

    pub(super) fn failure_of(&self, role: Role, finished: Finished) -> CheckError {
        CheckError::HelperFailed(HelperFault::new(
            self.file(role).expect("it has just run"),
            finished,
        ))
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
