//! `scripts/stress.sh`

use super::session::Session;
use crate::base::console::{Console, Style};
use crate::base::paths::shown;
use crate::base::units::count;
use crate::base::{Status, interrupt};
use crate::build::Profile;
use crate::cases::store::{self, Store};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Workspace;
use crate::report::failure::Explanation;
use crate::report::{self, Layout, setback};
use crate::verdict::stress::{Draw, Fault, Finding, Hunt, MAX_SIZE};
use crate::verdict::suite::CaseResult;
use crate::verdict::tally::status_of;
use anyhow::{Context, Result};
use lexopt::prelude::*;
use std::time::Duration;

pub const HELP: &str = "\
usage: scripts/stress.sh PROBLEM [--seed N] [--seconds N] [--size N]

Runs the solution against a brute force on generated inputs, and saves a short
failing one as an ordinary case.

It needs gen and brute in testcases/<problem>/, each a .rs, .py or .cpp file,
and writes a starter for one that is missing. The generator is called as
`gen SEED SIZE`, with SIZE growing from 1 to 100.

  PROBLEM      as for check.sh
  --seed N     the first seed; later ones count up (default: random)
  --seconds N  how long to search (default: 10)
  --size N     use this SIZE only

Exit status: 0 nothing failed, 1 the solution failed, 2 a helper or the call did.
More: docs/stress.md";

const HELPERS: [(Role, &str); 2] = [
    (Role::Generator, "print one random input for SEED and SIZE"),
    (Role::BruteForce, "solve the problem in the obvious, slow way"),
];

struct Options {
    seed: u64,
    seconds: f64,
    size: Option<u64>,
}

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    // The default seed leaves room to count up inside a C++ `int`.
    let (mut query, mut options) =
        (None, Options { seed: fastrand::u64(1..1_000_000_000), seconds: 10.0, size: None });
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => options.seed = super::number(&mut parser, "--seed", 0..=u64::MAX)?,
            Long("seconds") => {
                options.seconds = super::number(&mut parser, "--seconds", 0.1..=86_400.0)?
            }
            Long("size") => {
                options.size = Some(super::number(&mut parser, "--size", 1..=MAX_SIZE)?)
            }
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let problem = super::select(workspace, query)?;
    if !helpers_are_written(workspace, console, &problem)? {
        console.next(&report::command(workspace, "stress", &[], &[&problem.name]));
        return Ok(Status::Broken);
    }
    Session::run(workspace, console, None, |session| stress(session, &problem, &options))
}

fn helpers_are_written(
    workspace: &Workspace,
    console: &Console,
    problem: &Problem,
) -> Result<bool> {
    let mut are_written = true;
    for (role, task) in HELPERS {
        let state = match role.find(problem)? {
            None => format!(
                "wrote the starter {}",
                shown(&store::create_starter(workspace, problem, role)?)
            ),
            Some(file) if role.is_starter(workspace, &file) => {
                format!("{} is still the starter", shown(&file))
            }
            Some(_) => continue,
        };
        console.line(&format!("{state}; fill it in to {task}"));
        are_written = false;
    }
    Ok(are_written)
}

fn stress(session: &Session, problem: &Problem, options: &Options) -> Result<Status> {
    let (workspace, console, builder) = (session.workspace, session.console, session.builder);
    let contender = match session
        .build(problem, builder.solution(&problem.source, Profile::checked(problem)))
    {
        Ok(contender) => contender,
        Err(cause) => {
            session.report.setback(&problem.name, &cause);
            return Ok(status_of(&cause));
        }
    };
    let helpers = builder.pool.map(&HELPERS, |&(role, _)| {
        builder.helper(problem, &role.find(problem)?.context("a helper has vanished")?)
    })?;
    let on_progress = |text: &str| console.progress(text);
    let hunt = Hunt::new(&helpers[0], &helpers[1], &contender.grader, &on_progress);
    console.line(&format!(
        "stressing {} for {} s on {}, from seed {}",
        problem.name,
        options.seconds,
        count(builder.pool.jobs, "core"),
        options.seed
    ));
    let finding =
        match hunt.run(options.seed, options.size, Duration::from_secs_f64(options.seconds)) {
            Ok(finding) => finding,
            Err(error) => return blame(session, problem, &error.downcast()?),
        };
    let tried = count(hunt.distinct_inputs(), "distinct input");
    if let Some(fault) = hunt.seed_fault(options.seed) {
        console.warning(&format!("{} ignores its seed: {fault}", shown(&helpers[0].source)));
    }
    if let Some(finding) = finding {
        console.line(&format!("found a failure among {tried}"));
        save_and_show(session, problem, finding)?;
        console.next(&report::command(workspace, "check", &[], &[&problem.name]));
        return Ok(Status::Failed);
    }
    console.styled(
        Style::Good,
        "no failure",
        &format!(" up to size {}: tried {tried}", hunt.largest_size()),
    );
    console.next(&report::command(workspace, "copy", &[], &[&problem.name]));
    Ok(Status::Passed)
}

/// Shows the run that failed and not a new one, which a flaky solution might pass.
fn save_and_show(session: &Session, problem: &Problem, finding: Finding) -> Result<()> {
    let (console, Finding { draw, outcome }) = (session.console, finding);
    let content = &outcome.content;
    let saved = Store::open(&problem.testcases)?.save_once(
        "stress",
        &content.input,
        content.expected.as_deref(),
    )?;
    console.line(&match saved.is_new {
        true => format!("saved as {}.in and .out", shown(&problem.testcases.join(&saved.name))),
        false => format!("it is already stored as {}", saved.name),
    });
    session.report.failures(
        problem,
        &[CaseResult::new(&saved.name, Ok(outcome))],
        Layout::default(),
    );
    console.styled(Style::Bold, "reproduce:", &format!(" {}", replay(session, problem, draw)));
    Ok(())
}

fn blame(session: &Session, problem: &Problem, fault: &Fault) -> Result<Status> {
    interrupt::fail_if_interrupted()?;
    let console = session.console;
    console.styled(Style::Bad, "error:", &format!(" {}", setback::describe(&fault.cause)));
    console.line(&format!("seed      {}, size {}", fault.draw.seed, fault.draw.size));
    if let Some(input) = &fault.input {
        console
            .line(&Explanation::new(&session.report, problem, "blamed").of_input(input).join("\n"));
    }
    console.next(&replay(session, problem, fault.draw));
    Ok(Status::Broken)
}

/// The command whose first input is this one.
fn replay(session: &Session, problem: &Problem, Draw { seed, size }: Draw) -> String {
    let flags = ["--seed", &seed.to_string(), "--size", &size.to_string()];
    report::command(session.workspace, "stress", &flags, &[&problem.name])
}
