//! What the commands share: the set-up, and the steps from a source file to its findings.
//!
//! ```text
//! Problem ──> Loaded ──> Built ──> Findings
//! ```

mod built;
mod check;
mod listener;
mod loaded;
pub mod pasting;
mod request;
mod searching;

pub use check::Check;
pub use listener::Listener;
pub use request::Request;

use super::Environment;
use crate::base::{FilesRead, Interrupt, Scratch, shown};
use crate::build::{self, Builder, CheckError, Fallible, HelperFault};
use crate::problem::{Problem, Role, Workspace};
use crate::process::{Pool, Start};
use crate::report::Report;
use anyhow::Result;

pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub builder: &'a Builder<'a>,
    pub report: &'a Report<'a>,
    pub interrupt: &'a Interrupt,
    most_inputs: Option<usize>,
}

impl Session<'_> {
    /// Sets up, hands over to `work`, and clears away every process and temporary file after it.
    pub fn run<T>(
        environment: Environment,
        jobs: Option<usize>,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        Self::run_noting(&FilesRead::default(), environment, jobs, work)
    }

    /// The same, for a caller that must know when any file that a build has read is saved.
    pub fn run_noting<T>(
        files_read: &FilesRead,
        environment: Environment,
        jobs: Option<usize>,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let Environment { report, supervisors, interrupt, cores, most_inputs } = environment;
        interrupt.defer();
        let workspace = report.workspace;
        let scratch = Scratch::create(&workspace.cache)?;
        let pool = Pool::new(&scratch, supervisors, interrupt, jobs.unwrap_or(cores));
        let builder = Builder::new(workspace, &scratch, &pool, report, files_read)?;
        work(&Session { workspace, builder: &builder, report, interrupt, most_inputs })
    }

    /// What the brute force prints for an input, if the problem has one.
    pub fn brute_answer(&self, problem: &Problem, input: &[u8]) -> Fallible<Option<Vec<u8>>> {
        let Some(source) = Role::BruteForce.find(problem)? else { return Ok(None) };
        let brute = build::helper(self.builder, problem, &[source])?;
        self.report.progress("waiting for the brute force");
        let finished = brute.executable.run(self.builder.pool, input, Start::Ordinary)?;
        if !finished.exit.is_clean() {
            return Err(CheckError::HelperFailed(HelperFault::new(&brute.source, finished)));
        }
        self.report.line(&format!("the expected output comes from {}", shown(&brute.source)));
        Ok(Some(text::into_clean(finished.stdout)))
    }
}
