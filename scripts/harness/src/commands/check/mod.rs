//! `scripts/check.sh`

use crate::Status;
use crate::build::{Mode, Program};
use crate::cases::Cases;
use crate::grade::Grader;
use crate::names;
use crate::pipeline::{Display, Pipeline};
use crate::pool::Pool;
use crate::problem::Problem;
use crate::process::{Runner, signals};
use crate::report::summary::{self, Tally};
use crate::report::{self, Console, shown};
use crate::workspace::{Solution, Workspace, visible_entries};
use anyhow::{Result, ensure};
use lexopt::prelude::*;

pub const HELP: &str = "\
usage: scripts/check.sh [PROBLEM [CASE...]] [-v] [-j N] [--as-judge]

Builds a solution, runs it on testcases/<problem>/*.in and compares with *.out.
With no argument it checks every solution.

  PROBLEM        a name in src/bin, part of one (knight), or a path to the file
  CASE           a case's name, part of one (edge), or a path to its file
  -v, --verbose  list every case with its CPU time and peak memory
  -j, --jobs N   run N cases at once (default: one for each core)
  --as-judge     no overflow checks; the judge's edition and cfg flags

A solution's header may set these; the defaults are shown:
  //! time-limit: 2 s
  //! memory-limit: 256 MB
  //! compare: lines        or: tokens, tokens ignore-case, float 1e-6

Exit status: 0 all accepted, 1 any other verdict, 2 a wrong call or broken set-up.
More: docs/checking.md";

#[derive(Default)]
pub struct Options {
    pub cases: Vec<String>,
    pub verbose: bool,
    pub as_judge: bool,
}

/// Everything needed to judge a problem, or the compiler's errors.
type Prepared = Result<(Problem, Program, Grader), Vec<String>>;

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    let (mut query, mut jobs, mut options) = (None, None, Options::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Short('v') | Long("verbose") => options.verbose = true,
            Short('j') | Long("jobs") => jobs = Some(super::number(&mut parser, "-j", 1..=256)?),
            Long("as-judge") => options.as_judge = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            Value(case) => options.cases.push(case.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let mut solutions = match &query {
        Some(query) => vec![workspace.select(query)?],
        None => workspace.solutions()?,
    };
    ensure!(!solutions.is_empty(), "src/bin holds no solutions; start one with scripts/new.sh");
    solutions.sort_by(|a, b| names::natural_order(&a.name, &b.name));

    let mut tally = Pipeline::run(workspace, console, jobs, |pipeline, pool| {
        check(pipeline, pool, &solutions, &options)
    })?;
    if query.is_none() {
        let mut entries = visible_entries(&workspace.root.join("testcases"))?.into_iter();
        if let Some(file) =
            entries.find(|entry| entry.extension().is_some_and(|extension| extension == "in"))
        {
            console
                .warning(&format!("{} is not run: cases go in testcases/<problem>/", shown(&file)));
        }
        for stray in workspace.stray_folders()? {
            let nearest =
                names::nearest(&stray.name, solutions.iter().map(|solution| &*solution.name))
                    .unwrap_or_default();
            let cause = format!(
                "{} matches no solution in src/bin; the nearest name is {nearest}",
                shown(&stray.testcases)
            );
            tally.add_broken(console, &stray.name, 0, &cause);
        }
    }
    tally.print(console);
    Ok(tally.status)
}

/// Reports on each solution. One that is broken does not stop the others.
pub fn check(
    pipeline: &Pipeline,
    pool: &mut Pool,
    solutions: &[Solution],
    options: &Options,
) -> Result<Tally> {
    let console = pipeline.console;
    let display = Display {
        verbose: options.verbose,
        rerun_flags: if options.as_judge { &["--as-judge"] } else { &[] },
    };
    let mut tally = Tally::default();
    for batch in solutions.chunks(pool.jobs * 2) {
        let prepared = pool.map(batch, |runner, solution| {
            Ok(prepare(pipeline, runner, solution, options.as_judge))
        })?;
        signals::check()?;
        for (solution, prepared) in batch.iter().zip(prepared) {
            let mut found = match Cases::find(&solution.testcases) {
                Ok(found) => found,
                Err(cause) => {
                    tally.add_broken(console, &solution.name, 0, &format!("{cause:#}"));
                    continue;
                }
            };
            found.retain(&options.cases)?;
            let cases = &found.cases;
            match prepared {
                Err(cause) => {
                    tally.add_broken(console, &solution.name, cases.len(), &format!("{cause:#}"))
                }
                Ok(Err(errors)) => {
                    tally.add_compile_error(console, &solution.name, cases.len(), &errors)
                }
                Ok(Ok((problem, ..))) if cases.is_empty() => tally.add_broken(
                    console,
                    &solution.name,
                    0,
                    &no_cases(pipeline.workspace, &problem)?,
                ),
                Ok(Ok((problem, program, grader))) => {
                    pipeline.judge(pool, &problem, &grader, cases, display, &mut tally)?;
                    note_what_the_judge_lacks(pipeline, &problem, &program);
                }
            }
            summary::unrecognised_files(console, &found.unrecognised);
        }
    }
    Ok(tally)
}

fn prepare(
    pipeline: &Pipeline,
    runner: &mut Runner,
    solution: &Solution,
    as_judge: bool,
) -> Result<Prepared> {
    let problem = Problem::load(pipeline.workspace, solution)?;
    let mode = if as_judge { Mode::AsJudge(problem.judge) } else { Mode::Checked };
    Ok(match pipeline.builder.solution(runner, &problem.source, mode)? {
        Ok(program) => {
            let grader = pipeline.grader(runner, &problem, &program)?;
            Ok((problem, program, grader))
        }
        Err(errors) => Err(errors),
    })
}

pub fn no_cases(workspace: &Workspace, problem: &Problem) -> Result<String> {
    let strays = workspace.stray_folders()?;
    let step = match names::nearest(&problem.name, strays.iter().map(|stray| &*stray.name)) {
        Some(stray) => {
            format!("are they in testcases/{stray}, which matches no solution? Or add one")
        }
        None => "add NAME.in and NAME.out there, or use".into(),
    };
    Ok(format!(
        "no cases in {}; {step}: {}",
        shown(&problem.testcases),
        report::command(workspace, "add", &[], &[&problem.name])
    ))
}

/// A pass here would mislead without these.
fn note_what_the_judge_lacks(pipeline: &Pipeline, problem: &Problem, program: &Program) {
    let (judge, console) = (problem.judge, pipeline.console);
    let missing = judge.lacks(&program.crates).join(" or ");
    if !missing.is_empty() {
        let copy = report::command(pipeline.workspace, "copy", &[], &[&problem.name]);
        console.note(&match (judge.offers_rust, judge.is_known()) {
            (false, _) => {
                format!("{} offers no Rust, so this file cannot be submitted there", judge.title)
            }
            (true, true) => format!("{} has no {missing}; paste from {copy}", judge.title),
            (true, false) => {
                format!("the judge is unknown and may not have {missing}; paste from {copy}")
            }
        });
    }
    if let Some(file) = program.includes.first() {
        console.note(&format!(
            "the solution includes {}, which no judge has; keep it to one file",
            shown(file)
        ));
    }
}
