//! Finds how large a block's inputs can be, by dry runs.

use super::Block;
use crate::constraints::Number;
use crate::styles::Plan;

/// The greatest value that any of these numbers has in the largest input.
pub fn largest(block: &Block, is_wanted: &dyn Fn(&Number) -> bool) -> u64 {
    let Ok(dry_run) = block.dry_run(&Plan::LARGEST) else { return 1 };
    let values = block.constraints.numbers.iter().zip(dry_run.values.vars);
    let sizes = values.filter(|(number, _)| is_wanted(number)).map(|(_, value)| value);
    sizes.fold(1, i128::max).try_into().unwrap_or(u64::MAX)
}

/// By bisection, the most that all the numbers which share a limit can reach at once.
pub fn shared_most(block: &Block) -> Option<i128> {
    if !block.constraints.numbers.iter().any(|number| number.shares_a_limit) {
        return None;
    }
    let is_reached = |most| {
        let plan = Plan { shared_most: Some(most), ..Plan::LARGEST };
        block.dry_run(&plan).is_ok_and(|dry_run| !dry_run.fell_short)
    };
    let mut reached = 1;
    let mut missed = 2;
    while is_reached(missed) {
        reached = missed;
        missed = missed.checked_mul(4)?;
    }
    while missed - reached > 1 {
        let middle = reached.midpoint(missed);
        if is_reached(middle) {
            reached = middle;
        } else {
            missed = middle;
        }
    }
    Some(reached)
}
