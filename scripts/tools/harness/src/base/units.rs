//! Quantities as they are shown.

use std::time::Duration;

pub const MB: u64 = 1 << 20;

pub fn duration(time: Duration) -> String {
    match time.as_micros().div_ceil(1000) {
        millis @ ..1000 => format!("{millis} ms"),
        millis => format!("{} s", (millis as f64 / 10.0).round() / 100.0),
    }
}

pub fn memory(bytes: u64) -> String {
    format!("{} MB", (bytes + MB / 2) / MB)
}

/// Source text is measured as judges' limits are read: 1,000 bytes to the KB.
pub fn kilobytes(bytes: usize) -> String {
    format!("{} KB", (bytes as f64 / 100.0).round() / 10.0)
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
