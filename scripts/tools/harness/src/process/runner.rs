//! Sends jobs to one supervisor, and collects their results.

use super::job::{InteractorJob, Job, Launch, Reply};
use super::{Exit, Finished, Invocation, Stall, supervisor};
use crate::base::{MB, Scratch, disk, interrupt, system};
use crate::problem::Limits;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use wire::Encode;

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

/// Runs one job at a time, with a folder of its own for the files involved.
pub struct Runner {
    supervisor: Child,
    line: BufReader<UnixStream>,
    folder: PathBuf,
}

impl Runner {
    pub(super) fn start(scratch: &Scratch) -> Result<Self> {
        let folder = scratch.unique_path("runner");
        fs::create_dir_all(&folder)?;
        // Unlike current_exe, this still names a file after a rebuild has replaced it.
        let harness = std::env::args_os().next().context("the harness has no name")?;
        let mut command = Command::new(harness);
        command.arg(supervisor::ARGUMENT).process_group(0);
        let (supervisor, ours) =
            system::spawn_with_line(&mut command).context("cannot start a supervisor")?;
        Ok(Self { supervisor, line: BufReader::new(ours), folder })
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

    /// Runs a program in an empty directory, so that files it writes land nowhere that matters.
    pub fn run(&mut self, program: &Invocation, input: &[u8], limits: Limits) -> Result<Finished> {
        let launch = Launch {
            stdin: Some(self.write("stdin", input)?),
            stdout: Some(self.file("stdout")),
            stderr: Some(self.file("stderr")),
            ..self.launch(program, "cwd", limits)?
        };
        self.run_alone(launch)
    }

    /// Runs a program on the harness's own streams. If `input` is given, the program reads that
    /// instead.
    pub fn run_attached(
        &mut self,
        program: &Invocation,
        input: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Finished> {
        let stdin = input.map(|input| self.write("stdin", input)).transpose()?;
        self.run_alone(Launch { stdin, ..self.launch(program, "cwd", limits)? })
    }

    /// How the solution ended, and how the interactor did if it came to a ruling. With `is_live`,
    /// the transcript and the solution's standard error go to the harness's own streams.
    pub fn converse(
        &mut self,
        solution: (&Invocation, Limits),
        interactor: (&Invocation, Limits),
        acceptance: i32,
        is_live: bool,
    ) -> Result<(Finished, Option<Finished>, Dialogue)> {
        let unless_live = |name| (!is_live).then(|| self.file(name));
        let program =
            Launch { stderr: unless_live("stderr"), ..self.launch(solution.0, "cwd", solution.1)? };
        let interactor = Launch {
            stderr: Some(self.file("interactor.err")),
            ..self.launch(interactor.0, "interactor", interactor.1)?
        };
        let job = Job {
            program,
            dialogue: Some(InteractorJob {
                interactor,
                acceptance,
                transcript: unless_live("transcript"),
            }),
        };
        let Reply { exit, interactor, exchanges, stall, .. } = self.supervise(&job)?;
        let dialogue = job.dialogue.as_ref().expect("it was set above");
        let transcript = dialogue.transcript.as_ref().map_or(Ok(Vec::new()), fs::read)?;
        let ruling = interactor.map(|exit| self.collect(&dialogue.interactor, exit)).transpose()?;
        Ok((self.collect(&job.program, exit)?, ruling, Dialogue { exchanges, transcript, stall }))
    }

    pub fn run_tool(
        &mut self,
        tool: Invocation,
        folder: &Path,
        input: &[u8],
    ) -> Result<ToolOutput> {
        let (stdout, stderr) = (self.file("stdout"), self.file("stderr"));
        let launch = Launch {
            invocation: tool.env("TMPDIR", &self.folder),
            directory: folder.into(),
            limits: Limits::TOOL,
            stdin: Some(self.write("stdin", input)?),
            stdout: Some(stdout.clone()),
            stderr: Some(stderr.clone()),
        };
        let succeeded = self.supervise(&Job { program: launch, dialogue: None })?.exit.is_clean();
        let read = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let output = ToolOutput { succeeded, stdout: read(stdout)?, stderr: read(stderr)? };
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

    /// Describes a run that uses the harness's own standard streams.
    fn launch(&self, program: &Invocation, folder: &str, limits: Limits) -> Result<Launch> {
        let directory = self.empty_folder(folder)?;
        Ok(Launch {
            invocation: program.clone().env("TMPDIR", &directory),
            directory,
            limits: Limits { stack: system::granted_stack(limits.stack), ..limits },
            stdin: None,
            stdout: None,
            stderr: None,
        })
    }

    fn run_alone(&mut self, program: Launch) -> Result<Finished> {
        let job = Job { program, dialogue: None };
        let reply = self.supervise(&job)?;
        self.collect(&job.program, reply.exit)
    }

    fn supervise(&mut self, job: &Job) -> Result<Reply> {
        interrupt::fail_if_interrupted()?;
        self.line.get_ref().write_all(&job.to_bytes())?;
        while !interrupt::wait(self.line.get_ref().as_raw_fd(), None) {
            interrupt::fail_if_interrupted()?;
        }
        let reply = Reply::take(&mut self.line).context("a supervisor died")?;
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
        let stdout = match &launch.stdout {
            Some(file) if exit.is_clean() => fs::read(file)?,
            Some(file) => read_ends(file)?,
            None => Vec::new(),
        };
        let stderr = launch.stderr.as_deref().map_or(Ok(Vec::new()), read_ends)?;
        Ok(Finished { exit, limits: launch.limits, stdout, stderr })
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // That tells the supervisor to end its program and leave.
        let _ = self.line.get_ref().shutdown(Shutdown::Both);
        let _ = self.supervisor.wait();
    }
}

fn read_ends(path: &Path) -> Result<Vec<u8>> {
    let len = fs::metadata(path)?.len();
    if len == 0 {
        return Ok(Vec::new());
    } else if len <= 2 * SHOWN_END {
        return Ok(fs::read(path)?);
    }
    let (mut file, mut text) = (File::open(path)?, Vec::new());
    (&file).take(SHOWN_END).read_to_end(&mut text)?;
    write!(text, "\n[{} bytes left out]\n", len - 2 * SHOWN_END)?;
    file.seek(SeekFrom::Start(len - SHOWN_END))?;
    file.read_to_end(&mut text)?;
    Ok(text)
}
