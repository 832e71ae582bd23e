//! Adds the warnings that say how far a search which found nothing can be trusted.

use super::{Example, GENERATOR_SIZES, Origin, Record, Search, Suspicion, Warning};
use crate::base::{brief, count, file_name};
use crate::cases::SeedAndSize;
use crate::problem::Role;

/// With fewer inputs than this, a search is weak.
const ENOUGH_INPUTS: usize = 40;
/// A validator that passes less than one input in this many rejects nearly everything.
const NEARLY_ALL: usize = 20;
const SEED_PROBES: u64 = 10;

impl Search<'_> {
    pub(super) fn check_health(&self, record: &mut Record) {
        record.extent = record.largest_agreed.as_ref().and_then(|largest| self.extent(largest));
        if self.is_guessed {
            return;
        }
        record.warnings.extend(about_lost_boundaries(record));
        record.warnings.extend(self.about_memory(record));
        record.warnings.extend(self.about_rejections(record));
        record.warnings.extend(self.about_the_seed());
        let tiny_hang = self.brute_timing().tiny_hang.take();
        if let Some(input) = tiny_hang {
            let what =
                self.about(Role::BruteForce, "hangs on a tiny input, so the block may be too wide");
            record.warnings.push(Warning::new(what).on(&input));
        } else {
            record.weakness = self.weakness(record);
        }
        for Suspicion { question, sign, input } in &record.suspicions {
            record.warnings.push(Warning::new(format!("{question} {sign}")).on(input));
        }
    }

    fn extent(&self, largest: &Example) -> Option<(String, i128)> {
        match (self.block.and_then(|block| block.largest_number(&largest.input)), &largest.origin) {
            (Some((name, value)), _) => Some((name.into(), value)),
            (None, Origin::Generated(generate)) => Some(("SIZE".into(), generate.size.into())),
            (None, _) => None,
        }
    }

    fn about_memory(&self, record: &Record) -> Option<Warning> {
        let example =
            record.most_memory.as_ref().filter(|it| it.usage.memory > self.limits.memory / 2)?;
        let (used, input) =
            (self.limits.memory_used(example.usage.memory), example.origin.description());
        Some(Warning::new(format!("over half of the memory limit, {used}, on {input}")))
    }

    fn about_rejections(&self, record: &Record) -> Option<Warning> {
        let reason = record.complaint.as_ref()?;
        let all = record.rejected + record.ran;
        let share = format!("{} of {} ({reason})", record.rejected, count(all, "input"));
        if record.ran * NEARLY_ALL >= all {
            return Some(Warning::note(self.about(Role::Validator, &format!("rejected {share}"))));
        }
        let what =
            format!("rejects nearly everything, {share}; narrow the block, or write a generator");
        Some(Warning::new(self.about(Role::Validator, &what)))
    }

    fn about_the_seed(&self) -> Option<Warning> {
        self.file(Role::Generator).filter(|_| self.budget.is_stress)?;
        let size = self.budget.size.unwrap_or(GENERATOR_SIZES / 2).clamp(10, GENERATOR_SIZES);
        let generate = |offset| {
            self.run_generator(SeedAndSize { seed: self.budget.seed.wrapping_add(offset), size })
                .ok()
        };
        let first = Some(generate(0)?);
        let fault = if generate(0) != first {
            "the same seed gives different inputs, so no run can be repeated"
        } else if (1..=SEED_PROBES).all(|offset| generate(offset) == first) {
            "every seed gives the same input for a size"
        } else {
            return None;
        };
        Some(Warning::new(self.about(Role::Generator, &format!("ignores its seed: {fault}"))))
    }

    fn weakness(&self, record: &Record) -> Option<String> {
        let counted = if record.oracle.is_some() { record.agreed } else { record.ran };
        if !self.budget.has_time() || (record.completeness.is_some() && counted == record.ran) {
            return None;
        } else if counted >= ENOUGH_INPUTS {
            let output = &record.largest.as_ref().filter(|_| !record.do_outputs_differ)?.output;
            return (!output.is_empty())
                .then(|| format!("every input got the answer `{}`", brief(output)));
        }
        let quickest = record.smallest.as_ref().map(|it| it.usage.time()).unwrap_or_default();
        let half_the_time = self.started.elapsed() / 2;
        let is_judge_slow = counted < record.ran || self.brute_timing().total_time > half_the_time;
        Some(match &record.oracle {
            Some((_, judge)) if is_judge_slow => format!("{} is slow", file_name(judge)),
            _ if quickest * record.ran as u32 > half_the_time => {
                "the solution is slow on each input".into()
            }
            _ => "few inputs were tried in the time".into(),
        })
    }
}

fn about_lost_boundaries(Record { lost_boundaries: lost, .. }: &Record) -> Option<Warning> {
    let (boundaries, reason) = (count(lost.len(), "boundary input"), lost.first()?.1);
    let names = Vec::from_iter(lost.iter().map(|(name, _)| &**name)).join("; ");
    Some(Warning::new(format!("{boundaries} did not run, as {reason}: {names}")))
}
