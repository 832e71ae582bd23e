//! `sorted` and `distinct` numbers, which hold over the nearest array or repeat.

use super::target::{settle, style, target};
use crate::constraints::{Number, Requirement};
use crate::passes::{
    AcrossRows, Editor, Entry, Freedom, Generated, Generator, Read, Reader, unlucky,
};
use crate::styles::style::step_for;
use crate::styles::{Pattern, Spread};
use crate::syntax::{Parsed, Parser};
use crate::values::{Expr, ItemId, List, Op, Place, Value, Var};
use std::collections::HashMap;
use std::sync::Arc;

pub const TOO_FEW_VALUES: &str = "this asks for more distinct values than there are";

struct Order {
    id: ItemId,
    var: Var,
    place: Place,
    /// How many values there are, if they must be distinct.
    variety: Option<Expr>,
}

/// How far a sorted or distinct item has got through its rows.
#[derive(Default)]
struct Progress {
    /// The row and the value that were generated last, and the value in the row before that.
    latest: Option<(usize, i128)>,
    earlier: Option<i128>,
    /// How far through its range a sorted item is, from 0 to 1.
    fraction: f64,
    shuffle: Shuffle,
    /// How many rows have had a distinct value. A row may be generated several times over.
    rows_so_far: usize,
    /// Whether each later row needs a greater value from the same range.
    must_leave_room: bool,
}

/// Fisher and Yates's shuffle of 0, 1, 2..., one step at a time. It never has to retry, however few
/// values are left.
#[derive(Default)]
pub struct Shuffle {
    /// The first positions, which are all that a dense shuffle has.
    near: Vec<u128>,
    far: HashMap<u128, u128>,
}

impl Shuffle {
    /// Prepares a shuffle that will take this many steps.
    pub fn new(steps: usize) -> Self {
        Self { near: (0..steps as u128).collect(), far: HashMap::new() }
    }

    /// Swaps the element at `other` into `position`, and returns it.
    pub fn step(&mut self, position: usize, other: u128) -> u128 {
        if other < self.near.len() as u128 {
            self.near.swap(position, other as usize);
        } else {
            self.near[position] = self.far.insert(other, self.near[position]).unwrap_or(other);
        }
        self.near[position]
    }
}

pub fn join_rows(parser: &mut Parser, var: Var, place: Place) -> Parsed<()> {
    let Number { id, low, high, is_distinct, place: own, .. } = &parser.constraints.numbers[var];
    let order =
        Order { id: *id, var, place: *own, variety: is_distinct.then(|| low.count_to(high)) };
    let first_var = parser.join_rows(Arc::new(order), place)?;
    let number = &parser.constraints.numbers[var];
    if !number.is_sorted && !number.is_fixed_before(first_var) {
        return Err(place.mistake("`distinct` needs a range that is the same in every row"));
    }
    Ok(())
}

impl AcrossRows for Order {
    fn id(&self) -> ItemId {
        self.id
    }

    fn requirements(&self, count: &Expr, first_var: Var) -> Vec<Requirement> {
        enough_values(self.variety.as_ref(), count, first_var, self.place)
    }

    fn before_generating(&self, generator: &mut Generator, is_in_every_row: bool) -> Generated {
        let is_shuffled =
            !generator.constraints.numbers[self.var].is_sorted && !generator.is_dry_run();
        let shuffle = Shuffle::new(if is_shuffled { generator.row.count } else { 0 });
        let number = &generator.constraints.numbers[self.var];
        let is_in_these_rows = |var: Var| {
            generator.constraints.numbers[var]
                .enclosures
                .iter()
                .any(|enclosure| Some(enclosure.id) == number.rows())
        };
        let must_leave_room = is_in_every_row
            && number.is_distinct
            && !number.high.last_var().is_some_and(is_in_these_rows);
        *generator.notes.of(self.id) = Progress { shuffle, must_leave_room, ..Progress::default() };
        Ok(())
    }

    fn check(&self, reader: &Reader, entries: &[Entry]) -> Read {
        if reader.constraints.numbers[self.var].is_sorted
            && let Some(pair) = entries.windows(2).find(|pair| pair[0].key > pair[1].key)
        {
            return Err(pair[1].mismatch(self.place, "this is less than the value before it"));
        }
        match self.variety.as_ref().and_then(|_| Entry::first_repeat(entries)) {
            Some(repeat) => Err(repeat.mismatch(self.place, "this value came before")),
            None => Ok(()),
        }
    }

    /// What is left of a permutation keeps its order, and becomes a permutation again.
    fn after_cutting(&self, editor: &mut Editor, list: &List, kept: &[usize]) {
        let number = &editor.constraints.numbers[self.var];
        let mut values = Vec::new();
        if number.is_distinct && editor.removal_under(&number.high).is_some() {
            for &row in kept {
                if let Some(Value::Number(_, value)) = list.row(row).find(self.id) {
                    values.push(*value);
                }
            }
        }
        values.sort_unstable();
        *editor.notes.of(self.id) = values;
    }
}

/// For an item with this variety to be distinct in `count` rows, if that is the same in all of
/// them.
pub fn enough_values(
    variety: Option<&Expr>,
    count: &Expr,
    first_var: Var,
    place: Place,
) -> Vec<Requirement> {
    let Some(variety) = variety.filter(|variety| variety.last_var() < Some(first_var)) else {
        return vec![];
    };
    // Written so that it holds where the variety is too large to have a value.
    let is_too_few = variety.with(Op::Less, count).apply(Op::Or, Expr::Const(0));
    vec![Requirement::new(is_too_few.apply(Op::Equal, Expr::Const(0)), place, TOO_FEW_VALUES)]
}

/// The new value of a distinct number whose range has been cut.
pub fn renamed(editor: &mut Editor, number: &Number, value: i128) -> Option<i128> {
    if !number.is_distinct {
        return None;
    }
    let rank = editor.notes.of::<Vec<i128>>(number.id).binary_search(&value).ok()?;
    number.low.value(&editor.values).ok()?.checked_add(rank as i128)
}

pub fn next_sorted(generator: &mut Generator, var: Var, low: i128, high: i128) -> Generated<i128> {
    let number = &generator.constraints.numbers[var];
    let row = generator.row;
    let rows_left = row.count - row.index;
    // The least of the values that are still to come, were they generated at random.
    let step = 1.0 - generator.random.f64().powf(1.0 / rows_left as f64);
    let progress: &mut Progress = generator.notes.of(number.id);
    if let Some((latest_row, value)) = progress.latest
        && latest_row < row.index
    {
        progress.earlier = Some(value);
    }
    progress.fraction += (1.0 - progress.fraction) * step;
    let fraction = progress.fraction;

    let gap = i128::from(number.is_distinct);
    let from = progress.earlier.map_or(low, |earlier| earlier.saturating_add(gap).max(low));
    let to = high.saturating_sub(if progress.must_leave_room { rows_left as i128 - 1 } else { 0 });
    if from > to {
        return Err(unlucky(number.place.mistake("these values cannot be in order")));
    }
    let style = style(generator, var);
    let target = if generator.is_enumerating() {
        target(generator, var, from, to)
    } else if style.is_fixed() {
        target(generator, var, low, high)
    } else {
        let needed = if number.is_distinct { row.count } else { 1 };
        let (start, end) = style.spread.window(low, high, needed);
        let offset = (end.abs_diff(start) as f64 + 1.0) * fraction;
        start.saturating_add_unsigned(offset as u128).min(end)
    };
    let value = settle(generator, var, target.clamp(from, to), from, to)?;
    generator.notes.of::<Progress>(number.id).latest = Some((row.index, value));
    Ok(value)
}

pub fn next_distinct(
    generator: &mut Generator,
    var: Var,
    low: i128,
    high: i128,
) -> Generated<i128> {
    let row = generator.row;
    let style = style(generator, var);
    let number = &generator.constraints.numbers[var];
    let is_free = generator.bounds.on(var).is_empty() && !generator.is_enumerating();
    let (low, high) = if is_free { style.spread.window(low, high, row.count) } else { (low, high) };
    let progress: &mut Progress = generator.notes.of(number.id);
    let is_new_row =
        progress.latest.replace((row.index, 0)).is_none_or(|latest| latest.0 != row.index);
    progress.rows_so_far += usize::from(is_new_row);
    let position = progress.rows_so_far - 1;
    let step = if is_free && style.pattern == Pattern::Multiples {
        step_for(low, high, row.count) as u128
    } else {
        1
    };
    let last = (high.abs_diff(low) / step).min(i128::MAX as u128) as i128;
    if position as i128 > last {
        return Err(unlucky(number.place.mistake(TOO_FEW_VALUES)));
    }
    let is_in_order =
        style.is_fixed() && generator.freedom == Freedom::NONE && !generator.is_enumerating();
    let other = if is_in_order { position as i128 } else { generator.pick(position as i128, last) };
    let offset =
        generator.notes.of::<Progress>(number.id).shuffle.step(position, other as u128) * step;
    let value = if style.spread == Spread::Highest || style.pattern == Pattern::Falling {
        high.wrapping_sub_unsigned(offset)
    } else {
        low.wrapping_add_unsigned(offset)
    };
    settle(generator, var, value, value, value)
}
