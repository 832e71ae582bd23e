//! The inputs that a search has failed a solution on. They are kept under `target/`, and every later
//! search tries them first.

use crate::base::disk;
use crate::base::paths::{file_name, visible_entries};
use crate::problem::Problem;
use crate::problem::workspace::Workspace;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const PROBLEMS_KEPT: usize = 64;
const INPUTS_KEPT: usize = 8;

/// What is known of one is in its file's name.
pub struct Remembered {
    pub file: PathBuf,
    /// It took a judge of answers to see the failure, so it takes one to see that it is gone.
    pub needs_judge: bool,
    /// The hash of the generator that vouches for it, if the block does not.
    pub generator: Option<u64>,
}

impl Remembered {
    /// The shortest first.
    pub fn all(workspace: &Workspace, problem: &Problem) -> Vec<Self> {
        let mut files = visible_entries(&folder(workspace).join(&problem.name)).unwrap_or_default();
        files.sort_by_cached_key(|file| (file.metadata().map_or(0, |it| it.len()), file.clone()));
        let remembered = |file: PathBuf| {
            let name = file_name(&file);
            let generator =
                name.split(['-', '.']).nth(2).and_then(|it| u64::from_str_radix(it, 16).ok());
            Self { needs_judge: name.starts_with("wrong"), generator, file }
        };
        files.into_iter().map(remembered).collect()
    }

    pub fn add(
        workspace: &Workspace,
        problem: &Problem,
        input: &[u8],
        needs_judge: bool,
        generator: Option<u64>,
    ) -> Result<PathBuf> {
        let kind = if needs_judge { "wrong" } else { "failed" };
        let generator = generator.map_or(String::new(), |hash| format!("-{hash:x}"));
        let own = folder(workspace).join(&problem.name);
        let file = own.join(format!("{kind}-{:06x}{generator}.in", text::hash(input) >> 40));
        disk::publish(&file, input)?;
        disk::evict(&own, INPUTS_KEPT);
        disk::evict(&folder(workspace), PROBLEMS_KEPT);
        Ok(file)
    }
}

pub fn forget(file: &Path) {
    let _ = fs::remove_file(file);
}

fn folder(workspace: &Workspace) -> PathBuf {
    workspace.cache.join("failures")
}
