//! A condition on scalars becomes a bound, which narrows the range of the last of them.

use super::{Constraints, Requirement};
use crate::values::{Expr, Op, Place, Var};

pub const UNMET: &str = "this `where` cannot be met";
const MAX_LEARNED: usize = 24;

/// What a number must meet beyond its range.
#[derive(Clone)]
pub struct Bound {
    pub var: Var,
    pub requirement: Requirement,
    /// The comparisons in the condition, which are where it can turn from false to true.
    pub comparisons: Vec<(Op, [Expr; 2])>,
    /// The divisors of its remainders.
    pub periods: Vec<Expr>,
    /// Whether this bound only keeps the tests few enough to generate, and is not one of the
    /// block's rules.
    pub limits_tests: bool,
}

/// For each number, the bounds that it has from the start and those learned from failed attempts.
pub struct Bounds {
    by_var: Vec<Vec<Bound>>,
    learned: usize,
    pub limits_tests: bool,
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
        Self { var, requirement, comparisons, periods, limits_tests: false }
    }
}

impl Bounds {
    pub fn none(constraints: &Constraints) -> Self {
        Self {
            by_var: vec![Vec::new(); constraints.numbers.len()],
            learned: 0,
            limits_tests: false,
        }
    }

    pub fn of(constraints: &Constraints) -> Self {
        let mut bounds = Self::none(constraints);
        for (index, sum_limit) in constraints.sum_limits.iter().enumerate() {
            for &var in &sum_limit.vars {
                let condition = sum_limit.total.with(Op::AtMost, &Expr::Allowance(index));
                bounds.by_var[var].push(Bound::new(var, unmet(condition, sum_limit.place)));
            }
        }
        for (var, number) in constraints.numbers.iter().enumerate() {
            let in_a_range = number.in_one_of_its_ranges(var);
            bounds.by_var[var].extend(in_a_range.map(|requirement| Bound::new(var, requirement)));
        }
        bounds
    }

    pub fn on(&self, var: Var) -> &[Bound] {
        &self.by_var[var]
    }

    pub fn has(&self, var: Var, condition: &Expr) -> bool {
        self.on(var).iter().any(|bound| bound.requirement.condition == *condition)
    }

    /// Adds a bound. Returns false once there are too many.
    pub fn learn(&mut self, bound: Bound) -> bool {
        self.limits_tests |= bound.limits_tests;
        self.by_var[bound.var].push(bound);
        self.learned += 1;
        self.learned <= MAX_LEARNED
    }
}

pub fn unmet(condition: Expr, place: Place) -> Requirement {
    Requirement::new(condition, place, UNMET)
}
