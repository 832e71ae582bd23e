//! `scripts/copy.sh`

use super::session::{Judged, Request, Session};
use crate::base::{Status, disk, interrupt};
use crate::build::Setback;
use crate::build::submission::{Proved, Submission};
use crate::problem::{Problem, judges};
use crate::process::clipboard;
use crate::report::{Destination, Refusal, Report};
use crate::verdict::search::Budget;
use crate::verdict::{Verdict, untidy};
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use std::io::{self, IsTerminal, Write};

pub const HELP: &str = "\
usage: scripts/copy.sh [PROBLEM] [--judge NAME] [--force]

Produces the text to paste: the file itself, with the needed parts of your own
library and of any crate that the judge lacks. That text is first compiled as
the judge would, held to its source limit, run on the cases and searched.

On a terminal it goes to the clipboard; into a pipe or a file, to standard output.

  PROBLEM       as for check.sh (default: the solution saved last)
  --judge NAME  atcoder, boj, codeforces, cses, dmoj, kattis, yosupo, yukicoder;
                any other is taken to have std only (default: the problem's own)
  --force       skip the search, and copy even though cases fail or there are none

Exit status: 0 copied, 1 the proof failed, 2 a wrong call or broken set-up.
More: docs/copy.md";

pub fn run(mut parser: lexopt::Parser, report: &Report) -> Result<Status> {
    let mut query = None;
    let mut judge = None;
    let mut is_forced = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("judge") => {
                judge = Some(judges::by_name(&parser.value()?.string()?).context("--judge")?)
            }
            Long("force") => is_forced = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let mut problem = super::select(report, query)?;
    problem.judge = judge.unwrap_or(problem.judge);
    ensure!(
        problem.judge.offers_rust,
        "{} offers no Rust. To paste elsewhere, name the site with --judge: {}",
        problem.judge.title,
        report.command("copy", &["--judge", "boj"], &[&problem.name])
    );
    report.assumptions(&problem);
    Session::run(report, None, |session| copy(session, &problem, is_forced))
}

fn copy(session: &Session, problem: &Problem, is_forced: bool) -> Result<Status> {
    let report = session.report;
    let Proved { submission, program, version_check, edition_risks } =
        match session.builder.submission(problem) {
            Ok(proved) => proved,
            Err(setback @ Setback::Compile(_)) => {
                report.setback(&problem.name, &setback);
                report.refusal(problem, Refusal::DoesNotCompile);
                return Ok(Status::Failed);
            }
            Err(setback) => return Err(anyhow::Error::from(setback).context("nothing was copied")),
        };
    report.about_the_text(&submission);
    report.edition_risks(problem, &edition_risks);
    if submission.bundle.text.len() > problem.judge.source_limit {
        report.refusal(problem, Refusal::TooLong(&submission));
        return Ok(Status::Failed);
    }

    let budget = if is_forced { None } else { Some(Budget::COPY) };
    let request = Request { as_judge: true, budget, ..Request::default() };
    let mut judged = session.prepare_with(problem, &request, |_| {
        session.with_grader(problem, submission.unit(), program)
    });
    judged.is_pasted = true;
    session.judge_aloud(&mut judged, &request, &|_| {})?;
    let has_passed = judged.findings.passed();
    if has_passed && !is_forced {
        report.next_step(problem, judged.findings.evidence.as_ref());
    }
    let tally = judged.findings.tally();
    report.tally(&tally);
    if !has_passed && !is_forced {
        report.refusal(problem, Refusal::Fails);
        return Ok(tally.status);
    } else if is_forced {
        report.forced(has_passed);
    }

    warn_about_the_runs(report, &judged);
    if let Some(check) = &version_check {
        report.about_the_compiler(problem, &submission, check);
    }
    let destination = deliver(session, problem, &submission)?;
    report.delivered(problem, &submission, destination);
    Ok(Status::Passed)
}

/// What may go wrong on the judge, though the text passes here.
fn warn_about_the_runs(report: &Report, judged: &Judged) {
    let (Some(solution), Some(suite)) = (&judged.solution, &judged.findings.suite) else { return };
    let mut accepted = Vec::from_iter(judged.cases.iter().zip(&suite.results));
    accepted.retain(|(_, result)| result.verdict == Verdict::Accepted);
    let cases: Vec<_> = accepted.iter().map(|&(case, _)| case).collect();
    for (way, case) in untidy::failures(&solution.grader, &cases) {
        report.fails_on_untidy_input(&case.name, way);
    }
    if let Some((case, _)) = accepted.iter().find(|(_, result)| result.wrote_stderr) {
        report.writes_to_stderr(&case.name);
    }
}

fn deliver(session: &Session, problem: &Problem, submission: &Submission) -> Result<Destination> {
    interrupt::fail_if_interrupted()?;
    let text = &submission.bundle.text;
    if !io::stdout().is_terminal() {
        let written = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        return written
            .map(|()| Destination::StandardOutput)
            .context("cannot write to standard output");
    }
    if let Some(tool) = clipboard::copy(text, &session.builder.scratch.unique_path("clipboard")) {
        return Ok(Destination::Clipboard { tool });
    }
    let file = session.workspace.pasted_file(&problem.name);
    disk::publish(&file, text.as_bytes())?;
    Ok(Destination::File(file))
}
