//! Checks each helper against the stored cases, before the search relies on it.

use super::{Answer, BruteForce, Helpers, Policy, Search, Wait, Warning};
use crate::base::brief;
use crate::build::Fallible;
use crate::cases::{Content, Sample};
use crate::problem::Role;
use crate::process::{Start, map_until};
use anyhow::anyhow;
use std::time::Duration;

const CASES_FOR_A_CHECKER: usize = 4;

/// The official samples come first, and should all be valid. Of the others, one is enough.
pub fn check_validator(helpers: &Helpers, samples: &[Sample]) -> Fallible<Option<Warning>> {
    let mut rejection = None;
    let mut accepts_one = false;
    for Sample { name, content } in samples {
        if accepts_one && !name.contains("sample") {
            break;
        }
        match helpers.complaint(&content.input)? {
            None => accepts_one = true,
            Some(reason) => _ = rejection.get_or_insert((name, reason)),
        }
    }
    let Some((name, reason)) = rejection else { return Ok(None) };
    if !accepts_one {
        let what = format!("rejects every stored case that fits ({reason})");
        return Err(anyhow!(helpers.about(Role::Validator, &what)).into());
    }
    let what = format!("rejects the stored case {name} ({reason})");
    Ok(name.contains("sample").then(|| Warning::new(helpers.about(Role::Validator, &what))))
}

/// Fails at the first stored case that the brute force answers differently, if one comes while
/// there is time.
pub fn check_brute(
    search: &Search,
    helpers: &Helpers,
    brute: &BruteForce,
    has_time: &(dyn Fn() -> bool + Sync),
) -> Fallible<()> {
    if !helpers.has(Role::BruteForce) || helpers.has(Role::Interactor) {
        return Ok(());
    }
    let disagreement = |Sample { name, content }: &Sample| {
        let expected = content.expected.as_ref()?;
        let asked = brute.ask(&content.input, Duration::ZERO, Wait::Briefly, Start::Ordinary);
        let Ok(Answer::Given(answer)) = asked else { return None };
        if answer == *expected || matches!(search.programs.objection(content, &answer), Ok(None)) {
            return None;
        }
        Some(format!(
            "disagrees with the stored case {name}: it prints {}, and the case has {}; correct the one that is wrong",
            brief(&answer),
            brief(expected)
        ))
    };
    let is_last = |found: &Option<String>| found.is_some() || !has_time();
    let results = map_until(search.jobs, search.samples, &disagreement, &is_last);
    match results.into_iter().flatten().next() {
        Some(what) => Err(anyhow!(helpers.about(Role::BruteForce, &what)).into()),
        None => Ok(()),
    }
}

/// Whether there is a checker that accepts the stored answers with an empty `ANSWER`, and not just
/// anything.
pub fn can_checker_stand_alone(search: &Search, helpers: &Helpers, policy: &Policy) -> bool {
    if !helpers.has(Role::Checker) {
        return false;
    }
    if helpers.has(Role::Interactor) {
        return true;
    }
    let answered = search
        .samples
        .iter()
        .filter_map(|sample| Some((&sample.content.input, sample.content.expected.as_ref()?)));
    for (number, (input, answer)) in answered.take(CASES_FOR_A_CHECKER).enumerate() {
        let alone = Content::unstored(input.clone(), None);
        if !matches!(search.programs.objection(&alone, answer), Ok(None)) {
            return false;
        }
        if number == 0 && search.programs.checker_accepts_anything(&alone) {
            return false;
        }
    }
    policy.trusts_an_untested_checker || !search.samples.is_empty()
}
