//! Reads a user's file, however it was saved, as the clean file that it stands for.

use super::paths::shown;
use super::units::MB;
use anyhow::{Context, Result, ensure};
use std::io::Read;
use std::path::Path;
use text::into_clean;

/// The largest file that is read.
pub const FILE_LIMIT: u64 = input::MAX_BYTES as u64;

pub fn read_raw(path: &Path) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", shown(path));
    let file = std::fs::metadata(path).with_context(unreadable)?;
    ensure!(file.is_file(), "{} is not a regular file", shown(path));
    ensure_within_limit(file.len(), &shown(path))?;
    std::fs::read(path).with_context(unreadable)
}

pub fn read_clean(path: &Path) -> Result<Vec<u8>> {
    read_raw(path).map(into_clean)
}

/// For sources and settings, where a stray byte should not hide the rest.
pub fn read_lossy(path: &Path) -> Result<String> {
    read_clean(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn read_stream(stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure_within_limit(bytes.len() as u64, "the input")?;
    Ok(into_clean(bytes))
}

fn ensure_within_limit(len: u64, subject: &str) -> Result<()> {
    ensure!(len <= FILE_LIMIT, "{subject} is over the limit of {} MB a file", FILE_LIMIT / MB);
    Ok(())
}
