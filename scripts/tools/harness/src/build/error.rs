//! The errors that keep a solution from getting a verdict.

use super::CompileError;
use crate::base::{Status, shown};
use crate::process::Finished;
use std::path::{Path, PathBuf};

pub enum CheckError {
    /// The solution does not compile.
    Compile(CompileError),
    HelperDoesNotCompile(PathBuf, CompileError),
    HelperFailed(Box<HelperFault>),
    /// The set-up or the machine is at fault, or the user has interrupted.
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

pub type Fallible<T> = Result<T, CheckError>;

impl HelperFault {
    pub fn new(source: &Path, finished: Finished) -> Box<Self> {
        Box::new(Self { source: source.into(), finished, acceptance: None, exchanges: None })
    }
}

impl CheckError {
    /// The cause in one line.
    pub fn headline(&self) -> String {
        let cause = match self {
            Self::Compile(_) => "it does not compile".into(),
            Self::HelperDoesNotCompile(source, _) => format!("{} does not compile", shown(source)),
            Self::HelperFailed(fault) => {
                format!("{} failed ({})", shown(&fault.source), fault.finished.last_words())
            }
            Self::Broken(error) => format!("{error:#}"),
        };
        cause.lines().next().unwrap_or_default().into()
    }

    /// A solution that does not compile has a verdict. Any other error is a broken set-up.
    pub fn status(&self) -> Status {
        if let Self::Compile(_) = self { Status::Failed } else { Status::Broken }
    }
}

impl From<anyhow::Error> for CheckError {
    fn from(error: anyhow::Error) -> Self {
        Self::Broken(error)
    }
}

impl From<std::io::Error> for CheckError {
    fn from(error: std::io::Error) -> Self {
        anyhow::Error::from(error).into()
    }
}
