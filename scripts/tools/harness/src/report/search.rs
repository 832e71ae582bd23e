//! Reports how a search ended, and what it warns of.

use super::failure::Explanation;
use super::{Layout, Report, summary};
use crate::base::{brief, file_name, shell_word, shown};
use crate::problem::{Problem, Role};
use crate::process::Script;
use crate::search::{Cause, End, Failure, Fault, Guesses, Origin, Record, Warning};
use crate::verdict::Verdict;

impl Report<'_> {
    pub fn record(&self, problem: &Problem, record: &Record, layout: Layout) {
        match (&record.end, &record.guesses) {
            (Some(End::Failed(failure)), Some(guesses)) => {
                self.guessed_difference(problem, record, failure, guesses)
            }
            (Some(End::Failed(failure)), None) => {
                self.unstored_failure(problem, record, failure, layout)
            }
            (Some(End::HelperBroke(fault)), _) => self.fault(problem, fault),
            (None, _) => summary::lines(record).iter().for_each(|line| self.line(line)),
        }
        self.search_warnings(problem, record, layout);
    }

    pub fn search_warnings(&self, problem: &Problem, record: &Record, layout: Layout) {
        for Warning { what, input, is_note } in &record.warnings {
            let line = match input {
                Some(input) => format!("{what}; input: {}", brief(input)),
                None => what.clone(),
            };
            if *is_note { self.note_once(&line) } else { self.warning(&line) }
        }
        if let Some(cause) = &record.coverage.weakness {
            let longer = self.command(Script::Stress, &["--seconds", "60"], &[&problem.name]);
            self.warning(&format!("a weak search, as {cause}; for a longer one: {longer}"));
        }
        if let (Some(slowest), Some(run), None) =
            (&record.examples.slowest, &record.examples.slow_run, &record.end)
        {
            let used = problem.limits().time_used(slowest.usage.time());
            self.warning(&format!(
                "over half of the time limit, {used}, on {}",
                slowest.origin.description()
            ));
            self.slow_line(run, layout);
            if let Some(file) = self.keep(&problem.name, "slowest.in", &run.content.input) {
                self.indented(&[format!("whole input: {}", shown(&file))]);
            }
        }
    }

    /// What the user could add to the problem, so that the search finds more.
    pub fn stronger_search(&self, problem: &Problem, record: Option<&Record>) -> Option<String> {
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
        Some(format!("{advice}: {}", self.command(Script::New, &[flag], &[&problem.name])))
    }

    /// The call that runs the solution on the input of the first suspicion.
    pub fn look_at_suspicion(&self, problem: &Problem, record: &Record) -> Option<String> {
        let file = self.keep(&problem.name, "suspect.in", &record.suspicions.first()?.input)?;
        Some(self.command(Script::Run, &[], &[&problem.name, &shown(&file)]))
    }

    fn guessed_difference(
        &self,
        problem: &Problem,
        record: &Record,
        failure: &Failure,
        guesses: &Guesses,
    ) {
        let mut lines = self.lines_of_failure(problem, record, failure);
        lines.extend(guesses.broken.iter().cloned());
        self.line("");
        self.warning("this input is a guess from the stored cases; check it against the statement");
        self.explanation(failure.run.verdict, "a guessed input", &lines);
        let add = self.command(Script::Add, &["--guessed"], &[&problem.name]);
        self.line(&format!("if it is valid, store it: {add}"));
    }

    /// Shows a failure that is not stored as a case. Its input is kept outside `testcases`, because
    /// a case there with no answer would block copy.sh.
    fn unstored_failure(
        &self,
        problem: &Problem,
        record: &Record,
        failure: &Failure,
        layout: Layout,
    ) {
        let Failure { run, origin, was_shrunk, file, .. } = failure;
        let mut lines = self.lines_of_failure(problem, record, failure);
        if let Some(file) = file {
            lines.push(format!("tried first from now on: {}", shown(file)));
        }
        let how = if *was_shrunk { ", shrunk" } else { "" };
        self.line("");
        self.explanation(run.verdict, &format!("{}{how}", origin.description()), &lines);
        if run.is_slow_to_trace() {
            self.slow_line(run, layout);
        }

        let is_slow_at_size = run.verdict == Verdict::TimeLimit && origin.is_at_the_limits();
        if record.can_be_a_case(failure) {
            let stress = self.command(Script::Stress, &[], &[&problem.name]);
            self.line(&format!("to keep it as a case: {stress}"));
        } else if is_slow_at_size && !Role::BruteForce.is_written(problem) {
            let from = shell_word(&shown(&problem.source));
            let to = shell_word(&shown(&problem.testcases.join("brute.rs")));
            self.note(&format!("this slow version can be kept as the brute force: cp {from} {to}"));
        }
    }

    fn lines_of_failure(
        &self,
        problem: &Problem,
        record: &Record,
        failure: &Failure,
    ) -> Vec<String> {
        let mut lines =
            Explanation::new(self, problem, "search", false).of_kept_input(&failure.run);
        lines.extend(what_it_means(record, failure));
        lines
    }

    fn fault(&self, problem: &Problem, Fault { role, cause, origin, input, example, .. }: &Fault) {
        self.error(cause);
        if let Origin::Random(call) | Origin::Generated(call) = origin {
            self.line(&format!("seed      {}, size {}", call.seed, call.size));
        }
        let Some(input) = input else { return };
        let output = match example {
            Some(example) if *role == Role::Checker => Some(&*example.output),
            _ => None,
        };
        self.line(
            &Explanation::new(self, problem, "blamed", false).of_texts(input, output).join("\n"),
        );
        if matches!(role, Role::Checker | Role::Interactor) {
            self.line("the solution's output may be malformed");
        }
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
