//! Runs a solution on one input and decides the verdict.

use super::Verdict;
use super::clues::Clues;
use super::compare::{self, Difference};
use super::interaction::{self, Interaction};
use super::referee::{Referee, Rejection};
use crate::base::interrupt;
use crate::base::paths::shown;
use crate::build::{Builder, Program};
use crate::cases::Content;
use crate::problem::Problem;
use crate::problem::comparison::Comparison;
use crate::problem::limits::Limits;
use crate::problem::package::Package;
use crate::problem::role::Role;
use crate::process::ending::Ending;
use crate::process::{Finished, Invocation, Pool, Runner, Talk};
use anyhow::{Result, bail};

#[derive(Clone)]
pub struct Grader<'a> {
    pub pool: &'a Pool<'a>,
    pub solution: Invocation,
    pub limits: Limits,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
    /// Whether a dialogue goes to the terminal as it happens.
    pub is_live: bool,
    rule: Rule,
}

/// How outputs are compared, where no program judges them.
#[derive(Clone)]
enum Rule {
    Fixed(Comparison),
    /// A package's flags may differ from case to case.
    ByFlags(Package),
}

/// A verdict with all the evidence for it. It can be large, so few are kept.
pub struct Outcome {
    pub verdict: Verdict,
    pub content: Content,
    pub finished: Finished,
    pub talk: Option<Talk>,
    pub objection: Option<Objection>,
    pub clues: Clues,
}

pub enum Objection {
    Differs(Difference, Comparison),
    Rejected(Rejection),
}

impl Outcome {
    /// A solution that is rejected in mid-dialogue is stopped, which says nothing about it.
    pub fn ending(&self) -> Ending {
        if self.objection.is_some() { Ending::Clean } else { self.finished.ending() }
    }
}

impl<'a> Grader<'a> {
    /// Builds the helpers that judge the problem.
    pub fn new(builder: &Builder<'a>, problem: &Problem, solution: &Program) -> Result<Self> {
        let package = Package::find(&problem.testcases)?;
        let referee = |role: Role| {
            let Some(source) = role.find(problem)? else { return Ok(None) };
            if role.is_starter(builder.workspace, &source) {
                bail!("{} is still the starter; fill it in to play the judge", shown(&source));
            } else if package.as_ref().is_some_and(|it| it.validator.is_some()) {
                bail!("both {} and the package's validator would judge; keep one", shown(&source));
            }
            Ok(Some(Referee {
                helper: builder.helper(problem, &source)?,
                role: role.stem(),
                package: None,
            }))
        };
        let (mut checker, mut interactor) = (referee(Role::Checker)?, referee(Role::Interactor)?);
        if let Some(package @ Package { validator: Some(sources), is_interactive, .. }) = &package {
            let validator = Referee {
                helper: builder.helper_from(problem, sources)?,
                role: "validator",
                package: Some(package.clone()),
            };
            *(if *is_interactive { &mut interactor } else { &mut checker }) = Some(validator);
        }
        let rule = match package {
            Some(package) if problem.header.comparison.is_none() => Rule::ByFlags(package),
            _ => Rule::Fixed(problem.comparison()),
        };
        Ok(Self {
            pool: builder.pool,
            solution: solution.invocation(),
            limits: problem.limits(),
            checker,
            interactor,
            is_live: false,
            rule,
        })
    }

    /// Whether it can judge an input that has no expected output.
    pub fn judges_alone(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// For inputs that have no answer, where a checker would have nothing to go by.
    pub fn without_answers(&self) -> Self {
        let mut grader = self.clone();
        grader.checker.take_if(|_| self.interactor.is_none());
        grader
    }

    /// An error is a fault of a helper or of the machine.
    pub fn grade(&self, content: Content) -> Result<Outcome> {
        self.grade_feeding(content, None)
    }

    /// `input` is what the solution gets in place of the case's own.
    pub fn grade_feeding(&self, content: Content, input: Option<&[u8]>) -> Result<Outcome> {
        interrupt::fail_if_interrupted()?;
        let mut runner = self.pool.runner()?;
        let (finished, talk, rejection) = match &self.interactor {
            None => (
                runner.run(&self.solution, input.unwrap_or(&content.input), self.limits)?,
                None,
                None,
            ),
            Some(interactor) => {
                let Interaction { solution, talk, rejection } = interaction::run(
                    &mut runner,
                    (&self.solution, self.limits),
                    interactor,
                    &content,
                    self.is_live,
                )?;
                (solution, Some(talk), rejection)
            }
        };
        let (verdict, objection) = match (rejection, verdict_of_ending(&finished.ending())) {
            (Some(rejection), _) => (Verdict::WrongAnswer, Some(Objection::Rejected(rejection))),
            (None, Some(verdict)) => (verdict, None),
            (None, None) if !self.judges_alone() && content.expected.is_none() => {
                (Verdict::NotJudged, None)
            }
            (None, None) => match self.objection(&mut runner, &content, &finished.stdout)? {
                None => (Verdict::Accepted, None),
                objection => (Verdict::WrongAnswer, objection),
            },
        };
        Ok(Outcome { verdict, content, finished, talk, objection, clues: Clues::default() })
    }

    fn objection(
        &self,
        runner: &mut Runner,
        content: &Content,
        output: &[u8],
    ) -> Result<Option<Objection>> {
        if let Some(checker) = &self.checker {
            return Ok(checker.check(runner, content, output)?.map(Objection::Rejected));
        }
        let Some(expected) = content.expected.as_ref().filter(|_| self.interactor.is_none()) else {
            return Ok(None);
        };
        let comparison = match &self.rule {
            Rule::Fixed(comparison) => *comparison,
            Rule::ByFlags(package) => package.comparison(content.input_file.as_deref())?,
        };
        Ok(compare::first_difference(comparison, expected, output)
            .map(|it| Objection::Differs(it, comparison)))
    }
}

/// None for a clean end, where the output decides.
fn verdict_of_ending(ending: &Ending) -> Option<Verdict> {
    Some(match ending {
        Ending::Clean => return None,
        Ending::TooMuchOutput => Verdict::OutputLimit,
        Ending::OutOfMemory { .. } | Ending::AllocationRefused => Verdict::MemoryLimit,
        Ending::OutOfTime { .. } => Verdict::TimeLimit,
        Ending::StackOverflow { .. } | Ending::Panic(_) | Ending::Signal(_) | Ending::Code(_) => {
            Verdict::RuntimeError
        }
    })
}
