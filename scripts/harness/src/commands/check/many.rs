//! Checks many problems: one line for each, and then the first few failures in full.

use crate::base::console::Style;
use crate::base::interrupt;
use crate::commands::session::{Candidate, Request, Session};
use crate::problem::Problem;
use crate::problem::workspace::Solution;
use crate::report::list;
use crate::verdict::findings::{Findings, Tally};
use anyhow::Result;

const FAILURES_IN_FULL: usize = 3;

/// One that is broken does not stop the others.
pub fn check(session: &Session, solutions: &[Solution], request: &Request) -> Result<Tally> {
    let report = session.report;
    let mut tally = Tally::default();
    let mut in_full = Vec::new();
    let mut other_failures = Vec::new();
    for batch in solutions.chunks(session.builder.pool.jobs * 2) {
        for (solution, (problem, findings)) in batch.iter().zip(judge(session, batch, request)?) {
            tally.add(&findings);
            if findings.passed() || findings.is_not_started {
                continue;
            } else if in_full.len() < FAILURES_IN_FULL {
                in_full.push((&solution.name, problem, findings));
            } else {
                other_failures.push(solution.name.clone());
            }
        }
    }
    for (name, problem, findings) in &in_full {
        report.failure_in_full(name, problem.as_ref(), findings, request.layout(0));
    }
    if !other_failures.is_empty() {
        report.line("");
        let names = format!(" {}", list(&other_failures));
        report.styled(Style::Bad, &format!("{} more failed:", other_failures.len()), &names);
    }
    Ok(tally)
}

/// They are built side by side, and then judged in turn, so that none slows another down.
fn judge(
    session: &Session,
    batch: &[Solution],
    request: &Request,
) -> Result<Vec<(Option<Problem>, Findings)>> {
    let report = session.report;
    let mut problems = Vec::new();
    let mut all_findings = Vec::new();
    for solution in batch {
        let (problem, findings) = match Problem::load(session.workspace, solution) {
            Ok(problem) => (Some(problem), Findings::default()),
            Err(cause) => (None, Findings::of_setback(cause.into())),
        };
        problems.push(problem);
        all_findings.push(findings);
    }
    let prepared = session.builder.pool.map(&problems, |problem| {
        Some(Candidate::prepare(session, problem.as_ref()?, *request, None))
    });
    interrupt::fail_if_interrupted()?;
    for (index, candidate) in prepared.into_iter().enumerate() {
        if let Some(mut candidate) = candidate {
            candidate.judge_cases()?;
            candidate.search_after_cases()?;
            all_findings[index] = candidate.findings;
        }
        let (problem, findings) = (problems[index].as_ref(), &all_findings[index]);
        report.one_line(&batch[index].name, problem, findings);
        report.asides(problem, findings, request.lists_each_case);
        if let Some(problem) = problem.filter(|_| request.is_debug && findings.suite.is_some()) {
            report.for_debugger(&session.builder.keep_for_debugger(problem)?);
        }
    }
    Ok(problems.into_iter().zip(all_findings).collect())
}
