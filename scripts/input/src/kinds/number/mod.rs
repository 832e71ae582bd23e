//! A number from a range, or from one of several: `1..=n`, `0.00..=1.00`, `00..=23`, `-1 | 1..=n`.

mod range;

pub use range::{parse, parse_count, parse_index};

use super::order;
use crate::contexts::{
    Drawer, Drawn, Edit, Editor, Freedom, Kind, LeafKind, Read, Reader, Reading, quoted,
};
use crate::data::{Expr, List, Purpose, Style, Value, Values, Var, separate, write_whole};
use crate::tables::solve::{self, Solver};
use crate::tables::{Number, Requirement, Written};

/// How often a random number is drawn again before it steps to the nearest allowed value.
const REDRAWS: usize = 8;
const MAX_SAMPLED: usize = 10_000;

/// The item for one of `Tables::numbers`.
struct NumberItem(Var);

impl Kind for NumberItem {
    fn draw(&self, drawer: &mut Drawer) -> Drawn {
        draw(drawer, self.0).map(drop)
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let number = &reader.tables.numbers[self.0];
        let value = read(reader, number)?;
        accept(reader, self.0, value)?;
        Ok(Value::Number(number.id, value))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let &Value::Number(_, value) = value else { return None };
        edit(editor, self.0, value).map(drop)
    }

    fn draw_many(&self, drawer: &mut Drawer) -> Option<Drawn> {
        let number = &drawer.tables.numbers[self.0];
        let is_free = drawer.bounds.on(self.0).is_empty()
            && drawer.freedom == Freedom::NONE
            && !drawer.is_listing();
        (is_free && number.is_plain()).then(|| draw_plain(drawer, self.0))
    }

    fn read_many(&self, reader: &mut Reader, count: i128) -> Option<Read<List>> {
        let is_plain =
            reader.tables.numbers[self.0].is_plain() && reader.reading != Reading::Sample;
        is_plain.then(|| read_plain(reader, self.0, count))
    }
}

pub fn draw(drawer: &mut Drawer, var: Var) -> Drawn<i128> {
    let number = &drawer.tables.numbers[var];
    let (low, high) = drawn_range(drawer, number)?;
    let value = if number.is_sorted && !drawer.is_rehearsal() {
        order::next_sorted(drawer, var, low, high)?
    } else if number.is_distinct && !drawer.is_rehearsal() {
        order::next_distinct(drawer, var, low, high)?
    } else {
        draw_alone(drawer, var, low, high)?
    };
    if number.is_printed() {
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
    let number = &drawer.tables.numbers[var];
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
    let number = &drawer.tables.numbers[var];
    let (low, high) = drawn_range(drawer, number)?;
    let style = style(drawer, var);
    let (mut row, hints) = (drawer.row, &drawer.tables.hints.numbers[..]);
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
    let number = &drawer.tables.numbers[var];
    let fills_a_cap = drawer.tables.caps.iter().any(|cap| cap.is_exact && cap.vars.contains(&var));
    if fills_a_cap && !drawer.is_rehearsal() {
        Style::HIGHEST
    } else if drawer.plan.exception == Some(var) {
        Style::LOWEST
    } else if number.is_a_bound && drawer.plan.sizes == Style::HIGHEST {
        drawer.plan.style(number.id, Purpose::Size, None)
    } else {
        let sizes = drawer.tables.numbers[..var]
            .iter()
            .zip(&drawer.values.vars)
            .filter(|it| it.0.is_size());
        let n = match number.purpose {
            Purpose::Many if !drawer.is_rehearsal() => Some(drawer.row.count as i128),
            Purpose::Lone => sizes.map(|(_, &size)| size).max(),
            _ => None,
        };
        drawer.plan.style(number.id, number.purpose, n)
    }
}

/// What its style asks for, whatever its bounds say.
pub fn target(drawer: &mut Drawer, var: Var, low: i128, high: i128) -> i128 {
    let number = &drawer.tables.numbers[var];
    let style = style(drawer, var);
    let ranges = number.ranges_now(&drawer.values);
    let (low, high) = match ranges.len() {
        0 => (low, high),
        _ if style.is_fixed() && !drawer.is_listing() => (low, high),
        options => ranges[drawer.choose(number.id + 1, options)],
    };
    drawer.aim(style, number.purpose, low, high)
}

/// Gives the number the value nearest to the target that its bounds allow.
pub fn settle(drawer: &mut Drawer, var: Var, target: i128, low: i128, high: i128) -> Drawn<i128> {
    let (tables, bounds) = (drawer.tables, drawer.bounds.on(var));
    tables.assign(&mut drawer.values, var, target);
    if bounds.is_empty() {
        return Ok(target);
    }
    let number = &tables.numbers[var];
    let may_redraw = number.sums.is_empty() && !number.is_sorted && !number.is_distinct;
    let redraws = if may_redraw && !style(drawer, var).is_fixed() { REDRAWS } else { 0 };
    let suppose = |values: &mut Values, value| tables.reassign(values, var, 0, value);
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
    let (earlier, condition) = solve::for_earlier_number(tables, bounds);
    let failure = bounds[bounds.len() - 1].requirement.failure.clone();
    Err(drawer.learn(earlier.filter(|_| !number.is_distinct), Requirement { condition, failure }))
}

/// Takes a value that was read or counted, if it is in range.
pub fn accept(reader: &mut Reader, var: Var, value: i128) -> Read {
    let number = &reader.tables.numbers[var];
    let (low, high) = read_range(reader, number)?;
    let ranges = number.ranges_now(&reader.values);
    let is_in = |&(low, high): &(i128, i128)| low <= value && value <= high;
    if !is_in(&(low, high)) || !(number.ranges.is_empty() || ranges.iter().any(is_in)) {
        let ranges = if ranges.is_empty() { vec![(low, high)] } else { ranges };
        return Err(reader.misfit(number.place, &number.not_in(value, &ranges)));
    }
    if number.is_sorted || number.is_distinct {
        reader.log(number.id, value, 0);
    }
    if reader.reading == Reading::Sample && reader.sampled[var].len() < MAX_SAMPLED {
        reader.sampled[var].push((value, reader.cursor.last));
    }
    reader.largest[var] = reader.largest[var].max(value);
    reader.tables.assign(&mut reader.values, var, value);
    Ok(())
}

fn read_plain(reader: &mut Reader, var: Var, count: i128) -> Read<List> {
    let number = &reader.tables.numbers[var];
    let mut values = Vec::new();
    if count > 0 {
        let (low, high) = read_range(reader, number)?;
        for _ in 0..count as usize {
            let value = read(reader, number)?;
            if value < low || value > high {
                accept(reader, var, value)?;
            } else if reader.keeps_values() {
                values.push(value);
            }
        }
    }
    Ok(List::Flat(number.id, values))
}

pub fn edit(editor: &mut Editor, var: Var, value: i128) -> Option<i128> {
    let number = &editor.tables.numbers[var];
    let low = number.low.value(&editor.values).ok()?;
    let high = number.high.value(&editor.values).ok()?;
    let kind = match number.purpose {
        _ if number.is_exact() => LeafKind::Fixed,
        Purpose::Size => LeafKind::Size,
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
    editor.tables.assign(&mut editor.values, var, value);
    if number.is_printed() {
        separate(&mut editor.text);
        number.write(value, &mut editor.text);
    }
    Some(value)
}

pub fn read_range(reader: &Reader, number: &Number) -> Read<(i128, i128)> {
    Ok((reader.value(&number.low, number.place)?, reader.value(&number.high, number.place)?))
}

#[inline]
fn read(reader: &mut Reader, number: &Number) -> Read<i128> {
    if number.format.decimal_places == 0
        && let Some(value) = reader.cursor.small_number()
    {
        return Ok(value.into());
    }
    let token = reader.token(number.place)?;
    let text = str::from_utf8(token).unwrap_or_default();
    if let Some(value) = parse_scaled(text, number.format.decimal_places as usize) {
        return Ok(value);
    }
    let is_decimal = text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic);
    if number.has_hole && is_decimal {
        let (low, high) = read_range(reader, number)?;
        return Ok((text.parse().unwrap_or(0.0) as i128).min(high).max(low));
    }
    let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let cause = match number.format.decimal_places {
        0 if is_decimal && places > 0 => format!(
            "expected a whole number, found {}; a range of decimals is written `0.{zeros}..=9.{zeros}`",
            quoted(token),
            zeros = "0".repeat(places.min(18))
        ),
        0 => format!("expected a whole number, found {}", quoted(token)),
        most => {
            format!("expected a number with up to {most} decimal places, found {}", quoted(token))
        }
    };
    Err(reader.misfit(number.place, &cause))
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
