//! Checks one problem, and shows each result as soon as it is known.

use crate::base::shown;
use crate::build::{Sources, offers};
use crate::commands::session::{Check, Request, Session};
use crate::findings::Findings;
use crate::problem::{Problem, Solution};
use crate::process::Script;
use crate::report;
use anyhow::Result;

/// When to say how the search could find more.
#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    /// For the watch, which says it only once.
    Always,
    /// A user who has only stored cases is not told at every check that there is more.
    AfterASearch,
}

pub fn check(
    session: &Session,
    solution: &Solution,
    request: &Request,
    advice: Advice,
) -> Result<Findings> {
    let report = session.report;
    let problem = match Problem::load(session.workspace, solution) {
        Ok(problem) => problem,
        Err(cause) => {
            let error = cause.into();
            report::show_problem_error(report, &solution.name, &error);
            return Ok(Findings::of_error(error));
        }
    };
    let mut check = Check::prepare(session, &problem, *request, None);
    check.run_and_report()?;
    let Check { findings, built, .. } = check;
    let wants_advice =
        advice == Advice::Always || findings.record.is_some() || problem.is_a_class();
    if findings.passed()
        && request.budget.is_some()
        && wants_advice
        && let Some(advice) = report::stronger_search(report, &problem, findings.record.as_ref())
    {
        report.note_once(&advice);
    }
    if let Some(built) = built
        && findings.error.is_none()
    {
        if request.is_debug {
            report.for_debugger(&session.builder.keep_for_debugger(&problem)?);
        }
        if findings.needs_inlining && !findings.is_not_started {
            explain_pasting(session, &problem, &built.solution.program.sources);
        }
    }
    Ok(findings)
}

/// Says that the file cannot be pasted as it is, since a pass here would otherwise mislead.
fn explain_pasting(session: &Session, problem: &Problem, sources: &Sources) {
    let site = problem.judge.title;
    let copy = session.report.command(Script::Copy, &[], &[&problem.name]);
    let note = if !problem.judge.offers_rust {
        format!("{site} offers no Rust, so this file cannot be submitted there")
    } else if let Some(file) = sources.includes.first() {
        format!(
            "the solution includes {}, and a judge takes one file; for the text to paste: {copy}",
            shown(file)
        )
    } else if problem.judge.is_known() {
        let crates = offers::lacking(&session.builder.crates, problem.judge, sources).join(" or ");
        format!("{site} has no {crates}; for the text to paste: {copy}")
    } else {
        return;
    };
    session.report.note_once(&note);
}
