//! What a problem is: its files, its judge, and what its header says about the task.

mod contest;
pub mod header;
pub mod judge_crates;
pub mod judges;
mod limits;
mod package;
pub mod pages;
pub mod role;
mod select;
mod url;
pub mod workspace;

pub use header::{Header, HeaderLine, header_lines};
pub use judge_crates::{ATCODER, JudgeCrate, name_in_code};
pub use judges::Judge;
pub use limits::{
    ASSUMED_MEMORY_LIMIT, ASSUMED_TIME_LIMIT, Limits, MAX_MEMORY_LIMIT, MAX_TIME_LIMIT,
    OUTPUT_LIMIT, ROUGH_PEAK,
};
pub use package::Package;
pub use role::Role;
pub use url::Url;
pub use workspace::{Solution, Workspace, is_reserved};

use crate::base::{MB, files, shown};
use anyhow::{Result, ensure};
use limits::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use std::path::PathBuf;
use std::time::Duration;
use text::comparison::Comparison;

pub struct Problem {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
    templates: PathBuf,
    /// The solution, as it was when its header was read.
    pub text: String,
    pub header: Header,
    /// One for each comment that looks like a setting and is not read as one.
    pub warnings: Vec<String>,
    pub judge: &'static Judge,
}

impl Problem {
    pub fn load(workspace: &Workspace, solution: &Solution) -> Result<Self> {
        let file = workspace.relative(&solution.source).to_string_lossy();
        ensure!(
            !workspace::is_reserved(&solution.name),
            "rename {file}: Cargo reserves that name, and builds nothing while the file has it"
        );
        let namesake = solution.main_in_folder();
        ensure!(!namesake.exists(), "{file} and {} have one name; keep one", shown(&namesake));
        let text = files::read_lossy(&solution.source)?;
        let mut header = Header::parse(&text, &file)?;
        let warnings = header::unread::warnings(&header, &text, &file);
        let judge =
            header.judge.unwrap_or_else(|| judges::infer(header.url.as_deref(), &solution.name));
        if let Some((time, memory)) = Package::limits(&solution.testcases) {
            let stated_time = header.time_limit.filter(|_| !text.contains(ASSUMED_TIME_LIMIT));
            let stated_memory =
                header.memory_limit.filter(|_| !text.contains(ASSUMED_MEMORY_LIMIT));
            header.time_limit = stated_time.or(time);
            header.memory_limit = stated_memory.or(Some(memory));
        }
        let Solution { name, source, testcases } = solution.clone();
        Ok(Self {
            name,
            source,
            testcases,
            templates: workspace.templates(),
            text,
            header,
            warnings,
            judge,
        })
    }

    pub fn comparison(&self) -> Comparison {
        self.header.comparison.unwrap_or(self.judge.comparison)
    }

    pub fn is_interactive(&self) -> Result<bool> {
        let by_package =
            Package::find(&self.testcases)?.is_some_and(|package| package.is_interactive);
        Ok(by_package || !Role::Interactor.files(self).is_empty())
    }

    /// Whether the source may behave in another way on the judge, which sets a `cfg` flag.
    pub fn uses_the_judges_cfg(&self) -> bool {
        self.judge.cfg.is_some_and(|flag| self.text.contains(&format!("{flag})")))
    }

    pub fn has_a_source_of_inputs(&self) -> bool {
        self.header.input_block.is_some() || Role::Generator.is_written(self)
    }

    pub fn limits(&self) -> Limits {
        let memory = self.header.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        Limits {
            time: self.header.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory,
            stack: self.judge.stack.unwrap_or(memory),
            has_exact_peak: true,
        }
    }

    /// Helpers get more time and memory than the solution.
    pub fn helper_limits(&self) -> Limits {
        let Limits { time, memory, .. } = self.limits();
        let memory = memory.max(2048 * MB);
        let time = (time * 5).max(Duration::from_secs(5));
        Limits { time, memory, stack: memory / 2, has_exact_peak: false }
    }
}
