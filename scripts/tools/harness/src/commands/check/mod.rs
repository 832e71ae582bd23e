//! `scripts/check.sh`

mod many;
mod one;
mod watch;

use super::Environment;
use super::session::{Listener, Request, Session};
use crate::base::{Status, names, shown};
use crate::findings::{Findings, Tally};
use crate::problem::Solution;
use crate::report::{self, Report};
use crate::search::Budget;
use anyhow::{Result, anyhow};
use lexopt::prelude::*;
use one::Advice;

pub const HELP: &str = "\
usage: scripts/check.sh [PROBLEM [CASE...]] [--watch [--listen]] [--debug] [--as-judge] [-v] [-j N]

Builds a solution, runs it on testcases/<problem>/*.in and compares with *.out.
It then searches for a failing input: within the limits of an input block or a
generator, or among guessed inputs if there is only a brute force.
With no argument it checks every solution.

  PROBLEM        a name in src/bin, part of some (410a, abc410), or a file's path
  CASE           a case's name, part of one (edge), or a path to its file;
                 a single case is shown whole, with its standard error
  --watch        judge again at each save (default: the solution saved last)
  --listen       with --watch, take problems from Competitive Companion [--port N]
  --debug        debug assertions on; prints a binary's path for a debugger
  -v, --verbose  list every case with its CPU time and peak memory
  -j, --jobs N   run N cases at once (default: one for each core)
  --as-judge     no overflow checks; the judge's edition and cfg flags

A solution's header may set these; the usual defaults are shown:
  //! time-limit: 2 s
  //! memory-limit: 256 MB
  //! compare: lines        or: line-tokens, tokens, tokens ignore-case, float 1e-6

Exit status: 0 all accepted, 1 any other verdict, 2 a wrong call or broken set-up.
More: docs/checking.md";

pub fn run(mut parser: lexopt::Parser, environment: Environment) -> Result<Status> {
    let mut query = None;
    let mut cases = Vec::new();
    let mut jobs = None;
    let mut watches = false;
    let mut listens = false;
    let mut port = None;
    let mut request = Request { shows_a_named_case: true, ..Request::default() };
    while let Some(argument) = parser.next()? {
        match argument {
            Short('v') | Long("verbose") => request.lists_each_case = true,
            Short('j') | Long("jobs") => jobs = Some(super::number(&mut parser, "-j", 1..=256)?),
            Long("watch") => watches = true,
            Long("listen") => listens = true,
            Long("port") => port = Some(super::number(&mut parser, "--port", 0..=u16::MAX)?),
            Long("debug") => request.is_debug = true,
            Long("as-judge") => request.as_judge = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            Value(case) => cases.push(case.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if (listens && !watches) || (port.is_some() && !listens) {
        return Err(super::misuse("--listen goes with --watch, and --port with --listen"));
    }
    let query = query.as_deref();
    let search_for = |budget| cases.is_empty().then_some(budget);
    request.cases = &cases;
    // Whoever passes one of these two flags wants the times of a build like the judge's.
    request.allows_unoptimised = !request.as_judge && !request.lists_each_case;
    if watches {
        request.budget = search_for(Budget::WATCH);
        let listener =
            listens.then(|| Listener::start(environment.report, port, false)).transpose()?;
        return watch::run(environment, query, jobs, request, listener);
    }

    let report = environment.report;
    let solutions = report.workspace.select_all(query)?;
    Session::run(environment, jobs, |session| {
        let mut tally = if let [solution] = &solutions[..] {
            request.budget = search_for(Budget::CHECK);
            one::check(session, solution, &request, Advice::AfterASearch)?.tally()
        } else {
            request.budget = search_for(Budget::BOUNDARIES);
            // A quick build pays for the file that is being edited, and not for a whole collection.
            request.allows_unoptimised = false;
            many::check(session, &solutions, &request)?
        };
        report::show_misplaced_files(report, &report.workspace.misplaced_files()?);
        if query.is_none() {
            fail_stray_folders(report, &solutions, &mut tally)?;
        }
        report::show_tally(report, &tally);
        Ok(tally.status)
    })
}

/// Cases that no solution would ever be checked against.
fn fail_stray_folders(report: &Report, solutions: &[Solution], tally: &mut Tally) -> Result<()> {
    for stray in report.workspace.stray_folders()? {
        let nearest = names::nearest(&stray.name, solutions.iter().map(|solution| &*solution.name));
        let nearest = nearest.unwrap_or_default();
        let folder = shown(&stray.testcases);
        let error =
            anyhow!("{folder} matches no solution in src/bin; the nearest name is {nearest}")
                .into();
        report::show_problem_error(report, &stray.name, &error);
        tally.add(&Findings::of_error(error));
    }
    Ok(())
}
