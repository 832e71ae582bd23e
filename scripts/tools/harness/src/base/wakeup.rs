//! Lets a signal, or another thread, end a wait for a file descriptor.

use super::system;
use signal_hook::low_level;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

pub struct Wakeup {
    reader: UnixStream,
    writer: UnixStream,
}

impl Wakeup {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        Ok(Self { reader, writer })
    }

    pub fn on_signal(&self, signal: i32) -> io::Result<()> {
        low_level::pipe::register(signal, self.writer.try_clone()?)?;
        Ok(())
    }

    pub fn wake(&self) {
        let _ = (&self.writer).write(&[0]);
    }

    /// Readable after a wake-up, until [`Self::acknowledge`].
    pub fn fd(&self) -> RawFd {
        self.reader.as_raw_fd()
    }

    pub fn acknowledge(&self) {
        let _ = (&self.reader).read(&mut [0; 256]);
    }

    /// Sleeps until `fd` is readable or closed (true), or a wake-up or the timeout comes (false).
    pub fn wait_for(&self, fd: RawFd, timeout: Option<Duration>) -> bool {
        system::poll([(fd, libc::POLLIN), (self.fd(), libc::POLLIN)], timeout)[0]
    }

    /// A wake-up cuts it short.
    pub fn sleep(&self, time: Duration) {
        system::poll([(self.fd(), libc::POLLIN)], Some(time));
    }
}
