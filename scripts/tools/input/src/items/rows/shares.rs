//! Shares out a limited sum among the rows that spend it. No retrying would meet such a rule.

use super::Rows;
use crate::constraints::{SumLimit, unmet};
use crate::passes::{Freedom, Generated, Generator};
use crate::styles::style::odd_one_out;
use crate::styles::{Packing, Plan, Purpose, Sharing};
use crate::values::{Expr, Op, Place, last};

/// A sum limit that these rows share.
pub struct Share {
    sum_limit: usize,
    /// What the total may reach by the last row.
    limit: i128,
    /// What the smallest row adds, which every later row must be left.
    least: i128,
    /// What the largest adds, if the rows must reach the limit exactly.
    most: Option<i128>,
    outer_allowance: i128,
}

/// Fails with a bound on the count, if these many rows cannot keep to a sum limit.
pub fn of_rows(generator: &Generator, rows: &Rows) -> Generated<Vec<Share>> {
    let mut shares = Vec::new();
    for (index, sum_limit) in generator.constraints.sum_limits.iter().enumerate() {
        let is_spent_here = sum_limit.vars.iter().any(|var| rows.inner.contains(var));
        let named = sum_limit.limit.last_var().max(last(&sum_limit.total.vars()));
        if is_spent_here
            && named < Some(rows.inner.start)
            && adds_up_over(generator, sum_limit, rows)
        {
            shares.push(share(generator, rows, index)?);
        }
    }
    Ok(shares)
}

fn share(generator: &Generator, rows: &Rows, index: usize) -> Generated<Share> {
    let sum_limit = &generator.constraints.sum_limits[index];
    let outer_allowance = generator.values.allowances[index];
    let limits_a_size =
        sum_limit.vars.iter().any(|&var| generator.constraints.numbers[var].is_size());
    let size_limit = if limits_a_size && !sum_limit.is_exact {
        generator.plan.styles.size_limit()
    } else {
        i128::MAX
    };
    let limit =
        generator.value(&sum_limit.limit, sum_limit.place)?.min(outer_allowance).min(size_limit);
    let cost = |plan: Plan, allowance| cost_of_a_row(generator, rows, index, allowance, plan);
    let least = cost(Plan { form: generator.plan.form, ..Plan::SMALLEST }, i128::MAX)?;
    let planned = match generator.plan.packing {
        _ if generator.freedom > Freedom::NONE || !limits_a_size => least,
        Packing::Crowded => least,
        Packing::Giant => cost(generator.plan, limit)?,
        Packing::Between => cost(generator.plan, limit)?.max(1).isqrt().max(least),
    };
    let total_with = |cost| {
        sum_limit.total.with(Op::Add, &rows.count.expr.with(Op::Multiply, &Expr::Const(cost)))
    };
    let room = sum_limit
        .limit
        .with(Op::Min, &Expr::Const(size_limit))
        .apply(Op::Min, Expr::Allowance(index));
    require(generator, total_with(planned).apply(Op::AtMost, room), sum_limit.place)?;

    // Later arrays that spend the same sum limit are each left as much as these rows get.
    let later = sum_limit.vars.iter().filter(|&&var| var >= rows.inner.end).count() as i128;
    let spent = generator.value(&sum_limit.total, sum_limit.place)?;
    let own_part = (limit.saturating_sub(spent) / (later + 1))
        .max(least.saturating_mul(generator.row.count as i128));
    let limit = limit.min(spent.saturating_add(own_part));

    let mut most = None;
    if sum_limit.is_exact {
        most = cost(Plan::LARGEST, i128::MAX).ok();
        let spends_all = sum_limit.vars.iter().all(|var| rows.inner.contains(var));
        if let Some(most) = most
            && spends_all
            && outer_allowance == i128::MAX
        {
            require(
                generator,
                sum_limit.limit.with(Op::AtMost, &total_with(most)),
                sum_limit.place,
            )?;
        }
    }
    Ok(Share { sum_limit: index, limit, least, most, outer_allowance })
}

fn require(generator: &Generator, condition: Expr, place: Place) -> Generated {
    if condition.holds(&generator.values) {
        return Ok(());
    }
    let var = last(&condition.vars()).filter(|&var| !generator.constraints.numbers[var].is_index());
    Err(generator.learn(var, unmet(condition, place)))
}

/// Returns what one row of this plan adds to the sum, found by a dry run.
fn cost_of_a_row(
    generator: &Generator,
    rows: &Rows,
    index: usize,
    allowance: i128,
    plan: Plan,
) -> Generated<i128> {
    let sum_limit = &generator.constraints.sum_limits[index];
    let random = generator.random.clone();
    let mut double =
        Generator::new(generator.constraints, plan, random, generator.bounds, generator.may_go_on);
    double.values = generator.values.clone();
    double.values.is_dry_run = true;
    double.values.allowances[index] = allowance;
    rows.dry_run_one(&mut double, 1)?;
    let before = generator.value(&sum_limit.total, sum_limit.place)?;
    Ok(double.value(&sum_limit.total, sum_limit.place)?.saturating_sub(before))
}

/// Not if a sum of it starts anew in each of these rows or of rows inside them, or has one term for
/// all.
fn adds_up_over(generator: &Generator, sum_limit: &SumLimit, rows: &Rows) -> bool {
    sum_limit.total.parts().into_iter().all(|part| {
        let Expr::Sum(sum) = part else { return true };
        let sum = &generator.constraints.sums[sum.index];
        sum.per_row_of.is_none_or(|outer| outer < rows.id) && !sum.is_one_term_for(rows.id)
    })
}

impl Share {
    /// Sets how far the current row may take the total.
    pub fn allot(&self, generator: &mut Generator) -> Generated {
        let sum_limit = &generator.constraints.sum_limits[self.sum_limit];
        let spent = generator.value(&sum_limit.total, sum_limit.place)?;
        let room = self.limit.saturating_sub(spent);
        let later_rows = (generator.row.count - generator.row.index - 1) as i128;
        let mean = room / (later_rows + 1);
        let giant = odd_one_out(generator.row);
        let mut wanted = match generator.plan.sharing {
            _ if generator.is_dry_run() => mean,
            Sharing::Uneven(spread) if sum_limit.is_exact => {
                let spread = spread.max(mean.saturating_abs());
                mean.saturating_add(generator.random.i128(-spread..=spread))
            }
            // Values that cancel out can be extreme too, until the later rows have to undo them.
            _ if let Some(most) = self.most.filter(|&most| self.least < 0 && most > 0) => {
                generator.aim(generator.plan.styles.of_a_sum(), Purpose::Many, self.least, most)
            }
            Sharing::Uneven(_) => mean.saturating_mul(generator.random.i128(1..=3)),
            Sharing::OneGiant if generator.row.index == giant => i128::MAX,
            Sharing::OneGiant if generator.row.index < giant && self.least >= 0 => self.least,
            _ => mean,
        };
        if let Some(most) = self.most {
            wanted = wanted.min(most).max(room.saturating_sub(most.saturating_mul(later_rows)));
        }
        let affordable = room.saturating_sub(self.least.saturating_mul(later_rows));
        let allotted = wanted.max(self.least).min(affordable);
        generator.values.allowances[self.sum_limit] = spent.saturating_add(allotted);
        Ok(())
    }

    pub fn end(&self, generator: &mut Generator) {
        generator.values.allowances[self.sum_limit] = self.outer_allowance;
    }
}
