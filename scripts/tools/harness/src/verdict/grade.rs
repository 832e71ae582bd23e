//! Runs a solution on one input and decides the verdict.

use super::referee::Referee;
use super::{Objection, Run, Verdict};
use crate::base::shown;
use crate::build::{Builder, CheckError, Fallible, Program, Unit};
use crate::cases::Content;
use crate::problem::{Limits, Package, Problem, ROUGH_PEAK, Role};
use crate::process::{Invocation, Pool, Runner};
use anyhow::anyhow;
use std::time::Duration;
use text::compare;
use text::comparison::Comparison;

const NONSENSE: &[u8] = b"-987654321 nonsense\n";
/// A checker that was never meant for such output may hang on it.
const PATIENCE_WITH_NONSENSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Grader<'a> {
    pub pool: &'a Pool<'a>,
    pub solution: Invocation,
    pub limits: Limits,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
    /// Whether a dialogue goes to the terminal as it happens.
    pub is_live: bool,
    /// A build without overflow checks. A run that is too slow is repeated on it.
    pub unchecked: Option<(&'a Builder<'a>, Unit<'a>)>,
    comparison: Comparison,
    /// A package whose flags replace `comparison`. They may differ from case to case.
    package: Option<Package>,
}

impl<'a> Grader<'a> {
    /// Builds the helpers that judge the problem.
    pub fn new(builder: &Builder<'a>, problem: &Problem, solution: &Program) -> Fallible<Self> {
        let package = Package::find(&problem.testcases)?;
        let referee = |role: Role| -> Fallible<Option<Referee>> {
            let Some(source) = role.find(problem)? else { return Ok(None) };
            let file = shown(&source);
            if package.as_ref().is_some_and(|it| it.validator.is_some()) {
                let judges = format!("both {file} and the package's validator");
                return Err(anyhow!("{judges} would judge; keep one").into());
            }
            let helper = builder.helper(problem, &source)?;
            Ok(Some(Referee { helper, role: role.stem(), package: None }))
        };
        if let Some(template) = Role::Interactor.untouched_template(problem) {
            return Err(anyhow!(
                "{} is still the template; fill it in, or delete it",
                shown(&template)
            )
            .into());
        }
        let mut checker = referee(Role::Checker)?;
        let mut interactor = referee(Role::Interactor)?;
        if let Some(package @ Package { validator: Some(sources), is_interactive, .. }) = &package {
            let helper = builder.helper_from(problem, sources)?;
            let place = if *is_interactive { &mut interactor } else { &mut checker };
            *place = Some(Referee { helper, role: "validator", package: Some(package.clone()) });
        }
        Ok(Self {
            pool: builder.pool,
            solution: solution.invocation(),
            limits: problem.limits(),
            checker,
            interactor,
            is_live: false,
            unchecked: None,
            comparison: problem.comparison(),
            package: package.filter(|_| problem.header.comparison.is_none()),
        })
    }

    /// Returns a grader with the same rules for another build.
    pub fn of(&self, solution: &Program) -> Self {
        Self { solution: solution.invocation(), unchecked: None, ..self.clone() }
    }

    /// Returns a grader for many small inputs, where a quick start matters more than the exact peak
    /// memory.
    pub fn for_small_inputs(&self) -> Self {
        let has_exact_peak = self.limits.memory < 2 * ROUGH_PEAK;
        Self { limits: Limits { has_exact_peak, ..self.limits }, ..self.clone() }
    }

    /// Runs the solution and judges its output. An error means a fault of a helper or of the
    /// machine.
    pub fn grade(&self, content: Content) -> Fallible<Run> {
        self.judge_output(self.run(content, None)?)
    }

    /// A clean run is not judged yet, unless by an interactor. `input` is what the solution gets in
    /// place of the case's own.
    pub fn run(&self, content: Content, input: Option<&[u8]>) -> Fallible<Run> {
        let run = self.run_once(content, input)?;
        match &self.unchecked {
            Some((builder, unit)) if run.verdict == Verdict::TimeLimit => {
                self.of(&builder.build(unit)?).run_once(run.content, input)
            }
            _ => Ok(run),
        }
    }

    fn run_once(&self, content: Content, input: Option<&[u8]>) -> Fallible<Run> {
        let mut runner = self.pool.runner()?;
        if let Some(interactor) = &self.interactor {
            return self.converse(&mut runner, interactor, content);
        }
        let finished = runner.run(&self.solution, input.unwrap_or(&content.input), self.limits)?;
        Ok(Run::new(finished, content))
    }

    /// The interactor's own fault or its rejection comes first, then how the solution ended. It
    /// never sees the end of a solution that failed, so it cannot complain of one.
    fn converse(
        &self,
        runner: &mut Runner,
        interactor: &Referee,
        content: Content,
    ) -> Fallible<Run> {
        let for_the_checker = runner.write("interactor.out", &[])?;
        let call = interactor.call(runner, &content, &for_the_checker)?;
        let (solution, judge) = ((&self.solution, self.limits), (&call, interactor.helper.limits));
        let (mut finished, ruling, dialogue) =
            runner.converse(solution, judge, interactor.acceptance(), self.is_live)?;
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
            let rejection = checker.check(&mut *self.pool.runner()?, content, output)?;
            return Ok(rejection.map(Objection::Rejected));
        }
        let Some(expected) = &content.expected else { return Ok(None) };
        let comparison = self.comparison(content)?;
        let difference = compare::first_difference(comparison, expected, output);
        Ok(difference.map(|it| Objection::Differs(it, comparison)))
    }

    /// Whether a checker accepts both nonsense and silence on this case, and so seems to check
    /// nothing.
    pub fn accepts_anything(&self, case: &Content) -> bool {
        let (Some(mut checker), Ok(mut runner)) = (self.checker.clone(), self.pool.runner()) else {
            return false;
        };
        checker.helper.limits.time = PATIENCE_WITH_NONSENSE;
        [NONSENSE, b""].iter().all(|it| matches!(checker.check(&mut runner, case, it), Ok(None)))
    }

    pub fn comparison(&self, content: &Content) -> anyhow::Result<Comparison> {
        let by_flags = |package: &Package| package.comparison(content.input_file.as_deref());
        self.package.as_ref().map_or(Ok(self.comparison), by_flags)
    }
}
