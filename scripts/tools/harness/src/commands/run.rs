//! `scripts/run.sh`

use super::session::Session;
use crate::base::{Status, Style, files, interrupt};
use crate::build::Profile;
use crate::cases::{Cases, Content};
use crate::problem::{Limits, Problem};
use crate::process::Finished;
use crate::report::{Report, stalled};
use crate::verdict::{Grader, Objection, Run};
use anyhow::{Result, bail};
use lexopt::prelude::*;
use std::fs::File;
use std::os::fd::AsFd;

pub const HELP: &str = "\
usage: scripts/run.sh [PROBLEM [CASE]] [--debug]

Builds a solution as check.sh does, and runs it once: on the terminal, on a pipe,
or on a stored case. Nothing is stored or compared.

  PROBLEM  as for check.sh (default: the solution saved last)
  CASE     a stored case or any file: the input, or the interactor's
  --debug  unoptimised, with debug assertions and debug information

It is stopped at the memory limit, or after five times the time limit of CPU.

Exit status: 0 a clean end within the limits, 1 any other, 2 a wrong call.
More: docs/debugging.md";

pub fn run(mut parser: lexopt::Parser, report: &Report) -> Result<Status> {
    let mut query = None;
    let mut case = None;
    let mut is_debug = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("debug") => is_debug = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            Value(name) if case.is_none() => case = Some(name.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let problem = super::select(report, query)?;
    let content = case.map(|name| stored_case(&problem, name)).transpose()?;
    let is_interactive = content.is_some() && problem.is_interactive()?;
    let input = match &content {
        Some(content) => Some(content.input.to_vec()),
        None => redirected_file()?,
    };

    Session::run(report, None, |session| {
        let checked = Profile::checked(&problem);
        let profile = if is_debug { checked.for_debugging().quick() } else { checked };
        let program = match session.builder.solution_or_advice(&problem, profile) {
            Ok(program) => program,
            Err(error) => {
                report.problem_error(&problem.name, &error);
                return Ok(error.status());
            }
        };
        let mut invocation = program.invocation();
        if is_debug {
            report.for_debugger(&session.builder.keep_for_debugger(&problem)?);
            invocation = invocation.env("RUST_BACKTRACE", "1");
        }
        report.erase_progress();
        if let Some(content) = content.filter(|_| is_interactive) {
            let mut grader = Grader::new(session.builder, &problem, &program)?;
            grader.solution = invocation;
            grader.is_live = true;
            let run = grader.grade(content)?;
            let trouble =
                trouble_in_dialogue(&run).or(trouble_in_run(&problem, &run.finished, false));
            return Ok(conclude(report, &problem, &run.finished, trouble));
        }
        // The time limit is generous, since a solution is often run just to see how slow it is.
        let limits = Limits { time: problem.helper_limits().time, ..problem.limits() };
        let finished =
            session.builder.pool.runner()?.run_attached(&invocation, input.as_deref(), limits)?;
        interrupt::fail_if_interrupted()?;
        Ok(conclude(report, &problem, &finished, trouble_in_run(&problem, &finished, is_debug)))
    })
}

fn stored_case(problem: &Problem, name: String) -> Result<Content> {
    let mut found = Cases::find(problem)?;
    found.retain(std::slice::from_ref(&name))?;
    match &found.cases[..] {
        [case] => case.read(),
        cases => {
            bail!("`{name}` matches {} cases, from {} on; name one", cases.len(), cases[0].name)
        }
    }
}

/// A program gets a copy of a file, since it could otherwise open it again and write to it.
fn redirected_file() -> Result<Option<Vec<u8>>> {
    let stdin = std::io::stdin().as_fd().try_clone_to_owned().map(File::from);
    let file = stdin.ok().filter(|file| file.metadata().is_ok_and(|it| it.is_file()));
    file.map(files::read_stream).transpose()
}

/// What went wrong in a dialogue, other than the solution's own end.
fn trouble_in_dialogue(run: &Run) -> Option<String> {
    if let Some(Objection::Rejected(it)) = &run.objection {
        let reason = String::from_utf8_lossy(it.reason.trim_ascii());
        return Some(format!("the {} rejects it: {reason}", it.by));
    }
    Some(stalled(run.dialogue.as_ref()?.stall?).into())
}

fn trouble_in_run(problem: &Problem, finished: &Finished, is_debug: bool) -> Option<String> {
    let cpu = finished.exit.usage.cpu;
    if finished.exit.is_clean() {
        // An unoptimised build's time says nothing.
        (!is_debug && cpu > problem.limits().time).then(|| "over the time limit".into())
    } else if cpu > problem.helper_limits().time {
        Some("stopped, far over the time limit".into())
    } else {
        Some(finished.ending().to_string())
    }
}

fn conclude(
    report: &Report,
    problem: &Problem,
    finished: &Finished,
    trouble: Option<String>,
) -> Status {
    let (usage, limits) = (finished.exit.usage, problem.limits());
    let usage = format!("{}, {}", limits.time_used(usage.cpu), limits.memory_used(usage.memory));
    let Some(trouble) = trouble else {
        report.line(&usage);
        return Status::Passed;
    };
    report.styled(Style::Bad, &trouble, &format!("   {usage}"));
    Status::Failed
}
