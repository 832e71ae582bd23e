//! What Linux does its own way.

use super::{Activity, Duration, Observation};
use std::ffi::CString;
use std::fs::{self, File};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

pub const MAXRSS_UNIT: u64 = 1024;
/// The terminal driver silently drops the rest of a line this long.
pub const TERMINAL_LINE_LIMIT: usize = 4095;
pub const LAUNCH_DELAY: Duration = Duration::ZERO;
/// The main thread's stack is set as the program starts, and not by the linker.
pub const MAX_LINKED_STACK: Option<u64> = None;

// Fields of /proc/PID/stat, counted from the one after the name.
const STATE: usize = 0;
const PARENT: usize = 1;
const USER_TICKS: usize = 11;
const SYSTEM_TICKS: usize = 12;
const RESIDENT_PAGES: usize = 21;

pub fn sample(pid: i32) -> Option<Observation> {
    let process = Path::new("/proc").join(pid.to_string());
    let fields = stat(&process)?;
    let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
    // SAFETY: sysconf touches no memory.
    let [ticks_per_second, page_size] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) } as u64);
    let cpu = Duration::from_millis(
        (number(USER_TICKS)? + number(SYSTEM_TICKS)?) * 1000 / ticks_per_second,
    );
    let threads = fs::read_dir(process.join("task")).ok()?.flatten();
    let waits: Vec<_> = threads.map(|thread| wait_of(&thread.path())).collect();
    // A thread that only waits for another says nothing.
    let telling =
        [Activity::Working, Activity::Asleep, Activity::Writing, Activity::Reading, Activity::Idle];
    let activity =
        telling.into_iter().find(|&it| waits.contains(&Some(it))).unwrap_or(Activity::Asleep);
    Some(Observation { cpu, resident: number(RESIDENT_PAGES)? * page_size, activity })
}

/// None for a thread that waits for another, or has ended.
fn wait_of(thread: &Path) -> Option<Activity> {
    // D is a wait for the disk, which is the machine's slowness and not the program's.
    match &*stat(thread)?[STATE] {
        "R" | "D" => return Some(Activity::Working),
        "Z" | "X" => return None,
        _ => {}
    }
    let Ok(call) = fs::read_to_string(thread.join("syscall")) else { return Some(Activity::Idle) };
    let mut words = call.split(' ');
    match (words.next().and_then(|number| number.parse().ok()), words.next()) {
        _ if call.starts_with("running") => Some(Activity::Working),
        (Some(libc::SYS_read | libc::SYS_readv), Some("0x0")) => Some(Activity::Reading),
        (Some(libc::SYS_write | libc::SYS_writev), Some("0x1")) => Some(Activity::Writing),
        (Some(libc::SYS_futex), _) => None,
        _ => Some(Activity::Asleep),
    }
}

pub fn adopt_orphans() {
    // SAFETY: this prctl takes integers only.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) };
}

pub fn children() -> Vec<i32> {
    let me = std::process::id().to_string();
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes
        .filter_map(|process| {
            let pid = process.file_name().to_str()?.parse().ok()?;
            (stat(&process.path())?.get(PARENT) == Some(&me)).then_some(pid)
        })
        .collect()
}

fn stat(process: &Path) -> Option<Vec<String>> {
    let line = fs::read(process.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&line).rsplit_once(") ")?.1.split(' ').map(String::from).collect())
}

/// Readable whenever something has happened in a folder that is watched.
pub fn folder_events() -> Option<File> {
    // SAFETY: the call takes flags only, and nothing else owns the descriptor that it returns.
    unsafe {
        let fd = libc::inotify_init1(libc::IN_CLOEXEC | libc::IN_NONBLOCK);
        (fd >= 0).then(|| File::from_raw_fd(fd))
    }
}

pub fn watch_folder(events: &File, folder: &Path) {
    const SAVES: u32 =
        libc::IN_CLOSE_WRITE | libc::IN_ATTRIB | libc::IN_MOVE | libc::IN_CREATE | libc::IN_DELETE;
    if let Ok(path) = CString::new(folder.as_os_str().as_bytes()) {
        // SAFETY: the path is a valid C string.
        unsafe { libc::inotify_add_watch(events.as_raw_fd(), path.as_ptr(), SAVES) };
    }
}
