//! A solution together with what its header says about the task.

use crate::compare::Comparison;
use crate::header::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Header};
use crate::judges::{self, Judge};
use crate::process::{Limits, MB};
use crate::text;
use crate::workspace::{Solution, Workspace};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::time::Duration;

pub struct Problem {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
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
        let header =
            Header::parse(&String::from_utf8_lossy(&text::read_clean(&solution.source)?), &file)?;
        let judge =
            header.judge.unwrap_or_else(|| judges::infer(header.url.as_deref(), &solution.name));
        let Solution { name, source, testcases } = solution.clone();
        Ok(Self { name, source, testcases, header, judge })
    }

    pub fn comparison(&self) -> Comparison {
        self.header.comparison.unwrap_or_default()
    }

    pub fn limits(&self) -> Limits {
        let memory = self.header.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        Limits {
            time: self.header.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory,
            stack: self.judge.stack.unwrap_or(memory),
        }
    }

    /// For the checker, the generator and the brute force, which need not be quick or lean.
    pub fn helper_limits(&self) -> Limits {
        let Limits { time, memory, .. } = self.limits();
        let memory = memory.max(2048 * MB);
        Limits { time: (time * 5).max(Duration::from_secs(5)), memory, stack: memory / 2 }
    }
}
