//! The route from a problem to its report, for check.sh, add.sh and copy.sh.

use super::{Contender, Request, Session};
use crate::base::paths::shown;
use crate::base::{interrupt, names};
use crate::cases::block::InputBlock;
use crate::cases::{Case, Cases};
use crate::problem::Problem;
use crate::report::{self, Layout};
use crate::verdict::extremes::Extremes;
use crate::verdict::quick;
use crate::verdict::suite::{Scope, Suite};
use crate::verdict::tally::Tally;
use anyhow::{Result, bail};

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
    pub block: Option<InputBlock<'a>>,
    pub suite: Suite,
}

impl<'a> Session<'a> {
    pub fn prepare(&self, problem: &'a Problem, request: &Request) -> Prepared<'a> {
        self.prepare_with(problem, request, |cases| {
            let profile = request.profile(problem);
            let is_built =
                || self.builder.is_built(&self.builder.solution(&problem.source, profile));
            if request.may_hurry && quick::may_suffice(problem, cases) && !is_built() {
                let contender = self.build(problem, profile.quick())?;
                if !contender.program.sources.has_unsafe_code {
                    return Ok(contender);
                }
            }
            self.build(problem, profile)
        })
    }

    pub fn prepare_with(
        &self,
        problem: &'a Problem,
        request: &Request,
        build: impl FnOnce(&[Case]) -> Result<Contender<'a>>,
    ) -> Prepared<'a> {
        let (mut found, mut block) = (Cases::default(), None);
        let contender = (|| {
            found = Cases::find(problem)?;
            block = InputBlock::load(problem)?;
            block.iter().try_for_each(|block| block.ensure_one_fits(&found.cases))?;
            found.retain(request.cases)?;
            let contender = build(&found.cases)?;
            self.ensure_cases(problem, &found)?;
            Ok(contender)
        })();
        Prepared { problem, found, block, contender }
    }

    /// Judges and reports. None if a setback kept it from the end.
    pub fn judge(
        &self,
        prepared: Prepared<'a>,
        request: &Request,
        tally: &mut Tally,
    ) -> Result<Option<Judged<'a>>> {
        let Prepared { problem, found: Cases { cases, unrecognised }, block, contender } = prepared;
        let (count, counted) = (cases.len(), tally.passed + tally.failed);
        let judged =
            contender.and_then(|it| self.judge_all(problem, it, cases, block, request, tally));
        interrupt::fail_if_interrupted()?;
        if let Err(cause) = &judged {
            let are_uncounted = counted == tally.passed + tally.failed;
            self.setback(&problem.name, if are_uncounted { count } else { 0 }, cause, tally);
        }
        self.report.unrecognised_files(&unrecognised);
        let crates = judged.as_ref().map_or(&[][..], |it| &it.contender.program.sources.crates);
        for warning in
            [problem.header.warnings.clone(), self.builder.version_conflicts(problem.judge, crates)]
                .concat()
        {
            self.console.warning(&warning);
        }
        Ok(judged.ok())
    }

    fn judge_all(
        &self,
        problem: &'a Problem,
        mut contender: Contender<'a>,
        cases: Vec<Case>,
        block: Option<InputBlock<'a>>,
        request: &Request,
        tally: &mut Tally,
    ) -> Result<Judged<'a>> {
        let shows_whole =
            request.shows_a_named_case && request.cases.len() == 1 && cases.len() == 1;
        let layout = Layout {
            lists_each_case: request.lists_each_case,
            shows_whole,
            rerun_flags: &request.flags(),
        };
        let progress =
            |done| self.console.progress(&format!("{done}/{} {}", cases.len(), problem.name));
        let mut suite = loop {
            let scope =
                Scope { is_quick: contender.unit.profile.is_quick(), keeps_passes: shows_whole };
            match Suite::run(&contender.grader, &cases, scope, &progress)? {
                Some(suite) => break suite,
                None => contender = self.build(problem, request.profile(problem))?,
            }
        };
        let mut failures: Vec<_> = suite.failures().collect();
        self.trace(problem, &contender, &mut failures)?;
        if let Some(block) = &block {
            failures.into_iter().for_each(|failure| failure.consult_block(block));
        }
        tally.add_suite(&suite);
        self.report.suite(problem, &suite, layout);

        if let Some(block) =
            block.as_ref().filter(|_| suite.all_passed() && request.cases.is_empty())
        {
            if suite.is_quick {
                contender = self.build(problem, request.profile(problem))?;
            }
            let progress = |number| {
                self.console.progress(&format!(
                    "extreme {number}/{} {}",
                    block.extremes.len(),
                    problem.name
                ))
            };
            let mut extremes = Extremes::run(&contender.grader, block, &progress)?;
            if let Extremes::Failed(failed) = &mut extremes {
                self.trace(problem, &contender, &mut [&mut failed.outcome])?;
            }
            tally.add_extremes(&extremes);
            self.report.extremes(problem, &extremes, layout);
        }
        Ok(Judged { contender, cases, block, suite })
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
