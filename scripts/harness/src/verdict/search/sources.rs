//! The inputs of a search after the remembered ones, in a fixed order: each is a function of the
//! seed and its index alone. The sources take turns, and in each the small inputs come first.

use super::evidence::{Draw, Origin};
use super::helpers::Sample;
use fastrand::Rng;
use input::{Block, Neighbours, Plan, Undrawn};

/// The largest `SIZE` that a generator is given, unless the user names one.
pub const GENERATOR_SIZES: u64 = 100;
const MAX_NEIGHBOURED_LEN: usize = 4096;
const MAX_NEIGHBOURED_CASES: usize = 16;
/// Longer inputs are drawn the more rarely the longer they are, so that each length gets as much time.
const USUAL_LEN: f64 = 12_000.0;
const MAX_DRAWN_LEN: f64 = 16e6;
/// A space this small is listed before anything is drawn.
const LISTED_AT_ONCE: usize = 400;

pub struct Sources<'a> {
    block: Option<&'a Block>,
    largest_size: u64,
    neighbours: Vec<(&'a str, Neighbours<'a>)>,
    /// Every input, if there are few.
    listed: Option<Vec<Vec<u8>>>,
    turns: Vec<Source>,
    seed: u64,
    fixed_size: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Drawn,
    Neighbour,
    Listed,
    Generator,
}

pub enum Next {
    Input(Vec<u8>, Origin),
    /// For the caller to run the generator.
    Generate(Draw),
    /// This turn gave nothing.
    Nothing,
    /// Every input has been given.
    End,
}

impl<'a> Sources<'a> {
    pub fn new(
        block: Option<&'a Block>,
        samples: &'a [Sample],
        has_generator: bool,
        (seed, fixed_size): (u64, Option<u64>),
        most_listed: usize,
    ) -> Self {
        let mut sources = Self {
            block,
            largest_size: block.map_or(1, Block::largest_size),
            neighbours: Vec::new(),
            listed: None,
            turns: Vec::new(),
            seed,
            fixed_size,
        };
        match block {
            Some(block) if fixed_size.is_none() => sources.add_block(block, samples, most_listed),
            Some(_) if !has_generator => sources.turns.push(Source::Drawn),
            _ => {}
        }
        if has_generator {
            let turns = sources.turns.len().div_ceil(2).max(1);
            sources.turns.splice(..0, vec![Source::Generator; turns]);
        }
        sources
    }

    fn add_block(&mut self, block: &'a Block, samples: &'a [Sample], most_listed: usize) {
        self.listed = block.all_inputs(most_listed);
        if let Some(listed) = &self.listed {
            self.turns = vec![Source::Listed; 3];
            // In case the time runs out before the list does.
            self.turns.extend((listed.len() > LISTED_AT_ONCE).then_some(Source::Drawn));
            return;
        }
        let short =
            samples.iter().filter(|sample| sample.content.input.len() <= MAX_NEIGHBOURED_LEN);
        for Sample { name, content } in short.take(MAX_NEIGHBOURED_CASES) {
            self.neighbours
                .extend(Neighbours::of(block, &content.input).map(|it| (name.as_str(), it)));
        }
        self.turns = vec![Source::Drawn; 3];
        self.turns.extend((!self.neighbours.is_empty()).then_some(Source::Neighbour));
    }

    /// Whether the indexes below this one have given every input that the block allows.
    pub fn has_listed_all_before(&self, index: usize) -> bool {
        self.listed
            .as_ref()
            .is_some_and(|all| self.turns_before(index, Source::Listed) >= all.len())
    }

    pub fn get(&self, index: usize, may_go_on: &dyn Fn(usize) -> bool) -> Next {
        let has_generator = self.turns.contains(&Source::Generator);
        if self.turns.is_empty() || (self.has_listed_all_before(index) && !has_generator) {
            return Next::End;
        }
        let source = self.turns[index % self.turns.len()];
        let turn = self.turns_before(index, source);
        let seed = self.seed.wrapping_add(turn as u64);
        let next = match source {
            Source::Generator => {
                let size = self.fixed_size.unwrap_or(generator_size(turn as u64));
                Some(Next::Generate(Draw { seed, size }))
            }
            Source::Drawn => self.draw(seed, turn, may_go_on),
            Source::Listed => {
                let input = self.listed.as_ref().and_then(|all| all.get(turn));
                input.map(|input| Next::Input(input.clone(), Origin::Listed))
            }
            Source::Neighbour => {
                let (name, neighbours) = &self.neighbours[turn % self.neighbours.len()];
                neighbours
                    .draw(seed)
                    .map(|input| Next::Input(input, Origin::Neighbour((*name).into())))
            }
        };
        next.unwrap_or(Next::Nothing)
    }

    fn turns_before(&self, index: usize, source: Source) -> usize {
        let among = |turns: &[Source]| turns.iter().filter(|&&turn| turn == source).count();
        index / self.turns.len() * among(&self.turns)
            + among(&self.turns[..index % self.turns.len()])
    }

    fn draw(&self, seed: u64, turn: usize, may_go_on: &dyn Fn(usize) -> bool) -> Option<Next> {
        let mut random = Rng::with_seed(seed);
        let mut size = self.fixed_size.unwrap_or(drawn_size(turn, self.largest_size, &mut random));
        let max_len = (USUAL_LEN / random.f64()).min(MAX_DRAWN_LEN) as usize;
        loop {
            let mut plan = Plan::random(seed, size);
            if size > 1 && self.fixed_size.is_none() {
                plan = plan.up_to(max_len);
            }
            match self.block?.draw(&plan, may_go_on) {
                Ok(input) => return Some(Next::Input(input, Origin::Drawn(Draw { seed, size }))),
                Err(Undrawn::TooLarge(_)) if size > 1 => size = size.div_ceil(3),
                Err(_) => return None,
            }
        }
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
