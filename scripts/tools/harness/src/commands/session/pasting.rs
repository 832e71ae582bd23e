//! The checks of a text before it is pasted. copy.sh runs them, and so does the watch while it is
//! idle, so that their work is done by the time it is needed.

use super::built::Built;
use super::{Check, Request, Session};
use crate::base::{Status, kilobytes};
use crate::build::{self, CheckError, Fallible, OldCompiler, Profile, Submission, offers};
use crate::problem::{Judge, Problem};
use crate::report::{self, summary};
use crate::search::Budget;
use crate::verdict::reruns::Reruns;
use crate::verdict::{Suite, Verdict, whitespace_variants};
use anyhow::Result;
use wire::Bundle;

const COSTS_SHOWN: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Thoroughness {
    /// For `--force`.
    StoredCases,
    Search,
}

/// What the checks have found.
#[derive(Default)]
pub struct CheckedText {
    pub bundle: Bundle,
    pub is_inlined: bool,
    pub refusal: Option<Refusal>,
    pub has_warnings: bool,
    /// Whether the judge's compiler is older than ours, and is not installed.
    pub lacks_old_compiler: bool,
    /// What was not tried.
    pub caveat: Option<String>,
    /// The command that shows an input which the search has warned about.
    pub suspicion: Option<String>,
}

/// Why the text is copied only with `--force`, and the exit status without it.
pub struct Refusal {
    pub reason: String,
    pub status: Status,
}

impl CheckedText {
    fn refused(reason: String, status: Status) -> Self {
        Self { refusal: Some(Refusal { reason, status }), ..Self::default() }
    }

    fn not_passed(status: Status) -> Self {
        Self::refused("the text has not passed".into(), status)
    }
}

/// Shows each result as soon as it is known.
pub fn check_text(
    session: &Session,
    problem: &Problem,
    thoroughness: Thoroughness,
) -> Result<CheckedText> {
    match make_and_check(session, problem, thoroughness) {
        Err(error @ CheckError::Compile(_)) => {
            report::show_problem_error(session.report, &problem.name, &error);
            let site = problem.judge.title;
            let edition = Profile::pasted(problem).edition;
            let reason = format!("it does not compile as {site} builds it, on edition {edition}");
            let bundle = Bundle { text: build::text_as_written(problem)?, ..Bundle::default() };
            Ok(CheckedText { bundle, ..CheckedText::refused(reason, Status::Failed) })
        }
        result => Ok(result?),
    }
}

fn make_and_check(
    session: &Session,
    problem: &Problem,
    thoroughness: Thoroughness,
) -> Fallible<CheckedText> {
    let Session { workspace, builder, report, .. } = session;
    let sources = build::check_source(builder, problem)?;
    let must_wait = offers::needs_inlining(&builder.crates, problem.judge, &sources)
        && !build::is_inliner_built(workspace);
    if must_wait && thoroughness == Thoroughness::Search && fails_before_inlining(session, problem)?
    {
        return Ok(CheckedText::not_passed(Status::Failed));
    }

    let submission = build::submission(builder, problem, &sources)?;
    let Submission { bundle, lints, edition_risks, .. } = &submission;
    if bundle.is_fallback {
        report.note("some unused code is left in, since the text did not compile without it");
    }
    if bundle.is_minified {
        report.note("your own library is minified, since the text would be too long otherwise");
    }
    let mut checked = if bundle.text.len() > problem.judge.source_limit {
        CheckedText::refused(why_it_is_too_long(problem.judge, bundle), Status::Failed)
    } else if lints.is_refused() {
        CheckedText::refused(
            format!("it would not work on {}", problem.judge.title),
            Status::Failed,
        )
    } else {
        judge_text(session, problem, &submission, thoroughness)?
    };
    report::show_edition_risks(report, problem, edition_risks);
    report::show_lints(report, problem, &submission);

    checked.has_warnings |= !edition_risks.is_empty() || lints.has_warnings();
    checked.lacks_old_compiler =
        matches!(lints.old_compiler, OldCompiler::Approximated | OldCompiler::LacksClippy);
    Ok(CheckedText { is_inlined: submission.is_inlined, bundle: submission.bundle, ..checked })
}

/// The command that reruns a failure needs the judge's flags only if the source looks at them.
fn request_for(problem: &Problem) -> Request<'static> {
    Request { as_judge: problem.uses_the_judges_cfg(), ..Request::default() }
}

/// Runs the stored cases on the workspace's own build, and shows them if one fails. A TLE does not
/// count, since only the text's own checks can confirm one.
fn fails_before_inlining(session: &Session, problem: &Problem) -> Result<bool> {
    let request = Request { allows_unoptimised: true, ..request_for(problem) };
    let mut check = Check::prepare(session, problem, request, None);
    check.judge_cases()?;
    let mut results = check.findings.suite.iter().flat_map(|suite| &suite.results);
    let has_failed =
        results.any(|result| result.verdict.is_failure() && result.verdict != Verdict::TimeLimit);
    if has_failed {
        check.report_cases()?;
        report::show_tally(session.report, &check.findings.tally());
    }
    Ok(has_failed)
}

fn judge_text(
    session: &Session,
    problem: &Problem,
    submission: &Submission,
    thoroughness: Thoroughness,
) -> Result<CheckedText> {
    let report = session.report;
    let request = match thoroughness {
        Thoroughness::StoredCases => request_for(problem),
        Thoroughness::Search => Request {
            budget: Some(Budget::COPY),
            reuses_a_search: true,
            reruns: Reruns::MANY,
            ..request_for(problem)
        },
    };
    let mut check = Check::prepare(session, problem, request, Some(submission));
    // The workspace's own build may be of a later version than the text.
    if session.builder.was_any_file_saved() {
        return Ok(CheckedText::not_passed(Status::Broken));
    }
    check.run_and_report()?;
    let Check { findings, built, .. } = &check;
    let tally = findings.tally();
    report::show_tally(report, &tally);

    let mut checked =
        CheckedText { has_warnings: findings.has_warnings(), ..CheckedText::default() };
    if tally.status != Status::Passed {
        checked = CheckedText::not_passed(tally.status);
    } else if let (Some(built), Some(suite)) = (built, &findings.suite) {
        for warning in warnings_of_the_runs(built, suite) {
            report.warning(&warning);
            checked.has_warnings = true;
        }
    }
    checked.suspicion = findings
        .record
        .as_ref()
        .and_then(|record| report::look_at_suspicion(report, problem, record));
    checked.caveat = match &findings.reused_search {
        Some(passed) => passed.caveat.clone(),
        None => summary::caveat(findings.record.as_ref()).map(String::from),
    };
    Ok(checked)
}

fn why_it_is_too_long(judge: &Judge, bundle: &Bundle) -> String {
    let hint = if judge.is_known() { "" } else { ", as is assumed; --judge names one" };
    let mut reason = format!(
        "the text has {} bytes, over the source limit of {} on {}{hint}",
        bundle.text.len(),
        kilobytes(judge.source_limit),
        judge.title
    );
    for (bytes, name) in bundle.costs.iter().take(COSTS_SHOWN) {
        reason += &format!("\n  {:>9}  {name}", kilobytes(*bytes));
    }
    reason
}

/// What may go wrong on the judge, though the text passes here.
fn warnings_of_the_runs(built: &Built, suite: &Suite) -> Vec<String> {
    let problem = built.loaded.problem;
    let mut warnings = Vec::new();
    let reads_text = problem.function().is_none();
    if reads_text
        && !problem.judge.has_clean_input
        && let Some((variant, case)) =
            whitespace_variants::first_failure(&built.solution.grader, &built.loaded.cases)
    {
        warnings.push(format!(
            "{case} fails if its input {}, as a judge's file may; {}",
            variant.description, variant.remedy
        ));
    }
    if let Some(result) = suite.results.iter().find(|result| result.wrote_stderr) {
        let what = if problem.files().output.is_some() {
            "prints debug output"
        } else {
            "writes to standard error"
        };
        warnings.push(format!(
            "it {what} on {}; a forgotten `dbg!` costs time on the judge",
            result.name
        ));
    }
    warnings
}
