//! Every system call that std does not offer, and so all of the harness's `unsafe` code.

#![allow(unsafe_code)]

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

pub use platform::{LAUNCH_DELAY, MAX_LINKED_STACK, TERMINAL_LINE_LIMIT};
pub use platform::{adopt_orphans, children, folder_events, sample, watch_folder};

use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;

/// On macOS a new descriptor is inheritable for a moment, and a child that another thread starts
/// just then would hold it open for ever.
static SPAWNING: Mutex<()> = Mutex::new(());

pub struct Observation {
    pub cpu: Duration,
    pub resident: u64,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// Computing, or queueing for a core or the disk.
    Working,
    /// Blocked on its standard input.
    Reading,
    /// Blocked on its standard output.
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "macOS does not tell"))]
    Writing,
    Asleep,
    /// One of the last three, on a system that does not tell which.
    Idle,
}

/// A child that has ended.
pub struct Reaped {
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// The terminal's settings as they were found. They come back when this is dropped.
pub struct KeyMode(libc::termios);

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let _alone = SPAWNING.lock();
    command.spawn()
}

/// The child gets one more argument: the descriptor of its end of the line.
pub fn spawn_with_line(command: &mut Command) -> io::Result<(Child, UnixStream)> {
    let _alone = SPAWNING.lock();
    let (ours, theirs) = UnixStream::pair()?;
    let fd = theirs.as_raw_fd();
    // SAFETY: the hook only makes a system call.
    unsafe { command.pre_exec(move || set_inheritable(fd, true)) };
    Ok((command.arg(fd.to_string()).spawn()?, ours))
}

/// The child's end of the line from [`spawn_with_line`].
pub fn inherited_line(fd: RawFd) -> io::Result<UnixStream> {
    set_inheritable(fd, false)?;
    // SAFETY: the parent opened this descriptor for this process alone.
    Ok(unsafe { UnixStream::from_raw_fd(fd) })
}

/// For the supervisor, whose own stack limit this may change.
///
/// std starts a program by vfork, which is a quarter quicker, but makes the supervisor's own few
/// megabytes the least that the child's peak can be. A hook makes it fork.
pub fn give_stack(command: &mut Command, bytes: u64, needs_exact_peak: bool) {
    let set_stack = move || set_limit(libc::RLIMIT_STACK as _, bytes);
    if !needs_exact_peak {
        return set_stack();
    }
    let hook = move || {
        set_stack();
        Ok(())
    };
    // SAFETY: the hook only makes system calls.
    unsafe { command.pre_exec(hook) };
}

/// As much of this stack as the system gives.
pub fn granted_stack(wanted: u64) -> u64 {
    wanted.min(
        MAX_LINKED_STACK.unwrap_or_else(|| current_limit(libc::RLIMIT_STACK as _).rlim_max as _),
    )
}

pub fn reap(pid: i32) -> Option<Reaped> {
    let mut status = 0;
    // SAFETY: rusage is plain integers, and wait4 writes only through the two pointers given.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
    let peak_memory = usage.ru_maxrss as u64 * platform::MAXRSS_UNIT;
    (reaped == pid).then_some(Reaped { status, cpu, peak_memory })
}

/// Reaps all children that have ended, and says whether any is left.
pub fn has_live_children() -> bool {
    loop {
        // SAFETY: waitpid accepts a null status.
        let reaped = unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) };
        if reaped <= 0 {
            return reaped == 0;
        }
    }
}

/// As under `nohup`.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: the struct is plain data, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Sleeps until one of the events, and says which came. A negative descriptor is passed over.
pub fn poll<const N: usize>(events: [(RawFd, i16); N], timeout: Option<Duration>) -> [bool; N] {
    let mut fds = [libc::pollfd { fd: -1, events: 0, revents: 0 }; N];
    let mut index = 0;
    // Plain loops, since a dialogue comes through here for every line, unoptimised.
    while index < N {
        (fds[index].fd, fds[index].events) = events[index];
        index += 1;
    }
    let millis = timeout.map_or(-1, |time| time.as_millis() as i32);
    // SAFETY: the pointer and the length describe the array above.
    unsafe { libc::poll(fds.as_mut_ptr(), N as _, millis) };
    let mut came = [false; N];
    while index > 0 {
        index -= 1;
        came[index] = fds[index].revents != 0;
    }
    came
}

pub fn set_nonblocking(fd: RawFd) {
    // SAFETY: this fcntl takes integers only.
    unsafe { libc::fcntl(fd, libc::F_SETFL, libc::O_NONBLOCK) };
}

/// Counts what only root may use, for root. None where the file system does not tell.
pub fn free_bytes(folder: &Path) -> Option<u128> {
    let path = CString::new(folder.as_os_str().as_bytes()).ok()?;
    // SAFETY: statvfs is plain integers, and the call writes only to it.
    let (result, disk, is_root) = unsafe {
        let mut disk: libc::statvfs = std::mem::zeroed();
        (libc::statvfs(path.as_ptr(), &mut disk), disk, libc::geteuid() == 0)
    };
    let blocks = if is_root { disk.f_bfree } else { disk.f_bavail };
    (result == 0 && disk.f_blocks > 0).then(|| u128::from(blocks) * u128::from(disk.f_frsize))
}

impl KeyMode {
    /// Makes standard input give each key at once, unechoed. None if it is not a terminal of ours.
    pub fn enter() -> Option<Self> {
        // SAFETY: termios is plain integers, and the call writes only to it.
        let (result, found) = unsafe {
            let mut found: libc::termios = std::mem::zeroed();
            (libc::tcgetattr(libc::STDIN_FILENO, &mut found), found)
        };
        let mode = (result == 0 && is_in_foreground()).then(|| Self(found))?;
        mode.renew();
        Some(mode)
    }

    /// Gives the terminal its own settings back, until [`Self::renew`].
    pub fn suspend(&self) {
        set_terminal(&self.0);
    }

    /// A shell changes the settings while the program is suspended. False in the background.
    pub fn renew(&self) -> bool {
        let mut keys = self.0;
        keys.c_lflag &= !(libc::ICANON | libc::ECHO);
        keys.c_cc[libc::VMIN] = 1;
        keys.c_cc[libc::VTIME] = 0;
        set_terminal(&keys)
    }
}

impl Drop for KeyMode {
    fn drop(&mut self) {
        self.suspend();
    }
}

fn set_terminal(settings: &libc::termios) -> bool {
    // SAFETY: the call only reads the struct.
    is_in_foreground()
        && unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, settings) == 0 }
}

/// A job in the background is stopped if it touches the terminal.
fn is_in_foreground() -> bool {
    // SAFETY: both calls take integers only.
    unsafe { [-1, 0, libc::getpgrp()].contains(&libc::tcgetpgrp(libc::STDIN_FILENO)) }
}

pub fn terminate(pid: i32) {
    // SAFETY: kill touches no memory.
    unsafe { libc::kill(pid, libc::SIGTERM) };
}

pub fn kill(pid: i32) {
    // SAFETY: kill touches no memory.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

pub fn parents_group() -> i32 {
    // SAFETY: both calls take integers only.
    unsafe { libc::getpgid(libc::getppid()) }
}

fn set_inheritable(fd: RawFd, is_inheritable: bool) -> io::Result<()> {
    let flags = if is_inheritable { 0 } else { libc::FD_CLOEXEC };
    // SAFETY: this fcntl takes integers only.
    match unsafe { libc::fcntl(fd, libc::F_SETFD, flags) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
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
