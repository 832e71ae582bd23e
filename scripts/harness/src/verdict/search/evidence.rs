//! What a search found, as data: what was tried, what judged it, what failed, and what was not
//! tried and why.

use crate::build::Setback;
use crate::verdict::outcome::Outcome;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default)]
pub struct Evidence {
    pub judge: Option<Judge>,
    /// Distinct inputs that the solution ran on. The extremes are among them.
    pub tried: usize,
    pub extremes: usize,
    /// Those whose answers were judged.
    pub judged: usize,
    /// Whether that was every input that the block allows.
    pub is_exhaustive: bool,
    /// The largest size among the judged inputs, by its name.
    pub extent: Option<(String, i128)>,
    pub smallest: Option<Example>,
    pub largest: Option<Example>,
    pub slowest: Option<(Duration, Origin)>,
    pub peak: Option<(u64, Origin)>,
    pub failure: Option<Failure>,
    /// A helper's fault that ended the search.
    pub fault: Option<Fault>,
    pub doubts: Vec<Doubt>,
    pub suspicions: Vec<Suspicion>,
    pub weakness: Option<Weakness>,
}

/// What judges the answers.
#[derive(Clone)]
pub enum Judge {
    Interactor(PathBuf),
    BruteForce(PathBuf),
    Checker(PathBuf),
}

/// Where an input came from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Remembered,
    Extreme(String),
    Drawn(Draw),
    Generated(Draw),
    Listed,
    /// With the stored case's name.
    Neighbour(String),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Draw {
    pub seed: u64,
    pub size: u64,
}

/// The start of an input, and of what the solution printed for it.
pub struct Example {
    pub len: usize,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

pub struct Failure {
    pub outcome: Outcome,
    pub cause: Cause,
    pub origin: Origin,
    pub was_cut_down: bool,
    /// Where the input is remembered.
    pub file: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Verdict,
    /// The brute force crashes on it too.
    BothCrash,
    /// The pasted text wraps around silently. The run is that of the workspace's build.
    Overflow,
    /// The pasted text and the workspace's build, whose output is the expected one, disagree.
    PasteDiffers,
    /// The pasted text panics, and the workspace's build does not.
    OnlyPastePanics,
}

pub struct Fault {
    pub cause: Setback,
    pub origin: Origin,
    /// None if the generator is to blame.
    pub input: Option<Vec<u8>>,
}

/// Something that the search had to do without.
pub enum Doubt {
    Starter(PathBuf),
    /// It does not compile, or has failed, and is left out.
    Unusable(PathBuf, Setback),
    /// Without it no input is known to be valid, so nothing was tried.
    NoValidator(Setback),
    Disagrees {
        brute: PathBuf,
        case: String,
    },
    BruteCrashed(PathBuf, Vec<u8>),
    NeedsAnswer(PathBuf),
    RejectsSample {
        validator: PathBuf,
        case: String,
    },
    RejectsNearlyAll {
        validator: PathBuf,
        rejected: usize,
        of: usize,
    },
    RejectsExtremes {
        validator: PathBuf,
        redrawn: usize,
        dropped: usize,
    },
    /// A rule was too hard to meet in these.
    UndrawnExtremes(usize),
    FewerTests {
        cap: String,
    },
    Holes(Vec<String>),
    IgnoresSeed {
        generator: PathBuf,
        is_repeatable: bool,
    },
    OverHalfTheTime(Duration, Origin),
    OverHalfTheMemory(u64, Origin),
}

/// A sign of a classic mistake, which a problem may yet allow.
pub struct Suspicion {
    pub sign: Sign,
    pub input: Vec<u8>,
}

#[derive(Clone, PartialEq)]
pub enum Sign {
    /// This test, counted from 1, gets another answer when it is the only one.
    StateCarried {
        test: usize,
        together: Vec<u8>,
        alone: Vec<u8>,
    },
    TwoOutputs([Vec<u8>; 2]),
    Unreduced {
        value: i128,
        modulus: i128,
    },
}

/// Why a clean search says little.
#[derive(Clone, PartialEq)]
pub enum Weakness {
    /// Few inputs were tried or judged, and this took most of the time.
    Slow(Work),
    /// Every input got this answer.
    SameAnswer(Vec<u8>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Drawing,
    Generator,
    Validator,
    Solution,
    Judge,
}

impl Evidence {
    /// Whether it can stand in for stored cases.
    pub fn vouches(&self) -> bool {
        self.judged > 0 && !matches!(self.judge, Some(Judge::Checker(_)))
    }
}

impl Failure {
    /// Whether something could judge it as a stored case.
    pub fn can_be_a_case(&self, evidence: &Evidence) -> bool {
        let needs_no_answer =
            matches!(evidence.judge, Some(Judge::Checker(_) | Judge::Interactor(_)));
        self.cause == Cause::Verdict && (self.outcome.content.expected.is_some() || needs_no_answer)
    }
}

impl Judge {
    pub fn file(&self) -> &PathBuf {
        let (Self::Interactor(file) | Self::BruteForce(file) | Self::Checker(file)) = self;
        file
    }
}
