//! A supervisor that starts no process. It plays Cargo and rustc, and calls the function that a
//! "built" file names.

use super::programs::{self, Process};
use crate::base::Interrupt;
use crate::process::job::{Job, Launch, Reply};
use crate::process::{Excess, Exit, Supervisor, Usage};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// If the workspace has this file, Cargo says what is in it.
pub const METADATA_FILE: &str = "metadata.json";
/// A source with this and a year in it compiles on no other edition.
pub const ONLY_ON: &str = "// only on ";
const NO_CRATES: &str =
    r#"{"packages": [{"id": "p"}], "resolve": {"root": "p", "nodes": [{"id": "p"}]}}"#;
const TIME_TO_START: Duration = Duration::from_micros(200);

pub struct FakeSupervisor;

impl Supervisor for FakeSupervisor {
    fn supervise(&mut self, job: &Job, _: &Interrupt) -> Result<Reply> {
        let launch = &job.program;
        let arguments: Vec<_> =
            launch.invocation.arguments.iter().map(|word| word.display().to_string()).collect();
        let process = match launch.invocation.program.to_str().unwrap() {
            "cargo" => printing(&cargo(&arguments, &launch.directory)),
            "rustc" => printing("/sysroot"),
            "cc" | "rustup" | "/sysroot/bin/clippy-driver" => printing(""),
            "/sysroot/bin/rustc" => compile(&arguments, &launch.directory)?,
            program => start(program, arguments, launch)?,
        };
        for (file, text) in [(&launch.stdout, &process.stdout), (&launch.stderr, &process.stderr)] {
            if let Some(file) = file {
                // A new file, since ext4 would flush one that is truncated.
                let _ = fs::remove_file(file);
                fs::write(file, text)?;
            }
        }
        Ok(Reply { exit: exit_of(&process, launch), ..Reply::default() })
    }
}

fn printing(text: &str) -> Process {
    Process { stdout: text.into(), ..Process::default() }
}

fn cargo(arguments: &[String], root: &Path) -> String {
    if arguments[0] == "metadata" {
        return fs::read_to_string(root.join(METADATA_FILE)).unwrap_or(NO_CRATES.into());
    }
    let mut messages = String::new();
    for id in arguments.iter().filter_map(|word| word.strip_prefix("--package=")) {
        let message =
            jzon::object! { "reason": "compiler-artifact", "package_id": id, "filenames": [id] };
        messages += &(message.dump() + "\n");
    }
    messages
}

/// A built program is its source, after a line each for that file's name and for the flags.
fn compile(arguments: &[String], directory: &Path) -> Result<Process> {
    let after = |flag: &str| arguments.iter().skip_while(|word| *word != flag).nth(1);
    if let Some(stub) = after("-o") {
        fs::write(directory.join(stub), "")?;
        return Ok(Process::default());
    }
    let source = arguments.iter().find(|word| word.ends_with(".rs"));
    let text = source.map(|source| fs::read_to_string(directory.join(source))).transpose()?;
    let edition = after("--edition").unwrap();
    // A source on standard input has the probe, which only a real compiler can build.
    let (Some(source), Some(text)) = (source, text.filter(|text| compiles(text, edition))) else {
        return Ok(Process {
            status: 1 << 8,
            stderr: "error: it does not compile".into(),
            ..Process::default()
        });
    };
    if text.contains("const_eval_forever") {
        return Ok(Process { time: Duration::MAX, ..Process::default() });
    }
    let name =
        after("--remap-path-prefix").map_or(&**source, |pair| pair.rsplit('=').next().unwrap());
    // As with rustc, an edition or a cfg that the source does not look at gives the same bytes.
    let matters = |word: &&str| word.starts_with("-Co") || text.contains(&format!("{word:?}"));
    let flags: Vec<_> = arguments.iter().map(String::as_str).filter(matters).collect();
    let flags = flags.join(" ");
    let folder = Path::new(after("--out-dir").unwrap());
    fs::write(folder.join("main"), format!("{name}\n{flags}\n{text}"))?;
    fs::write(folder.join("main.d"), "")?;
    Ok(Process::default())
}

fn compiles(text: &str, edition: &str) -> bool {
    let needs_another_edition =
        text.split_once(ONLY_ON).is_some_and(|(_, rest)| !rest.starts_with(edition));
    !text.contains("compile_error!") && !needs_another_edition
}

fn start(program: &str, arguments: Vec<String>, launch: &Launch) -> Result<Process> {
    let built = fs::read_to_string(program)?;
    let mut parts = built.splitn(3, '\n');
    let process = Process {
        source_name: parts.next().unwrap().into(),
        flags: parts.next().unwrap().into(),
        arguments,
        directory: launch.directory.clone(),
        stdin: launch.stdin.as_ref().map_or(Ok(Vec::new()), fs::read)?,
        time: TIME_TO_START,
        ..Process::default()
    };
    Ok(programs::run(parts.next().unwrap(), process))
}

fn exit_of(process: &Process, launch: &Launch) -> Exit {
    let limits = launch.limits;
    let excess = if process.memory > limits.memory {
        Some(Excess::Memory)
    } else {
        (process.time > limits.time).then_some(Excess::Time)
    };
    let usage = Usage {
        cpu: process.time.min(limits.time),
        asleep: Duration::ZERO,
        memory: process.memory,
    };
    Exit { status: process.status, usage, excess }
}
