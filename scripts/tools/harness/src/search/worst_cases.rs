//! Looks for the inputs that take longest, and for those whose outputs are largest.
//!
//! A slow solution often needs two or three things at once. So each round tries many mixes of
//! styles on small inputs, the best few on larger ones, and the best of those at full size. Later
//! rounds also vary the best mixes so far. Times are noisy, which is why there is a middle stage.

use super::batches::{Batches, Tried};
use super::clock::stopwatch;
use super::{Budget, Example, Origin, Wait};
use crate::build::Fallible;
use fastrand::Rng;
use input::{Block, Mix, Mixer};
use std::time::Duration;

const NEW_MIXES: usize = 28;
const VARIATIONS: usize = 4;
/// A run at this size takes a millisecond or two, unless it is quadratic.
const FIRST_SIZE: usize = 1 << 12;
const SECOND_SIZE: usize = 1 << 15;
/// Starting a program takes about as long as reading this many bytes.
const BYTES_LIKE_A_START: f64 = 100_000.0;
const TIME_TO_GENERATE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Goal {
    Slowness,
    LargeOutput,
}

/// A mix, and how well it has met a goal.
#[derive(Clone, Copy)]
struct Scored {
    mix: Mix,
    score: f64,
}

pub struct WorstCases<'a> {
    mixer: Mixer<'a>,
    random: Rng,
    /// For each goal, the best mix so far at the second size.
    leaders: [Option<Scored>; 2],
    rounds_left: usize,
    /// The time of the quickest run so far. That much of any run says nothing about its input, and
    /// would hide a cost that grows, as it does behind the allocation of a large table.
    fixed_cost: Duration,
}

impl Goal {
    const ALL: [Self; 2] = [Self::Slowness, Self::LargeOutput];

    /// How many mixes go on from the first size.
    fn mixes_kept(self) -> usize {
        match self {
            Self::Slowness => 3,
            Self::LargeOutput => 1,
        }
    }

    /// A mix is run at full size if it has this much of the best score so far.
    fn close_enough(self) -> f64 {
        match self {
            Self::Slowness => 0.8,
            Self::LargeOutput => 1.0,
        }
    }
}

impl<'a> WorstCases<'a> {
    pub fn new(block: &'a Block, budget: &Budget) -> Self {
        let random = Rng::with_seed(budget.seed);
        Self {
            mixer: Mixer::new(block),
            random,
            leaders: [None; 2],
            rounds_left: budget.rounds,
            fixed_cost: Duration::MAX,
        }
    }

    pub fn has_rounds_left(&self) -> bool {
        self.rounds_left > 0
    }

    /// The time cuts only the first stage short, so that what it has found is followed up.
    pub fn play_round(
        &mut self,
        batches: &mut Batches,
        has_time: &(dyn Fn() -> bool + Sync),
    ) -> Fallible<()> {
        let mut mixes = Vec::new();
        for leader in self.leaders.iter().flatten() {
            mixes.extend((0..VARIATIONS).map(|_| leader.mix.varied(&mut self.random)));
        }
        mixes.extend((0..NEW_MIXES).map(|_| Mix::random(&mut self.random)));

        let examples = self.run(batches, &mixes, Some(FIRST_SIZE), has_time)?;
        let mut promising = Vec::new();
        for goal in Goal::ALL {
            let best = self.ranked(goal, &mixes, &examples).into_iter().take(goal.mixes_kept());
            promising.extend(best.map(|scored| scored.mix));
        }

        let examples = self.run(batches, &promising, Some(SECOND_SIZE), &|| true)?;
        let mut finalists = Vec::new();
        for goal in Goal::ALL {
            let Some(&best) = self.ranked(goal, &promising, &examples).first() else { continue };
            let leader = &mut self.leaders[goal as usize];
            let to_beat = leader.map_or(0.0, |leader| leader.score);
            if best.score > to_beat * goal.close_enough() {
                finalists.push(best.mix);
            }
            if best.score > to_beat {
                *leader = Some(best);
            }
        }
        self.run(batches, &finalists, None, &|| true)?;
        self.rounds_left -= 1;
        Ok(())
    }

    /// With no `size`, the mixes run at full size.
    fn run(
        &mut self,
        batches: &mut Batches,
        mixes: &[Mix],
        size: Option<usize>,
        has_time: &(dyn Fn() -> bool + Sync),
    ) -> Fallible<Vec<Option<Example>>> {
        let examples =
            batches.run(batches.search.jobs, mixes, has_time, &|batches, position, &mix| {
                self.try_mix(batches, position, mix, size)
            })?;
        let times = examples.iter().flatten().map(|example| example.usage.time());
        self.fixed_cost = times.fold(self.fixed_cost, Duration::min);
        Ok(examples)
    }

    fn try_mix(&self, batches: &Batches, position: usize, mix: Mix, size: Option<usize>) -> Tried {
        let time_used = stopwatch();
        let may_go_on =
            |_| time_used() < TIME_TO_GENERATE && !batches.search.interrupt.is_pending();
        let Some(input) = self.mixer.input(mix, size, &may_go_on) else { return Ok(None) };
        let (origin, wait) = match size {
            None => (Origin::WorstCase(self.mixer.describe(mix, &input)), Wait::Briefly),
            // Comparing a short input costs no more than comparing a random one.
            Some(size) if input.len() <= size => (Origin::Probe, Wait::Briefly),
            Some(_) => (Origin::Probe, Wait::Sparingly),
        };
        batches.try_once(position, input, &origin, wait)
    }

    /// The best comes first.
    fn ranked(&self, goal: Goal, mixes: &[Mix], examples: &[Option<Example>]) -> Vec<Scored> {
        let mut ranked = Vec::new();
        for (&mix, example) in mixes.iter().zip(examples) {
            let score = example.as_ref().map_or(0.0, |example| self.score(goal, example));
            if score > 0.0 {
                ranked.push(Scored { mix, score });
            }
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked
    }

    fn score(&self, goal: Goal, example: &Example) -> f64 {
        match goal {
            Goal::Slowness => {
                let own_time = example.usage.time() - self.fixed_cost;
                own_time.as_secs_f64() / (example.input_len as f64 + BYTES_LIKE_A_START)
            }
            Goal::LargeOutput => {
                let (least, greatest) = text::number_span(&example.output).unwrap_or_default();
                (greatest as f64).max(-(least as f64))
            }
        }
    }
}
