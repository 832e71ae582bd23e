//! A folder for one run's temporary files, removed however the run ends.

use super::{disk, shown};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use tempfile::TempDir;

/// A folder that is not locked was left by a run that was killed. The latest stay all the same, for a
/// file system that has no locks.
const FOLDERS_KEPT: usize = 2;

pub struct Scratch {
    folder: TempDir,
    paths_given: AtomicUsize,
    /// Tells other runs that this folder is in use.
    _lock: File,
}

impl Scratch {
    pub fn create(cache: &Path) -> Result<Self> {
        let parent = cache.join("tmp");
        // Until the new folder is locked, another run would take it for one that was left behind.
        let _turn = lock_folder(&parent)?;
        disk::evict(&parent, FOLDERS_KEPT);
        let folder = TempDir::with_prefix_in("", &parent);
        let folder = folder.with_context(|| format!("cannot create {}", shown(&parent)))?;
        let lock = lock_folder(folder.path())?;
        Ok(Self { folder, paths_given: AtomicUsize::new(0), _lock: lock })
    }

    pub fn unique_path(&self, purpose: &str) -> PathBuf {
        self.folder
            .path()
            .join(format!("{purpose}{}", self.paths_given.fetch_add(1, Ordering::Relaxed)))
    }

    pub fn new_folder(&self, purpose: &str) -> Result<PathBuf> {
        let folder = self.unique_path(purpose);
        fs::create_dir(&folder)?;
        Ok(folder)
    }
}

/// Creates the folder if need be, and holds it against other runs until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    let lock = fs::create_dir_all(folder).and_then(|()| File::open(folder));
    let lock = lock.with_context(|| format!("cannot create {}", shown(folder)))?;
    // Some network file systems have no locks. One run at a time still works there.
    let _ = lock.lock();
    Ok(lock)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_start_at_once_leave_each_others_folders_alone() {
        let cache = tempfile::tempdir().unwrap();
        let run = || {
            for _ in 0..40 {
                Scratch::create(cache.path()).unwrap().new_folder("build").unwrap();
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(run);
            }
        });
    }
}
