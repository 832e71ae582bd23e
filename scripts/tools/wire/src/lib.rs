//! What the harness asks of the inliner and hears back, and the byte format that this travels in.

mod encoding;

pub use encoding::Encode;

use std::ffi::OsString;
use std::path::PathBuf;

/// A crate, as Cargo has resolved it.
#[derive(Clone, Default)]
pub struct Manifest {
    pub id: String,
    /// `name` is the crate's name, and `title` is the package's.
    pub name: String,
    pub title: String,
    pub version: String,
    pub edition: String,
    pub source: PathBuf,
    pub folder: PathBuf,
    /// The user's own code, which stays readable.
    pub is_local: bool,
    /// Whether the judge has this crate. If so, it is not inlined.
    pub is_on_judge: bool,
    pub licence: Option<String>,
    pub authors: Vec<String>,
    /// What its code sees as set, such as `feature="std"`.
    pub cfgs: Vec<String>,
    /// The features that the user's own manifests ask for, beyond the default ones.
    pub extra_features: Vec<String>,
    pub dependencies: Vec<Dependency>,
    /// Cargo's build. None for the user's own plain code, which is built with each solution's
    /// flags.
    pub file: Option<PathBuf>,
    /// Why it is more than Rust source, if it is.
    pub obstacle: Option<String>,
}
encode!(struct Manifest {
    id, name, title, version, edition, source, folder, is_local, is_on_judge, licence, authors, cfgs,
    extra_features, dependencies, file, obstacle
});

#[derive(Clone, Hash)]
pub struct Dependency {
    /// What the dependent's code calls it.
    pub name: String,
    /// Its position in the list of manifests.
    pub index: usize,
}
encode!(struct Dependency { name, index });

pub struct Request {
    pub text: String,
    /// The solution comes first. Its `source` is where its text came from.
    pub packages: Vec<Manifest>,
    pub pruning: Pruning,
    /// Whether the user's own code outside the solution's file is minified too.
    pub minifies_own: bool,
    /// Checks a file on standard input as the judge would build it, in JSON.
    pub rustc: Vec<OsString>,
}
encode!(struct Request { text, packages, pruning, minifies_own, rustc });

/// How much unused code is removed.
#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    /// Removes all that nothing names, and all that the compiler finds unused.
    Tight,
    /// Removes only what nothing names, and what type inference could not lead to either.
    Cautious,
    Whole,
}
encode!(Pruning: Tight, Cautious, Whole);

#[derive(Default)]
pub struct Bundle {
    pub text: String,
    /// The packages that are in it.
    pub inlined: Vec<String>,
    /// The lines that the user's own libraries take, counted from 1.
    pub library_lines: Vec<usize>,
    /// The bytes that each thing the solution uses adds, most first.
    pub costs: Vec<(usize, String)>,
    /// Whether unused code was left in, because the text did not compile without it.
    pub is_fallback: bool,
    pub is_minified: bool,
}
encode!(struct Bundle { text, inlined, library_lines, costs, is_fallback, is_minified });
