//! Tries inputs on every core, and gives the record their outcomes in order.

use super::rare_answers::RareAnswers;
use super::{Example, Origin, Outcome, Record, Search, Trial, Wait};
use crate::build::Fallible;
use crate::cases::Input;
use crate::process::map_until;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

pub const TOO_HARD: &str = "a rule of the block was too hard to meet";

/// The hash of an input, and its outcome. None if there was no new input.
pub type Tried = Fallible<Option<(u64, Outcome)>>;

pub struct Batches<'a> {
    pub search: &'a Search<'a>,
    pub trial: &'a Trial<'a>,
    pub record: &'a mut Record,
    pub rare_answers: RareAnswers,
    /// The hashes of the inputs in earlier batches.
    seen: HashSet<u64>,
    /// For the hash of each input in this batch, the first position that has it.
    first_positions: Mutex<HashMap<u64, usize>>,
    longest_rejected: AtomicUsize,
}

impl<'a> Batches<'a> {
    pub fn new(search: &'a Search, trial: &'a Trial, record: &'a mut Record) -> Self {
        Self {
            search,
            trial,
            record,
            rare_answers: RareAnswers::default(),
            seen: HashSet::new(),
            first_positions: Mutex::default(),
            longest_rejected: AtomicUsize::new(0),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.record.end.is_some()
    }

    /// Tries the items for as long as there is time, and always the first. For each that had its
    /// turn, it returns the example if the solution ran cleanly.
    pub fn run<T: Sync>(
        &mut self,
        jobs: usize,
        items: &[T],
        has_time: &(dyn Fn() -> bool + Sync),
        try_one: &(dyn Fn(&Self, usize, &T) -> Tried + Sync),
    ) -> Fallible<Vec<Option<Example>>> {
        if self.has_ended() {
            return Ok(Vec::new());
        }
        let is_last = |tried: &Tried| match tried {
            Ok(Some((_, outcome))) if outcome.ends_the_search() => true,
            Ok(_) => !has_time() || self.search.interrupt.is_pending(),
            Err(_) => true,
        };
        let numbered: Vec<_> = items.iter().enumerate().collect();
        let results = map_until(
            jobs,
            &numbered,
            &|&(position, item)| try_one(self, position, item),
            &is_last,
        );
        self.first_positions = Mutex::default();
        let mut examples = Vec::new();
        for tried in results {
            examples.push(match tried? {
                Some((hash, outcome)) if !self.has_ended() => self.take(hash, outcome),
                _ => None,
            });
        }
        self.search.interrupt.fail_if_pending()?;
        Ok(examples)
    }

    fn take(&mut self, hash: u64, outcome: Outcome) -> Option<Example> {
        let example = match &outcome {
            Outcome::Ran(example, _) => Some(example.clone()),
            _ => None,
        };
        if self.seen.insert(hash) || outcome.ends_the_search() {
            if let Some(example) = &example {
                self.rare_answers.note(example);
            }
            self.record.take(outcome);
        }
        example
    }

    /// Tries an input, unless it has been tried before.
    pub fn try_once(&self, position: usize, input: Vec<u8>, origin: &Origin, wait: Wait) -> Tried {
        let hash = text::hash(&input);
        // An input at the limits runs even if it is not new, since its memory is measured exactly.
        let is_repeat = self.seen.contains(&hash) && !origin.is_at_the_limits();
        if is_repeat || !self.is_first(hash, position) {
            return Ok(None);
        }
        let input = Input::new(input);
        let outcome = self.trial.try_input(&input, origin, wait)?;
        let is_from_a_plan =
            origin.is_at_the_limits() || matches!(origin, Origin::Probe | Origin::Random(_));
        match outcome {
            Outcome::Rejected(_) => _ = self.longest_rejected.fetch_max(input.len(), SeqCst),
            // A long input has not been read back, and only a valid one may fail a solution.
            Outcome::Failed(_)
                if is_from_a_plan && self.search.blocks.allowing(&input).is_none() =>
            {
                return Ok(Some((hash, Outcome::Unmade(origin.clone(), TOO_HARD))));
            }
            _ => {}
        }
        Ok(Some((hash, outcome)))
    }

    pub fn were_the_largest_rejected(&self) -> bool {
        let longest_run =
            self.record.examples.largest.as_ref().map_or(0, |largest| largest.input_len);
        self.longest_rejected.load(SeqCst) > 2 * longest_run
    }

    /// Whether no earlier position in this batch has the same input. This does not depend on which
    /// core comes first.
    fn is_first(&self, hash: u64, position: usize) -> bool {
        let mut first_positions = self.first_positions.lock().expect("a worker panicked");
        let first = first_positions.entry(hash).or_insert(position);
        *first = position.min(*first);
        *first == position
    }
}
