//! `scripts/run.sh`

use super::Environment;
use super::session::Session;
use crate::base::{Status, Style};
use crate::build::{Profile, Program};
use crate::cases::{Cases, Content};
use crate::problem::{Limits, Problem};
use crate::process::{Excess, Executable, Finished};
use crate::report::{self, Report, lacking_output, stalled};
use crate::verdict::{Grader, Objection, Run};
use anyhow::{Context, Result, bail};
use lexopt::prelude::*;
use std::fs::File;
use std::io;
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

pub fn run(mut parser: lexopt::Parser, environment: Environment) -> Result<Status> {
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
    let report = environment.report;
    let problem = super::select(report, query)?;
    let content = case.map(|name| stored_case(&problem, name)).transpose()?;
    let input = match &content {
        Some(content) => Some(content.input.to_vec()),
        None => input_to_read_first(report, &problem)?,
    };

    Session::run(environment, None, |session| {
        let checked = Profile::checked(&problem);
        let profile = if is_debug { checked.for_debugging().quick() } else { checked };
        let program = match session.builder.solution_or_advice(&problem, profile) {
            Ok(program) => program,
            Err(error) => {
                report::show_problem_error(report, &problem.name, &error);
                return Ok(error.status());
            }
        };
        let mut solution = program.executable(problem.limits(), problem.files());
        if is_debug {
            report.for_debugger(&session.builder.keep_for_debugger(&problem)?);
            solution = solution.with_env("RUST_BACKTRACE", "1");
        }
        report.erase_progress();
        if let Some(content) = content
            && problem.is_interactive()?
        {
            return converse(session, &problem, &program, solution, content);
        }
        // The time limit is generous, since a solution is often run just to see how slow it is.
        solution.limits = Limits { time: problem.helper_limits().time, ..solution.limits };
        let finished = solution.run_attached(session.builder.pool, input.as_deref())?;
        session.interrupt.fail_if_pending()?;
        // This is what it wrote to a named file, or what a function returned.
        let _ = report.write_product(&finished.stdout);
        Ok(conclude(report, &problem, &finished, trouble_in_run(&problem, &finished, is_debug)))
    })
}

fn converse(
    session: &Session,
    problem: &Problem,
    program: &Program,
    solution: Executable,
    content: Content,
) -> Result<Status> {
    let mut grader = Grader::new(session.builder, problem, program)?;
    grader.solution = solution;
    grader.is_live = true;
    let run = grader.grade(content)?;
    let trouble = trouble_in_dialogue(&run).or(trouble_in_run(problem, &run.finished, false));
    Ok(conclude(session.report, problem, &run.finished, trouble))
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

/// Returns None if the solution can read the harness's own standard input as it comes.
fn input_to_read_first(report: &Report, problem: &Problem) -> Result<Option<Vec<u8>>> {
    // A program gets a copy of a file, since it could otherwise open it again and write to it.
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    let is_a_file = stdin.and_then(|file| file.metadata()).is_ok_and(|stdin| stdin.is_file());
    if !is_a_file && problem.function().is_none() && problem.files().input.is_none() {
        return Ok(None);
    }
    let input = report.read_input("Paste the input, then press Enter and Ctrl-D:")?;
    Ok(Some(match problem.function() {
        Some(function) => function.signature.read_input(&input).context("in the input")?,
        None => input,
    }))
}

/// What went wrong in a dialogue, other than the solution's own end.
fn trouble_in_dialogue(run: &Run) -> Option<String> {
    if let Some(Objection::Rejected(rejection)) = &run.objection {
        let reason = String::from_utf8_lossy(rejection.reason.trim_ascii());
        return Some(format!("the {} rejects it: {reason}", rejection.by));
    }
    Some(stalled(run.dialogue.as_ref()?.stall?).into())
}

fn trouble_in_run(problem: &Problem, finished: &Finished, is_debug: bool) -> Option<String> {
    let cpu = finished.exit.usage.cpu;
    if finished.exit.is_clean() && finished.lacks_output_file {
        Some(lacking_output(problem))
    } else if finished.exit.is_clean() {
        // An unoptimised build's time says nothing.
        (!is_debug && cpu > problem.limits().time).then(|| "over the time limit".into())
    } else if finished.exit.excess == Some(Excess::Time) && cpu >= problem.helper_limits().time {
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
    let limits = problem.limits();
    let used = finished.exit.usage;
    let usage = format!("{}, {}", limits.time_used(used.cpu), limits.memory_used(used.memory));
    let Some(trouble) = trouble else {
        report.line(&usage);
        return Status::Passed;
    };
    report.styled(Style::Bad, &trouble, &format!("   {usage}"));
    Status::Failed
}
