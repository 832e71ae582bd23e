//! Draws arrays and repeats, and shares out capped sums among their rows.

use super::numbers::Order;
use super::{Aim, Drawer, Drawn, Packing, Plan, Stuck, edges, unmet};
use crate::input::Place;
use crate::input::expr::{Expr, Op};
use crate::input::syntax::{Count, Group, Item, Repeat, Rows};

pub(super) const TRIES_FOR_A_ROW: u32 = 40;

type Row<'r, 'a> = &'r dyn Fn(&mut Drawer<'a>) -> Drawn;

/// A budget that these rows draw on.
struct Share {
    budget: usize,
    /// What the total may reach by the last row.
    limit: i128,
    /// What the smallest row adds, which every later row must be left.
    reserve: i128,
    outer_allowance: i128,
}

impl<'a> Drawer<'a> {
    pub(super) fn array(&mut self, element: &Item, rows: &Rows) -> Drawn {
        let count = self.start_rows(rows)?;
        if let Item::Number(var) = element
            && !self.is_rehearsal
            && self.plain_numbers(*var, count)?
        {
            return Ok(());
        }
        self.rows(rows, count, &|drawer| drawer.item(element))
    }

    pub(super) fn repeat(&mut self, Repeat { rows, body, closing_line }: &Repeat) -> Drawn {
        let count = self.start_rows(rows)?;
        self.rows(rows, count, &|drawer| {
            let start = drawer.text.len();
            drawer.lines(body)?;
            let first_line = || drawer.text[start..].split(|&byte| byte == b'\n').next();
            if closing_line.as_ref().is_some_and(|closing| first_line() == Some(closing.as_bytes()))
            {
                let failure = rows.place.mistake("every row looks like the closing line");
                return Err(Stuck::Unlucky(failure, None).into());
            }
            Ok(())
        })
    }

    pub(super) fn count(&mut self, count: &Count, place: Place) -> Drawn<i128> {
        if let Some(var) = count.unprinted {
            self.number(var)?;
        }
        self.value(&count.expr, place)
    }

    fn start_rows(&mut self, rows: &Rows) -> Drawn<usize> {
        let count = self.count(&rows.count, rows.place)?;
        if count < 0 || !rows.groups.is_empty() {
            self.block.requirements(rows).into_iter().try_for_each(|it| self.require(it))?;
        }
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    fn rows(&mut self, rows: &Rows, count: usize, row: Row<'_, 'a>) -> Drawn {
        if count == 0 {
            return self.place_once_letters(rows, self.pending_words.len());
        }
        let (outer_row, first_word) = (self.row, self.pending_words.len());
        self.row = (0, count);
        let shares = self.shares(rows, row)?;
        self.ensure_room(count as u128, rows.place)?;
        let drawn = self.start_groups(rows, count).and_then(|()| match self.is_rehearsal {
            true => self.rehearse_rows(rows, count, row, &shares),
            false => (0..count).try_for_each(|index| {
                self.row = (index, count);
                self.allot(&shares)?;
                self.insist(row)?;
                self.ensure_room(0, rows.place)
            }),
        });
        self.row = outer_row;
        shares
            .iter()
            .for_each(|share| self.values.allowances[share.budget] = share.outer_allowance);
        drawn.and_then(|()| self.place_once_letters(rows, first_word))
    }

    fn start_groups(&mut self, rows: &Rows, count: usize) -> Drawn {
        for &group in &rows.groups {
            match group {
                Group::Ordered(var) if !self.is_rehearsal => {
                    self.orders[var] = Order::new(&self.block.numbers[var], count)
                }
                Group::Edge(index) => {
                    let edge = &self.block.edges[index];
                    let vertices = self.value(&edge.vertices, edge.place)?;
                    self.edges[index] = match self.is_rehearsal {
                        true => vec![(vertices / 2, vertices)],
                        false => edges::draw(
                            edge.kind,
                            vertices as u128,
                            count,
                            self.plan.shape,
                            &mut self.random,
                        ),
                    };
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A row that fails with nothing to learn is drawn again, with more slack.
    fn insist(&mut self, row: Row<'_, 'a>) -> Drawn {
        let (slack, mut tries) = (self.slack, 0);
        loop {
            let result = self.or_undo(row);
            tries += 1;
            let is_unlucky =
                result.as_ref().is_err_and(|stuck| matches!(**stuck, Stuck::Unlucky(_, None)));
            // Each success earns more tries, so that many rows can have some while nested rows that
            // never succeed cannot multiply them.
            self.retries_left = self.retries_left.saturating_add(if result.is_ok() && tries > 1 {
                tries
            } else {
                0
            });
            if !is_unlucky || tries > TRIES_FOR_A_ROW || self.retries_left == 0 {
                self.slack = slack;
                return result;
            }
            self.retries_left -= 1;
            self.slack = slack + tries * tries / 4 + 1;
        }
    }

    fn rehearse_rows(
        &mut self,
        rows: &Rows,
        count: usize,
        row: Row<'_, 'a>,
        shares: &[Share],
    ) -> Drawn {
        let size = |drawer: &Self| drawer.reckoned_bytes + drawer.text.len() as u128;
        let (size_before, sums_before) = (size(self), self.values.sums.clone());
        self.allot(shares)?;
        self.insist(row)?;
        let others = count - 1;
        for (sum, before) in self.values.sums.iter_mut().zip(sums_before) {
            *sum = sum.saturating_add(sum.saturating_sub(before).saturating_mul(others as i128));
        }
        let bytes = (size(self) - size_before).max(1).saturating_mul(others as u128);
        self.ensure_room(bytes, rows.place)?;
        self.reckoned_bytes += bytes;
        Ok(())
    }

    fn shares(&self, rows: &Rows, row: Row<'_, 'a>) -> Drawn<Vec<Share>> {
        let mut shares = Vec::new();
        for (index, budget) in self.block.budgets.iter().enumerate() {
            let is_spent_here =
                self.block.summed_vars(&budget.total).iter().any(|var| rows.inner.contains(var));
            if !is_spent_here
                || budget.limit.last_var().max(budget.total.last_var()) >= Some(rows.inner.start)
            {
                continue;
            }
            let outer_allowance = self.values.allowances[index];
            let limit = self.value(&budget.limit, budget.place)?.min(outer_allowance);
            let smallest = Plan {
                sizes: Aim::Smallest,
                values: Aim::Smallest,
                packing: Packing::Crowded,
                ..self.plan
            };
            let reserve = self.cost_of_a_row(rows, row, index, limit, smallest)?;
            let is_size = self
                .block
                .summed_vars(&budget.total)
                .iter()
                .any(|&var| self.block.numbers[var].is_size);
            let cost = match self.plan.packing {
                _ if self.slack > 0 || !is_size => reserve,
                Packing::Crowded => reserve,
                Packing::Giant => self.cost_of_a_row(rows, row, index, limit, self.plan)?,
                Packing::Between => self
                    .cost_of_a_row(rows, row, index, limit, self.plan)?
                    .max(1)
                    .isqrt()
                    .max(reserve),
            };
            let all_rows = rows.count.expr.clone().apply(Op::Multiply, Expr::Const(cost));
            let room = budget.limit.clone().apply(Op::Min, Expr::Allowance(index));
            let fits = budget.total.clone().apply(Op::Add, all_rows).apply(Op::AtMost, room);
            if !fits.holds(&self.values) {
                return Err(self.learn(rows.count.expr.last_var(), fits, unmet(budget.place)));
            }
            shares.push(Share { budget: index, limit, reserve, outer_allowance });
        }
        Ok(shares)
    }

    /// What one row of this plan adds to a budget's total, found by rehearsing it.
    fn cost_of_a_row(
        &self,
        rows: &Rows,
        row: Row<'_, 'a>,
        index: usize,
        limit: i128,
        plan: Plan,
    ) -> Drawn<i128> {
        let budget = &self.block.budgets[index];
        let mut double = Drawer::new(self.block, plan, self.random.clone(), self.lessons, 0, true);
        double.values = self.values.clone();
        double.values.allowances[index] = limit;
        double.start_groups(rows, 1)?;
        double.insist(row)?;
        let total = |drawer: &Self| drawer.value(&budget.total, budget.place);
        Ok(total(&double)?.saturating_sub(total(self)?))
    }

    /// Sets how far the current row may take each total.
    fn allot(&mut self, shares: &[Share]) -> Drawn {
        let rows_left = (self.row.1 - self.row.0) as i128;
        for share in shares {
            let budget = &self.block.budgets[share.budget];
            let spent = self.value(&budget.total, budget.place)?;
            let room = share.limit.saturating_sub(spent);
            let most = room.saturating_sub(share.reserve.saturating_mul(rows_left - 1));
            let is_uneven =
                self.plan.values == Aim::Random && self.plan.packing == Packing::Crowded;
            let shares_taken = if is_uneven && rows_left > 1 && !self.is_rehearsal {
                self.random.i128(1..=3)
            } else {
                1
            };
            let wanted = (room / rows_left).saturating_mul(shares_taken).max(share.reserve);
            self.values.allowances[share.budget] = spent.saturating_add(wanted.min(most));
        }
        Ok(())
    }
}
