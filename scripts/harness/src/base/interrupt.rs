//! Turns signals into ordinary control flow, so that Ctrl-C unwinds through every clean-up.

use std::io::{self, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::time::Duration;

const CANCELLED: i32 = -1;

/// The signal that came, [`CANCELLED`], or 0.
static INTERRUPTION: AtomicI32 = AtomicI32::new(0);
/// A handler writes to the second socket, which wakes whoever polls the first.
static WAKE: OnceLock<(UnixStream, UnixStream)> = OnceLock::new();

/// From now on Ctrl-C and its kin only make [`fail_if_interrupted`] fail.
pub fn defer() -> io::Result<()> {
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].into_iter().try_for_each(catch)
}

pub fn fail_if_interrupted() -> io::Result<()> {
    match INTERRUPTION.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

/// Stops the work in hand as Ctrl-C would, until [`resume`].
pub fn cancel() {
    let _ = INTERRUPTION.compare_exchange(0, CANCELLED, SeqCst, SeqCst);
    wake();
}

/// A real interruption stays.
pub fn resume() {
    acknowledge();
    let _ = INTERRUPTION.compare_exchange(CANCELLED, 0, SeqCst, SeqCst);
}

/// Dies of the deferred signal, if any: that is how a calling shell loop knows to stop too.
pub fn deliver() {
    let signal = INTERRUPTION.load(SeqCst);
    if signal > 0 {
        // SAFETY: restoring a default action and raising a signal touch no memory.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

/// From now on the end of a child wakes [`wait`].
pub fn wake_on_child_exit() -> io::Result<()> {
    catch(libc::SIGCHLD)
}

fn catch(signal: i32) -> io::Result<()> {
    if WAKE.get().is_none() {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        writer.set_nonblocking(true)?;
        let _ = WAKE.set((reader, writer));
    }
    // SAFETY: the handler uses only atomics and write(2), which are safe in one.
    unsafe {
        let previous = libc::signal(signal, on_signal as *const () as libc::sighandler_t);
        if signal == libc::SIGHUP && previous == libc::SIG_IGN {
            libc::signal(signal, previous); // nohup
        }
    }
    Ok(())
}

extern "C" fn on_signal(signal: i32) {
    if signal != libc::SIGCHLD {
        INTERRUPTION.store(signal, SeqCst);
    }
    wake();
}

fn wake() {
    if let Some((_, writer)) = WAKE.get() {
        // SAFETY: the buffer is one valid byte, and the socket is never closed.
        unsafe { libc::write(writer.as_raw_fd(), [0u8].as_ptr().cast(), 1) };
    }
}

/// Sleeps until `fd` is readable or closed (true), or a caught signal or the timeout comes (false).
pub fn wait(fd: RawFd, timeout: Option<Duration>) -> bool {
    poll([(fd, libc::POLLIN), (wake_fd(), libc::POLLIN)], timeout)[0]
}

/// Readable after a caught signal, until [`acknowledge`].
pub fn wake_fd() -> RawFd {
    WAKE.get().map_or(-1, |(reader, _)| reader.as_raw_fd())
}

/// Sleeps until one of the events, and says which came. A negative descriptor is passed over.
pub fn poll<const N: usize>(events: [(RawFd, i16); N], timeout: Option<Duration>) -> [bool; N] {
    let mut fds = events.map(|(fd, events)| libc::pollfd { fd, events, revents: 0 });
    let millis = timeout.map_or(-1, |time| time.as_millis() as i32);
    // SAFETY: the pointer and the length describe the array above.
    unsafe { libc::poll(fds.as_mut_ptr(), N as _, millis) };
    fds.map(|fd| fd.revents != 0)
}

/// Lets [`wait`] sleep again after a signal.
pub fn acknowledge() {
    if let Some((reader, _)) = WAKE.get() {
        let _ = (&*reader).read(&mut [0; 64]);
    }
}
