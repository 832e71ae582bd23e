//! Says which input comes next. Each follows from the seed and from the outcomes of earlier batches,
//! so that a seed gives one run on any number of cores. The sources take turns, small inputs first.

use super::pace::SHORT_LEN;
use super::steering::Starts;
use super::{Budget, Search};
use crate::cases::Sample;
use crate::cases::remembered::Draw;
use crate::problem::role::Role;
use fastrand::Rng;
use input::{Block, Extreme};
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

/// The largest `SIZE` that a generator is given, unless the user names one.
pub const GENERATOR_SIZES: u64 = 100;
const MAX_NEIGHBOURED_LEN: usize = 4096;
const MAX_NEIGHBOURED_CASES: usize = 16;
/// Longer inputs are drawn the more rarely the longer they are, so that each length gets as much time.
const USUAL_LEN: f64 = 12_000.0;
const MAX_DRAWN_LEN: f64 = 16e6;
/// A space is listed if it has no more inputs than this for each second of the budget.
const LISTED_IN_A_SECOND: f64 = 2000.0;
const MOST_LISTED: f64 = 100_000.0;
/// A space this small is listed before anything is drawn.
const LISTED_AT_ONCE: usize = 400;

/// How to make an input. That takes time, so it is left to whichever core is free.
pub enum Recipe {
    Listed(Vec<u8>),
    Draw {
        draw: Draw,
        max_len: usize,
    },
    Generate(Draw),
    /// What the start is called, the start, and a seed.
    Neighbour(String, Vec<u8>, u64),
    Extreme(Box<Extreme>),
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Drawn,
    Listed,
    Generator,
    BesideStored,
    BesideRare,
    /// Beside a rare answer while one crowds the others out, and otherwise drawn.
    Flexible,
}

#[derive(Default)]
pub struct Sources<'a> {
    budget: Budget,
    largest_size: u64,
    stored: Vec<&'a Sample>,
    /// Every input, if there are few.
    listed: Option<Vec<Vec<u8>>>,
    /// The extremes that stress.sh waits for in full, which no other source may give.
    pub reserved: Vec<Vec<u8>>,
    rota: Vec<Source>,
    pub turns: usize,
    turns_by_source: [usize; 6],
    /// The recipes are numbered as they are tried. For the hash of each input: the first that gave it.
    pub recipes_numbered: usize,
    first_numbers: Mutex<HashMap<u64, usize>>,
}

impl<'a> Sources<'a> {
    pub fn new(search: &Search<'a>, time: Duration) -> Self {
        let mut sources = Self { budget: search.budget, ..Self::default() };
        if let Some(block) = search.block.filter(|_| search.budget.has_time()) {
            sources.add_block(block, search.samples, time);
        }
        if search.file(Role::Generator).is_some() && search.budget.has_time() {
            sources.add_generator();
        }
        sources
    }

    fn add_block(&mut self, block: &Block, samples: &'a [Sample], time: Duration) {
        use Source::*;
        self.largest_size = block.largest_size();
        self.rota = vec![Drawn];
        if self.budget.size.is_some() {
            return;
        }
        let most_listed = (time.as_secs_f64().max(1.0) * LISTED_IN_A_SECOND).min(MOST_LISTED);
        self.listed = block.all_inputs(self.budget.inputs.min(most_listed as usize));
        if self.budget.is_stress && self.listed.is_none() {
            let short = |it: &Extreme| block.draw(&it.plan.up_to(SHORT_LEN), &|_| true).ok();
            self.reserved = block.extremes().iter().filter_map(short).collect();
        }
        let short = samples.iter().filter(|it| it.content.input.len() <= MAX_NEIGHBOURED_LEN);
        self.stored = short.take(MAX_NEIGHBOURED_CASES).collect();
        self.rota = match &self.listed {
            Some(all) if all.len() <= LISTED_AT_ONCE => vec![Listed],
            // In case the time runs out before the list does.
            Some(_) => vec![Listed, Listed, Listed, Drawn],
            None => vec![Drawn, Drawn, BesideStored, Drawn, Flexible, Drawn, BesideRare, Flexible],
        };
    }

    /// It gets a third of the turns, or all of them if the user has named a size.
    fn add_generator(&mut self) {
        let others = std::mem::take(&mut self.rota);
        if others.is_empty() || self.budget.size.is_some() {
            return self.rota.push(Source::Generator);
        }
        for pair in others.chunks(2) {
            self.rota.push(Source::Generator);
            self.rota.extend(pair);
        }
    }

    /// How many inputs the block allows, once all of them have been given.
    pub fn all_listed(&self) -> Option<usize> {
        let count = self.listed.as_ref()?.len();
        (self.turns_by_source[Source::Listed as usize] >= count).then_some(count)
    }

    /// Whether no earlier recipe has given this input.
    pub fn is_first(&self, hash: u64, number: usize) -> bool {
        let mut first_numbers = self.first_numbers.lock().expect("a worker panicked");
        let first = first_numbers.entry(hash).or_insert(number);
        *first = number.min(*first);
        *first == number
    }

    /// None when there are no more.
    pub fn next(&mut self, starts: &Starts) -> Option<Recipe> {
        let mut source = *self.rota.get(self.turns % self.rota.len().max(1))?;
        if self.turns == self.budget.inputs {
            return None;
        } else if self.all_listed().is_some() {
            source = self.rota.iter().copied().find(|&it| it == Source::Generator)?;
        } else if source == Source::Flexible {
            source = if starts.has_a_dull_answer() { Source::BesideRare } else { Source::Drawn };
        }
        self.turns += 1;
        self.recipe(source, starts).or_else(|| self.recipe(Source::Drawn, starts))
    }

    fn recipe(&mut self, source: Source, starts: &Starts) -> Option<Recipe> {
        let turn = self.turns_by_source[source as usize];
        self.turns_by_source[source as usize] += 1;
        let seed = self.budget.seed.wrapping_add(turn as u64);
        let random = &mut Rng::with_seed(seed);
        Some(match (source, self.budget.size) {
            (Source::Listed, _) => Recipe::Listed(self.listed.as_ref()?[turn].clone()),
            (Source::Generator, size) => {
                Recipe::Generate(Draw { seed, size: size.unwrap_or(generator_size(turn as u64)) })
            }
            (Source::Drawn, Some(size)) => {
                Recipe::Draw { draw: Draw { seed, size }, max_len: input::MAX_BYTES }
            }
            (Source::Drawn, None) => {
                let size = drawn_size(turn, self.largest_size, random);
                let max_len = (USUAL_LEN / random.f64()).min(MAX_DRAWN_LEN) as usize;
                Recipe::Draw { draw: Draw { seed, size }, max_len }
            }
            (Source::BesideStored, _) => {
                let Sample { name, content } = self.stored.get(turn % self.stored.len().max(1))?;
                Recipe::Neighbour(name.clone(), content.input.to_vec(), seed)
            }
            (Source::BesideRare | Source::Flexible, _) => Recipe::Neighbour(
                "an input with a rare answer".into(),
                starts.choose(random)?,
                seed,
            ),
        })
    }
}

/// Most mistakes show on tiny inputs, and some only at one order of magnitude.
fn drawn_size(turn: usize, largest: u64, random: &mut Rng) -> u64 {
    const TINY_TURNS: usize = 30;
    if turn < TINY_TURNS {
        return 1 + turn as u64 / 6;
    }
    let grown = 2f64.powf(turn as f64 / 10.0).min(largest as f64).max(10.0);
    match random.u8(..20) {
        0..8 => random.u64(2..=6),
        8..12 => random.u64(4..=12),
        12..15 => random.u64(8..=(grown as u64).min(60)),
        // Every order of magnitude gets its turn, and the top a little more.
        _ => (8.0 * (grown / 8.0).powf((random.f64() * 1.2).min(1.0))).round() as u64,
    }
}

/// Every other input is tiny, where edge cases hide. The rest stride through the larger sizes, where
/// a missing modulo shows.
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
        assert_eq!(sizes, Vec::from_iter(1..=GENERATOR_SIZES));
    }
}
