//! The small process that starts programs, holds them to their limits and ends what they leave.

use super::job::{Job, Launch, Reply};
use super::running::{Running, SAMPLE_INTERVAL};
use super::{Exit, dialogue, running};
use crate::base::{interrupt, system};
use crate::problem::OUTPUT_LIMIT;
use rustix::process::Resource;
use std::io::{self, BufReader, Write};
use std::os::fd::RawFd;
use wire::Encode;

/// Followed by the descriptor of the line to the harness.
pub const ARGUMENT: &str = "--supervise";

/// Serves jobs until the harness hangs up.
pub fn serve(line_fd: RawFd) -> io::Result<()> {
    let line = system::inherited_line(line_fd)?;
    interrupt::wake_on_child_exit()?;
    system::adopt_orphans();
    system::set_limit(Resource::Core, 0);
    system::set_limit(Resource::Fsize, OUTPUT_LIMIT + 1);
    let mut jobs = BufReader::new(&line);
    while let Ok(job) = Job::take(&mut jobs) {
        let result = match &job.dialogue {
            Some(settings) => dialogue::run(&job.program, settings, line_fd),
            None => run_alone(&job.program, line_fd).map(|exit| Reply { exit, ..Reply::default() }),
        };
        running::end_all_descendants();
        let reply = result
            .unwrap_or_else(|error| Reply { error: Some(error.to_string()), ..Reply::default() });
        (&line).write_all(&reply.to_bytes())?;
    }
    Ok(())
}

fn run_alone(launch: &Launch, line_fd: RawFd) -> io::Result<Exit> {
    let mut program = Running::start(launch, None)?;
    loop {
        let harness_left = interrupt::wait(line_fd, Some(SAMPLE_INTERVAL));
        interrupt::acknowledge();
        if let Some(exit) = program.poll_exit() {
            return Ok(exit);
        }
        program.sample(|_| true);
        if harness_left {
            program.kill();
        }
    }
}
