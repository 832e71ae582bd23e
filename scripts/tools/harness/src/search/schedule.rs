//! Shares a search's time among the sources of its inputs.

use super::batches::{Batches, Tried};
use super::sources::InputSources;
use super::worst_cases::WorstCases;
use super::{Clock, Fault, Origin, Outcome, Policy, Record, Search, Trial, Wait, boundaries};
use crate::build::Fallible;
use crate::cases::SeedAndSize;
use crate::problem::Role;
use input::Block;
use std::ops::RangeInclusive;
use std::time::Duration;

/// This many small inputs run before the boundary inputs, unless they take over a quarter of the
/// time.
const SMALL_INPUTS: usize = 48;
/// After the boundary inputs, the search for worst cases gets these shares of the time.
const WORST_CASE_SHARE_WITH_ORACLE: f64 = 0.25;
const WORST_CASE_SHARE_WITHOUT: f64 = 0.7;
/// Small batches let the answers steer sooner, and large ones keep every core busy.
const BATCH_SIZES: RangeInclusive<usize> = 16..=2048;

/// A short run is passed from process to process, and its core would be idle at each step.
const SHORT_RUNS_FOR_EACH_JOB: usize = 2;

struct Schedule<'a> {
    batches: Batches<'a>,
    sources: InputSources<'a>,
    policy: &'a Policy,
    clock: &'a Clock<'a>,
    turns_taken: usize,
}

/// The first small inputs, the boundary inputs, and then ever more inputs until the time is up.
pub fn try_new_inputs(
    search: &Search,
    trial: &Trial,
    policy: &Policy,
    clock: &Clock,
    record: &mut Record,
) -> Fallible<()> {
    let time = search.budget.time(record.oracle.is_some());
    let sources = InputSources::new(search, trial.helpers.has(Role::Generator), time);
    let mut schedule = Schedule {
        batches: Batches::new(search, trial, record),
        sources,
        policy,
        clock,
        turns_taken: 0,
    };
    let result = schedule.run(time);
    schedule.note_coverage();
    if search.interrupt.is_pending() { Ok(()) } else { result }
}

impl Schedule<'_> {
    fn run(&mut self, time: Duration) -> Fallible<()> {
        let deadline = self.deadline_after(time / 4);
        while self.has_turns_before(SMALL_INPUTS) {
            self.take_turns(SMALL_INPUTS, deadline)?;
            if self.clock.now() >= deadline {
                break;
            }
        }
        let block = self.batches.search.blocks.strictest();
        if let Some(block) = block
            && self.policy.tries_boundaries
        {
            boundaries::try_all(block, &mut self.batches, self.policy, self.clock)?;
        }
        let worst_cases = match block {
            Some(block) if self.policy.seeks_worst_cases && self.sources.exhaustive.is_empty() => {
                Some(WorstCases::new(block, &self.batches.search.budget))
            }
            _ => None,
        };
        // The boundary inputs may take long, but never all of the time.
        self.use_the_rest_of_the_time(worst_cases, time.max(self.deadline_after(time / 2)))
    }

    /// No input is begun once the brute force would not be asked about it.
    fn deadline_after(&self, time: Duration) -> Duration {
        (self.clock.now() + time).min(self.policy.waits_for_brute_until.unwrap_or(Duration::MAX))
    }

    /// Batches of turns alternate with rounds of the search for worst cases.
    fn use_the_rest_of_the_time(
        &mut self,
        mut worst_cases: Option<WorstCases>,
        deadline: Duration,
    ) -> Fallible<()> {
        let clock = self.clock;
        let has_time = || clock.now() < deadline;
        let has_oracle = self.batches.record.oracle.is_some();
        let share =
            if has_oracle { WORST_CASE_SHARE_WITH_ORACLE } else { WORST_CASE_SHARE_WITHOUT };
        let started = clock.now();
        let mut time_on_worst_cases = Duration::ZERO;
        while !self.batches.has_ended() && has_time() {
            let has_turns = self.has_turns_before(usize::MAX);
            let is_due = time_on_worst_cases < (clock.now() - started).mul_f64(share);
            match worst_cases.as_mut().filter(|worst_cases| worst_cases.has_rounds_left()) {
                Some(worst_cases) if is_due || !has_turns => {
                    let before = clock.now();
                    worst_cases.play_round(&mut self.batches, &has_time)?;
                    time_on_worst_cases += clock.now() - before;
                }
                _ if has_turns => self.take_turns(usize::MAX, deadline)?,
                _ => break,
            }
            self.batches.record.coverage.time = Some(clock.now());
        }
        // With no input left, more time would have added nothing.
        self.batches.record.coverage.time = Some(clock.now().max(deadline));
        Ok(())
    }

    fn last_turn(&self, wanted: usize) -> usize {
        wanted.min(self.sources.last_turn()).min(self.batches.search.budget.inputs)
    }

    fn has_turns_before(&self, last: usize) -> bool {
        self.turns_taken < self.last_turn(last) && !self.batches.has_ended()
    }

    /// Runs one batch. However short the time, its first input is tried.
    fn take_turns(&mut self, last: usize, deadline: Duration) -> Fallible<()> {
        let size = (self.turns_taken / 3).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
        let turns: Vec<_> = (self.turns_taken..self.last_turn(last)).take(size).collect();
        let has_time = || self.clock.now() < deadline;
        let take = |batches: &Batches, _, &turn: &usize| {
            take_turn(batches, &self.sources, turn, &has_time)
        };
        let mut jobs = self.batches.search.jobs;
        if self.turns_taken >= SMALL_INPUTS && jobs > 1 {
            jobs *= SHORT_RUNS_FOR_EACH_JOB;
        }
        self.turns_taken += self.batches.run(jobs, &turns, &has_time, &take)?.len();
        Ok(())
    }

    fn note_coverage(&mut self) {
        let counts = self.batches.record.counts;
        self.batches.record.coverage.were_the_largest_rejected =
            self.batches.were_the_largest_rejected();
        // A generator may have given more.
        let is_complete = self.sources.is_exhausted_before(self.turns_taken)
            && self.sources.exhaustive.len() == counts.ran + counts.rejected;
        if is_complete && self.policy.can_be_complete {
            self.batches.record.coverage.completeness =
                self.batches.search.blocks.strictest().map(Block::caveat_of_all_inputs);
        }
    }
}

fn take_turn(
    batches: &Batches,
    sources: &InputSources,
    turn: usize,
    has_time: &dyn Fn() -> bool,
) -> Tried {
    (batches.search.on_progress)(&format!("searching, {turn} inputs so far"));
    let seed = batches.search.budget.seed.wrapping_add(turn as u64);
    let Some(size) = sources.generators_size(turn) else {
        let may_go_on = |_| (turn == 0 || has_time()) && !batches.search.interrupt.is_pending();
        return match sources.input(turn, seed, &batches.rare_answers, &may_go_on) {
            Some((input, origin)) => batches.try_once(turn, input, &origin, Wait::Briefly),
            None => Ok(None),
        };
    };
    let call = SeedAndSize { seed, size };
    let origin = Origin::Generated(call);
    match batches.trial.helpers.generate(call) {
        Ok(input) => batches.try_once(turn, input, &origin, Wait::Briefly),
        Err(cause) => {
            batches.search.interrupt.fail_if_pending()?;
            let fault = Fault {
                role: Role::Generator,
                cause,
                origin,
                input: None,
                example: None,
                ends_the_search: true,
            };
            Ok(Some((seed, Outcome::HelperBroke(fault.into()))))
        }
    }
}
