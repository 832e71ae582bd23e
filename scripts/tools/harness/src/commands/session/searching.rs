//! Builds what a search needs, runs it, and finds the lines of what it found.

use super::{BuiltSolution, Candidate, Session};
use crate::base::files;
use crate::build::{Fallible, Helper};
use crate::cases::{self, Content, Remembered, Sample};
use crate::draft::guessed;
use crate::problem::{Problem, Role};
use crate::process::{Excess, both};
use crate::search::{Budget, Cause, End, Processes, Record, Search};
use crate::verdict::{Verdict, clues};
use input::Block;
use std::path::PathBuf;
use std::time::Instant;

impl<'a> Candidate<'a> {
    /// Gives the findings their record, if there is anything to generate inputs from.
    pub fn search(&mut self) -> Fallible<()> {
        let budget = self.request.budget.expect("a search was asked for").as_tests_ask();
        let (session, problem) = (self.session, self.problem);
        let is_guessed = !self.has_limits();
        // Without a brute force to discard the invalid ones, guessed inputs mostly raise false
        // alarms.
        if is_guessed
            && (!budget.has_time()
                || Role::BruteForce.find(problem)?.is_none()
                || problem.is_interactive()?)
        {
            return Ok(());
        }
        let block = self.block.take().map(|it| it.block);
        let samples = cases::samples(&self.cases, block.as_ref());
        let mut block = block.filter(|block| block.open_bounds().is_empty());
        if is_guessed {
            block = guessed(problem, &Vec::from_iter(samples.iter().map(|it| it.content.clone())));
            if block.is_none() {
                return Ok(());
            }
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
        let mut record = self.run_search(
            &optimised.and(helpers)?,
            block,
            &samples,
            budget,
            is_thorough,
            is_guessed,
        )?;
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
        self.solution.as_ref().expect("there has been no error")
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
        &self,
        helpers: &[(Role, Helper)],
        mut block: Option<Block>,
        samples: &[Sample],
        budget: Budget,
        is_thorough: bool,
        is_guessed: bool,
    ) -> Fallible<Record> {
        let (session, problem) = (self.session, self.problem);
        if let Some(block) = &mut block {
            samples.iter().for_each(|sample| block.learn_from_stored(&sample.content.input));
            let brute = helpers.iter().filter(|(role, _)| *role == Role::BruteForce);
            let source = String::from_iter(brute.flat_map(|(_, it)| files::read_lossy(&it.source)));
            block.take_hints_from(&source);
            block.take_hints_from(&problem.text);
        }
        let grader = &self.built().grader;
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
            block: block.as_ref(),
            is_guessed,
            samples,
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
        search.run()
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
