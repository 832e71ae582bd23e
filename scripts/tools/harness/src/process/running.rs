//! One program under a supervisor, held to its limits.

use super::job::Launch;
use super::{Excess, Exit, Usage};
use crate::base::{Activity, MB, Reaped, system};
use crate::problem::{Limits, OUTPUT_LIMIT};
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// Lets runaway recursion reach the end of its stack, and say so, before it is stopped for memory.
const MEMORY_GRACE: u64 = 16 * MB;
/// A program that never gets a core is given up on after this many time limits.
const STARVATION_FACTOR: u32 = 30;

pub struct Running {
    pid: i32,
    limits: Limits,
    output_files: Vec<File>,
    /// To the user's own streams, so it may wait for as long as they like.
    is_attached: bool,
    started: Instant,
    sampled: Instant,
    /// Time spent computing or asleep counts against the limit. Time spent queueing for a core does
    /// not, but is bounded through `awake`.
    asleep: Duration,
    awake: Duration,
    stopped_for: Option<Excess>,
    exit: Option<Exit>,
}

impl Running {
    /// `pipes` take the place of standard input and output.
    pub fn start(launch: &Launch, pipes: Option<(PipeReader, PipeWriter)>) -> io::Result<Self> {
        // Only the harness's own group may read the terminal.
        let is_attached = launch.stdout.is_none() && pipes.is_none();
        let mut command = command_of(launch, if is_attached { system::parents_group() } else { 0 });
        let mut output_files = Vec::new();
        let mut output_file = |path: &Path| {
            let file = empty_file(path)?;
            output_files.push(file.try_clone()?);
            io::Result::Ok(file)
        };
        if let Some(path) = &launch.stdin {
            command.stdin(File::open(path)?);
        }
        if let Some(path) = &launch.stdout {
            command.stdout(output_file(path)?);
        }
        if let Some(path) = &launch.stderr {
            command.stderr(output_file(path)?);
        }
        if let Some((stdin, stdout)) = pipes {
            command.stdin(stdin).stdout(stdout);
        }
        let pid = command.spawn()?.id() as i32;
        Ok(Self { is_attached, ..Self::adopt(pid, launch.limits, output_files) })
    }

    /// Takes charge of a child that has just started.
    pub fn adopt(pid: i32, limits: Limits, output_files: Vec<File>) -> Self {
        Self {
            pid,
            limits,
            output_files,
            is_attached: false,
            started: Instant::now(),
            sampled: Instant::now(),
            asleep: Duration::ZERO,
            awake: Duration::ZERO,
            stopped_for: None,
            exit: None,
        }
    }

    /// Whether [`Self::poll_exit`] has seen it end.
    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// How it ended, if it has.
    pub fn poll_exit(&mut self) -> Option<Exit> {
        if self.exit.is_none() {
            let Reaped { status, cpu, peak_memory } = system::reap(self.pid)?;
            system::kill_group(self.pid);
            let usage = Usage { cpu, asleep: self.asleep, memory: peak_memory };
            self.exit = Some(Exit { status, usage, excess: self.excess(usage) });
        }
        self.exit
    }

    /// Stops the program if it is over a limit. `counts` says whether this kind of wait is its own
    /// doing. None if it has ended.
    pub fn sample(&mut self, counts: impl Fn(Activity) -> bool) -> Option<Activity> {
        let elapsed = std::mem::replace(&mut self.sampled, Instant::now()).elapsed();
        let now = self.exit.is_none().then(|| system::sample(self.pid))??;
        match now.activity {
            _ if self.is_attached => {}
            Activity::Working => self.awake += elapsed,
            _ if self.started.elapsed() < system::LAUNCH_DELAY => {}
            waiting if counts(waiting) => self.asleep += elapsed,
            _ => {}
        }
        let is_starved = self.awake > self.limits.time * STARVATION_FACTOR + Duration::from_secs(1);
        if now.resident > self.limits.memory + MEMORY_GRACE {
            self.stop_for(Excess::Memory);
        } else if now.cpu + self.asleep > self.limits.time + SAMPLE_INTERVAL || is_starved {
            self.stop_for(Excess::Time);
        }
        Some(now.activity)
    }

    pub fn stop_for(&mut self, excess: Excess) {
        self.stopped_for.get_or_insert(excess);
        self.kill();
    }

    pub fn kill(&self) {
        if self.exit.is_none() {
            system::kill(self.pid);
        }
    }

    fn excess(&self, usage: Usage) -> Option<Excess> {
        let is_too_long = |file: &File| file.metadata().is_ok_and(|file| file.len() > OUTPUT_LIMIT);
        if self.output_files.iter().any(is_too_long) {
            Some(Excess::Output)
        } else if usage.memory > self.limits.memory {
            Some(Excess::Memory)
        } else if usage.cpu > self.limits.time {
            Some(Excess::Time)
        } else {
            self.stopped_for
        }
    }
}

/// The group 0 is a new one of the program's own.
pub fn command_of(launch: &Launch, group: i32) -> Command {
    let Launch { invocation, limits, .. } = launch;
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.arguments).current_dir(&launch.directory).process_group(group);
    command.env_clear().envs(invocation.environment.iter().cloned());
    system::give_stack(&mut command, limits.stack, limits.has_exact_peak);
    command
}

/// Ends every process that a program has left behind. Where the system allows it, those that left
/// the program's group have become our children.
pub fn end_all_descendants(is_spared: impl Fn(i32) -> bool) {
    while system::has_live_children() {
        let mut orphans = system::children();
        orphans.retain(|&pid| !is_spared(pid));
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans {
            system::kill(orphan);
        }
    }
}

/// Truncating a file that has content makes ext4 flush it, so such a file is replaced instead.
fn empty_file(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        fs::remove_file(path)?;
    }
    File::options().write(true).create(true).truncate(false).open(path)
}
