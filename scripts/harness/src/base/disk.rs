//! Tells a full disk from a program's failure, and keeps the harness's own files bounded.

use super::paths::shown;
use std::ffi::CString;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::SystemTime;

pub fn full_message(folder: &Path) -> String {
    format!("the disk that holds {} is full; free some space", shown(folder))
}

/// Whether a program's complaint quotes the system's words for a full disk.
pub fn is_full_complaint(text: &str) -> bool {
    text.contains("No space left on device") || text.contains("Disk quota exceeded")
}

/// Whether the file system has fewer than `bytes` free, counting those that only root may use.
pub fn has_less_than(folder: &Path, bytes: u64) -> bool {
    let Ok(path) = CString::new(folder.as_os_str().as_bytes()) else { return false };
    // SAFETY: statvfs is plain integers, and the call writes only to it.
    let (result, disk, is_root) = unsafe {
        let mut disk: libc::statvfs = std::mem::zeroed();
        (libc::statvfs(path.as_ptr(), &mut disk), disk, libc::geteuid() == 0)
    };
    let blocks = if is_root { disk.f_bfree } else { disk.f_bavail };
    // Some network file systems report no size at all.
    result == 0
        && disk.f_blocks > 0
        && u128::from(blocks) * u128::from(disk.f_frsize) < bytes.into()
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
