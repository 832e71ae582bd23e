//! Checks many problems: one line for each, and then the first few failures in full.

use crate::base::Style;
use crate::build::CheckError;
use crate::commands::session::{Check, Request, Session};
use crate::findings::{Findings, Tally};
use crate::problem::{Problem, Solution};
use crate::report::{self, list};
use anyhow::{Result, anyhow};

const FAILURES_IN_FULL: usize = 3;

/// What became of one solution.
enum Checked<'a> {
    Loaded(Box<Check<'a>>),
    /// Its source or its header cannot be read.
    Unreadable(Box<Findings>),
}

/// Checks each solution. One that is broken does not stop the others.
pub fn check(session: &Session, solutions: &[Solution], request: &Request) -> Result<Tally> {
    let report = session.report;
    let pool = session.builder.pool;
    let problems: Vec<_> = solutions
        .iter()
        .map(|solution| (&solution.name, Problem::load(session.workspace, solution)))
        .collect();
    let mut tally = Tally::default();
    let mut in_full = Vec::new();
    let mut other_failures = Vec::new();
    for batch in problems.chunks(pool.jobs * 2) {
        // They are built side by side, and then judged in turn, so that none slows another down.
        let prepared = pool.map(batch, |(_, problem)| match problem {
            Ok(problem) => Checked::Loaded(Check::prepare(session, problem, *request, None).into()),
            Err(cause) => Checked::Unreadable(
                Findings::of_error(CheckError::Broken(anyhow!("{cause:#}"))).into(),
            ),
        });
        session.interrupt.fail_if_pending()?;
        for ((name, _), mut checked) in batch.iter().zip(prepared) {
            judge_and_list(session, name, &mut checked, request)?;
            let findings = checked.findings();
            tally.add(findings);
            if findings.passed() || findings.is_not_started {
                continue;
            } else if in_full.len() < FAILURES_IN_FULL {
                in_full.push((name, checked));
            } else {
                other_failures.push(name.to_string());
            }
        }
    }
    for (name, checked) in &in_full {
        match checked {
            Checked::Loaded(check) => check.with_layout(|layout| {
                report::show_failure_in_full(
                    report,
                    name,
                    Some(check.problem),
                    &check.findings,
                    layout,
                )
            }),
            Checked::Unreadable(findings) => {
                report::show_failure_in_full(report, name, None, findings, request.layout(0))
            }
        }
    }
    if !other_failures.is_empty() {
        report.line("");
        let names = format!(" {}", list(&other_failures));
        report.styled(Style::Bad, &format!("{} more failed:", other_failures.len()), &names);
    }
    Ok(tally)
}

fn judge_and_list(
    session: &Session,
    name: &str,
    checked: &mut Checked,
    request: &Request,
) -> Result<()> {
    let report = session.report;
    let Checked::Loaded(check) = checked else {
        report::show_one_line(report, name, None, checked.findings());
        return Ok(());
    };
    check.judge_cases()?;
    check.search_if_passed()?;
    report::show_one_line(report, name, Some(check.problem), &check.findings);
    check.with_layout(|layout| {
        report::show_below_one_line(report, check.problem, &check.findings, layout)
    });
    if request.is_debug && check.findings.suite.is_some() {
        report.for_debugger(&session.builder.keep_for_debugger(check.problem)?);
    }
    Ok(())
}

impl Checked<'_> {
    fn findings(&self) -> &Findings {
        match self {
            Self::Loaded(check) => &check.findings,
            Self::Unreadable(findings) => findings,
        }
    }
}
