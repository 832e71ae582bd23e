//! How a program ended.

use super::{Excess, Exit, Usage};
use crate::base::{duration, memory};
use crate::problem::{Limits, OUTPUT_LIMIT, ROUGH_PEAK};
use signal_hook::low_level::signal_name;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Finished {
    pub exit: Exit,
    /// The limits that applied, with the stack size that the system really gave.
    pub limits: Limits,
    /// Whole after a clean end. Otherwise, as always for `stderr`, a long text loses its middle.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Whether its output should be in a named file, and there is none.
    pub lacks_output_file: bool,
    pub was_forked: bool,
}

#[derive(Debug, PartialEq)]
pub enum Ending {
    Clean,
    TooMuchOutput,
    StackOverflow { stack: u64 },
    OutOfMemory { used: u64, limit: u64 },
    AllocationRefused,
    OutOfTime { usage: Usage, limit: std::time::Duration },
    Panic(Panic),
    Signal(i32),
    Code(i32),
}

#[derive(Debug, PartialEq)]
pub struct Panic {
    /// `file:line:column`
    pub place: String,
    pub message: Vec<String>,
}

impl Ending {
    pub fn is_overflow(&self) -> bool {
        let says_so =
            |line: &String| line.starts_with("attempt to ") && line.ends_with(" with overflow");
        matches!(self, Self::Panic(panic) if panic.message.iter().any(says_so))
    }
}

impl Finished {
    pub fn new(exit: Exit, limits: Limits, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        Self { exit, limits, stdout, stderr, lacks_output_file: false, was_forked: false }
    }

    /// A rough peak that means nothing is given as 0.
    pub fn known_usage(&self) -> Usage {
        let is_peak_known = self.limits.has_exact_peak || self.exit.usage.memory > ROUGH_PEAK;
        Usage { memory: if is_peak_known { self.exit.usage.memory } else { 0 }, ..self.exit.usage }
    }

    pub fn said(&self, phrase: &str) -> bool {
        text::contains(&self.stderr, phrase)
    }

    pub fn ending(&self) -> Ending {
        let Exit { usage, excess, .. } = self.exit;
        let limits = self.limits;
        let aborted_saying =
            |phrase| self.exit.signal() == Some(libc::SIGABRT) && self.said(phrase);
        match excess {
            _ if self.exit.is_clean() => Ending::Clean,
            Some(Excess::Output) => Ending::TooMuchOutput,
            _ if aborted_saying("has overflowed its stack") => {
                Ending::StackOverflow { stack: limits.stack }
            }
            Some(Excess::Memory) => {
                Ending::OutOfMemory { used: usage.memory, limit: limits.memory }
            }
            Some(Excess::Time) => Ending::OutOfTime { usage, limit: limits.time },
            None if aborted_saying("memory allocation of ") => Ending::AllocationRefused,
            None => match (self.first_panic(), self.exit.signal()) {
                (Some((_, panic)), _) => Ending::Panic(panic),
                (None, Some(signal)) => Ending::Signal(signal),
                (None, None) => Ending::Code(self.exit.code().unwrap_or_default()),
            },
        }
    }

    /// One line on why it did not end cleanly: for a plain exit code, the last that it wrote.
    pub fn last_words(&self) -> String {
        let said = match self.ending() {
            Ending::Panic(panic) => panic.message.join(" "),
            // A failed `assert` of C's aborts.
            ending @ (Ending::Code(_) | Ending::Signal(libc::SIGABRT)) => {
                format!("{ending}\n{}", String::from_utf8_lossy(&self.stderr))
            }
            ending => ending.to_string(),
        };
        format!("{:.200}", said.trim_end().lines().last().unwrap_or_default().trim())
    }

    /// Standard error without the runtime's words for what [`Self::ending`] gives.
    pub fn own_stderr(&self) -> &[u8] {
        let end = match self.ending() {
            Ending::Panic(_) => self.first_panic().map(|(start, _)| start),
            Ending::StackOverflow { .. } => text::find_last(&self.stderr, "thread '"),
            _ => None,
        };
        &self.stderr[..end.unwrap_or(self.stderr.len())]
    }

    /// Returns the first panic and its offset. That one is the cause, and a `join().unwrap()` only
    /// repeats it.
    fn first_panic(&self) -> Option<(usize, Panic)> {
        let next = |from: usize| Some(from + text::find(&self.stderr[from..], "thread '")?);
        std::iter::successors(next(0), |start| next(start + 1)).find_map(|start| {
            let mut lines = self.stderr[start..].split(|&byte| byte == b'\n');
            let first = String::from_utf8_lossy(lines.next()?);
            let place = short_place(first.split_once(" panicked at ")?.1.trim_end_matches(':'));
            let is_message = |line: &&[u8]| {
                ![&b"thread '"[..], b"note: run with `RUST_BACKTRACE", b"stack backtrace:"]
                    .iter()
                    .any(|other| line.starts_with(other))
            };
            let message = lines.take_while(is_message).filter(|line| !line.is_empty());
            let message = message.map(|line| String::from_utf8_lossy(line).into_owned()).collect();
            Some((start, Panic { place: place.into(), message }))
        })
    }
}

/// A library's full path is mostly Cargo's cache, or the compiler's hash.
fn short_place(place: &str) -> &str {
    let in_library = place.split_once("/registry/src/").map(|(_, rest)| rest);
    let in_library = in_library.or(place.strip_prefix("/rustc/"));
    in_library.and_then(|rest| rest.split_once('/')).map_or(place, |(_, file)| file)
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clean => write!(out, "a clean end"),
            Self::TooMuchOutput => {
                write!(out, "wrote more than the limit of {}", memory(OUTPUT_LIMIT))
            }
            Self::StackOverflow { stack } => write!(
                out,
                "stack overflow (SIGABRT): the main thread has {}, others what they ask for",
                memory(*stack)
            ),
            Self::OutOfMemory { used, limit } => {
                write!(out, "used {}, over the limit of {}", memory(*used), memory(*limit))
            }
            Self::AllocationRefused => write!(out, "asked for more memory than the system has"),
            Self::OutOfTime { usage, limit } => {
                write!(out, "ran out of time: {} of CPU", duration(usage.cpu))?;
                if !usage.asleep.is_zero() {
                    write!(out, " and {} asleep or blocked", duration(usage.asleep))?;
                }
                write!(out, ", limit {}", duration(*limit))
            }
            Self::Panic(Panic { place, message }) => write!(out, "{place}: {}", message.join("\n")),
            &Self::Signal(signal) => {
                let name = signal_name(signal).map_or(format!("signal {signal}"), String::from);
                let meaning = match signal {
                    libc::SIGSEGV | libc::SIGBUS => " (a bad memory access)",
                    libc::SIGXFSZ => " (it wrote too large a file)",
                    _ => "",
                };
                write!(out, "killed by {name}{meaning}")
            }
            Self::Code(code) => write!(out, "exit code {code}"),
        }
    }
}
