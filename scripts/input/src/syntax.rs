//! A parsed block: its items, and the tables that they share.

use crate::expr::{Array, Expr, Values, Var};
use crate::hints::Hints;
use crate::kinds::Item;
use crate::kinds::number::Number;
use crate::rules::caps::Cap;
use crate::{Mistake, Place};
use std::any::Any;

/// Tells an item from the others, for its style and for what is remembered about it.
pub type ItemId = usize;

#[derive(Default)]
pub struct Block {
    pub(crate) lines: Vec<Item>,
    pub(crate) last_line: Place,
    pub(crate) numbers: Vec<Number>,
    pub(crate) sums: Vec<Sum>,
    /// For each array that an expression reads, the rows that fill it.
    pub(crate) arrays: Vec<ItemId>,
    pub(crate) caps: Vec<Cap>,
    /// How many ids are given out.
    pub(crate) items: usize,
    /// The most forms that an `either` has.
    pub(crate) forms: usize,
    pub(crate) has_edges: bool,
    pub(crate) holes: Vec<String>,
    pub(crate) hints: Hints,
}

/// A `sum(…)`. It grows whenever the last number in its term is given a value.
pub struct Sum {
    pub term: Expr,
    /// The repeat in each of whose rows it starts anew, if any.
    pub per_row_of: Option<ItemId>,
}

/// What must hold for an item to be possible at all.
#[derive(Clone)]
pub struct Requirement {
    pub condition: Expr,
    pub failure: Mistake,
}

/// What items keep from one row to the next, while one input is drawn or edited.
#[derive(Default)]
pub struct Notes(Vec<Option<Box<dyn Any>>>);

impl Block {
    /// The names of the items that still have a `?`. Such a block reads inputs, and makes none.
    pub fn holes(&self) -> &[String] {
        &self.holes
    }

    pub(crate) fn blank_values(&self) -> Values {
        Values {
            vars: vec![0; self.numbers.len()],
            sums: vec![0; self.sums.len()],
            arrays: vec![Array::default(); self.arrays.len()],
            allowances: vec![i128::MAX; self.caps.len()],
            is_rehearsal: false,
        }
    }

    /// Gives a number its value, which also goes into its sums and arrays.
    pub(crate) fn assign(&self, values: &mut Values, var: Var, value: i128) {
        values.vars[var] = value;
        self.add_to_sums(values, var, 1);
        for &array in &self.numbers[var].arrays {
            values.arrays[array].elements_mut().push(value);
        }
    }

    /// Replaces the number's current value, which stands this far from the end of its arrays.
    pub(crate) fn reassign(&self, values: &mut Values, var: Var, from_end: usize, value: i128) {
        self.add_to_sums(values, var, -1);
        values.vars[var] = value;
        self.add_to_sums(values, var, 1);
        for &array in &self.numbers[var].arrays {
            let elements = values.arrays[array].elements_mut();
            if let Some(element) = elements.iter_mut().nth_back(from_end) {
                *element = value;
            }
        }
    }

    fn add_to_sums(&self, values: &mut Values, var: Var, sign: i128) {
        for &sum in &self.numbers[var].sums {
            let term = self.sums[sum].term.value(values).unwrap_or(i128::MAX);
            values.sums[sum] = values.sums[sum].saturating_add(term.saturating_mul(sign));
        }
    }
}

impl Requirement {
    pub fn new(condition: Expr, place: Place, cause: &str) -> Self {
        Self { condition, failure: place.mistake(cause) }
    }

    /// Fails if it is false whatever is drawn.
    pub fn check(&self) -> Result<(), Mistake> {
        if self.condition == Expr::Const(0) { Err(self.failure.clone()) } else { Ok(()) }
    }
}

impl Notes {
    pub fn of<T: Default + 'static>(&mut self, item: ItemId) -> &mut T {
        if self.0.len() <= item {
            self.0.resize_with(item + 1, || None);
        }
        let note = self.0[item].get_or_insert_with(|| Box::<T>::default());
        note.downcast_mut().expect("an item keeps one type of note")
    }
}
