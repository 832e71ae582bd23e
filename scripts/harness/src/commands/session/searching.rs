//! Builds what a search needs, runs it, and finds the lines of what it found.

use super::{BuiltSolution, Candidate, Session};
use crate::base::files;
use crate::build::Fallible;
use crate::build::helpers::Helper;
use crate::cases::remembered::Remembered;
use crate::cases::{self, Content};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::process::{Excess, both};
use crate::verdict::search::{Budget, Cause, End, Processes, Record, Search};
use crate::verdict::warning::Warning;
use crate::verdict::{Verdict, clues};
use std::path::PathBuf;
use std::time::Instant;

impl<'a> Candidate<'a> {
    /// Gives the findings their record, if there is anything to draw inputs from.
    pub fn search(&mut self) -> Fallible<()> {
        let budget = self.request.budget.expect("a search was asked for").as_tests_ask();
        let (session, problem) = (self.session, self.problem);
        if !self.can_search() {
            return Ok(());
        }
        // With no time to search, only a remembered failure is worth building a judge for.
        let is_thorough = budget.has_time()
            || !Remembered::all(&session.workspace.failures(&problem.name)).is_empty();
        let roles: &[_] = if is_thorough {
            &[Role::Validator, Role::BruteForce, Role::Generator]
        } else {
            &[Role::Validator]
        };
        let (optimised, helpers) =
            both(|| self.optimise(), || build_helpers(session, problem, roles));
        let mut record = self.run_search(&optimised.and(helpers)?, budget, is_thorough)?;
        if let Some(End::Failed(failure)) = &mut record.end {
            match &self.original {
                Some(original) if failure.cause == Cause::PasteDiffers => {
                    session.trace(problem, original, &mut [&mut failure.run])?
                }
                _ => {
                    session.trace(problem, self.built(), &mut [&mut failure.run])?;
                    clues::add_clues(&mut failure.run, None);
                }
            }
        }
        if let Some(run) = record.slow_run.as_mut().filter(|_| record.end.is_none()) {
            // Its line is found in the same way as that of a run which was stopped.
            run.finished.exit.excess = Some(Excess::Time);
            run.verdict = Verdict::TimeLimit;
            session.trace(problem, self.built(), &mut [run])?;
        }
        self.findings.record = Some(record);
        Ok(())
    }

    fn built(&self) -> &BuiltSolution<'a> {
        self.solution.as_ref().expect("there has been no setback")
    }

    /// Replaces an unoptimised build, which only the stored cases may use.
    fn optimise(&mut self) -> Fallible<()> {
        if self.built().unit.profile.is_quick() {
            let profile = self.request.profile(self.problem);
            self.solution = Some(self.session.rebuild(self.problem, self.built(), profile)?);
        }
        Ok(())
    }

    fn run_search(
        &mut self,
        helpers: &[(Role, Helper)],
        budget: Budget,
        is_thorough: bool,
    ) -> Fallible<Record> {
        let (session, problem) = (self.session, self.problem);
        let samples = cases::samples(&self.cases, self.block.as_ref().map(|it| &it.block));
        if let Some(block) = &mut self.block {
            samples.iter().for_each(|sample| block.block.learn_from_stored(&sample.content.input));
            let brute = helpers.iter().filter(|(role, _)| *role == Role::BruteForce);
            let source = String::from_iter(brute.flat_map(|(_, it)| files::read_lossy(&it.source)));
            block.block.take_hints_from(&source);
            block.block.take_hints_from(&problem.text);
        }
        let (grader, block) = (&self.built().grader, self.block.as_ref().map(|it| &it.block));
        let checker =
            grader.checker.iter().filter(|_| is_thorough).map(|it| (Role::Checker, &it.helper));
        let interactor = grader.interactor.iter().map(|it| (Role::Interactor, &it.helper));
        let in_use =
            helpers.iter().map(|(role, helper)| (*role, helper)).chain(checker).chain(interactor);
        let search = Search {
            helpers: in_use.map(|(role, helper)| (role, helper.source.clone())).collect(),
            programs: &Processes {
                judged: grader,
                hurried: grader.for_small_inputs(),
                original: self.original.as_ref().map(|it| it.grader.for_small_inputs()),
                helpers,
            },
            block: block.filter(|block| block.holes().is_empty()),
            samples: &samples,
            source: &problem.text,
            comparison: grader.comparison(&Content::default())?,
            limits: problem.limits(),
            helper_time: problem.helper_limits().time,
            failures: session.workspace.failures(&problem.name),
            is_inlined: self.original.is_some(),
            checks_overflow: self.built().unit.profile.overflow_checks,
            budget,
            jobs: session.builder.pool.jobs,
            on_progress: &|text| session.report.progress(text),
            started: Instant::now(),
            learned: Default::default(),
        };
        let mut record = search.run()?;
        if let Some(holes @ [_, ..]) = block.map(|block| block.holes()) {
            let what = "the block draws nothing until each `?` is a bound";
            record.warnings.push(Warning::note(format!("{what}: {}", holes.join(", "))));
        }
        Ok(record)
    }
}

fn build_helpers(
    session: &Session,
    problem: &Problem,
    roles: &[Role],
) -> Fallible<Vec<(Role, Helper)>> {
    let mut files = Vec::new();
    for &role in roles {
        files.extend(role.find(problem)?.map(|file| (role, file)));
    }
    let build =
        |(role, file): &(Role, PathBuf)| Ok((*role, session.builder.helper(problem, file)?));
    session.builder.pool.map(&files, build).into_iter().collect()
}
