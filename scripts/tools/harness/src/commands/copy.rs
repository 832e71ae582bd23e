//! `scripts/copy.sh`

use super::session::{Candidate, Request, Session};
use crate::base::{Status, Style, changes, disk, interrupt, kilobytes, shown};
use crate::build::{CheckError, Profile, Submission, text_as_written};
use crate::problem::{Judge, Problem, judges};
use crate::process::clipboard;
use crate::report::Report;
use crate::search::Budget;
use crate::verdict::whitespace_variants;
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
  --force       skip the search, and copy even what would be refused

Exit status: 0 copied, 1 a check failed, 2 a wrong call or broken set-up.
More: docs/copy.md";

/// What the checks before copying have found.
#[derive(Default)]
struct Checked {
    bundle: Bundle,
    is_as_written: bool,
    /// Why the text is copied only with `--force`, and the exit status without it.
    refusal: Option<(String, Status)>,
    /// What was not tried.
    caveat: Option<&'static str>,
    /// The command that shows an input which the search has warned about.
    suspicion: Option<String>,
}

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
    let solution = super::select_solution(report, query)?;
    loop {
        changes::files_read().clear();
        changes::note_read([solution.source.clone()]);
        report.take_has_warned();
        let mut problem = Problem::load(report.workspace, &solution)?;
        problem.judge = judge.unwrap_or(problem.judge);
        ensure!(
            problem.judge.offers_rust,
            "{} offers no Rust. To paste elsewhere, name the site with --judge: {}",
            problem.judge.title,
            report.command("copy", &["--judge", "boj"], &[&problem.name])
        );
        let status = Session::run(report, None, |session| copy(session, &problem, is_forced));
        if status.is_err() && interrupt::has_signal() {
            report.styled(Style::Bad, "nothing was copied:", " the checks were interrupted");
        }
        match status.context("nothing was copied")? {
            Some(status) => return Ok(status),
            None => report.note("a file was saved meanwhile, so the checks start again"),
        }
    }
}

/// Returns None if a save has made the checks out of date.
fn copy(session: &Session, problem: &Problem, is_forced: bool) -> Result<Option<Status>> {
    let report = session.report;
    let checked = check(session, problem, is_forced)?;
    interrupt::fail_if_interrupted()?;
    if changes::was_any_saved(&session.workspace.cache) {
        return Ok(None);
    }
    match &checked.refusal {
        Some((reason, _)) if is_forced => {
            report.warning(&format!("copying because of --force, though {reason}"))
        }
        Some((reason, status)) => {
            report.styled(Style::Bad, "nothing was copied:", &format!(" {reason}"));
            let force = report.command("copy", &["--force"], &[&problem.name]);
            report.line(&format!("to copy it anyway: {force}"));
            return Ok(Some(*status));
        }
        None => {}
    }
    deliver(session, problem, &checked)?;
    report.next(&next_step(problem, checked, report.take_has_warned()));
    Ok(Some(Status::Passed))
}

fn check(session: &Session, problem: &Problem, is_forced: bool) -> Result<Checked> {
    let (report, site) = (session.report, problem.judge.title);
    let submission = match session.builder.submission(problem) {
        Ok(submission) => submission,
        Err(error @ CheckError::Compile(_)) => {
            report.problem_error(&problem.name, &error);
            let edition = Profile::pasted(problem).edition;
            let reason = format!("it does not compile as {site} builds it, on edition {edition}");
            let bundle = Bundle { text: text_as_written(&problem.source)?, ..Bundle::default() };
            let refusal = Some((reason, Status::Failed));
            return Ok(Checked { bundle, is_as_written: true, refusal, ..Checked::default() });
        }
        Err(error) => return Err(error.into()),
    };
    let Submission { bundle, lints, .. } = &submission;
    if bundle.is_fallback {
        report.note("some unused code is left in, since the text did not compile without it");
    }
    if bundle.is_minified {
        report.note("your own library is minified, since the text would be too long otherwise");
    }

    let mut checked = Checked::default();
    if bundle.text.len() > problem.judge.source_limit {
        checked.refusal = Some((why_it_is_too_long(problem.judge, bundle), Status::Failed));
    } else if lints.unix_only.is_some() || lints.is_surely_too_new {
        checked.refusal = Some((format!("{site} would not compile it"), Status::Failed));
    } else {
        checked = judge_text(session, problem, &submission, is_forced)?;
    }
    report.edition_risks(problem, &submission.edition_risks);
    report.lints(problem, &submission);
    Ok(Checked { bundle: submission.bundle, is_as_written: submission.is_as_written, ..checked })
}

/// Runs the stored cases and the search.
fn judge_text(
    session: &Session,
    problem: &Problem,
    submission: &Submission,
    is_forced: bool,
) -> Result<Checked> {
    let report = session.report;
    let budget = (!is_forced).then_some(Budget::COPY);
    // The command that reruns a failure needs the judge's flags only if the source looks at them.
    let request = Request { as_judge: problem.uses_the_judges_cfg(), budget, ..Request::default() };
    let mut candidate = Candidate::prepare(session, problem, request, Some(submission));
    let mut checked = Checked::default();
    // The workspace's own build may be of a later version than the text.
    if changes::was_any_saved(&session.workspace.cache) {
        return Ok(checked);
    }
    candidate.judge_aloud()?;
    let tally = candidate.findings.tally();
    report.tally(&tally);
    if tally.status == Status::Passed {
        warn_about_the_runs(report, &candidate);
    } else {
        checked.refusal = Some(("the text has not passed".into(), tally.status));
    }
    let record = candidate.findings.record.as_ref();
    checked.suspicion = record.and_then(|record| report.look_at_suspicion(problem, record));
    checked.caveat = match record {
        Some(record) if record.is_guessed => {
            Some("only the stored cases and guessed inputs were tried")
        }
        Some(record) if record.were_the_largest_rejected => Some("the largest inputs never ran"),
        Some(record) if record.agreed > 0 => None,
        Some(record) if record.ran > 0 => Some("only the stored answers were compared"),
        _ => Some("only the stored cases were tried"),
    };
    Ok(checked)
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
    if !candidate.problem.judge.has_clean_input
        && let Some((way, name)) =
            whitespace_variants::first_failure(&solution.grader, &candidate.cases)
    {
        report.warning(&format!(
            "{name} fails if its input {way}, as a judge's file may; trim each line"
        ));
    }
    if let Some(result) = suite.results.iter().find(|result| result.wrote_stderr) {
        let advice = "a forgotten `dbg!` costs time on the judge";
        report.warning(&format!("it writes to standard error on {}; {advice}", result.name));
    }
}

fn deliver(session: &Session, problem: &Problem, checked: &Checked) -> Result<()> {
    let (text, scratch) = (&checked.bundle.text, session.builder.scratch);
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
    let content = match &checked.bundle.inlined[..] {
        _ if checked.is_as_written => "the file as it stands".into(),
        [] => "the file with those that it includes".into(),
        crates => format!("the file with {} inlined", crates.join(", ")),
    };
    let (size, limit) = (kilobytes(text.len()), kilobytes(problem.judge.source_limit));
    session.report.line(&format!("{size} of {limit}, {content}: {place}"));
    Ok(())
}

/// What is assumed, and what was not tried, take a few words at its end.
fn next_step(problem: &Problem, checked: Checked, has_warned: bool) -> String {
    if let Some(command) = checked.suspicion {
        return format!("look at the input in the warning first: {command}");
    }
    let (judge, edition) = (problem.judge, Profile::pasted(problem).edition);
    let is_a_choice = judge.editions.len() > 1 || edition != judge.edition;
    let language = if is_a_choice { format!("Rust {edition}") } else { "Rust".into() };
    let mut caveats = Vec::from_iter((!judge.is_known()).then_some("std only is assumed"));
    caveats.extend(checked.caveat);
    let caveats =
        if caveats.is_empty() { String::new() } else { format!(" ({})", caveats.join("; ")) };
    if has_warned {
        return format!("read the warning above before you submit it as {language}{caveats}");
    }
    format!("paste it into {}, and pick the language {language}{caveats}", judge.title)
}
