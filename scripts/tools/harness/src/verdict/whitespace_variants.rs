//! Tries a solution on input as a judge's files may have it. Otherwise it only ever gets clean
//! text.

use super::{Grader, Run};
use crate::build::Fallible;
use crate::cases::{Case, samples_first};
use crate::process::Start;

const CASES_TRIED: usize = 2;
const MAX_INPUT_LEN: u64 = 1 << 20;

pub struct Variant {
    pub description: &'static str,
    pub remedy: &'static str,
    line_end: &'static [u8],
    last_line_end: &'static [u8],
}

static VARIANTS: [Variant; 4] = [
    Variant {
        description: "has CRLF line ends",
        remedy: "trim each line",
        line_end: b"\r\n",
        last_line_end: b"\r\n",
    },
    Variant {
        description: "has spaces at the ends of lines",
        remedy: "trim each line",
        line_end: b" \n",
        last_line_end: b" \n",
    },
    Variant {
        description: "has no final newline",
        remedy: "trim each line",
        line_end: b"\n",
        last_line_end: b"",
    },
    Variant {
        description: "ends in a blank line",
        remedy: "skip empty lines",
        line_end: b"\n",
        last_line_end: b"\n\n",
    },
];

/// The first variant that turns one of these accepted cases into a failure, and that case's name.
pub fn first_failure<'a>(
    grader: &Grader,
    accepted: &'a [Case],
) -> Option<(&'static Variant, &'a str)> {
    if grader.interactor.is_some() {
        return None;
    }
    let mut small = samples_first(accepted);
    small.retain(|case| (1..=MAX_INPUT_LEN).contains(&case.input_len()));
    small.truncate(CASES_TRIED);
    let try_variant = |variant: &'static Variant| {
        let failing = small.iter().find(|case| fails(grader, case, variant).unwrap_or(false))?;
        Some((variant, &*failing.name))
    };
    grader.pool.map(&VARIANTS, try_variant).into_iter().flatten().next()
}

/// A checker still gets the clean input.
fn fails(grader: &Grader, case: &Case, variant: &Variant) -> Fallible<bool> {
    let content = case.read()?;
    let lines: Vec<_> = content
        .input
        .strip_suffix(b"\n")
        .unwrap_or(&content.input)
        .split(|&byte| byte == b'\n')
        .collect();
    let input = [&lines.join(variant.line_end), variant.last_line_end].concat();
    let finished = grader.solution.run(grader.pool, &input, Start::Ordinary)?;
    // Being slow is no matter of whitespace.
    let has_ended = finished.exit.excess.is_none();
    Ok(has_ended && grader.judge_output(Run::new(finished, content))?.verdict.is_failure())
}
