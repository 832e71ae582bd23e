//! All that was found about a problem, in full or in one line.

use super::cases::{show_each_case, show_failures, show_suite};
use super::errors::{show_error, show_problem_error};
use super::search::{show_record, show_search_warnings};
use super::{Layout, Report, cases};
use crate::base::{Status, Style, count, crop, shown};
use crate::build::CheckError;
use crate::findings::{Findings, ProblemStatus, Tally};
use crate::problem::Problem;
use crate::search::End;
use std::path::PathBuf;

const REASON_WIDTH: usize = 100;
const MISPLACED_SHOWN: usize = 3;

/// What the stored cases showed.
pub fn show_verdict(report: &Report, problem: &Problem, findings: &Findings, layout: Layout) {
    match &findings.suite {
        _ if findings.is_not_started => {
            show_one_line(report, &problem.name, Some(problem), findings)
        }
        Some(suite) => {
            let is_known = problem.judge.is_known();
            let paste = if is_known { "" } else { where_to_paste_from(problem, findings) };
            report.styled(Style::Bold, &problem.name, &(cases::headline(problem, suite) + paste));
            show_suite(report, problem, suite, layout);
        }
        None if findings.error.is_none() => {
            report.styled(Style::Bold, &problem.name, "   no stored cases")
        }
        None => {}
    }
}

/// What came after the stored cases.
pub fn show_conclusion(report: &Report, problem: &Problem, findings: &Findings, layout: Layout) {
    if let Some(record) = &findings.record {
        show_record(report, problem, record, layout);
    }
    if let Some(passed) = &findings.reused_search {
        report.line("  searched already, and nothing has changed since:");
        for line in &passed.summary {
            report.line(line);
        }
    }
    match &findings.error {
        Some(error) if findings.suite.is_some() || findings.record.is_some() => {
            show_error(report, error)
        }
        Some(error) => show_problem_error(report, &problem.name, error),
        None => {}
    }
    show_warnings(report, findings);
}

/// Prints the one line that a problem gets when many are checked.
pub fn show_one_line(report: &Report, name: &str, problem: Option<&Problem>, findings: &Findings) {
    let status = findings.status();
    let reason = |error: &CheckError| {
        format!("   {}", crop::start(error.headline().as_bytes(), REASON_WIDTH))
    };
    let end = findings.record.as_ref().and_then(|record| record.end.as_ref());
    let mut line = match (&findings.error, end, problem.zip(findings.suite.as_ref())) {
        _ if matches!(status, ProblemStatus::NotStarted | ProblemStatus::DoesNotCompile) => {
            String::new()
        }
        (Some(error), ..) => reason(error),
        (_, Some(End::HelperBroke(fault)), _) => reason(&fault.cause),
        (_, Some(End::Failed(failure)), _) => format!("   on {}", failure.origin.description()),
        (.., Some((problem, suite))) => cases::headline(problem, suite),
        (.., None) => String::new(),
    };
    if !findings.passed() {
        return report.styled(style(status), &format!("{name}   {}", status.word()), &line);
    }
    if let Some(record) = findings.record.as_ref().filter(|record| record.counts.boundaries > 0) {
        line += &format!("   {} ran", count(record.counts.boundaries, "boundary input"));
    }
    line.extend(problem.map(|problem| where_to_paste_from(problem, findings)));
    report.styled(Style::Bold, name, &line);
}

/// Explains one problem's failure, below the lines of all the problems.
pub fn show_failure_in_full(
    report: &Report,
    name: &str,
    problem: Option<&Problem>,
    findings: &Findings,
    layout: Layout,
) {
    report.line("");
    if let Some(error) = &findings.error {
        return show_problem_error(report, name, error);
    }
    report.styled(Style::Bold, name, "");
    let Some(problem) = problem else { return };
    if let Some(record) = &findings.record {
        show_record(report, problem, record, layout);
    } else if let Some(suite) = &findings.suite {
        show_failures(report, problem, &suite.results, layout);
    }
}

/// Prints the warnings and details that follow a problem's one line.
pub fn show_below_one_line(
    report: &Report,
    problem: &Problem,
    findings: &Findings,
    layout: Layout,
) {
    if let Some(suite) = &findings.suite
        && layout.lists_each_case
    {
        show_each_case(report, suite);
    }
    if let Some(record) = &findings.record
        && record.end.is_none()
    {
        show_search_warnings(report, problem, record, layout);
    }
    show_warnings(report, findings);
}

pub fn show_warnings(report: &Report, findings: &Findings) {
    for warning in &findings.warnings {
        report.warning(warning);
    }
    for note in &findings.notes {
        report.note_once(note);
    }
}

pub fn show_misplaced_files(report: &Report, files: &[(PathBuf, PathBuf)]) {
    for (file, place) in files.iter().take(MISPLACED_SHOWN) {
        report.warning(&format!("{} is not run; it belongs at {}", shown(file), shown(place)));
    }
    if files.len() > MISPLACED_SHOWN {
        let more = count(files.len() - MISPLACED_SHOWN, "more file");
        report.line(&format!("and {more} like it"));
    }
}

pub fn show_tally(report: &Report, tally: &Tally) {
    let (style, rest) = match tally.status {
        Status::Passed if tally.has_guessed_difference => {
            (Style::Caution, "; a difference on a guessed input is waiting to be checked")
        }
        Status::Passed => (Style::Good, ""),
        Status::Failed | Status::Broken => (Style::Bad, ""),
    };
    report.styled(style, &format!("{} passed, {} failed", tally.passed, tally.failed), rest);
}

fn style(status: ProblemStatus) -> Style {
    match status {
        ProblemStatus::Judged(verdict) => cases::style(verdict),
        ProblemStatus::DoesNotCompile => Style::Bad,
        ProblemStatus::NotStarted => Style::Caution,
    }
}

/// An unknown judge may lack any crate, which is too ordinary for a line of its own.
fn where_to_paste_from(problem: &Problem, findings: &Findings) -> &'static str {
    let needs_copy = findings.needs_inlining && findings.passed() && problem.judge.offers_rust;
    if needs_copy { "   paste from copy.sh" } else { "" }
}
