//! What macOS does its own way. This is from reports and sources, and has not been run.

use super::{Duration, Observation};
use crate::base::Activity;
use std::fs::File;
use std::path::{Path, PathBuf};

pub const MAXRSS_UNIT: u64 = 1;
pub const TERMINAL_LINE_LIMIT: usize = 1023;
/// A new program is held for a scan as it starts, which is no sleep of its own.
pub const LAUNCH_DELAY: Duration = Duration::from_millis(400);
/// `setrlimit` stops at 64 MB, so the linker is asked for the stack. This is the most that it
/// gives.
pub const MAX_LINKED_STACK: Option<u64> = Some(512 << 20);

#[expect(deprecated, reason = "libc points to another crate for this one call")]
pub fn sample(pid: i32) -> Option<Observation> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    let mut clock = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the struct is plain integers, and each call writes only to the one it is given.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        libc::mach_timebase_info(&mut clock);
        let written =
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        (written == size).then_some(task)?
    };
    let ticks = task.pti_total_user + task.pti_total_system;
    let cpu = Duration::from_nanos(ticks * u64::from(clock.numer) / u64::from(clock.denom));
    let activity = if task.pti_numrunning > 0 { Activity::Working } else { Activity::Idle };
    Some(Observation { cpu, resident: task.pti_resident_size, activity })
}

/// macOS cannot: a descendant that leaves its process group is out of reach.
pub fn adopt_orphans() {}

pub fn children() -> Vec<i32> {
    Vec::new()
}

/// There are none, so files are looked at in turn.
pub fn folder_events() -> Option<File> {
    None
}

pub fn watch_folder(_events: &File, _folder: &Path) {}

/// There is none, so every program is started in the ordinary way.
pub fn memory_file() -> Option<(File, PathBuf)> {
    None
}
