//! The small process that starts programs, holds them to their limits and ends what they leave.

use super::{Excess, Exit, Job, Limits, MB, OUTPUT_LIMIT, Usage, protocol, signals, usage};
use std::fs::{self, File};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

pub const ARGUMENT: &str = "--supervise";

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// Lets runaway recursion reach the end of its stack, and say so, before it is stopped for memory.
const MEMORY_GRACE: u64 = 16 * MB;
/// A program that never gets a core is given up on after this many time limits.
const STARVATION_FACTOR: u32 = 30;

/// Serves jobs from standard input until the harness closes it.
pub fn serve() -> io::Result<()> {
    signals::catch(libc::SIGCHLD)?;
    usage::adopt_orphans();
    set_limit(libc::RLIMIT_CORE as _, 0);
    set_limit(libc::RLIMIT_FSIZE as _, OUTPUT_LIMIT + 1);
    let mut replies = io::BufWriter::new(io::stdout().lock());
    while let Ok(job) = protocol::receive_job(&mut io::stdin().lock()) {
        protocol::send_reply(&mut replies, &run(&job).map_err(|error| error.to_string()))?;
    }
    Ok(())
}

fn run(job: &Job) -> io::Result<Exit> {
    let (stdout, stderr) = (empty_file(&job.stdout)?, empty_file(&job.stderr)?);
    let (mut command, stack) = (Command::new(&job.invocation.0[0]), job.limits.stack);
    // A hook also makes std fork. Its usual vfork would count this program's code, about 1 MB more
    // than an empty solution needs, into the child's peak memory.
    // SAFETY: this process has one thread, and the hook only makes system calls.
    unsafe {
        command.pre_exec(move || {
            set_limit(libc::RLIMIT_STACK as _, stack);
            Ok(())
        })
    };
    let pid = command
        .args(&job.invocation.0[1..])
        .current_dir(&job.directory)
        .stdin(File::open(&job.stdin)?)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .process_group(0)
        .spawn()?
        .id() as i32;
    let (status, usage, stopped_for) = watch(pid, job.limits);
    end_descendants(pid);

    let (printed, complained) = (stdout.metadata()?.len(), stderr.metadata()?.len());
    let excess = if printed.max(complained) > OUTPUT_LIMIT {
        Some(Excess::Output)
    } else if usage.memory > job.limits.memory {
        Some(Excess::Memory)
    } else if usage.cpu > job.limits.time {
        Some(Excess::Time)
    } else {
        stopped_for
    };
    Ok(Exit { status, usage, excess, wrote_stderr: complained > 0 })
}

/// Truncating a file that has content makes ext4 flush it, so such a file is replaced instead.
fn empty_file(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        fs::remove_file(path)?;
    }
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Time spent computing or asleep counts against the limit. Time spent queueing for a core does not.
fn watch(pid: i32, limits: Limits) -> (ExitStatus, Usage, Option<Excess>) {
    let started = Instant::now();
    let (mut sampled, mut asleep, mut stopped_for) = (started, Duration::ZERO, None);
    loop {
        let harness_left = signals::wait_for(libc::STDIN_FILENO, Some(SAMPLE_INTERVAL));
        signals::acknowledge();
        if let Some((status, usage)) = reap(pid) {
            return (status, usage, stopped_for);
        }
        if let Some(now) = usage::sample(pid) {
            if now.is_asleep {
                asleep += sampled.elapsed();
            }
            if now.usage.memory > limits.memory + MEMORY_GRACE {
                stopped_for = Some(Excess::Memory);
            } else if now.usage.cpu + asleep > limits.time + SAMPLE_INTERVAL {
                stopped_for =
                    Some(if asleep > now.usage.cpu { Excess::Waiting } else { Excess::Time });
            }
        }
        sampled = Instant::now();
        if started.elapsed() > limits.time * STARVATION_FACTOR + Duration::from_secs(1) {
            stopped_for = stopped_for.or(Some(Excess::Waiting));
        }
        if harness_left || stopped_for.is_some() {
            kill(pid);
        }
    }
}

fn reap(pid: i32) -> Option<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: rusage is plain integers, and wait4 writes only through the two pointers given.
    let (reaped, resources) = unsafe {
        let mut resources: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, libc::WNOHANG, &mut resources), resources)
    };
    (reaped == pid).then(|| (ExitStatus::from_raw(status), usage::from_rusage(&resources)))
}

fn end_descendants(group: i32) {
    kill(-group);
    // Those that left the group have been adopted, where the system allows it.
    loop {
        // SAFETY: waitpid accepts a null status.
        match unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } {
            -1 => return,
            0 => {
                let orphans = usage::children();
                if orphans.is_empty() {
                    return;
                }
                orphans.into_iter().for_each(kill);
            }
            _ => {}
        }
    }
}

fn kill(pid: i32) {
    // SAFETY: kill touches no memory.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

/// Sets a soft limit, as far as the hard one allows.
fn set_limit(resource: u8, wanted: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls use only the struct above.
    unsafe {
        if libc::getrlimit(resource as _, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(wanted as _);
            libc::setrlimit(resource as _, &limit);
        }
    }
}
