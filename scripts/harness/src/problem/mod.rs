//! What a problem is: its files, its judge, and what its header says about the task.

pub mod comparison;
pub mod header;
pub mod judge_crates;
pub mod judges;
pub mod limits;
pub mod package;
pub mod pages;
pub mod role;
mod select;
pub mod url;
pub mod workspace;

use crate::base::paths::shown;
use crate::base::text;
use crate::base::units::MB;
use anyhow::{Result, ensure};
use comparison::Comparison;
use header::Header;
use judges::Judge;
use limits::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Limits};
use package::Package;
use role::Role;
use std::path::PathBuf;
use std::time::Duration;
use workspace::{Solution, Workspace};

pub struct Problem {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
    /// The solution, as it was when its header was read.
    pub text: String,
    pub header: Header,
    pub judge: &'static Judge,
}

impl Problem {
    pub fn load(workspace: &Workspace, solution: &Solution) -> Result<Self> {
        let file = workspace.relative(&solution.source).to_string_lossy();
        ensure!(
            !solution.has_reserved_name(),
            "rename {file}: Cargo reserves that name, and builds nothing while the file has it"
        );
        let namesake = solution.main_in_folder();
        ensure!(!namesake.exists(), "{file} and {} have one name; keep one", shown(&namesake));
        let text = text::read_lossy(&solution.source)?;
        let mut header = Header::parse(&text, &file)?;
        let judge =
            header.judge.unwrap_or_else(|| judges::infer(header.url.as_deref(), &solution.name));
        if let Some(edition) = header.edition.filter(|edition| !judge.takes_edition(edition)) {
            header.warnings.push(format!(
                "{} has no edition {edition}, so {} is used",
                judge.title, judge.edition
            ));
        }
        let Solution { name, source, testcases } = solution.clone();
        Ok(Self { name, source, testcases, text, header, judge })
    }

    pub fn comparison(&self) -> Comparison {
        self.header.comparison.unwrap_or(self.judge.comparison)
    }

    /// The header's, if the judge has it.
    pub fn chosen_edition(&self) -> Option<&'static str> {
        self.header.edition.filter(|edition| self.judge.takes_edition(edition))
    }

    pub fn is_interactive(&self) -> Result<bool> {
        let by_package =
            Package::find(&self.testcases)?.is_some_and(|package| package.is_interactive);
        Ok(by_package || Role::Interactor.find(self)?.is_some())
    }

    pub fn limits(&self) -> Limits {
        let memory = self.header.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        Limits {
            time: self.header.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory,
            stack: self.judge.stack.unwrap_or(memory),
        }
    }

    /// Helpers need not be quick or lean.
    pub fn helper_limits(&self) -> Limits {
        let Limits { time, memory, .. } = self.limits();
        let memory = memory.max(2048 * MB);
        Limits { time: (time * 5).max(Duration::from_secs(5)), memory, stack: memory / 2 }
    }
}
