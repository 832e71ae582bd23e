//! Checks many problems: one line for each, and then the first few failures in full.

use crate::base::{Style, interrupt};
use crate::commands::session::{Candidate, Request, Session};
use crate::findings::{Findings, Tally};
use crate::problem::{Problem, Solution};
use crate::report::list;
use anyhow::{Result, anyhow};

const FAILURES_IN_FULL: usize = 3;

/// Checks each solution. One that is broken does not stop the others.
pub fn check(session: &Session, solutions: &[Solution], request: &Request) -> Result<Tally> {
    let report = session.report;
    let mut tally = Tally::default();
    let mut in_full = Vec::new();
    let mut other_failures = Vec::new();
    let all =
        Vec::from_iter(solutions.iter().map(|it| (&it.name, Problem::load(session.workspace, it))));
    for batch in all.chunks(session.builder.pool.jobs * 2) {
        // They are built side by side, and then judged in turn, so that none slows another down.
        let prepared = session.builder.pool.map(batch, |(_, problem)| {
            Some(Candidate::prepare(session, problem.as_ref().ok()?, *request, None))
        });
        interrupt::fail_if_interrupted()?;
        for ((name, loaded), candidate) in batch.iter().zip(prepared) {
            let (problem, findings) = (loaded.as_ref().ok(), judge(candidate, loaded)?);
            report.one_line(name, problem, &findings);
            report.asides(problem, &findings, request.lists_each_case);
            if let Some(problem) = problem.filter(|_| request.is_debug && findings.suite.is_some())
            {
                report.for_debugger(&session.builder.keep_for_debugger(problem)?);
            }
            tally.add(&findings);
            if findings.passed() || findings.is_not_started {
                continue;
            } else if in_full.len() < FAILURES_IN_FULL {
                in_full.push((name, problem, findings));
            } else {
                other_failures.push(name.to_string());
            }
        }
    }
    for (name, problem, findings) in &in_full {
        report.failure_in_full(name, *problem, findings, request.layout(0));
    }
    if !other_failures.is_empty() {
        report.line("");
        let names = format!(" {}", list(&other_failures));
        report.styled(Style::Bad, &format!("{} more failed:", other_failures.len()), &names);
    }
    Ok(tally)
}

fn judge(candidate: Option<Candidate>, loaded: &Result<Problem>) -> Result<Findings> {
    if let Err(cause) = loaded {
        return Ok(Findings::of_error(anyhow!("{cause:#}").into()));
    }
    let mut candidate = candidate.expect("each problem that loads has one");
    candidate.judge_cases()?;
    candidate.search_after_cases()?;
    Ok(candidate.findings)
}
