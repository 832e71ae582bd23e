//! Detects a full disk, writes files atomically, and keeps the harness's own folders from growing
//! without end.

use super::shown;
use anyhow::{Context, Result};
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::SystemTime;
use tempfile::{Builder, NamedTempFile};

pub fn full_message(folder: &Path) -> String {
    format!("the disk that holds {} is full; free some space", shown(folder))
}

/// Whether a program's complaint quotes the system's words for a full disk.
pub fn is_full_complaint(text: &str) -> bool {
    text.contains("No space left on device") || text.contains("Disk quota exceeded")
}

pub fn has_less_than(folder: &Path, bytes: u64) -> bool {
    let Ok(disk) = rustix::fs::statvfs(folder) else { return false };
    let blocks = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    // Some file systems do not tell their size.
    disk.f_blocks > 0 && blocks.saturating_mul(disk.f_frsize) < bytes
}

/// A hidden file with this content, in the folder of `path`. It is removed unless it is persisted.
pub fn draft_beside(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let folder = path.with_file_name("");
    let write = || -> Result<_> {
        fs::create_dir_all(&folder)?;
        let mut draft =
            Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(&folder)?;
        draft.as_file_mut().write_all(content)?;
        Ok(draft)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes a file of the harness's own, such that another run sees all of it or none.
pub fn publish(path: &Path, content: &[u8]) -> Result<()> {
    draft_beside(path, content)?.persist(path)?;
    Ok(())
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
