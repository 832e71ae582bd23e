//! Prints the errors that kept a solution from getting a verdict.

use super::excerpt::{Room, labelled};
use super::failure::STDERR_ROOM;
use super::{Report, excerpt};
use crate::base::{Style, count, disk, shown};
use crate::build::{CheckError, CompileError, HelperFault};
use anyhow::anyhow;

pub fn show_problem_error(report: &Report, problem: &str, error: &CheckError) {
    let CheckError::Compile(compiler) = error else {
        report.styled(Style::Bold, problem, "");
        return show_error(report, error);
    };
    show_compile_error(report, problem);
    let (lines, is_whole) = compiler.screenful();
    report.line(&lines.join("\n"));
    let keep = || report.keep(problem, "errors.txt", compiler.errors.concat().as_bytes());
    if !is_whole && let Some(file) = keep() {
        report.line(&format!("all errors: {}", shown(&file)));
    }
    if let Some(advice) = &compiler.advice {
        report.line(advice);
    }
}

pub(super) fn show_compile_error(report: &Report, subject: &str) {
    report.styled(Style::Bad, "CE ", &format!(" {subject}"));
}

pub(super) fn show_runtime_error(report: &Report, subject: &str) {
    report.styled(Style::Bad, "RE ", &format!(" {subject}"));
}

/// For an error that ends the command.
pub fn show_fatal_error(report: &Report, error: &anyhow::Error) {
    report.notice(&format!("error: {}", describe_error(error)));
}

pub fn show_error(report: &Report, error: &CheckError) {
    report.styled(Style::Bad, "error:", &format!(" {}", describe(error)));
}

/// Lets `?` end a command with this error.
impl From<CheckError> for anyhow::Error {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Broken(error) => error,
            other => anyhow!(describe(&other)),
        }
    }
}

/// Describes an error. The first line makes sense on its own.
pub fn describe(error: &CheckError) -> String {
    let errors_of = |compiler: &CompileError| {
        let (mut lines, _) = compiler.screenful();
        lines.extend(compiler.advice.clone());
        lines.join("\n")
    };
    match error {
        CheckError::Compile(errors) => errors_of(errors),
        CheckError::HelperDoesNotCompile(_, errors) => {
            format!("{}\n{}", error.headline(), errors_of(errors))
        }
        CheckError::HelperFailed(fault) => describe_fault(fault),
        CheckError::Broken(error) => describe_error(error),
    }
}

pub fn describe_error(error: &anyhow::Error) -> String {
    let summary = format!("{error:#}").trim_end().to_owned();
    let is_full = disk::is_full_complaint(&summary);
    summary + if is_full { "; the disk is full, so free some space" } else { "" }
}

fn describe_fault(HelperFault { source, finished, acceptance, exchanges }: &HelperFault) -> String {
    let mut lines = if finished.exit.is_clean() {
        vec!["exit code 0, where a package's validator gives 42 or 43".into()]
    } else {
        excerpt::head(finished.ending().to_string().as_bytes(), STDERR_ROOM).lines
    };
    let said = finished.own_stderr().trim_ascii_end();
    if !said.is_empty() {
        lines.extend(labelled(
            "stderr",
            excerpt::tail(said, Room { lines: 8, ..STDERR_ROOM }).lines,
        ));
    }
    if let Some(acceptance) = *acceptance
        && finished.said("AssertionError")
    {
        let way = if acceptance == 0 { "sys.exit(\"the reason\")" } else { "sys.exit(43)" };
        lines.push(format!(
            "a failed `assert` is the helper's own fault; to reject an output, call {way}"
        ));
    }
    let when = exchanges
        .map_or(String::new(), |exchanges| format!("after {}: ", count(exchanges, "exchange")));
    format!("{when}{} failed: {}", shown(source), lines.join("\n"))
}
