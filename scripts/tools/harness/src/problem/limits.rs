//! What a program may use.

use crate::base::{MB, duration, memory};
use std::time::Duration;
use wire::encode;

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
pub const DEFAULT_MEMORY_LIMIT: u64 = 256 * MB;
/// A new header says so of a limit that nobody has stated. A package's own limit outranks these.
pub const ASSUMED_TIME_LIMIT: &str = "2 s (assumed)";
pub const ASSUMED_MEMORY_LIMIT: &str = "256 MB (assumed)";
pub const MAX_TIME_LIMIT: Duration = Duration::from_secs(3600);
pub const MAX_MEMORY_LIMIT: u64 = 64 * 1024 * MB;
/// The most that a program may write to one stream or file.
pub const OUTPUT_LIMIT: u64 = 256 * MB;
pub const ROUGH_PEAK: u64 = 16 * MB;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
    /// A program starts sooner without this, but a peak under [`ROUGH_PEAK`] then means nothing.
    pub has_exact_peak: bool,
}
encode!(struct Limits { time, memory, stack, has_exact_peak });

impl Limits {
    /// For Cargo and rustup, which may wait on the network or on each other.
    pub const CARGO: Limits = Limits { time: MAX_TIME_LIMIT, ..Self::COMPILER };
    pub const COMPILER: Limits = Limits {
        time: Duration::from_secs(300),
        memory: 8192 * MB,
        stack: 32 * MB,
        has_exact_peak: false,
    };
    /// The largest crates that are tested take it a second or two.
    pub const INLINER: Limits =
        Limits { time: Duration::from_secs(30), memory: 2048 * MB, ..Self::COMPILER };

    pub fn time_used(self, time: Duration) -> String {
        format!("{} of {}", duration(time), duration(self.time))
    }

    pub fn memory_used(self, bytes: u64) -> String {
        format!("{} of {}", memory(bytes), memory(self.memory))
    }
}
