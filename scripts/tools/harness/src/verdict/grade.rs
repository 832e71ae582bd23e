//! Runs a solution on one input and decides the verdict.

use super::referee::Referee;
use super::{Objection, Run, Verdict};
use crate::base::shown;
use crate::build::{Builder, CheckError, Fallible, Program, Unit};
use crate::cases::Content;
use crate::problem::{NamedFiles, Package, Problem, Role};
use crate::process::{Executable, Pool, Start};
use anyhow::anyhow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use text::compare;
use text::comparison::Comparison;

const NONSENSE: &[u8] = b"-987654321 nonsense\n";
/// A checker that was never meant for such output may hang on it.
const PATIENCE_WITH_NONSENSE: Duration = Duration::from_secs(1);

/// A generated input of up to this many bytes also runs with std's checks.
const MAX_CHECKED_LEN: usize = 4096;
/// After one part in this many of the time limit, a run is repeated without overflow checks. A TLE
/// must be confirmed so anyway, and is then known in little over one limit.
const SHARE_BEFORE_UNCHECKED: u32 = 4;

#[derive(Clone)]
pub struct Grader<'a> {
    pub pool: &'a Pool<'a>,
    pub solution: Executable,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
    /// Whether a dialogue goes to the terminal as it happens.
    pub is_live: bool,
    /// If this is set, a TLE counts only if this build has it too.
    pub unchecked: Option<Arc<UncheckedBuild<'a>>>,
    /// For unsafe code: a build in which std checks the calls that must not be made.
    pub with_std_checks: Option<Executable>,
    comparison: Comparison,
    /// A package whose flags replace `comparison`. They may differ from case to case.
    package: Option<Package>,
}

/// The solution without overflow checks, which is built when a run is first slow.
pub struct UncheckedBuild<'a> {
    pub builder: &'a Builder<'a>,
    pub unit: Unit<'a>,
    /// Whether a slow run has turned out to be within the limit.
    pub has_met_the_limit: AtomicBool,
}

impl<'a> Grader<'a> {
    /// Builds the helpers that judge the problem.
    pub fn new(builder: &Builder<'a>, problem: &Problem, solution: &Program) -> Fallible<Self> {
        if let Some(template) = Role::Interactor.untouched_template(problem) {
            return Err(anyhow!(
                "{} is still the template; fill it in, or delete it",
                shown(&template)
            )
            .into());
        }
        let package = Package::find(&problem.testcases)?;
        let checker = Referee::build(builder, problem, Role::Checker, package.as_ref())?;
        let interactor = Referee::build(builder, problem, Role::Interactor, package.as_ref())?;
        if interactor.is_some() && problem.files() != NamedFiles::default() {
            return Err(anyhow!("an interactor talks over the standard streams, so it cannot judge a function or named files").into());
        }
        Ok(Self {
            pool: builder.pool,
            solution: solution.executable(problem.limits(), problem.files()),
            checker,
            interactor,
            is_live: false,
            unchecked: None,
            with_std_checks: None,
            comparison: problem.comparison(),
            package: if problem.header.comparison.is_none() { package } else { None },
        })
    }

    /// Returns a grader with the same rules for another build, and for that one alone.
    pub fn of(&self, solution: &Program) -> Self {
        Self {
            solution: self.executable_of(solution),
            unchecked: None,
            with_std_checks: None,
            ..self.clone()
        }
    }

    pub fn executable_of(&self, build: &Program) -> Executable {
        build.executable(self.solution.limits, self.solution.files.clone())
    }

    /// Runs the solution and judges its output. An error means a fault of a helper or of the
    /// machine.
    pub fn grade(&self, content: Content) -> Fallible<Run> {
        self.judge_output(self.run(content, Start::Ordinary)?)
    }

    /// A clean run is not judged yet, unless by an interactor.
    pub fn run(&self, content: Content, start: Start) -> Fallible<Run> {
        let run = match &self.unchecked {
            Some(unchecked) => self.run_either_build(unchecked, content, start)?,
            None => self.run_once(&self.solution, content, start)?,
        };
        let is_small =
            run.content.input_file.is_some() || run.content.input.len() <= MAX_CHECKED_LEN;
        if let Some(checking) = &self.with_std_checks
            && is_small
            && run.finished.exit.excess.is_none()
        {
            // Nothing else about this build counts, since it also has the user's debug code.
            let checked = self.run_once(checking, run.content.clone(), start)?;
            if checked.has_broken_an_unsafe_rule() {
                return Ok(checked);
            }
        }
        Ok(run)
    }

    /// Returns the run with overflow checks, unless only those have made it too slow.
    fn run_either_build(
        &self,
        unchecked: &UncheckedBuild,
        content: Content,
        start: Start,
    ) -> Fallible<Run> {
        let is_cut_short = !unchecked.has_met_the_limit.load(SeqCst);
        let time =
            self.solution.limits.time / if is_cut_short { SHARE_BEFORE_UNCHECKED } else { 1 };
        let first = self.run_once(&self.solution.with_time(time), content, start)?;
        if first.verdict != Verdict::TimeLimit {
            return Ok(first);
        }
        let without_checks = self.executable_of(&unchecked.builder.build(&unchecked.unit)?);
        let as_judged = self.run_once(&without_checks, first.content, start)?;
        if as_judged.verdict == Verdict::TimeLimit || !is_cut_short {
            return Ok(as_judged);
        }
        unchecked.has_met_the_limit.store(true, SeqCst);
        let whole = self.run_once(&self.solution, as_judged.content.clone(), start)?;
        Ok(if whole.verdict == Verdict::TimeLimit { as_judged } else { whole })
    }

    pub(super) fn run_once(
        &self,
        solution: &Executable,
        content: Content,
        start: Start,
    ) -> Fallible<Run> {
        match &self.interactor {
            Some(interactor) => self.converse(solution, interactor, content),
            None => Ok(Run::new(solution.run(self.pool, &content.input, start)?, content)),
        }
    }

    /// The interactor's own fault or its rejection comes first, then how the solution ended. It
    /// never sees the end of a solution that failed, so it cannot complain of one.
    fn converse(
        &self,
        solution: &Executable,
        interactor: &Referee,
        content: Content,
    ) -> Fallible<Run> {
        let runner = &mut *self.pool.runner()?;
        let for_the_checker = runner.write("interactor.out", &[])?;
        let call = interactor.call(runner, &content, &for_the_checker)?;

        let (mut finished, ruling, dialogue) =
            runner.converse(solution, &call, interactor.acceptance(), self.is_live)?;
        let ruling = ruling.map_or(Ok(None), |finished| interactor.ruling(runner, finished));
        let rejection = ruling.map_err(|mut fault| {
            fault.exchanges = Some(dialogue.exchanges);
            CheckError::HelperFailed(fault)
        })?;
        finished.stdout = std::fs::read(for_the_checker).unwrap_or_default();
        let mut run = Run { dialogue: Some(dialogue), ..Run::new(finished, content) };
        if rejection.is_some() || (self.checker.is_none() && run.verdict == Verdict::NotJudged) {
            run.conclude(rejection.map(Objection::Rejected));
        }
        Ok(run)
    }

    /// Gives a run that is not judged its verdict, if there is a checker or an expected output.
    pub fn judge_output(&self, mut run: Run) -> Fallible<Run> {
        let has_oracle = self.checker.is_some() || run.content.expected.is_some();
        if run.verdict == Verdict::NotJudged && has_oracle {
            run.conclude(self.objection(&run.content, &run.finished.stdout)?);
        }
        Ok(run)
    }

    pub fn objection(&self, content: &Content, output: &[u8]) -> Fallible<Option<Objection>> {
        if let Some(checker) = &self.checker {
            let rejection = checker.check(self.pool, content, output)?;
            return Ok(rejection.map(Objection::Rejected));
        }
        let Some(expected) = &content.expected else { return Ok(None) };
        let comparison = self.comparison(content)?;
        let difference = compare::first_difference(comparison, expected, output);
        Ok(difference.map(|difference| Objection::Differs(difference, comparison)))
    }

    /// Whether a checker accepts both nonsense and silence on this case, and so seems to check
    /// nothing.
    pub fn accepts_anything(&self, case: &Content) -> bool {
        let Some(mut checker) = self.checker.clone() else { return false };
        checker.helper.executable.limits.time = PATIENCE_WITH_NONSENSE;
        [NONSENSE, b""]
            .iter()
            .all(|output| matches!(checker.check(self.pool, case, output), Ok(None)))
    }

    pub fn comparison(&self, content: &Content) -> anyhow::Result<Comparison> {
        let by_flags = |package: &Package| package.comparison(content.input_file.as_deref());
        self.package.as_ref().map_or(Ok(self.comparison), by_flags)
    }
}
