//! `scripts/copy.sh`

use super::check;
use crate::Status;
use crate::cases::Cases;
use crate::judges::{self, Judge};
use crate::pipeline::{Display, Pipeline};
use crate::pool::Pool;
use crate::problem::Problem;
use crate::process::{clipboard, signals};
use crate::report::summary::{self, Tally};
use crate::report::{self, Console, Style, shown};
use crate::submission::{self, Submission};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use std::io::{self, IsTerminal, Write};

pub const HELP: &str = "\
usage: scripts/copy.sh PROBLEM [--judge NAME] [--force]

Produces the text to paste: the file itself, with the needed parts of proconio
and itertools appended if the judge lacks them. That text is first compiled as
the judge would, run on the stored cases and held to the judge's source limit.

On a terminal it goes to the clipboard; into a pipe or a file, to standard output.

  PROBLEM       as for check.sh
  --judge NAME  atcoder, boj, codeforces, cses, dmoj, kattis, yosupo, yukicoder;
                any other is taken to have std only (default: the problem's own)
  --force       copy even though cases fail or there are none

Exit status: 0 copied, 1 the proof failed, 2 a wrong call or broken set-up.
More: docs/copy.md";

const COSTS_SHOWN: usize = 6;

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    let (mut query, mut judge, mut forces) = (None, None, false);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("judge") => {
                judge = Some(judges::by_name(&parser.value()?.string()?).context("--judge")?)
            }
            Long("force") => forces = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let mut problem = Problem::load(workspace, &super::select(workspace, query)?)?;
    problem.judge = judge.unwrap_or(problem.judge);
    let judge = problem.judge;
    let example = report::command(workspace, "copy", &["--judge", "boj"], &[&problem.name]);
    ensure!(
        judge.offers_rust,
        "{} offers no Rust. To paste elsewhere, name the site with --judge: {example}",
        judge.title
    );
    if !judge.is_known() {
        console.note(&format!(
            "the judge is unknown, so this assumes std only and {} of source; --judge names one",
            kilobytes(judge.source_limit)
        ));
    }

    Pipeline::run(workspace, console, None, |pipeline, pool| {
        match prove(pipeline, pool, &problem, forces)? {
            Ok(submission) => deliver(pipeline, &problem, &submission).map(|()| Status::Passed),
            Err((status, reason)) => {
                console.styled(Style::Bad, "nothing was copied:", &format!(" {reason}"));
                Ok(status)
            }
        }
    })
}

/// The submission, or why it must not be pasted.
fn prove(
    pipeline: &Pipeline,
    pool: &mut Pool,
    problem: &Problem,
    forces: bool,
) -> Result<Result<Submission, (Status, String)>> {
    let (console, judge) = (pipeline.console, problem.judge);
    let submission = match submission::make(pipeline, pool.runner()?, problem)? {
        Ok(submission) => submission,
        Err(errors) => {
            summary::compile_error(console, &problem.name, &errors);
            return Ok(Err((
                Status::Failed,
                format!(
                    "it does not compile as {} builds it, on edition {}",
                    judge.title, judge.edition
                ),
            )));
        }
    };
    if submission.text.len() > judge.source_limit {
        return Ok(Err((Status::Failed, too_long(&submission, judge))));
    }

    let found = Cases::find(&problem.testcases)?;
    let mut tally = Tally::default();
    if found.cases.is_empty() {
        tally.add_broken(console, &problem.name, 0, &check::no_cases(pipeline.workspace, problem)?);
    } else {
        let display = Display { verbose: false, rerun_flags: &["--as-judge"] };
        match pipeline.grader(pool.runner()?, problem, &submission.program) {
            Ok(grader) => {
                pipeline.judge(pool, problem, &grader, &found.cases, display, &mut tally)?
            }
            Err(cause) => {
                tally.add_broken(console, &problem.name, found.cases.len(), &format!("{cause:#}"))
            }
        }
    }
    summary::unrecognised_files(console, &found.unrecognised);
    tally.print(console);
    match tally.status {
        Status::Passed => {}
        _ if forces => console
            .warning("the stored cases do not vouch for this text; copying it because of --force"),
        status => {
            return Ok(Err((
                status,
                "the stored cases do not vouch for this text; --force copies it anyway".into(),
            )));
        }
    }
    Ok(Ok(submission))
}

fn too_long(submission: &Submission, judge: &Judge) -> String {
    let size = submission.text.len();
    let mut reason = format!(
        "the text has {size} bytes, over the source limit of {} on {}",
        kilobytes(judge.source_limit),
        judge.title
    );
    for (bytes, name) in
        submission.inlined.iter().flat_map(|inlined| &inlined.costs).take(COSTS_SHOWN)
    {
        reason += &format!("\n  {:>9}  {name}", kilobytes(*bytes));
    }
    reason
}

fn deliver(pipeline: &Pipeline, problem: &Problem, submission: &Submission) -> Result<()> {
    signals::check()?;
    let (console, judge, text) = (pipeline.console, problem.judge, &submission.text);
    let place = if !io::stdout().is_terminal() {
        io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
            .context("cannot write to standard output")?;
        "written to standard output".into()
    } else if let Some(tool) = clipboard::copy(text, &pipeline.scratch.unique_path("clipboard")) {
        format!("copied to the clipboard with {tool}")
    } else {
        let file = pipeline.workspace.home.join("paste").join(format!("{}.rs", problem.name));
        pipeline.scratch.publish(&file, text.as_bytes())?;
        format!("no clipboard tool worked, so it is in {}", shown(&file))
    };
    let content = match &submission.inlined {
        Some(inlined) => format!(
            "{} inlined in {}",
            inlined.crates.join(" and "),
            report::duration(inlined.time)
        ),
        None => "the file as it stands".into(),
    };
    console.line(&format!(
        "{} of {}, {content}: {place}",
        kilobytes(text.len()),
        kilobytes(judge.source_limit)
    ));
    let compiler =
        judge.rustc.map_or(String::new(), |version| format!(" (rustc {version} when last seen)"));
    console.next(&format!(
        "paste it into {}, and pick the language {}{compiler}",
        judge.title,
        judge.language()
    ));
    Ok(())
}

fn kilobytes(bytes: usize) -> String {
    format!("{} KB", (bytes as f64 / 100.0).round() / 10.0)
}
