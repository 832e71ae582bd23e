//! Builds a Rust program: a solution, a helper or the text for a judge.

use super::cache::{Recipe, digest};
use super::rustc::pair;
use super::user_libraries::Externs;
use super::{Builder, Fallible, Profile, Program, Sources};
use crate::base::{disk, files};
use crate::problem::Problem;
use crate::process::Invocation;
use anyhow::{Context, Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use wire::Dependency;

/// The name of every executable, and so of every program's crate.
const PROGRAM: &str = "main";
const PROBE: &str = include_str!("probe.rs");
/// What a build with the probe calls its main file.
pub const TRACED_SOURCE: &str = "<anon>";
/// How many incremental builds are kept. Each takes megabytes, and only the current problems need
/// one.
const INCREMENTAL_KEPT: usize = 8;
const FOR_DEBUGGERS_KEPT: usize = 8;

#[derive(Clone)]
pub struct Unit<'a> {
    pub source: &'a Path,
    /// What to compile in place of the file, away from the files beside it.
    pub text: Option<&'a [u8]>,
    pub profile: Profile,
    pub dependencies: Vec<Dependency>,
}

impl Builder<'_> {
    /// A solution with every crate of the workspace at hand.
    pub fn solution<'u>(&self, source: &'u Path, profile: Profile) -> Unit<'u> {
        Unit { source, text: None, profile, dependencies: self.crates.for_solutions.clone() }
    }

    pub fn solution_or_advice(&self, problem: &Problem, profile: Profile) -> Fallible<Program> {
        let unit = self.solution(&problem.source, profile);
        self.build(&unit).map_err(|error| self.with_advice(problem, &unit, error))
    }

    pub fn build(&self, unit: &Unit) -> Fallible<Program> {
        let externs = &self.externs(unit)?;
        let recipe = self.recipe(unit, externs);
        let built = self.cached(&recipe, &|folder| {
            let call = self.with_source(self.call(unit), unit.source, unit.text)?;
            if !unit.profile.is_quick() {
                return self.compile(call, externs, "link", folder);
            }
            // rustc reuses nothing unless it also writes to the same folder as last time.
            let state = self.incremental_folder(&recipe)?;
            let call = call.arg(pair("-Cincremental", &state));
            let compiled = self.compile(call, externs, "link", &state)?;
            fs::rename(state.join(PROGRAM), folder.join(PROGRAM))?;
            Ok(compiled)
        });
        Ok(built?.program)
    }

    pub fn is_built(&self, unit: &Unit) -> bool {
        let stored =
            |_: &_, recipe: &Recipe, _: &_| Ok(self.at_hand(recipe).context("it is not built")?);
        self.externs_from(unit, &stored)
            .is_ok_and(|externs| self.at_hand(&self.recipe(unit, &externs)).is_some())
    }

    /// Only checks the types, which is much quicker than a build.
    pub fn type_check(&self, unit: &Unit) -> Fallible<Sources> {
        let externs = &self.externs(unit)?;
        let call = self.with_source(self.call(unit), unit.source, unit.text)?;
        Ok(self.compile(call, externs, "metadata", &self.scratch.new_folder("check")?)?.sources)
    }

    /// Returns a call that type-checks whatever file is added to it. Cargo must have built all the
    /// dependencies.
    pub(super) fn bare_type_check(
        &self,
        profile: Profile,
        dependencies: &[Dependency],
    ) -> Invocation {
        let call = self.rustc(profile, profile.edition, PROGRAM).arg("--emit=metadata");
        self.with_crates(call, &Externs::published(dependencies))
    }

    /// Builds with line tables, and with `probe.rs` added after the text. The text comes through
    /// standard input, so the files beside it are still found and no new file is written there.
    pub fn build_with_probe(&self, unit: &Unit) -> Fallible<Program> {
        let unit = Unit { profile: unit.profile.with_lines(), ..unit.clone() };
        let externs = &self.externs(&unit)?;
        let source =
            unit.text.map_or_else(|| files::read_clean(unit.source), |text| Ok(text.into()))?;
        let folder = self.scratch.new_folder("traced")?;
        let call = self.with_crates(self.call(&unit), externs);
        let call = call.args(["--cap-lints=allow", "-", "--out-dir"]).arg(&folder);
        let text = [&source, &b"\n"[..], PROBE.as_bytes()].concat();
        let result = self.pool.runner()?.run_tool(call, &unit.source.with_file_name(""), &text)?;
        if !result.succeeded {
            return Err(anyhow!("the probe does not compile with this solution").into());
        }
        Ok(Program { file: folder.join(PROGRAM), sources: Sources::default() })
    }

    /// An unoptimised build with debug information, at a path that outlasts this run.
    pub fn keep_for_debugger(&self, problem: &Problem) -> Fallible<PathBuf> {
        let program =
            self.solution_or_advice(problem, Profile::checked(problem).for_debugging().quick())?;
        let folder = self.workspace.cache.join("debug");
        let file = folder.join(&problem.name);
        fs::create_dir_all(&folder)?;
        // A debugger may still be running the old one, which then cannot be written to.
        let _ = fs::remove_file(&file);
        fs::copy(&program.file, &file)?;
        disk::evict(&folder, FOR_DEBUGGERS_KEPT);
        Ok(file)
    }

    /// For a canonical path: whether it is the user's own code, and not std's or a published
    /// crate's.
    pub fn is_users_file(&self, file: &Path) -> bool {
        let sysroot = self.crates.rustc.ancestors().nth(2).and_then(|it| it.canonicalize().ok());
        let published = self.crates.all.iter().filter(|it| !it.is_local).map(|it| &it.folder);
        !published.chain(&sysroot).any(|folder| file.starts_with(folder))
    }

    fn call(&self, unit: &Unit) -> Invocation {
        let call = self.rustc(unit.profile, unit.profile.edition, PROGRAM);
        call.args(unit.profile.linker_flags(self.crates.links_statically))
    }

    fn recipe<'u>(&self, unit: &Unit<'u>, externs: &Externs) -> Recipe<'u> {
        Recipe {
            source: unit.source,
            variant: digest((self.call(unit).arguments, unit.text.is_some())),
            ingredients: digest((self.ingredients(externs), unit.text.map(text::hash))),
            product: PROGRAM.into(),
        }
    }

    fn incremental_folder(&self, recipe: &Recipe) -> Result<PathBuf> {
        let all = self.workspace.cache.join("incremental");
        let folder = all.join(digest((recipe.source, &recipe.variant)));
        fs::create_dir_all(&folder)?;
        disk::mark_used(&folder);
        disk::evict(&all, INCREMENTAL_KEPT);
        Ok(folder)
    }
}
