//! Checks one problem, and shows each result as soon as it is known.

use crate::commands::session::{Judged, Request, Session};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Solution;
use crate::verdict::findings::{Findings, Tally};
use anyhow::Result;

pub struct Checked {
    pub tally: Tally,
    /// Whether copy.sh would have to inline something.
    pub needs_inlining: bool,
}

/// The watch gives `show_contest`, which is called under each verdict.
pub fn check(
    session: &Session,
    solution: &Solution,
    request: &Request,
    show_contest: Option<&dyn Fn()>,
) -> Result<Checked> {
    let (report, builder) = (session.report, session.builder);
    let problem = match Problem::load(session.workspace, solution) {
        Ok(problem) => problem,
        Err(cause) => {
            let setback = cause.into();
            report.setback(&solution.name, &setback);
            return Ok(Checked {
                tally: Findings::of_setback(setback).tally(),
                needs_inlining: false,
            });
        }
    };
    let is_watched = show_contest.is_some();
    let show_contest = show_contest.unwrap_or(&|| {});
    let mut judged = session.prepare(&problem, request);
    session.judge_aloud(&mut judged, request, &|judged| {
        // The search takes a while, and may then bring a verdict of its own.
        if judged.findings.passed() {
            show_contest();
        }
    })?;
    let Judged { findings, solution, .. } = &judged;
    let tally = findings.tally();
    if !findings.passed() {
        show_contest();
    } else if request.budget.is_some() {
        // Whoever has only cases is not told at every check that there is more to have.
        let has_brute = !matches!(Role::BruteForce.find(&problem), Ok(None));
        if findings.evidence.is_some() || has_brute || is_watched {
            report.next_step(&problem, findings.evidence.as_ref());
        }
    }

    let sources =
        solution.as_ref().map(|it| &it.program.sources).filter(|_| findings.setback.is_none());
    let Some(sources) = sources else { return Ok(Checked { tally, needs_inlining: false }) };
    if request.is_debug {
        report.for_debugger(&builder.keep_for_debugger(&problem)?);
    }
    let needs_inlining = findings.needs_inlining;
    if needs_inlining && !findings.is_not_started {
        report.cannot_be_pasted(&problem, &builder.lacking(problem.judge, sources), sources);
    }
    Ok(Checked { tally, needs_inlining })
}
