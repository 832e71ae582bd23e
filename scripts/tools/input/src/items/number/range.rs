//! Parses a number's range.

use super::NumberItem;
use crate::constraints::{Format, Number, Presence, ScopeKind};
use crate::items::{distinct, order};
use crate::passes::{Facts, Item};
use crate::styles::Purpose;
use crate::syntax::{Parsed, Parser, Token, combine};
use crate::values::{Expr, Op, Place, Var};
use std::ops::RangeInclusive;

/// How many rows or letters there are.
pub struct Count {
    pub expr: Expr,
    /// For a count that is a range: the number that stands for it, and is never printed.
    pub unprinted: Option<Var>,
}

/// One end of a range, as it is written.
#[derive(Clone)]
struct End {
    expr: Expr,
    decimal_places: u32,
    width: usize,
    has_open_bound: bool,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let mut is_sorted = parser.take_word("sorted");
    let is_distinct = parser.take_word("distinct");
    is_sorted |= parser.take_word("sorted");
    let mut number = ranges(parser)?;
    let is_sorted = is_sorted || number.is_sorted;
    let is_distinct = is_distinct || number.is_distinct;
    // A shuffle needs one range. Any other distinct item is generated until it is new.
    let is_shuffled = is_distinct && (is_sorted || number.ranges.is_empty());
    number.is_sorted = is_sorted;
    number.is_distinct = is_shuffled;
    let facts = facts(&number, parser.constraints.numbers.len());
    let var = add(parser, number);
    let item = Item::new(NumberItem(var), facts);
    if is_sorted || is_shuffled {
        order::join_rows(parser, var, place)?;
    } else if is_distinct {
        return distinct::around(parser, item, place).map(Some);
    }
    Ok(Some(item))
}

/// An expression, or a range that a number which is never printed is generated from. With
/// `needs_var`, there is such a number in either case.
pub fn parse_count(parser: &mut Parser, needs_var: bool) -> Parsed<Count> {
    let mut number = ranges(parser)?;
    if number.format.decimal_places > 0 {
        return Err(number.place.mistake("a count is a whole number"));
    } else if number.has_open_bound {
        number.low = number.low.with(Op::Max, &Expr::Const(0));
    }
    let count = if number.is_exact() && !needs_var && !number.has_open_bound {
        Count { expr: number.low, unprinted: None }
    } else {
        let var = add(parser, Number { presence: Presence::Count, ..number });
        Count { expr: Expr::Var(var), unprinted: Some(var) }
    };
    parser.mark_as_sizes(&count.expr);
    Ok(count)
}

/// The range of a `for`, as the number that is its index.
pub fn parse_index(parser: &mut Parser) -> Parsed<Number> {
    let start = parser.next;
    let number = unchecked_ranges(parser)?;
    let is_range = parser.has_taken_since(start, "..") || parser.has_taken_since(start, "..=");
    if !is_range
        || number.format.decimal_places > 0
        || !number.ranges.is_empty()
        || number.has_open_bound
    {
        return Err(number.place.mistake("`for` takes a range of whole numbers, such as `1..=n`"));
    }
    Ok(Number { presence: Presence::Index, ..number })
}

fn add(parser: &mut Parser, mut number: Number) -> Var {
    if number.has_open_bound {
        parser.constraints.open_bounds.push(parser.item_name(number.place));
    }
    if let Some(other) = sharer_of_its_limit(&number) {
        parser.constraints.numbers[other].shares_a_limit = true;
        number.shares_a_limit = true;
    }
    if number.purpose == Purpose::Many {
        for var in number.high.vars() {
            let bound = &mut parser.constraints.numbers[var];
            bound.is_a_bound |= bound.enclosures.len() < number.enclosures.len();
        }
    }
    parser.constraints.numbers.push(number);
    parser.constraints.numbers.len() - 1
}

/// The `h` of `w: 1..=2e5 / h`.
fn sharer_of_its_limit(number: &Number) -> Option<Var> {
    if number.is_exact() || number.is_in(ScopeKind::Array) {
        return None;
    }
    number.high.parts().into_iter().find_map(|part| match part {
        Expr::Binary(Op::Divide | Op::Subtract, sides)
            if let [Expr::Const(_), Expr::Var(other)] = **sides =>
        {
            Some(other)
        }
        _ => None,
    })
}

fn facts(number: &Number, var: Var) -> Facts {
    let sizes = number.ranges.iter().map(|[low, high]| low.count_to(high));
    let variety = sizes.reduce(|a, b| a.apply(Op::Add, b));
    let fixed_text = match number.low {
        Expr::Const(value) if number.is_exact() => Some(number.shown(value)),
        _ => None,
    };
    Facts {
        var: (number.format.decimal_places == 0).then_some(var),
        variety: Some(variety.unwrap_or(number.low.count_to(&number.high))),
        fixed_text,
        ..Facts::default()
    }
}

fn ranges(parser: &mut Parser) -> Parsed<Number> {
    let mut number = unchecked_ranges(parser)?;
    if number.has_open_bound {
        for relation in parser.guess().relations {
            relation.impose_on(&mut number);
        }
    }
    number.non_empty().check()?;
    Ok(number)
}

fn unchecked_ranges(parser: &mut Parser) -> Parsed<Number> {
    let place = parser.place();
    let mut written = vec![range(parser)?];
    while parser.is_at("|") && !matches!(parser.peek_ahead(1), Token::Text(_)) {
        parser.expect("|")?;
        written.push(range(parser)?);
    }
    let mut decimal_places = 0;
    let mut width = 0;
    let mut has_open_bound = false;
    for end in written.iter().flat_map(|(ends, _)| ends) {
        decimal_places = decimal_places.max(end.decimal_places);
        width = width.max(end.width);
        has_open_bound |= end.has_open_bound;
    }
    let scaled = |end: &End, open_bound: i128| match decimal_places - end.decimal_places {
        _ if end.has_open_bound => Ok(Expr::Const(open_bound)),
        0 => Ok(end.expr.clone()),
        zeros => combine(end.expr.clone(), Op::Multiply, Expr::Const(10i128.pow(zeros)), place),
    };
    let mut ranges = Vec::new();
    let guess = parser.guess();
    for ([start, end], excludes_end) in &written {
        let mut high = scaled(end, guess.most)?;
        if *excludes_end && !end.has_open_bound {
            high = combine(high, Op::Subtract, Expr::Const(1), place)?;
        }
        ranges.push([scaled(start, guess.least)?, high]);
    }
    let [mut low, mut high] = ranges[0].clone();
    for [other_low, other_high] in &ranges[1..] {
        low = combine(low, Op::Min, other_low.clone(), place)?;
        high = combine(high, Op::Max, other_high.clone(), place)?;
    }
    if ranges.len() == 1 {
        ranges.clear();
    }
    let format = Format { decimal_places, width };
    Ok(Number { ranges, has_open_bound, format, ..plain_number(parser, place, low, high) })
}

/// An item that a kind needs, and that the block does not write.
pub fn unwritten(parser: &mut Parser, place: Place, range: RangeInclusive<i128>) -> Item {
    let number =
        plain_number(parser, place, Expr::Const(*range.start()), Expr::Const(*range.end()));
    Item::new(NumberItem(add(parser, number)), Facts::default())
}

fn plain_number(parser: &mut Parser, place: Place, low: Expr, high: Expr) -> Number {
    let id = parser.new_id();
    parser.new_id();
    let is_in_rows = parser.is_in(ScopeKind::Array) || parser.is_in(ScopeKind::Repeat);
    Number {
        id,
        place,
        low,
        high,
        ranges: Vec::new(),
        has_open_bound: false,
        format: Format::default(),
        purpose: if is_in_rows { Purpose::Many } else { Purpose::Scalar },
        enclosures: parser.enclosures(),
        name: None,
        presence: Presence::Printed,
        is_sorted: false,
        is_distinct: false,
        shares_a_limit: false,
        is_a_bound: false,
        sums: Vec::new(),
        arrays: Vec::new(),
    }
}

/// Parses a range into its two ends, and whether the second is excluded. One number is a range too.
fn range(parser: &mut Parser) -> Parsed<([End; 2], bool)> {
    let start = end(parser)?;
    let excludes_end = parser.take("..");
    let last = if excludes_end || parser.take("..=") { end(parser)? } else { start.clone() };
    Ok(([start, last], excludes_end))
}

fn end(parser: &mut Parser) -> Parsed<End> {
    let is_negative = parser.is_at("-");
    let width = if let Token::Whole(_, width) = parser.peek() { *width } else { 0 };
    if let &Token::Decimal(digits, decimal_places) = parser.peek_ahead(is_negative.into()) {
        parser.next += 1 + usize::from(is_negative);
        let expr = Expr::Const(if is_negative { -digits } else { digits });
        return Ok(End { expr, decimal_places, width, has_open_bound: false });
    }
    let expr = parser.expression()?;
    Ok(End { expr, decimal_places: 0, width, has_open_bound: parser.take_open_bound() })
}
