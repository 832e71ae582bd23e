//! Tells a full disk from a program's failure, and keeps the harness's own files bounded.

use super::paths::shown;
use super::system;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

pub fn full_message(folder: &Path) -> String {
    format!("the disk that holds {} is full; free some space", shown(folder))
}

/// Whether a program's complaint quotes the system's words for a full disk.
pub fn is_full_complaint(text: &str) -> bool {
    text.contains("No space left on device") || text.contains("Disk quota exceeded")
}

pub fn has_less_than(folder: &Path, bytes: u64) -> bool {
    system::free_bytes(folder).is_some_and(|free| free < bytes.into())
}

/// Writes a file of the harness's own, such that another run sees all of it or none.
pub fn publish(path: &Path, content: &[u8]) -> Result<()> {
    let draft = path.with_file_name(format!(".draft{:08x}", fastrand::u32(..)));
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&draft, content))
        .and_then(|()| fs::rename(&draft, path));
    written
        .inspect_err(|_| _ = fs::remove_file(&draft))
        .with_context(|| format!("cannot write {}", shown(path)))
}

pub fn mark_used(entry: &Path) {
    let _ = File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now()));
}

/// Removes all but the `kept` entries that were used last. One that a run has locked stays.
pub fn evict(folder: &Path, kept: usize) {
    let entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    if entries.len() <= kept {
        return;
    }
    let used = |entry: &fs::DirEntry| entry.metadata().and_then(|entry| entry.modified()).ok();
    let mut dated: Vec<_> = entries.iter().map(|entry| (used(entry), entry.path())).collect();
    dated.sort();
    for (_, path) in &dated[..dated.len() - kept] {
        if let Ok(entry) = File::open(path)
            && !matches!(entry.try_lock(), Err(fs::TryLockError::WouldBlock))
        {
            let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
        }
    }
}
