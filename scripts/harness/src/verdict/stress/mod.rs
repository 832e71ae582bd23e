//! Looks for an input on which a solution and a brute force disagree, and then for a shorter one.

use super::Verdict;
use super::grade::{Grader, Outcome};
use crate::base::interrupt;
use crate::base::paths::shown;
use crate::build::helpers::Helper;
use crate::cases::Content;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub const MAX_SIZE: u64 = 100;
/// Edge cases hide among tiny inputs, so each size up to this one gets this many tries in a sweep.
const TINY: u64 = 10;
const SWEEP: u64 = TINY * TINY + (MAX_SIZE - TINY);
const SHRINK_TIME: Duration = Duration::from_millis(1500);
const SHRINK_TRIES: usize = 1500;
const SEED_PROBES: u64 = 10;

/// The generator's arguments.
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

pub struct Hunt<'a> {
    generator: &'a Helper,
    brute: &'a Helper,
    grader: &'a Grader<'a>,
    on_progress: &'a (dyn Fn(&str) + Sync),
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    input_hashes: HashSet<u64>,
    largest_size: u64,
    shortest: Option<Finding>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        generator: &'a Helper,
        brute: &'a Helper,
        grader: &'a Grader<'a>,
        on_progress: &'a (dyn Fn(&str) + Sync),
    ) -> Self {
        Self { generator, brute, grader, on_progress, state: Mutex::default() }
    }

    /// Seeds count up from `seed`. A helper's failure comes back as a [`Fault`].
    pub fn run(
        &self,
        seed: u64,
        fixed_size: Option<u64>,
        budget: Duration,
    ) -> Result<Option<Finding>> {
        let started = Instant::now();
        let searched = self.grader.pool.repeat(usize::MAX, &|index| {
            let spent = started.elapsed().div_duration_f64(budget);
            let size = fixed_size.unwrap_or_else(|| size_at(index as u64, spent));
            self.try_draw(Draw { seed: seed.wrapping_add(index as u64), size })?;
            (self.on_progress)(&format!(
                "{} s, size {size}, {} distinct inputs",
                started.elapsed().as_secs(),
                self.distinct_inputs()
            ));
            Ok(self.state().shortest.is_none() && started.elapsed() < budget)
        });
        let Some(first) = self.state().shortest.as_ref().map(|finding| finding.draw) else {
            return searched.map(|()| None);
        };
        self.shrink(first)?;
        Ok(self.state().shortest.take())
    }

    pub fn distinct_inputs(&self) -> usize {
        self.state().input_hashes.len()
    }

    pub fn largest_size(&self) -> u64 {
        self.state().largest_size
    }

    /// What is wrong with the way the generator treats its seed, if anything.
    pub fn seed_fault(&self, seed: u64) -> Option<&'static str> {
        let size = self.largest_size().max(TINY);
        let generate = |offset| self.generate(Draw { seed: seed.wrapping_add(offset), size }).ok();
        let first = generate(0)?;
        if generate(0)? != first {
            return Some("the same seed gives different inputs, so no run can be repeated");
        }
        (1..=SEED_PROBES)
            .all(|offset| generate(offset).is_some_and(|input| input == first))
            .then_some("every seed gives the same input for a size")
    }

    /// Tries fresh seeds at every size up to the best so far. Only shorter inputs are run.
    fn shrink(&self, first: Draw) -> Result<()> {
        let started = Instant::now();
        self.grader.pool.repeat(SHRINK_TRIES, &|index| {
            (self.on_progress)("found a failure; looking for a shorter one");
            let best_size =
                self.state().shortest.as_ref().map_or(first.size, |finding| finding.draw.size);
            let draw = Draw {
                seed: first.seed.wrapping_add(1 + index as u64),
                size: 1 + index as u64 % best_size,
            };
            // A helper's fault must not cost the failure in hand.
            let _ = self.try_draw(draw);
            interrupt::fail_if_interrupted()?;
            Ok(started.elapsed() < SHRINK_TIME)
        })
    }

    fn try_draw(&self, draw: Draw) -> Result<()> {
        let input = self.generate(draw).map_err(|cause| Fault { cause, draw, input: None })?;
        if self.state().admit(draw, &input) {
            let outcome =
                self.grade(&input).map_err(|cause| Fault { cause, draw, input: Some(input) })?;
            if outcome.verdict != Verdict::Accepted {
                let mut state = self.state();
                let findings = state.shortest.take().into_iter().chain([Finding { draw, outcome }]);
                state.shortest = findings
                    .min_by_key(|finding| (finding.outcome.content.input.len(), finding.draw));
            }
        }
        Ok(())
    }

    fn generate(&self, draw: Draw) -> Result<Vec<u8>> {
        let (seed, size) = (draw.seed.to_string(), draw.size.to_string());
        let arguments = [seed.as_ref(), size.as_ref()];
        let input = self.generator.output(&mut *self.grader.pool.runner()?, &arguments, &[])?;
        ensure!(!input.is_empty(), "{} printed nothing", shown(&self.generator.source));
        Ok(input)
    }

    fn grade(&self, input: &[u8]) -> Result<Outcome> {
        let expected = self.brute.output(&mut *self.grader.pool.runner()?, &[], input)?;
        self.grader.grade(Content::unstored(input.into(), Some(expected)))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("a worker panicked")
    }
}

impl State {
    /// Whether the input is worth running: new, and no longer than a failure in hand.
    fn admit(&mut self, draw: Draw, input: &[u8]) -> bool {
        self.largest_size = self.largest_size.max(draw.size);
        let is_short = self
            .shortest
            .as_ref()
            .is_none_or(|finding| input.len() < finding.outcome.content.input.len());
        is_short && self.input_hashes.insert(self.input_hashes.hasher().hash_one(input))
    }
}

/// Sweeps from 1 to 100 again and again. `spent` is the share of the time that is gone: for slow
/// programs the clock hurries the first sweep along, so that large sizes still get their turn.
fn size_at(index: u64, spent: f64) -> u64 {
    let step = if index < SWEEP {
        index.max((spent * 1.25 * SWEEP as f64) as u64).min(SWEEP - 1)
    } else {
        index % SWEEP
    };
    if step < TINY * TINY { 1 + step / TINY } else { step - TINY * TINY + TINY + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_climbs_through_every_size_even_when_time_is_short() {
        let mut sizes: Vec<_> = (0..SWEEP).map(|index| size_at(index, 0.0)).collect();
        sizes.dedup();
        assert_eq!(sizes, Vec::from_iter(1..=100));
        assert_eq!(size_at(SWEEP, 0.5), 1);
        assert_eq!(size_at(7, 0.85), 100);
    }
}
