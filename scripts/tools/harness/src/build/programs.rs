//! Builds a Rust program: a solution, a helper or the text for a judge.

use super::advice::with_advice;
use super::cache::{Recipe, digest};
use super::rustc::{PROGRAM, pair};
use super::user_libraries::{Externs, externs, externs_from, ingredients};
use super::{Builder, Fallible, Profile, Program, Sources};
use crate::base::{disk, files, lock_folder};
use crate::problem::{Limits, Problem};
use crate::process::{FORK_STUB, Invocation};
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wire::Dependency;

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
    pub text: Option<Arc<[u8]>>,
    pub profile: Profile,
    pub dependencies: Vec<Dependency>,
}

impl Builder<'_> {
    /// A solution with every crate of the workspace at hand.
    pub fn solution<'u>(&self, problem: &'u Problem, profile: Profile) -> Unit<'u> {
        let source = &problem.source;
        let program =
            problem.function().map(|function| function.program(&source.with_file_name("")));
        let text = program.map(|text| text.into_bytes().into());
        Unit { source, text, profile, dependencies: self.crates.for_solutions.clone() }
    }

    pub fn solution_or_advice(&self, problem: &Problem, profile: Profile) -> Fallible<Program> {
        let unit = self.solution(problem, profile);
        self.build(&unit).map_err(|error| with_advice(self, problem, &unit, error))
    }

    pub fn build(&self, unit: &Unit) -> Fallible<Program> {
        let rustc = self.rustc();
        let externs = &externs(self, unit)?;
        let recipe = self.recipe(unit, externs);
        let built = self.cache().get_or_build(&recipe, &|folder| {
            let with_source = |place: &Path| {
                rustc.with_source(
                    self.call(unit),
                    unit.source,
                    unit.text.as_deref(),
                    &place.join("source"),
                )
            };
            if unit.profile.has_fork_stub() {
                self.build_fork_stub()?;
            }
            if !unit.profile.is_quick() {
                return rustc.compile(with_source(folder)?, externs, "link", folder);
            }
            // rustc reuses nothing unless it reads and writes the same paths as last time.
            let (state, _lock) = self.incremental_folder(&recipe)?;
            let call = with_source(&state)?.arg(pair("-Cincremental", &state));
            let compiled = rustc.compile(call, externs, "link", &state)?;
            fs::rename(state.join(PROGRAM), folder.join(PROGRAM))?;
            Ok(compiled)
        })?;
        Ok(Program { can_fork: unit.profile.has_fork_stub(), ..built.program })
    }

    pub fn is_built(&self, unit: &Unit) -> bool {
        let cache = self.cache();
        let stored =
            |_: &_, recipe: &Recipe, _: &_| Ok(cache.at_hand(recipe).context("it is not built")?);
        externs_from(&self.rustc(), unit, &stored)
            .is_ok_and(|externs| cache.at_hand(&self.recipe(unit, &externs)).is_some())
    }

    /// Only checks the types, which is much quicker than a build.
    pub fn type_check(&self, unit: &Unit) -> Fallible<Sources> {
        let rustc = self.rustc();
        let folder = self.scratch.new_folder("check")?;
        let call = rustc.with_source(
            self.call(unit),
            unit.source,
            unit.text.as_deref(),
            &folder.join("source"),
        )?;
        Ok(rustc.compile(call, &externs(self, unit)?, "metadata", &folder)?.sources)
    }

    /// Builds with line tables, and with `probe.rs` added after the text. The text comes through
    /// standard input, so the files beside it are still found and no new file is written there.
    pub fn build_with_probe(&self, unit: &Unit) -> Fallible<Program> {
        let unit = Unit { profile: unit.profile.with_lines(), ..unit.clone() };
        let externs = &externs(self, &unit)?;
        let source = match &unit.text {
            Some(text) => text.to_vec(),
            None => files::read_clean(unit.source)?,
        };
        let folder = self.scratch.new_folder("traced")?;
        let call = self.rustc().with_crates(self.call(&unit), externs);
        let call = call.args(["--cap-lints=allow", "-", "--out-dir"]).arg(&folder);
        let text = [&source, &b"\n"[..], PROBE.as_bytes()].concat();
        let result = self.pool.runner()?.run_tool(
            call,
            Limits::COMPILER,
            &unit.source.with_file_name(""),
            &text,
        )?;
        if !result.succeeded {
            return Err(anyhow!("the probe does not compile with this solution").into());
        }
        Ok(Program { file: folder.join(PROGRAM), sources: Sources::default(), can_fork: false })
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

    fn call(&self, unit: &Unit) -> Invocation {
        let call = self.rustc().call(unit.profile, unit.profile.edition, PROGRAM);
        let call = call.args(unit.profile.linker_flags(self.crates.links_statically));
        if unit.profile.has_fork_stub() {
            call.arg(pair("-Clink-arg", self.fork_stub()))
                .arg("-Clink-arg=-Wl,--wrap=pthread_getattr_np")
        } else {
            call
        }
    }

    fn fork_stub(&self) -> PathBuf {
        self.workspace.cache.join(format!("fork-stub-{}.o", digest(FORK_STUB)))
    }

    fn build_fork_stub(&self) -> Result<()> {
        if self.fork_stub().exists() {
            return Ok(());
        }
        let folder = self.scratch.new_folder("stub")?;
        let call = Invocation::new(&self.crates.rustc).args([
            "--edition=2024",
            "--crate-type=lib",
            "-O",
            "-Cpanic=abort",
            "--emit=obj",
            "-o",
            "stub.o",
            "-",
        ]);
        let result =
            self.pool.runner()?.run_tool(call, Limits::COMPILER, &folder, FORK_STUB.as_bytes())?;
        ensure!(result.succeeded, "rustc failed:\n{}", result.stderr.trim_end());
        disk::publish(&self.fork_stub(), &fs::read(folder.join("stub.o"))?)
    }

    fn recipe<'u>(&self, unit: &Unit<'u>, externs: &Externs) -> Recipe<'u> {
        Recipe {
            source: unit.source,
            variant: digest((self.call(unit).arguments, unit.text.is_some())),
            ingredients: digest((
                ingredients(&self.crates, externs),
                unit.text.as_deref().map(text::hash),
            )),
            product: PROGRAM.into(),
        }
    }

    /// The lock keeps other runs from evicting it.
    fn incremental_folder(&self, recipe: &Recipe) -> Result<(PathBuf, File)> {
        let all = self.workspace.cache.join("incremental");
        let folder = all.join(digest((recipe.source, &recipe.variant)));
        let lock = lock_folder(&folder)?;
        disk::mark_used(&folder);
        disk::evict(&all, INCREMENTAL_KEPT);
        Ok((folder, lock))
    }
}
