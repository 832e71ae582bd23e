//! Reads a user's file, however it was saved, as the clean file that it stands for.

use super::{MB, shown};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use text::into_clean;

/// The largest file that is read.
const FILE_LIMIT: u64 = input::MAX_BYTES as u64;

/// Reads a file and leaves its line ends alone. If it has a byte-order mark, it is decoded to
/// UTF-8.
pub fn read_decoded(path: &Path) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", shown(path));
    let metadata = path.metadata().with_context(unreadable)?;
    ensure!(metadata.is_file(), "{} is not a regular file", shown(path));
    ensure_within_limit(metadata.len(), &shown(path))?;
    let mut file = File::open(path).with_context(unreadable)?;
    text::decode(&mut file, metadata.len() as usize).with_context(unreadable)
}

pub fn read_clean(path: &Path) -> Result<Vec<u8>> {
    read_decoded(path).map(into_clean)
}

/// Reads a source or a file of settings, where one stray byte should not hide the rest.
pub fn read_lossy(path: &Path) -> Result<String> {
    read_clean(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn read_stream(stream: impl Read) -> Result<Vec<u8>> {
    // The decoder looks ahead, and would use up a terminal's Ctrl-D after a short text.
    let mut bytes = Vec::new();
    stream.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure_within_limit(bytes.len() as u64, "the input")?;
    text::decode(&mut &bytes[..], bytes.len()).map(into_clean).context("cannot read the input")
}

fn ensure_within_limit(len: u64, subject: &str) -> Result<()> {
    ensure!(len <= FILE_LIMIT, "{subject} is over the limit of {} MB a file", FILE_LIMIT / MB);
    Ok(())
}
