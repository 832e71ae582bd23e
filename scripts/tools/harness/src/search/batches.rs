//! Makes and tries inputs on every core, and gives the record their outcomes in order.

use super::sources::InputSources;
use super::worst_cases::{Scores, WorstCases};
use super::{Fault, Origin, Outcome, Record, Search, Wait, Warning};
use crate::base::interrupt;
use crate::build::Fallible;
use crate::cases::{Input, SeedAndSize};
use crate::problem::Role;
use crate::process::map_until;
use input::{Block, Boundary};
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// This many small inputs run before the boundary inputs, unless they take over a quarter of the
/// time.
const SMALL_INPUTS: usize = 48;
/// After the boundary inputs, the search for worst cases gets these shares of the time.
const WORST_CASE_SHARE_WITH_ORACLE: f64 = 0.25;
const WORST_CASE_SHARE_WITHOUT: f64 = 0.7;
/// Small batches let the answers steer sooner, and large ones keep every core busy.
const BATCH_SIZES: RangeInclusive<usize> = 16..=2048;
/// A boundary input may take this long to generate, plus some time for each of its bytes. If it
/// takes longer, a rule is too hard to meet at that size.
const TIME_TO_GENERATE: Duration = Duration::from_secs(1);
const NANOSECONDS_FOR_A_BYTE: u64 = 400;
const TIME_TO_RETRY: Duration = Duration::from_millis(400);
const RETRIES: RangeInclusive<u64> = 4..=200;
/// stress.sh waits for the brute force on boundary inputs of up to this many bytes.
const SHORT_LEN: usize = 200;

const TOO_HARD: &str = "a rule of the block was too hard to meet";
const ALL_REJECTED: &str = "the validator rejected all that was generated nearby";

/// The hash of an input, and its outcome. None if there was no new input.
pub type Tried = Fallible<Option<(u64, Outcome)>>;

pub struct Batches<'a> {
    search: &'a Search<'a>,
    sources: InputSources<'a>,
    record: &'a mut Record,
    turns_taken: usize,
    /// The hashes of the inputs in earlier batches.
    seen: HashSet<u64>,
    /// For the hash of each input in this batch, the first position that has it.
    first_positions: Mutex<HashMap<u64, usize>>,
    /// Once a boundary input has been too slow to generate, the others get a quarter of the time.
    has_given_up: AtomicBool,
    longest_rejected: AtomicUsize,
}

impl Search<'_> {
    /// The first small inputs, the boundary inputs, and then ever more inputs until the time is up.
    pub(super) fn try_new_inputs(&self, record: &mut Record) -> Fallible<()> {
        let time = if record.oracle.is_some() {
            self.budget.with_oracle
        } else {
            self.budget.without_oracle
        };
        let mut batches = Batches {
            search: self,
            sources: InputSources::new(self, time),
            record,
            turns_taken: 0,
            seen: HashSet::new(),
            first_positions: Mutex::default(),
            has_given_up: false.into(),
            longest_rejected: 0.into(),
        };
        let deadline = Instant::now() + time / 4;
        while batches.take_turns(SMALL_INPUTS, deadline)? && Instant::now() < deadline {}
        let has_boundaries = self.budget.size.is_none() && batches.record.end.is_none();
        if let Some(block) = self.block.filter(|_| has_boundaries) {
            let try_boundary = |batches: &Batches, it: &_| batches.try_boundary(block, it);
            batches.run(&Vec::from_iter((0..).zip(block.boundaries())), None, &try_boundary)?;
            batches.record.warnings.extend(block.note().map(Warning::note));
        }
        // The boundary inputs may take long, but never all of the time.
        let deadline = (self.started + time).max(Instant::now() + time / 2);
        let is_worth_it = has_boundaries
            && self.budget.has_time()
            && !self.is_guessed
            && batches.sources.exhaustive.is_empty();
        let worst_cases =
            self.block.filter(|_| is_worth_it).map(|it| WorstCases::new(it, self.budget.seed));
        batches.use_the_rest_of_the_time(worst_cases, deadline)?;

        let Batches { sources, record, turns_taken, longest_rejected, .. } = batches;
        let longest_run = record.largest.as_ref().map_or(0, |it| it.input_len);
        record.were_the_largest_rejected = longest_rejected.into_inner() > 2 * longest_run;
        // A generator may have given more.
        if !self.is_guessed
            && sources.is_exhausted_before(turns_taken)
            && sources.exhaustive.len() == record.ran + record.rejected
        {
            record.completeness = self.block.map(Block::caveat_of_all_inputs);
        }
        if record.end.is_none() {
            self.shrink_suspicions(record);
            self.check_health(record);
        }
        Ok(())
    }
}

impl Batches<'_> {
    /// Batches of turns alternate with rounds of the search for worst cases.
    fn use_the_rest_of_the_time(
        &mut self,
        mut worst_cases: Option<WorstCases>,
        deadline: Instant,
    ) -> Fallible<()> {
        let share = if self.record.oracle.is_some() {
            WORST_CASE_SHARE_WITH_ORACLE
        } else {
            WORST_CASE_SHARE_WITHOUT
        };
        let started = Instant::now();
        while self.record.end.is_none() && Instant::now() < deadline {
            let has_turns = self.take_turns(usize::MAX, deadline)?;
            worst_cases.take_if(|it| it.rounds >= self.search.budget.rounds);
            let Some(worst_cases) = &mut worst_cases else {
                if has_turns { continue } else { break }
            };
            while worst_cases.time_spent < started.elapsed().mul_f64(share)
                && worst_cases.rounds < self.search.budget.rounds
                && Instant::now() < deadline
            {
                worst_cases.play_round(self, deadline)?;
            }
        }
        Ok(())
    }

    /// Runs one batch, and returns whether any turn was left for it. However short the time, the
    /// first input is tried.
    fn take_turns(&mut self, until: usize, deadline: Instant) -> Fallible<bool> {
        let until = until.min(self.sources.last_turn()).min(self.search.budget.inputs);
        let size = (self.turns_taken / 3).clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
        let turns = Vec::from_iter((self.turns_taken..until).take(size));
        let take_turn = |batches: &Self, &turn: &usize| batches.take_turn(turn, deadline);
        let taken = self.run(&turns, Some(deadline), &take_turn)?.len();
        self.turns_taken += taken;
        Ok(taken > 0)
    }

    /// Returns the scores of the items that had their turn. None has one once the search has ended.
    pub(super) fn run<T: Sync>(
        &mut self,
        items: &[T],
        deadline: Option<Instant>,
        try_one: &(dyn Fn(&Self, &T) -> Tried + Sync),
    ) -> Fallible<Vec<Scores>> {
        if self.record.end.is_some() {
            return Ok(Vec::new());
        }
        let is_stress = self.search.budget.is_stress;
        let is_last = |tried: &Tried| match tried {
            Ok(Some((_, outcome))) if outcome.ends_the_search(is_stress) => true,
            Ok(_) => deadline.is_some_and(|it| Instant::now() > it) || interrupt::is_pending(),
            Err(_) => true,
        };
        let results = map_until(self.search.jobs, items, &|item| try_one(self, item), &is_last);
        interrupt::fail_if_interrupted()?;
        self.first_positions = Mutex::default();
        let mut scores = vec![Scores::default(); results.len()];
        for (tried, scores) in results.into_iter().zip(&mut scores) {
            let Some((hash, outcome)) = tried?.filter(|_| self.record.end.is_none()) else {
                continue;
            };
            if let Outcome::Ran(example, _) = &outcome {
                *scores = Scores::of(example);
            }
            if self.seen.insert(hash) || outcome.ends_the_search(is_stress) {
                self.record.take(outcome, is_stress);
            }
        }
        Ok(scores)
    }

    fn take_turn(&self, turn: usize, deadline: Instant) -> Tried {
        (self.search.on_progress)(&format!("searching, {turn} inputs so far"));
        let seed = self.search.budget.seed.wrapping_add(turn as u64);
        let (input, origin) = if let Some(size) = self.sources.generators_size(turn) {
            let origin = Origin::Generated(SeedAndSize { seed, size });
            match self.search.run_generator(SeedAndSize { seed, size }) {
                Ok(input) => (input, origin),
                Err(cause) => {
                    let fault =
                        Fault { role: Role::Generator, cause, origin, input: None, example: None };
                    return Ok(Some((seed, Outcome::HelperBroke(fault.into()))));
                }
            }
        } else {
            let has_time = |_| (turn == 0 || Instant::now() < deadline) && !interrupt::is_pending();
            let made = self.sources.input(turn, seed, &self.record.rare_answers, &has_time);
            let Some(made) = made else { return Ok(None) };
            made
        };
        self.try_once(turn, input, &origin, Wait::Briefly)
    }

    /// A boundary input that the validator rejects is generated again nearby.
    fn try_boundary(&self, block: &Block, (position, boundary): &(usize, Boundary)) -> Tried {
        let origin = Origin::Boundary(boundary.description.clone());
        let unmade = |reason| {
            let hash = text::hash(boundary.description.as_bytes());
            Ok(Some((hash, Outcome::Unmade(origin.clone(), reason))))
        };
        let started = Instant::now();
        let has_time = |bytes: usize| {
            let allowed =
                TIME_TO_GENERATE + Duration::from_nanos(bytes as u64 * NANOSECONDS_FOR_A_BYTE);
            let share = if self.has_given_up.load(SeqCst) { 4 } else { 1 };
            started.elapsed() < allowed / share && !interrupt::is_pending()
        };
        for retry in 0..=*RETRIES.end() {
            let plan = if retry == 0 { boundary.plan } else { boundary.nearby(retry) };
            if let Ok(input) = block.generate(&plan, &has_time) {
                let wait = self.wait_for_boundary(&input);
                match self.try_once(*position, input, &origin, wait)? {
                    Some((_, Outcome::Rejected(_))) => {}
                    // Another boundary input has come to the same retry.
                    None if retry > 0 => {}
                    tried => return Ok(tried),
                }
            } else if retry == 0 {
                self.has_given_up.fetch_or(started.elapsed() > TIME_TO_GENERATE, SeqCst);
                return unmade(TOO_HARD);
            }
            if retry >= *RETRIES.start() && started.elapsed() > TIME_TO_RETRY {
                break;
            }
        }
        unmade(ALL_REJECTED)
    }

    /// Mistakes are likeliest on boundary inputs, so stress.sh gives the brute force its full time
    /// on the short ones, until it has timed out once.
    fn wait_for_boundary(&self, input: &[u8]) -> Wait {
        let is_worth_it = self.search.budget.is_stress
            && input.len() <= SHORT_LEN
            && !self.search.brute_timing().has_used_its_full_limit;
        if is_worth_it { Wait::InFull } else { Wait::Briefly }
    }

    pub(super) fn try_once(
        &self,
        position: usize,
        input: Vec<u8>,
        origin: &Origin,
        wait: Wait,
    ) -> Tried {
        let (hash, input) = (text::hash(&input), &Input::new(input));
        // A boundary input runs even if it is not new, since its peak memory is measured exactly.
        let is_repeat = self.seen.contains(&hash) && !matches!(origin, Origin::Boundary(_));
        if is_repeat || !self.is_first(hash, position) {
            return Ok(None);
        }
        let mut outcome = self.search.try_input(input, origin, wait)?;
        if let Outcome::Rejected(_) = outcome {
            self.longest_rejected.fetch_max(input.len(), SeqCst);
        }
        // A long input has not been read back, and only a valid one may fail a solution.
        if let (Outcome::Failed(_), Origin::Boundary(_) | Origin::Probe | Origin::Random(_)) =
            (&outcome, origin)
            && !self.search.is_allowed_by_block(input)
        {
            outcome = Outcome::Unmade(origin.clone(), TOO_HARD);
        }
        Ok(Some((hash, outcome)))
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
