//! A temporary folder with a solution, and perhaps a library of the user's own.

use super::Run;
use super::published::PACKAGES;
use crate::tokens;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use wire::{Bundle, Dependency, Manifest, Pruning, Request};

pub const EDITIONS: [&str; 3] = ["2018", "2021", "2024"];
pub const JUDGES_EDITION: &str = "2021";
const JUDGES_FLAGS: [&str; 2] = ["-Cdebug-assertions=off", "-Coverflow-checks=on"];

pub struct Project {
    folder: TempDir,
    packages: Vec<Manifest>,
}

impl Project {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), packages: PACKAGES.clone() }
    }

    /// The solution may use `src/lib.rs`, as the crate `solutions`.
    pub fn with_library(edition: &str, code: &str) -> Self {
        let mut project = Self::new();
        project.write("src/lib.rs", code);
        project.packages.push(Manifest {
            name: "solutions".into(),
            title: "solutions".into(),
            edition: edition.into(),
            source: project.path("src/lib.rs"),
            folder: project.path(""),
            is_local: true,
            dependencies: project.packages[0].dependencies.clone(),
            ..Manifest::default()
        });
        let library = Dependency { name: "solutions".into(), index: project.packages.len() - 1 };
        project.packages[0].dependencies.push(library);
        project
    }

    pub fn write(&self, file: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
        self
    }

    /// With the tightest cut, for a judge that has no crates.
    pub fn inline(&self, source: &str) -> Result<Bundle> {
        let mut packages = self.packages.clone();
        let solution = &mut packages[0];
        solution.source = self.path("src/bin/p.rs");
        solution.edition = JUDGES_EDITION.into();
        solution.is_local = true;
        solution.dependencies.retain(|used| tokens::words(source).any(|word| word == used.name));
        self.write("src/bin/p.rs", source);

        let mut check = self.rustc(JUDGES_EDITION);
        check.args(["--emit=metadata", "--error-format=json"]);
        let rustc = [check.get_program()].into_iter().chain(check.get_args()).map(Into::into);
        crate::inline(&Request {
            text: source.into(),
            packages,
            pruning: Pruning::Tight,
            minifies_own: false,
            rustc: rustc.collect(),
        })
    }

    /// Returns the text, which must give this answer.
    #[track_caller]
    pub fn paste(&self, source: &str, input: &str, answer: &str) -> String {
        let text = self.inline(source).unwrap().text;
        self.compile(&text, JUDGES_EDITION, &[]).exits(0);
        assert_eq!(self.run(input).exits(0).stdout.trim_end(), answer.trim_end());
        text
    }

    pub fn compile(&self, text: &str, edition: &str, flags: &[&str]) -> Run {
        self.write("pasted.rs", text);
        Run::of(self.rustc(edition).arg("pasted.rs").args(flags).current_dir(&self.folder))
    }

    /// Runs what was built last.
    pub fn run(&self, input: &str) -> Run {
        Run::fed(Command::new(self.path("pasted")).env_remove("RUST_BACKTRACE"), input)
    }

    fn rustc(&self, edition: &str) -> Command {
        let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
        rustc
            .args(JUDGES_FLAGS)
            .args(["-Cstrip=debuginfo", "--edition", edition, "--out-dir"])
            .arg(self.folder.path());
        rustc
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }
}
