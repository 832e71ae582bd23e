//! What a `?` stands for, when inputs are guessed from the stored ones.

use super::Number;
use crate::values::{Expr, Op, Var};

#[derive(Clone)]
pub struct Guess {
    pub least: i128,
    pub most: i128,
    pub relations: Vec<Relation>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    /// The number is at most an earlier one plus this.
    AtMost(Var, i128),
    /// The number is at least an earlier one plus this.
    AtLeast(Var, i128),
    Sorted,
    Distinct,
}

impl Relation {
    pub fn impose_on(self, number: &mut Number) {
        match self {
            Self::AtMost(var, gap) => {
                number.high = number.high.with(Op::Min, &Expr::Var(var).plus(gap))
            }
            Self::AtLeast(var, gap) => {
                number.low = number.low.with(Op::Max, &Expr::Var(var).plus(gap))
            }
            Self::Sorted => number.is_sorted = true,
            Self::Distinct => number.is_distinct = true,
        }
    }
}
