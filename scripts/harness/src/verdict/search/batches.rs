//! Makes and tries a batch of inputs on every core, and gives the record their outcomes in order.

use super::Search;
use super::outcome::{Fault, Origin, Outcome, Trouble};
use super::record::Record;
use super::sources::{Recipe, Sources};
use super::trial::Trial;
use crate::base::interrupt;
use crate::build::Fallible;
use crate::cases::Input;
use crate::cases::remembered::Draw;
use crate::problem::role::Role;
use crate::process::map_until;
use input::{Block, Extreme, Plan, Undrawn};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// An extreme may take this long to draw, and so much more for each of its bytes. Any longer, and a
/// rule is too hard to meet at that size.
const TIME_TO_DRAW: Duration = Duration::from_secs(1);
const NANOSECONDS_FOR_A_BYTE: u64 = 400;
const TIME_TO_REDRAW: Duration = Duration::from_millis(400);
const TOO_HARD: &str = "a rule of the block was too hard to meet";
const REDRAWS: std::ops::RangeInclusive<u64> = 4..=200;

/// What one recipe came to.
enum Turn {
    /// With the hash of the input.
    Tried(u64, Box<Outcome>),
    /// The input has been tried before, or this recipe gave none.
    Empty,
    /// This extreme could not be made, for this reason.
    Lost(String, &'static str),
    OutOfTime,
}

/// What every turn of a batch may look at.
#[derive(Clone, Copy)]
struct Batch<'a> {
    sources: &'a Sources<'a>,
    record: &'a Record,
    deadline: Option<Instant>,
    /// Once an extreme has been too slow to draw, the others get a quarter of the time.
    has_given_up: &'a AtomicBool,
}

impl Search<'_> {
    /// False if the batch was cut short.
    pub(super) fn try_batch(
        &self,
        recipes: Vec<Recipe>,
        sources: &mut Sources,
        record: &mut Record,
        deadline: Option<Instant>,
    ) -> Fallible<bool> {
        let numbered = Vec::from_iter((sources.recipes_numbered..).zip(recipes));
        sources.recipes_numbered += numbered.len();
        let batch = Batch { sources, record, deadline, has_given_up: &AtomicBool::new(false) };
        let is_last = |turn: &Fallible<Turn>| match turn {
            Ok(Turn::Tried(_, outcome)) => outcome.ends_the_search(self.budget.is_stress),
            Ok(Turn::OutOfTime) | Err(_) => true,
            Ok(Turn::Empty | Turn::Lost(..)) => false,
        };
        let take_turn = |(number, recipe): &(usize, Recipe)| self.take_turn(*number, recipe, batch);
        let turns = map_until(self.jobs, &numbered, &take_turn, &is_last);
        interrupt::fail_if_interrupted()?;
        for ((number, _), turn) in numbered.iter().zip(turns) {
            match turn? {
                // Two cores may have had the same input at once.
                Turn::Tried(hash, outcome) if sources.is_first(hash, *number) => {
                    record.take(*outcome, self.budget.is_stress)
                }
                Turn::Lost(extreme, reason) => record.lost_extremes.push((extreme, reason)),
                Turn::Tried(..) | Turn::Empty => {}
                Turn::OutOfTime => return Ok(false),
            }
            if record.end.is_some() {
                break;
            }
        }
        Ok(record.end.is_none())
    }

    fn take_turn(&self, number: usize, recipe: &Recipe, batch: Batch) -> Fallible<Turn> {
        interrupt::fail_if_interrupted()?;
        // However short the time, `--size` asks for its first input.
        let has_time = || number == 0 || batch.deadline.is_none_or(|it| Instant::now() < it);
        if !has_time() {
            return Ok(Turn::OutOfTime);
        }
        (self.on_progress)(&format!("searching, {number} inputs so far"));
        let made = match (recipe, self.block) {
            (Recipe::Listed(input), _) => Some((input.clone(), Origin::Listed)),
            (&Recipe::Generate(draw), _) => match self.generate(draw) {
                Ok(input) => Some((input, Origin::Generated(draw))),
                Err(cause) => {
                    let fault = Fault::new(Role::Generator, Trouble::OnAnInput, cause);
                    let fault = Fault { origin: Some(Origin::Generated(draw)), ..fault };
                    return Ok(Turn::Tried(draw.seed, Outcome::HelperBroke(fault.into()).into()));
                }
            },
            (_, None) => None,
            (&Recipe::Draw { draw, max_len }, Some(block)) => {
                drawn(block, draw, max_len, &|_| has_time() && !interrupt::is_pending())
            }
            (Recipe::Neighbour(name, start, seed), Some(block)) => {
                block.neighbour(start, *seed).map(|input| (input, Origin::Neighbour(name.clone())))
            }
            (Recipe::Extreme(extreme), Some(block)) => {
                return self.try_extreme(block, extreme, number, batch);
            }
        };
        let Some((input, origin)) = made else { return Ok(Turn::Empty) };
        self.try_if_new(input, &origin, number, batch, Self::try_input)
    }

    /// An extreme that the validator rejects is redrawn nearby.
    fn try_extreme(
        &self,
        block: &Block,
        extreme: &Extreme,
        number: usize,
        batch: Batch,
    ) -> Fallible<Turn> {
        let origin = Origin::Extreme(extreme.description.clone());
        let started = Instant::now();
        let has_time = |bytes: usize| {
            let allowed =
                TIME_TO_DRAW + Duration::from_nanos(bytes as u64 * NANOSECONDS_FOR_A_BYTE);
            let share = if batch.has_given_up.load(SeqCst) { 4 } else { 1 };
            started.elapsed() < allowed / share && !interrupt::is_pending()
        };
        let Ok(mut input) = block.draw(&extreme.plan, &has_time) else {
            batch.has_given_up.fetch_or(started.elapsed() > TIME_TO_DRAW, SeqCst);
            return Ok(Turn::Lost(extreme.description.clone(), TOO_HARD));
        };
        let deadline = Instant::now() + TIME_TO_REDRAW;
        for redraw in 1..=*REDRAWS.end() {
            match self.complaint(&input) {
                Ok(None) => {
                    return self.try_if_new(input, &origin, number, batch, Self::try_valid_input);
                }
                Ok(Some(_)) if redraw > *REDRAWS.start() && Instant::now() > deadline => break,
                Ok(Some(_)) => {}
                Err(_) => return self.try_if_new(input, &origin, number, batch, Self::try_input),
            }
            let has_time = |bytes| has_time(bytes) || Instant::now() < deadline;
            input = block.draw(&extreme.nearby(redraw), &has_time).unwrap_or(input);
        }
        Ok(Turn::Lost(
            extreme.description.clone(),
            "the validator rejected all that was drawn nearby",
        ))
    }

    fn try_if_new(
        &self,
        input: Vec<u8>,
        origin: &Origin,
        number: usize,
        Batch { sources, record, .. }: Batch,
        try_it: fn(&Self, Trial) -> Fallible<Outcome>,
    ) -> Fallible<Turn> {
        let (hash, wait) = (text::hash(&input), self.wait_for(&input, origin));
        let is_reserved =
            !matches!(origin, Origin::Extreme(_)) && sources.reserved.contains(&input);
        if is_reserved || !sources.is_first(hash, number) {
            return Ok(Turn::Empty);
        }
        let input = &Input::new(input);
        let outcome = try_it(self, Trial { input, origin, wait, wraps: &record.wraps })?;
        // A long input has not been read back, and only a valid one may fail a solution.
        let misfits = || self.block.is_some_and(|block| block.misfit(input).is_some());
        Ok(match (&outcome, origin) {
            (Outcome::Failed(_), Origin::Extreme(it)) if misfits() => {
                Turn::Lost(it.clone(), TOO_HARD)
            }
            (Outcome::Failed(_), Origin::Drawn(_)) if misfits() => Turn::Empty,
            _ => Turn::Tried(hash, outcome.into()),
        })
    }
}

/// One that would be too long is drawn at a smaller size.
fn drawn(
    block: &Block,
    Draw { seed, mut size }: Draw,
    max_len: usize,
    may_go_on: &dyn Fn(usize) -> bool,
) -> Option<(Vec<u8>, Origin)> {
    loop {
        let max_len = if size > 1 { max_len } else { input::MAX_BYTES };
        match block.draw(&Plan::random(seed, size).up_to(max_len), may_go_on) {
            Ok(input) => return Some((input, Origin::Drawn(Draw { seed, size }))),
            Err(Undrawn::TooLarge(_)) if size > 1 => size = size.div_ceil(3),
            Err(_) => return None,
        }
    }
}
