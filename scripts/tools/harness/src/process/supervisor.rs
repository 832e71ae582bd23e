//! The small process that starts programs, holds them to their limits and ends what they leave.

use super::fork_server::ForkServers;
use super::job::{Job, Launch, Reply};
use super::running::{Running, SAMPLE_INTERVAL};
use super::{Exit, dialogue, running};
use crate::base::{Interrupt, Wakeup, system};
use crate::problem::OUTPUT_LIMIT;
use anyhow::{Context, Result};
use rustix::process::Resource;
use std::io::{self, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use wire::Encode;

/// Followed by the descriptor of the line to the harness.
pub const ARGUMENT: &str = "--supervise";

/// Does one job at a time. Every child process goes through here, so tests that put functions in the
/// place of programs replace only this.
pub trait Supervisor: Send {
    fn supervise(&mut self, job: &Job, interrupt: &Interrupt) -> Result<Reply>;
}

/// Starts a supervisor whenever one more is needed.
pub type Supervisors<'a> = &'a (dyn Fn() -> Result<Box<dyn Supervisor>> + Sync);

/// The harness's end of the line to a supervisor.
pub struct SupervisorProcess {
    child: Child,
    line: BufReader<UnixStream>,
}

impl SupervisorProcess {
    pub fn start(harness: &Path) -> Result<Self> {
        let mut command = Command::new(harness);
        command.arg(ARGUMENT).process_group(0);
        let (child, line) =
            system::spawn_with_line(&mut command).context("cannot start a supervisor")?;
        Ok(Self { child, line: BufReader::new(line) })
    }
}

impl Supervisor for SupervisorProcess {
    fn supervise(&mut self, job: &Job, interrupt: &Interrupt) -> Result<Reply> {
        self.line.get_ref().write_all(&job.to_bytes())?;
        while !interrupt.wakeup.wait_for(self.line.get_ref().as_raw_fd(), None) {
            interrupt.fail_if_pending()?;
        }
        Reply::take(&mut self.line).context("a supervisor died")
    }
}

impl Drop for SupervisorProcess {
    fn drop(&mut self) {
        // That tells the supervisor to end its program and leave.
        let _ = self.line.get_ref().shutdown(Shutdown::Both);
        let _ = self.child.wait();
    }
}

/// Serves jobs until the harness hangs up.
pub fn serve(line_fd: RawFd) -> io::Result<()> {
    let line = system::inherited_line(line_fd)?;
    let child_exit = Wakeup::new()?;
    child_exit.on_signal(libc::SIGCHLD)?;
    system::adopt_orphans();
    system::set_limit(Resource::Core, 0);
    system::set_limit(Resource::Fsize, OUTPUT_LIMIT + 1);
    let mut jobs = BufReader::new(&line);
    let mut servers = ForkServers::default();
    while let Ok(job) = Job::take(&mut jobs) {
        let result = match &job.dialogue {
            Some(settings) => dialogue::run(&job.program, settings, line_fd, &child_exit),
            None => run_alone(&job.program, &mut servers, line_fd, &child_exit)
                .map(|exit| Reply { exit, ..Reply::default() }),
        };
        // A forked run's group has been killed. The rare child that has left it waits for another job.
        if !job.program.is_forked {
            running::end_all_descendants(|pid| servers.has(pid));
        }
        let reply = result
            .unwrap_or_else(|error| Reply { error: Some(error.to_string()), ..Reply::default() });
        (&line).write_all(&reply.to_bytes())?;
    }
    running::end_all_descendants(|_| false);
    Ok(())
}

fn run_alone(
    launch: &Launch,
    servers: &mut ForkServers,
    line_fd: RawFd,
    child_exit: &Wakeup,
) -> io::Result<Exit> {
    let mut program =
        if launch.is_forked { servers.start(launch)? } else { Running::start(launch, None)? };
    loop {
        let harness_left = child_exit.wait_for(line_fd, Some(SAMPLE_INTERVAL));
        child_exit.acknowledge();
        if let Some(exit) = program.poll_exit() {
            return Ok(exit);
        }
        program.sample(|_| true);
        if harness_left {
            program.kill();
        }
    }
}
