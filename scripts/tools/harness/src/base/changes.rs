//! Notices when files are saved.
//!
//! Only a comparison of the files counts as a change. The system's events merely say when to look,
//! so it does not matter how an editor saves.

use super::system;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

/// Each file's change time, which also moves when another is renamed over it.
pub type Snapshot = BTreeMap<PathBuf, Option<SystemTime>>;

/// The files that builds have named, each with the change time that it had at first.
#[derive(Default)]
pub struct FilesRead(Mutex<Snapshot>);

impl FilesRead {
    pub fn note(&self, files: impl IntoIterator<Item = PathBuf>) {
        let mut known = self.lock();
        for file in files {
            known.entry(file).or_insert_with_key(|file| change_time(file));
        }
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.lock().keys().cloned().collect()
    }

    pub fn contains(&self, file: &Path) -> bool {
        self.lock().contains_key(file)
    }

    pub fn clear(&self) {
        self.lock().clear();
    }

    /// Whether any file outside the harness's `cache` has been saved since it was first read.
    pub fn was_any_saved(&self, cache: &Path) -> bool {
        self.lock()
            .iter()
            .any(|(file, time)| !file.starts_with(cache) && change_time(file) != *time)
    }

    fn lock(&self) -> MutexGuard<'_, Snapshot> {
        self.0.lock().expect("a worker panicked")
    }
}

pub fn snapshot(files: impl IntoIterator<Item = PathBuf>) -> Snapshot {
    files.into_iter().map(|file| (file.clone(), change_time(&file))).collect()
}

pub fn change_time(file: &Path) -> Option<SystemTime> {
    let file = file.metadata().ok()?;
    let since_epoch = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since_epoch)
}

/// Tells when something may have changed in the folders that it watches.
pub struct Alarm(Option<File>);

impl Alarm {
    pub fn new() -> Self {
        Self(system::folder_events())
    }

    pub fn watch(&self, folder: &Path) {
        if let Some(events) = &self.0 {
            system::watch_folder(events, folder);
        }
    }

    /// Readable until [`Self::reset`].
    pub fn fd(&self) -> RawFd {
        self.0.as_ref().map_or(-1, File::as_raw_fd)
    }

    pub fn reset(&self) {
        while self.0.as_ref().is_some_and(|mut events| events.read(&mut [0; 4096]).is_ok()) {}
    }

    /// How often to look anyway. Some file systems, such as a Windows drive under WSL, send
    /// nothing.
    pub fn interval(&self) -> Duration {
        Duration::from_millis(if self.0.is_some() { 1000 } else { 200 })
    }
}
