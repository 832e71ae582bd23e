//! The outcome of trying one input.

use crate::build::CheckError;
use crate::cases::{Input, SeedAndSize};
use crate::problem::Role;
use crate::process::Usage;
use crate::verdict::{Run, Verdict};
use std::path::PathBuf;

pub enum Outcome {
    /// The solution ran cleanly. Its output was accepted, or else not compared.
    Ran(Example, Signs),
    /// The input is not valid, for this reason.
    Rejected(String),
    /// No valid input could be made, for this reason.
    Unmade(Origin, &'static str),
    Failed(Box<Failure>),
    HelperBroke(Box<Fault>),
}

/// Where an input came from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Remembered,
    /// Holds the description of the boundary input.
    Boundary(String),
    /// A small input of the search for worst cases.
    Probe,
    Random(SeedAndSize),
    Generated(SeedAndSize),
    Exhaustive,
    /// Holds the name of the input that was mutated.
    Mutation(String),
}

/// A summary of a clean run. Inputs can be huge, so only the start of the input and of the output
/// is kept.
#[derive(Clone)]
pub struct Example {
    pub origin: Origin,
    pub input_len: usize,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    pub usage: Usage,
    pub is_compared: bool,
}

/// What a clean run may show beside its output.
pub struct Signs {
    pub suspicion: Option<Suspicion>,
    /// The run, if it took over half of the time limit.
    pub slow_run: Option<Box<Run>>,
}

/// A sign of a classic mistake, which a problem may yet allow.
pub struct Suspicion {
    pub question: &'static str,
    pub sign: String,
    pub input: Vec<u8>,
}

pub struct Failure {
    pub run: Run,
    pub cause: Cause,
    pub origin: Origin,
    pub was_shrunk: bool,
    /// Where the input is remembered.
    pub file: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Verdict,
    /// The brute force crashes on the input too.
    BothCrash,
    /// The pasted text and the workspace's build, whose output is the expected one, disagree.
    PasteDiffers,
    /// The pasted text panics, and the workspace's build does not.
    OnlyPastePanics,
}

/// A helper that does not do its job.
pub struct Fault {
    pub role: Role,
    pub cause: CheckError,
    pub origin: Origin,
    /// The input that the helper failed on, and the solution's run on it. Both are None if the
    /// helper is the generator.
    pub input: Option<Input>,
    pub example: Option<Example>,
}

impl Outcome {
    pub fn ends_the_search(&self, is_stress: bool) -> bool {
        match self {
            Self::Ran(..) | Self::Rejected(_) | Self::Unmade(..) => false,
            Self::Failed(_) => true,
            Self::HelperBroke(fault) => fault.ends_the_search(is_stress),
        }
    }
}

impl Failure {
    pub fn is_a_wrong_answer(&self) -> bool {
        self.cause == Cause::Verdict && self.run.verdict == Verdict::WrongAnswer
    }
}

impl Fault {
    /// A brute force may well be unable to answer some inputs, so only stress.sh stops at that.
    pub fn ends_the_search(&self, is_stress: bool) -> bool {
        is_stress || self.role != Role::BruteForce
    }
}

impl Example {
    const LEN_KEPT: usize = 1024;

    pub fn of(run: &Run, origin: &Origin) -> Self {
        let start = |text: &[u8]| text[..text.len().min(Self::LEN_KEPT)].to_vec();
        Self {
            origin: origin.clone(),
            input_len: run.content.input.len(),
            input: start(&run.content.input),
            output: start(&run.finished.stdout),
            usage: run.finished.known_usage(),
            is_compared: run.verdict == Verdict::Accepted,
        }
    }
}

impl Origin {
    pub fn description(&self) -> String {
        match self {
            Self::Remembered => "the input that it failed on before".into(),
            Self::Boundary(description) => format!("a boundary input: {description}"),
            Self::Random(_) | Self::Exhaustive | Self::Probe => "a random input".into(),
            Self::Generated(_) => "a generated input".into(),
            Self::Mutation(start) => format!("a mutation of {start}"),
        }
    }
}
