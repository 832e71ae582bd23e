//! `scripts/copy.sh`

mod overflow;
mod warnings;

use super::session::{Request, Session};
use crate::base::console::{Console, Style};
use crate::base::paths::shown;
use crate::base::units::kilobytes;
use crate::base::{Status, interrupt};
use crate::build::CompileError;
use crate::build::Profile;
use crate::build::submission::{Proved, Submission};
use crate::problem::Problem;
use crate::problem::judges::{self, Judge};
use crate::problem::workspace::Workspace;
use crate::process::clipboard;
use crate::report;
use crate::verdict::tally::Tally;
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use std::io::{self, IsTerminal, Write};

pub const HELP: &str = "\
usage: scripts/copy.sh [PROBLEM] [--judge NAME] [--force]

Produces the text to paste: the file itself, with the needed parts of your own
library and of any crate that the judge lacks. That text is first compiled as
the judge would, run on the cases and held to the judge's source limit.

On a terminal it goes to the clipboard; into a pipe or a file, to standard output.

  PROBLEM       as for check.sh (default: the solution saved last)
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
    let mut problem = super::select_or_saved_last(workspace, console, query)?;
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

    Session::run(workspace, console, None, |session| copy(session, &problem, forces))
}

fn copy(session: &Session, problem: &Problem, forces: bool) -> Result<Status> {
    let (console, judge) = (session.console, problem.judge);
    let refuse = |status, reason: &str| {
        console.styled(Style::Bad, "nothing was copied:", &format!(" {reason}"));
        Ok(status)
    };
    let Proved { submission, program, version_check } = match session.builder.submission(problem) {
        Ok(proved) => proved,
        Err(cause) if cause.is::<CompileError>() => {
            session.report.setback(&problem.name, &cause);
            let reason = format!(
                "it does not compile as {} builds it, on edition {}",
                judge.title,
                Profile::as_judge(problem).edition
            );
            return refuse(Status::Failed, &reason);
        }
        Err(cause) => return Err(cause.context("nothing was copied")),
    };
    if submission.bundle.is_fallback {
        console.note("the tightest cut did not compile, so more of the inlined code is kept");
    }
    if submission.bundle.text.len() > judge.source_limit {
        return refuse(Status::Failed, &too_long(&submission, judge));
    }

    let (mut tally, request) = (Tally::default(), Request { as_judge: true, ..Request::default() });
    let prepared = session.prepare_with(problem, &request, |_| {
        session.contender(problem, submission.unit(), program)
    });
    let judged = session.judge(prepared, &request, &mut tally)?;
    if let Some(judged) = judged.as_ref().filter(|_| tally.status == Status::Passed) {
        overflow::look_for(session, problem, judged, &mut tally)?;
    }
    session.report.tally(&tally);
    const DOUBT: &str = "the cases do not vouch for this text";
    match tally.status {
        Status::Passed if problem.header.input_block.is_none() => console.note(
            "only the stored cases vouch for this text; an input block would add the extremes (docs/input-block.md)",
        ),
        Status::Passed => {}
        _ if forces => console.warning(&format!("{DOUBT}; copying it because of --force")),
        status => return refuse(status, &format!("{DOUBT}; --force copies it anyway")),
    }
    if let Some(judged) = &judged {
        warnings::about_the_runs(session, judged)?;
    }
    warnings::about_the_compiler(session, problem, &submission, version_check.as_ref());
    deliver(session, problem, &submission).map(|()| Status::Passed)
}

fn too_long(submission: &Submission, judge: &Judge) -> String {
    let size = submission.bundle.text.len();
    let mut reason = format!(
        "the text has {size} bytes, over the source limit of {} on {}",
        kilobytes(judge.source_limit),
        judge.title
    );
    for (bytes, name) in submission.bundle.costs.iter().take(COSTS_SHOWN) {
        reason += &format!("\n  {:>9}  {name}", kilobytes(*bytes));
    }
    reason
}

fn deliver(session: &Session, problem: &Problem, submission: &Submission) -> Result<()> {
    interrupt::fail_if_interrupted()?;
    let (console, judge, text) = (session.console, problem.judge, &submission.bundle.text);
    let place = if !io::stdout().is_terminal() {
        io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
            .context("cannot write to standard output")?;
        "written to standard output".into()
    } else if let Some(tool) =
        clipboard::copy(text, &session.builder.scratch.unique_path("clipboard"))
    {
        format!("copied to the clipboard with {tool}")
    } else {
        let file = session.workspace.pasted_file(&problem.name);
        session.builder.scratch.publish(&file, text.as_bytes())?;
        format!("no clipboard tool worked, so it is in {}", shown(&file))
    };
    let content = match &submission.bundle.inlined[..] {
        _ if submission.is_as_written => "the file as it stands".into(),
        [] => "the file with those that it includes".into(),
        crates => format!("the file with {} inlined", crates.join(", ")),
    };
    console.line(&format!(
        "{} of {}, {content}: {place}",
        kilobytes(text.len()),
        kilobytes(judge.source_limit)
    ));
    let edition = Profile::as_judge(problem).edition;
    let language = if judge.editions.len() > 1 { format!("Rust {edition}") } else { "Rust".into() };
    console.next(&format!("paste it into {}, and pick the language {language}", judge.title));
    Ok(())
}
