//! Builds what a search needs, runs it, and finds the lines of what it found.

use super::{BuiltSolution, Candidate, Session};
use crate::base::paths::shown;
use crate::base::{files, interrupt};
use crate::build::helpers::Helper;
use crate::build::{Fallible, Profile};
use crate::cases::remembered::Remembered;
use crate::cases::{self, Case, Content};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::process::both;
use crate::verdict::clues;
use crate::verdict::run::Run;
use crate::verdict::search::{Budget, Cause, End, Fault, Processes, Record, Search, Trouble};
use crate::verdict::warning::Warning;
use anyhow::anyhow;
use std::time::Instant;

/// Those that are built, and the faults of the others.
type Helpers = (Vec<(Role, Helper)>, Vec<Fault>);

impl<'a> Candidate<'a> {
    /// Gives the findings their record, if there is anything to draw inputs from.
    pub fn search(&mut self) -> Fallible<()> {
        let budget = self.request.budget.expect("a search was asked for").as_tests_ask();
        let (session, problem, can_search) = (self.session, self.problem, self.can_search());
        // With no time to search, only a remembered failure is worth building a judge for.
        let is_thorough = budget.has_time()
            || !Remembered::all(&session.workspace.failures(&problem.name)).is_empty();
        let roles = match (can_search, is_thorough) {
            (false, _) => &[][..],
            (true, false) => &[Role::Validator],
            (true, true) => &[Role::Validator, Role::BruteForce, Role::Generator],
        };
        let (checked, helpers) =
            both(|| self.build_for_search(), || build_helpers(session, problem, roles));
        let (helpers, checked) = (helpers?, checked?);
        let mut wraps = checked.as_ref().map(|it| self.wraps_on_cases(it)).unwrap_or_default();
        if can_search {
            let mut record =
                self.run_search(helpers, checked.as_ref(), wraps, budget, is_thorough)?;
            if let Some(End::Failed(failure)) = &mut record.end {
                let is_checked = matches!(failure.cause, Cause::Overflow | Cause::PasteDiffers);
                let failed = checked.as_ref().filter(|_| is_checked).unwrap_or(self.built());
                session.trace(problem, failed, &mut [&mut failure.run])?;
                if failure.cause != Cause::PasteDiffers {
                    clues::add_clues(&mut failure.run, None);
                }
            }
            wraps = std::mem::take(&mut record.wraps);
            self.findings.record = Some(record);
        }
        if let Some(checked) = checked.filter(|_| self.findings.passed()) {
            wraps.into_iter().try_for_each(|wrap| self.warn_of_wrap(wrap, &checked))?;
        }
        Ok(())
    }

    fn built(&self) -> &BuiltSolution<'a> {
        self.solution.as_ref().expect("there has been no setback")
    }

    /// Makes the solution an optimised one. Beside a pasted text, it gives a build with overflow checks.
    fn build_for_search(&mut self) -> Fallible<Option<BuiltSolution<'a>>> {
        let (session, problem) = (self.session, self.problem);
        let can_draw = self.block.as_ref().is_some_and(|it| it.block.holes().is_empty());
        let can_draw = can_draw || Role::Generator.find(problem)?.is_some();
        let rebuilt = |profile| session.rebuild(problem, self.built(), profile);
        if self.built().unit.text.is_some() {
            return rebuilt(Profile::beside_pasted(problem)).map(Some);
        } else if can_draw && self.built().unit.profile.is_quick() {
            self.solution = Some(rebuilt(self.request.profile(problem))?);
        }
        Ok(None)
    }

    fn run_search(
        &mut self,
        (helpers, faults): Helpers,
        checked: Option<&BuiltSolution>,
        wraps: Vec<Run>,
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
                checked: checked.map(|it| it.grader.for_small_inputs()),
                helpers: &helpers,
            },
            block: block.filter(|block| block.holes().is_empty()),
            samples: &samples,
            source: &problem.text,
            comparison: grader.comparison(&Content::default())?,
            limits: problem.limits(),
            helper_time: problem.helper_limits().time,
            failures: session.workspace.failures(&problem.name),
            is_pasted: checked.is_some(),
            checks_overflow: !self.request.as_judge || checked.is_some(),
            budget,
            jobs: session.builder.pool.jobs,
            on_progress: &|text| session.report.progress(text),
            started: Instant::now(),
            wraps,
            learned: Default::default(),
        };
        let mut record = search.run(faults)?;
        if let Some(holes @ [_, ..]) = block.map(|block| block.holes()) {
            let what = "the block draws nothing until each `?` is a bound";
            record.warnings.push(Warning::note(format!("{what}: {}", holes.join(", "))));
        }
        Ok(record)
    }

    /// The pasted text has passed all of the stored cases, so each vouches for the overflow on it.
    fn wraps_on_cases(&self, checked: &BuiltSolution) -> Vec<Run> {
        let wrap = |case: &Case| {
            let run = checked.grader.run(case.read().ok()?, None).ok()?;
            run.ending().is_overflow().then_some(run)
        };
        let mut wraps = Vec::new();
        for wrap in checked.grader.pool.map(&self.cases, wrap).into_iter().flatten() {
            wrap.add_to_wraps(&mut wraps);
        }
        wraps
    }

    fn warn_of_wrap(&mut self, mut wrap: Run, checked: &BuiltSolution) -> Fallible<()> {
        let mut line = wrap.line_of_panic().unwrap_or_default();
        if !line.starts_with("src/") {
            self.session.trace(self.problem, checked, &mut [&mut wrap])?;
            line = wrap.clues.trace.map_or(line, |trace| trace.spots[0].0.to_string());
        }
        self.warn(format!(
            "{line} wraps around. The answers are right, but this wrap hides any later overflow; \
             write `wrapping_add` or its kin there"
        ));
        Ok(())
    }
}

fn build_helpers(session: &Session, problem: &Problem, roles: &[Role]) -> Fallible<Helpers> {
    let mut files = Vec::new();
    for &role in roles {
        files.extend(role.find(problem)?.map(|file| (role, file)));
    }
    let built = session.builder.pool.map(&files, |(role, file)| {
        if role.is_starter(session.workspace, file) {
            return Err((Trouble::Starter, anyhow!("{} is still the starter", shown(file)).into()));
        }
        session.builder.helper(problem, file).map_err(|cause| (Trouble::Unfit, cause))
    });
    interrupt::fail_if_interrupted()?;
    let (mut helpers, mut faults) = Helpers::default();
    for ((role, _), helper) in files.into_iter().zip(built) {
        match helper {
            Ok(helper) => helpers.push((role, helper)),
            Err((trouble, cause)) => faults.push(Fault::new(role, trouble, cause)),
        }
    }
    Ok((helpers, faults))
}
