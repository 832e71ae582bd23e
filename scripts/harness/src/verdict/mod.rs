//! Decides. Everything here returns data, and prints nothing.

pub mod clues;
pub mod findings;
pub mod grade;
mod interaction;
pub mod outcome;
pub mod quick;
pub mod referee;
pub mod search;
pub mod standings;
pub mod suite;
pub mod trace;
pub mod untidy;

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
    /// Whether the solution is shown to be at fault.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::NotJudged | Self::Broken)
    }
}
