//! Writes an input, item by item. Its choices come from a plan and chance, or from an enumerator.

use super::{Enumerator, Freedom, Notes};
use crate::constraints::{Bound, Bounds, Constraints, Repairs, Requirement};
use crate::styles::style;
use crate::styles::{Plan, Purpose, Row, Style};
use crate::values::{Expr, ItemId, MAX_BYTES, Mistake, Place, Values, Var};
use fastrand::Rng;

pub const TRIES_FOR_A_ROW: u32 = 40;

/// Why there is no input.
#[derive(Debug)]
pub enum GenerateError {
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
    pub cause: GenerateError,
    pub bound: Option<Bound>,
}

pub type Generated<T = ()> = Result<T, Box<Stuck>>;

pub struct Generator<'a> {
    pub constraints: &'a Constraints,
    pub plan: Plan,
    pub bounds: &'a Bounds,
    pub may_go_on: &'a dyn Fn(usize) -> bool,
    pub random: Rng,
    /// If this is set, it makes every choice, in place of the plan and of chance.
    pub enumerator: Option<Enumerator>,
    pub freedom: Freedom,
    pub retries_left: u32,
    pub text: Vec<u8>,
    pub values: Values,
    pub row: Row,
    pub notes: Notes,
    pub repairs: Repairs,
    /// The estimated bytes of the rows that a dry run skips. It generates only one row of each
    /// array and repeat.
    pub reckoned_bytes: u128,
    /// Whether a number that shares a limit could not reach `Plan::shared_most`.
    pub fell_short: bool,
}

impl<'a> Generator<'a> {
    pub fn new(
        constraints: &'a Constraints,
        plan: Plan,
        random: Rng,
        bounds: &'a Bounds,
        may_go_on: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        Self {
            constraints,
            plan,
            bounds,
            may_go_on,
            random,
            enumerator: None,
            freedom: Freedom::NONE,
            retries_left: 2 * TRIES_FOR_A_ROW,
            text: Vec::new(),
            values: constraints.blank_values(),
            row: Row::ONLY,
            notes: Notes::default(),
            repairs: Repairs::default(),
            reckoned_bytes: 0,
            fell_short: false,
        }
    }

    pub fn is_enumerating(&self) -> bool {
        self.enumerator.is_some()
    }

    /// Any value of a range that is not empty.
    pub fn pick(&mut self, low: i128, high: i128) -> i128 {
        match &mut self.enumerator {
            Some(enumerator) => enumerator.pick(low, high),
            None => style::between(&mut self.random, low, high),
        }
    }

    pub fn is_dry_run(&self) -> bool {
        self.values.is_dry_run
    }

    /// The value that a style aims at in the current row, give or take the freedom of the moment.
    pub fn aim(&mut self, style: Style, purpose: Purpose, low: i128, high: i128) -> i128 {
        if self.is_enumerating() {
            return self.pick(low, high);
        }
        let hints =
            if purpose == Purpose::Symbol { &[][..] } else { &self.constraints.hints.numbers };
        let value = style.value(low, high, self.row, &mut self.random, hints);
        if self.freedom == Freedom::NONE {
            return value;
        }
        self.freedom.stray(value, purpose, (low, high), &mut self.random)
    }

    /// One of this many options, in the item's own style.
    pub fn choose(&mut self, item: ItemId, options: usize) -> usize {
        let mut style = self.plan.styles.of(item, Purpose::Symbol, None);
        // Options are few, so those near an end would be all that is ever taken.
        if self.plan.styles.are_random() && !style.is_constant() {
            style.spread = Style::UNIFORM.spread;
        }
        self.aim(style, Purpose::Symbol, 0, options as i128 - 1) as usize
    }

    #[inline]
    pub fn value(&self, expr: &Expr, place: Place) -> Generated<i128> {
        expr.value(&self.values).map_err(|cause| stuck(GenerateError::Wrong(place.mistake(cause))))
    }

    pub fn require(&self, requirement: &Requirement) -> Generated {
        if requirement.condition.holds(&self.values) {
            return Ok(());
        }
        Err(self.learn(self.constraints.var_to_bound(&requirement.condition), requirement.clone()))
    }

    /// Gives up on this attempt, with a bound on `var` for the next.
    pub fn learn(&self, var: Option<Var>, requirement: Requirement) -> Box<Stuck> {
        let cause = GenerateError::Unlucky(requirement.failure.clone());
        let var = var.filter(|&var| !self.bounds.has(var, &requirement.condition));
        Box::new(Stuck { cause, bound: var.map(|var| Bound::new(var, requirement)) })
    }

    /// Leaves no trace of work that fails.
    pub fn or_undo(&mut self, work: &dyn Fn(&mut Self) -> Generated) -> Generated {
        let mark = self.values.mark();
        let len = self.text.len();
        let reckoned_bytes = self.reckoned_bytes;
        let row = self.row;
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

    pub fn ensure_room(&self, more_bytes: u128, place: Place) -> Generated {
        if self.bytes().saturating_add(more_bytes) <= self.plan.max_bytes as u128 {
            return Ok(());
        }
        let cause = format!(
            "the largest input would be over {} MB; if the task limits a sum, add {}",
            MAX_BYTES >> 20,
            self.constraints.example_of_a_sum_limit()
        );
        Err(stuck(GenerateError::TooLarge(place.mistake(&cause))))
    }

    pub fn ensure_time(&self) -> Generated {
        if (self.may_go_on)(self.text.len()) { Ok(()) } else { Err(stuck(GenerateError::Stopped)) }
    }
}

impl Stuck {
    pub fn is_unlucky(&self) -> bool {
        matches!(self.cause, GenerateError::Unlucky(_))
    }

    /// Whether the same item may succeed if it is only generated again.
    pub fn is_by_chance(&self) -> bool {
        self.is_unlucky() && self.bound.is_none()
    }
}

pub fn unlucky(failure: Mistake) -> Box<Stuck> {
    stuck(GenerateError::Unlucky(failure))
}

fn stuck(cause: GenerateError) -> Box<Stuck> {
    Box::new(Stuck { cause, bound: None })
}
