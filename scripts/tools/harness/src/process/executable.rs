//! A program that is ready to run. This is the one place that knows how an input reaches a program,
//! and how its output comes back.

use super::runner::{Streams, read_output};
use super::{Excess, Finished, Invocation, Pool, Runner};
use crate::problem::{Limits, NamedFiles, OUTPUT_LIMIT, ROUGH_PEAK};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// With a longer input, starting the program is a small part of the run.
pub const MAX_FORKED_INPUT_LEN: usize = 64 * 1024;

#[derive(Clone)]
pub struct Executable {
    pub invocation: Invocation,
    pub limits: Limits,
    pub files: NamedFiles,
    /// Whether it was linked with [`super::FORK_STUB`].
    pub can_fork: bool,
}

/// How a program is started.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// As a judge would start it.
    Ordinary,
    /// From a fork server, where there is one. The peak memory is only estimated.
    Quick,
}

impl Executable {
    /// A program that uses its standard streams.
    pub fn new(invocation: Invocation, limits: Limits) -> Self {
        Self { invocation, limits, files: NamedFiles::default(), can_fork: false }
    }

    pub fn with_time(&self, time: Duration) -> Self {
        Self { limits: Limits { time, ..self.limits }, ..self.clone() }
    }

    pub fn with_env(self, name: &str, value: &str) -> Self {
        Self { invocation: self.invocation.env(name, value), ..self }
    }

    /// Runs it in an empty directory, so that files it writes land nowhere that matters.
    pub fn run(&self, pool: &Pool, input: &[u8], start: Start) -> Result<Finished> {
        self.run_on(&mut *pool.runner()?, input, start)
    }

    /// For a program that is also given files in this runner's folder.
    pub fn run_on(&self, runner: &mut Runner, input: &[u8], start: Start) -> Result<Finished> {
        let is_quick = start == Start::Quick && self.limits.memory >= 2 * ROUGH_PEAK;
        let limits =
            Limits { has_exact_peak: self.limits.has_exact_peak && !is_quick, ..self.limits };
        let forks = is_quick
            && self.can_fork
            && self.invocation.arguments.is_empty()
            && input.len() <= MAX_FORKED_INPUT_LEN;
        let stdin = if self.files.input.is_some() { &[] } else { input };
        let streams = if forks { Streams::OfAForkServer(stdin) } else { Streams::Captured(stdin) };
        self.run_with(runner, input, streams, limits)
    }

    /// Runs it on the harness's own streams. If `input` is given, it reads that instead. What it
    /// writes to a named file is returned as its output.
    pub fn run_attached(&self, pool: &Pool, input: Option<&[u8]>) -> Result<Finished> {
        let stdin = if self.files.input.is_some() { Some(&[][..]) } else { input };
        self.run_with(
            &mut *pool.runner()?,
            input.unwrap_or_default(),
            Streams::Attached(stdin),
            self.limits,
        )
    }

    fn run_with(
        &self,
        runner: &mut Runner,
        input: &[u8],
        streams: Streams,
        limits: Limits,
    ) -> Result<Finished> {
        let folder = runner.empty_folder("cwd")?;
        if let Some(name) = &self.files.input {
            fs::write(folder.join(name), input)?;
        }
        let mut finished = runner.run(&self.invocation, &folder, streams, limits)?;
        if let Some(name) = &self.files.output {
            take_output_file(&mut finished, &folder.join(name))?;
        }
        Ok(finished)
    }
}

/// Whatever the program has printed beside the file is debug output.
fn take_output_file(finished: &mut Finished, file: &Path) -> Result<()> {
    let mut printed = std::mem::take(&mut finished.stdout);
    printed.append(&mut finished.stderr);
    finished.stderr = printed;
    match file.symlink_metadata() {
        Ok(written) if written.is_file() => {
            if written.len() > OUTPUT_LIMIT {
                finished.exit.excess = Some(Excess::Output);
            }
            finished.stdout = read_output(&fs::File::open(file)?, finished.exit.is_clean())?;
        }
        _ => finished.lacks_output_file = true,
    }
    Ok(())
}
