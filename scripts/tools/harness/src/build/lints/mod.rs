//! Looks for what compiles and passes here, and may not on the judge. Nothing is downloaded for it.

mod new_syntax;
mod portability;

pub use portability::Portability;

use super::cargo::rustup_tool;
use super::diagnostics::Diagnostics;
use super::rustc::{pair, with_extern};
use super::user_libraries::Externs;
use super::{Builder, Diagnostic, Unit, locates_tools};
use crate::base::{disk, names, tokens};
use crate::problem::{Judge, Limits};
use crate::process::Invocation;
use anyhow::Result;
use std::path::{Path, PathBuf};

const TOO_NEW: &str = "clippy::incompatible_msrv";
const PARTIAL_IO: &str = "clippy::unused_io_amount";
const OWN_VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

pub struct Lints {
    pub old_compiler: OldCompiler,
    /// What the judge's compiler lacks.
    pub too_new: Vec<TooNew>,
    /// Whether the judge is sure to refuse those lines. A second-hand version may be out of date.
    pub is_surely_too_new: bool,
    /// The user's lines that call a `write` or a `read` which may do only a part of its work.
    pub partial_io: Vec<usize>,
    /// What the judge's system does not allow, each with its first line.
    pub unportable: Vec<(Portability, usize)>,
}

/// How the text was held to the judge's version of Rust.
#[derive(Clone, Copy, PartialEq)]
pub enum OldCompiler {
    /// The judge's is not known to be older than ours.
    NotNeeded,
    Ran,
    /// Clippy has looked for new functions and types, and we for new syntax. Neither knows impls.
    Approximated,
    /// Only new syntax was looked for.
    LacksClippy,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct TooNew {
    pub line: usize,
    pub snippet: Option<String>,
    pub reason: String,
}

impl Lints {
    pub fn is_refused(&self) -> bool {
        self.is_surely_too_new || self.unportable.iter().any(|(what, _)| what.is_fatal())
    }

    pub fn has_warnings(&self) -> bool {
        !self.too_new.is_empty() || !self.partial_io.is_empty() || !self.unportable.is_empty()
    }
}

/// Lints the text to paste, which `unit` must hold.
pub fn find(builder: &Builder, unit: &Unit, judge: &Judge) -> Result<Lints> {
    let text = String::from_utf8_lossy(unit.text.as_deref().unwrap_or_default());
    let tokens = tokens(&text);
    let version = judge.rustc.filter(|version| is_older(version, OWN_VERSION));
    let clippy = run_clippy(builder, unit, version)?;
    let found_by = |lint: &'static str| {
        let all = clippy.iter().flat_map(|said| &said.all);
        all.filter(move |found| found.code.as_deref() == Some(lint))
    };

    let (old_compiler, too_new) = match version {
        None => (OldCompiler::NotNeeded, Vec::new()),
        Some(version) => match run_old_compiler(builder, unit, version) {
            Some(said) => (OldCompiler::Ran, said.errors().map(TooNew::of).collect()),
            None => {
                let mut too_new = new_syntax::find(&tokens, version);
                too_new.extend(found_by(TOO_NEW).map(TooNew::of));
                too_new.sort();
                too_new.dedup();
                let check = if clippy.is_some() {
                    OldCompiler::Approximated
                } else {
                    OldCompiler::LacksClippy
                };
                (check, too_new)
            }
        },
    };
    // An older compiler may call the text's own function, where ours finds a new one in std.
    let is_defined_here = |found: &TooNew| {
        let name = found.snippet.as_ref().and_then(|call| call.split('(').next());
        old_compiler != OldCompiler::Ran
            && name.is_some_and(|name| text.contains(&format!("fn {name}(")))
    };
    Ok(Lints {
        old_compiler,
        is_surely_too_new: judge.is_rustc_official && !too_new.iter().all(is_defined_here),
        too_new,
        partial_io: found_by(PARTIAL_IO).filter_map(|found| found.line).collect(),
        unportable: portability::find(&tokens, judge),
    })
}

impl TooNew {
    fn of(found: &Diagnostic) -> Self {
        let reason = found
            .message
            .split_once("but this item is ")
            .map_or(&*found.message, |(_, since)| since);
        Self {
            line: found.line.unwrap_or(1),
            snippet: found.snippet.clone(),
            reason: reason.into(),
        }
    }
}

fn is_older(version: &str, other: &str) -> bool {
    names::natural_order(version, other).is_lt()
}

/// Returns None if clippy is missing.
fn run_clippy(
    builder: &Builder,
    unit: &Unit,
    version: Option<&str>,
) -> Result<Option<Diagnostics>> {
    let settings = builder.scratch.unique_path("clippy");
    let msrv = version.map_or(String::new(), |version| format!("msrv = \"{version}\""));
    disk::publish(&settings.join("clippy.toml"), msrv.as_bytes())?;
    let clippy = Invocation::new(builder.crates.rustc.with_file_name("clippy-driver"))
        .env("CLIPPY_CONF_DIR", settings)
        .args(["--cap-lints=allow", "--force-warn", TOO_NEW, "--force-warn", PARTIAL_IO]);
    let call = builder.rustc().with_crates(clippy, &Externs::published(&unit.dependencies));
    Ok(diagnose(builder, call, unit))
}

/// Returns None if rustup does not have that version.
fn run_old_compiler(builder: &Builder, unit: &Unit, version: &str) -> Option<Diagnostics> {
    let rustc = installed_rustc(builder, version)?;
    let mut call = Invocation::new(&rustc);
    // A compiler cannot read another's builds of the judge's crates, so it makes its own.
    let ids: Vec<_> = unit
        .dependencies
        .iter()
        .map(|dependency| &*builder.crates.all[dependency.index].id)
        .collect();
    if !ids.is_empty() {
        builder.console.progress("building the judge's crates with its own compiler");
        let built = builder.cargo().build_libraries(&ids, &rustc).ok()?;
        for (dependency, id) in unit.dependencies.iter().zip(ids) {
            let file = built.file(id)?;
            call = with_extern(call, &dependency.name, &file)
                .arg(pair("-Ldependency", file.parent()?));
        }
    }
    diagnose(builder, call, unit)
}

fn installed_rustc(builder: &Builder, version: &str) -> Option<PathBuf> {
    let rustup = |arguments: &[&str]| {
        let call = rustup_tool("rustup").env("RUSTUP_AUTO_INSTALL", "0").args(arguments);
        // Away from rust-toolchain.toml, which is beside the point here.
        let result = builder
            .pool
            .runner()
            .ok()?
            .run_tool(call, Limits::COMPILER, Path::new("/"), &[])
            .ok()?;
        result.succeeded.then_some(result.stdout)
    };
    let installed = rustup(&["toolchain", "list"])?;
    let mut names = installed.lines().filter_map(|line| line.split(' ').next());
    let name = names
        .find(|name| name.strip_prefix(version).is_some_and(|rest| rest.starts_with(['.', '-'])))?;
    Some(rustup(&["which", "--toolchain", name, "rustc"])?.trim_end().into())
}

/// Runs a compiler or a linter on the text. Returns None if it cannot be run.
fn diagnose(builder: &Builder, call: Invocation, unit: &Unit) -> Option<Diagnostics> {
    let call = call.inheriting(locates_tools).args(unit.profile.flags());
    let call = call.args([
        "--edition",
        unit.profile.edition,
        "--error-format=json",
        "--emit=metadata",
        "-",
    ]);
    let (said, succeeded) =
        builder.rustc().diagnose(call, unit.text.as_deref().unwrap_or_default()).ok()?;
    (succeeded || said.errors().any(|error| error.line.is_some())).then_some(said)
}
