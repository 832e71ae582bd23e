//! The inputs that a search has failed a solution on. They are kept under `target/`, and every
//! later search tries them first.

use crate::base::{disk, file_name, visible_entries};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const PROBLEMS_KEPT: usize = 64;
const FILES_KEPT: usize = 32;
const NAMES: [(Needs, &str); 3] =
    [(Needs::Run, "failed"), (Needs::Oracle, "wrong"), (Needs::Paste, "pasted")];

/// An input that failed before. All that is known about it is in its file's name.
pub struct Remembered {
    pub file: PathBuf,
    pub needs: Needs,
    /// If the block does not allow the input: the hash of the generator that made it, and the call.
    pub generator: Option<(u64, SeedAndSize)>,
}

/// What was needed to see the failure. The same is needed to see that it is gone.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Run,
    Oracle,
    Paste,
}

/// The arguments that a random input is generated from.
#[derive(Clone, Copy, PartialEq)]
pub struct SeedAndSize {
    pub seed: u64,
    pub size: u64,
}

impl Remembered {
    /// Returns the inputs in the folder, the shortest first.
    pub fn all(folder: &Path) -> Vec<Self> {
        let mut files = visible_entries(folder).unwrap_or_default();
        files.sort_by_cached_key(|file| {
            (file.metadata().map_or(0, |metadata| metadata.len()), file.clone())
        });
        files.into_iter().filter_map(Self::from_name).collect()
    }

    fn from_name(file: PathBuf) -> Option<Self> {
        let name = file_name(&file);
        let parts: Vec<_> = name.strip_suffix(".in")?.split('-').collect();
        let (needs, _) = NAMES.into_iter().find(|(_, name)| *name == parts[0])?;
        let number = |part: usize| u64::from_str_radix(parts.get(part)?, 16).ok();
        let generate = SeedAndSize { seed: number(3).unwrap_or(1), size: number(4).unwrap_or(1) };
        Some(Self { needs, generator: number(2).map(|hash| (hash, generate)), file })
    }

    pub fn add(
        folder: &Path,
        input: &[u8],
        needs: Needs,
        generator: Option<(u64, SeedAndSize)>,
    ) -> Result<PathBuf> {
        let mut name = format!("{}-{}", NAMES[needs as usize].1, text::short_hash(input));
        if let Some((hash, SeedAndSize { seed, size })) = generator {
            name += &format!("-{hash:x}-{seed:x}-{size:x}");
        }
        let file = folder.join(name + ".in");
        disk::publish(&file, input)?;
        disk::evict(folder, FILES_KEPT);
        disk::evict(&folder.with_file_name(""), PROBLEMS_KEPT);
        Ok(file)
    }

    /// Returns whether it was set aside before. An empty file beside it is the mark.
    pub fn set_aside(&self, is_aside: bool) -> bool {
        let mark = self.file.with_extension("aside");
        if is_aside { fs::File::create_new(mark).is_err() } else { fs::remove_file(mark).is_ok() }
    }

    pub fn forget(&self) {
        let _ = fs::remove_file(&self.file);
    }
}
