//! What is known about a block's numbers and sums, and the arithmetic of meeting its rules.

mod bounds;
mod guess;
mod number;
mod repair;
pub mod solve;

pub use bounds::{Bound, Bounds, UNMET, unmet};
pub use guess::{Guess, Relation};
pub use number::{Enclosure, Format, Number, Presence, ScopeKind, UNBOUNDED};
pub use repair::{Repairs, Written};

use crate::styles::Hints;
use crate::values::{Array, Expr, ItemId, Mistake, Place, Series, Values, Var, last};

#[derive(Default)]
pub struct Constraints {
    pub numbers: Vec<Number>,
    pub sums: Vec<Sum>,
    /// For each array that an expression reads, the rows that fill it.
    pub arrays: Vec<ItemId>,
    pub sum_limits: Vec<SumLimit>,
    /// How many ids are given out.
    pub items: usize,
    /// The most forms that an `either` has.
    pub forms: usize,
    /// Whether the block has `chars`, or fixed words to choose from.
    pub has_letters: bool,
    /// What to call the items that a plan's shape applies to, if the block has any.
    pub shaped_items: Option<&'static str>,
    /// Whether the block describes a function's arguments. Its tokens then say where each value
    /// ends: an array starts with its length, and a word with `WORD_MARK`.
    pub is_for_a_function: bool,
    pub second_spelling: Option<SecondSpelling>,
    pub open_bounds: Vec<String>,
    pub hints: Hints,
}

/// Another way to write the same value. It is valid, but a statement may rule it out, so it is
/// generated only once a stored input has it.
#[derive(Clone, Copy)]
pub struct SecondSpelling {
    pub is_stored: bool,
    /// These qualify the claim that all possible inputs were tried.
    pub caveat_if_stored: &'static str,
    pub caveat_if_not: &'static str,
}

/// A `sum(…)`. It grows whenever the last number in its term is given a value.
#[derive(Clone)]
pub struct Sum {
    pub term: Expr,
    /// The rows in each of which it starts anew, if any.
    pub per_row_of: Option<ItemId>,
    /// For a term such as `max(a)`: the array, which gives one term and not one for each element.
    pub whole_array: Option<ItemId>,
}

/// `where total <= limit`, or `==`, where only the total has sums. It is shared out among the rows.
pub struct SumLimit {
    pub place: Place,
    pub total: Expr,
    pub limit: Expr,
    pub is_exact: bool,
    /// The numbers that make the total grow.
    pub vars: Vec<Var>,
}

/// What must hold for an item to be possible at all.
#[derive(Clone)]
pub struct Requirement {
    pub condition: Expr,
    pub failure: Mistake,
}

impl Constraints {
    pub fn blank_values(&self) -> Values {
        Values {
            vars: vec![0; self.numbers.len()],
            sums: vec![0; self.sums.len()],
            arrays: vec![Array::default(); self.arrays.len()],
            allowances: vec![i128::MAX; self.sum_limits.len()],
            is_dry_run: false,
        }
    }

    pub fn makes_second_spelling(&self) -> bool {
        self.second_spelling.is_some_and(|spelling| spelling.is_stored)
    }

    pub fn add_sum(&mut self, var: Var, sum: Sum) -> Expr {
        self.numbers[var].sums.push(self.sums.len());
        self.sums.push(sum);
        Expr::Sum(Series { index: self.sums.len() - 1, var })
    }

    /// The values that a number has in these rows.
    pub fn array(&mut self, var: Var, rows: ItemId) -> Series {
        let own = &mut self.numbers[var].arrays;
        let known = own.iter().copied().find(|&index| self.arrays[index] == rows);
        if known.is_none() {
            own.push(self.arrays.len());
            self.arrays.push(rows);
        }
        Series { index: known.unwrap_or(self.arrays.len() - 1), var }
    }

    /// Gives a number its value, which also goes into its sums and arrays.
    pub fn assign(&self, values: &mut Values, var: Var, value: i128) {
        let number = &self.numbers[var];
        for &sum in number.sums.iter().filter(|&&sum| self.sums[sum].whole_array.is_some()) {
            self.add_term(values, sum, -1);
        }
        values.vars[var] = value;
        for &array in &number.arrays {
            values.arrays[array].push(value);
        }
        for &sum in &number.sums {
            self.add_term(values, sum, 1);
        }
    }

    /// Replaces the number's current value, which stands this far from the end of its arrays.
    pub fn reassign(&self, values: &mut Values, var: Var, from_end: usize, value: i128) {
        let number = &self.numbers[var];
        for &array in &number.arrays {
            values.arrays[array].seek(from_end);
        }
        for &sum in &number.sums {
            self.add_term(values, sum, -1);
        }
        values.vars[var] = value;
        for &array in &number.arrays {
            if let Some(element) = values.arrays[array].seek(from_end) {
                *element = value;
            }
        }
        for &sum in &number.sums {
            self.add_term(values, sum, 1);
        }
    }

    fn add_term(&self, values: &mut Values, index: usize, sign: i128) {
        let sum = &self.sums[index];
        // An array's term has no value until the array has the elements that it reads.
        let undefined = if sum.whole_array.is_some() { 0 } else { i128::MAX };
        let term = sum.term.value(values).unwrap_or(undefined);
        values.sums[index] = values.sums[index].saturating_add(term.saturating_mul(sign));
    }

    /// The number that can be narrowed until a condition holds: the last that it depends on, if
    /// that is generated and stands alone.
    pub fn var_to_bound(&self, condition: &Expr) -> Option<Var> {
        let var = last(&condition.vars())?;
        let is_last = condition.last_var() == Some(var) && !condition.series_vars().contains(&var);
        (is_last && !self.numbers[var].is_index()).then_some(var)
    }

    pub fn example_of_a_sum_limit(&self) -> String {
        let inner_size =
            self.numbers.iter().find(|number| number.is_size() && number.is_in(ScopeKind::Repeat));
        let name = inner_size.and_then(|number| number.name.as_deref());
        format!("`where sum({}) <= …`", name.unwrap_or("n"))
    }
}

impl Sum {
    /// Whether these rows are its array, or inside that. Ids are given out in the order of the
    /// text.
    pub fn is_one_term_for(&self, rows: ItemId) -> bool {
        self.whole_array.is_some_and(|array| array <= rows)
    }
}

impl Requirement {
    pub fn new(condition: Expr, place: Place, cause: &str) -> Self {
        Self { condition, failure: place.mistake(cause) }
    }

    /// Fails if it is false whatever is generated.
    pub fn check(&self) -> Result<(), Mistake> {
        if self.condition == Expr::Const(0) { Err(self.failure.clone()) } else { Ok(()) }
    }
}
