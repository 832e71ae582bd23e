//! Runs a command on a real pseudo-terminal.

use crate::support::Run;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::process::{Child, Command};
use std::ptr::null_mut;

const PATIENCE_IN_MS: i32 = 300_000;
pub const CTRL_D: &str = "\x04";

pub struct Terminal {
    master: File,
    child: Child,
    screen: Vec<u8>,
    /// Where the last prompt ended.
    seen: usize,
}

impl Terminal {
    pub fn start(mut command: Command) -> Self {
        let (mut master, mut slave) = (0, 0);
        // SAFETY: openpty writes two descriptors, which nothing else owns.
        let (master, slave) = unsafe {
            assert_eq!(
                libc::openpty(&mut master, &mut slave, null_mut(), null_mut(), null_mut()),
                0
            );
            (OwnedFd::from_raw_fd(master), OwnedFd::from_raw_fd(slave))
        };
        // Unlike the originals, clones are not inherited, so no stray process holds the terminal open.
        let clone = |fd: &OwnedFd| fd.try_clone().unwrap();
        let [master, slave] = [master, slave].map(|original| clone(&original));
        let child = command
            .env("TERM", "xterm")
            .stdin(clone(&slave))
            .stdout(clone(&slave))
            .stderr(slave)
            .spawn()
            .unwrap();
        Self { master: master.into(), child, screen: Vec::new(), seen: 0 }
    }

    /// Waits for the prompt to appear anew, and then types.
    pub fn answer(mut self, prompt: &str, keys: &str) -> Self {
        let find = |unseen: &[u8]| {
            (0..=unseen.len()).find(|&at| unseen[at..].starts_with(prompt.as_bytes()))
        };
        while find(&self.screen[self.seen..]).is_none() {
            assert!(self.read(), "no {prompt:?} in {}", String::from_utf8_lossy(&self.screen));
        }
        self.seen += find(&self.screen[self.seen..]).unwrap() + prompt.len();
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn finish(mut self) -> Run {
        while self.read() {}
        let stdout = String::from_utf8_lossy(&self.screen).into_owned();
        Run { code: self.child.wait().unwrap().code(), stdout, stderr: String::new() }
    }

    fn read(&mut self) -> bool {
        let mut master =
            libc::pollfd { fd: self.master.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: it is given one valid entry.
        let is_ready = unsafe { libc::poll(&mut master, 1, PATIENCE_IN_MS) } != 0;
        assert!(is_ready, "nothing came after {}", String::from_utf8_lossy(&self.screen));
        let mut buffer = [0; 4096];
        let len = self.master.read(&mut buffer).unwrap_or(0);
        self.screen.extend(&buffer[..len]);
        len > 0
    }
}
