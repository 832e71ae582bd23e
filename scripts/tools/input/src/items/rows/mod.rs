//! Arrays and repeats: the same item, or the same lines, many times.

mod parse;
mod shares;

pub use parse::{parse_array, parse_repeat};

use super::line;
use super::number::{self, Count};
use crate::constraints::{Constraints, Requirement};
use crate::passes::{
    Editor, Generated, Generator, Item, Kind, Member, Read, Reader, TRIES_FOR_A_ROW, unlucky,
};
use crate::styles::Row;
use crate::values::{
    Expr, ItemId, List, Op, Place, Value, Values, Var, last, separate, write_whole,
};
use shares::Share;
use std::ops::Range;

/// When the most tests are too long an input, as many as fit in this are generated. A judge's own
/// inputs are seldom longer.
const BYTES_FOR_FEWER_TESTS: u128 = 8 << 20;
/// Rows that are empty lines, or nothing at all, must not keep the reader for ever.
const MAX_EMPTY_ROWS: usize = 1 << 20;
const ROWS_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 256;

pub struct Rows {
    pub id: ItemId,
    pub place: Place,
    pub count: Count,
    /// The index of a `for`, and its first value.
    index: Option<(Var, Expr)>,
    body: Vec<Item>,
    is_array: bool,
    /// Whether it is a repeat with nothing around it.
    are_tests: bool,
    /// The fixed line that ends a repeat whose count is not printed. No row may look like it.
    closing_line: Option<String>,
    /// The numbers that are declared inside.
    pub inner: Range<Var>,
    members: Vec<Member>,
    requirements: Vec<Requirement>,
}

impl Kind for Rows {
    fn generate(&self, generator: &mut Generator) -> Generated {
        if let Some(var) = self.count.unprinted {
            number::generate(generator, var)?;
        }
        let count = generator.value(&self.count.expr, self.place)?;
        for requirement in &self.requirements {
            generator.require(requirement)?;
        }
        write_count(count, generator.constraints, &mut generator.text);
        self.begin(generator.constraints, &mut generator.values);
        let outer_row = generator.row;
        let count = count.try_into().unwrap_or(usize::MAX);
        generator.row = Row { index: 0, count, seed: generator.random.u64(..) };
        let generated = self.generate_rows(generator);
        generator.row = outer_row;
        generated
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let first_entry = reader.entries.len();
        self.begin(reader.constraints, &mut reader.values);
        let list = match self.count.unprinted {
            _ if reader.constraints.is_for_a_function => self.read_after_count(reader)?,
            Some(var) => self.read_while_they_fit(reader, var)?,
            None => self.read_counted(reader)?,
        };
        if let Some(unmet) = self
            .requirements
            .iter()
            .find(|requirement| !requirement.condition.holds(&reader.values))
        {
            return Err(reader.mismatch(unmet.failure.place, &unmet.failure.cause));
        }
        for member in &self.members {
            reader.check_rows(&*member.item, first_entry)?;
        }
        Ok(Value::Rows(list))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let Value::Rows(list) = value else { return None };
        if let Some(var) = self.count.unprinted {
            number::edit(editor, var, list.len() as i128)?;
        }
        let mut kept: Vec<_> = (0..list.len()).collect();
        for member in &self.members {
            let lost = member.item.lost_rows(editor, &self.count.expr, list);
            kept.retain(|row| lost.binary_search(row).is_err());
        }
        let count = self.count.expr.value(&editor.values).ok()?;
        editor.fit(&mut kept, count)?;
        write_count(count, editor.constraints, &mut editor.text);
        for member in &self.members {
            member.item.after_cutting(editor, list, &kept);
        }
        self.begin(editor.constraints, &mut editor.values);
        for (index, row) in kept.into_iter().enumerate() {
            self.begin_row(editor.constraints, &mut editor.values, index);
            line::edit_all(&self.body, editor, &list.row(row))?;
        }
        Some(())
    }
}

fn write_count(count: i128, constraints: &Constraints, text: &mut Vec<u8>) {
    if constraints.is_for_a_function {
        separate(text);
        write_whole(count, text);
    }
}

impl Rows {
    fn begin(&self, constraints: &Constraints, values: &mut Values) {
        for (array, &filled_by) in values.arrays.iter_mut().zip(&constraints.arrays) {
            if filled_by == self.id {
                array.truncate(0);
            }
        }
    }

    fn begin_row(&self, constraints: &Constraints, values: &mut Values, index: usize) {
        if let Some((var, first)) = &self.index {
            let value = first.value(values).unwrap_or(0).saturating_add(index as i128);
            constraints.assign(values, *var, value);
        }
        for (index, sum) in constraints.sums.iter().enumerate() {
            if sum.per_row_of == Some(self.id) {
                values.sums[index] = 0;
            }
        }
    }

    /// Whether every row is the one item, alike.
    fn is_plain_array(&self) -> bool {
        self.is_array && self.index.is_none() && self.body.len() == 1
    }

    fn generate_rows(&self, generator: &mut Generator) -> Generated {
        if generator.row.count > 0 && self.is_plain_array() && !generator.is_dry_run() {
            generator.ensure_room(generator.row.count as u128, self.place)?;
            if let Some(generated) = self.body[0].kind.generate_many(generator) {
                return generated;
            }
        }
        let needs_shares = generator.row.count > 0 && !generator.is_enumerating();
        let shares = if needs_shares { shares::of_rows(generator, self)? } else { Vec::new() };
        let generated = if generator.is_dry_run() {
            self.dry_run(generator, &shares)
        } else {
            self.generate_each(generator, &shares)
        };
        for share in &shares {
            share.end(generator);
        }
        generated
    }

    fn generate_each(&self, generator: &mut Generator, shares: &[Share]) -> Generated {
        generator.ensure_room(generator.row.count as u128, self.place)?;
        for member in &self.members {
            member.item.before_generating(generator, member.is_in_every_row)?;
        }
        for index in 0..generator.row.count {
            generator.row.index = index;
            self.begin_row(generator.constraints, &mut generator.values, index);
            shares.iter().try_for_each(|share| share.allot(generator))?;
            self.insist_on_a_row(generator)?;
            generator.ensure_room(0, self.place)?;
            if index % ROWS_BETWEEN_LOOKS_AT_THE_CLOCK == 1 {
                generator.ensure_time()?;
            }
        }
        self.members.iter().try_for_each(|member| member.item.after_generating(generator))
    }

    fn generate_row(&self, generator: &mut Generator) -> Generated {
        let start = generator.text.len();
        line::generate_all(&self.body, generator)?;
        if let Some(closing) = &self.closing_line
            && generator.text[start..].split(|&byte| byte == b'\n').next()
                == Some(closing.as_bytes())
        {
            return Err(unlucky(self.place.mistake("every row looks like the closing line")));
        }
        Ok(())
    }

    /// A row that fails with nothing to learn is generated again, with more freedom.
    fn insist_on_a_row(&self, generator: &mut Generator) -> Generated {
        let freedom = generator.freedom;
        let mut tries = 0;
        loop {
            let result = generator.or_undo(&|generator| self.generate_row(generator));
            tries += 1;
            // Each success earns more tries, so that many rows can have some while nested rows that
            // never succeed cannot multiply them.
            if result.is_ok() && tries > 1 {
                generator.retries_left = generator.retries_left.saturating_add(tries);
            }
            let is_by_chance = result.as_ref().is_err_and(|stuck| stuck.is_by_chance());
            let has_tries = tries <= TRIES_FOR_A_ROW && generator.retries_left > 0;
            if !is_by_chance || !has_tries || generator.is_enumerating() {
                generator.freedom = freedom;
                return result;
            }
            generator.ensure_time()?;
            generator.retries_left -= 1;
            generator.freedom = freedom.widened(tries * tries / 4 + 1);
        }
    }

    /// The middle one of this many rows.
    pub fn dry_run_one(&self, generator: &mut Generator, count: usize) -> Generated {
        for member in &self.members {
            member.item.before_generating(generator, member.is_in_every_row)?;
        }
        self.begin_row(generator.constraints, &mut generator.values, count / 2);
        self.insist_on_a_row(generator)
    }

    fn dry_run(&self, generator: &mut Generator, shares: &[Share]) -> Generated {
        let Some(others) = generator.row.count.checked_sub(1) else { return Ok(()) };
        let bytes_before = generator.bytes();
        let sums_before = generator.values.sums.clone();
        shares.iter().try_for_each(|share| share.allot(generator))?;
        self.dry_run_one(generator, generator.row.count)?;
        for (index, total) in generator.values.sums.iter_mut().enumerate() {
            let of_one_row = total.saturating_sub(sums_before[index]);
            if !generator.constraints.sums[index].is_one_term_for(self.id) {
                *total = total.saturating_add(of_one_row.saturating_mul(others as i128));
            }
        }
        let row_bytes = (generator.bytes() - bytes_before).max(1);
        let bytes = row_bytes.saturating_mul(others as u128);
        if let Err(too_large) = generator.ensure_room(bytes, self.place) {
            self.use_fewer_tests(generator, row_bytes)?;
            return Err(too_large);
        }
        generator.reckoned_bytes += bytes;
        Ok(())
    }

    /// Fails with a bound on the count, if these rows are tests and there may be fewer.
    fn use_fewer_tests(&self, generator: &Generator, test_bytes: u128) -> Generated {
        if !self.are_tests || generator.plan.styles.are_random() {
            return Ok(());
        }
        let Some(var) = last(&self.count.expr.vars()) else { return Ok(()) };
        let least = generator.value(&generator.constraints.numbers[var].low, self.place)?;
        let room = BYTES_FOR_FEWER_TESTS.min(generator.plan.max_bytes as u128 / 2);
        let most = least.max((room / test_bytes).max(1) as i128);
        let has_sizes =
            generator.constraints.numbers[self.inner.clone()].iter().any(|number| number.is_size());
        if !has_sizes || generator.values.vars[var] <= most {
            return Ok(());
        }
        let condition = Expr::Var(var).apply(Op::AtMost, Expr::Const(most));
        let cause = "the most tests would be too long an input";
        let mut stuck = generator.learn(Some(var), Requirement::new(condition, self.place, cause));
        if let Some(bound) = &mut stuck.bound {
            bound.limits_tests = true;
        }
        Err(stuck)
    }

    fn read_row(&self, reader: &mut Reader, index: usize) -> Read<Value> {
        let start = reader.cursor.next;
        self.begin_row(reader.constraints, &mut reader.values, index);
        let value = line::read_all(&self.body, reader)?;
        if self.are_tests && reader.keeps_values() {
            reader.tests.push((self.id, start..reader.cursor.next));
        }
        Ok(value)
    }

    /// Reads an array of a function's, which starts with its length.
    fn read_after_count(&self, reader: &mut Reader) -> Read<List> {
        let found = reader.cursor.small_number().filter(|&len| len >= 0);
        let found =
            i128::from(found.ok_or_else(|| reader.mismatch(self.place, "expected an array"))?);
        if let Some(var) = self.count.unprinted {
            number::accept(reader, var, found)?;
        }
        let wanted = reader.value(&self.count.expr, self.place)?;
        if found != wanted {
            return Err(
                reader.mismatch(self.place, &format!("expected {wanted} elements, found {found}"))
            );
        }
        self.read_counted(reader)
    }

    fn read_counted(&self, reader: &mut Reader) -> Read<List> {
        let count = reader.value(&self.count.expr, self.place)?;
        if count > (reader.cursor.text.len() + MAX_EMPTY_ROWS) as i128 {
            let cause = format!("the input is too short for {count} rows");
            return Err(reader.mismatch(self.place, &cause));
        }
        if self.is_plain_array()
            && let Some(list) = self.body[0].kind.read_many(reader, count)
        {
            return list;
        }
        let mut rows = Vec::new();
        for index in 0..count.max(0) as usize {
            let row = self.read_row(reader, index)?;
            if reader.keeps_values() {
                rows.push(row);
            }
        }
        Ok(List::Nested(rows))
    }

    /// Reads rows for as long as they match, when their count is not printed.
    fn read_while_they_fit(&self, reader: &mut Reader, count: Var) -> Read<List> {
        let (least, most) = number::read_range(reader, &reader.constraints.numbers[count])?;
        let (choice, scripted) = reader.next_choice();
        let most = scripted.map_or(most, |scripted| scripted as i128);
        let most = most.min((reader.cursor.text.len() + MAX_EMPTY_ROWS) as i128);
        reader.choose(choice, 0, None);
        let mut rows = Vec::new();
        let mut taken = 0;
        while taken < most && self.may_have_a_row(reader, taken < least) {
            let offset = reader.cursor.next;
            let read = reader.or_undo(&|reader| self.read_row(reader, taken as usize));
            let Some(row) = read else { break };
            if reader.keeps_values() {
                rows.push(row);
            }
            taken += 1;
            if taken >= least && reader.cursor.next == offset {
                break;
            }
        }
        let fewer = (taken > least.max(0)).then(|| taken as usize - 1);
        reader.choices[choice] = (taken as usize, fewer);
        number::accept(reader, count, taken)?;
        Ok(List::Nested(rows))
    }

    /// A row that is due may be empty.
    fn may_have_a_row(&self, Reader { cursor, .. }: &Reader, is_due: bool) -> bool {
        let is_at_end = if self.is_array { cursor.is_at_line_end() } else { cursor.is_at_end() };
        let is_closed = self.closing_line.as_ref().is_some_and(|line| cursor.is_before(line));
        !is_closed && (is_due || !is_at_end)
    }
}
