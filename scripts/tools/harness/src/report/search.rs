//! Reports how a search ended, and what it warns of.

use super::cases::{show_explanation, show_indented, show_slow_line};
use super::errors::show_error;
use super::failure::Explanation;
use super::{Layout, Report, summary};
use crate::base::{brief, file_name, shell_word, shown};
use crate::problem::{Problem, Role};
use crate::process::Script;
use crate::search::{Cause, End, Failure, Fault, Guesses, Origin, Record, Warning};
use crate::verdict::Verdict;

pub fn show_record(report: &Report, problem: &Problem, record: &Record, layout: Layout) {
    match (&record.end, &record.guesses) {
        (Some(End::Failed(failure)), Some(guesses)) => {
            show_guessed_difference(report, problem, record, failure, guesses)
        }
        (Some(End::Failed(failure)), None) => {
            show_unstored_failure(report, problem, record, failure, layout)
        }
        (Some(End::HelperBroke(fault)), _) => show_fault(report, problem, fault),
        (None, _) => {
            for line in &summary::lines(record) {
                report.line(line);
            }
        }
    }
    show_search_warnings(report, problem, record, layout);
}

pub fn show_search_warnings(report: &Report, problem: &Problem, record: &Record, layout: Layout) {
    for Warning { what, input, is_note } in &record.warnings {
        let line = match input {
            Some(input) => format!("{what}; input: {}", brief(input)),
            None => what.clone(),
        };
        if *is_note { report.note_once(&line) } else { report.warning(&line) }
    }
    if let Some(cause) = &record.coverage.weakness {
        let longer = report.command(Script::Stress, &["--seconds", "60"], &[&problem.name]);
        report.warning(&format!("a weak search, as {cause}; for a longer one: {longer}"));
    }
    if let (Some(slowest), Some(run), None) =
        (&record.examples.slowest, &record.examples.slow_run, &record.end)
    {
        let used = problem.limits().time_used(slowest.usage.time());
        report.warning(&format!(
            "over half of the time limit, {used}, on {}",
            slowest.origin.description()
        ));
        show_slow_line(report, run, layout);
        if let Some(file) = report.keep(&problem.name, "slowest.in", &run.content.input) {
            show_indented(report, &[format!("whole input: {}", shown(&file))]);
        }
    }
}

/// What the user could add to the problem, so that the search finds more.
pub fn stronger_search(
    report: &Report,
    problem: &Problem,
    record: Option<&Record>,
) -> Option<String> {
    let has_oracle = record.is_some_and(|record| record.oracle.is_some());
    // A checker may need no brute force, and a search shows whether it does.
    let may_have_oracle = has_oracle || (record.is_none() && Role::Checker.is_written(problem));
    let (advice, flag) = if problem.is_a_class() && !problem.has_a_source_of_inputs() {
        ("a class gets only its stored cases, unless a generator makes its calls", "--gen")
    } else if !may_have_oracle && Role::BruteForce.files(problem).is_empty() {
        ("to compare answers on more inputs, write a brute force", "--brute")
    } else if !problem.has_a_source_of_inputs() {
        ("to search up to the real limits, add a block", "--block")
    } else {
        return None;
    };
    Some(format!("{advice}: {}", report.command(Script::New, &[flag], &[&problem.name])))
}

/// The call that runs the solution on the input of the first suspicion.
pub fn look_at_suspicion(report: &Report, problem: &Problem, record: &Record) -> Option<String> {
    let file = report.keep(&problem.name, "suspect.in", &record.suspicions.first()?.input)?;
    Some(report.command(Script::Run, &[], &[&problem.name, &shown(&file)]))
}

fn show_guessed_difference(
    report: &Report,
    problem: &Problem,
    record: &Record,
    failure: &Failure,
    guesses: &Guesses,
) {
    let mut lines = lines_of_failure(report, problem, record, failure);
    lines.extend(guesses.broken.iter().cloned());
    report.line("");
    report.warning("this input is a guess from the stored cases; check it against the statement");
    show_explanation(report, failure.run.verdict, "a guessed input", &lines);
    let add = report.command(Script::Add, &["--guessed"], &[&problem.name]);
    report.line(&format!("if it is valid, store it: {add}"));
}

/// Shows a failure that is not stored as a case. Its input is kept outside `testcases`, because
/// a case there with no answer would block copy.sh.
fn show_unstored_failure(
    report: &Report,
    problem: &Problem,
    record: &Record,
    failure: &Failure,
    layout: Layout,
) {
    let Failure { run, origin, was_shrunk, file, .. } = failure;
    let mut lines = lines_of_failure(report, problem, record, failure);
    if let Some(file) = file {
        lines.push(format!("tried first from now on: {}", shown(file)));
    }
    let how = if *was_shrunk { ", shrunk" } else { "" };
    report.line("");
    show_explanation(report, run.verdict, &format!("{}{how}", origin.description()), &lines);
    if run.is_slow_to_trace() {
        show_slow_line(report, run, layout);
    }

    let is_slow_at_size = run.verdict == Verdict::TimeLimit && origin.is_at_the_limits();
    if record.can_be_a_case(failure) {
        let stress = report.command(Script::Stress, &[], &[&problem.name]);
        report.line(&format!("to keep it as a case: {stress}"));
    } else if is_slow_at_size && !Role::BruteForce.is_written(problem) {
        let from = shell_word(&shown(&problem.source));
        let to = shell_word(&shown(&problem.testcases.join("brute.rs")));
        report.note(&format!("this slow version can be kept as the brute force: cp {from} {to}"));
    }
}

fn lines_of_failure(
    report: &Report,
    problem: &Problem,
    record: &Record,
    failure: &Failure,
) -> Vec<String> {
    let mut lines = Explanation::new(report, problem, "search", false).of_kept_input(&failure.run);
    lines.extend(what_it_means(record, failure));
    lines
}

fn show_fault(
    report: &Report,
    problem: &Problem,
    Fault { role, cause, origin, input, example, .. }: &Fault,
) {
    show_error(report, cause);
    if let Origin::Random(call) | Origin::Generated(call) = origin {
        report.line(&format!("seed      {}, size {}", call.seed, call.size));
    }
    let Some(input) = input else { return };
    let output = match example {
        Some(example) if *role == Role::Checker => Some(&*example.output),
        _ => None,
    };
    report.line(
        &Explanation::new(report, problem, "blamed", false).of_texts(input, output).join("\n"),
    );
    if matches!(role, Role::Checker | Role::Interactor) {
        report.line("the solution's output may be malformed");
    }
}

/// Where the expected output comes from, or who else may be at fault.
fn what_it_means(record: &Record, Failure { run, cause, origin, .. }: &Failure) -> Option<String> {
    let oracle = record.oracle.as_ref().map(|oracle| file_name(&oracle.file)).unwrap_or_default();
    let is_wrong = run.verdict == Verdict::WrongAnswer;
    let paste_differs = |how: &str| Some(format!("the pasted text means something else: {how}"));
    match cause {
        Cause::BothCrash if matches!(origin, Origin::Generated(_)) => {
            Some(format!("{oracle} crashes on it too, so the generator may be wrong"))
        }
        Cause::BothCrash => {
            Some(format!("{oracle} crashes on it too, so the block may be too wide"))
        }
        Cause::PasteDiffers if is_wrong => {
            paste_differs("`expected` is what it prints in this workspace")
        }
        Cause::PasteDiffers => paste_differs("it crashes only in this workspace"),
        Cause::OnlyPastePanics => paste_differs("it does not crash in this workspace"),
        Cause::Verdict if is_wrong && run.content.expected.is_some() => {
            Some(format!("`expected` is from {oracle}"))
        }
        Cause::Verdict => None,
    }
}
