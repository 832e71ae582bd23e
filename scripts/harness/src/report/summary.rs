//! Lays out the results of one problem, and the tally of all, to fit a screen.

use super::{Console, Style, count, duration, excerpt, failure, memory};
use crate::Status;
use crate::grade::Verdict;
use crate::problem::Problem;
use crate::process::Usage;
use std::path::PathBuf;

/// At most this many failures of a kind are explained, and fewer if the lines run out.
pub const EXPLAINED: usize = 4;
const LINE_BUDGET: usize = 28;
const NAMES_WIDTH: usize = 220;
const RERUN_NAMES: usize = 6;

pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    /// Empty for all but the first few failures.
    pub explanation: Vec<String>,
}

/// Whatever stands in the way of a pass counts as failed, so `0 failed` always means success.
#[derive(Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
    pub status: Status,
    lines_used: usize,
}

impl Tally {
    pub fn add_results(
        &mut self,
        console: &Console,
        problem: &Problem,
        results: &[CaseResult],
        verbose: bool,
    ) -> Vec<String> {
        let failures: Vec<_> =
            results.iter().filter(|result| result.verdict != Verdict::Accepted).collect();
        self.passed += results.len() - failures.len();
        for failure in &failures {
            self.fail(
                1,
                if failure.verdict == Verdict::Broken { Status::Broken } else { Status::Failed },
            );
        }
        headline(console, problem, results, failures.len());
        if verbose {
            results.iter().for_each(|result| case_line(console, result));
        }
        let explained = self.explain(console, &failures);
        name_the_rest(console, results, &explained);
        let to_rerun = if failures.len() <= RERUN_NAMES { failures } else { explained };
        to_rerun.into_iter().map(|result| result.name.clone()).collect()
    }

    pub fn add_compile_error(
        &mut self,
        console: &Console,
        name: &str,
        cases: usize,
        errors: &[String],
    ) {
        self.fail(cases, Status::Failed);
        compile_error(console, name, errors);
    }

    pub fn add_broken(&mut self, console: &Console, name: &str, cases: usize, cause: &str) {
        self.fail(cases, Status::Broken);
        console.styled(Style::Bold, name, "");
        console.styled(Style::Bad, "error:", &format!(" {cause}"));
    }

    pub fn print(&self, console: &Console) {
        let style = if self.status == Status::Passed { Style::Good } else { Style::Bad };
        console.styled(style, &format!("{} passed, {} failed", self.passed, self.failed), "");
    }

    fn fail(&mut self, cases: usize, status: Status) {
        self.failed += cases.max(1);
        self.status = self.status.max(status);
    }

    /// The first failure of each kind is always explained; others while the screen has room.
    fn explain<'a>(
        &mut self,
        console: &Console,
        failures: &[&'a CaseResult],
    ) -> Vec<&'a CaseResult> {
        let mut explained: Vec<&CaseResult> = Vec::new();
        for kind in failures_by_kind(failures) {
            for (index, &failure) in kind.iter().take(EXPLAINED).enumerate() {
                let lines = failure.explanation.len() + 1;
                if index > 0 && self.lines_used + lines > LINE_BUDGET {
                    break;
                }
                if explained.is_empty() {
                    console.line("");
                }
                self.lines_used += lines;
                explanation(console, failure.verdict, &failure.name, &failure.explanation);
                explained.push(failure);
            }
        }
        explained
    }
}

/// Real failures, unjudged cases and broken ones are kinds apart, so that none hides another.
pub fn kind(verdict: Verdict) -> usize {
    match verdict {
        Verdict::NotJudged => 1,
        Verdict::Broken => 2,
        _ => 0,
    }
}

pub const KINDS: usize = 3;

fn failures_by_kind<'a>(failures: &[&'a CaseResult]) -> [Vec<&'a CaseResult>; KINDS] {
    std::array::from_fn(|wanted| {
        failures.iter().copied().filter(|failure| kind(failure.verdict) == wanted).collect()
    })
}

fn explanation(console: &Console, verdict: Verdict, name: &str, lines: &[String]) {
    let (style, label) = label(verdict);
    console.styled(style, &format!("{label:<3}"), &format!(" {name}"));
    lines.iter().for_each(|line| console.line(format!("    {line}").trim_end()));
}

pub fn compile_error(console: &Console, name: &str, errors: &[String]) {
    console.styled(Style::Bad, "CE ", &format!(" {name}"));
    failure::compiler_errors(errors).iter().for_each(|line| console.line(line));
}

pub fn unrecognised_files(console: &Console, files: &[PathBuf]) {
    if !files.is_empty() {
        let names: Vec<_> = files.iter().map(|file| super::shown(file)).collect();
        console
            .warning(&format!("not run, since a case is NAME.in with NAME.out: {}", list(&names)));
    }
}

fn headline(console: &Console, problem: &Problem, results: &[CaseResult], failures: usize) {
    let limits = problem.limits();
    let slowest = results.iter().map(|result| result.usage.cpu).max().unwrap_or_default();
    let peak = results.iter().map(|result| result.usage.memory).max().unwrap_or_default();
    let counts = format!("{}, {} accepted", count(results.len(), "case"), results.len() - failures);
    let usage = format!(
        "slowest {} of {}, peak {} of {}",
        duration(slowest),
        duration(limits.time),
        memory(peak),
        memory(limits.memory)
    );
    console.styled(Style::Bold, &problem.name, &format!("   {counts}   {usage}"));
}

fn case_line(console: &Console, result: &CaseResult) {
    let (style, label) = label(result.verdict);
    let (cpu, peak) = (duration(result.usage.cpu), memory(result.usage.memory));
    console.styled(
        style,
        &format!("{label:<3}"),
        &format!(" {:<32} {cpu:>7} {peak:>7}", result.name),
    );
}

/// One line for each verdict. A long run of neighbouring cases is named by its ends.
fn name_the_rest(console: &Console, results: &[CaseResult], explained: &[&CaseResult]) {
    let verdict = |result: &CaseResult| {
        Some(result.verdict).filter(|&verdict| {
            verdict != Verdict::Accepted && !explained.iter().any(|shown| shown.name == result.name)
        })
    };
    let mut by_verdict = std::collections::BTreeMap::<_, (usize, Vec<_>)>::new();
    for run in results.chunk_by(|a, b| verdict(a) == verdict(b)) {
        let Some(verdict) = verdict(&run[0]) else { continue };
        let (total, names) = by_verdict.entry(verdict).or_default();
        *total += run.len();
        match run {
            [first, .., last] if run.len() > 12 => {
                names.push(format!("{} to {}", first.name, last.name))
            }
            _ => names.extend(run.iter().map(|result| result.name.clone())),
        }
    }
    for (verdict, (total, names)) in by_verdict {
        let (style, label) = label(verdict);
        console.styled(style, &format!("{label:<3}"), &format!(" {total} more: {}", list(&names)));
    }
}

fn list(names: &[String]) -> String {
    let all = names.join(", ");
    let fitting = excerpt::crop(all.as_bytes(), NAMES_WIDTH);
    if fitting.ends_with('…') {
        format!("{fitting}, {}", names[names.len() - 1])
    } else {
        fitting
    }
}

fn label(verdict: Verdict) -> (Style, &'static str) {
    match verdict {
        Verdict::Accepted => (Style::Good, "AC"),
        Verdict::WrongAnswer => (Style::Bad, "WA"),
        Verdict::RuntimeError => (Style::Bad, "RE"),
        Verdict::TimeLimit => (Style::Bad, "TLE"),
        Verdict::MemoryLimit => (Style::Bad, "MLE"),
        Verdict::OutputLimit => (Style::Bad, "OLE"),
        Verdict::NotJudged => (Style::Caution, "not judged:"),
        Verdict::Broken => (Style::Bad, "error:"),
    }
}
