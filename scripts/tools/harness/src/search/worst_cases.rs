//! Looks for the inputs that take longest, and for those whose outputs are largest.
//!
//! A slow solution often needs two or three things at once. So each round tries many mixes of
//! styles on small inputs, the best few on larger ones, and the best of those at full size. Later
//! rounds also vary the best mixes so far. Times are noisy, which is why there is a middle stage.

use super::batches::Batches;
use super::{Example, Origin, Wait};
use crate::base::interrupt;
use crate::build::Fallible;
use fastrand::Rng;
use input::{Block, Mix, Mixer};
use std::time::{Duration, Instant};

const NEW_MIXES: usize = 28;
const VARIATIONS: usize = 4;
/// The size of each stage, and how many mixes go on from it for being slow and for a large output.
/// A run at the first size takes a millisecond or two, unless it is quadratic.
const STAGES: [(usize, [usize; 2]); 2] = [(1 << 12, [3, 1]), (1 << 15, [1, 1])];
const GOALS: [&str; 2] = [
    "the slowest of many that were tried small",
    "the one with the largest output of many that were tried small",
];
/// A mix is run at full size if it has this much of the best score so far.
const CLOSE_ENOUGH: [f64; 2] = [0.8, 1.0];
/// Starting a program takes about as long as reading this many bytes.
const BYTES_LIKE_A_START: f64 = 100_000.0;
const TIME_TO_GENERATE: Duration = Duration::from_secs(1);

/// How slow a run was for its length, and how large its output was.
#[derive(Clone, Copy, Default)]
pub struct Scores([f64; 2]);

pub struct WorstCases<'a> {
    mixer: Mixer<'a>,
    random: Rng,
    /// For each goal, the best mix so far and its score at the last stage before full size.
    leaders: [Option<(Mix, f64)>; 2],
    pub rounds: usize,
    pub time_spent: Duration,
}

impl Scores {
    pub fn of(example: &Example) -> Self {
        let slowness =
            example.usage.time().as_secs_f64() / (example.input_len as f64 + BYTES_LIKE_A_START);
        let (least, greatest) = text::number_span(&example.output).unwrap_or_default();
        Self([slowness, (greatest as f64).max(-(least as f64))])
    }
}

impl<'a> WorstCases<'a> {
    pub fn new(block: &'a Block, seed: u64) -> Self {
        let (mixer, random) = (Mixer::new(block), Rng::with_seed(seed));
        Self { mixer, random, leaders: [None; 2], rounds: 0, time_spent: Duration::ZERO }
    }

    /// The deadline cuts only the first stage short, so that what it has found is followed up.
    pub fn play_round(&mut self, batches: &mut Batches, deadline: Instant) -> Fallible<()> {
        let started = Instant::now();
        let mut mixes = Vec::new();
        for (leader, _) in self.leaders.iter().flatten() {
            mixes.extend((0..VARIATIONS).map(|_| leader.varied(&mut self.random)));
        }
        mixes.extend((0..NEW_MIXES).map(|_| Mix::random(&mut self.random)));

        let mut best = [Vec::new(), Vec::new()];
        for (stage, (size, kept)) in STAGES.into_iter().enumerate() {
            let small = Vec::from_iter(mixes.iter().map(|&mix| (mix, Origin::Probe)));
            let scores =
                self.run(batches, small, Some(size), Some(deadline).filter(|_| stage == 0))?;
            best = [0, 1].map(|goal| best_for(goal, kept[goal], &mixes, &scores));
            mixes = best.iter().flatten().map(|&(mix, _)| mix).collect();
        }

        let mut full = Vec::new();
        for (goal, best) in best.into_iter().enumerate() {
            let Some(&(mix, score)) = best.first() else { continue };
            let to_beat = self.leaders[goal].map_or(0.0, |(_, score)| score);
            if score > to_beat * CLOSE_ENOUGH[goal] {
                full.push((mix, Origin::Boundary(GOALS[goal].into())));
            }
            if score > to_beat {
                self.leaders[goal] = Some((mix, score));
            }
        }
        self.run(batches, full, None, None)?;
        self.rounds += 1;
        self.time_spent += started.elapsed();
        Ok(())
    }

    fn run(
        &self,
        batches: &mut Batches,
        mixes: Vec<(Mix, Origin)>,
        size: Option<usize>,
        deadline: Option<Instant>,
    ) -> Fallible<Vec<Scores>> {
        let try_mix = |batches: &Batches, (position, (mix, origin)): &(usize, (Mix, Origin))| {
            let started = Instant::now();
            let has_time = |_| started.elapsed() < TIME_TO_GENERATE && !interrupt::is_pending();
            let Some(input) = self.mixer.input(*mix, size, &has_time) else { return Ok(None) };
            // Comparing a short input costs no more than comparing a random one.
            let is_long_probe = size.is_some_and(|size| input.len() > size);
            batches.try_once(
                *position,
                input,
                origin,
                if is_long_probe { Wait::Sparingly } else { Wait::Briefly },
            )
        };
        batches.run(&Vec::from_iter((0..).zip(mixes)), deadline, &try_mix)
    }
}

/// The best comes first.
fn best_for(goal: usize, count: usize, mixes: &[Mix], scores: &[Scores]) -> Vec<(Mix, f64)> {
    let mut ranked =
        Vec::from_iter(mixes.iter().zip(scores).map(|(&mix, scores)| (mix, scores.0[goal])));
    ranked.retain(|&(_, score)| score > 0.0);
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.truncate(count);
    ranked
}
