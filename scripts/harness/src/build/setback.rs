//! What can keep a solution from being judged.

use super::CompileError;
use crate::base::{Status, interrupt};
use crate::process::Finished;
use std::path::PathBuf;

pub enum Setback {
    /// The solution does not compile.
    Compile(CompileError),
    HelperDoesNotCompile(PathBuf, CompileError),
    HelperFailed(Box<HelperFault>),
    Interrupted,
    /// The set-up or the machine is at fault.
    Broken(anyhow::Error),
}

/// A helper crashed, hung or said what it may not.
pub struct HelperFault {
    pub source: PathBuf,
    pub finished: Finished,
    /// For a checker or an interactor: the exit code by which it accepts.
    pub acceptance: Option<i32>,
    /// How far a dialogue had got.
    pub exchanges: Option<usize>,
}

pub type Fallible<T> = Result<T, Setback>;

impl Setback {
    /// A solution that does not compile has a verdict. Any other setback is a broken set-up.
    pub fn status(&self) -> Status {
        if let Self::Compile(_) = self { Status::Failed } else { Status::Broken }
    }
}

impl From<anyhow::Error> for Setback {
    /// Whatever fails during an interruption fails because of it.
    fn from(error: anyhow::Error) -> Self {
        if interrupt::is_pending() { Self::Interrupted } else { Self::Broken(error) }
    }
}

impl From<std::io::Error> for Setback {
    fn from(error: std::io::Error) -> Self {
        anyhow::Error::from(error).into()
    }
}
