//! What the commands share: the set-up, and the route from a problem to its report.

use crate::base::console::Console;
use crate::base::paths::shown;
use crate::base::scratch::Scratch;
use crate::base::{interrupt, names};
use crate::build::{Builder, Profile, Program};
use crate::cases::block::InputBlock;
use crate::cases::{Case, Cases};
use crate::problem::Problem;
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use crate::report::{self, Layout, Report};
use crate::verdict::extremes::Extremes;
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
    block: Option<InputBlock<'a>>,
    contender: Result<Contender<'a>>,
}

pub struct Judged<'a> {
    pub contender: Contender<'a>,
    pub cases: Vec<Case>,
    pub suite: Suite,
}

impl Request<'_> {
    fn profile(&self, problem: &Problem) -> Profile {
        if self.as_judge { Profile::as_judge(problem) } else { Profile::checked(problem) }
    }

    fn layout(&self) -> Layout<'static> {
        let rerun_flags: &[_] = if self.as_judge { &["--as-judge"] } else { &[] };
        Layout { lists_each_case: self.lists_each_case, rerun_flags }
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

    pub fn build(&self, problem: &Problem, profile: Profile) -> Result<Contender<'a>> {
        let unit = self.builder.solution(&problem.source, profile);
        let program = self
            .builder
            .build(&unit)
            .map_err(|error| self.builder.with_advice(problem, &unit, error))?;
        self.contender(problem, program)
    }

    pub fn contender(&self, problem: &Problem, program: Program) -> Result<Contender<'a>> {
        Ok(Contender { grader: Grader::new(self.builder, problem, &program)?, program })
    }

    pub fn prepare(&self, problem: &'a Problem, request: &Request) -> Prepared<'a> {
        self.prepare_with(problem, request, || self.build(problem, request.profile(problem)))
    }

    pub fn prepare_with(
        &self,
        problem: &'a Problem,
        request: &Request,
        build: impl FnOnce() -> Result<Contender<'a>>,
    ) -> Prepared<'a> {
        let (mut found, mut block) = (Cases::default(), None);
        let contender = (|| {
            found = Cases::find(problem)?;
            block = InputBlock::load(problem)?;
            block.iter().try_for_each(|block| block.ensure_one_fits(&found.cases))?;
            found.retain(request.cases)?;
            let contender = build()?;
            self.ensure_cases(problem, &found)?;
            Ok(contender)
        })();
        Prepared { problem, found, block, contender }
    }

    /// Judges and reports. None if a setback kept the cases from running.
    pub fn judge(
        &self,
        prepared: Prepared<'a>,
        request: &Request,
        tally: &mut Tally,
    ) -> Result<Option<Judged<'a>>> {
        let Prepared { problem, found: Cases { cases, unrecognised }, block, contender } = prepared;
        interrupt::fail_if_interrupted()?;
        let judged = match contender {
            Ok(contender) => {
                let progress = |done| {
                    self.console.progress(&format!("{done}/{} {}", cases.len(), problem.name))
                };
                let mut suite = Suite::run(&contender.grader, &cases, &progress)?;
                if let Some(block) = &block {
                    suite.failures().for_each(|failure| failure.consult_block(block));
                }
                tally.add_suite(&suite);
                self.report.suite(problem, &suite, request.layout());
                if let Some(block) =
                    block.filter(|_| suite.all_passed() && request.cases.is_empty())
                {
                    self.try_extremes(problem, &contender.grader, &block, request, tally)?;
                }
                Some(Judged { contender, cases, suite })
            }
            Err(cause) => {
                self.setback(&problem.name, cases.len(), &cause, tally);
                None
            }
        };
        self.report.unrecognised_files(&unrecognised);
        let crates = judged.as_ref().map_or(&[][..], |it| &it.contender.program.sources.crates);
        for warning in
            [problem.header.warnings.clone(), self.builder.version_conflicts(problem.judge, crates)]
                .concat()
        {
            self.console.warning(&warning);
        }
        Ok(judged)
    }

    fn try_extremes(
        &self,
        problem: &Problem,
        grader: &Grader,
        block: &InputBlock,
        request: &Request,
        tally: &mut Tally,
    ) -> Result<()> {
        let progress = |number| {
            self.console.progress(&format!(
                "extreme {number}/{} {}",
                block.extremes.len(),
                problem.name
            ))
        };
        let extremes = Extremes::run(grader, block, &progress);
        interrupt::fail_if_interrupted()?;
        match extremes {
            Ok(extremes) => {
                tally.add_extremes(&extremes);
                self.report.extremes(problem, &extremes, request.layout());
            }
            Err(cause) => self.setback(&problem.name, 0, &cause, tally),
        }
        Ok(())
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
