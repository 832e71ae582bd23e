//! Looks for an input on which a solution fails, and then for a smaller one.

mod pace;

pub use pace::GENERATOR_SIZES;

use super::grade::{Grader, Outcome};
use super::shrink;
use crate::base::interrupt;
use crate::base::paths::shown;
use crate::build::helpers::Helper;
use crate::cases::Content;
use crate::cases::block::InputBlock;
use crate::input::Plan;
use crate::process::ending::Ending;
use anyhow::{Result, ensure};
use pace::Pace;
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(8);
const REDRAW_TIME: Duration = Duration::from_millis(1500);
const REDRAWS: usize = 1500;
const SEED_PROBES: u64 = 10;

/// What an input is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
}

pub struct Finding {
    pub draw: Draw,
    pub outcome: Outcome,
}

/// A helper crashed or hung.
#[derive(Debug)]
pub struct Fault {
    pub cause: anyhow::Error,
    pub draw: Draw,
    /// None if the generator is to blame.
    pub input: Option<Vec<u8>>,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:#}", self.cause)
    }
}

impl std::error::Error for Fault {}

/// There is a generator or a block. With both, the generator draws and the block shrinks.
pub struct Equipment<'a> {
    pub grader: &'a Grader<'a>,
    pub generator: Option<&'a Helper>,
    pub block: Option<&'a InputBlock<'a>>,
    pub brute: Option<&'a Helper>,
}

pub struct Hunt<'a> {
    with: Equipment<'a>,
    on_progress: &'a (dyn Fn(&str) + Sync),
    state: Mutex<State>,
}

struct State {
    input_hashes: HashSet<u64>,
    largest_size: u64,
    pace: Pace,
    shortest: Option<Finding>,
}

impl<'a> Hunt<'a> {
    pub fn new(with: Equipment<'a>, on_progress: &'a (dyn Fn(&str) + Sync)) -> Self {
        let pace =
            Pace::new(with.block.map_or(1, |it| it.block.largest_size()), with.brute.is_some());
        let state = State { input_hashes: HashSet::new(), largest_size: 0, pace, shortest: None };
        Self { with, on_progress, state: Mutex::new(state) }
    }

    /// Seeds count up from `seed`. A helper's failure comes back as a [`Fault`].
    pub fn run(
        &self,
        seed: u64,
        fixed_size: Option<u64>,
        budget: Duration,
    ) -> Result<Option<Finding>> {
        let started = Instant::now();
        let searched = self.with.grader.pool.repeat(usize::MAX, &|index| {
            interrupt::fail_if_interrupted()?;
            let (index, spent) = (index as u64, started.elapsed().div_duration_f64(budget));
            let seed = seed.wrapping_add(index);
            match (fixed_size, self.with.generator) {
                (Some(size), _) => _ = self.try_draw(Draw { seed, size }, None)?,
                (None, Some(_)) => {
                    _ = self
                        .try_draw(Draw { seed, size: pace::generator_size(index, spent) }, None)?
                }
                (None, None) => self.try_at_pace(index, seed)?,
            }
            let state = self.state();
            let (seconds, tried) = (started.elapsed().as_secs(), state.input_hashes.len());
            (self.on_progress)(&format!(
                "{seconds} s, up to size {}, {tried} distinct inputs",
                state.largest_size
            ));
            Ok(state.shortest.is_none()
                && (started.elapsed() < budget || tried == 0 && index < 100))
        });
        let Some(first) = self.state().shortest.take() else {
            searched?;
            ensure!(self.distinct_inputs() > 0, "no input could be drawn");
            return Ok(None);
        };
        (self.on_progress)("found a failure; looking for a smaller one");
        self.shorten(first).map(Some)
    }

    pub fn distinct_inputs(&self) -> usize {
        self.state().input_hashes.len()
    }

    pub fn largest_size(&self) -> u64 {
        self.state().largest_size
    }

    /// Whether sizes stopped growing for the brute force's sake.
    pub fn was_held_back(&self) -> bool {
        self.state().pace.was_held_back && self.with.brute.is_some()
    }

    /// What is wrong with the way the generator treats its seed, if anything.
    pub fn seed_fault(&self, seed: u64) -> Option<&'static str> {
        self.with.generator?;
        let size = self.largest_size().clamp(10, GENERATOR_SIZES);
        let generate = |offset| self.generate(Draw { seed: seed.wrapping_add(offset), size }).ok();
        let first = generate(0)?;
        if generate(0)? != first {
            return Some("the same seed gives different inputs, so no run can be repeated");
        }
        (1..=SEED_PROBES)
            .all(|offset| generate(offset).is_some_and(|input| input == first))
            .then_some("every seed gives the same input for a size")
    }

    fn try_at_pace(&self, index: u64, seed: u64) -> Result<()> {
        let started = Instant::now();
        let Some(size) = self.state().pace.size(index, seed) else { return Ok(()) };
        let patience = self.state().pace.patience(seed, size);
        let brute_time = match self.try_draw(Draw { seed, size }, patience) {
            Ok(Tried::Before) => {
                self.state().pace.record_repeat(size, started.elapsed());
                return Ok(());
            }
            Ok(Tried::Solved(time)) => Some(time),
            Ok(Tried::TooLarge) => None,
            // The extremes show that the block can be met, so this size is too large for a file.
            Err(fault) if fault.input.is_none() && size > 1 => None,
            Err(fault) => return Err(fault.into()),
        };
        self.state().pace.record(seed, size, started.elapsed(), brute_time);
        Ok(())
    }

    fn try_draw(&self, draw: Draw, patience: Option<Duration>) -> Result<Tried, Fault> {
        let input = self.generate(draw).map_err(|cause| Fault { cause, draw, input: None })?;
        if !self.state().admit(&input) {
            return Ok(Tried::Before);
        }
        let graded = self.grade(&input, patience).map_err(|cause| Fault {
            cause,
            draw,
            input: Some(input),
        })?;
        let Some((outcome, brute_time)) = graded else { return Ok(Tried::TooLarge) };
        let mut state = self.state();
        state.largest_size = state.largest_size.max(draw.size);
        if outcome.verdict.is_failure() {
            let findings = state.shortest.take().into_iter().chain([Finding { draw, outcome }]);
            state.shortest =
                findings.min_by_key(|finding| (finding.outcome.content.input.len(), finding.draw));
        }
        Ok(Tried::Solved(brute_time))
    }

    fn generate(&self, Draw { seed, size }: Draw) -> Result<Vec<u8>> {
        let Some(generator) = self.with.generator else {
            let input = self.with.block.expect("there is a generator or a block");
            return input
                .block
                .draw(&Plan::random(seed, size))
                .map_err(|mistake| input.error(&mistake));
        };
        let (seed, size) = (seed.to_string(), size.to_string());
        let input = generator.output(
            &mut *self.with.grader.pool.runner()?,
            &[seed.as_ref(), size.as_ref()],
            &[],
        )?;
        ensure!(!input.is_empty(), "{} printed nothing", shown(&generator.source));
        Ok(input)
    }

    /// With the brute force's time. None if that needs more than `patience`.
    fn grade(
        &self,
        input: &[u8],
        patience: Option<Duration>,
    ) -> Result<Option<(Outcome, Duration)>> {
        let (mut expected, mut brute_time) = (None, Duration::ZERO);
        if let Some(mut brute) = self.with.brute.cloned() {
            brute.limits.time = patience.unwrap_or(brute.limits.time).min(brute.limits.time);
            let finished = brute.run(&mut *self.with.grader.pool.runner()?, &[], input)?;
            if patience.is_some()
                && (finished.exit.excess.is_some()
                    || finished.ending() == Ending::AllocationRefused)
            {
                return Ok(None);
            }
            brute_time = finished.exit.usage.time();
            expected = Some(brute.clean_output(finished)?);
        }
        Ok(Some((self.with.grader.grade(Content::unstored(input.into(), expected))?, brute_time)))
    }

    fn shorten(&self, first: Finding) -> Result<Finding> {
        let Some(input) =
            self.with.block.filter(|it| it.block.misfit(&first.outcome.content.input).is_none())
        else {
            return self.redraw(first);
        };
        // A helper's fault must not cost the failure in hand.
        let grade = |text: &[u8]| Some(self.grade(text, None).ok()??.0);
        Ok(Finding {
            outcome: shrink::smallest_like(&input.block, first.outcome, SHRINK_TIME, &grade)?,
            ..first
        })
    }

    /// Without a block, only the generator knows what is valid. So this tries fresh seeds at every
    /// size up to the best so far, and runs only shorter inputs.
    fn redraw(&self, first: Finding) -> Result<Finding> {
        let (started, first_draw) = (Instant::now(), first.draw);
        self.state().shortest = Some(first);
        self.with.grader.pool.repeat(REDRAWS, &|index| {
            let best_size = self.state().shortest.as_ref().map_or(1, |finding| finding.draw.size);
            let seed = first_draw.seed.wrapping_add(1 + index as u64);
            let _ = self.try_draw(Draw { seed, size: 1 + index as u64 % best_size }, None);
            interrupt::fail_if_interrupted()?;
            Ok(started.elapsed() < REDRAW_TIME)
        })?;
        Ok(self.state().shortest.take().expect("it only ever gets shorter"))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("a worker panicked")
    }
}

enum Tried {
    Before,
    /// With the brute force's time.
    Solved(Duration),
    TooLarge,
}

impl State {
    /// Whether the input is worth running: new, and shorter than a failure in hand.
    fn admit(&mut self, input: &[u8]) -> bool {
        let is_short = self
            .shortest
            .as_ref()
            .is_none_or(|finding| input.len() < finding.outcome.content.input.len());
        is_short && self.input_hashes.insert(self.input_hashes.hasher().hash_one(input))
    }
}
