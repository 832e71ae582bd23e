//! The outcome of trying one input.

use super::Suspicion;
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
    /// A full-size input of the search for worst cases, with its description.
    WorstCase(String),
    /// A small input of the search for worst cases.
    Probe,
    Random(SeedAndSize),
    Generated(SeedAndSize),
    Exhaustive,
    /// Holds the name of the input that was mutated.
    Mutation(String),
}

/// A summary of a clean run. Only the start of the output is kept, and of a huge input.
#[derive(Clone)]
pub struct Example {
    pub origin: Origin,
    pub input_len: usize,
    pub input: Input,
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
    pub ends_the_search: bool,
}

impl Outcome {
    pub fn ends_the_search(&self) -> bool {
        match self {
            Self::Ran(..) | Self::Rejected(_) | Self::Unmade(..) => false,
            Self::Failed(_) => true,
            Self::HelperBroke(fault) => fault.ends_the_search,
        }
    }
}

impl Failure {
    pub fn new(run: Run, cause: Cause, origin: &Origin) -> Self {
        Self { run, cause, origin: origin.clone(), was_shrunk: false, file: None }
    }

    pub fn is_a_wrong_answer(&self) -> bool {
        self.cause == Cause::Verdict && self.run.verdict == Verdict::WrongAnswer
    }
}

impl Fault {
    pub fn was_forked(&self) -> bool {
        matches!(&self.cause, CheckError::HelperFailed(fault) if fault.finished.was_forked)
    }
}

impl Example {
    const LEN_KEPT: usize = 1024;
    const MAX_WHOLE_INPUT_LEN: usize = 4 << 20;

    pub fn of(run: &Run, origin: &Origin) -> Self {
        let start = |text: &[u8]| text[..text.len().min(Self::LEN_KEPT)].to_vec();
        let input = &run.content.input;
        Self {
            origin: origin.clone(),
            input_len: input.len(),
            input: if input.len() <= Self::MAX_WHOLE_INPUT_LEN {
                input.clone()
            } else {
                start(input).into()
            },
            output: start(&run.finished.stdout),
            usage: run.finished.known_usage(),
            is_compared: run.verdict == Verdict::Accepted,
        }
    }
}

impl Origin {
    /// Such an input shows how close a run comes to the limits, so its memory is measured exactly.
    pub fn is_at_the_limits(&self) -> bool {
        matches!(self, Self::Boundary(_) | Self::WorstCase(_))
    }

    pub fn description(&self) -> String {
        match self {
            Self::Remembered => "the input that it failed on before".into(),
            Self::Boundary(description) => format!("a boundary input: {description}"),
            Self::WorstCase(description) => format!("a worst case: {description}"),
            Self::Random(_) | Self::Exhaustive | Self::Probe => "a random input".into(),
            Self::Generated(_) => "a generated input".into(),
            Self::Mutation(start) => format!("a mutation of {start}"),
        }
    }
}
