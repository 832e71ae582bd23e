//! Carries one program's output to the other's input, holding no more of it than a pipe would.

use super::transcript::{Speaker, Transcript};
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::ops::Range;
use std::os::fd::{AsRawFd, RawFd};

const CAPACITY: usize = 32 * 1024;

pub struct Relay {
    speaker: Speaker,
    /// None once it has ended.
    source: Option<PipeReader>,
    /// None once nobody listens. What comes after that is only recorded.
    sink: Option<PipeWriter>,
    buffer: Vec<u8>,
    unsent: Range<usize>,
    pub bytes: u64,
}

impl Relay {
    /// Returns the relay, the pipe that the speaker writes to, and the pipe that the listener
    /// reads.
    pub fn new(speaker: Speaker) -> io::Result<(Self, PipeWriter, PipeReader)> {
        let ((source, speakers), (listeners, sink)) = (io::pipe()?, io::pipe()?);
        let _ = rustix::io::ioctl_fionbio(&source, true);
        let _ = rustix::io::ioctl_fionbio(&sink, true);
        let relay = Self {
            speaker,
            source: Some(source),
            sink: Some(sink),
            buffer: vec![0; CAPACITY],
            unsent: 0..0,
            bytes: 0,
        };
        Ok((relay, speakers, listeners))
    }

    /// What to wait for before the next [`Self::pump`].
    pub fn event(&self) -> (RawFd, i16) {
        match &self.sink {
            Some(sink) if !self.unsent.is_empty() => (sink.as_raw_fd(), libc::POLLOUT),
            _ => (self.source.as_ref().map_or(-1, AsRawFd::as_raw_fd), libc::POLLIN),
        }
    }

    /// Moves what it can without waiting. False if the source had nothing for now.
    pub fn pump(&mut self, transcript: &mut Transcript) -> io::Result<bool> {
        let mut heard = 0;
        if let Some(source) = &mut self.source
            && self.unsent.is_empty()
        {
            match source.read(&mut self.buffer) {
                Ok(0) => self.source = None,
                Ok(len) => (heard, self.unsent) = (len, 0..len),
                Err(error) if is_not_yet(&error) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        if let Some(sink) = &mut self.sink
            && !self.unsent.is_empty()
        {
            match sink.write(&self.buffer[self.unsent.clone()]) {
                Ok(len) => self.unsent.start += len,
                Err(error) if is_not_yet(&error) => {}
                Err(_) => self.sink = None,
            }
        }
        if self.sink.is_none() {
            self.unsent = 0..0;
        }
        // After the write, so that the listener need not wait for it.
        self.bytes += heard as u64;
        transcript.record(self.speaker, &self.buffer[..heard]).map(|()| true)
    }

    /// For a speaker that has ended: what is in its pipe now is all that counts.
    pub fn drain(&mut self, transcript: &mut Transcript) -> io::Result<()> {
        // A child that it left behind may write on for ever.
        const MOST_IN_A_PIPE: usize = 1 << 20;
        for _ in 0..=MOST_IN_A_PIPE / CAPACITY {
            if self.source.is_none() || !self.pump(transcript)? {
                break;
            } else if !self.unsent.is_empty() {
                return Ok(());
            }
        }
        self.source = None;
        Ok(())
    }

    pub fn is_drained(&self) -> bool {
        self.source.is_none() && self.unsent.is_empty()
    }

    /// The listener sees the end of its input.
    pub fn close(&mut self) {
        self.sink = None;
        self.unsent = 0..0;
    }
}

fn is_not_yet(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
