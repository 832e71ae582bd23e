//! Says how much a search that found nothing has proved.

use super::Search;
use super::outcome::{Example, Origin};
use super::record::Record;
use super::sources::GENERATOR_SIZES;
use crate::base::crop;
use crate::base::paths::file_name;
use crate::base::units::{count, duration, memory};
use crate::cases::remembered::Draw;
use crate::problem::role::Role;
use crate::verdict::warning::Warning;

/// With fewer inputs than this, a search is weak.
const ENOUGH_INPUTS: usize = 40;
/// A validator that passes less than one input in this many rejects nearly everything.
const NEARLY_ALL: usize = 20;
const SEED_PROBES: u64 = 10;

impl Search<'_> {
    /// `listed` is the number of inputs that the block allows, if all were given.
    pub(super) fn check_health(&self, record: &mut Record, listed: Option<usize>) {
        // With a generator, there may be more.
        if listed == Some(record.ran + record.rejected) {
            record.completeness = self.block.map(|block| block.what_is_listed());
        }
        record.extent = record.largest_agreed.as_ref().and_then(|largest| self.extent(largest));
        let hang = self.pace().puzzling_hang().cloned();
        let weakness = self.weakness(record, hang.is_some()).filter(|_| self.budget.has_time());
        record.is_weak = weakness.is_some();
        let warnings = [
            self.about_rejections(record),
            self.about_the_seed(),
            hang.map(|input| {
                let what = "hangs on an input no larger than others that it answered at once, so the block may be too wide";
                Warning::new(self.about(Role::BruteForce, what)).on(&input)
            }),
            weakness,
        ];
        record.warnings.extend(self.about_margins(record).into_iter().chain(warnings).flatten());
    }

    fn extent(&self, largest: &Example) -> Option<(String, i128)> {
        match (self.block.and_then(|block| block.largest_number(&largest.input)), &largest.origin) {
            (Some((name, value)), _) => Some((name.into(), value)),
            (None, Origin::Generated(draw)) => Some(("SIZE".into(), draw.size.into())),
            (None, _) => None,
        }
    }

    fn about_margins(&self, record: &Record) -> [Option<Warning>; 2] {
        let warn = |limit: &str, used: String, allowed: String, example: &Example| {
            let input = example.origin.description();
            Warning::new(format!("over half of the {limit} limit, {used} of {allowed}, on {input}"))
        };
        let slowest = record.slowest.as_ref().filter(|it| it.usage.time() > self.limits.time / 2);
        let largest =
            record.most_memory.as_ref().filter(|it| it.usage.memory > self.limits.memory / 2);
        [
            slowest
                .map(|it| warn("time", duration(it.usage.time()), duration(self.limits.time), it)),
            largest
                .map(|it| warn("memory", memory(it.usage.memory), memory(self.limits.memory), it)),
        ]
    }

    fn about_rejections(&self, record: &Record) -> Option<Warning> {
        let (_, reason) = record.complaints.values().max()?;
        let (rejected, all) = (record.rejected, record.rejected + record.ran);
        if record.ran * NEARLY_ALL >= all {
            let what = format!("rejected {rejected} of {} ({reason})", count(all, "input"));
            return Some(Warning::note(self.about(Role::Validator, &what)));
        }
        let advice = "narrow the block, or write a generator";
        let what = format!(
            "rejects nearly everything, {rejected} of {} ({reason}); {advice}",
            count(all, "input")
        );
        Some(Warning::new(self.about(Role::Validator, &what)))
    }

    fn about_the_seed(&self) -> Option<Warning> {
        self.file(Role::Generator).filter(|_| self.budget.is_stress)?;
        let size = self.budget.size.unwrap_or(GENERATOR_SIZES / 2).clamp(10, GENERATOR_SIZES);
        let generate =
            |offset| self.generate(Draw { seed: self.budget.seed.wrapping_add(offset), size }).ok();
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

    fn weakness(&self, record: &Record, does_brute_hang: bool) -> Option<Warning> {
        let counted = if record.judge.is_some() { record.agreed } else { record.ran };
        if record.completeness.is_some() && counted == record.ran {
            return None;
        } else if counted >= ENOUGH_INPUTS {
            let output = &record.largest.as_ref().filter(|_| !record.do_outputs_differ)?.output;
            let what =
                format!("a weak search, as every input got the answer `{}`", crop::brief(output));
            return (!output.is_empty()).then(|| Warning::new(what));
        }
        let quickest = record.smallest.as_ref().map(|it| it.usage.time()).unwrap_or_default();
        let cause = match &record.judge {
            _ if does_brute_hang => {
                return Some(Warning::new("a weak search, for that reason".into()));
            }
            Some((_, judge))
                if counted < record.ran || self.pace().total_time > self.started.elapsed() / 2 =>
            {
                format!("{} is slow", file_name(judge))
            }
            _ if quickest * record.ran as u32 > self.started.elapsed() / 2 => {
                "the solution is slow on each input".into()
            }
            _ => "few new inputs were made and judged in the time".into(),
        };
        let next = Some(("stress", &["--seconds", "60"][..]));
        Some(Warning {
            next,
            ..Warning::new(format!("a weak search, as {cause}; for a longer one"))
        })
    }
}

pub fn about_lost_extremes(lost: &[(String, &str)]) -> Option<Warning> {
    let (_, reason) = lost.first()?;
    let names = Vec::from_iter(lost.iter().map(|(name, _)| &**name)).join("; ");
    Some(Warning::new(format!(
        "{} did not run, as {reason}: {names}",
        count(lost.len(), "extreme")
    )))
}
