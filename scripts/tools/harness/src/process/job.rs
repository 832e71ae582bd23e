//! What the harness asks of a supervisor, and what it hears back.

use super::Invocation;
use crate::problem::Limits;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;
use wire::encode;

pub struct Job {
    pub program: Launch,
    pub dialogue: Option<InteractorJob>,
}
encode!(struct Job { program, dialogue });

/// The other side of an interactive run.
pub struct InteractorJob {
    pub interactor: Launch,
    /// The exit code by which it accepts. After any other, the solution is stopped.
    pub acceptance: i32,
    /// None sends it to the harness's standard output.
    pub transcript: Option<PathBuf>,
}
encode!(struct InteractorJob { interactor, acceptance, transcript });

/// Why a dialogue cannot go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stall {
    BothReading,
    BothWriting,
}
encode!(Stall: BothReading, BothWriting);

/// A stream that has no file is the harness's own.
#[derive(Clone)]
pub struct Launch {
    pub invocation: Invocation,
    pub directory: PathBuf,
    pub limits: Limits,
    pub stdin: Option<PathBuf>,
    pub stdout: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    /// Whether a fork server starts it.
    pub is_forked: bool,
}
encode!(struct Launch { invocation, directory, limits, stdin, stdout, stderr, is_forked });

#[derive(Default)]
pub struct Reply {
    /// Why the job could not be done. The rest then means nothing.
    pub error: Option<String>,
    pub exit: Exit,
    /// The rest is for a dialogue. An interactor that was stopped before it could rule has no exit.
    pub interactor: Option<Exit>,
    pub exchanges: usize,
    pub stall: Option<Stall>,
}
encode!(struct Reply { error, exit, interactor, exchanges, stall });

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    /// Only what counts against the time limit.
    pub asleep: Duration,
    pub memory: u64,
}
encode!(struct Usage { cpu, asleep, memory });

impl Usage {
    pub fn time(&self) -> Duration {
        self.cpu + self.asleep
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Time,
    Memory,
    Output,
}
encode!(Excess: Time, Memory, Output);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exit {
    /// The status as `wait` gives it.
    pub status: i32,
    pub usage: Usage,
    pub excess: Option<Excess>,
}
encode!(struct Exit { status, usage, excess });

impl Exit {
    pub fn is_clean(&self) -> bool {
        self.code() == Some(0)
    }

    /// None for a program that was killed, or that broke a limit.
    pub fn code(&self) -> Option<i32> {
        if self.excess.is_some() { None } else { ExitStatus::from_raw(self.status).code() }
    }

    pub fn signal(&self) -> Option<i32> {
        ExitStatus::from_raw(self.status).signal()
    }
}
