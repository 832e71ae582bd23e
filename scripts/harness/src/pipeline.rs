//! The steps that the commands share: problem -> cases -> build -> run -> compare -> report.

use crate::build::{Builder, Program};
use crate::cases::Case;
use crate::grade::{Grader, Outcome, Verdict};
use crate::helper::{Helper, Role};
use crate::pool::Pool;
use crate::problem::Problem;
use crate::process::{Runner, Usage, signals};
use crate::report::summary::{self, CaseResult, Tally};
use crate::report::{self, Console, Style};
use crate::scratch::Scratch;
use crate::workspace::Workspace;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

pub struct Pipeline<'a> {
    pub workspace: &'a Workspace,
    pub console: &'a Console,
    pub scratch: &'a Scratch,
    pub builder: Builder<'a>,
}

#[derive(Clone, Copy, Default)]
pub struct Display<'a> {
    pub verbose: bool,
    /// What check.sh needs to fail in the same way.
    pub rerun_flags: &'a [&'a str],
}

impl Pipeline<'_> {
    /// Sets up, hands over to `work`, and clears away every process and temporary file after it.
    pub fn run<T>(
        workspace: &Workspace,
        console: &Console,
        jobs: Option<usize>,
        work: impl FnOnce(&Pipeline, &mut Pool) -> Result<T>,
    ) -> Result<T> {
        let scratch = Scratch::create(&workspace.home)?;
        let mut pool = Pool::new(&scratch, jobs);
        let builder = Builder::new(workspace, &scratch, console, pool.runner()?)?;
        work(&Pipeline { workspace, console, scratch: &scratch, builder }, &mut pool)
    }

    pub fn helper(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        role: Role,
    ) -> Result<Option<Helper>> {
        Helper::build(role, problem, &self.builder, runner)
    }

    pub fn grader(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        solution: &Program,
    ) -> Result<Grader> {
        let checker = self.helper(runner, problem, Role::Checker)?;
        Ok(Grader {
            solution: solution.invocation.clone(),
            limits: problem.limits(),
            comparison: problem.comparison(),
            checker,
        })
    }

    /// Judges the cases in parallel, and reports them in their own order.
    pub fn judge(
        &self,
        pool: &mut Pool,
        problem: &Problem,
        grader: &Grader,
        cases: &[Case],
        display: Display,
        tally: &mut Tally,
    ) -> Result<()> {
        let finished = AtomicUsize::new(0);
        // For each kind of failure, the places in the order of those explained so far. A failure
        // with enough of them ahead of it will never be shown.
        let explained: [Mutex<Vec<usize>>; summary::KINDS] = Default::default();
        let may_be_shown = |place: usize, verdict| {
            let mut places = explained[summary::kind(verdict)].lock().expect("a worker panicked");
            let is_early =
                places.iter().filter(|&&other| other < place).count() < summary::EXPLAINED;
            places.extend(is_early.then_some(place));
            is_early
        };
        let numbered: Vec<_> = cases.iter().enumerate().collect();
        let results = pool.map(&numbered, |runner, &(place, case)| {
            let result = self.judge_case(runner, problem, grader, case, |verdict| {
                may_be_shown(place, verdict)
            })?;
            self.console.progress(&format!(
                "{}/{} {}",
                finished.fetch_add(1, SeqCst) + 1,
                cases.len(),
                problem.name
            ));
            Ok(result)
        })?;

        self.report(problem, &results, display, tally);
        Ok(())
    }

    pub fn report(
        &self,
        problem: &Problem,
        results: &[CaseResult],
        display: Display,
        tally: &mut Tally,
    ) {
        let to_rerun = tally.add_results(self.console, problem, results, display.verbose);
        if !to_rerun.is_empty() {
            let names: Vec<_> =
                [&problem.name].into_iter().chain(&to_rerun).map(String::as_str).collect();
            let command = report::command(self.workspace, "check", display.rerun_flags, &names);
            self.console.line("");
            self.console.styled(Style::Bold, "rerun:", &format!(" {command}"));
        }
    }

    pub fn explain(
        &self,
        problem: &Problem,
        grader: &Grader,
        case_name: &str,
        outcome: &Outcome,
    ) -> Vec<String> {
        report::failure::explain(outcome, grader, || {
            self.keep(problem, &format!("{case_name}.txt"), &outcome.output)
        })
    }

    /// Stores text that is too long to show, where it outlasts this run.
    pub fn keep(&self, problem: &Problem, name: &str, text: &[u8]) -> Option<PathBuf> {
        let file = self.workspace.home.join("output").join(&problem.name).join(name);
        self.scratch.publish(&file, text).ok().map(|()| file)
    }

    fn judge_case(
        &self,
        runner: &mut Runner,
        problem: &Problem,
        grader: &Grader,
        case: &Case,
        may_be_shown: impl Fn(Verdict) -> bool,
    ) -> Result<CaseResult> {
        let name = case.name.clone();
        let outcome = match grader.grade(runner, case) {
            Ok(outcome) => outcome,
            Err(cause) => {
                signals::check()?;
                let explanation = format!("{cause:#}").lines().map(String::from).collect();
                return Ok(CaseResult {
                    name,
                    verdict: Verdict::Broken,
                    usage: Usage::default(),
                    explanation,
                });
            }
        };
        let mut explanation = Vec::new();
        if outcome.verdict != Verdict::Accepted && may_be_shown(outcome.verdict) {
            explanation = self.explain(problem, grader, &name, &outcome);
        }
        if outcome.verdict == Verdict::NotJudged {
            let place = case
                .missing_answer_file()
                .map_or("beside the input".into(), |file| format!("in {}", report::shown(&file)));
            explanation.push(format!("no expected output: put the right answer {place}"));
        }
        Ok(CaseResult {
            name,
            verdict: outcome.verdict,
            usage: outcome.finished.exit.usage,
            explanation,
        })
    }
}
