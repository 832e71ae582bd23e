//! Replaces each `?` of a block with what the stored inputs show: their range, and every relation
//! that all of them keep.

use super::{Block, parse};
use crate::constraints::{Guess, Relation};
use crate::passes::Reading;
use crate::styles::Purpose;
use crate::values::{Place, Var};

/// Longer inputs are not looked at, since each input is read once for each possible relation.
const MAX_INPUT_LEN: usize = 16 * 1024;
const MAX_INPUTS: usize = 20;

impl Block {
    /// None if no short input fits the block.
    pub fn guessed(lines: &[(Place, &str)], inputs: &[&[u8]]) -> Option<Self> {
        let open = parse(Place::default(), lines, Vec::new()).ok()?;
        let is_usable =
            |input: &&&[u8]| input.len() <= MAX_INPUT_LEN && open.mismatch(input).is_none();
        let inputs = Vec::from_iter(inputs.iter().filter(is_usable).take(MAX_INPUTS));
        let mut values = vec![Vec::new(); open.constraints.numbers.len()];
        for input in &inputs {
            let (_, reader) = open.read_whole(input, Reading::Sample).ok()?;
            for (all, sampled) in values.iter_mut().zip(reader.sampled) {
                all.extend(sampled.into_iter().map(|(value, _)| value));
            }
        }

        let fitting = |guesses: &[Guess]| {
            let block = parse(Place::default(), lines, guesses.into()).ok()?;
            inputs.iter().all(|input| block.mismatch(input).is_none()).then_some(block)
        };
        let mut guesses =
            Vec::from_iter(values.iter().enumerate().map(|(var, seen)| open.range_of(var, seen)));
        for (var, seen) in values.iter().enumerate() {
            for relation in open.possible_relations(var) {
                // Two numbers that are always the same may be equal by chance, unless they vary.
                let is_steady = seen.iter().all(|value| *value == seen[0]);
                if is_steady
                    && matches!(relation, Relation::AtLeast(other, _) if guesses[var].relations.contains(&Relation::AtMost(other, 0)))
                {
                    continue;
                }
                guesses[var].relations.push(relation);
                if fitting(&guesses).is_none() {
                    guesses[var].relations.pop();
                }
            }
        }
        let mut block = fitting(&guesses).filter(|_| !inputs.is_empty())?;
        block.constraints.open_bounds.clear();
        Some(block)
    }

    /// Samples seldom start at the lower bound, which is nearly always 1, or 2 for a size.
    fn range_of(&self, var: Var, seen: &[i128]) -> Guess {
        let usual = if self.constraints.numbers[var].is_size() { 2 } else { 1 };
        let least = seen.iter().copied().fold(usual, i128::min);
        Guess { least, most: seen.iter().copied().fold(least, i128::max), relations: Vec::new() }
    }

    fn possible_relations(&self, var: Var) -> Vec<Relation> {
        let number = &self.constraints.numbers[var];
        let mut relations = Vec::new();
        if !number.has_open_bound {
            return relations;
        } else if number.purpose == Purpose::Many {
            relations.extend([Relation::Sorted, Relation::Distinct]);
        }
        // The count of tests bounds nothing.
        for (other, earlier) in
            self.constraints.numbers[..var].iter().enumerate().skip(self.has_named_tests().into())
        {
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
