//! Owns every child process.
//!
//! Programs are started by a *supervisor*, a second copy of this executable, one per worker. Linux
//! counts a parent's peak memory into its child's, so the parent must be a process that never holds
//! test data. A supervisor also outlives a killed harness just long enough to end what it started.

pub mod clipboard;
mod protocol;
pub mod signals;
pub mod supervisor;
mod usage;

use crate::scratch::Scratch;
use anyhow::{Context, Result, anyhow};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

pub const MB: u64 = 1 << 20;
/// The most that a program may write to one stream or file.
pub const OUTPUT_LIMIT: u64 = 256 * MB;
const STDERR_TAIL: u64 = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
}

impl Limits {
    /// For compilers and Cargo, which may wait on the network or on each other.
    pub const TOOL: Limits =
        Limits { time: Duration::from_secs(3600), memory: u64::MAX / 2, stack: 32 * MB };
}

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Invocation(pub Vec<OsString>);

impl Invocation {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self(vec![program.as_ref().into()])
    }

    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.0.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }
}

#[derive(Debug, PartialEq)]
struct Job {
    invocation: Invocation,
    directory: PathBuf,
    stdin: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
    limits: Limits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Time,
    /// Out of time while waiting rather than computing.
    Waiting,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    pub status: ExitStatus,
    pub usage: Usage,
    pub excess: Option<Excess>,
    wrote_stderr: bool,
}

impl Exit {
    pub fn is_clean(&self) -> bool {
        self.status.success() && self.excess.is_none()
    }
}

pub struct Finished {
    pub exit: Exit,
    /// The end of standard error, which is where a panic is.
    pub stderr: Vec<u8>,
}

impl Finished {
    pub fn said(&self, phrase: &str) -> bool {
        String::from_utf8_lossy(&self.stderr).contains(phrase)
    }

    pub fn overflowed_stack(&self) -> bool {
        self.aborted_saying("has overflowed its stack")
    }

    pub fn was_refused_memory(&self) -> bool {
        self.aborted_saying("memory allocation of ")
    }

    fn aborted_saying(&self, phrase: &str) -> bool {
        self.exit.status.signal() == Some(libc::SIGABRT) && self.said(phrase)
    }
}

pub struct ToolOutput {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Runs one program at a time, with a folder of its own for the files involved.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    folder: PathBuf,
}

impl Runner {
    pub fn start(scratch: &Scratch) -> Result<Self> {
        let folder = scratch.unique_path("runner");
        fs::create_dir_all(folder.join("cwd"))?;
        // Unlike current_exe, this still names a file after a rebuild has replaced it.
        let harness = std::env::args_os().next().context("the harness has no name")?;
        let mut supervisor = Command::new(harness)
            .arg(supervisor::ARGUMENT)
            .envs([("RUST_BACKTRACE", "0"), ("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1")])
            .env("TMPDIR", &folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor")?;
        let replies = BufReader::new(supervisor.stdout.take().expect("stdout is piped"));
        Ok(Self { supervisor, replies, folder })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Runs a program in a throwaway directory, so that files it writes land nowhere that matters.
    pub fn run(
        &mut self,
        invocation: Invocation,
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Finished> {
        let exit = self.supervise(invocation, self.file("cwd"), stdin, stdout, limits)?;
        let mut stderr = Vec::new();
        if exit.wrote_stderr {
            let mut file = File::open(self.file("stderr"))?;
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(STDERR_TAIL)))?;
            file.read_to_end(&mut stderr)?;
        }
        Ok(Finished { exit, stderr })
    }

    pub fn run_tool(&mut self, invocation: Invocation, directory: &Path) -> Result<ToolOutput> {
        let stdout = self.file("stdout");
        let exit = self.supervise(invocation, directory.into(), None, &stdout, Limits::TOOL)?;
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(ToolOutput {
            succeeded: exit.is_clean(),
            stdout: read(stdout)?,
            stderr: read(self.file("stderr"))?,
        })
    }

    fn supervise(
        &mut self,
        invocation: Invocation,
        directory: PathBuf,
        stdin: Option<&Path>,
        stdout: &Path,
        limits: Limits,
    ) -> Result<Exit> {
        signals::check()?;
        let stdin = stdin.unwrap_or(Path::new("/dev/null")).into();
        let job = Job {
            invocation,
            directory,
            stdin,
            stdout: stdout.into(),
            stderr: self.file("stderr"),
            limits,
        };
        protocol::send_job(self.supervisor.stdin.as_mut().expect("stdin is piped"), &job)?;
        while !signals::wait_for(self.replies.get_ref().as_raw_fd(), None) {
            signals::check()?;
        }
        let reply = protocol::receive_reply(&mut self.replies).context("a supervisor died")?;
        reply.map_err(|cause| anyhow!("cannot run {}: {cause}", job.invocation.0[0].display()))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the supervisor's input, which tells it to end its program and leave.
        let _ = self.supervisor.wait();
    }
}
