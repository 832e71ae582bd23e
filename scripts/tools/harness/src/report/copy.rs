//! The lines of a pasted text that the judge may refuse, or read in another way.

use super::Report;
use super::errors::{show_compile_error, show_runtime_error};
use crate::base::{crop, shown};
use crate::build::{EditionRisk, OldCompiler, Portability, Profile, Submission};
use crate::problem::Problem;

const FINDINGS_SHOWN: usize = 8;
const CODE_WIDTH: usize = 100;

pub fn show_edition_risks(report: &Report, problem: &Problem, risks: &[EditionRisk]) {
    let Some(EditionRisk { edition, .. }) = risks.first() else { return };
    let pasted = Profile::pasted(problem).edition;
    let mut warning = format!(
        "your library is on edition {edition}, and these lines of it may mean something else on {pasted}"
    );
    if problem.judge.editions.contains(&edition.as_str()) {
        warning += &format!("; `//! edition: {edition}` keeps the meaning");
    }
    report.warning(&warning);
    for EditionRisk { code, message, .. } in risks.iter().take(FINDINGS_SHOWN) {
        report.line(&format!("  {}\n      {message}", crop::start(code.as_bytes(), CODE_WIDTH)));
    }
}

/// Says nothing if the checks have found nothing.
pub fn show_lints(report: &Report, problem: &Problem, submission: &Submission) {
    let site = problem.judge.title;
    if let Some(&line) = submission.lints.partial_io.first() {
        let place = place_in_text(report, problem, submission, line);
        report.warning(&format!(
            "{place}: this call may write or read only a part; use `write_all`, or `read_exact`"
        ));
    }
    for &(what, line) in &submission.lints.unportable {
        let place = place_in_text(report, problem, submission, line);
        match what {
            Portability::UnixModule => show_compile_error(
                report,
                &format!("{place}: {site} runs Windows, where this does not compile"),
            ),
            Portability::DeviceFile => show_runtime_error(
                report,
                &format!(
                    "{place}: {site} runs Windows, which has no such file; use `std::io::stdin()` and `stdout()`"
                ),
            ),
            Portability::Thread => show_runtime_error(
                report,
                &format!(
                    "{place}: {site} forbids threads; its main stack is large, so recursion needs none"
                ),
            ),
            Portability::OnlyForWindows => report.warning(&format!(
                "{place}: {site} runs Windows, and this was not compiled for Windows"
            )),
        }
    }
    if let Some(version) = problem.judge.rustc
        && !submission.lints.too_new.is_empty()
    {
        show_too_new(report, problem, submission, version);
    }
}

fn show_too_new(report: &Report, problem: &Problem, submission: &Submission, version: &str) {
    let lints = &submission.lints;
    let headline = format!(
        "{} had Rust {version} when last seen, which lacks what these lines use:",
        problem.judge.title
    );
    if lints.is_surely_too_new {
        show_compile_error(report, &headline)
    } else {
        report.warning(&headline)
    }
    let (first, rest) = lints.too_new.split_at(lints.too_new.len().min(FINDINGS_SHOWN));
    for found in first {
        let what = found.snippet.as_ref().map_or(String::new(), |snippet| format!(" `{snippet}`:"));
        report.line(&format!(
            "  {}:{what} {}",
            place_in_text(report, problem, submission, found.line),
            found.reason
        ));
    }
    if !rest.is_empty() {
        let mut lines: Vec<_> = rest.iter().map(|found| found.line.to_string()).collect();
        lines.dedup();
        report.line(&format!("  and on lines {}", lines.join(", ")));
    }
    if lints.old_compiler == OldCompiler::Ran {
        report.line(&format!("checked with rustc {version} itself"));
    } else if lints.is_surely_too_new {
        report.line(&format!(
            "Rust {version} itself was not run; for the full check: {}",
            how_to_install(version)
        ));
    }
}

/// A line past the solution's own is in the inlined code.
fn place_in_text(
    report: &Report,
    problem: &Problem,
    submission: &Submission,
    line: usize,
) -> String {
    if submission.source == problem.source && line > problem.text.lines().count() {
        format!("{}:{line}", shown(&report.workspace.inlined_file(&problem.name)))
    } else {
        format!("{}:{line}", shown(&submission.source))
    }
}

pub fn how_to_install(version: &str) -> String {
    format!("rustup toolchain install {version} --profile minimal")
}
