//! Turns source files into programs.
//!
//! Cargo builds the published crates once, and rustc is then called on one file at a time. That way
//! a solution, a helper, the user's own library and the text for a judge are all built alike, each
//! with its own flags, and reuse can go by content. Cargo goes by modification time, so it would
//! run a stale binary after an older version of a file is moved into place.

mod advice;
mod cache;
mod cargo;
mod crates;
mod diagnostics;
mod editions;
mod error;
mod helpers;
mod inliner;
mod lints;
pub mod offers;
mod profile;
mod programs;
mod rustc;
mod submission;
mod user_libraries;

pub use cache::{digest, hash_of_file};
pub use diagnostics::{CompileError, Diagnostic};
pub use editions::EditionRisk;
pub use error::{CheckError, Fallible, HelperFault};
pub use helpers::{Helper, PARTIAL_SCORE_BASE, helper};
pub use inliner::{build_inliner, is_inliner_built};
pub use lints::{Lints, OldCompiler, Portability};
pub use profile::Profile;
pub use programs::{TRACED_SOURCE, Unit};
pub use submission::{Submission, check_source, submission, text_as_written};

use crate::base::{Console, FilesRead, Scratch, files};
use crate::problem::{Limits, NamedFiles, Workspace};
use crate::process::{Executable, Invocation, Pool};
use anyhow::Result;
use cache::Cache;
use cargo::Cargo;
use crates::Crates;
use rustc::Rustc;
use std::path::{Path, PathBuf};

/// The only environment variable that a solution gets, whoever runs it.
const PLAIN_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[derive(Clone)]
pub struct Program {
    /// This run's own link to what the compiler made.
    pub file: PathBuf,
    pub sources: Sources,
    can_fork: bool,
}

/// What went into a program, as the compiler reports it.
#[derive(Clone, Default)]
pub struct Sources {
    /// The dependencies that it really uses, by the names that it has for them.
    pub crates: Vec<String>,
    /// The files that it reads besides its main one.
    pub includes: Vec<PathBuf>,
    /// Whether the user's own code has any `unsafe`.
    pub has_unsafe_code: bool,
}

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub scratch: &'a Scratch,
    pub pool: &'a Pool<'a>,
    console: &'a Console,
    files_read: &'a FilesRead,
    pub crates: Crates,
}

impl Program {
    pub fn executable(&self, limits: Limits, files: NamedFiles) -> Executable {
        let invocation = Invocation::new(&self.file).env("PATH", PLAIN_PATH);
        Executable { invocation, limits, files, can_fork: self.can_fork }
    }

    /// Whether the program has a function with this in its name.
    pub fn has_symbol(&self, parts: &[&str]) -> std::io::Result<bool> {
        let content = std::fs::read(&self.file)?;
        Ok(parts.iter().any(|part| text::contains(&content, part)))
    }
}

impl<'a> Builder<'a> {
    /// Each file that a build reads is noted in `files_read`.
    pub fn new(
        workspace: &'a Workspace,
        scratch: &'a Scratch,
        pool: &'a Pool<'a>,
        console: &'a Console,
        files_read: &'a FilesRead,
    ) -> Result<Self> {
        let crates = Crates::load(&Cargo { workspace, pool }, console)?;
        Ok(Self { workspace, scratch, pool, console, files_read, crates })
    }

    /// Whether a file of the user's has been saved since a build read it.
    pub fn was_any_file_saved(&self) -> bool {
        self.files_read.was_any_saved(&self.workspace.cache)
    }

    fn cargo(&self) -> Cargo<'_> {
        Cargo { workspace: self.workspace, pool: self.pool }
    }

    fn rustc(&self) -> Rustc<'_> {
        Rustc {
            workspace: self.workspace,
            pool: self.pool,
            crates: &self.crates,
            files_read: self.files_read,
        }
    }

    fn cache(&self) -> Cache<'_> {
        Cache {
            workspace: self.workspace,
            scratch: self.scratch,
            console: self.console,
            files_read: self.files_read,
        }
    }
}

/// The text of a source file, with its own line ends if compilers take those.
fn source_text(source: &Path) -> Result<Vec<u8>> {
    let text = files::read_decoded(source)?;
    let is_fit = !text::has_bare_cr(&text) && !text.ends_with(b"\x1A");
    Ok(if is_fit { text } else { text::into_clean(text) })
}

/// The text to compile in place of a source file, unless the file ends in that text. Compilers skip
/// a byte-order mark themselves.
fn readable_copy(source: &Path) -> Result<Option<Vec<u8>>> {
    let text = source_text(source)?;
    Ok((!std::fs::read(source)?.ends_with(&text)).then_some(text))
}

/// The variables that compilers and linkers need to find their own parts.
fn locates_tools(name: &str) -> bool {
    const NAMES: [&str; 5] =
        ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR"];
    NAMES.contains(&name) || name.starts_with("NIX_")
}
