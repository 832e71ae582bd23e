//! Waits that do not depend on the machine's load.

use std::time::{Duration, Instant};

/// It only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(300);

/// Waits for something that must happen.
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
