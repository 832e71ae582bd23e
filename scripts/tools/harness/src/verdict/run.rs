//! One run, with its verdict and all that is known about it.

use super::{Rejection, Verdict};
use crate::base::shown;
use crate::cases::Content;
use crate::process::{Dialogue, Ending, Finished};
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use text::compare::Difference;
use text::comparison::{Comparison, Order, TokenRule};

/// One run of a solution. It holds the whole input and output, so few are kept.
pub struct Run {
    pub verdict: Verdict,
    pub content: Content,
    pub finished: Finished,
    pub dialogue: Option<Dialogue>,
    pub objection: Option<Objection>,
    pub clues: Clues,
}

pub enum Objection {
    Differs(Difference, Comparison),
    Rejected(Rejection),
    /// The output should be in a named file, and there is none.
    NoOutputFile,
}

/// What is found out about a failure after its verdict, and only for one that will be shown.
#[derive(Default)]
pub struct Clues {
    /// Where the input breaks its block.
    pub breach: Option<String>,
    pub failed_test: Option<FailedTest>,
    /// A rule that would accept the output, where a judge may well have one.
    pub looser_rule: Option<TokenRule>,
    /// An order of a function's answer that would be accepted.
    pub looser_order: Option<Order>,
    /// Whether the output looks like an answer, so that the problem may have several right ones.
    pub may_be_another_answer: bool,
    /// Whether the same case has passed on another run.
    pub has_passed_before: bool,
    pub trace: Option<Trace>,
}

/// One of several tests in an input.
pub struct FailedTest {
    pub number: usize,
    pub of: usize,
    pub input: Range<usize>,
}

pub struct Trace {
    /// The line where it happened, and then the calls that led there, with their text. Never empty.
    pub spots: Vec<(Spot, String)>,
    /// Whether that line is where the time went, and not where the run ended.
    pub is_sampled: bool,
    pub habit: Option<Habit>,
}

#[derive(Clone, PartialEq)]
pub struct Spot {
    pub file: PathBuf,
    pub line: usize,
}

/// A common way to run out of time.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    UnbufferedOutput,
    DebugOutput,
    ReadingToTheEnd,
}

impl Run {
    /// Gives a run that did not end cleanly its verdict. A clean run is not judged yet.
    pub fn new(finished: Finished, content: Content) -> Self {
        let verdict = match finished.ending() {
            Ending::Clean => Verdict::NotJudged,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::OutOfMemory { .. } | Ending::AllocationRefused => Verdict::MemoryLimit,
            Ending::OutOfTime { .. } => Verdict::TimeLimit,
            _ => Verdict::RuntimeError,
        };
        let mut run = Self {
            verdict,
            content,
            finished,
            dialogue: None,
            objection: None,
            clues: Clues::default(),
        };
        if verdict == Verdict::NotJudged && run.finished.lacks_output_file {
            run.conclude(Some(Objection::NoOutputFile));
        }
        run
    }

    /// Gives the run its verdict, once its output has been checked.
    pub fn conclude(&mut self, objection: Option<Objection>) {
        self.verdict = if objection.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
        self.objection = objection;
    }

    /// Returns where it panicked, as `file:line`.
    pub fn line_of_panic(&self) -> Option<String> {
        let Ending::Panic(panic) = self.ending() else { return None };
        Some(panic.place.rsplit_once(':')?.0.into())
    }

    /// Whether std, or the compiler, has caught unsafe code breaking its rules.
    pub fn has_broken_an_unsafe_rule(&self) -> bool {
        const COMPLAINTS: [&str; 3] = [
            "unsafe precondition(s) violated",
            "misaligned pointer dereference",
            "null pointer dereference",
        ];
        !self.finished.exit.is_clean()
            && COMPLAINTS.iter().any(|complaint| self.finished.said(complaint))
    }

    /// A solution that is rejected in mid-dialogue is stopped, which says nothing about it.
    pub fn ending(&self) -> Ending {
        if self.objection.is_some() { Ending::Clean } else { self.finished.ending() }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", shown(&self.file), self.line)
    }
}
