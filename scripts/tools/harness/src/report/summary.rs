//! Words what a search that found nothing has tried, and what it has not.

use crate::base::{brief, count, duration, file_name, memory};
use crate::problem::Role;
use crate::search::{Counts, Example, Examples, Oracle, Record};

pub fn lines(record: &Record) -> Vec<String> {
    let Examples { smallest: Some(smallest), largest: Some(largest), .. } = &record.examples else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    let has_compared = record.counts.agreed > 0;
    if record.oracle_role() != Some(Role::Interactor) {
        let example = |Example { input, output, is_compared, .. }: &Example| {
            let caveat = if has_compared && !is_compared { " (not compared)" } else { "" };
            format!("{} → {}{caveat}", brief(input), brief(output))
        };
        let caveat = if has_compared { "" } else { "   (not compared)" };
        lines.push(format!(
            "  smallest: {}   largest: {}{caveat}",
            example(smallest),
            example(largest)
        ));
    }
    let gap = if record.coverage.were_the_largest_rejected {
        "; the largest inputs never ran"
    } else {
        ""
    };
    lines.push(format!("  {}{gap}   {}", what_was_tried(record), usage(&record.examples)));
    if let Some(guesses) = &record.guesses
        && !guesses.assumptions.is_empty()
    {
        lines.push(format!("  always assumed: {}", super::list(&guesses.assumptions)));
    }
    lines
}

/// A few words for the last line of copy.sh.
pub fn caveat(record: Option<&Record>) -> Option<&'static str> {
    let Some(record) = record.filter(|record| record.counts.ran > 0) else {
        return Some("only the stored cases were tried");
    };
    if record.guesses.is_some() {
        Some("only the stored cases and guessed inputs were tried")
    } else if record.coverage.were_the_largest_rejected {
        Some("the largest inputs never ran")
    } else if record.counts.agreed == 0 {
        Some("only the stored answers were compared")
    } else {
        None
    }
}

fn usage(examples: &Examples) -> String {
    let mut parts = Vec::new();
    if let Some(slowest) = &examples.slowest {
        parts.push(format!("slowest {}", duration(slowest.usage.time())));
    }
    if let Some(largest) = &examples.most_memory
        && largest.usage.memory > 0
    {
        parts.push(format!("peak {}", memory(largest.usage.memory)));
    }
    parts.join(", ")
}

fn what_was_tried(record: &Record) -> String {
    match &record.oracle {
        Some(oracle) if record.counts.agreed > 0 => what_was_compared(record, oracle),
        _ => what_only_ran(record),
    }
}

fn what_only_ran(record: &Record) -> String {
    let Counts { ran, boundaries, .. } = record.counts;
    let detail = match record.coverage.completeness {
        Some(qualification) => qualification.into(),
        None if boundaries > 0 => format!(", with {}", count(boundaries, "boundary input")),
        None => String::new(),
    };
    format!("{} ran{detail}; answers were not compared", inputs(record, ran))
}

fn what_was_compared(record: &Record, oracle: &Oracle) -> String {
    let Counts { ran, agreed, .. } = record.counts;
    let verb = match (oracle.role, agreed) {
        (Role::BruteForce, 1) => "agrees with",
        (Role::BruteForce, _) => "agree with",
        _ => "accepted by",
    };
    let mut line = format!("{} {verb} {}", inputs(record, agreed), file_name(&oracle.file));
    if let Some(qualification) = record.coverage.completeness
        && agreed == ran
    {
        return line + qualification;
    }
    if let Some((name, value)) = &record.coverage.extent {
        line += &format!(", up to {name} = {value}");
    }
    if agreed < ran {
        line += &format!("; {} more only ran", ran - agreed);
    }
    line
}

fn inputs(record: &Record, number: usize) -> String {
    if record.coverage.completeness.is_some() && number == record.counts.ran && number > 1 {
        return format!("all {number} possible inputs");
    }
    count(number, if record.guesses.is_some() { "guessed input" } else { "input" })
}
