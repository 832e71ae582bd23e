//! Finds a value that meets a number's lessons.

use super::Lesson;
use crate::input::expr::{Expr, Op, Values, Var};
use crate::input::syntax::Block;
use std::ops::RangeInclusive;

/// For conditions such as `k % 1000 == 0`, this many steps are tried from where another one turns.
const STEPS: i128 = 1024;
/// A lesson that has grown past this is not passed on.
const MAX_PARTS: usize = 400;

pub(super) fn is_allowed(
    block: &Block,
    lessons: &[Lesson],
    values: &mut Values,
    value: i128,
) -> bool {
    supposing(block, lessons[0].var, value, values, &|values| {
        lessons.iter().all(|lesson| lesson.condition.holds(values))
    })
}

/// The allowed value that is nearest to the target, as far as a search can tell. It looks around the
/// target, the ends of the range, and each point where a comparison turns from true to false.
pub(super) fn nearest(
    block: &Block,
    lessons: &[Lesson],
    values: &mut Values,
    target: i128,
    range: RangeInclusive<i128>,
) -> Option<i128> {
    let var = lessons[0].var;
    let mut starts = vec![target, *range.start(), *range.end()];
    let mut is_periodic = false;
    for part in lessons.iter().flat_map(|lesson| lesson.condition.parts()) {
        let Expr::Binary(op, sides) = part else { continue };
        is_periodic |= *op == Op::Remainder;
        if op.is_comparison() {
            let is_below = |values: &Values| match (sides[0].value(values), sides[1].value(values))
            {
                (Ok(left), Ok(right)) => left < right || (left == right && *op == Op::AtMost),
                (left, _) => left.is_ok(),
            };
            let mut side = |value| supposing(block, var, value, values, &is_below);
            starts.extend(turning_point(*range.start(), target, &mut side));
            starts.extend(turning_point(target, *range.end(), &mut side));
        }
    }
    let mut best: Option<i128> = None;
    starts.sort_by_key(|start| start.abs_diff(target));
    starts.dedup();
    for start in starts {
        let steps = (0..=if is_periodic { STEPS } else { 2 }).flat_map(|step| [-step, step]);
        let mut around =
            steps.filter_map(|step| start.checked_add(step)).filter(|it| range.contains(it));
        let found = around.find(|&value| is_allowed(block, lessons, values, value));
        best = best.into_iter().chain(found).min_by_key(|value| value.abs_diff(target));
        if is_periodic && best.is_some() {
            break; // Each further start costs many steps, and is further away.
        }
    }
    best
}

/// What an earlier number must meet, for one end of this number's range to meet its lessons.
pub(super) fn for_earlier_number(block: &Block, lessons: &[Lesson]) -> (Option<Var>, Expr) {
    let (var, number) = (lessons[0].var, &block.numbers[lessons[0].var]);
    let at = |end: &Expr| {
        let with_end =
            |expr: &Expr| expr.replace(&|part| (*part == Expr::Var(var)).then(|| end.clone()));
        let substitute = |part: &Expr| match part {
            Expr::Sum(sum) if number.sums.contains(sum) => {
                Some(part.clone().apply(Op::Add, with_end(&block.sums[*sum])))
            }
            Expr::Var(_) => Some(with_end(part)),
            _ => None,
        };
        Vec::from_iter(lessons.iter().map(|lesson| lesson.condition.replace(&substitute)))
    };
    // An equation is met somewhere between the ends, if the ends lie on either side of it.
    let met_between = |(at_low, at_high): (Expr, Expr)| match (&at_low, &at_high) {
        (Expr::Binary(Op::Equal, low), Expr::Binary(Op::Equal, high)) => {
            let at_most = |sides: &[Expr; 2], first: usize| {
                sides[first].clone().apply(Op::AtMost, sides[1 - first].clone())
            };
            let rising = at_most(low, 0).apply(Op::And, at_most(high, 1));
            rising.apply(Op::Or, at_most(low, 1).apply(Op::And, at_most(high, 0)))
        }
        _ => at_low.apply(Op::Or, at_high),
    };
    let each = at(&number.low).into_iter().zip(at(&number.high)).map(met_between);
    let condition = each.reduce(|a, b| a.apply(Op::And, b)).expect("there is a lesson");
    let named = [condition.vars(), block.summed_vars(&condition)].concat();
    let earlier = named.into_iter().filter(|&other| other < var).max();
    (earlier.filter(|_| condition.parts().len() <= MAX_PARTS), condition)
}

/// Asks a question as if the number had this value, and leaves the sums as they were.
fn supposing(
    block: &Block,
    var: Var,
    value: i128,
    values: &mut Values,
    question: &dyn Fn(&Values) -> bool,
) -> bool {
    let sums = &block.numbers[var].sums;
    let before: Vec<_> = sums.iter().map(|&sum| values.sums[sum]).collect();
    block.assign(values, var, value);
    let answer = question(values);
    sums.iter().zip(before).for_each(|(&sum, before)| values.sums[sum] = before);
    answer
}

/// By bisection, a value after which `side` changes, if it differs at the two ends.
fn turning_point(
    mut low: i128,
    mut high: i128,
    side: &mut dyn FnMut(i128) -> bool,
) -> Option<i128> {
    let first = side(low);
    if first == side(high) {
        return None;
    }
    while high.abs_diff(low) > 1 {
        let middle = low.midpoint(high);
        if side(middle) == first { low = middle } else { high = middle }
    }
    Some(low)
}
