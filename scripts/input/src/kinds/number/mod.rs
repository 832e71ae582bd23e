//! A number from a range, or from one of several: `1..=n`, `0.00..=1.00`, `00..=23`, `-1 | 1..=n`.

mod range;

pub use range::{parse, parse_count, parse_index};

use super::{Kind, order};
use crate::Place;
use crate::draw::{Drawer, Drawn};
use crate::edit::{Edit, Editor, LeafKind};
use crate::enumerate::Odometer;
use crate::expr::{Expr, Op, Values, Var};
use crate::plan::Role;
use crate::read::{Read, Reader, quoted};
use crate::rules::repair::Written;
use crate::rules::solve::{self, Solver};
use crate::style::Style;
use crate::syntax::{ItemId, Requirement};
use crate::value::{List, Value, separate, write_whole};

/// How often a random number is drawn again before it steps to the nearest allowed value.
const REDRAWS: usize = 8;

pub struct Number {
    /// The next id is its own too, for the choice among its ranges.
    pub id: ItemId,
    pub name: Option<String>,
    pub place: Place,
    /// Both are included. A decimal is counted in units of its last place.
    pub low: Expr,
    pub high: Expr,
    /// If there are several, `low` and `high` span them all.
    pub ranges: Vec<[Expr; 2]>,
    pub decimal_places: u32,
    /// The digits that it is padded to with zeros.
    pub width: usize,
    pub role: Role,
    pub is_sorted: bool,
    pub is_distinct: bool,
    pub is_printed: bool,
    /// The index of a `for`, which is counted and not drawn.
    pub is_index: bool,
    pub has_hole: bool,
    pub is_in_array: bool,
    pub is_in_repeat: bool,
    /// How many arrays and repeats are around it.
    pub depth: usize,
    /// With another number, as in `where h * w <= 2e5`.
    pub shares_a_cap: bool,
    /// The sums and the arrays that its values go into.
    pub sums: Vec<usize>,
    pub arrays: Vec<usize>,
}

/// The item for one of `Block::numbers`.
struct NumberItem(Var);

impl Kind for NumberItem {
    fn draw(&self, drawer: &mut Drawer) -> Drawn {
        draw(drawer, self.0).map(drop)
    }

    fn list(&self, drawer: &mut Drawer, odometer: &mut Odometer) -> Drawn {
        list(drawer, self.0, odometer).map(drop)
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let number = &reader.block.numbers[self.0];
        let value = number.read(reader)?;
        accept(reader, self.0, value)?;
        Ok(Value::Number(number.id, value))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let &Value::Number(_, value) = value else { return None };
        edit(editor, self.0, value).map(drop)
    }

    fn draw_many(&self, drawer: &mut Drawer) -> Option<Drawn> {
        let number = &drawer.block.numbers[self.0];
        let is_free = drawer.bounds.on(self.0).is_empty() && drawer.freedom == 0;
        (is_free && number.is_plain()).then(|| draw_plain(drawer, self.0))
    }

    fn read_many(&self, reader: &mut Reader, count: i128) -> Option<Read<List>> {
        reader.block.numbers[self.0].is_plain().then(|| read_plain(reader, self.0, count))
    }
}

pub fn draw(drawer: &mut Drawer, var: Var) -> Drawn<i128> {
    let number = &drawer.block.numbers[var];
    let (low, high) = drawn_range(drawer, number)?;
    let value = if number.is_sorted && !drawer.is_rehearsal() {
        order::next_sorted(drawer, var, low, high)?
    } else if number.is_distinct && !drawer.is_rehearsal() {
        order::next_distinct(drawer, var, low, high)?
    } else {
        draw_alone(drawer, var, low, high)?
    };
    if number.is_printed {
        separate(&mut drawer.text);
        let start = drawer.text.len();
        number.write(value, &mut drawer.text);
        if !number.sums.is_empty() || !number.arrays.is_empty() {
            let written = Written { span: start..drawer.text.len(), low, high };
            drawer.repairs.note(var, written, !number.arrays.is_empty());
        }
    }
    Ok(value)
}

fn draw_alone(drawer: &mut Drawer, var: Var, low: i128, high: i128) -> Drawn<i128> {
    let number = &drawer.block.numbers[var];
    let mut target = target(drawer, var, low, high);
    let Some(most) = drawer.plan.shared_most.filter(|_| number.shares_a_cap) else {
        return settle(drawer, var, target, low, high);
    };
    target = target.min(most.max(low));
    let value = settle(drawer, var, target, low, high)?;
    let has_fixed_end = matches!(number.high, Expr::Const(_));
    drawer.fell_short |= value < target || (value < most && !has_fixed_end);
    Ok(value)
}

fn draw_plain(drawer: &mut Drawer, var: Var) -> Drawn {
    let number = &drawer.block.numbers[var];
    let (low, high) = drawn_range(drawer, number)?;
    let style = style(drawer, var);
    let (mut row, hints) = (drawer.row, &drawer.block.hints.numbers[..]);
    for index in 0..row.count {
        row.index = index;
        separate(&mut drawer.text);
        let start = drawer.text.len();
        write_whole(style.value(low, high, row, &mut drawer.random, hints), &mut drawer.text);
        if style.is_constant() {
            let next = [&b" "[..], &drawer.text[start..]].concat();
            drawer.text.append(&mut next.repeat(row.count - 1));
            break;
        }
    }
    drawer.ensure_room(0, number.place)
}

fn drawn_range(drawer: &Drawer, number: &Number) -> Drawn<(i128, i128)> {
    let low = drawer.value(&number.low, number.place)?;
    let high = drawer.value(&number.high, number.place)?;
    if low > high {
        drawer.require(&number.non_empty())?;
    }
    Ok((low, high))
}

pub fn style(drawer: &Drawer, var: Var) -> Style {
    let number = &drawer.block.numbers[var];
    let fills_a_cap = drawer.block.caps.iter().any(|cap| cap.is_exact && cap.vars.contains(&var));
    if fills_a_cap && !drawer.is_rehearsal() {
        Style::HIGHEST
    } else if drawer.plan.exception == Some(var) {
        Style::LOWEST
    } else {
        drawer.plan.style(number.id, number.role)
    }
}

/// What its style asks for, whatever its bounds say.
pub fn target(drawer: &mut Drawer, var: Var, low: i128, high: i128) -> i128 {
    let number = &drawer.block.numbers[var];
    let style = style(drawer, var);
    let ranges = number.ranges_now(&drawer.values);
    let (low, high) = match ranges.len() {
        0 => (low, high),
        _ if style.is_fixed() => (low, high),
        options => ranges[drawer.choose(number.id + 1, options)],
    };
    drawer.aim(style, number.role, low, high)
}

/// Gives the number the value nearest to the target that its bounds allow.
pub fn settle(drawer: &mut Drawer, var: Var, target: i128, low: i128, high: i128) -> Drawn<i128> {
    let (block, bounds) = (drawer.block, drawer.bounds.on(var));
    block.assign(&mut drawer.values, var, target);
    if bounds.is_empty() {
        return Ok(target);
    }
    let number = &block.numbers[var];
    let may_redraw = number.sums.is_empty() && !number.is_sorted && !number.is_distinct;
    let redraws = if may_redraw && !style(drawer, var).is_fixed() { REDRAWS } else { 0 };
    let suppose = |values: &mut Values, value| block.reassign(values, var, 0, value);
    let mut candidate = target;
    for _ in 0..=redraws {
        if (Solver { bounds, values: &mut drawer.values, suppose: &suppose }).allows(candidate) {
            return Ok(candidate);
        } else if redraws > 0 {
            candidate = self::target(drawer, var, low, high);
        }
    }
    let mut solver = Solver { bounds, values: &mut drawer.values, suppose: &suppose };
    if let Some(value) = solver.nearest(target, low, high) {
        suppose(&mut drawer.values, value);
        return Ok(value);
    }
    let (earlier, condition) = solve::for_earlier_number(block, bounds);
    let failure = bounds[bounds.len() - 1].requirement.failure.clone();
    Err(drawer.learn(earlier.filter(|_| !number.is_distinct), Requirement { condition, failure }))
}

pub fn list(drawer: &mut Drawer, var: Var, odometer: &mut Odometer) -> Drawn<i128> {
    let number = &drawer.block.numbers[var];
    let ranges = number.ranges_now(&drawer.values);
    let (low, high) = match ranges.len() {
        0 => drawn_range(drawer, number)?,
        options => ranges[odometer.pick_index(options)?],
    };
    let value = odometer.pick(low, high)?;
    drawer.block.assign(&mut drawer.values, var, value);
    if number.is_printed {
        separate(&mut drawer.text);
        number.write(value, &mut drawer.text);
    }
    Ok(value)
}

/// Takes a value that was read or counted, if it is in range.
pub fn accept(reader: &mut Reader, var: Var, value: i128) -> Read {
    let number = &reader.block.numbers[var];
    let (low, high) = number.read_range(reader)?;
    let ranges = number.ranges_now(&reader.values);
    let is_in = |&(low, high): &(i128, i128)| low <= value && value <= high;
    if !is_in(&(low, high)) || !(number.ranges.is_empty() || ranges.iter().any(is_in)) {
        let ranges = if ranges.is_empty() { vec![(low, high)] } else { ranges };
        return Err(reader.misfit(number.place, &number.not_in(value, &ranges)));
    }
    if number.is_sorted || number.is_distinct {
        reader.log(number.id, value, 0);
    }
    reader.largest[var] = reader.largest[var].max(value);
    reader.block.assign(&mut reader.values, var, value);
    Ok(())
}

fn read_plain(reader: &mut Reader, var: Var, count: i128) -> Read<List> {
    let number = &reader.block.numbers[var];
    let mut values = Vec::new();
    if count > 0 {
        let (low, high) = number.read_range(reader)?;
        for _ in 0..count as usize {
            let value = number.read(reader)?;
            if value < low || value > high {
                accept(reader, var, value)?;
            } else if reader.keeps_values {
                values.push(value);
            }
        }
    }
    Ok(List::Flat(number.id, values))
}

pub fn edit(editor: &mut Editor, var: Var, value: i128) -> Option<i128> {
    let number = &editor.block.numbers[var];
    let low = number.low.value(&editor.values).ok()?;
    let high = number.high.value(&editor.values).ok()?;
    let kind = match number.role {
        _ if number.is_exact() => LeafKind::Fixed,
        Role::Size => LeafKind::Size,
        _ => LeafKind::Value,
    };
    let mut value = value;
    if kind == LeafKind::Value && matches!(editor.edit, Edit::Remove { .. }) {
        value =
            order::renamed(editor, number, value).unwrap_or(editor.renumbered(value, &number.high));
    }
    editor.leaf_ids[var] = editor.next_leaf;
    value = editor.leaf(number.id, kind, value, low, high);
    let allowed = number.ranges_now(&editor.values).into_iter().map(|it| value.clamp(it.0, it.1));
    value = allowed.min_by_key(|near| near.abs_diff(value)).unwrap_or(value);
    editor.block.assign(&mut editor.values, var, value);
    if number.is_printed {
        separate(&mut editor.text);
        number.write(value, &mut editor.text);
    }
    Some(value)
}

impl Number {
    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub fn is_size(&self) -> bool {
        self.role == Role::Size
    }

    /// The usual bulk of an input, which needs no bookkeeping.
    fn is_plain(&self) -> bool {
        let is_alone = !self.is_sorted && !self.is_distinct && self.ranges.is_empty();
        let is_unread = self.sums.is_empty() && self.arrays.is_empty();
        is_alone && is_unread && self.decimal_places == 0 && self.width == 0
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

    /// Those of several ranges that are not empty.
    fn ranges_now(&self, values: &Values) -> Vec<(i128, i128)> {
        let mut ranges = Vec::new();
        for [low, high] in &self.ranges {
            if let (Ok(low), Ok(high)) = (low.value(values), high.value(values))
                && low <= high
            {
                ranges.push((low, high));
            }
        }
        ranges
    }

    pub fn read_range(&self, reader: &Reader) -> Read<(i128, i128)> {
        Ok((reader.value(&self.low, self.place)?, reader.value(&self.high, self.place)?))
    }

    #[inline]
    fn read(&self, reader: &mut Reader) -> Read<i128> {
        if self.decimal_places == 0
            && let Some(value) = reader.cursor.small_number()
        {
            return Ok(value.into());
        }
        let token = reader.token(self.place)?;
        let text = str::from_utf8(token).unwrap_or_default();
        if let Some(value) = parse_scaled(text, self.decimal_places as usize) {
            return Ok(value);
        }
        let is_decimal = text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic);
        if self.has_hole && is_decimal {
            let (low, high) = self.read_range(reader)?;
            return Ok(0.min(high).max(low));
        }
        let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let cause = match self.decimal_places {
            0 if is_decimal && places > 0 => format!(
                "expected a whole number, found {}; a range of decimals is written `0.{zeros}..=9.{zeros}`",
                quoted(token),
                zeros = "0".repeat(places.min(18))
            ),
            0 => format!("expected a whole number, found {}", quoted(token)),
            most => format!(
                "expected a number with up to {most} decimal places, found {}",
                quoted(token)
            ),
        };
        Err(reader.misfit(self.place, &cause))
    }

    pub fn write(&self, value: i128, text: &mut Vec<u8>) {
        if self.decimal_places == 0 && self.width == 0 {
            return write_whole(value, text);
        }
        text.extend_from_slice(self.shown(value).as_bytes());
    }

    fn shown(&self, value: i128) -> String {
        let (width, places) = (self.width, self.decimal_places as usize);
        let sign = if value < 0 { "-" } else { "" };
        let unit = 10u128.pow(self.decimal_places);
        let (whole, fraction) = (value.unsigned_abs() / unit, value.unsigned_abs() % unit);
        match places {
            0 => format!("{sign}{whole:0width$}"),
            _ => format!("{sign}{whole}.{fraction:0places$}"),
        }
    }

    fn not_in(&self, value: i128, ranges: &[(i128, i128)]) -> String {
        let end = |end: i128| if end.abs() == range::HOLE { "?".into() } else { self.shown(end) };
        let mut wanted = Vec::new();
        for &(low, high) in ranges {
            let is_one = low == high;
            wanted.push(if is_one { end(low) } else { format!("in {}..={}", end(low), end(high)) });
        }
        let what = if self.is_printed { "" } else { "a count of " };
        format!("{what}{} is not {}", self.shown(value), wanted.join(" or "))
    }
}

/// A number in units of its last decimal place.
fn parse_scaled(text: &str, places: usize) -> Option<i128> {
    if places == 0 {
        return text.parse().ok();
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    let is_well_formed = fraction.len() <= places && text.bytes().any(|byte| byte.is_ascii_digit());
    format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| is_well_formed)
}
