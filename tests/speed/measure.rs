//! Times commands side by side.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The typical milliseconds of each contender. They take turns in random order, after one
/// unmeasured round, so that a slow moment or a slow core falls on all alike.
pub fn race<const N: usize>(rounds: usize, contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    let mut order: [usize; N] = std::array::from_fn(|index| index);
    for round in 0..=rounds {
        fastrand::shuffle(&mut order);
        for index in order {
            let elapsed = time(&mut *contenders[index]);
            if round > 0 {
                times[index].push(elapsed);
            }
        }
    }
    times.map(typical)
}

pub fn time(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1000.0
}

/// The mean without the slowest tenth. A median would jump on a machine that has two speeds.
pub fn typical(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times.truncate(times.len() - times.len() / 10);
    times.iter().sum::<f64>() / times.len() as f64
}

pub struct Usage {
    /// Of its largest process.
    pub peak_mb: f64,
    /// Of all its processes.
    pub cpu_millis: f64,
}

/// Runs quietly to the expected exit code.
#[expect(clippy::zombie_processes, reason = "wait4 reaps it")]
pub fn run(command: &mut Command, expected_code: i32) -> Usage {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut status = 0;
    // SAFETY: rusage is plain integers, and wait4 writes only through the two pointers given.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        usage
    };
    assert_eq!(status, expected_code << 8, "{command:?}");
    let units_in_mb = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    let in_millis = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    Usage {
        peak_mb: usage.ru_maxrss as f64 / units_in_mb,
        cpu_millis: in_millis(usage.ru_utime) + in_millis(usage.ru_stime),
    }
}

pub fn run_on(program: &Path, input: &Path) {
    run(Command::new(program).stdin(File::open(input).unwrap()), 0);
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

pub fn millis(time: f64) -> String {
    match time {
        ..100.0 => format!("{time:.1} ms"),
        ..1000.0 => format!("{time:.0} ms"),
        _ => format!("{:.2} s", time / 1000.0),
    }
}
