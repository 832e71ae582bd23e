//! Makes a valid input that is as near to a plan as the block allows.
//!
//! Items are drawn in order. When one turns out impossible, the condition that it needed becomes a
//! *bound* on the last number that the condition names, and the draw starts again with that number
//! stepping inwards until the bound holds. If there is no new bound to learn, the draw gets more
//! *freedom*: every number may stray further from its style, and in the end sizes shrink.

use crate::expr::{Expr, Values, Var};
use crate::kinds::line;
use crate::plan::{Plan, Role};
use crate::rules::repair::Repairs;
use crate::rules::{Bound, Bounds};
use crate::style::{Row, Style};
use crate::syntax::{Block, ItemId, Notes, Requirement};
use crate::{MAX_BYTES, Mistake, Place};
use fastrand::Rng;

const MAX_FREEDOM: u32 = 260;
/// From this much freedom on, sizes halve at every eighth step.
const FREEDOM_TO_SHRINK: u32 = 64;
/// Reading takes longer than drawing, so the caller reads a longer input only when it matters.
const MAX_BYTES_READ_BACK: usize = 1 << 20;
pub const TRIES_FOR_A_ROW: u32 = 40;

/// Why there is no input.
#[derive(Debug)]
pub enum Undrawn {
    /// Another plan may succeed.
    Unlucky(Mistake),
    TooLarge(Mistake),
    /// An expression has no value.
    Wrong(Mistake),
    /// The caller asked for it.
    Stopped,
}

/// Why an attempt cannot go on, and what the next one may learn from it.
pub struct Stuck {
    pub cause: Undrawn,
    pub bound: Option<Bound>,
}

pub type Drawn<T = ()> = Result<T, Box<Stuck>>;

pub struct Drawer<'a> {
    pub block: &'a Block,
    pub plan: Plan,
    pub bounds: &'a Bounds,
    pub may_go_on: &'a dyn Fn(usize) -> bool,
    pub random: Rng,
    pub freedom: u32,
    pub retries_left: u32,
    pub text: Vec<u8>,
    pub values: Values,
    pub row: Row,
    pub notes: Notes,
    pub repairs: Repairs,
    /// A rehearsal draws one row of each array and repeat, and only reckons with the others.
    pub reckoned_bytes: u128,
    /// Whether a number that shares a cap could not reach `Plan::shared_most`.
    pub fell_short: bool,
}

/// What a rehearsal found out.
pub struct Rehearsal {
    pub values: Values,
    pub fell_short: bool,
    pub has_fewer_tests: bool,
}

impl Block {
    /// `may_go_on` is asked now and then, with the bytes written so far, since a rule may be hard to meet.
    /// Before an input fails a solution, ask [`Self::misfit`]: a long one has not been read back.
    pub fn draw(&self, plan: &Plan, may_go_on: &dyn Fn(usize) -> bool) -> Result<Vec<u8>, Undrawn> {
        let mut bounds = Bounds::of(self);
        // That learns most bounds at no cost, and refuses an input that is too large unmade.
        self.attempt(plan, true, &mut bounds, may_go_on)?;
        Ok(self.attempt(plan, false, &mut bounds, may_go_on)?.0)
    }

    pub(crate) fn rehearse(&self, plan: &Plan) -> Result<Rehearsal, Undrawn> {
        Ok(self.attempt(plan, true, &mut Bounds::of(self), &|_| true)?.1)
    }

    fn attempt(
        &self,
        plan: &Plan,
        is_rehearsal: bool,
        bounds: &mut Bounds,
        may_go_on: &dyn Fn(usize) -> bool,
    ) -> Result<(Vec<u8>, Rehearsal), Undrawn> {
        let mut random = Rng::with_seed(plan.seed);
        let mut first_failure = None;
        let mut freedom = 0;
        while freedom <= MAX_FREEDOM {
            let mut drawer = Drawer::new(self, *plan, random.fork(), bounds, may_go_on);
            drawer.freedom = freedom;
            drawer.values.is_rehearsal = is_rehearsal;
            let Err(stuck) = drawer.whole() else {
                let Drawer { text, values, fell_short, .. } = drawer;
                let has_fewer_tests = bounds.limits_tests();
                return Ok((text, Rehearsal { values, fell_short, has_fewer_tests }));
            };
            let wasted_kilobytes = drawer.text.len() / 1024;
            let Undrawn::Unlucky(failure) = stuck.cause else { return Err(stuck.cause) };
            if !stuck.bound.is_some_and(|bound| bounds.learn(bound)) {
                // A bound may have asked for more than is needed.
                *bounds = Bounds::of(self);
                // Long attempts must be few.
                freedom += 1 + 3 * (wasted_kilobytes + 1).ilog2();
                first_failure.get_or_insert(failure);
            }
        }
        Err(Undrawn::Unlucky(first_failure.expect("freedom grows with failures")))
    }
}

impl<'a> Drawer<'a> {
    pub fn new(
        block: &'a Block,
        plan: Plan,
        random: Rng,
        bounds: &'a Bounds,
        may_go_on: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        Self {
            block,
            plan,
            bounds,
            may_go_on,
            random,
            freedom: 0,
            retries_left: 2 * TRIES_FOR_A_ROW,
            text: Vec::new(),
            values: block.blank_values(),
            row: Row::ONLY,
            notes: Notes::default(),
            repairs: Repairs::default(),
            reckoned_bytes: 0,
            fell_short: false,
        }
    }

    fn whole(&mut self) -> Drawn {
        self.ensure_time()?;
        line::draw_all(&self.block.lines, self)?;
        if self.is_rehearsal() {
            return Ok(());
        }
        let was_repaired = self.repairs.apply(&mut self.text);
        if self.text.len() > MAX_BYTES_READ_BACK && !was_repaired {
            return Ok(());
        }
        match self.block.misfit(&self.text) {
            Some(misfit) => Err(unlucky(misfit.place.mistake(&misfit.cause))),
            None => Ok(()),
        }
    }

    pub fn is_rehearsal(&self) -> bool {
        self.values.is_rehearsal
    }

    /// The value that a style aims at in the current row, give or take the freedom of the moment.
    pub fn aim(&mut self, style: Style, role: Role, low: i128, high: i128) -> i128 {
        let hints = if role == Role::Symbol { &[][..] } else { &self.block.hints.numbers };
        let value = style.value(low, high, self.row, &mut self.random, hints);
        if self.freedom == 0 {
            return value;
        }
        // Sizes give way later, since they make an input what it is, and they hardly grow.
        let bits = if role == Role::Size { self.freedom / 4 } else { self.freedom / 2 };
        let stray = 1i128 << bits.min(126);
        let upwards = if role == Role::Size { stray.min(8) } else { stray };
        let from = value.saturating_sub(stray).max(low);
        let value = self.random.i128(from..=value.saturating_add(upwards).min(high));
        if role != Role::Size {
            return value;
        }
        let halvings = self.freedom.saturating_sub(FREEDOM_TO_SHRINK) / 8;
        low.wrapping_add_unsigned(value.abs_diff(low).unbounded_shr(halvings))
    }

    /// One of this many options, in the item's own style.
    pub fn choose(&mut self, item: ItemId, options: usize) -> usize {
        let mut style = self.plan.style(item, Role::Symbol);
        // Options are few, so those near an end would be all that is ever taken.
        if self.plan.size.is_some() && !style.is_constant() {
            style.spread = Style::UNIFORM.spread;
        }
        self.aim(style, Role::Symbol, 0, options as i128 - 1) as usize
    }

    #[inline]
    pub fn value(&self, expr: &Expr, place: Place) -> Drawn<i128> {
        match expr.value(&self.values) {
            Ok(value) => Ok(value),
            Err(cause) => Err(stuck(Undrawn::Wrong(place.mistake(cause)))),
        }
    }

    pub fn require(&self, requirement: &Requirement) -> Drawn {
        if requirement.condition.holds(&self.values) {
            return Ok(());
        }
        Err(self.learn(self.block.var_to_bound(&requirement.condition), requirement.clone()))
    }

    /// Gives up on this attempt, with a bound on `var` for the next.
    pub fn learn(&self, var: Option<Var>, requirement: Requirement) -> Box<Stuck> {
        let cause = Undrawn::Unlucky(requirement.failure.clone());
        let var = var.filter(|&var| !self.bounds.has(var, &requirement.condition));
        Box::new(Stuck { cause, bound: var.map(|var| Bound::new(var, requirement)) })
    }

    /// Leaves no trace of work that fails.
    pub fn or_undo(&mut self, work: &dyn Fn(&mut Self) -> Drawn) -> Drawn {
        let mark = self.values.mark();
        let (len, reckoned_bytes, row) = (self.text.len(), self.reckoned_bytes, self.row);
        let result = work(self);
        if result.is_err() {
            self.text.truncate(len);
            self.repairs.forget_from(len);
            self.values.go_back(mark);
            self.reckoned_bytes = reckoned_bytes;
            self.row = row;
        }
        result
    }

    pub fn bytes(&self) -> u128 {
        self.reckoned_bytes.saturating_add(self.text.len() as u128)
    }

    pub fn ensure_room(&self, more_bytes: u128, place: Place) -> Drawn {
        if self.bytes().saturating_add(more_bytes) <= self.plan.max_bytes as u128 {
            return Ok(());
        }
        let cause = format!(
            "the largest input would be over {} MB; if the task caps a total, add {}",
            MAX_BYTES >> 20,
            self.block.example_of_a_cap()
        );
        Err(stuck(Undrawn::TooLarge(place.mistake(&cause))))
    }

    pub fn ensure_time(&self) -> Drawn {
        if (self.may_go_on)(self.text.len()) { Ok(()) } else { Err(stuck(Undrawn::Stopped)) }
    }
}

impl Stuck {
    /// Whether the same item may succeed if it is only drawn again.
    pub fn is_by_chance(&self) -> bool {
        matches!(self.cause, Undrawn::Unlucky(_)) && self.bound.is_none()
    }
}

pub fn unlucky(failure: Mistake) -> Box<Stuck> {
    stuck(Undrawn::Unlucky(failure))
}

fn stuck(cause: Undrawn) -> Box<Stuck> {
    Box::new(Stuck { cause, bound: None })
}
