//! What the commands share: the set-up, and the route from a problem to its report.

use crate::base::console::Console;
use crate::base::paths::shown;
use crate::base::scratch::Scratch;
use crate::base::{interrupt, names};
use crate::build::{Builder, Profile, Program, Unit};
use crate::cases::Cases;
use crate::problem::Problem;
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use crate::report::{self, Layout, Report};
use crate::verdict::grade::Grader;
use crate::verdict::suite::Suite;
use crate::verdict::tally::Tally;
use anyhow::{Result, bail};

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
    pub lists_each_case: bool,
}

/// A solution that is built, with whatever judges it.
pub struct Contender<'a> {
    pub program: Program,
    pub grader: Grader<'a>,
}

/// All that can be done for a problem before anything is printed.
pub struct Prepared<'a> {
    problem: &'a Problem,
    found: Cases,
    contender: Result<Contender<'a>>,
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

    pub fn build(&self, problem: &Problem, unit: Unit) -> Result<Contender<'a>> {
        let program = self.builder.build(&unit)?;
        let grader = Grader::new(self.builder, problem, &program)?;
        Ok(Contender { program, grader })
    }

    pub fn prepare(&self, problem: &'a Problem, request: &Request) -> Prepared<'a> {
        let profile =
            if request.as_judge { Profile::as_judge(problem) } else { Profile::checked(problem) };
        self.prepare_unit(problem, request, self.builder.solution(&problem.source, profile))
    }

    pub fn prepare_unit(
        &self,
        problem: &'a Problem,
        request: &Request,
        unit: Unit,
    ) -> Prepared<'a> {
        let mut found = Cases::default();
        let contender = (|| {
            found = Cases::find(problem)?;
            found.retain(request.cases)?;
            let contender = self.build(problem, unit)?;
            self.ensure_cases(problem, &found)?;
            Ok(contender)
        })();
        Prepared { problem, found, contender }
    }

    /// Judges and reports. None if a setback kept the cases from running.
    pub fn judge(
        &self,
        prepared: Prepared<'a>,
        request: &Request,
        tally: &mut Tally,
    ) -> Result<Option<Contender<'a>>> {
        let Prepared { problem, found, contender } = prepared;
        interrupt::fail_if_interrupted()?;
        match &contender {
            Ok(contender) => {
                let progress = |done| {
                    self.console.progress(&format!("{done}/{} {}", found.cases.len(), problem.name))
                };
                let suite = Suite::run(&contender.grader, &found.cases, &progress)?;
                tally.add_suite(&suite);
                let rerun_flags: &[_] = if request.as_judge { &["--as-judge"] } else { &[] };
                self.report.suite(
                    problem,
                    &suite,
                    Layout { lists_each_case: request.lists_each_case, rerun_flags },
                );
            }
            Err(cause) => self.setback(&problem.name, found.cases.len(), cause, tally),
        }
        self.report.unrecognised_files(&found.unrecognised);
        problem.header.warnings.iter().for_each(|warning| self.console.warning(warning));
        Ok(contender.ok())
    }

    pub fn setback(&self, problem: &str, cases: usize, cause: &anyhow::Error, tally: &mut Tally) {
        tally.add_setback(cases, cause);
        self.report.setback(problem, cause);
    }

    fn ensure_cases(&self, problem: &Problem, found: &Cases) -> Result<()> {
        if !found.cases.is_empty() {
            return Ok(());
        }
        let strays = self.workspace.stray_folders()?;
        let step = match names::nearest(&problem.name, strays.iter().map(|stray| &*stray.name)) {
            Some(stray) => {
                format!("are they in testcases/{stray}, which matches no solution? Or add one")
            }
            None => "add NAME.in and NAME.out there, or use".into(),
        };
        let add = report::command(self.workspace, "add", &[], &[&problem.name]);
        bail!("no cases in {}; {step}: {add}", shown(&problem.testcases))
    }
}
