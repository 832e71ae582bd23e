//! What the commands share: the set-up, and the steps from a source file to a report.

mod judging;

pub use judging::Judged;

use crate::base::console::Console;
use crate::base::interrupt;
use crate::base::paths::shown;
use crate::base::scratch::Scratch;
use crate::build::{Builder, Profile, Program, Unit};
use crate::problem::Problem;
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use crate::report::Report;
use crate::verdict::grade::{Grader, Outcome};
use crate::verdict::tally::Tally;
use crate::verdict::trace;
use anyhow::Result;

pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub console: &'a Console,
    pub builder: &'a Builder<'a>,
    pub report: Report<'a>,
}

/// What to judge, and how.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// None means all.
    pub cases: &'a [String],
    pub as_judge: bool,
    pub is_debug: bool,
    /// Whether an unoptimised build may give the verdict, where that cannot differ.
    pub may_hurry: bool,
    pub lists_each_case: bool,
    pub shows_a_named_case: bool,
}

/// A solution that is built, with whatever judges it.
pub struct Contender<'a> {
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

    /// What check.sh needs to fail in the same way.
    fn flags(&self) -> Vec<&'static str> {
        let flags = [(self.as_judge, "--as-judge"), (self.is_debug, "--debug")];
        flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect()
    }
}

impl<'a> Session<'a> {
    /// Sets up, hands over to `work`, and clears away every process and temporary file after it.
    pub fn run<T>(
        workspace: &Workspace,
        console: &Console,
        jobs: Option<usize>,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let scratch = Scratch::create(&workspace.cache)?;
        let pool = Pool::new(&scratch, jobs);
        let builder = Builder::new(workspace, &scratch, &pool, console)?;
        let report = Report::new(workspace, console, &scratch);
        work(&Session { workspace, console, builder: &builder, report })
    }

    pub fn build(&self, problem: &'a Problem, profile: Profile) -> Result<Contender<'a>> {
        let program = self.builder.solution_or_advice(problem, profile)?;
        self.contender(problem, self.builder.solution(&problem.source, profile), program)
    }

    pub fn contender(
        &self,
        problem: &Problem,
        unit: Unit<'a>,
        program: Program,
    ) -> Result<Contender<'a>> {
        Ok(Contender { grader: Grader::new(self.builder, problem, &program)?, unit, program })
    }

    /// Adds to these failures the lines where they happened.
    pub fn trace(
        &self,
        problem: &Problem,
        contender: &Contender,
        failures: &mut [&mut Outcome],
    ) -> Result<()> {
        if failures.iter().any(|failure| failure.has_a_line_to_blame()) {
            self.console.progress("finding the line");
            trace::add_traces(self.builder, problem, &contender.unit, &contender.grader, failures);
        }
        Ok(interrupt::fail_if_interrupted()?)
    }

    pub fn offer_to_debugger(&self, problem: &Problem) -> Result<()> {
        let file = self.builder.keep_for_debugger(problem)?;
        self.console.line(&format!("for a debugger: {}", shown(&file)));
        Ok(())
    }

    pub fn setback(&self, problem: &str, cases: usize, cause: &anyhow::Error, tally: &mut Tally) {
        tally.add_setback(cases, cause);
        self.report.setback(problem, cause);
    }
}
