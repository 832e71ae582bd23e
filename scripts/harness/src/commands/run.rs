//! `scripts/run.sh`

use super::session::Session;
use crate::base::console::{Console, Style};
use crate::base::units::{duration, memory};
use crate::base::{Status, interrupt, text};
use crate::build::Profile;
use crate::cases::{Cases, Content};
use crate::problem::Problem;
use crate::problem::limits::Limits;
use crate::problem::workspace::Workspace;
use crate::process::Finished;
use crate::report::failure;
use crate::verdict::grade::{Grader, Objection, Outcome};
use crate::verdict::tally::status_of;
use anyhow::{Result, bail, ensure};
use lexopt::prelude::*;
use std::fs::File;
use std::io::Read;
use std::os::fd::AsFd;

pub const HELP: &str = "\
usage: scripts/run.sh [PROBLEM [CASE]] [--debug]

Builds a solution as check.sh does, and runs it once: on the terminal, on a pipe,
or on a stored case. Nothing is stored or compared.

  PROBLEM  as for check.sh (default: the solution saved last)
  CASE     a stored case to take the input from, or to give to the interactor
  --debug  unoptimised, with debug assertions and debug information

It is stopped at the memory limit, or after five times the time limit of CPU.

Exit status: 0 a clean end within the limits, 1 any other, 2 a wrong call.
More: docs/debugging.md";

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    let (mut query, mut case, mut is_debug) = (None, None, false);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("debug") => is_debug = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            Value(name) if case.is_none() => case = Some(name.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let problem = super::select_or_saved_last(workspace, console, query)?;
    let content = case.map(|name| stored_case(&problem, name)).transpose()?;
    let is_interactive = content.is_some() && problem.is_interactive()?;
    let input = match &content {
        Some(content) => Some(content.input.clone()),
        None => redirected_file()?,
    };

    Session::run(workspace, console, None, |session| {
        let profile = if is_debug {
            Profile::checked(&problem).for_debugging().quick()
        } else {
            Profile::checked(&problem)
        };
        let program = match session.builder.solution_or_advice(&problem, profile) {
            Ok(program) => program,
            Err(cause) => {
                session.report.setback(&problem.name, &cause);
                return Ok(status_of(&cause));
            }
        };
        let mut invocation = program.invocation();
        if is_debug {
            session.offer_to_debugger(&problem)?;
            invocation = invocation.env("RUST_BACKTRACE", "1");
        }
        console.erase_progress();
        if let Some(content) = content.filter(|_| is_interactive) {
            let mut grader = Grader::new(session.builder, &problem, &program)?;
            (grader.solution, grader.is_live) = (invocation, true);
            return Ok(conclude_dialogue(console, &problem, &grader.grade(content)?));
        }
        // It is often run to see how slow it is.
        let limits = Limits { time: problem.helper_limits().time, ..problem.limits() };
        let finished =
            session.builder.pool.runner()?.run_attached(&invocation, input.as_deref(), limits)?;
        interrupt::fail_if_interrupted()?;
        Ok(conclude(console, &problem, &finished, is_debug))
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
    let Some(mut file) = stdin.ok().filter(|file| file.metadata().is_ok_and(|it| it.is_file()))
    else {
        return Ok(None);
    };
    ensure!(
        file.metadata()?.len() <= text::FILE_LIMIT,
        "the input is over the limit of {} a file",
        memory(text::FILE_LIMIT)
    );
    let mut input = Vec::new();
    file.read_to_end(&mut input)?;
    Ok(Some(text::into_clean(input)))
}

fn conclude_dialogue(console: &Console, problem: &Problem, outcome: &Outcome) -> Status {
    let trouble = match (&outcome.objection, outcome.talk.as_ref().and_then(|talk| talk.stall)) {
        (Some(Objection::Rejected(it)), _) => {
            format!("the {} rejects it: {}", it.by, String::from_utf8_lossy(it.reason.trim_ascii()))
        }
        (_, Some(stall)) => failure::stalled(stall).into(),
        _ => return conclude(console, problem, &outcome.finished, false),
    };
    console.styled(Style::Bad, &trouble, &format!("   {}", usage(problem, &outcome.finished)));
    Status::Failed
}

fn usage(problem: &Problem, finished: &Finished) -> String {
    let (usage, limits) = (finished.exit.usage, problem.limits());
    format!(
        "{} of {}, {} of {}",
        duration(usage.cpu),
        duration(limits.time),
        memory(usage.memory),
        memory(limits.memory)
    )
}

fn conclude(console: &Console, problem: &Problem, finished: &Finished, is_debug: bool) -> Status {
    let (usage_text, usage, limits) =
        (usage(problem, finished), finished.exit.usage, problem.limits());
    let trouble = match finished.exit.is_clean() {
        // An unoptimised build's time says nothing.
        true if usage.cpu <= limits.time || is_debug => {
            console.line(&usage_text);
            return Status::Passed;
        }
        true => "over the time limit".into(),
        false if usage.cpu > problem.helper_limits().time => {
            "stopped, far over the time limit".into()
        }
        false => finished.ending().to_string(),
    };
    console.styled(Style::Bad, &trouble, &format!("   {usage_text}"));
    Status::Failed
}
