//! What Linux does its own way.

use super::{Duration, Observation};
use crate::base::Activity;
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::{param, process};
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

pub const MAXRSS_UNIT: u64 = 1024;
/// The terminal driver silently drops the rest of a line this long.
pub const TERMINAL_LINE_LIMIT: usize = 4095;
pub const LAUNCH_DELAY: Duration = Duration::ZERO;
/// The main thread's stack is set as the program starts, and not by the linker.
pub const MAX_LINKED_STACK: Option<u64> = None;

/// Some kernels are built without this file. Every process must then be looked at.
const OWN_CHILDREN: &str = "/proc/thread-self/children";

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
    let cpu = Duration::from_millis(
        (number(USER_TICKS)? + number(SYSTEM_TICKS)?) * 1000 / param::clock_ticks_per_second(),
    );
    let threads = fs::read_dir(process.join("task")).ok()?.flatten();
    let waits: Vec<_> = threads.map(|thread| wait_of(&thread.path())).collect();
    // A thread that only waits for another says nothing.
    let telling =
        [Activity::Working, Activity::Asleep, Activity::Writing, Activity::Reading, Activity::Idle];
    let activity = telling
        .into_iter()
        .find(|&activity| waits.contains(&Some(activity)))
        .unwrap_or(Activity::Asleep);
    Some(Observation {
        cpu,
        resident: number(RESIDENT_PAGES)? * param::page_size() as u64,
        activity,
    })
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
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// The children of a process with one thread.
pub fn children() -> Vec<i32> {
    if let Ok(list) = fs::read_to_string(OWN_CHILDREN) {
        return list.split(' ').filter_map(|pid| pid.parse().ok()).collect();
    }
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
    inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok().map(File::from)
}

pub fn watch_folder(events: &File, folder: &Path) {
    let saves = WatchFlags::CLOSE_WRITE | WatchFlags::ATTRIB | WatchFlags::MOVE;
    let _ = inotify::add_watch(events, folder, saves | WatchFlags::CREATE | WatchFlags::DELETE);
}

/// A file on no disk for a fork server's streams, and the path by which another process opens it.
/// None where a supervisor cannot tell its servers from what a program has left behind, quickly.
pub fn memory_file() -> Option<(File, PathBuf)> {
    fs::metadata(OWN_CHILDREN).ok()?;
    let file = File::from(memfd_create("stream", MemfdFlags::CLOEXEC).ok()?);
    let path = format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd());
    Some((file, path.into()))
}
