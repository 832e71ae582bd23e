//! Tries a solution on input as a judge's files may have it. Otherwise it only ever gets clean text.

use super::Verdict;
use super::grade::Grader;
use crate::cases::Case;
use anyhow::Result;

const CASES_TRIED: usize = 2;
const MAX_INPUT_LEN: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Untidiness {
    Crlf,
    NoFinalNewline,
}

/// The ways of saving that turn one of these accepted cases into a failure, each with the first.
pub fn failures<'a>(grader: &Grader, accepted: &[&'a Case]) -> Result<Vec<(Untidiness, &'a Case)>> {
    let mut small = accepted.to_vec();
    small.retain(|case| {
        grader.interactor.is_none() && (1..=MAX_INPUT_LEN).contains(&case.input_len())
    });
    small.sort_by_cached_key(|case| case.trial_order());
    let ways = [Untidiness::Crlf, Untidiness::NoFinalNewline].into_iter();
    let trials: Vec<_> =
        ways.flat_map(|way| small.iter().take(CASES_TRIED).map(move |&case| (way, case))).collect();
    let verdicts = grader.pool.map(&trials, |&(way, case)| {
        let content = case.read()?;
        let untidy = match way {
            Untidiness::Crlf => {
                content.input.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
            }
            Untidiness::NoFinalNewline => {
                content.input.strip_suffix(b"\n").unwrap_or(&content.input).into()
            }
        };
        Ok(grader.grade_feeding(content, Some(&untidy)).map(|outcome| outcome.verdict).ok())
    })?;
    let failed = trials
        .into_iter()
        .zip(verdicts)
        .filter(|(_, verdict)| verdict.is_some_and(Verdict::is_failure));
    let mut failed: Vec<_> = failed.map(|(trial, _)| trial).collect();
    failed.dedup_by_key(|(way, _)| *way);
    Ok(failed)
}
