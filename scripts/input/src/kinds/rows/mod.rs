//! Arrays and repeats: the same item, or the same lines, many times.

mod parse;
mod shares;

pub use parse::{parse_array, parse_repeat};

use super::{line, number};
use crate::contexts::{
    Drawer, Drawn, Editor, Item, Kind, Member, Read, Reader, TRIES_FOR_A_ROW, unlucky,
};
use crate::data::{Expr, ItemId, List, Op, Place, Row, Value, Values, Var, last};
use crate::tables::{Requirement, Tables};
use shares::Share;
use std::ops::Range;

/// When the most tests are too long an input, as many as fit in this are drawn. A judge's own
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

pub struct Count {
    pub expr: Expr,
    /// For a count that is a range: the number that stands for it, and is never printed.
    pub unprinted: Option<Var>,
}

impl Kind for Rows {
    fn draw(&self, drawer: &mut Drawer) -> Drawn {
        if let Some(var) = self.count.unprinted {
            number::draw(drawer, var)?;
        }
        let count = drawer.value(&self.count.expr, self.place)?;
        for requirement in &self.requirements {
            drawer.require(requirement)?;
        }
        self.begin(drawer.tables, &mut drawer.values);
        let outer_row = drawer.row;
        let count = count.try_into().unwrap_or(usize::MAX);
        drawer.row = Row { index: 0, count, seed: drawer.random.u64(..) };
        let drawn = self.draw_rows(drawer);
        drawer.row = outer_row;
        drawn
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let first_entry = reader.entries.len();
        self.begin(reader.tables, &mut reader.values);
        let list = match self.count.unprinted {
            Some(var) => self.read_while_they_fit(reader, var)?,
            None => self.read_counted(reader)?,
        };
        if let Some(unmet) = self.requirements.iter().find(|it| !it.condition.holds(&reader.values))
        {
            return Err(reader.misfit(unmet.failure.place, &unmet.failure.cause));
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
        let mut kept = Vec::from_iter(0..list.len());
        for member in &self.members {
            let lost = member.item.lost_rows(editor, &self.count.expr, list);
            kept.retain(|row| lost.binary_search(row).is_err());
        }
        let count = self.count.expr.value(&editor.values).ok()?;
        editor.fit(&mut kept, count)?;
        for member in &self.members {
            member.item.after_cutting(editor, list, &kept);
        }
        self.begin(editor.tables, &mut editor.values);
        for (index, row) in kept.into_iter().enumerate() {
            self.begin_row(editor.tables, &mut editor.values, index);
            line::edit_all(&self.body, editor, &list.row(row))?;
        }
        Some(())
    }
}

impl Rows {
    fn begin(&self, tables: &Tables, values: &mut Values) {
        for (array, &filled_by) in values.arrays.iter_mut().zip(&tables.arrays) {
            if filled_by == self.id {
                array.truncate(0);
            }
        }
    }

    fn begin_row(&self, tables: &Tables, values: &mut Values, index: usize) {
        if let Some((var, first)) = &self.index {
            let value = first.value(values).unwrap_or(0).saturating_add(index as i128);
            tables.assign(values, *var, value);
        }
        for (index, sum) in tables.sums.iter().enumerate() {
            if sum.per_row_of == Some(self.id) {
                values.sums[index] = 0;
            }
        }
    }

    /// Whether every row is the one item, alike.
    fn is_plain_array(&self) -> bool {
        self.is_array && self.index.is_none()
    }

    fn draw_rows(&self, drawer: &mut Drawer) -> Drawn {
        if drawer.row.count > 0 && self.is_plain_array() && !drawer.is_rehearsal() {
            drawer.ensure_room(drawer.row.count as u128, self.place)?;
            if let Some(drawn) = self.body[0].kind.draw_many(drawer) {
                return drawn;
            }
        }
        let needs_shares = drawer.row.count > 0 && !drawer.is_listing();
        let shares = if needs_shares { shares::of_rows(drawer, self)? } else { Vec::new() };
        let drawn = match drawer.is_rehearsal() {
            true => self.rehearse(drawer, &shares),
            false => self.draw_each(drawer, &shares),
        };
        shares.iter().for_each(|share| share.end(drawer));
        drawn
    }

    fn draw_each(&self, drawer: &mut Drawer, shares: &[Share]) -> Drawn {
        drawer.ensure_room(drawer.row.count as u128, self.place)?;
        for member in &self.members {
            member.item.before_drawing(drawer, member.is_in_every_row)?;
        }
        for index in 0..drawer.row.count {
            drawer.row.index = index;
            self.begin_row(drawer.tables, &mut drawer.values, index);
            shares.iter().try_for_each(|share| share.allot(drawer))?;
            self.insist_on_a_row(drawer)?;
            drawer.ensure_room(0, self.place)?;
            if index % ROWS_BETWEEN_LOOKS_AT_THE_CLOCK == 1 {
                drawer.ensure_time()?;
            }
        }
        self.members.iter().try_for_each(|member| member.item.after_drawing(drawer))
    }

    fn draw_row(&self, drawer: &mut Drawer) -> Drawn {
        let start = drawer.text.len();
        line::draw_all(&self.body, drawer)?;
        if let Some(closing) = &self.closing_line
            && drawer.text[start..].split(|&byte| byte == b'\n').next() == Some(closing.as_bytes())
        {
            return Err(unlucky(self.place.mistake("every row looks like the closing line")));
        }
        Ok(())
    }

    /// A row that fails with nothing to learn is drawn again, with more freedom.
    fn insist_on_a_row(&self, drawer: &mut Drawer) -> Drawn {
        let freedom = drawer.freedom;
        let mut tries = 0;
        loop {
            let result = drawer.or_undo(&|drawer| self.draw_row(drawer));
            tries += 1;
            // Each success earns more tries, so that many rows can have some while nested rows that
            // never succeed cannot multiply them.
            if result.is_ok() && tries > 1 {
                drawer.retries_left = drawer.retries_left.saturating_add(tries);
            }
            let is_by_chance = result.as_ref().is_err_and(|stuck| stuck.is_by_chance());
            let has_tries = tries <= TRIES_FOR_A_ROW && drawer.retries_left > 0;
            if !is_by_chance || !has_tries || drawer.is_listing() {
                drawer.freedom = freedom;
                return result;
            }
            drawer.ensure_time()?;
            drawer.retries_left -= 1;
            drawer.freedom = freedom.widened(tries * tries / 4 + 1);
        }
    }

    /// The middle one of this many rows.
    pub fn rehearse_one(&self, drawer: &mut Drawer, count: usize) -> Drawn {
        for member in &self.members {
            member.item.before_drawing(drawer, member.is_in_every_row)?;
        }
        self.begin_row(drawer.tables, &mut drawer.values, count / 2);
        self.insist_on_a_row(drawer)
    }

    fn rehearse(&self, drawer: &mut Drawer, shares: &[Share]) -> Drawn {
        let Some(others) = drawer.row.count.checked_sub(1) else { return Ok(()) };
        let bytes_before = drawer.bytes();
        let sums_before = drawer.values.sums.clone();
        shares.iter().try_for_each(|share| share.allot(drawer))?;
        self.rehearse_one(drawer, drawer.row.count)?;
        for (index, total) in drawer.values.sums.iter_mut().enumerate() {
            let of_one_row = total.saturating_sub(sums_before[index]);
            if !drawer.tables.sums[index].is_one_term_for(self.id) {
                *total = total.saturating_add(of_one_row.saturating_mul(others as i128));
            }
        }
        let row_bytes = (drawer.bytes() - bytes_before).max(1);
        let bytes = row_bytes.saturating_mul(others as u128);
        if let Err(too_large) = drawer.ensure_room(bytes, self.place) {
            self.use_fewer_tests(drawer, row_bytes)?;
            return Err(too_large);
        }
        drawer.reckoned_bytes += bytes;
        Ok(())
    }

    /// Fails with a bound on the count, if these rows are tests and there may be fewer.
    fn use_fewer_tests(&self, drawer: &Drawer, test_bytes: u128) -> Drawn {
        let are_tests = self.are_tests && drawer.plan.size.is_none();
        let Some(var) = last(&self.count.expr.vars()).filter(|_| are_tests) else { return Ok(()) };
        let least = drawer.value(&drawer.tables.numbers[var].low, self.place)?;
        let room = BYTES_FOR_FEWER_TESTS.min(drawer.plan.max_bytes as u128 / 2);
        let most = least.max((room / test_bytes).max(1) as i128);
        let has_sizes = drawer.tables.numbers[self.inner.clone()].iter().any(|it| it.is_size());
        if !has_sizes || drawer.values.vars[var] <= most {
            return Ok(());
        }
        let condition = Expr::Var(var).apply(Op::AtMost, Expr::Const(most));
        let cause = "the most tests would be too long an input";
        let mut stuck = drawer.learn(Some(var), Requirement::new(condition, self.place, cause));
        stuck.bound.iter_mut().for_each(|bound| bound.limits_tests = true);
        Err(stuck)
    }

    fn read_row(&self, reader: &mut Reader, index: usize) -> Read<Value> {
        let start = reader.cursor.next;
        self.begin_row(reader.tables, &mut reader.values, index);
        let value = line::read_all(&self.body, reader)?;
        if self.are_tests && reader.keeps_values() {
            reader.tests.push((self.id, start..reader.cursor.next));
        }
        Ok(value)
    }

    fn read_counted(&self, reader: &mut Reader) -> Read<List> {
        let count = reader.value(&self.count.expr, self.place)?;
        if count > (reader.cursor.text.len() + MAX_EMPTY_ROWS) as i128 {
            let cause = format!("the input is too short for {count} rows");
            return Err(reader.misfit(self.place, &cause));
        }
        if self.is_plain_array()
            && let Some(list) = self.body[0].kind.read_many(reader, count)
        {
            return list;
        }
        let mut rows = Vec::new();
        for index in 0..count.max(0) as usize {
            let row = self.read_row(reader, index)?;
            rows.extend(reader.keeps_values().then_some(row));
        }
        Ok(List::Nested(rows))
    }

    /// For a count that is not printed.
    fn read_while_they_fit(&self, reader: &mut Reader, count: Var) -> Read<List> {
        let (least, most) = number::read_range(reader, &reader.tables.numbers[count])?;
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
            rows.extend(reader.keeps_values().then_some(row));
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
