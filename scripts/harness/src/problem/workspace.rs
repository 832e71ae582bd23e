//! Where things are.

use crate::base::paths::{has_extension, visible_entries};
use anyhow::Result;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target directory.
    pub target: PathBuf,
    /// The harness's own corner of it: built programs, kept outputs and temporary files.
    pub cache: PathBuf,
}

/// A program in `src/bin`, which may not exist yet.
#[derive(Clone)]
pub struct Solution {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
}

impl Workspace {
    pub fn solution(&self, name: impl AsRef<OsStr>) -> Solution {
        let name = name.as_ref();
        Solution {
            name: name.to_string_lossy().into_owned(),
            source: self.root.join("src/bin").join(name).with_added_extension("rs"),
            testcases: self.root.join("testcases").join(name),
        }
    }

    /// As Cargo finds them: `NAME.rs`, or `NAME/main.rs`.
    pub fn solutions(&self) -> Result<Vec<Solution>> {
        let solution_at = |entry: &PathBuf| {
            if has_extension(entry, "rs") {
                return Some(self.solution(entry.file_stem()?));
            }
            let source = Some(entry.join("main.rs")).filter(|main| main.exists())?;
            Some(Solution { source, ..self.solution(entry.file_name()?) })
        };
        Ok(visible_entries(&self.root.join("src/bin"))?.iter().filter_map(solution_at).collect())
    }

    /// Folders of cases that no solution would ever be checked against.
    pub fn stray_folders(&self) -> Result<Vec<Solution>> {
        let entries = visible_entries(&self.root.join("testcases"))?;
        let folders = entries.iter().filter(|entry| entry.is_dir());
        let solutions = folders.filter_map(|folder| Some(self.solution(folder.file_name()?)));
        Ok(solutions
            .filter(|solution| !solution.source.exists() && !solution.main_in_folder().exists())
            .collect())
    }

    pub fn template(&self, name: &str) -> PathBuf {
        self.root.join(format!("scripts/templates/{name}.rs"))
    }

    /// The last text that copy.sh made for a problem.
    pub fn pasted_file(&self, problem: &str) -> PathBuf {
        self.cache.join("paste").join(format!("{problem}.rs"))
    }

    /// The path as the compiler and the docs write it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }
}

impl Solution {
    /// Cargo keeps these names for its own folders, and rejects the whole manifest over one.
    pub fn has_reserved_name(&self) -> bool {
        ["build", "deps", "examples", "incremental"].contains(&&*self.name.to_lowercase())
    }

    /// `NAME/main.rs`, for a solution in `NAME.rs`.
    pub fn main_in_folder(&self) -> PathBuf {
        self.source.with_extension("").join("main.rs")
    }
}
