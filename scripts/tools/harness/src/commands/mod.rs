//! One module for each script. None imports another: what they share is in `session`.

mod session;

mod add;
mod check;
mod copy;
mod new;
mod run;
mod stress;
#[cfg(test)]
mod tests;

use crate::base::{Interrupt, Status, Style};
use crate::problem::{Problem, Solution};
use crate::process::{Script, Supervisors};
use crate::report::Report;
use anyhow::{Context, Result, anyhow};
use lexopt::{Parser, ValueExt};
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Where a command prints, how it starts programs, and what stops it.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub report: &'a Report<'a>,
    pub supervisors: Supervisors<'a>,
    pub interrupt: &'a Interrupt,
    /// How many programs run at once, unless the user says.
    pub cores: usize,
    /// The workspace's own tests count a search in inputs, so that they need not wait for it.
    pub most_inputs: Option<usize>,
}

type Command = fn(Parser, Environment) -> Result<Status>;

pub fn dispatch(
    script: Script,
    arguments: &[OsString],
    environment: Environment,
) -> Result<Status> {
    let (help, run): (String, Command) = match script {
        Script::Add => (add::HELP.into(), add::run),
        Script::Check => (check::HELP.into(), check::run),
        Script::Copy => (copy::help(), copy::run),
        Script::New => (new::HELP.into(), new::run),
        Script::Run => (run::HELP.into(), run::run),
        Script::Stress => (stress::HELP.into(), stress::run),
    };
    let mut options = arguments.iter().take_while(|&argument| argument != "--");
    if options.any(|option| option == "--help" || option == "-h") {
        environment.report.help(&help);
        return Ok(Status::Passed);
    }
    run(Parser::from_args(arguments), environment).map_err(|error| {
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
