//! Turns signals into ordinary control flow, so that Ctrl-C unwinds through every clean-up.

use super::system;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

/// The signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_CANCELLED: AtomicBool = AtomicBool::new(false);
/// A handler writes to the second socket, which wakes whoever polls the first.
static WAKE: OnceLock<(UnixStream, UnixStream)> = OnceLock::new();

/// From now on Ctrl-C and its kin only make [`is_pending`] true.
pub fn defer() -> io::Result<()> {
    if WAKE.get().is_some() {
        return Ok(());
    }
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        if signal != SIGHUP || !system::is_ignored(signal) {
            flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
            wake_on(signal)?;
        }
    }
    Ok(())
}

/// From now on the end of a child wakes [`wait`].
pub fn wake_on_child_exit() -> io::Result<()> {
    wake_on(SIGCHLD)
}

pub fn has_signal() -> bool {
    SIGNAL.load(SeqCst) != 0
}

pub fn is_pending() -> bool {
    has_signal() || IS_CANCELLED.load(SeqCst)
}

pub fn fail_if_interrupted() -> io::Result<()> {
    if is_pending() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

/// Stops the work in hand as Ctrl-C would, until [`resume`].
pub fn cancel() {
    IS_CANCELLED.store(true, SeqCst);
    if let Some((_, writer)) = WAKE.get() {
        let _ = (&*writer).write(&[0]);
    }
}

pub fn resume() {
    acknowledge();
    IS_CANCELLED.store(false, SeqCst);
}

/// Dies of the deferred signal, if any: that is how a calling shell loop knows to stop too.
pub fn deliver() {
    if has_signal() {
        let _ = low_level::emulate_default_handler(SIGNAL.load(SeqCst) as i32);
    }
}

/// Sleeps until `fd` is readable or closed (true), or a caught signal or the timeout comes (false).
pub fn wait(fd: RawFd, timeout: Option<Duration>) -> bool {
    system::poll([(fd, libc::POLLIN), (wake_fd(), libc::POLLIN)], timeout)[0]
}

/// Readable after a caught signal, until [`acknowledge`].
pub fn wake_fd() -> RawFd {
    WAKE.get().map_or(-1, |(reader, _)| reader.as_raw_fd())
}

/// Lets [`wait`] sleep again after a signal.
pub fn acknowledge() {
    if let Some((reader, _)) = WAKE.get() {
        let _ = (&*reader).read(&mut [0; 64]);
    }
}

fn wake_on(signal: i32) -> io::Result<()> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    let (_, writer) = WAKE.get_or_init(|| (reader, writer));
    low_level::pipe::register(signal, writer.try_clone()?).map(drop)
}
