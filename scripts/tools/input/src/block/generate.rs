//! Generates a valid input that is as near to a plan as the block allows, or enumerates all valid
//! inputs.
//!
//! Items are generated in order. When one turns out to be impossible, the condition that it needed
//! becomes a *bound* on the last number that the condition names. The next attempt then moves that
//! number to the nearest value that meets the bound. If there is no new bound to learn, the next
//! attempt gets more *freedom* to stray from the plan.

use super::Block;
use crate::constraints::{Bounds, UNMET};
use crate::items::line;
use crate::passes::{Enumerator, Freedom, GenerateError, Generated, Generator, Reading, unlucky};
use crate::styles::Plan;
use crate::values::Values;
use fastrand::Rng;
use std::collections::HashSet;

/// Reading takes longer than generating, so the caller reads a longer input only when it matters.
const MAX_BYTES_READ_BACK: usize = 1 << 20;
/// Shorter values alone never make an input this many times shorter than its dry run.
const MAX_SHORTFALL: usize = 100;
/// The most bytes that all the inputs of an exhaustive search may have together.
const MAX_BYTES_ENUMERATED: usize = 8 << 20;
/// Rules may refuse most candidates, so the enumerator tries this many for each input that it may
/// return.
const REFUSED_FOR_EACH: usize = 4;

/// The result of one attempt, real or dry.
pub struct Attempt {
    pub text: Vec<u8>,
    pub values: Values,
    /// The input's length, which a dry run only estimates.
    pub bytes: usize,
    pub fell_short: bool,
    pub has_fewer_tests: bool,
}

impl Block {
    /// `may_go_on` is asked now and then, with the input's likely length, since a rule may be hard
    /// to meet. Before an input fails a solution, ask [`Self::mismatch`]: a long one has not been
    /// read back.
    pub fn generate(
        &self,
        plan: &Plan,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<u8>, GenerateError> {
        Ok(self.input_of(self.generate_tokens(plan, may_go_on)?))
    }

    pub(super) fn generate_tokens(
        &self,
        plan: &Plan,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<u8>, GenerateError> {
        let mut bounds = Bounds::of(&self.constraints);
        // A dry run learns most bounds cheaply, and refuses an input that is too large before it is
        // generated.
        let reckoned = self.attempt(plan, true, &mut bounds, may_go_on)?.bytes;
        let text =
            self.attempt(plan, false, &mut bounds, &|bytes| may_go_on(bytes.max(reckoned)))?.text;
        // If the rules have forced its sizes far down, it is no longer a boundary input.
        if !plan.styles.are_random() && text.len() < reckoned / MAX_SHORTFALL {
            return Err(GenerateError::Unlucky(self.last_line.mistake(UNMET)));
        }
        Ok(text)
    }

    pub(super) fn dry_run(&self, plan: &Plan) -> Result<Attempt, GenerateError> {
        self.attempt(plan, true, &mut Bounds::of(&self.constraints), &|_| true)
    }

    fn attempt(
        &self,
        plan: &Plan,
        is_dry_run: bool,
        bounds: &mut Bounds,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Result<Attempt, GenerateError> {
        let mut random = Rng::with_seed(plan.seed);
        let mut first_failure = None;
        let mut freedom = Freedom::NONE;
        while freedom <= Freedom::MOST {
            let mut generator =
                Generator::new(&self.constraints, *plan, random.fork(), bounds, may_go_on);
            generator.freedom = freedom;
            generator.values.is_dry_run = is_dry_run;
            let Err(stuck) = self.generate_whole(&mut generator) else {
                let bytes = generator.bytes() as usize;
                let Generator { text, values, fell_short, .. } = generator;
                let has_fewer_tests = bounds.limits_tests;
                return Ok(Attempt { text, values, bytes, fell_short, has_fewer_tests });
            };
            let wasted_kilobytes = generator.text.len() / 1024;
            let GenerateError::Unlucky(failure) = stuck.cause else { return Err(stuck.cause) };
            if !stuck.bound.is_some_and(|bound| bounds.learn(bound)) {
                // A bound may have asked for more than is needed.
                *bounds = Bounds::of(&self.constraints);
                // A long attempt is costly, so freedom grows faster after one.
                freedom = freedom.widened(1 + 3 * (wasted_kilobytes + 1).ilog2());
                first_failure.get_or_insert(failure);
            }
        }
        Err(GenerateError::Unlucky(first_failure.expect("freedom grows with failures")))
    }

    fn generate_whole(&self, generator: &mut Generator) -> Generated {
        generator.ensure_time()?;
        line::generate_all(&self.lines, generator)?;
        if generator.is_dry_run() {
            return Ok(());
        }
        let was_repaired = generator.repairs.apply(&mut generator.text);
        if generator.text.len() > MAX_BYTES_READ_BACK && !was_repaired {
            return Ok(());
        }
        let read = self.read_whole(&generator.text, Reading::CheckAsMade);
        read.map(drop).map_err(|mismatch| unlucky(mismatch.place.mistake(&mismatch.cause)))
    }

    /// Every valid input, in order and each once. None if there are more than about `limit`.
    pub fn all_inputs(&self, limit: usize) -> Option<Vec<Vec<u8>>> {
        let bounds = Bounds::none(&self.constraints);
        let plan = Plan::ANY.up_to(MAX_BYTES_ENUMERATED);
        let mut enumerator = Enumerator::default();
        let mut inputs = Vec::new();
        let mut seen = HashSet::new();
        let mut bytes = 0;
        for _ in 0..limit * REFUSED_FOR_EACH {
            let mut generator =
                Generator::new(&self.constraints, plan, Rng::with_seed(0), &bounds, &|_| true);
            generator.enumerator = Some(enumerator);
            let generated = line::generate_all(&self.lines, &mut generator);
            enumerator = generator.enumerator?;
            bytes += generator.text.len();
            match generated {
                Ok(()) if self.may_be_made(&generator.text) => {
                    let input = self.input_of(generator.text);
                    if seen.insert(input.clone()) {
                        inputs.push(input);
                    }
                }
                // A valid input would be left out.
                Ok(()) if self.read_whole(&generator.text, Reading::Check).is_ok() => return None,
                Err(stuck) if !stuck.is_unlucky() => return None,
                _ => {}
            }
            let is_hopeless = enumerator.estimate() > (limit * REFUSED_FOR_EACH) as u128;
            if is_hopeless || inputs.len() > limit || bytes > MAX_BYTES_ENUMERATED {
                return None;
            } else if !enumerator.advance() {
                return Some(inputs);
            }
        }
        None
    }

    /// Returns the words that qualify the claim that all possible inputs were tried.
    pub fn caveat_of_all_inputs(&self) -> &'static str {
        match self.constraints.second_spelling {
            None => "",
            Some(spelling) if spelling.is_stored => spelling.caveat_if_stored,
            Some(spelling) => spelling.caveat_if_not,
        }
    }
}
