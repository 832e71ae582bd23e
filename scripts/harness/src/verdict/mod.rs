//! Decides. Everything here returns data, and prints nothing.

pub mod checker;
pub mod compare;
pub mod grade;
pub mod stress;
pub mod suite;
pub mod tally;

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
