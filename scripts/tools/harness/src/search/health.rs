//! Adds the warnings that say how far a search which found nothing can be trusted.

use super::{
    Budget, Example, GENERATOR_SIZES, Helpers, Origin, Policy, Record, Search, Suspicion, Trial,
    Warning,
};
use crate::base::{brief, count, file_name};
use crate::cases::SeedAndSize;
use crate::problem::{Limits, Role};
use std::time::Duration;

/// With fewer inputs than this, a search is weak.
const ENOUGH_INPUTS: usize = 40;
/// A validator that passes less than one input in this many rejects nearly everything.
const NEARLY_ALL: usize = 20;
const SEED_PROBES: u64 = 10;

/// `time` is how long the search has taken.
pub fn assess(
    search: &Search,
    trial: &Trial,
    policy: &Policy,
    time: Duration,
    record: &mut Record,
) {
    let helpers = trial.helpers;
    let mut brute = trial.brute.history();
    record.coverage.extent =
        record.examples.largest_agreed.as_ref().and_then(|largest| extent(search, largest));
    if let Some(input) = brute.cut_off.take() {
        let what = helpers
            .about(Role::BruteForce, "was too slow for the time, so some inputs were not compared");
        record.warnings.push(Warning::note(what).on(&input));
    }
    if policy.assesses_itself {
        record.warnings.extend(about_lost_boundaries(record));
        record.warnings.extend(about_memory(record, search.solution.limits));
        record.warnings.extend(about_rejections(record, helpers));
        if policy.tests_the_generators_seed && helpers.has(Role::Generator) {
            record.warnings.extend(about_the_seed(helpers, &search.budget));
        }
        if let Some(input) = brute.tiny_hang.take() {
            let what = helpers
                .about(Role::BruteForce, "hangs on a tiny input, so the block may be too wide");
            record.warnings.push(Warning::new(what).on(&input));
        } else if search.budget.has_time() {
            record.coverage.weakness = weakness(record, time, brute.total_time);
        }
    }
    for Suspicion { mistake, sign, input } in &record.suspicions {
        record.warnings.push(Warning::new(format!("{} {sign}", mistake.question())).on(input));
    }
}

fn extent(search: &Search, largest: &Example) -> Option<(String, i128)> {
    let in_block =
        search.blocks.all().last().and_then(|block| block.largest_number(&largest.input));
    match (in_block, &largest.origin) {
        (Some((name, value)), _) => Some((name.into(), value)),
        (None, Origin::Generated(call)) => Some(("SIZE".into(), call.size.into())),
        (None, _) => None,
    }
}

fn about_lost_boundaries(record: &Record) -> Option<Warning> {
    let lost = &record.coverage.lost_boundaries;
    let (_, reason) = lost.first()?;
    let names: Vec<_> = lost.iter().map(|(name, _)| name.as_str()).collect();
    Some(Warning::new(format!(
        "{} did not run, as {reason}: {}",
        count(lost.len(), "boundary input"),
        names.join("; ")
    )))
}

fn about_memory(record: &Record, limits: Limits) -> Option<Warning> {
    let example = record
        .examples
        .most_memory
        .as_ref()
        .filter(|example| example.usage.memory > limits.memory / 2)?;
    let used = limits.memory_used(example.usage.memory);
    Some(Warning::new(format!(
        "over half of the memory limit, {used}, on {}",
        example.origin.description()
    )))
}

fn about_rejections(record: &Record, helpers: &Helpers) -> Option<Warning> {
    let reason = record.coverage.complaint.as_ref()?;
    let all = record.counts.rejected + record.counts.ran;
    let share = format!("{} of {} ({reason})", record.counts.rejected, count(all, "input"));
    if record.counts.ran * NEARLY_ALL >= all {
        return Some(Warning::note(helpers.about(Role::Validator, &format!("rejected {share}"))));
    }
    let what =
        format!("rejects nearly everything, {share}; narrow the block, or write a generator");
    Some(Warning::new(helpers.about(Role::Validator, &what)))
}

fn about_the_seed(helpers: &Helpers, budget: &Budget) -> Option<Warning> {
    let size = budget.size.unwrap_or(GENERATOR_SIZES / 2).clamp(10, GENERATOR_SIZES);
    let generate = |offset| {
        helpers.generate(SeedAndSize { seed: budget.seed.wrapping_add(offset), size }).ok()
    };
    let first = Some(generate(0)?);
    let fault = if generate(0) != first {
        "the same seed gives different inputs, so no run can be repeated"
    } else if (1..=SEED_PROBES).all(|offset| generate(offset) == first) {
        "every seed gives the same input for a size"
    } else {
        return None;
    };
    Some(Warning::new(helpers.about(Role::Generator, &format!("ignores its seed: {fault}"))))
}

fn weakness(record: &Record, time: Duration, brutes_time: Duration) -> Option<String> {
    let Record { counts, examples, .. } = record;
    let counted = if record.oracle.is_some() { counts.agreed } else { counts.ran };
    if record.coverage.completeness.is_some() && counted == counts.ran {
        return None;
    }
    if counted >= ENOUGH_INPUTS {
        let output = &examples.largest.as_ref()?.output;
        let has_one_answer = !examples.do_outputs_differ && !output.is_empty();
        return has_one_answer.then(|| format!("every input got the answer `{}`", brief(output)));
    }
    let quickest =
        examples.smallest.as_ref().map(|smallest| smallest.usage.time()).unwrap_or_default();
    let is_oracle_slow = counted < counts.ran || brutes_time > time / 2;
    Some(match &record.oracle {
        Some(oracle) if is_oracle_slow => format!("{} is slow", file_name(&oracle.file)),
        _ if quickest * counts.ran as u32 > time / 2 => "the solution is slow on each input".into(),
        _ => "few inputs were tried in the time".into(),
    })
}
