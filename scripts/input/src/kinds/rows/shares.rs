//! Shares out a capped sum among the rows that spend it. No redrawing would meet such a rule.

use super::Rows;
use crate::contexts::{Drawer, Drawn, Freedom};
use crate::data::style::odd_one_out;
use crate::data::{Expr, Op, Packing, Place, Plan, Purpose, Sharing, last};
use crate::tables::{Cap, unmet};

/// A cap that some rows draw on.
pub struct Share {
    cap: usize,
    /// What the total may reach by the last row.
    limit: i128,
    /// What the smallest row adds, which every later row must be left.
    least: i128,
    /// What the largest adds, if the rows must reach the limit exactly.
    most: Option<i128>,
    outer_allowance: i128,
}

/// Fails with a bound on the count, if these many rows cannot keep to a cap.
pub fn of_rows(drawer: &Drawer, rows: &Rows) -> Drawn<Vec<Share>> {
    let mut shares = Vec::new();
    for (index, cap) in drawer.tables.caps.iter().enumerate() {
        let is_spent_here = cap.vars.iter().any(|var| rows.inner.contains(var));
        let named = cap.limit.last_var().max(last(&cap.total.vars()));
        if is_spent_here && named < Some(rows.inner.start) && adds_up_over(drawer, cap, rows) {
            shares.push(share(drawer, rows, index)?);
        }
    }
    Ok(shares)
}

fn share(drawer: &Drawer, rows: &Rows, index: usize) -> Drawn<Share> {
    let cap = &drawer.tables.caps[index];
    let outer_allowance = drawer.values.allowances[index];
    let caps_a_size = cap.vars.iter().any(|&var| drawer.tables.numbers[var].is_size());
    let size_limit = if caps_a_size && !cap.is_exact { drawer.plan.size_limit } else { i128::MAX };
    let limit = drawer.value(&cap.limit, cap.place)?.min(outer_allowance).min(size_limit);
    let cost = |plan: Plan, allowance| cost_of_a_row(drawer, rows, index, allowance, plan);
    let least = cost(Plan { form: drawer.plan.form, ..Plan::SMALLEST }, i128::MAX)?;
    let planned = match drawer.plan.packing {
        _ if drawer.freedom > Freedom::NONE || !caps_a_size => least,
        Packing::Crowded => least,
        Packing::Giant => cost(drawer.plan, limit)?,
        Packing::Between => cost(drawer.plan, limit)?.max(1).isqrt().max(least),
    };
    let total_with =
        |cost| cap.total.with(Op::Add, &rows.count.expr.with(Op::Multiply, &Expr::Const(cost)));
    let room =
        cap.limit.with(Op::Min, &Expr::Const(size_limit)).apply(Op::Min, Expr::Allowance(index));
    require(drawer, total_with(planned).apply(Op::AtMost, room), cap.place)?;

    // Later arrays that spend the same cap are each left as much as these rows get.
    let later = cap.vars.iter().filter(|&&var| var >= rows.inner.end).count() as i128;
    let spent = drawer.value(&cap.total, cap.place)?;
    let own_part = (limit.saturating_sub(spent) / (later + 1))
        .max(least.saturating_mul(drawer.row.count as i128));
    let limit = limit.min(spent.saturating_add(own_part));

    let mut most = None;
    if cap.is_exact {
        most = cost(Plan::LARGEST, i128::MAX).ok();
        let spends_all = cap.vars.iter().all(|var| rows.inner.contains(var));
        if let Some(most) = most.filter(|_| spends_all && outer_allowance == i128::MAX) {
            require(drawer, cap.limit.with(Op::AtMost, &total_with(most)), cap.place)?;
        }
    }
    Ok(Share { cap: index, limit, least, most, outer_allowance })
}

fn require(drawer: &Drawer, condition: Expr, place: Place) -> Drawn {
    if condition.holds(&drawer.values) {
        return Ok(());
    }
    let var = last(&condition.vars()).filter(|&var| !drawer.tables.numbers[var].is_index());
    Err(drawer.learn(var, unmet(condition, place)))
}

/// What one row of this plan adds to a cap's total, found by rehearsing it.
fn cost_of_a_row(
    drawer: &Drawer,
    rows: &Rows,
    index: usize,
    allowance: i128,
    plan: Plan,
) -> Drawn<i128> {
    let cap = &drawer.tables.caps[index];
    let random = drawer.random.clone();
    let mut double = Drawer::new(drawer.tables, plan, random, drawer.bounds, drawer.may_go_on);
    double.values = drawer.values.clone();
    double.values.is_rehearsal = true;
    double.values.allowances[index] = allowance;
    rows.rehearse_one(&mut double, 1)?;
    let before = drawer.value(&cap.total, cap.place)?;
    Ok(double.value(&cap.total, cap.place)?.saturating_sub(before))
}

/// Not if a sum of it starts anew in each of these rows or of rows inside them, or has one term for all.
fn adds_up_over(drawer: &Drawer, cap: &Cap, rows: &Rows) -> bool {
    cap.total.parts().into_iter().all(|part| {
        let Expr::Sum(sum) = part else { return true };
        let sum = &drawer.tables.sums[sum.index];
        sum.per_row_of.is_none_or(|outer| outer < rows.id) && !sum.is_one_term_for(rows.id)
    })
}

impl Share {
    /// Sets how far the current row may take the total.
    pub fn allot(&self, drawer: &mut Drawer) -> Drawn {
        let cap = &drawer.tables.caps[self.cap];
        let spent = drawer.value(&cap.total, cap.place)?;
        let room = self.limit.saturating_sub(spent);
        let later_rows = (drawer.row.count - drawer.row.index - 1) as i128;
        let mean = room / (later_rows + 1);
        let giant = odd_one_out(drawer.row);
        let mut wanted = match drawer.plan.sharing {
            _ if drawer.is_rehearsal() => mean,
            Sharing::Uneven(spread) if cap.is_exact => {
                let spread = spread.max(mean.saturating_abs());
                mean.saturating_add(drawer.random.i128(-spread..=spread))
            }
            // Values that cancel out can be extreme too, until the later rows have to undo them.
            _ if let Some(most) = self.most.filter(|&most| self.least < 0 && most > 0) => {
                drawer.aim(drawer.plan.many, Purpose::Many, self.least, most)
            }
            Sharing::Uneven(_) => mean.saturating_mul(drawer.random.i128(1..=3)),
            Sharing::OneGiant if drawer.row.index == giant => i128::MAX,
            Sharing::OneGiant if drawer.row.index < giant && self.least >= 0 => self.least,
            _ => mean,
        };
        if let Some(most) = self.most {
            wanted = wanted.min(most).max(room.saturating_sub(most.saturating_mul(later_rows)));
        }
        let affordable = room.saturating_sub(self.least.saturating_mul(later_rows));
        let allotted = wanted.max(self.least).min(affordable);
        drawer.values.allowances[self.cap] = spent.saturating_add(allotted);
        Ok(())
    }

    pub fn end(&self, drawer: &mut Drawer) {
        drawer.values.allowances[self.cap] = self.outer_allowance;
    }
}
