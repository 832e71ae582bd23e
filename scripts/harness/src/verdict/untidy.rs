//! Tries a solution on input as a judge's files may have it. Otherwise it only ever gets clean text.

use super::grade::Grader;
use crate::build::Fallible;
use crate::cases::Case;

const CASES_TRIED: usize = 2;
const MAX_INPUT_LEN: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Untidiness {
    Crlf,
    NoFinalNewline,
}

/// The ways of saving that turn one of these accepted cases into a failure, each with the first.
pub fn failures<'a>(grader: &Grader, accepted: &[&'a Case]) -> Vec<(Untidiness, &'a Case)> {
    let mut small = accepted.to_vec();
    small.retain(|case| {
        grader.interactor.is_none() && (1..=MAX_INPUT_LEN).contains(&case.input_len())
    });
    small.sort_by_cached_key(|case| case.trial_order());
    let ways = [Untidiness::Crlf, Untidiness::NoFinalNewline].into_iter();
    let trials: Vec<_> =
        ways.flat_map(|way| small.iter().take(CASES_TRIED).map(move |&case| (way, case))).collect();
    let fails = grader.pool.map(&trials, |&(way, case)| fails(grader, way, case).unwrap_or(false));
    let mut failed = Vec::new();
    for ((way, case), fails) in trials.into_iter().zip(fails) {
        if fails && failed.iter().all(|&(other, _)| other != way) {
            failed.push((way, case));
        }
    }
    failed
}

fn fails(grader: &Grader, way: Untidiness, case: &Case) -> Fallible<bool> {
    let content = case.read()?;
    let untidy = match way {
        Untidiness::Crlf => text::with_crlf(&content.input),
        Untidiness::NoFinalNewline => {
            content.input.strip_suffix(b"\n").unwrap_or(&content.input).into()
        }
    };
    let mut outcome = grader.run(content, Some(&untidy))?;
    grader.judge_output(&mut outcome)?;
    Ok(outcome.verdict.is_failure())
}
