//! Writes down who said what.

use crate::base::{MB, escape};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Past this, only the end is kept.
const MAX_LEN: u64 = 16 * MB;
const END_KEPT: usize = 32 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    /// None for the terminal, which gets all of it as it happens.
    file: Option<File>,
    pending: Vec<u8>,
    written: u64,
    left_out: usize,
    last_speaker: Option<Speaker>,
    is_mid_line: bool,
    /// The times that the solution took the word.
    exchanges: usize,
}

impl Transcript {
    pub fn create(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        // Quicker than truncating, which makes ext4 flush the file.
        let _ = fs::remove_file(path);
        Ok(Self { file: Some(File::create(path)?), ..Self::default() })
    }

    pub fn record(&mut self, speaker: Speaker, text: &[u8]) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if self.last_speaker.replace(speaker) != Some(speaker) {
            self.exchanges += usize::from(speaker == Speaker::Solution);
            self.end_line();
        }
        let label = if speaker == Speaker::Solution { b"you:   " } else { b"judge: " };
        if !self.is_mid_line {
            self.pending.extend_from_slice(label);
        }
        text::append_with_label_between_lines(&mut self.pending, text, label);
        self.is_mid_line = !text.ends_with(b"\n");
        match &mut self.file {
            None => self.show(),
            Some(_) if self.pending.len() < 2 * END_KEPT => {}
            Some(file) if self.written < MAX_LEN => {
                file.write_all(&self.pending)?;
                self.written += self.pending.len() as u64;
                self.pending.clear();
            }
            Some(_) => self.left_out += self.pending.drain(..self.pending.len() - END_KEPT).len(),
        }
        Ok(())
    }

    /// Returns the number of exchanges.
    pub fn finish(&mut self) -> io::Result<usize> {
        self.end_line();
        match &mut self.file {
            None => self.show(),
            Some(file) => {
                if self.left_out > 0 {
                    write!(file, "\n[{} bytes left out]\n", self.left_out)?;
                }
                file.write_all(&self.pending)?;
            }
        }
        Ok(self.exchanges)
    }

    fn show(&mut self) {
        let lines: Vec<_> = self.pending.split(|&byte| byte == b'\n').map(escape::text).collect();
        // A reader that has left changes nothing.
        let _ = write!(io::stdout(), "{}", lines.join("\n")).and_then(|()| io::stdout().flush());
        self.pending.clear();
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.pending.push(b'\n');
        }
    }
}
