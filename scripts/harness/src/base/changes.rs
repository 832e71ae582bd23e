//! Notices when files are saved.
//!
//! Only a comparison of the files counts as a change. The system's events merely say when to look,
//! so it does not matter how an editor saves.

use super::interrupt;
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

/// Each file's change time, which also moves when another is renamed over it.
pub type Snapshot = BTreeMap<PathBuf, Option<SystemTime>>;

static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// For a build to say what it depends on, while it is still under way.
pub fn note_read(files: impl IntoIterator<Item = PathBuf>) {
    files_read().extend(files);
}

pub fn files_read() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    FILES_READ.lock().expect("a worker panicked")
}

pub fn snapshot(files: impl IntoIterator<Item = PathBuf>) -> Snapshot {
    let changed = |file: &Path| {
        let file = file.metadata().ok()?;
        Some(
            SystemTime::UNIX_EPOCH
                + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32),
        )
    };
    files.into_iter().map(|file| (file.clone(), changed(&file))).collect()
}

pub use platform::Alarm;

#[cfg(target_os = "linux")]
mod platform {
    use super::{Duration, Path, interrupt};
    use std::ffi::CString;
    use std::fs::File;
    use std::io::Read;
    use std::os::fd::{AsRawFd, FromRawFd};
    use std::os::unix::ffi::OsStrExt;

    /// Some file systems, such as a Windows drive under WSL, send no events.
    const LOOK_ANYWAY: Duration = Duration::from_secs(1);
    const EVENTS: u32 =
        libc::IN_CLOSE_WRITE | libc::IN_ATTRIB | libc::IN_MOVE | libc::IN_CREATE | libc::IN_DELETE;

    pub struct Alarm(Option<File>);

    impl Alarm {
        pub fn new() -> Self {
            // SAFETY: the call takes flags only, and nothing else owns the descriptor that it returns.
            unsafe {
                let fd = libc::inotify_init1(libc::IN_CLOEXEC | libc::IN_NONBLOCK);
                Self((fd >= 0).then(|| File::from_raw_fd(fd)))
            }
        }

        pub fn watch(&self, folder: &Path) {
            if let Some((events, path)) =
                self.0.as_ref().zip(CString::new(folder.as_os_str().as_bytes()).ok())
            {
                // SAFETY: the path is a valid C string.
                unsafe { libc::inotify_add_watch(events.as_raw_fd(), path.as_ptr(), EVENTS) };
            }
        }

        /// Sleeps until something may have changed, or a signal comes.
        pub fn wait(&self, at_most: Duration) {
            interrupt::wait(
                self.0.as_ref().map_or(-1, File::as_raw_fd),
                Some(at_most.min(LOOK_ANYWAY)),
            );
            while self.0.as_ref().is_some_and(|mut events| events.read(&mut [0; 4096]).is_ok()) {}
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use super::{Duration, Path, interrupt};

    const INTERVAL: Duration = Duration::from_millis(200);

    pub struct Alarm;

    impl Alarm {
        pub fn new() -> Self {
            Self
        }

        pub fn watch(&self, _folder: &Path) {}

        pub fn wait(&self, at_most: Duration) {
            interrupt::wait(-1, Some(at_most.min(INTERVAL)));
        }
    }
}
