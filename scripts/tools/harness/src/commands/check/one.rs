//! Checks one problem, and shows each result as soon as it is known.

use crate::base::shown;
use crate::build::Sources;
use crate::commands::session::{Candidate, Request, Session};
use crate::findings::Findings;
use crate::problem::{Problem, Solution};
use anyhow::Result;

pub fn check(
    session: &Session,
    solution: &Solution,
    request: &Request,
    is_watched: bool,
) -> Result<Findings> {
    let report = session.report;
    let problem = match Problem::load(session.workspace, solution) {
        Ok(problem) => problem,
        Err(cause) => {
            let error = cause.into();
            report.problem_error(&solution.name, &error);
            return Ok(Findings::of_error(error));
        }
    };
    let mut candidate = Candidate::prepare(session, &problem, *request, None);
    candidate.judge_aloud()?;
    let Candidate { findings, solution, .. } = candidate;
    if findings.passed() && request.budget.is_some() {
        // A user who has only stored cases is not told at every check that there is more.
        let is_wanted = is_watched || findings.record.is_some();
        if let Some(advice) =
            report.stronger_search(&problem, findings.record.as_ref()).filter(|_| is_wanted)
        {
            report.note_once(&advice);
        }
    }
    if let Some(solution) = solution.filter(|_| findings.error.is_none()) {
        if request.is_debug {
            report.for_debugger(&session.builder.keep_for_debugger(&problem)?);
        }
        if findings.needs_inlining && !findings.is_not_started {
            explain_pasting(session, &problem, &solution.program.sources);
        }
    }
    Ok(findings)
}

/// Says that the file cannot be pasted as it is, since a pass here would otherwise mislead.
fn explain_pasting(session: &Session, problem: &Problem, sources: &Sources) {
    let (title, copy) =
        (problem.judge.title, session.report.command("copy", &[], &[&problem.name]));
    session.report.note_once(&match sources.includes.first() {
        _ if !problem.judge.offers_rust => {
            format!("{title} offers no Rust, so this file cannot be submitted there")
        }
        Some(file) => format!(
            "the solution includes {}, and a judge takes one file; for the text to paste: {copy}",
            shown(file)
        ),
        None if problem.judge.is_known() => {
            let crates = session.builder.lacking(problem.judge, sources).join(" or ");
            format!("{title} has no {crates}; for the text to paste: {copy}")
        }
        None => return,
    });
}
