//! One module for each script. None imports another: what they share is in `session`.

mod session;

mod add;
mod check;
mod copy;
mod new;
mod run;
mod stress;

use crate::base::{Status, Style};
use crate::problem::{Problem, Solution};
use crate::report::Report;
use anyhow::{Context, Result, anyhow, bail};
use lexopt::{Parser, ValueExt};
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::str::FromStr;

type Command = fn(Parser, &Report) -> Result<Status>;

pub fn dispatch(name: &str, arguments: &[OsString], report: &Report) -> Result<Status> {
    let (help, run): (_, Command) = match name {
        "add" => (add::HELP, add::run),
        "copy" => (copy::HELP, copy::run),
        "new" => (new::HELP, new::run),
        "run" => (run::HELP, run::run),
        "stress" => (stress::HELP, stress::run),
        "check" => (check::HELP, check::run),
        _ => bail!("no such command: {name}"),
    };
    let mut options = arguments.iter().take_while(|&argument| argument != "--");
    if options.any(|option| option == "--help" || option == "-h") {
        report.help(help);
        return Ok(Status::Passed);
    }
    run(Parser::from_args(arguments), report).map_err(|error| {
        match error.downcast::<lexopt::Error>() {
            Ok(misuse) => anyhow!("{misuse}\n{}", help.lines().next().unwrap_or_default()),
            Err(other) => other,
        }
    })
}

/// An error that is followed by the usage line.
fn misuse(message: &str) -> anyhow::Error {
    lexopt::Error::from(message).into()
}

fn select(report: &Report, query: Option<String>) -> Result<Problem> {
    Problem::load(report.workspace, &select_solution(report, query)?)
}

/// The default is the solution saved last. A solution that the user did not type in full is named.
fn select_solution(report: &Report, query: Option<String>) -> Result<Solution> {
    let workspace = report.workspace;
    let Some(query) = query else {
        let solution = workspace.saved_last(None)?;
        report.styled(Style::Bold, &solution.name, " (saved last)");
        return Ok(solution);
    };
    let solution = workspace.select_one(&query)?;
    if workspace.all_matches(Some(&query))?.len() > 1 {
        report.styled(Style::Bold, &solution.name, &format!(" (taken for `{query}`)"));
    }
    Ok(solution)
}

fn number<T: FromStr + PartialOrd + std::fmt::Display>(
    parser: &mut Parser,
    option: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    let text = parser.value()?.string()?;
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("{option} takes a number from {} to {}, not `{text}`", range.start(), range.end())
    })
}
