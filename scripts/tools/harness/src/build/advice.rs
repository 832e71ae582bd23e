//! What to do about a compile error, where the compiler cannot know.

use super::{Builder, CheckError, Unit};
use crate::problem::{ATCODER, JudgeCrate, Problem, judge_crates};

const EDITIONS: [&str; 3] = ["2024", "2021", "2018"];
/// An unresolved import, an unresolved path and a missing `extern crate`.
const MISSING_CRATE_ERRORS: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];

/// Adds advice to a compile error. Any other error is returned as it is.
pub fn with_advice(
    builder: &Builder,
    problem: &Problem,
    unit: &Unit,
    mut error: CheckError,
) -> CheckError {
    if let CheckError::Compile(compiler) = &mut error {
        let advice = missing_crates(builder, problem, &compiler.errors);
        compiler.advice = advice.or_else(|| other_edition(builder, problem, unit));
    }
    error
}

fn missing_crates(builder: &Builder, problem: &Problem, errors: &[String]) -> Option<String> {
    let headlines = errors.iter().filter_map(|error| error.lines().next());
    let unresolved =
        headlines.filter(|line| MISSING_CRATE_ERRORS.iter().any(|code| line.starts_with(code)));
    let quoted = unresolved.flat_map(|line| line.split('`').skip(1).step_by(2));
    let mut names: Vec<_> = quoted.filter_map(|path| path.split("::").next()).collect();
    names.retain(|name| {
        builder.crates.for_solutions.iter().all(|dependency| dependency.name != *name)
    });
    names.sort();
    names.dedup();
    let known = |name: &str| {
        problem
            .judge
            .crates()
            .chain(judge_crates::rows(ATCODER))
            .find(|offered| offered.name() == name)
    };
    let arguments = names
        .into_iter()
        .filter_map(known)
        .map(JudgeCrate::cargo_arguments)
        .collect::<Vec<_>>()
        .join(" ");
    (!arguments.is_empty())
        .then(|| format!("Cargo.toml lacks a crate; add it with: cargo add {arguments}"))
}

fn other_edition(builder: &Builder, problem: &Problem, unit: &Unit) -> Option<String> {
    let judge = problem.judge;
    let current = unit.profile.edition;
    let is_worth_trying = |edition: &&str| {
        *edition != current && (*edition != "2018" || judge.editions.contains(edition))
    };
    let others: Vec<_> = EDITIONS.into_iter().filter(is_worth_trying).collect();
    let compiles = builder.pool.map(&others, |&edition| {
        let mut unit = unit.clone();
        unit.profile.edition = edition;
        builder.type_check(&unit).is_ok().then_some(edition)
    });
    let other =
        compiles.into_iter().flatten().min_by_key(|edition| !judge.takes_edition(edition))?;
    let remedy = if judge.takes_edition(other) {
        format!("to use that, add `//! edition: {other}`")
    } else {
        format!("{} has {current}", judge.title)
    };
    Some(format!(
        "it fails only because of the edition: it compiles on {other}, and not on {current}; {remedy}"
    ))
}
