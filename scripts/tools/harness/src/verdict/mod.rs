//! Gives the verdict of one run, and of a problem's stored cases. Nothing here prints.

pub mod clues;
mod grade;
pub mod quick;
mod referee;
pub mod reruns;
mod run;
mod suite;
mod trace;
pub mod whitespace_variants;

pub use grade::{Grader, UncheckedBuild};
pub use referee::{KATTIS_ACCEPTS, Rejection};
pub use run::{Clues, Habit, Objection, Run, Spot, Trace};
pub use suite::{CaseResult, Suite};
pub use trace::Tracer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    NotJudged,
    /// The case's files or a helper are at fault, not the solution.
    Broken,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::NotJudged => "not judged",
            Self::Broken => "error",
        }
    }

    /// Whether the solution is shown to be at fault.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::NotJudged | Self::Broken)
    }
}
