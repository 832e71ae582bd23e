//! A number from a range, or from one of several: `1..=n`, `0.00..=1.00`, `00..=23`, `-1 | 1..=n`.

mod range;

pub use range::{Count, parse, parse_count, parse_index, unwritten};

use super::order;
use super::target::{settle, style, target};
use crate::constraints::{Number, Written};
use crate::passes::{
    Edit, Editor, Freedom, Generated, Generator, Kind, LeafKind, Read, Reader, Reading, quoted,
};
use crate::styles::Purpose;
use crate::values::{Expr, List, MAX_DECIMAL_PLACES, Value, Var, separate, write_whole};

const MAX_SAMPLED: usize = 10_000;

/// The item for one of `Constraints::numbers`.
struct NumberItem(Var);

impl Kind for NumberItem {
    fn generate(&self, generator: &mut Generator) -> Generated {
        generate(generator, self.0).map(drop)
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let number = &reader.constraints.numbers[self.0];
        let value = read(reader, number)?;
        accept(reader, self.0, value)?;
        Ok(Value::Number(number.id, value))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let &Value::Number(_, value) = value else { return None };
        edit(editor, self.0, value).map(drop)
    }

    fn generate_many(&self, generator: &mut Generator) -> Option<Generated> {
        let number = &generator.constraints.numbers[self.0];
        let is_free = generator.bounds.on(self.0).is_empty()
            && generator.freedom == Freedom::NONE
            && !generator.is_enumerating();
        (is_free && number.is_plain()).then(|| generate_plain(generator, self.0))
    }

    fn read_many(&self, reader: &mut Reader, count: i128) -> Option<Read<List>> {
        let is_plain =
            reader.constraints.numbers[self.0].is_plain() && reader.reading != Reading::Sample;
        is_plain.then(|| read_plain(reader, self.0, count))
    }
}

pub fn generate(generator: &mut Generator, var: Var) -> Generated<i128> {
    let number = &generator.constraints.numbers[var];
    let (low, high) = range_now(generator, number)?;
    let value = if number.is_sorted && !generator.is_dry_run() {
        order::next_sorted(generator, var, low, high)?
    } else if number.is_distinct && !generator.is_dry_run() {
        order::next_distinct(generator, var, low, high)?
    } else {
        generate_alone(generator, var, low, high)?
    };
    if number.is_printed() {
        separate(&mut generator.text);
        let start = generator.text.len();
        number.write(value, &mut generator.text);
        if !number.sums.is_empty() || !number.arrays.is_empty() {
            let written = Written { span: start..generator.text.len(), low, high };
            generator.repairs.note(var, written, !number.arrays.is_empty());
        }
    }
    Ok(value)
}

fn generate_alone(generator: &mut Generator, var: Var, low: i128, high: i128) -> Generated<i128> {
    let number = &generator.constraints.numbers[var];
    let mut target = target(generator, var, low, high);
    let most = match generator.plan.shared_most {
        Some(most) if number.shares_a_limit => most,
        _ => return settle(generator, var, target, low, high),
    };
    target = target.min(most.max(low));
    let value = settle(generator, var, target, low, high)?;
    let has_fixed_end = matches!(number.high, Expr::Const(_));
    generator.fell_short |= value < target || (value < most && !has_fixed_end);
    Ok(value)
}

fn generate_plain(generator: &mut Generator, var: Var) -> Generated {
    let number = &generator.constraints.numbers[var];
    let (low, high) = range_now(generator, number)?;
    let style = style(generator, var);
    let mut row = generator.row;
    let hints = &generator.constraints.hints.numbers[..];
    for index in 0..row.count {
        row.index = index;
        separate(&mut generator.text);
        let start = generator.text.len();
        write_whole(style.value(low, high, row, &mut generator.random, hints), &mut generator.text);
        if style.is_constant() {
            let next = [&b" "[..], &generator.text[start..]].concat();
            generator.text.append(&mut next.repeat(row.count - 1));
            break;
        }
    }
    generator.ensure_room(0, number.place)
}

fn range_now(generator: &Generator, number: &Number) -> Generated<(i128, i128)> {
    let low = generator.value(&number.low, number.place)?;
    let high = generator.value(&number.high, number.place)?;
    if low > high {
        generator.require(&number.non_empty())?;
    }
    Ok((low, high))
}

/// Takes a value that was read or counted, if it is in range.
pub fn accept(reader: &mut Reader, var: Var, value: i128) -> Read {
    let number = &reader.constraints.numbers[var];
    let (low, high) = read_range(reader, number)?;
    let ranges = number.ranges_now(&reader.values);
    let is_in = |&(low, high): &(i128, i128)| low <= value && value <= high;
    if !is_in(&(low, high)) || !(number.ranges.is_empty() || ranges.iter().any(is_in)) {
        let ranges = if ranges.is_empty() { vec![(low, high)] } else { ranges };
        return Err(reader.mismatch(number.place, &number.not_in(value, &ranges)));
    }
    if number.is_sorted || number.is_distinct {
        reader.log(number.id, value, 0);
    }
    if reader.reading == Reading::Sample && reader.sampled[var].len() < MAX_SAMPLED {
        reader.sampled[var].push((value, reader.cursor.last));
    }
    reader.largest[var] = reader.largest[var].max(value);
    reader.constraints.assign(&mut reader.values, var, value);
    Ok(())
}

fn read_plain(reader: &mut Reader, var: Var, count: i128) -> Read<List> {
    let number = &reader.constraints.numbers[var];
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
    let number = &editor.constraints.numbers[var];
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
    let allowed =
        number.ranges_now(&editor.values).into_iter().map(|range| value.clamp(range.0, range.1));
    value = allowed.min_by_key(|near| near.abs_diff(value)).unwrap_or(value);
    editor.constraints.assign(&mut editor.values, var, value);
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
    if number.has_open_bound && is_decimal {
        let (low, high) = read_range(reader, number)?;
        return Ok((text.parse().unwrap_or(0.0) as i128).min(high).max(low));
    }
    let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let cause = match number.format.decimal_places {
        0 if is_decimal && places > 0 => format!(
            "expected a whole number, found {}; a range of decimals is written `0.{zeros}..=9.{zeros}`",
            quoted(token),
            zeros = "0".repeat(places.min(MAX_DECIMAL_PLACES))
        ),
        0 => format!("expected a whole number, found {}", quoted(token)),
        most => {
            format!("expected a number with up to {most} decimal places, found {}", quoted(token))
        }
    };
    Err(reader.mismatch(number.place, &cause))
}

/// A number in units of its last decimal place.
fn parse_scaled(text: &str, places: usize) -> Option<i128> {
    if places == 0 {
        return text.parse().ok();
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    let is_well_formed = fraction.len() <= places && text.bytes().any(|byte| byte.is_ascii_digit());
    if is_well_formed { format!("{whole}{fraction:0<places$}").parse().ok() } else { None }
}
