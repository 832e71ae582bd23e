//! One call of rustc.

use super::cache::Compiled;
use super::crates::Crates;
use super::diagnostics::Diagnostics;
use super::user_libraries::Externs;
use super::{CheckError, CompileError, Fallible, Profile, Sources, locates_tools, readable_copy};
use crate::base::{FilesRead, MB, disk, files, has_extension, visible_entries};
use crate::problem::{Limits, Workspace};
use crate::process::{Invocation, Pool};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use wire::Dependency;

/// The name of every executable, and so of every program's crate.
pub const PROGRAM: &str = "main";
/// A linker that finds less room than this may die without saying why.
const ROOM_TO_LINK: u64 = 16 * MB;

pub struct Rustc<'a> {
    pub workspace: &'a Workspace,
    pub pool: &'a Pool<'a>,
    pub crates: &'a Crates,
    pub files_read: &'a FilesRead,
}

impl Rustc<'_> {
    pub fn call(&self, profile: Profile, edition: &str, crate_name: &str) -> Invocation {
        Invocation::new(&self.crates.rustc)
            .inheriting(locates_tools)
            // Even a nightly compiler then refuses what a judge's stable one would.
            .env("RUSTC_BOOTSTRAP", "-1")
            .args(["--edition", edition, "--crate-name", crate_name])
            .args(["--error-format=json", "--json=unused-externs-silent"])
            .args(["--force-warn=unused-crate-dependencies", "--force-warn=unsafe-code"])
            .args(profile.flags())
    }

    /// A text is written to `folder`, and messages call it by the name of `source`.
    pub fn with_source(
        &self,
        call: Invocation,
        source: &Path,
        text: Option<&[u8]>,
        folder: &Path,
    ) -> Result<Invocation> {
        let name = self.workspace.relative(source);
        let copy = readable_copy(source)?;
        let Some(text) = text.or(copy.as_deref()) else { return Ok(call.arg(name)) };
        let file = folder.join(source.file_name().unwrap_or_default());
        disk::publish(&file, text)?;
        Ok(call.arg(&file).arg("--remap-path-prefix").arg(pair(&file, name)))
    }

    pub fn with_crates(&self, mut call: Invocation, externs: &Externs) -> Invocation {
        for dependency in &externs.dependencies {
            if let Some(file) = self.file_of(dependency.index, externs) {
                call = with_extern(call, &dependency.name, file);
            }
        }
        let files = (0..self.crates.all.len()).filter_map(|index| self.file_of(index, externs));
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        call.args(folders.into_iter().map(|folder| pair("-Ldependency", folder)))
    }

    /// `call` has its source, and `emit` says what to write into the folder.
    pub fn compile(
        &self,
        call: Invocation,
        externs: &Externs,
        emit: &str,
        folder: &Path,
    ) -> Fallible<Compiled> {
        // --emit's own `kind=path` form cannot take a path with a comma.
        let call = self.with_crates(call, externs).arg(format!("--emit={emit},dep-info"));
        let call = call.arg("--out-dir").arg(folder);
        let mut runner = self.pool.runner()?;
        let result = runner.run_tool(call, Limits::COMPILER, &self.workspace.root, &[])?;
        let said = Diagnostics::parse(&result.stderr);
        if !result.succeeded {
            if said.errors().all(|error| error.line.is_none()) {
                runner.ensure_room(ROOM_TO_LINK)?;
            }
            for error in said.errors() {
                let named = error.missing_files().into_iter().chain(error.file.as_deref());
                let files = named.map(|file| self.workspace.root.join(file));
                self.files_read.note(files.filter(|file| !file.starts_with(&self.workspace.cache)));
            }
            let own_errors = || said.errors().map(|error| error.rendered.clone()).collect();
            let mut errors = externs.errors_behind(&said).unwrap_or_else(own_errors);
            if errors.is_empty() {
                errors.push(result.stderr);
            }
            return Err(CheckError::Compile(CompileError::new(errors)));
        }
        let is_used = |dependency: &&Dependency| {
            self.file_of(dependency.index, externs).is_some()
                && !said.unused_crates.contains(&dependency.name)
        };
        let used: Vec<_> = externs.dependencies.iter().filter(is_used).collect();
        let mut own = used.iter().filter_map(|dependency| externs.built.get(&dependency.index));
        let is_unsafe = said.all.iter().any(|found| found.code.as_deref() == Some("unsafe_code"));
        let sources = Sources {
            has_unsafe_code: is_unsafe
                || own.any(|library| library.program.sources.has_unsafe_code),
            crates: used.iter().map(|dependency| dependency.name.clone()).collect(),
            includes: Vec::new(),
        };
        let rules = visible_entries(folder)?.into_iter().find(|file| has_extension(file, "d"));
        let rules = files::read_lossy(&rules.unwrap_or_default())?;
        Ok(Compiled::new(&rules, &self.workspace.root, sources))
    }

    /// Returns a call that type-checks whatever file is added to it. Cargo must have built all the
    /// dependencies.
    pub fn bare_type_check(&self, profile: Profile, dependencies: &[Dependency]) -> Invocation {
        let call = self.call(profile, profile.edition, PROGRAM).arg("--emit=metadata");
        self.with_crates(call, &Externs::published(dependencies))
    }

    /// What a compiler says of its input, and whether it succeeded. What it writes is thrown away.
    pub fn diagnose(&self, call: Invocation, input: &[u8]) -> Result<(Diagnostics, bool)> {
        let mut runner = self.pool.runner()?;
        let folder = runner.empty_folder("cwd")?;
        let result = runner.run_tool(call, Limits::COMPILER, &folder, input)?;
        Ok((Diagnostics::parse(&result.stderr), result.succeeded))
    }

    fn file_of<'f>(&'f self, index: usize, externs: &'f Externs) -> Option<&'f Path> {
        let own = externs.built.get(&index).map(|built| &*built.program.file);
        own.or(self.crates.all[index].file.as_deref())
    }
}

/// Cargo may keep a crate's metadata out of its `.rlib`, in a file beside it.
pub fn with_extern(call: Invocation, name: &str, library: &Path) -> Invocation {
    let call = call.arg("--extern").arg(pair(name, library));
    let metadata = library.with_extension("rmeta");
    if metadata.exists() { call.arg("--extern").arg(pair(name, metadata)) } else { call }
}

/// `left=right`
pub(super) fn pair(left: impl AsRef<OsStr>, right: impl AsRef<OsStr>) -> OsString {
    [left.as_ref(), "=".as_ref(), right.as_ref()].into_iter().collect()
}
