//! Turns source files into programs.
//!
//! Cargo builds the libraries once, and rustc is then called on one file at a time. That way a
//! solution, a helper and the text for a judge are all built alike, each with its own flags, and
//! reuse can go by content. Cargo goes by modification time, so it would run a stale binary after
//! an older version of a file is moved into place.

mod cache;
pub mod libraries;
mod rustc;

use crate::judges::Judge;
use crate::process::{Invocation, Runner};
use crate::report::{Console, shown};
use crate::scratch::Scratch;
use crate::text;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use libraries::Libraries;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Program {
    pub invocation: Invocation,
    /// The libraries that it really uses, as the compiler reports them.
    pub crates: Vec<String>,
    /// Other files that went into it.
    pub includes: Vec<PathBuf>,
}

/// A program, or the compiler's errors.
pub type Built = Result<Program, Vec<String>>;

#[derive(Clone, Copy)]
pub enum Mode {
    /// Optimised, with overflow checks, on the workspace's edition.
    Checked,
    /// The judge's edition and flags, but with the workspace's crates at hand.
    AsJudge(&'static Judge),
}

pub struct Builder<'a> {
    workspace: &'a Workspace,
    scratch: &'a Scratch,
    console: &'a Console,
    pub libraries: Libraries,
}

/// One call of a compiler, less the names of the files that it writes.
struct Recipe<'a> {
    source: &'a Path,
    /// What to compile in place of the file's own content.
    substitute: Option<&'a [u8]>,
    compiler: Invocation,
}

/// What a compiler left behind.
struct Artifact {
    executable: PathBuf,
    /// Lists the files that were read, as a Makefile rule.
    dependency_file: PathBuf,
}

impl<'a> Builder<'a> {
    pub fn new(
        workspace: &'a Workspace,
        scratch: &'a Scratch,
        console: &'a Console,
        runner: &mut Runner,
    ) -> Result<Self> {
        let libraries = Libraries::load(workspace, scratch, console, runner)?;
        Ok(Self { workspace, scratch, console, libraries })
    }

    pub fn solution(&self, runner: &mut Runner, source: &Path, mode: Mode) -> Result<Built> {
        self.rust(runner, source, None, mode, |library| !library.is_for_helpers)
    }

    /// Builds `text` with nothing that the judge lacks. Messages call it by the name of `source`.
    pub fn submission(
        &self,
        runner: &mut Runner,
        source: &Path,
        text: &str,
        judge: &'static Judge,
    ) -> Result<Built> {
        self.rust(runner, source, Some(text.as_bytes()), Mode::AsJudge(judge), |library| {
            judge.crates.contains(&&*library.name)
        })
    }

    pub fn helper(&self, runner: &mut Runner, source: &Path) -> Result<Built> {
        match source.extension().and_then(OsStr::to_str) {
            Some("py") => self.python(runner, source),
            Some("cpp") => self.cpp(runner, source),
            _ => self.rust(runner, source, None, Mode::Checked, |_| true),
        }
    }

    fn cpp(&self, runner: &mut Runner, source: &Path) -> Result<Built> {
        let folder = source.parent().context("a file needs a folder")?;
        let compiler =
            Invocation::new("g++").args(["-std=c++20", "-O2", "-w", "-iquote"]).arg(folder);
        let substitute = readable_copy(source)?;
        let recipe = Recipe { source, substitute: substitute.as_deref(), compiler };
        self.cached(&recipe, |input, artifact| {
            let call = recipe
                .compiler
                .clone()
                .arg(input)
                .arg("-o")
                .arg(&artifact.executable)
                .args(["-MMD", "-MF"])
                .arg(&artifact.dependency_file);
            let result = runner
                .run_tool(call, &self.workspace.root)
                .with_context(|| format!("{} needs g++", shown(source)))?;
            Ok(if result.succeeded { Ok(Vec::new()) } else { Err(vec![result.stderr]) })
        })
    }

    /// Checks the syntax, since Python's exit code for bad syntax is a checker's for a wrong answer.
    /// Also finds the real interpreter: a version manager's shim costs more than a small run does.
    fn python(&self, runner: &mut Runner, source: &Path) -> Result<Built> {
        const PROBE: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
        let script = match readable_copy(source)? {
            Some(text) => self.stand_in(source, &text)?,
            None => source.into(),
        };
        let probe = Invocation::new("python3").args(["-c", PROBE]).arg(&script);
        let result = runner
            .run_tool(probe, &self.workspace.root)
            .with_context(|| format!("{} needs python3", shown(source)))?;
        if !result.succeeded {
            return Ok(Err(vec![result.stderr]));
        }
        let invocation = Invocation::new(result.stdout.trim_end()).arg("-B").arg(script);
        Ok(Ok(Program { invocation, crates: Vec::new(), includes: Vec::new() }))
    }

    /// Writes `text` to a temporary file with the same name as `source`.
    fn stand_in(&self, source: &Path, text: &[u8]) -> Result<PathBuf> {
        let file = self.scratch.unique_path("source").join(source.file_name().unwrap_or_default());
        self.scratch.publish(&file, text).map(|()| file)
    }
}

/// The clean text of a source file that compilers would not take as saved: UTF-16, or CR alone.
pub fn readable_copy(source: &Path) -> Result<Option<Vec<u8>>> {
    let raw = text::read_raw(source)?;
    let has_bare_cr = raw.split(|&byte| byte == b'\r').skip(1).any(|rest| !rest.starts_with(b"\n"));
    Ok((has_bare_cr || raw.ends_with(b"\x1A") || text::decode_wide(&raw).is_some())
        .then(|| text::into_clean(raw)))
}
