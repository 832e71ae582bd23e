//! Sends jobs to one supervisor, and collects their results.

use super::fork_server::MemoryStreams;
use super::job::{InteractorJob, Job, Launch, Reply};
use super::{Excess, Executable, Exit, Finished, Invocation, Stall, Supervisor};
use crate::base::{Interrupt, MB, disk, duration, file_name, memory, system};
use crate::problem::Limits;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// If a stream is only needed for showing, this much is read from each of its ends.
const SHOWN_END: u64 = 4 * MB;
/// With less than this free, a write may have failed.
const ROOM_TO_WRITE: u64 = 64 * 1024;

pub struct ToolOutput {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// What was said between a solution and an interactor.
pub struct Dialogue {
    pub exchanges: usize,
    pub transcript: Vec<u8>,
    pub stall: Option<Stall>,
}

/// Where a program's standard streams lead. Each holds what the program reads.
#[derive(Clone, Copy)]
pub enum Streams<'a> {
    Captured(&'a [u8]),
    /// Captured, for a program that a fork server can start.
    OfAForkServer(&'a [u8]),
    /// The harness's own.
    Attached(Option<&'a [u8]>),
}

/// How many programs have run, and the time that they were charged.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub runs: u32,
    pub time: Duration,
}

/// Runs one job at a time, with a folder of its own for the files involved.
pub struct Runner {
    supervisor: Box<dyn Supervisor>,
    folder: PathBuf,
    /// None where fork servers do not work.
    memory_streams: Option<MemoryStreams>,
    effort: Arc<Mutex<Effort>>,
    interrupt: Interrupt,
}

impl Runner {
    pub(super) fn new(
        supervisor: Box<dyn Supervisor>,
        folder: PathBuf,
        effort: Arc<Mutex<Effort>>,
        interrupt: Interrupt,
    ) -> Self {
        Self { supervisor, folder, memory_streams: MemoryStreams::create(), effort, interrupt }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Programs only ever get such copies, so that nothing they do can harm a stored file.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.file(name);
        // Truncating first would make ext4 flush the file.
        let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
        file.write_all(content)?;
        file.set_len(content.len() as u64)?;
        Ok(path)
    }

    /// The folder, with nothing left in it from an earlier run.
    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.file(name);
        if !fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir(&folder).context("cannot give the program an empty directory")?;
        }
        Ok(folder)
    }

    pub(super) fn run(
        &mut self,
        program: &Invocation,
        folder: &Path,
        streams: Streams,
        limits: Limits,
    ) -> Result<Finished> {
        let mut launch = attached_launch(program, folder, limits);
        match streams {
            Streams::OfAForkServer(input) => {
                if let Some(finished) = self.run_forked(launch, input)? {
                    return Ok(finished);
                }
                return self.run(program, folder, Streams::Captured(input), limits);
            }
            Streams::Captured(input) => self.capture(&mut launch, input)?,
            Streams::Attached(Some(input)) => launch.stdin = Some(self.write("stdin", input)?),
            Streams::Attached(None) => {}
        }
        self.run_alone(launch)
    }

    /// Returns None if a fork server cannot start the program. No other is tried after that.
    fn run_forked(&mut self, launch: Launch, input: &[u8]) -> Result<Option<Finished>> {
        let Some(streams) = self.memory_streams.take() else { return Ok(None) };
        streams.reset(input)?;
        let [stdin, stdout, stderr] = streams.paths.clone().map(Some);
        let job = Job {
            program: Launch { stdin, stdout, stderr, is_forked: true, ..launch },
            dialogue: None,
        };
        let Reply { exit, error: None, .. } = self.send(&job)? else { return Ok(None) };
        let stdout = read_output(&streams.files[1], exit.is_clean())?;
        let stderr = read_output(&streams.files[2], false)?;
        self.memory_streams = Some(streams);
        Ok(Some(Finished {
            was_forked: true,
            ..Finished::new(exit, job.program.limits, stdout, stderr)
        }))
    }

    fn capture(&self, launch: &mut Launch, input: &[u8]) -> Result<()> {
        launch.stdin = Some(self.write("stdin", input)?);
        launch.stdout = Some(self.file("stdout"));
        launch.stderr = Some(self.file("stderr"));
        Ok(())
    }

    /// How the solution ended, and how the interactor did if it came to a ruling. With `is_live`,
    /// the transcript and the solution's standard error go to the harness's own streams.
    pub fn converse(
        &mut self,
        solution: &Executable,
        interactor: &Executable,
        acceptance: i32,
        is_live: bool,
    ) -> Result<(Finished, Option<Finished>, Dialogue)> {
        let unless_live = |name| (!is_live).then(|| self.file(name));
        let program = Launch {
            stderr: unless_live("stderr"),
            ..attached_launch(&solution.invocation, &self.empty_folder("cwd")?, solution.limits)
        };
        let interactor = Launch {
            stderr: Some(self.file("interactor.err")),
            ..attached_launch(
                &interactor.invocation,
                &self.empty_folder("interactor")?,
                interactor.limits,
            )
        };
        let transcript_file = unless_live("transcript");
        let dialogue = InteractorJob {
            interactor: interactor.clone(),
            acceptance,
            transcript: transcript_file.clone(),
        };
        let job = Job { program, dialogue: Some(dialogue) };
        let reply = self.supervise(&job)?;
        let transcript = transcript_file.map_or(Ok(Vec::new()), fs::read)?;
        let ruling = reply.interactor.map(|exit| self.collect(&interactor, exit)).transpose()?;
        let dialogue = Dialogue { exchanges: reply.exchanges, transcript, stall: reply.stall };
        Ok((self.collect(&job.program, reply.exit)?, ruling, dialogue))
    }

    /// A tool that passes its limits is an error, and not a failure of the tool's.
    pub fn run_tool(
        &mut self,
        tool: Invocation,
        limits: Limits,
        folder: &Path,
        input: &[u8],
    ) -> Result<ToolOutput> {
        let name = file_name(tool.program.as_ref());
        let mut launch = attached_launch(&tool, folder, limits);
        launch.invocation = tool.env("TMPDIR", &self.folder);
        self.capture(&mut launch, input)?;
        let exit = self.supervise(&Job { program: launch, dialogue: None })?.exit;
        match exit.excess {
            Some(Excess::Time) => {
                bail!("{name} was stopped after {}, its limit", duration(limits.time))
            }
            Some(Excess::Memory) => {
                bail!("{name} was stopped at {} of memory, its limit", memory(limits.memory))
            }
            Some(Excess::Output) | None => {}
        }
        let succeeded = exit.is_clean();
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let output = ToolOutput {
            succeeded,
            stdout: read(self.file("stdout"))?,
            stderr: read(self.file("stderr"))?,
        };
        if !succeeded {
            ensure!(!disk::is_full_complaint(&output.stderr), disk::full_message(&self.folder));
            self.ensure_room(ROOM_TO_WRITE)?;
        }
        Ok(output)
    }

    pub fn ensure_room(&self, bytes: u64) -> Result<()> {
        ensure!(!disk::has_less_than(&self.folder, bytes), disk::full_message(&self.folder));
        Ok(())
    }

    fn run_alone(&mut self, program: Launch) -> Result<Finished> {
        let job = Job { program, dialogue: None };
        let reply = self.supervise(&job)?;
        self.collect(&job.program, reply.exit)
    }

    fn send(&mut self, job: &Job) -> Result<Reply> {
        self.interrupt.fail_if_pending()?;
        let reply = self.supervisor.supervise(job, &self.interrupt)?;
        let mut effort = self.effort.lock().expect("a worker panicked");
        effort.runs += 1;
        effort.time += reply.exit.usage.time() + reply.interactor.unwrap_or_default().usage.time();
        Ok(reply)
    }

    fn supervise(&mut self, job: &Job) -> Result<Reply> {
        let reply = self.send(job)?;
        match &reply.error {
            Some(cause) => {
                bail!("cannot run {}: {cause}", job.program.invocation.program.display())
            }
            None => Ok(reply),
        }
    }

    fn collect(&self, launch: &Launch, exit: Exit) -> Result<Finished> {
        // A buffered writer hides its errors, so a full disk would pass for a short answer.
        self.ensure_room(ROOM_TO_WRITE)?;
        let read = |path: &Option<PathBuf>, is_needed_whole| match path {
            Some(path) => read_output(&File::open(path)?, is_needed_whole),
            None => Ok(Vec::new()),
        };
        Ok(Finished::new(
            exit,
            launch.limits,
            read(&launch.stdout, exit.is_clean())?,
            read(&launch.stderr, false)?,
        ))
    }
}

/// Describes a run that uses the harness's own standard streams.
fn attached_launch(program: &Invocation, folder: &Path, limits: Limits) -> Launch {
    Launch {
        invocation: program.clone().env("TMPDIR", folder),
        directory: folder.into(),
        limits: Limits { stack: system::granted_stack(limits.stack), ..limits },
        stdin: None,
        stdout: None,
        stderr: None,
        is_forked: false,
    }
}

/// Unless it is needed whole, a long text loses its middle.
pub(super) fn read_output(file: &File, is_needed_whole: bool) -> Result<Vec<u8>> {
    let read = |offset: u64, len: u64| -> Result<Vec<u8>> {
        let mut part = vec![0; len as usize];
        file.read_exact_at(&mut part, offset)?;
        Ok(part)
    };
    let len = file.metadata()?.len();
    if is_needed_whole || len <= 2 * SHOWN_END {
        return read(0, len);
    }
    let mut text = read(0, SHOWN_END)?;
    write!(text, "\n[{} bytes left out]\n", len - 2 * SHOWN_END)?;
    text.append(&mut read(len - SHOWN_END, SHOWN_END)?);
    Ok(text)
}
