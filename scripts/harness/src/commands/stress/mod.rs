//! `scripts/stress.sh`

use crate::Status;
use crate::build::Mode;
use crate::grade::Grader;
use crate::helper::Role;
use crate::pipeline::Pipeline;
use crate::pool::Pool;
use crate::problem::Problem;
use crate::process::signals;
use crate::report::summary::{self, CaseResult, Tally};
use crate::report::{self, Console, Style, count, failure, shown};
use crate::scaffold;
use crate::search::{Draw, Fault, Finding, MAX_SIZE, Search};
use crate::store::Store;
use crate::workspace::Workspace;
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
    let problem = Problem::load(workspace, &super::select(workspace, query)?)?;
    if !helpers_are_written(workspace, console, &problem)? {
        console.next(&report::command(workspace, "stress", &[], &[&problem.name]));
        return Ok(Status::Broken);
    }
    Pipeline::run(workspace, console, None, |pipeline, pool| {
        stress(pipeline, pool, &problem, &options)
    })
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
                shown(&scaffold::create_starter(workspace, problem, role)?)
            ),
            Some(file) if scaffold::is_unfilled_starter(workspace, role, &file) => {
                format!("{} is still the starter", shown(&file))
            }
            Some(_) => continue,
        };
        console.line(&format!("{state}; fill it in to {task}"));
        are_written = false;
    }
    Ok(are_written)
}

fn stress(
    pipeline: &Pipeline,
    pool: &mut Pool,
    problem: &Problem,
    options: &Options,
) -> Result<Status> {
    let (workspace, console) = (pipeline.workspace, pipeline.console);
    let again = report::command(workspace, "stress", &[], &[&problem.name]);
    let program = match pipeline.builder.solution(pool.runner()?, &problem.source, Mode::Checked)? {
        Ok(program) => program,
        Err(errors) => {
            summary::compile_error(console, &problem.name, &errors);
            console.next(&again);
            return Ok(Status::Failed);
        }
    };
    let grader = pipeline.grader(pool.runner()?, problem, &program)?;
    let helpers = pool.map(&HELPERS, |runner, &(role, _)| {
        pipeline.helper(runner, problem, role)?.context("a helper has vanished")
    })?;
    let search = Search::new(&helpers[0], &helpers[1], &grader, console);

    console.line(&format!(
        "stressing {} for {} s on {}, from seed {}",
        problem.name,
        options.seconds,
        count(pool.jobs, "core"),
        options.seed
    ));
    let finding = match search.run(
        pool,
        options.seed,
        options.size,
        Duration::from_secs_f64(options.seconds),
    ) {
        Ok(finding) => finding,
        Err(error) => return blame(pipeline, problem, &error.downcast()?),
    };
    let tried = count(search.distinct_inputs(), "distinct input");
    if let Some(finding) = &finding {
        console.line(&format!("found a failure among {tried}"));
        save_and_show(pipeline, problem, &grader, finding)?;
    }
    if let Some(fault) = search.seed_fault(pool.runner()?, options.seed) {
        console.warning(&format!("{} ignores its seed: {fault}", shown(&helpers[0].source)));
    }
    if finding.is_some() {
        console.next(&report::command(workspace, "check", &[], &[&problem.name]));
        return Ok(Status::Failed);
    }
    console.styled(
        Style::Good,
        "no failure",
        &format!(" up to size {}: tried {tried}", search.largest_size()),
    );
    console.next(&report::command(workspace, "copy", &[], &[&problem.name]));
    Ok(Status::Passed)
}

/// Shows the run that failed and not a new one, which a flaky solution might pass.
fn save_and_show(
    pipeline: &Pipeline,
    problem: &Problem,
    grader: &Grader,
    finding: &Finding,
) -> Result<()> {
    let (console, Finding { draw, outcome }) = (pipeline.console, finding);
    let (name, is_new) = Store::open(&problem.testcases)?.save_once(
        "stress",
        &outcome.input,
        outcome.expected.as_deref().unwrap_or_default(),
    )?;
    console.line(&match is_new {
        true => format!("saved as {}.in and .out", shown(&problem.testcases.join(&name))),
        false => format!("it is already stored as {name}"),
    });
    let explanation = pipeline.explain(problem, grader, &name, outcome);
    let result = CaseResult {
        name,
        verdict: outcome.verdict,
        usage: outcome.finished.exit.usage,
        explanation,
    };
    pipeline.report(problem, &[result], Default::default(), &mut Tally::default());
    console.styled(Style::Bold, "reproduce:", &format!(" {}", replay(pipeline, problem, *draw)));
    Ok(())
}

fn blame(pipeline: &Pipeline, problem: &Problem, fault: &Fault) -> Result<Status> {
    signals::check()?;
    let console = pipeline.console;
    console.styled(Style::Bad, "error:", &format!(" {fault}"));
    console.line(&format!("seed      {}, size {}", fault.draw.seed, fault.draw.size));
    if let Some(input) = &fault.input {
        console.line(&failure::input(input).join("\n"));
        if let Some(file) = pipeline.keep(problem, "blamed.in", input) {
            console.line(&format!("whole input: {}", shown(&file)));
        }
    }
    console.next(&replay(pipeline, problem, fault.draw));
    Ok(Status::Broken)
}

/// The command whose first input is this one.
fn replay(pipeline: &Pipeline, problem: &Problem, Draw { seed, size }: Draw) -> String {
    let flags = ["--seed", &seed.to_string(), "--size", &size.to_string()];
    report::command(pipeline.workspace, "stress", &flags, &[&problem.name])
}
