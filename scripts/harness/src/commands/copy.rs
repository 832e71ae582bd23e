//! `scripts/copy.sh`

use super::session::{Candidate, Request, Session};
use crate::base::console::Style;
use crate::base::paths::shown;
use crate::base::units::kilobytes;
use crate::base::{Status, disk, interrupt};
use crate::build::submission::Submission;
use crate::build::{Profile, Setback};
use crate::problem::Problem;
use crate::problem::judges::{self, Judge};
use crate::process::{both, clipboard};
use crate::report::Report;
use crate::verdict::search::Budget;
use crate::verdict::{Verdict, untidy};
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use std::io::{self, IsTerminal, Write};
use wire::Bundle;

const COSTS_SHOWN: usize = 6;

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
    if let Some(edition) = problem.header.edition.filter(|it| !problem.judge.takes_edition(it)) {
        report.warning(&format!(
            "{} is not known to have edition {edition}; to prove the text on {}, take `edition:` out of the header",
            problem.judge.title, problem.judge.edition
        ));
    }
    Session::run(report, None, |session| copy(session, &problem, is_forced))
}

fn copy(session: &Session, problem: &Problem, is_forced: bool) -> Result<Status> {
    let (report, builder) = (session.report, session.builder);
    // The search needs it next.
    let checked = builder.solution(&problem.source, Profile::beside_pasted(problem));
    let (proved, _) =
        both(|| builder.submission(problem), || is_forced || builder.build(&checked).is_ok());
    let submission = match proved {
        Ok(submission) => submission,
        Err(setback @ Setback::Compile(_)) => {
            report.setback(&problem.name, &setback);
            let (judge, edition) = (problem.judge.title, Profile::as_judge(problem).edition);
            let reason = format!("it does not compile as {judge} builds it, on edition {edition}");
            return refuse(report, &reason, Status::Failed);
        }
        Err(setback) => return Err(anyhow::Error::from(setback).context("nothing was copied")),
    };
    if submission.bundle.is_fallback {
        report.note("the tightest cut did not compile, so more of the inlined code is kept");
    }
    if submission.bundle.is_minified {
        report.note("your own library is minified, since the text would be too long otherwise");
    }
    report.edition_risks(problem, &submission.edition_risks);
    if submission.bundle.text.len() > problem.judge.source_limit {
        return refuse(
            report,
            &why_it_is_too_long(problem.judge, &submission.bundle),
            Status::Failed,
        );
    }

    let budget = (!is_forced).then_some(Budget::COPY);
    let request = Request { as_judge: true, budget, ..Request::default() };
    let mut candidate = Candidate::prepare(session, problem, request, Some(&submission));
    candidate.judge_aloud(&|_| {})?;
    let tally = candidate.findings.tally();
    report.tally(&tally);
    if tally.status != Status::Passed && !is_forced {
        return refuse(report, "the text has not passed; --force copies it anyway", tally.status);
    } else if tally.status != Status::Passed {
        report.warning("the text has not passed; copying it because of --force");
    }
    warn_about_the_runs(report, &candidate);
    report.lints(problem, &submission);
    deliver(session, problem, &submission)?;
    report.next(&next_step(report, &candidate));
    Ok(Status::Passed)
}

fn refuse(report: &Report, reason: &str, status: Status) -> Result<Status> {
    report.styled(Style::Bad, "nothing was copied:", &format!(" {reason}"));
    Ok(status)
}

fn why_it_is_too_long(judge: &Judge, bundle: &Bundle) -> String {
    let (size, limit, site) = (bundle.text.len(), kilobytes(judge.source_limit), judge.title);
    let hint = if judge.is_known() { "" } else { ", as is assumed; --judge names one" };
    let mut reason =
        format!("the text has {size} bytes, over the source limit of {limit} on {site}{hint}");
    for (bytes, name) in bundle.costs.iter().take(COSTS_SHOWN) {
        reason += &format!("\n  {:>9}  {name}", kilobytes(*bytes));
    }
    reason
}

/// What may go wrong on the judge, though the text passes here.
fn warn_about_the_runs(report: &Report, candidate: &Candidate) {
    let (Some(solution), Some(suite)) = (&candidate.solution, &candidate.findings.suite) else {
        return;
    };
    let results = candidate.cases.iter().zip(&suite.results);
    let accepted = results.filter(|(_, result)| result.verdict == Verdict::Accepted);
    let cases = Vec::from_iter(accepted.clone().map(|(case, _)| case));
    for (way, name) in untidy::failures(&solution.grader, &cases) {
        let advice = "as a judge's file may; trim each line";
        report.warning(&format!("{name} fails if its input {way}, {advice}"));
    }
    if let Some((case, _)) = accepted.clone().find(|(_, result)| result.wrote_stderr) {
        let advice = "a forgotten `dbg!` costs time on the judge";
        report.warning(&format!("it writes to standard error on {}; {advice}", case.name));
    }
}

fn deliver(session: &Session, problem: &Problem, submission: &Submission) -> Result<()> {
    interrupt::fail_if_interrupted()?;
    let (text, scratch) = (&submission.bundle.text, session.builder.scratch);
    let place = if !io::stdout().is_terminal() {
        let written = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        written.context("cannot write to standard output")?;
        "written to standard output".into()
    } else if let Some(tool) = clipboard::copy(text, &scratch.unique_path("clipboard")) {
        format!("copied to the clipboard with {tool}")
    } else {
        let file = session.workspace.pasted_file(&problem.name);
        disk::publish(&file, text.as_bytes())?;
        format!("no clipboard tool worked, so it is in {}", shown(&file))
    };
    let content = match &submission.bundle.inlined[..] {
        _ if submission.is_as_written => "the file as it stands".into(),
        [] => "the file with those that it includes".into(),
        crates => format!("the file with {} inlined", crates.join(", ")),
    };
    let (size, limit) = (kilobytes(text.len()), kilobytes(problem.judge.source_limit));
    session.report.line(&format!("{size} of {limit}, {content}: {place}"));
    Ok(())
}

/// What is assumed, and what was not tried, take a few words at its end.
fn next_step(report: &Report, Candidate { problem, findings, .. }: &Candidate) -> String {
    let record = findings.record.as_ref();
    if let Some(command) = record.and_then(|it| report.look_at_suspicion(problem, it)) {
        return format!("look at the input in the warning first: {command}");
    }
    let (judge, edition) = (problem.judge, Profile::as_judge(problem).edition);
    let is_a_choice = judge.editions.len() > 1 || edition != judge.edition;
    let language = if is_a_choice { format!("Rust {edition}") } else { "Rust".into() };
    let mut caveats = Vec::from_iter((!judge.is_known()).then_some("std only is assumed"));
    match record {
        Some(record) if record.agreed > 0 => {}
        Some(record) if record.ran > 0 => caveats.push("only the stored answers were compared"),
        _ => caveats.push("only the stored cases were tried"),
    }
    let caveats =
        if caveats.is_empty() { String::new() } else { format!(" ({})", caveats.join("; ")) };
    format!("paste it into {}, and pick the language {language}{caveats}", judge.title)
}
