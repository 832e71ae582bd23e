//! The part of a search that always runs, whatever its budget: the block's fixed extremes.

use super::evidence::{Doubt, Origin, Work};
use super::running::Running;
use crate::base::interrupt;
use crate::build::Fallible;
use input::{Block, Extreme, Mistake, Plan, Undrawn};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// A draw may take this long, and so much more for each byte that it has written. Any longer, and a
/// rule is too hard to meet at that size.
const TIME_TO_DRAW: Duration = Duration::from_secs(1);
const NANOSECONDS_FOR_A_BYTE: u64 = 400;
const TIME_TO_REDRAW: Duration = Duration::from_millis(400);
const REDRAWS: std::ops::RangeInclusive<u64> = 4..=200;

#[derive(Default)]
struct Counts {
    undrawn: AtomicUsize,
    redrawn: AtomicUsize,
    dropped: AtomicUsize,
    /// After that, the others get less time.
    was_one_too_slow: AtomicBool,
    first_mistake: OnceLock<Mistake>,
}

impl Running<'_> {
    /// Gives the block's mistake, if none could be drawn.
    pub(super) fn try_extremes(&self, block: &Block) -> Option<Mistake> {
        let extremes = block.extremes();
        let counts = Counts::default();
        let hashes = Mutex::new(Vec::new());
        self.judging.grader.pool.repeat(extremes.len(), &|index| {
            (self.on_progress)(&format!("extreme {}/{}", index + 1, extremes.len()));
            let origin = Origin::Extreme(extremes[index].description.clone());
            match self.valid_extreme(block, &extremes[index], &counts) {
                Ok(Some(input)) => {
                    let hash = text::hash(&input);
                    hashes.lock().expect("a worker panicked").push(hash);
                    if self.ledger.is_new(hash) {
                        self.try_input(index, input, origin);
                    }
                }
                Ok(None) => {}
                Err(setback) => self.fault(setback, origin, None),
            }
            self.may_go_on()
        });
        let mut hashes = hashes.into_inner().expect("a worker panicked");
        hashes.sort_unstable();
        hashes.dedup();
        self.ledger.pages().evidence.extremes = hashes.len();

        let [undrawn, redrawn, dropped] =
            [counts.undrawn, counts.redrawn, counts.dropped].map(AtomicUsize::into_inner);
        if undrawn > 0 {
            self.ledger.doubt(Doubt::UndrawnExtremes(undrawn));
        }
        if let Some(validator) = self.validator.filter(|_| redrawn + dropped > 0) {
            let validator = validator.source.clone();
            self.ledger.doubt(Doubt::RejectsExtremes { validator, redrawn, dropped });
        }
        if block.has_fewer_tests() {
            self.ledger.doubt(Doubt::FewerTests { cap: block.example_of_a_cap() });
        }
        counts.first_mistake.into_inner().filter(|_| undrawn == extremes.len())
    }

    fn valid_extreme(
        &self,
        block: &Block,
        extreme: &Extreme,
        counts: &Counts,
    ) -> Fallible<Option<Vec<u8>>> {
        let Some(input) = self.draw_extreme(block, &extreme.plan, counts) else {
            counts.undrawn.fetch_add(1, SeqCst);
            return Ok(None);
        };
        if self.is_valid(&input)? {
            return Ok(Some(input));
        }
        let deadline = Instant::now() + TIME_TO_REDRAW;
        for attempt in 1..=*REDRAWS.end() {
            if let Some(input) = self.draw_extreme(block, &extreme.nearby(attempt), counts)
                && self.is_valid(&input)?
            {
                counts.redrawn.fetch_add(1, SeqCst);
                return Ok(Some(input));
            } else if attempt >= *REDRAWS.start() && Instant::now() > deadline {
                break;
            }
        }
        counts.dropped.fetch_add(1, SeqCst);
        Ok(None)
    }

    fn draw_extreme(&self, block: &Block, plan: &Plan, counts: &Counts) -> Option<Vec<u8>> {
        let started = Instant::now();
        let has_time = |bytes: usize| {
            let allowed =
                TIME_TO_DRAW + Duration::from_nanos(bytes as u64 * NANOSECONDS_FOR_A_BYTE);
            let share = if counts.was_one_too_slow.load(SeqCst) { 8 } else { 1 };
            started.elapsed() < allowed / share && !interrupt::is_pending()
        };
        match self.ledger.timed(Work::Drawing, || block.draw(plan, &has_time)) {
            Ok(input) => return Some(input),
            Err(Undrawn::Stopped) => counts.was_one_too_slow.store(true, SeqCst),
            Err(
                Undrawn::Unlucky(mistake) | Undrawn::TooLarge(mistake) | Undrawn::Wrong(mistake),
            ) => _ = counts.first_mistake.set(mistake),
        }
        None
    }
}
