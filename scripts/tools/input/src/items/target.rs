//! Chooses a number's value: the one that its style asks for, or else the nearest that is allowed.

use crate::constraints::Requirement;
use crate::constraints::solve::{self, Solver};
use crate::passes::{Generated, Generator};
use crate::styles::{Purpose, Style};
use crate::values::{Values, Var};

/// How often a random number is generated again before it steps to the nearest allowed value.
const RETRIES: usize = 8;

pub fn style(generator: &Generator, var: Var) -> Style {
    let number = &generator.constraints.numbers[var];
    let fills_a_sum_limit = generator
        .constraints
        .sum_limits
        .iter()
        .any(|sum_limit| sum_limit.is_exact && sum_limit.vars.contains(&var));
    if fills_a_sum_limit && !generator.is_dry_run() {
        Style::HIGHEST
    } else if generator.plan.exception == Some(var) {
        Style::LOWEST
    } else if number.is_a_bound && generator.plan.styles.seeks_large_sizes() {
        generator.plan.styles.of(number.id, Purpose::Size, None)
    } else {
        let sizes = generator.constraints.numbers[..var]
            .iter()
            .zip(&generator.values.vars)
            .filter(|earlier| earlier.0.is_size());
        let n = match number.purpose {
            Purpose::Many if !generator.is_dry_run() => Some(generator.row.count as i128),
            Purpose::Scalar => sizes.map(|(_, &size)| size).max(),
            _ => None,
        };
        generator.plan.styles.of(number.id, number.purpose, n)
    }
}

/// What its style asks for, whatever its bounds say.
pub fn target(generator: &mut Generator, var: Var, low: i128, high: i128) -> i128 {
    let number = &generator.constraints.numbers[var];
    let style = style(generator, var);
    let ranges = number.ranges_now(&generator.values);
    let (low, high) = match ranges.len() {
        0 => (low, high),
        _ if style.is_fixed() && !generator.is_enumerating() => (low, high),
        options => ranges[generator.choose(number.id + 1, options)],
    };
    generator.aim(style, number.purpose, low, high)
}

/// Gives the number the value nearest to the target that its bounds allow.
pub fn settle(
    generator: &mut Generator,
    var: Var,
    target: i128,
    low: i128,
    high: i128,
) -> Generated<i128> {
    let constraints = generator.constraints;
    let bounds = generator.bounds.on(var);
    constraints.assign(&mut generator.values, var, target);
    if bounds.is_empty() {
        return Ok(target);
    }
    let number = &constraints.numbers[var];
    let may_retry = number.sums.is_empty() && !number.is_sorted && !number.is_distinct;
    let retries = if may_retry && !style(generator, var).is_fixed() { RETRIES } else { 0 };
    let suppose = |values: &mut Values, value| constraints.reassign(values, var, 0, value);
    let mut candidate = target;
    for _ in 0..=retries {
        if (Solver { bounds, values: &mut generator.values, suppose: &suppose }).allows(candidate) {
            return Ok(candidate);
        } else if retries > 0 {
            candidate = self::target(generator, var, low, high);
        }
    }
    let mut solver = Solver { bounds, values: &mut generator.values, suppose: &suppose };
    if let Some(value) = solver.nearest(target, low, high) {
        suppose(&mut generator.values, value);
        return Ok(value);
    }
    let (earlier, condition) = solve::for_earlier_number(constraints, bounds);
    let failure = bounds[bounds.len() - 1].requirement.failure.clone();
    let to_bound = if number.is_distinct { None } else { earlier };
    Err(generator.learn(to_bound, Requirement { condition, failure }))
}
