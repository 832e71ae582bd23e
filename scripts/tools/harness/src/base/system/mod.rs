//! The system calls that std does not offer. All of the harness's `unsafe` code is here.

#![allow(unsafe_code)]

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

pub use platform::{LAUNCH_DELAY, MAX_LINKED_STACK, TERMINAL_LINE_LIMIT};
pub use platform::{adopt_orphans, children, folder_events, memory_file, sample, watch_folder};

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{self, Pid, Resource, Signal, WaitOptions};
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use rustix::time::{self, ClockId};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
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
    /// Reading, writing or asleep, on a system that does not tell which.
    Idle,
}

/// A child that has ended.
pub struct Reaped {
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// The terminal's settings as they were found. They come back when this is dropped.
pub struct KeyMode(Termios);

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let _alone = SPAWNING.lock();
    command.spawn()
}

/// Starts a child with a socket to talk to it. The child's last argument is the descriptor of its
/// end.
pub fn spawn_with_line(command: &mut Command) -> io::Result<(Child, UnixStream)> {
    let _alone = SPAWNING.lock();
    let (ours, theirs) = UnixStream::pair()?;
    // The lock keeps any other child from inheriting it.
    fcntl_setfd(&theirs, FdFlags::empty())?;
    Ok((command.arg(theirs.as_raw_fd().to_string()).spawn()?, ours))
}

/// Takes over the child's end of the socket from [`spawn_with_line`].
pub fn inherited_line(fd: RawFd) -> io::Result<UnixStream> {
    // SAFETY: the parent opened this descriptor for this process alone.
    let line = unsafe { UnixStream::from_raw_fd(fd) };
    fcntl_setfd(&line, FdFlags::CLOEXEC)?;
    Ok(line)
}

/// For the supervisor, whose own stack limit this may change.
///
/// std starts a program by vfork, which is a quarter quicker, but makes the supervisor's own few
/// megabytes the least that the child's peak can be. A hook makes it fork.
pub fn give_stack(command: &mut Command, bytes: u64, needs_exact_peak: bool) {
    let set_stack = move || set_limit(Resource::Stack, bytes);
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

/// Returns the wanted stack size, or the system's limit if that is lower.
pub fn granted_stack(wanted: u64) -> u64 {
    wanted.min(MAX_LINKED_STACK.or(process::getrlimit(Resource::Stack).maximum).unwrap_or(wanted))
}

/// The CPU time that all of this process's threads have used.
pub fn process_time() -> Duration {
    time::clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// The CPU time that the calling thread has used.
pub fn thread_time() -> Duration {
    time::clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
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
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            none_reaped => return none_reaped.is_ok(),
        }
    }
}

/// Whether the signal is ignored, as SIGHUP is under `nohup`.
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

impl KeyMode {
    /// Makes standard input give each key at once, unechoed. None if it is not a terminal of ours.
    pub fn enter() -> Option<Self> {
        Some(Self(termios::tcgetattr(io::stdin()).ok()?)).filter(Self::renew)
    }

    /// Gives the terminal its own settings back, until [`Self::renew`].
    pub fn suspend(&self) {
        set_terminal(&self.0);
    }

    /// Applies the key mode again, since a shell resets it while the program is suspended. Returns
    /// false in the background.
    pub fn renew(&self) -> bool {
        let mut keys = self.0.clone();
        keys.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        keys.special_codes[SpecialCodeIndex::VMIN] = 1;
        keys.special_codes[SpecialCodeIndex::VTIME] = 0;
        set_terminal(&keys)
    }
}

impl Drop for KeyMode {
    fn drop(&mut self) {
        self.suspend();
    }
}

/// A job in the background is stopped if it touches the terminal, so it does not.
fn set_terminal(settings: &Termios) -> bool {
    let is_in_background =
        termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != process::getpgrp());
    !is_in_background && termios::tcsetattr(io::stdin(), OptionalActions::Now, settings).is_ok()
}

pub fn kill(pid: i32) {
    Pid::from_raw(pid).map(|pid| process::kill_process(pid, Signal::KILL));
}

pub fn kill_group(leader: i32) {
    Pid::from_raw(leader).map(|pid| process::kill_process_group(pid, Signal::KILL));
}

pub fn parents_group() -> i32 {
    Pid::as_raw(process::getpgid(process::getppid()).ok())
}

/// Sets a soft limit, as far as the hard one allows.
pub fn set_limit(resource: Resource, wanted: u64) {
    let mut limit = process::getrlimit(resource);
    limit.current = Some(wanted.min(limit.maximum.unwrap_or(wanted)));
    let _ = process::setrlimit(resource, limit);
}
