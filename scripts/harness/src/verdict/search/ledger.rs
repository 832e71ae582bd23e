//! Keeps count while the workers of a search run, and draws the conclusions at its end.

use super::evidence::{Doubt, Evidence, Example, Failure, Fault, Origin, Weakness, Work};
use crate::cases::Input;
use crate::problem::limits::{Limits, ROUGH_PEAK};
use crate::verdict::Verdict;
use crate::verdict::outcome::Outcome;
use input::Block;
use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// With fewer inputs than this, a search is weak.
const ENOUGH_INPUTS: usize = 40;
const EXAMPLE_LEN: usize = 200;
const WORKS: [Work; 5] =
    [Work::Drawing, Work::Generator, Work::Validator, Work::Solution, Work::Judge];

#[derive(Default)]
pub struct Ledger(Mutex<Pages>);

#[derive(Default)]
pub struct Pages {
    pub evidence: Evidence,
    /// Of two failures, the one with the lower index counts, so that each run finds the same.
    failure_index: usize,
    seen: HashSet<u64>,
    /// Inputs that the validator saw, and those that it refused.
    pub validated: usize,
    pub rejected: usize,
    largest_judged: Input,
    largest_generated_size: u64,
    first_output: Option<Vec<u8>>,
    do_outputs_differ: bool,
    time: [Duration; WORKS.len()],
}

impl Ledger {
    pub fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().expect("a worker panicked")
    }

    pub fn timed<T>(&self, work: Work, run: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = run();
        self.pages().time[work as usize] += started.elapsed();
        result
    }

    pub fn is_new(&self, hash: u64) -> bool {
        self.pages().seen.insert(hash)
    }

    pub fn is_decided(&self) -> bool {
        let evidence = &self.pages().evidence;
        evidence.failure.is_some() || evidence.fault.is_some()
    }

    /// A helper that fails does so again and again, so only the first time is noted.
    pub fn doubt(&self, doubt: Doubt) {
        let doubts = &mut self.pages().evidence.doubts;
        let is_same = |other: &Doubt| match (other, &doubt) {
            (Doubt::Unusable(a, _), Doubt::Unusable(b, _)) => a == b,
            _ => discriminant(other) == discriminant(&doubt),
        };
        if !doubts.iter().any(is_same) {
            doubts.push(doubt);
        }
    }

    pub fn fail(&self, index: usize, failure: Failure) {
        let mut pages = self.pages();
        pages.evidence.tried += 1;
        if pages.evidence.failure.is_none() || index < pages.failure_index {
            pages.evidence.failure = Some(failure);
            pages.failure_index = index;
        }
    }

    pub fn fault(&self, fault: Fault) {
        self.pages().evidence.fault.get_or_insert(fault);
    }

    pub fn pass(&self, outcome: &Outcome, origin: &Origin) {
        let (input, output) = (&outcome.content.input, &outcome.finished.stdout);
        let usage = outcome.finished.exit.usage;
        let example = || Example { len: input.len(), input: start(input), output: start(output) };
        let pages = &mut *self.pages();
        let evidence = &mut pages.evidence;
        evidence.tried += 1;
        if evidence.slowest.as_ref().is_none_or(|(time, _)| usage.time() > *time) {
            evidence.slowest = Some((usage.time(), origin.clone()));
        }
        let is_peak_known = outcome.finished.limits.has_exact_peak || usage.memory > ROUGH_PEAK;
        if is_peak_known && evidence.peak.as_ref().is_none_or(|(memory, _)| usage.memory > *memory)
        {
            evidence.peak = Some((usage.memory, origin.clone()));
        }
        let size = (input.len(), &input[..input.len().min(EXAMPLE_LEN)]);
        if evidence.smallest.as_ref().is_none_or(|it| size < (it.len, &it.input)) {
            evidence.smallest = Some(example());
        }
        if evidence.largest.as_ref().is_none_or(|it| size > (it.len, &it.input)) {
            evidence.largest = Some(example());
        }
        let output = start(output);
        pages.do_outputs_differ |= *pages.first_output.get_or_insert(output.clone()) != output;
        if outcome.verdict != Verdict::Accepted {
            return;
        }
        evidence.judged += 1;
        if (input.len(), input) > (pages.largest_judged.len(), &pages.largest_judged) {
            pages.largest_judged = input.clone();
        }
        if let Origin::Generated(draw) = origin {
            pages.largest_generated_size = pages.largest_generated_size.max(draw.size);
        }
    }

    /// `is_timed` says whether the search had any time beyond its extremes.
    pub fn close(self, block: Option<&Block>, limits: Limits, is_timed: bool) -> Evidence {
        let mut pages = self.0.into_inner().expect("a worker panicked");
        let mut evidence = std::mem::take(&mut pages.evidence);
        if evidence.failure.is_some() || evidence.fault.is_some() {
            return evidence;
        }
        let by_name = block.and_then(|block| block.largest_number(&pages.largest_judged));
        let by_size = Some(("SIZE", pages.largest_generated_size.into())).filter(|it| it.1 > 0);
        evidence.extent = by_name.or(by_size).map(|(name, value)| (name.into(), value));
        if let Some((time, origin)) = evidence.slowest.clone().filter(|it| it.0 > limits.time / 2) {
            evidence.doubts.push(Doubt::OverHalfTheTime(time, origin));
        }
        if let Some((memory, origin)) = evidence.peak.clone().filter(|it| it.0 > limits.memory / 2)
        {
            evidence.doubts.push(Doubt::OverHalfTheMemory(memory, origin));
        }
        if is_timed {
            evidence.weakness = pages.weakness(&evidence);
        }
        evidence
    }
}

impl Pages {
    fn weakness(&self, evidence: &Evidence) -> Option<Weakness> {
        let counted = if evidence.judge.is_some() { evidence.judged } else { evidence.tried };
        let has_lost_its_source = evidence.tried == 0
            && evidence.doubts.iter().any(|it| matches!(it, Doubt::Unusable(..)));
        if has_lost_its_source || (evidence.is_exhaustive && counted == evidence.tried) {
            return None;
        } else if counted < ENOUGH_INPUTS {
            let slowest = WORKS.into_iter().max_by_key(|&work| self.time[work as usize])?;
            let is_the_judges_doing = evidence.tried >= ENOUGH_INPUTS;
            return Some(Weakness::Slow(if is_the_judges_doing { Work::Judge } else { slowest }));
        }
        let only_output =
            self.first_output.clone().filter(|it| !self.do_outputs_differ && !it.is_empty());
        only_output.map(Weakness::SameAnswer)
    }
}

fn start(text: &[u8]) -> Vec<u8> {
    text[..text.len().min(EXAMPLE_LEN)].into()
}
