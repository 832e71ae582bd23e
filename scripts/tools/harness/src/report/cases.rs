//! Lays out the results of one problem's stored cases to fit a screen.

use super::failure::Explanation;
use super::{Report, errors, location};
use crate::base::{Console, Style, count, crop, duration, memory};
use crate::problem::Problem;
use crate::process::Script;
use crate::verdict::{CaseResult, Run, Suite, Trace, Verdict};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;

const LINE_BUDGET: usize = 28;
const NAMES_WIDTH: usize = 220;
const RERUN_NAMES: usize = 6;
const LONGEST_RUN_NAMED: usize = 12;

type FindSlowLine<'a> = &'a dyn Fn(&Run) -> Option<Trace>;

#[derive(Clone, Copy, Default)]
pub struct Layout<'a> {
    pub lists_each_case: bool,
    /// Whether to show a case whole, as when the user has named only one.
    pub shows_whole: bool,
    /// What check.sh needs to fail in the same way.
    pub rerun_flags: [Option<&'static str>; 2],
    /// This runs the solution again, so it is called only once the verdict is on the screen.
    pub find_slow_line: Option<FindSlowLine<'a>>,
}

/// Prints the results of the stored cases, below the headline.
pub(super) fn show_suite(report: &Report, problem: &Problem, suite: &Suite, layout: Layout) {
    if layout.lists_each_case {
        show_each_case(report, suite);
    }
    if let [only] = &suite.results[..]
        && let (Verdict::Accepted, Some(Ok(run))) = (only.verdict, &only.details)
    {
        let lines = Explanation::new(report, problem, &only.name, true).of(run);
        show_explanation(report, only.verdict, &only.name, &lines);
    }
    show_failures(report, problem, &suite.results, layout);
}

pub(super) fn show_each_case(report: &Report, suite: &Suite) {
    for CaseResult { name, verdict, usage, .. } in &suite.results {
        let cpu = duration(usage.cpu);
        let peak = memory(usage.memory);
        labelled_line(report, *verdict, &format!("{name:<32} {cpu:>7} {peak:>7}"));
    }
}

pub fn show_failures(report: &Report, problem: &Problem, results: &[CaseResult], layout: Layout) {
    let mut failures: Vec<_> =
        results.iter().filter(|result| result.verdict != Verdict::Accepted).collect();
    if failures.is_empty() {
        return;
    }
    report.line("");
    failures.sort_by_key(|failure| failure.verdict.kind());
    let mut explained = Vec::new();
    for kind in failures.chunk_by(|a, b| a.verdict.kind() == b.verdict.kind()) {
        explained.extend(explain_while_there_is_room(report, problem, kind, layout));
    }
    name_the_rest(report, results, &explained);
    if explained.iter().any(|failure| may_be_another_right_answer(failure)) {
        let checker = report.command(Script::New, &["--checker"], &[&problem.name]);
        let force = report.command(Script::Copy, &["--force"], &[&problem.name]);
        report.line(&format!(
            "if several answers are right: {checker} for a checker, or {force} to copy it anyway"
        ));
    }

    let to_rerun = if failures.len() <= RERUN_NAMES { failures } else { explained };
    let mut names = vec![&*problem.name];
    names.extend(to_rerun.iter().map(|failure| &*failure.name));
    let flags: Vec<_> = layout.rerun_flags.into_iter().flatten().collect();
    let command = report.command(Script::Check, &flags, &names);
    report.line("");
    report.styled(Style::Bold, "rerun:", &format!(" {command}"));
}

/// Explains as many failures as fit on the screen, and always the first. Returns those that it
/// explained.
fn explain_while_there_is_room<'r>(
    report: &Report,
    problem: &Problem,
    failures: &[&'r CaseResult],
    layout: Layout,
) -> Vec<&'r CaseResult> {
    let mut explained = Vec::new();
    let mut crashes = Vec::new();
    let mut has_sought_a_slow_line = false;
    for &failure in failures {
        let lines = match &failure.details {
            Some(Ok(run)) => {
                // One crash on several cases is shown once.
                let spot = run.clues.trace.as_ref().map(|trace| &trace.spots[0].0);
                let crash = run.line_of_panic().map(|line| (line, spot));
                if crash.as_ref().is_some_and(|crash| crashes.contains(crash)) {
                    continue;
                }
                crashes.extend(crash);
                Explanation::new(report, problem, &failure.name, layout.shows_whole).of(run)
            }
            Some(Err(cause)) => errors::describe(cause).lines().map(String::from).collect(),
            None => break,
        };
        let lines_used = report.lines_used.load(SeqCst) + lines.len() + 1;
        if !explained.is_empty() && lines_used > LINE_BUDGET {
            break;
        }
        report.lines_used.store(lines_used, SeqCst);
        show_explanation(report, failure.verdict, &failure.name, &lines);
        explained.push(failure);
        // Seeking one takes long, so only the first TLE gets its line.
        if let Some(Ok(run)) = &failure.details
            && run.is_slow_to_trace()
            && !has_sought_a_slow_line
        {
            has_sought_a_slow_line = true;
            show_slow_line(report, run, layout);
        }
    }
    explained
}

pub(super) fn show_explanation(report: &Report, verdict: Verdict, title: &str, lines: &[String]) {
    labelled_line(report, verdict, title);
    show_indented(report, lines);
}

pub(super) fn show_slow_line(report: &Report, run: &Run, layout: Layout) {
    if let Some(trace) = layout.find_slow_line.and_then(|find| find(run)) {
        let lines = location::lines(&trace);
        report.lines_used.fetch_add(lines.len(), SeqCst);
        show_indented(report, &lines);
    }
}

pub(super) fn show_indented(report: &Report, lines: &[String]) {
    for line in lines {
        report.line(format!("    {line}").trim_end());
    }
}

/// Whether this is a WA on a sample, whose output looks like an answer. A sample is known by its name.
fn may_be_another_right_answer(CaseResult { name, details, .. }: &CaseResult) -> bool {
    let is_a_sample =
        name.contains("sample") || name.contains("example") || name.parse::<u32>().is_ok();
    is_a_sample && matches!(details, Some(Ok(run)) if run.clues.may_be_another_answer)
}

pub(super) fn headline(problem: &Problem, suite: &Suite) -> String {
    let limits = problem.limits();
    let results = &suite.results;
    let slowest = results.iter().map(|result| result.usage.time()).max().unwrap_or_default();
    let peak = results.iter().map(|result| result.usage.memory).max().unwrap_or_default();
    let accepted = results.iter().filter(|result| result.verdict == Verdict::Accepted).count();
    let judge = suite.judged_by.as_ref().map_or(String::new(), |file| {
        format!(" by {}", file.strip_prefix(&problem.testcases).unwrap_or(file).display())
    });
    let counts = format!("{}, {accepted} accepted{judge}", count(results.len(), "case"));
    let usage = format!("slowest {}, peak {}", limits.time_used(slowest), limits.memory_used(peak));
    let build = if suite.is_quick && accepted < results.len() { " (unoptimised)" } else { "" };
    format!("   {counts}   {usage}{build}")
}

/// One line for each verdict. A long run of neighbouring cases is named by its ends.
fn name_the_rest(console: &Console, results: &[CaseResult], explained: &[&CaseResult]) {
    let verdict = |result: &CaseResult| {
        let is_explained = explained.iter().any(|shown| shown.name == result.name);
        (result.verdict != Verdict::Accepted && !is_explained).then_some(result.verdict)
    };
    let mut by_verdict = BTreeMap::<_, (usize, Vec<_>)>::new();
    for run in results.chunk_by(|a, b| verdict(a) == verdict(b)) {
        let Some(verdict) = verdict(&run[0]) else { continue };
        let (total, names) = by_verdict.entry(verdict).or_default();
        *total += run.len();
        match run {
            [first, .., last] if run.len() > LONGEST_RUN_NAMED => {
                names.push(format!("{} to {}", first.name, last.name))
            }
            _ => names.extend(run.iter().map(|result| result.name.clone())),
        }
    }
    for (verdict, (total, names)) in by_verdict {
        labelled_line(console, verdict, &format!("{total} more: {}", list(&names)));
    }
}

pub fn list(names: &[String]) -> String {
    let all = names.join(", ");
    let fitting = crop::start(all.as_bytes(), NAMES_WIDTH);
    match names.last() {
        Some(last) if fitting.ends_with('…') => format!("{fitting}, {last}"),
        _ => fitting,
    }
}

pub(super) fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => Style::Good,
        Verdict::NotJudged => Style::Caution,
        _ => Style::Bad,
    }
}

fn labelled_line(console: &Console, verdict: Verdict, text: &str) {
    let colon = if matches!(verdict, Verdict::NotJudged | Verdict::Broken) { ":" } else { "" };
    console.styled(style(verdict), &format!("{:<3}{colon}", verdict.word()), &format!(" {text}"));
}
