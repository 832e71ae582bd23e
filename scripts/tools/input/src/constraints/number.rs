//! All that is known about one number of a block.

use super::Requirement;
use crate::styles::Purpose;
use crate::values::{Expr, ItemId, Op, Place, Values, Var, write_whole};

/// What stands in for a `?`, so that any number is in range.
pub const UNBOUNDED: i128 = 10i128.pow(37);

pub struct Number {
    /// The id after this one belongs to the number too, for the choice among its ranges.
    pub id: ItemId,
    pub name: Option<String>,
    pub place: Place,
    /// Both are included. A decimal is counted in units of its last place.
    pub low: Expr,
    pub high: Expr,
    /// If there are several, `low` and `high` span them all.
    pub ranges: Vec<[Expr; 2]>,
    pub has_open_bound: bool,
    pub format: Format,
    pub presence: Presence,
    pub purpose: Purpose,
    pub is_sorted: bool,
    pub is_distinct: bool,
    /// What is around it, the outermost first.
    pub enclosures: Vec<Enclosure>,
    /// Whether it shares a limit with another number, as in `where h * w <= 2e5`.
    pub shares_a_limit: bool,
    /// Whether it is the upper bound of values in later rows, as the n of `repeat m { 1..=n }` is.
    pub is_a_bound: bool,
    /// The sums and the arrays that its values go into.
    pub sums: Vec<usize>,
    pub arrays: Vec<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Format {
    pub decimal_places: u32,
    /// The digits that it is padded to with zeros.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Printed,
    /// A length that is generated, and not printed.
    Count,
    /// The index of a `for`, which is counted and not generated.
    Index,
}

#[derive(Clone, PartialEq)]
pub struct Enclosure {
    pub id: ItemId,
    pub kind: ScopeKind,
    /// How many rows it has. A form of an `either` has no count.
    pub count: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Array,
    Repeat,
    Either,
}

impl Number {
    pub fn is_printed(&self) -> bool {
        self.presence == Presence::Printed
    }

    pub fn is_index(&self) -> bool {
        self.presence == Presence::Index
    }

    pub fn is_in(&self, kind: ScopeKind) -> bool {
        self.enclosures.iter().any(|enclosure| enclosure.kind == kind)
    }

    /// The innermost array or repeat.
    pub fn rows(&self) -> Option<ItemId> {
        Some(self.enclosures.iter().rfind(|enclosure| enclosure.kind != ScopeKind::Either)?.id)
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub fn is_size(&self) -> bool {
        self.purpose == Purpose::Size
    }

    /// Whether it is an ordinary number that needs no bookkeeping, as most of a large input is.
    pub fn is_plain(&self) -> bool {
        let is_alone = !self.is_sorted && !self.is_distinct && self.ranges.is_empty();
        let is_unread = self.sums.is_empty() && self.arrays.is_empty();
        is_alone && is_unread && self.format == Format::default()
    }

    /// Whether its range is the same in all rows, given the first number that is inside them.
    pub fn is_fixed_before(&self, first_var: Var) -> bool {
        self.low.last_var().max(self.high.last_var()) < Some(first_var)
    }

    pub fn non_empty(&self) -> Requirement {
        let condition = self.low.with(Op::AtMost, &self.high);
        Requirement::new(condition, self.place, "this range is always empty")
    }

    pub fn in_one_of_its_ranges(&self, var: Var) -> Option<Requirement> {
        let value = Expr::Var(var);
        let is_in = |[low, high]: &[Expr; 2]| {
            low.with(Op::AtMost, &value).apply(Op::And, value.with(Op::AtMost, high))
        };
        let condition = self.ranges.iter().map(is_in).reduce(|a, b| a.apply(Op::Or, b))?;
        Some(Requirement::new(condition, self.place, "these ranges are always empty"))
    }

    /// If the number has several ranges, returns those that are not empty now.
    pub fn ranges_now(&self, values: &Values) -> Vec<(i128, i128)> {
        let now = |[low, high]: &[Expr; 2]| low.value(values).ok().zip(high.value(values).ok());
        self.ranges.iter().filter_map(now).filter(|(low, high)| low <= high).collect()
    }

    pub fn write(&self, value: i128, text: &mut Vec<u8>) {
        if self.format == Format::default() {
            return write_whole(value, text);
        }
        text.extend_from_slice(self.shown(value).as_bytes());
    }

    pub fn shown(&self, value: i128) -> String {
        let width = self.format.width;
        let places = self.format.decimal_places as usize;
        let sign = if value < 0 { "-" } else { "" };
        let unit = 10u128.pow(self.format.decimal_places);
        let whole = value.unsigned_abs() / unit;
        let fraction = value.unsigned_abs() % unit;
        match places {
            0 => format!("{sign}{whole:0width$}"),
            _ => format!("{sign}{whole}.{fraction:0places$}"),
        }
    }

    pub fn not_in(&self, value: i128, ranges: &[(i128, i128)]) -> String {
        let end = |end: i128| if end.abs() == UNBOUNDED { "?".into() } else { self.shown(end) };
        let mut wanted = Vec::new();
        for &(low, high) in ranges {
            let is_one = low == high;
            wanted.push(if is_one { end(low) } else { format!("in {}..={}", end(low), end(high)) });
        }
        let what = if self.is_printed() { "" } else { "a count of " };
        format!("{what}{} is not {}", self.shown(value), wanted.join(" or "))
    }
}
