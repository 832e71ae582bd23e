//! Starts a program in a fraction of the time, as fuzzers do: one copy of it waits just before
//! `main`, and forks for each run. Every run is still a fresh child of the supervisor, with all of
//! its limits.

use super::Invocation;
use super::job::Launch;
use super::running::{Running, command_of};
use crate::base::system;
use rustix::io::{FdFlags, fcntl_setfd};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

/// The source of the server's own side.
pub const FORK_STUB: &str = include_str!("fork_stub.rs");
const LINE_VARIABLE: &str = "HARNESS_FORK_LINE";

/// The standard streams of all of one runner's servers. They are in memory, since emptying a file
/// on a disk would take as long as the run.
pub struct MemoryStreams {
    pub files: [File; 3],
    pub paths: [PathBuf; 3],
}

/// A supervisor's servers. Each leaves when its line is closed.
#[derive(Default)]
pub struct ForkServers(Vec<Server>);

struct Server {
    invocation: Invocation,
    pid: i32,
    line: UnixStream,
    /// These share their positions with the server's streams, and so with each child's.
    streams: Vec<File>,
}

impl MemoryStreams {
    pub fn create() -> Option<Self> {
        let [stdin, stdout, stderr] =
            [system::memory_file()?, system::memory_file()?, system::memory_file()?];
        Some(Self { files: [stdin.0, stdout.0, stderr.0], paths: [stdin.1, stdout.1, stderr.1] })
    }

    pub fn reset(&self, input: &[u8]) -> io::Result<()> {
        let [stdin, stdout, stderr] = &self.files;
        stdin.write_all_at(input, 0)?;
        stdin.set_len(input.len() as u64)?;
        for output in [stdout, stderr] {
            if output.metadata()?.len() > 0 {
                output.set_len(0)?;
            }
        }
        Ok(())
    }
}

impl ForkServers {
    pub fn start(&mut self, launch: &Launch) -> io::Result<Running> {
        let known = self.0.iter().position(|server| server.invocation == launch.invocation);
        let mut server = match known {
            Some(index) => self.0.swap_remove(index),
            None => Server::start(launch)?,
        };
        let child = server.fork()?;
        let outputs = server.streams[1..].iter().map(File::try_clone).collect::<io::Result<_>>()?;
        self.0.push(server);
        Ok(Running::adopt(child, launch.limits, outputs))
    }

    pub fn has(&self, pid: i32) -> bool {
        self.0.iter().any(|server| server.pid == pid)
    }
}

impl Server {
    fn start(launch: &Launch) -> io::Result<Self> {
        let open = |path: &Option<PathBuf>, is_output: bool| {
            File::options()
                .read(!is_output)
                .write(is_output)
                .open(path.as_ref().ok_or(io::ErrorKind::NotFound)?)
        };
        let streams = vec![
            open(&launch.stdin, false)?,
            open(&launch.stdout, true)?,
            open(&launch.stderr, true)?,
        ];
        let (line, theirs) = UnixStream::pair()?;
        // The supervisor has one thread, so no other child can inherit it.
        fcntl_setfd(&theirs, FdFlags::empty())?;
        let mut command = command_of(launch, 0);
        command.env(LINE_VARIABLE, theirs.as_raw_fd().to_string());
        command
            .stdin(streams[0].try_clone()?)
            .stdout(streams[1].try_clone()?)
            .stderr(streams[2].try_clone()?);
        let pid = command.spawn()?.id() as i32;
        Ok(Self { invocation: launch.invocation.clone(), pid, line, streams })
    }

    /// Returns the child's id.
    fn fork(&mut self) -> io::Result<i32> {
        for stream in &mut self.streams {
            stream.rewind()?;
        }
        self.line.write_all(&[0])?;
        let mut answer = [0; 4];
        self.line.read_exact(&mut answer)?;
        match i32::from_ne_bytes(answer) {
            child @ 1.. => Ok(child),
            _ => Err(io::Error::other("the server could not fork")),
        }
    }
}
