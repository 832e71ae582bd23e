//! Runs a solution on one input and decides the verdict.

use super::Verdict;
use super::checker::{Checker, Rejection};
use super::clues::Clues;
use super::compare::{self, Difference};
use crate::base::interrupt;
use crate::build::{Builder, Program};
use crate::cases::Content;
use crate::problem::Problem;
use crate::problem::comparison::Comparison;
use crate::problem::limits::Limits;
use crate::process::ending::Ending;
use crate::process::{Finished, Invocation, Pool};
use anyhow::Result;

#[derive(Clone)]
pub struct Grader<'a> {
    pub pool: &'a Pool<'a>,
    pub solution: Invocation,
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Checker>,
}

/// A verdict with all the evidence for it. It can be large, so few are kept.
pub struct Outcome {
    pub verdict: Verdict,
    pub content: Content,
    pub finished: Finished,
    pub objection: Option<Objection>,
    pub clues: Clues,
}

pub enum Objection {
    Differs(Difference, Comparison),
    Rejected(Rejection),
}

impl Outcome {
    pub fn ending(&self) -> Ending {
        self.finished.ending()
    }
}

impl<'a> Grader<'a> {
    /// Builds the helpers that judge the problem.
    pub fn new(builder: &Builder<'a>, problem: &Problem, solution: &Program) -> Result<Self> {
        Ok(Self {
            pool: builder.pool,
            solution: solution.invocation(),
            limits: problem.limits(),
            comparison: problem.comparison(),
            checker: Checker::build(builder, problem)?,
        })
    }

    /// Whether it can judge an input that has no expected output.
    pub fn judges_alone(&self) -> bool {
        self.checker.is_some()
    }

    /// An error is a fault of a helper or of the machine.
    pub fn grade(&self, content: Content) -> Result<Outcome> {
        self.grade_feeding(content, None)
    }

    /// `input` is what the solution gets in place of the case's own.
    pub fn grade_feeding(&self, content: Content, input: Option<&[u8]>) -> Result<Outcome> {
        interrupt::fail_if_interrupted()?;
        let mut runner = self.pool.runner()?;
        let finished = runner.run(&self.solution, input.unwrap_or(&content.input), self.limits)?;
        if let Some(verdict) = verdict_of_ending(&finished.ending()) {
            return Ok(Outcome {
                verdict,
                content,
                finished,
                objection: None,
                clues: Clues::default(),
            });
        }
        let objection = match (&self.checker, &content.expected) {
            (Some(checker), _) => {
                checker.consult(&mut runner, &content, &finished.stdout)?.map(Objection::Rejected)
            }
            (None, Some(expected)) => {
                let difference =
                    compare::first_difference(self.comparison, expected, &finished.stdout);
                difference.map(|difference| Objection::Differs(difference, self.comparison))
            }
            (None, None) => {
                return Ok(Outcome {
                    verdict: Verdict::NotJudged,
                    content,
                    finished,
                    objection: None,
                    clues: Clues::default(),
                });
            }
        };
        let verdict = if objection.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
        Ok(Outcome { verdict, content, finished, objection, clues: Clues::default() })
    }
}

/// None for a clean end, where the output decides.
pub fn verdict_of_ending(ending: &Ending) -> Option<Verdict> {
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
