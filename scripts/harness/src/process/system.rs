//! Asks the operating system about processes. Everything that differs on macOS is here.

use super::Usage;
use std::time::Duration;

pub use system::{adopt_orphans, children, sample};

pub struct Sample {
    /// The memory is what is resident now, not the peak.
    pub usage: Usage,
    pub is_asleep: bool,
}

pub fn from_rusage(resources: &libc::rusage) -> Usage {
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Usage {
        cpu: duration(resources.ru_utime) + duration(resources.ru_stime),
        memory: resources.ru_maxrss as u64 * system::MAXRSS_UNIT,
    }
}

#[cfg(target_os = "linux")]
mod system {
    use super::{Duration, Sample, Usage};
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
        let mut threads = fs::read_dir(process.join("task")).ok()?.flatten();
        // D is a wait for the disk, which is the machine's slowness and not the program's.
        let is_awake = threads.any(|thread| {
            stat(&thread.path()).is_some_and(|fields| matches!(&*fields[STATE], "R" | "D"))
        });
        Some(Sample {
            usage: Usage { cpu, memory: number(RESIDENT_PAGES)? * page_size },
            is_asleep: !is_awake,
        })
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
mod system {
    use super::{Duration, Sample, Usage};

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
        Some(Sample {
            usage: Usage { cpu, memory: task.pti_resident_size },
            is_asleep: task.pti_numrunning == 0,
        })
    }

    /// macOS cannot: a descendant that leaves its process group is out of reach.
    pub fn adopt_orphans() {}

    pub fn children() -> Vec<i32> {
        Vec::new()
    }
}
