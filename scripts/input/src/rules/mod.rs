//! How a `where` is met. A cap on a sum is shared out among the rows (`caps`). A condition on lone
//! numbers becomes a bound that narrows the last of them (`solve`). One on an array or a sum is met
//! by changing one element (`repair`). Anything else is drawn again.

pub mod caps;
pub mod repair;
pub mod solve;

use crate::draw::{Drawer, Drawn, unlucky};
use crate::expr::{Expr, Op, Var, last};
use crate::syntax::{Block, Requirement};
use crate::{Mistake, Place};

const MAX_LEARNED: usize = 24;
pub const TOO_MANY_TESTS: &str = "the most tests would be too long an input";

/// What a number must meet beyond its range.
#[derive(Clone)]
pub struct Bound {
    pub var: Var,
    pub requirement: Requirement,
    /// The comparisons in the condition, which are where it can turn from false to true.
    pub comparisons: Vec<(Op, [Expr; 2])>,
    /// The divisors of its remainders.
    pub periods: Vec<Expr>,
}

/// For each number, the bounds that it has from the start and those learned from failed attempts.
pub struct Bounds {
    by_var: Vec<Vec<Bound>>,
    learned: usize,
}

impl Bound {
    pub fn new(var: Var, requirement: Requirement) -> Self {
        let mut comparisons = Vec::new();
        let mut periods = Vec::new();
        for part in requirement.condition.parts() {
            match part {
                Expr::Binary(op, sides) if op.is_comparison() => {
                    comparisons.push((*op, (**sides).clone()))
                }
                Expr::Binary(Op::Remainder, sides) => periods.push(sides[1].clone()),
                _ => {}
            }
        }
        Self { var, requirement, comparisons, periods }
    }
}

impl Bounds {
    pub fn of(block: &Block) -> Self {
        let mut by_var = vec![Vec::new(); block.numbers.len()];
        for (index, cap) in block.caps.iter().enumerate() {
            for &var in &cap.vars {
                let condition = cap.total.with(Op::AtMost, &Expr::Allowance(index));
                let failure = unmet(cap.place);
                by_var[var].push(Bound::new(var, Requirement { condition, failure }));
            }
        }
        for (var, number) in block.numbers.iter().enumerate() {
            if let Some(requirement) = number.in_one_of_its_ranges(var) {
                by_var[var].push(Bound::new(var, requirement));
            }
        }
        Self { by_var, learned: 0 }
    }

    pub fn on(&self, var: Var) -> &[Bound] {
        &self.by_var[var]
    }

    pub fn has(&self, var: Var, condition: &Expr) -> bool {
        self.on(var).iter().any(|bound| bound.requirement.condition == *condition)
    }

    /// False once there are too many.
    pub fn learn(&mut self, bound: Bound) -> bool {
        self.by_var[bound.var].push(bound);
        self.learned += 1;
        self.learned <= MAX_LEARNED
    }

    pub fn limits_tests(&self) -> bool {
        self.by_var.iter().flatten().any(|it| it.requirement.failure.cause == TOO_MANY_TESTS)
    }
}

impl Block {
    /// The number that can be narrowed until a condition holds: the last that it depends on, if
    /// that is drawn and stands alone.
    pub(crate) fn var_to_bound(&self, condition: &Expr) -> Option<Var> {
        let var = last(&condition.vars())?;
        let is_last = condition.last_var() == Some(var) && !condition.series_vars().contains(&var);
        (is_last && !self.numbers[var].is_index).then_some(var)
    }
}

pub fn meet(drawer: &mut Drawer, condition: &Expr, place: Place) -> Drawn {
    if condition.holds(&drawer.values) {
        return Ok(());
    }
    for part in condition.conjuncts() {
        let is_on_series = !part.series_vars().is_empty();
        if part.holds(&drawer.values) || (is_on_series && drawer.is_rehearsal()) {
            continue;
        }
        if !is_on_series || drawer.block.var_to_bound(part).is_some() {
            let cause = part.value(&drawer.values).err();
            let failure = cause.map_or(unmet(place), |cause| place.mistake(cause));
            drawer.require(&Requirement { condition: part.clone(), failure })?;
        } else if !repair::repair(drawer, condition, part) {
            return Err(unlucky(unmet(place)));
        }
    }
    Ok(())
}

pub fn unmet(place: Place) -> Mistake {
    place.mistake("this `where` cannot be met")
}
