//! Makes the input of each turn. It follows from the seed and from the outcomes of earlier batches,
//! so that a seed gives one run on any number of cores. The sources take turns, small inputs first.

use super::rare_answers::RareAnswers;
use super::{Origin, Search};
use crate::cases::{Sample, SeedAndSize};
use fastrand::Rng;
use input::{Block, GenerateError, Plan};
use std::time::Duration;

/// The largest `SIZE` that a generator is given, unless the user names one.
pub const GENERATOR_SIZES: u64 = 100;
/// The first turns go up through the smallest sizes.
const TINY_TURNS: usize = 40;
const TURNS_THAT_KEEP_EVERY_GUESS: usize = 200;
/// Each kind of mutation comes once in this many turns, so they all stay with one block.
const TURNS_IN_A_RUN: usize = 8;
const MAX_MUTATED_LEN: usize = 4096;
const MAX_MUTATED_CASES: usize = 16;
/// The longer an input is than this, the less often it is generated, so that each length gets an
/// equal share of the time.
const USUAL_LEN: f64 = 4000.0;
const MAX_RANDOM_LEN: f64 = 1e6;
/// The sizes of the inputs that have only a few small values. Three turns in eight are theirs.
const COLLIDING_SIZES: std::ops::RangeInclusive<u64> = 2..=9;
/// The search is exhaustive if the block allows no more inputs than this for each second of the
/// budget.
const EXHAUSTIVE_IN_A_SECOND: f64 = 2000.0;
const MOST_EXHAUSTIVE: f64 = 100_000.0;
/// A longer exhaustive search starts after some random inputs, in case the time runs out before it
/// ends.
const EXHAUSTIVE_AT_ONCE: usize = 400;

#[derive(Default)]
pub struct InputSources<'a> {
    /// The strictest comes first.
    blocks: &'a [Block],
    far_blocks: &'a [Block],
    largest_size: u64,
    stored: Vec<&'a Sample>,
    /// Every input that the block allows, if there are few. They are tried in the block's last
    /// turns.
    pub exhaustive: Vec<Vec<u8>>,
    block_turns: usize,
    has_generator: bool,
    /// The one size that the user has asked for.
    size: Option<u64>,
}

impl<'a> InputSources<'a> {
    pub fn new(search: &Search<'a>, has_generator: bool, time: Duration) -> Self {
        let budget = search.budget;
        let has_generator = has_generator && budget.has_time();
        let mut sources = Self { has_generator, size: budget.size, ..Self::default() };
        // With a generator, `--size` asks for its inputs and not for the block's.
        let is_block_wanted = budget.has_time() && !(has_generator && budget.size.is_some());
        if !is_block_wanted {
            return sources;
        }
        let (blocks, far_blocks) = search.blocks.near_and_far();
        let Some(loosest) = blocks.last() else { return sources };
        if let [block] = search.blocks.all()
            && budget.size.is_none()
        {
            let most = (time.as_secs_f64().max(1.0) * EXHAUSTIVE_IN_A_SECOND).min(MOST_EXHAUSTIVE);
            sources.exhaustive = block.all_inputs(most as usize).unwrap_or_default();
        }
        sources.block_turns = match sources.exhaustive.len() {
            0 => usize::MAX,
            few @ ..=EXHAUSTIVE_AT_ONCE => few,
            many => many + many / 4,
        };
        let short =
            search.samples.iter().filter(|sample| sample.content.input.len() <= MAX_MUTATED_LEN);
        let stored = short.take(MAX_MUTATED_CASES).collect();
        Self { blocks, far_blocks, largest_size: loosest.largest_size(), stored, ..sources }
    }

    pub fn last_turn(&self) -> usize {
        if self.has_generator { usize::MAX } else { self.block_turns }
    }

    pub fn is_exhausted_before(&self, turn: usize) -> bool {
        !self.exhaustive.is_empty() && self.block_turns_before(turn) == self.block_turns
    }

    /// A generator takes every third turn, and all of them once the block has had its own.
    fn block_turns_before(&self, turn: usize) -> usize {
        let taken = if self.has_generator { turn.div_ceil(3) } else { 0 };
        (turn - taken).min(self.block_turns)
    }

    /// Returns the generator's `SIZE` for this turn, or None if the input comes from the block.
    pub fn generators_size(&self, turn: usize) -> Option<u64> {
        let before = self.block_turns_before(turn);
        let is_its_turn = self.block_turns_before(turn + 1) == before;
        is_its_turn.then(|| self.size.unwrap_or(generator_size((turn - before) as u64)))
    }

    /// Guessed inputs keep every guess at first. After that, equal shares keep them all, break one, may
    /// break several, and have far larger values.
    fn block_of(&self, turn: usize) -> Option<&'a Block> {
        let (strictest, looser) = self.blocks.split_first()?;
        if turn < TURNS_THAT_KEEP_EVERY_GUESS {
            return Some(strictest);
        }
        let run = turn / TURNS_IN_A_RUN;
        let in_rotation = |blocks: &'a [Block]| blocks.get(run / 4 % blocks.len().max(1));
        let looser_block = match run % 4 {
            0 => None,
            1 => in_rotation(looser),
            2 => looser.last(),
            _ => in_rotation(self.far_blocks).or(looser.last()),
        };
        Some(looser_block.unwrap_or(strictest))
    }

    /// Makes the input of a turn that belongs to the block.
    pub fn input(
        &self,
        turn: usize,
        seed: u64,
        starts: &RareAnswers,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Option<(Vec<u8>, Origin)> {
        let turn = self.block_turns_before(turn);
        let block = self.block_of(turn)?;
        if let Some(size) = self.size {
            return generated(block, SeedAndSize { seed, size }, input::MAX_BYTES, may_go_on);
        }
        if let Some(index) = turn.checked_sub(self.block_turns - self.exhaustive.len()) {
            return Some((self.exhaustive[index].clone(), Origin::Exhaustive));
        }
        let random = &mut Rng::with_seed(seed);
        if turn >= TINY_TURNS && Plan::has_few_values(seed) {
            return generated(
                block,
                SeedAndSize { seed, size: random.u64(COLLIDING_SIZES) },
                USUAL_LEN as usize,
                may_go_on,
            );
        }
        let rare = starts.choose(random).map(|input| ("an input with a rare answer", input));
        let start = match turn % TURNS_IN_A_RUN {
            2 => {
                random.choice(&self.stored).map(|sample| (&*sample.name, &sample.content.input[..]))
            }
            3 | 6 if starts.has_a_common_answer() => rare,
            7 => rare,
            _ => None,
        };
        if let Some((name, start)) = start {
            return Some((input::mutation(block, start, seed)?, Origin::Mutation(name.into())));
        }
        let size = random_size(turn, self.largest_size, random);
        let max_len = (USUAL_LEN / random.f64()).min(MAX_RANDOM_LEN) as usize;
        generated(block, SeedAndSize { seed, size }, max_len, may_go_on)
    }
}

/// Generates a random input. If that would be too long, it tries again at a smaller size.
fn generated(
    block: &Block,
    SeedAndSize { seed, mut size }: SeedAndSize,
    max_len: usize,
    may_go_on: &dyn Fn(usize) -> bool,
) -> Option<(Vec<u8>, Origin)> {
    loop {
        let max_len = if size > 1 { max_len } else { input::MAX_BYTES };
        match block.generate(&Plan::random(seed, size).up_to(max_len), may_go_on) {
            Ok(input) => return Some((input, Origin::Random(SeedAndSize { seed, size }))),
            Err(GenerateError::TooLarge(_)) if size > 1 => size = size.div_ceil(3),
            Err(_) => return None,
        }
    }
}

/// Most mistakes show on tiny inputs, and some only at one order of magnitude.
fn random_size(turn: usize, largest: u64, random: &mut Rng) -> u64 {
    if turn < TINY_TURNS {
        return 1 + turn as u64 / 8;
    }
    let grown = 2f64.powf(turn as f64 / 14.0).min(largest as f64).max(10.0);
    match random.u8(..20) {
        0..6 => random.u64(2..=6),
        6..10 => random.u64(4..=12),
        10..14 => random.u64(8..=(grown as u64).min(60)),
        // Every order of magnitude gets its turn, and the top a little more.
        _ => (8.0 * (grown / 8.0).powf((random.f64() * 1.2).min(1.0))).round() as u64,
    }
}

/// Every other input is tiny, where edge cases hide. The rest stride through the larger sizes,
/// where a missing modulo shows.
fn generator_size(turn: u64) -> u64 {
    const TINY: u64 = 10;
    match turn {
        ..12 => 1 + turn / 3,
        _ if turn % 2 == 1 => 1 + turn / 2 % TINY,
        _ => TINY + 1 + (turn / 2 - 6) * 7 % (GENERATOR_SIZES - TINY),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generator_starts_small_and_gets_every_size() {
        let mut sizes: Vec<_> = (0..200).map(generator_size).collect();
        assert!(sizes[..12].is_sorted() && sizes[0] == 1);
        sizes.sort();
        sizes.dedup();
        assert_eq!(sizes, (1..=GENERATOR_SIZES).collect::<Vec<_>>());
    }

    #[test]
    fn random_sizes_reach_the_largest_and_never_pass_it() {
        let random = &mut Rng::with_seed(1);
        let sizes: Vec<_> = (0..2000).map(|turn| random_size(turn, 5000, random)).collect();
        assert_eq!(sizes.iter().max(), Some(&5000));
        assert!(sizes.iter().any(|size| (100..1000).contains(size)));
    }

    #[test]
    fn an_input_that_would_be_too_long_is_made_at_a_smaller_size() {
        let lines = ["n: 1..=1e5", "[1..=9; n]"].into_iter();
        let block = Block::parse(&input::Source::unplaced(lines)).unwrap();
        for seed in 0..20 {
            let call = SeedAndSize { seed, size: 100_000 };
            let (input, _) = generated(&block, call, 100, &|_| true).unwrap();
            assert!(input.len() <= 100, "{}", input.len());
        }
    }
}
