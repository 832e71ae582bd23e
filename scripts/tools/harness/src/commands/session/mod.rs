//! What the commands share: the set-up, and the steps from a source file to its findings.

mod candidate;
mod searching;

pub use candidate::Candidate;

use crate::base::{Scratch, interrupt, shown};
use crate::build::{Builder, CheckError, Fallible, HelperFault, Profile, Program, Unit};
use crate::problem::{Problem, Role, Workspace};
use crate::process::Pool;
use crate::report::{Layout, Report};
use crate::search::Budget;
use crate::verdict::{Grader, Run, trace};
use anyhow::Result;

pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub builder: &'a Builder<'a>,
    pub report: &'a Report<'a>,
}

/// What to judge, and how.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// Empty means all.
    pub cases: &'a [String],
    pub as_judge: bool,
    pub is_debug: bool,
    /// Whether an unoptimised build may give the verdict, where that cannot differ.
    pub allows_unoptimised: bool,
    pub lists_each_case: bool,
    pub shows_a_named_case: bool,
    /// For the search that follows the stored cases, if one does.
    pub budget: Option<Budget>,
}

/// A solution that is built, with whatever judges it.
pub struct BuiltSolution<'a> {
    pub unit: Unit<'a>,
    pub program: Program,
    pub grader: Grader<'a>,
}

impl Request<'_> {
    fn profile(&self, problem: &Problem) -> Profile {
        let profile =
            if self.as_judge { Profile::as_judge(problem) } else { Profile::checked(problem) };
        if self.is_debug { profile.for_debugging() } else { profile }
    }

    pub fn layout(&self, selected_cases: usize) -> Layout {
        Layout {
            lists_each_case: self.lists_each_case,
            shows_whole: self.shows_a_named_case && self.cases.len() == 1 && selected_cases == 1,
            rerun_flags: [
                self.as_judge.then_some("--as-judge"),
                self.is_debug.then_some("--debug"),
            ],
        }
    }
}

impl<'a> Session<'a> {
    /// Sets up, hands over to `work`, and clears away every process and temporary file after it.
    pub fn run<T>(
        report: &Report,
        jobs: Option<usize>,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let workspace = report.workspace;
        let scratch = Scratch::create(&workspace.cache)?;
        let pool = Pool::new(&scratch, jobs);
        let builder = Builder::new(workspace, &scratch, &pool, report)?;
        work(&Session { workspace, builder: &builder, report })
    }

    /// What the brute force prints for an input, if the problem has one.
    pub fn brute_answer(&self, problem: &Problem, input: &[u8]) -> Fallible<Option<Vec<u8>>> {
        let Some(source) = Role::BruteForce.find(problem)? else { return Ok(None) };
        let brute = self.builder.helper(problem, &source)?;
        self.report.progress("waiting for the brute force");
        let finished = self.builder.pool.runner()?.run(&brute.invocation, input, brute.limits)?;
        if !finished.exit.is_clean() {
            return Err(CheckError::HelperFailed(HelperFault::new(&source, finished)));
        }
        self.report.line(&format!("the expected output comes from {}", shown(&source)));
        Ok(Some(text::into_clean(finished.stdout)))
    }

    /// Another build of the same solution, which the same helpers judge.
    fn rebuild(
        &self,
        problem: &'a Problem,
        built: &BuiltSolution<'a>,
        profile: Profile,
    ) -> Fallible<BuiltSolution<'a>> {
        let program = self.builder.solution_or_advice(problem, profile)?;
        let unit = self.builder.solution(&problem.source, profile);
        Ok(BuiltSolution { grader: built.grader.of(&program), unit, program })
    }

    /// Adds to these failures the lines where they happened.
    fn trace(
        &self,
        problem: &Problem,
        solution: &BuiltSolution,
        failures: &mut [&mut Run],
    ) -> Fallible<()> {
        if failures.iter().any(|failure| failure.has_a_line_to_blame()) {
            self.report.progress("finding the line");
            trace::add_traces(self.builder, problem, &solution.unit, &solution.grader, failures);
        }
        Ok(interrupt::fail_if_interrupted()?)
    }
}
