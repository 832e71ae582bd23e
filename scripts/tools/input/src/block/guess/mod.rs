//! Replaces each `?` of a block with what the stored inputs show: their range, and every relation
//! that all of them keep. Much of that is an accident of the samples, so the guesses that chance
//! could explain are then broken.

mod doubts;

use super::{Block, Source, parse};
use crate::constraints::{Guess, Relation};
use crate::passes::Reading;
use crate::styles::Purpose;
use crate::values::Var;
use doubts::Doubt;

/// Longer inputs are not looked at, since each input is read once for each possible relation.
const MAX_INPUT_LEN: usize = 16 * 1024;
const MAX_INPUTS: usize = 20;

pub struct Guessed {
    /// The first keeps every guess. Each of the next breaks one, and then one breaks any of them. Any
    /// after that have values far past the samples'.
    pub blocks: Vec<Block>,
    /// How many of the blocks stay near the samples.
    pub near_blocks: usize,
    /// What every one of the blocks takes for granted, such as `n <= 8`.
    pub assumptions: Vec<String>,
    /// For each guess that may be broken: what to say of it, and the block that keeps only that.
    tests: Vec<(String, Block)>,
}

/// The open block, and all the values that each of its numbers has in the stored inputs.
struct Evidence {
    open: Block,
    values: Vec<Vec<i128>>,
    inputs: usize,
}

impl Guessed {
    /// Returns None if no short input fits the block.
    pub fn new(source: &Source, inputs: &[&[u8]]) -> Option<Self> {
        let open = parse(source, Vec::new()).ok()?;
        let is_usable =
            |input: &&[u8]| input.len() <= MAX_INPUT_LEN && open.mismatch(input).is_none();
        let inputs: Vec<_> = inputs.iter().copied().filter(is_usable).take(MAX_INPUTS).collect();
        if inputs.is_empty() {
            return None;
        }
        let fitting = |guesses: &[Guess]| {
            let mut block = parse(source, guesses.into()).ok()?;
            block.constraints.open_bounds.clear();
            inputs.iter().all(|input| block.mismatch(input).is_none()).then_some(block)
        };
        let evidence = Evidence::gather(open, &inputs)?;
        let guesses = evidence.guesses(&|guesses| fitting(guesses).is_some());
        let doubts = evidence.doubts(&guesses);
        let without = |is_broken: &dyn Fn(&Doubt) -> bool| {
            let mut looser = guesses.clone();
            for doubt in doubts.iter().filter(|doubt| is_broken(doubt)) {
                doubt.loosen(&mut looser);
            }
            looser
        };

        let mut blocks = vec![fitting(&guesses)?];
        let mut tests = Vec::new();
        for doubt in &doubts {
            blocks.extend(fitting(&without(&|other| other == doubt)));
            if let Some(keeping) = fitting(&without(&|other| !doubt.is_implied_by_keeping(other))) {
                tests.push((evidence.describe(doubt, &guesses), keeping));
            }
        }
        let loosest = without(&|_| true);
        if doubts.len() > 1 {
            blocks.extend(fitting(&loosest));
        }
        let near_blocks = blocks.len();
        let far_guesses = evidence.far_guesses(&loosest);
        blocks.extend(far_guesses.iter().filter_map(|far| fitting(far)));
        let assumptions = evidence.assumptions(far_guesses.last().unwrap_or(&loosest));
        Some(Self { blocks, near_blocks, assumptions, tests })
    }

    /// Whether the input has a value far past the samples'.
    pub fn is_far(&self, input: &[u8]) -> bool {
        self.blocks.len() > self.near_blocks
            && self.blocks[self.near_blocks - 1].mismatch(input).is_some()
    }

    /// Says which guesses an input breaks, such as `a is not sorted; in the samples it is`.
    pub fn broken_by(&self, input: &[u8]) -> Vec<&str> {
        if self.is_far(input) {
            return vec!["a value is far larger than any in the sample"];
        }
        let broken = self.tests.iter().filter(|(_, keeping)| keeping.mismatch(input).is_some());
        broken.map(|(sentence, _)| sentence.as_str()).collect()
    }
}

impl Evidence {
    fn gather(open: Block, inputs: &[&[u8]]) -> Option<Self> {
        let mut values = vec![Vec::new(); open.constraints.numbers.len()];
        for input in inputs {
            let tokens = open.tokens_of(input).ok()?;
            let (_, reader) = open.read_whole(&tokens, Reading::Sample).ok()?;
            for (all, sampled) in values.iter_mut().zip(reader.sampled) {
                all.extend(sampled.into_iter().map(|(value, _)| value));
            }
        }
        Some(Self { open, values, inputs: inputs.len() })
    }

    fn guesses(&self, fits: &dyn Fn(&[Guess]) -> bool) -> Vec<Guess> {
        let mut guesses: Vec<_> = (0..self.values.len()).map(|var| self.range_of(var)).collect();
        for (var, seen) in self.values.iter().enumerate() {
            // Two numbers that are always the same may be equal by chance, unless they vary.
            let is_steady = seen.iter().all(|value| *value == seen[0]);
            for relation in self.possible_relations(var) {
                if let Relation::AtLeast(other, _) = relation
                    && is_steady
                    && guesses[var].relations.contains(&Relation::AtMost(other, 0))
                {
                    continue;
                }
                guesses[var].relations.push(relation);
                if !fits(&guesses) {
                    guesses[var].relations.pop();
                }
            }
        }
        guesses
    }

    /// Samples seldom start at the lower bound, which is nearly always 1, or 2 for a size.
    fn range_of(&self, var: Var) -> Guess {
        let usual = if self.open.constraints.numbers[var].is_size() { 2 } else { 1 };
        let least = self.values[var].iter().copied().fold(usual, i128::min);
        let most = self.values[var].iter().copied().fold(least, i128::max);
        Guess { least, most, relations: Vec::new() }
    }

    fn possible_relations(&self, var: Var) -> Vec<Relation> {
        let numbers = &self.open.constraints.numbers;
        let number = &numbers[var];
        let mut relations = Vec::new();
        if !number.has_open_bound {
            return relations;
        }
        if number.purpose == Purpose::Many {
            relations.extend([Relation::Sorted, Relation::Distinct]);
        }
        // The count of tests bounds nothing.
        let first = usize::from(self.open.has_named_tests());
        for (other, earlier) in numbers[..var].iter().enumerate().skip(first) {
            if earlier.name.is_some() && number.enclosures.starts_with(&earlier.enclosures) {
                relations.extend([Relation::AtMost(other, 0), Relation::AtMost(other, -1)]);
                // Values that all lie above a size do so only because the samples are short.
                if number.enclosures == earlier.enclosures || !earlier.is_size() {
                    relations.extend([Relation::AtLeast(other, 0), Relation::AtLeast(other, 1)]);
                }
            }
        }
        relations
    }
}
