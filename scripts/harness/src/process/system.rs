//! Asks the operating system about processes. Everything that differs on macOS is here.

use super::Usage;
use std::io;
use std::os::fd::RawFd;
use std::time::Duration;

pub use platform::{adopt_orphans, children, sample};

pub struct Sample {
    pub cpu: Duration,
    pub resident: u64,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// Computing, or queueing for a core or the disk.
    Working,
    /// Blocked on its standard input or output. Where the system does not tell, it is just asleep.
    Reading,
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "macOS does not tell"))]
    Writing,
    Asleep,
}

/// The status and usage of a child that has ended.
pub fn reap(pid: i32) -> Option<(i32, Usage)> {
    let mut status = 0;
    // SAFETY: rusage is plain integers, and wait4 writes only through the two pointers given.
    let (reaped, resources) = unsafe {
        let mut resources: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, libc::WNOHANG, &mut resources), resources)
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let usage = Usage {
        cpu: duration(resources.ru_utime) + duration(resources.ru_stime),
        asleep: Duration::ZERO,
        memory: resources.ru_maxrss as u64 * platform::MAXRSS_UNIT,
    };
    (reaped == pid).then_some((status, usage))
}

pub fn kill(pid: i32) {
    // SAFETY: kill touches no memory.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

pub fn parents_group() -> i32 {
    // SAFETY: both calls take integers only.
    unsafe { libc::getpgid(libc::getppid()) }
}

pub fn set_inheritable(fd: RawFd, is_inheritable: bool) -> io::Result<()> {
    let flags = if is_inheritable { 0 } else { libc::FD_CLOEXEC };
    // SAFETY: this fcntl takes integers only.
    match unsafe { libc::fcntl(fd, libc::F_SETFD, flags) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// As much of `wanted` as the hard limit allows.
pub fn granted(resource: u8, wanted: u64) -> u64 {
    wanted.min(current_limit(resource).rlim_max as _)
}

/// Sets a soft limit, as far as the hard one allows.
pub fn set_limit(resource: u8, wanted: u64) {
    let mut limit = current_limit(resource);
    limit.rlim_cur = limit.rlim_max.min(wanted as _);
    // SAFETY: the call only reads the struct above.
    unsafe { libc::setrlimit(resource as _, &limit) };
}

fn current_limit(resource: u8) -> libc::rlimit {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the call only writes the struct above.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit
}

#[cfg(target_os = "linux")]
mod platform {
    use super::{Activity, Duration, Sample};
    use std::fs;
    use std::path::Path;

    pub const MAXRSS_UNIT: u64 = 1024;

    // Fields of /proc/PID/stat, counted from the one after the name.
    const STATE: usize = 0;
    const PARENT: usize = 1;
    const USER_TICKS: usize = 11;
    const SYSTEM_TICKS: usize = 12;
    const RESIDENT_PAGES: usize = 21;

    pub fn sample(pid: i32) -> Option<Sample> {
        let process = Path::new("/proc").join(pid.to_string());
        let fields = stat(&process)?;
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        // SAFETY: sysconf touches no memory.
        let [ticks_per_second, page_size] = [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE]
            .map(|name| unsafe { libc::sysconf(name) } as u64);
        let cpu = Duration::from_millis(
            (number(USER_TICKS)? + number(SYSTEM_TICKS)?) * 1000 / ticks_per_second,
        );
        let threads = fs::read_dir(process.join("task")).ok()?.flatten();
        let waits: Vec<_> = threads.map(|thread| wait_of(&thread.path())).collect();
        // A thread that only waits for another says nothing.
        let telling = [Activity::Working, Activity::Asleep, Activity::Writing, Activity::Reading];
        let activity =
            telling.into_iter().find(|&it| waits.contains(&Some(it))).unwrap_or(Activity::Asleep);
        Some(Sample { cpu, resident: number(RESIDENT_PAGES)? * page_size, activity })
    }

    /// None for a thread that waits for another, or has ended.
    fn wait_of(thread: &Path) -> Option<Activity> {
        // D is a wait for the disk, which is the machine's slowness and not the program's.
        match &*stat(thread)?[STATE] {
            "R" | "D" => return Some(Activity::Working),
            "Z" | "X" => return None,
            _ => {}
        }
        let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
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
        Some(
            String::from_utf8_lossy(&line)
                .rsplit_once(") ")?
                .1
                .split(' ')
                .map(String::from)
                .collect(),
        )
    }
}

#[cfg(target_os = "macos")]
mod platform {
    use super::{Activity, Duration, Sample};

    pub const MAXRSS_UNIT: u64 = 1;

    #[expect(deprecated, reason = "libc points to another crate for this one call")]
    pub fn sample(pid: i32) -> Option<Sample> {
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
        let activity = if task.pti_numrunning > 0 { Activity::Working } else { Activity::Asleep };
        Some(Sample { cpu, resident: task.pti_resident_size, activity })
    }

    /// macOS cannot: a descendant that leaves its process group is out of reach.
    pub fn adopt_orphans() {}

    pub fn children() -> Vec<i32> {
        Vec::new()
    }
}
