//! `scripts/check.sh`

mod watch;

use super::session::{Request, Session};
use crate::base::console::Console;
use crate::base::paths::{has_extension, shown, visible_entries};
use crate::base::{Status, interrupt, names};
use crate::build::Sources;
use crate::problem::Problem;
use crate::problem::workspace::{Solution, Workspace};
use crate::report;
use crate::verdict::tally::Tally;
use anyhow::{Result, anyhow};
use lexopt::prelude::*;

pub const HELP: &str = "\
usage: scripts/check.sh [PROBLEM [CASE...]] [--watch] [--debug] [--as-judge] [-v] [-j N]

Builds a solution, runs it on testcases/<problem>/*.in and compares with *.out.
With no argument it checks every solution.

  PROBLEM        a name in src/bin, part of some (410a, abc410), or a file's path
  CASE           a case's name, part of one (edge), or a path to its file;
                 a single case is shown whole, with its standard error
  --watch        judge again at each save (default: the solution saved last)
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

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    let (mut query, mut jobs, mut cases) = (None, None, Vec::new());
    let (mut request, mut watches) =
        (Request { shows_a_named_case: true, ..Request::default() }, false);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('v') | Long("verbose") => request.lists_each_case = true,
            Short('j') | Long("jobs") => jobs = Some(super::number(&mut parser, "-j", 1..=256)?),
            Long("watch") => watches = true,
            Long("debug") => request.is_debug = true,
            Long("as-judge") => request.as_judge = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            Value(case) => cases.push(case.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    // These two are asked for to learn how a build like the judge's behaves.
    let may_hurry = !request.as_judge && !request.lists_each_case;
    let request = Request { cases: &cases, may_hurry, ..request };
    if watches {
        return watch::Watch { workspace, console, query: query.as_deref(), jobs, request }.run();
    }
    let solutions = workspace.select_all(query.as_deref())?;
    // A quick build pays for the file that is being edited, and not for a whole collection.
    let request = Request { may_hurry: may_hurry && solutions.len() == 1, ..request };
    Session::run(workspace, console, jobs, |session| {
        let mut tally = check(session, &solutions, &request)?;
        if query.is_none() {
            check_for_strays(session, &solutions, &mut tally)?;
        }
        session.report.tally(&tally);
        Ok(tally.status)
    })
}

/// Reports on each solution. One that is broken does not stop the others.
fn check(session: &Session, solutions: &[Solution], request: &Request) -> Result<Tally> {
    let (mut tally, pool) = (Tally::default(), session.builder.pool);
    for batch in solutions.chunks(pool.jobs * 2) {
        let mut problems = Vec::new();
        for solution in batch {
            match Problem::load(session.workspace, solution) {
                Ok(problem) => problems.push(problem),
                Err(cause) => session.setback(&solution.name, 0, &cause, &mut tally),
            }
        }
        let problems: Vec<_> = problems.iter().collect();
        let prepared = pool.map(&problems, |problem| Ok(session.prepare(problem, request)))?;
        interrupt::fail_if_interrupted()?;
        for (problem, prepared) in problems.into_iter().zip(prepared) {
            if let Some(judged) = session.judge(prepared, request, &mut tally)? {
                if request.is_debug {
                    session.offer_to_debugger(problem)?;
                }
                note_what_the_judge_lacks(session, problem, &judged.contender.program.sources);
            }
        }
    }
    Ok(tally)
}

/// Cases that no solution would ever be checked against.
fn check_for_strays(session: &Session, solutions: &[Solution], tally: &mut Tally) -> Result<()> {
    let entries = visible_entries(&session.workspace.root.join("testcases"))?;
    if let Some(file) = entries.iter().find(|entry| has_extension(entry, "in")) {
        let warning = format!("{} is not run: cases go in testcases/<problem>/", shown(file));
        session.console.warning(&warning);
    }
    for stray in session.workspace.stray_folders()? {
        let nearest = names::nearest(&stray.name, solutions.iter().map(|solution| &*solution.name));
        let cause = anyhow!(
            "{} matches no solution in src/bin; the nearest name is {}",
            shown(&stray.testcases),
            nearest.unwrap_or_default()
        );
        session.setback(&stray.name, 0, &cause, tally);
    }
    Ok(())
}

/// A pass here would mislead without this.
fn note_what_the_judge_lacks(session: &Session, problem: &Problem, sources: &Sources) {
    let judge = problem.judge;
    let (crates, files) = (session.builder.lacking(judge, sources), sources.includes.first());
    let copy = report::command(session.workspace, "copy", &[], &[&problem.name]);
    let lack = match (crates.join(" or "), files) {
        (crates, None) if crates.is_empty() => return,
        _ if !judge.offers_rust => {
            return session.console.note(&format!(
                "{} offers no Rust, so this file cannot be submitted there",
                judge.title
            ));
        }
        (_, Some(file)) => {
            format!("the solution includes {}, and a judge takes one file", shown(file))
        }
        (crates, None) if judge.is_known() => format!("{} has no {crates}", judge.title),
        (crates, None) => format!("the judge is unknown and may not have {crates}"),
    };
    session.console.note(&format!("{lack}; paste from {copy}"));
}
