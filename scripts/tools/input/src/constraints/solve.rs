//! Finds a value that meets a number's bounds.

use super::{Bound, Constraints};
use crate::values::{Expr, Op, Values, Var};

/// For conditions such as `k % 1000 == 0`, this many steps are tried from where another one turns.
const STEPS: i128 = 1024;
/// A condition that has grown past this is not passed on.
const MAX_PARTS: usize = 400;

/// Changes the values to what they would be if the number had a given one.
pub type Suppose<'a> = &'a dyn Fn(&mut Values, i128);

pub struct Solver<'a> {
    pub bounds: &'a [Bound],
    pub values: &'a mut Values,
    pub suppose: Suppose<'a>,
}

impl Solver<'_> {
    pub fn allows(&mut self, value: i128) -> bool {
        (self.suppose)(self.values, value);
        self.bounds.iter().all(|bound| bound.requirement.condition.holds(self.values))
    }

    /// The allowed value that is nearest to the target, as far as a search can tell. It looks
    /// around the target, the ends of the range, and each point where a comparison turns.
    pub fn nearest(&mut self, target: i128, low: i128, high: i128) -> Option<i128> {
        let is_periodic = self.bounds.iter().any(|bound| !bound.periods.is_empty());
        // Each element under a sum limit comes here, and its bound is a straight line.
        if let [Bound { comparisons, .. }] = self.bounds
            && let ([(Op::AtMost, sides)], false) = (&comparisons[..], is_periodic)
            && let Some(last) =
                self.crossing(sides, target).filter(|last| (low..target).contains(last))
            && self.allows(last)
            && !self.allows(last + 1)
        {
            return Some(last);
        }
        let mut starts = vec![target, low, high];
        for bound in self.bounds {
            for (op, sides) in &bound.comparisons {
                starts.extend(self.turning_point(*op, sides, low, target));
                starts.extend(self.turning_point(*op, sides, target, high));
                starts.extend(self.whole_periods(bound, sides, target));
            }
        }
        self.nearest_around(&starts, 2, target, (low, high)).or_else(|| {
            // `abs(a - b) <= 1` turns twice between two points, so bisection misses it.
            starts.extend_from_slice(&self.values.vars);
            self.nearest_around(&starts, if is_periodic { STEPS } else { 2 }, target, (low, high))
        })
    }

    /// For a bound that is one comparison, with no remainder: the end of the range that comes
    /// nearer to meeting it, if even that is far from enough.
    pub fn end_that_falls_short(&mut self, bound: &Bound, low: i128, high: i128) -> Option<i128> {
        let ([(op, sides)], []) = (&bound.comparisons[..], &bound.periods[..]) else { return None };
        let at_low = self.gap(sides, low)?;
        let at_high = self.gap(sides, high)?;
        let is_off_at_both =
            at_low.min(at_high) > 0 || (*op == Op::Equal && at_low.max(at_high) < 0);
        let nearer = if at_low.unsigned_abs() < at_high.unsigned_abs() { low } else { high };
        // The gap of `abs(sum(a)) <= 5` may dip between the ends.
        let inside = if nearer == low { low + 1 } else { high - 1 };
        let is_still_falling = self.gap(sides, inside)?.unsigned_abs()
            > at_low.unsigned_abs().min(at_high.unsigned_abs());
        (is_off_at_both && is_still_falling).then_some(nearer)
    }

    fn nearest_around(
        &mut self,
        starts: &[i128],
        steps: i128,
        target: i128,
        (low, high): (i128, i128),
    ) -> Option<i128> {
        let mut best: Option<i128> = None;
        for &start in starts {
            for step in 0..=steps {
                for value in [start.saturating_sub(step), start.saturating_add(step)] {
                    let is_nearer =
                        best.is_none_or(|best| value.abs_diff(target) < best.abs_diff(target));
                    if is_nearer && low <= value && value <= high && self.allows(value) {
                        best = Some(value);
                    }
                }
            }
        }
        best
    }

    /// Where `x % m == r` would hold, if the left side grows as the number does.
    fn whole_periods(&mut self, bound: &Bound, sides: &[Expr; 2], at: i128) -> Vec<i128> {
        let Some(gap) = self.gap(sides, at) else { return Vec::new() };
        let mut starts = Vec::new();
        for period in &bound.periods {
            let period = period.value(self.values).unwrap_or(0);
            for start in [at.saturating_sub(gap), at.saturating_add(gap)] {
                starts.extend([start, start.saturating_add(period), start.saturating_sub(period)]);
            }
        }
        starts
    }

    /// How far the left side is above the right.
    fn gap(&mut self, [left, right]: &[Expr; 2], value: i128) -> Option<i128> {
        (self.suppose)(self.values, value);
        Some(left.value(self.values).ok()?.saturating_sub(right.value(self.values).ok()?))
    }

    fn is_below(&mut self, op: Op, [left, right]: &[Expr; 2], value: i128) -> bool {
        (self.suppose)(self.values, value);
        match (left.value(self.values), right.value(self.values)) {
            (Ok(left), Ok(right)) => left < right || (left == right && op == Op::AtMost),
            (left, _) => left.is_ok(),
        }
    }

    /// A value after which the comparison changes sides, if it differs at the two ends.
    fn turning_point(
        &mut self,
        op: Op,
        sides: &[Expr; 2],
        mut low: i128,
        mut high: i128,
    ) -> Option<i128> {
        let first = self.is_below(op, sides, low);
        if first == self.is_below(op, sides, high) {
            return None;
        }
        // Most rules are straight lines, so that is tried before bisection.
        let crossing = self.crossing(sides, low).unwrap_or(low);
        let mut guesses = [1, 0, -1].into_iter().map(|step| crossing.saturating_add(step));
        while high.abs_diff(low) > 1 {
            let guess = guesses.find(|&guess| low < guess && guess < high);
            let middle = guess.unwrap_or(low.midpoint(high));
            if self.is_below(op, sides, middle) == first {
                low = middle;
            } else {
                high = middle;
            }
        }
        Some(low)
    }

    fn crossing(&mut self, sides: &[Expr; 2], from: i128) -> Option<i128> {
        let gap = self.gap(sides, from)?;
        let slope = self.gap(sides, from + 1)?.checked_sub(gap)?;
        from.checked_sub(gap.checked_div(slope)?)
    }
}

/// What an earlier number must meet, for one end of this number's range to meet its bounds.
pub fn for_earlier_number(constraints: &Constraints, bounds: &[Bound]) -> (Option<Var>, Expr) {
    let var = bounds[0].var;
    let number = &constraints.numbers[var];
    let mut condition = Expr::Const(1);
    for bound in bounds {
        let at_low = with_value(constraints, &bound.requirement.condition, var, &number.low);
        let at_high = with_value(constraints, &bound.requirement.condition, var, &number.high);
        condition = condition.apply(Op::And, met_between(at_low, at_high));
    }
    let mut named = condition.vars();
    if condition.has_sum() {
        named.append(&mut condition.series_vars());
    }
    let earlier = named.into_iter().filter(|&other| other < var).max();
    let can_be_bounded = |&earlier: &Var| !constraints.numbers[earlier].is_index();
    let is_small = condition.parts().len() <= MAX_PARTS;
    let bounded = if is_small { earlier.filter(can_be_bounded) } else { None };
    (bounded, condition)
}

fn with_value(constraints: &Constraints, condition: &Expr, var: Var, value: &Expr) -> Expr {
    let substitute = |part: &Expr| (*part == Expr::Var(var)).then(|| value.clone());
    condition.replace(&|part| match part {
        Expr::Sum(sum) if sum.var == var => {
            Some(part.with(Op::Add, &constraints.sums[sum.index].term.replace(&substitute)))
        }
        _ => substitute(part),
    })
}

/// An equation is met somewhere between the ends, if the ends lie on either side of it.
fn met_between(at_low: Expr, at_high: Expr) -> Expr {
    let (Expr::Binary(Op::Equal, low), Expr::Binary(Op::Equal, high)) = (&at_low, &at_high) else {
        return at_low.apply(Op::Or, at_high);
    };
    let is_below = |[left, right]: &[Expr; 2]| left.with(Op::AtMost, right);
    let is_above = |[left, right]: &[Expr; 2]| right.with(Op::AtMost, left);
    let rising = is_below(low).apply(Op::And, is_above(high));
    rising.apply(Op::Or, is_above(low).apply(Op::And, is_below(high)))
}
