//! Asks `scripts/tools/bundle` for one self-contained file.

use super::{Builder, Unit, locates_tools};
use crate::base::{changes, disk};
use crate::problem::{Limits, Workspace};
use crate::process::Invocation;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use wire::{Bundle, Dependency, Encode, Manifest, Pruning, Request};

/// Inlines one solution, as often as it takes.
pub struct Inliner<'a> {
    builder: &'a Builder<'a>,
    program: PathBuf,
    request: Request,
}

/// Whether Cargo has built it since the tools last changed. If not, that will take half a minute.
pub fn is_inliner_built(workspace: &Workspace) -> bool {
    changes::change_time(&mark_of_a_build(workspace)) >= changes::change_time(&workspace.harness)
}

/// Returns the program. Unless it is urgent, it gets only the time that nothing else wants.
pub fn build_inliner(builder: &Builder, is_urgent: bool) -> Result<PathBuf> {
    let program = builder.cargo().build_inliner(is_urgent)?;
    disk::publish(&mark_of_a_build(builder.workspace), b"")?;
    Ok(program)
}

fn mark_of_a_build(workspace: &Workspace) -> PathBuf {
    workspace.cache.join("inliner-is-built")
}

impl<'a> Inliner<'a> {
    /// `solution` has the dependencies that the text uses, and `on_judge` those that need no
    /// inlining.
    pub fn new(
        builder: &'a Builder,
        solution: &Unit,
        text: String,
        on_judge: &[Dependency],
    ) -> Result<Self> {
        if !mark_of_a_build(builder.workspace).exists() {
            builder.console.notice("Building the inliner (the first time only)...");
        }
        let program = build_inliner(builder, true)?;

        let mut packages = builder.crates.all.clone();
        for dependency in on_judge {
            packages[dependency.index].is_on_judge = true;
        }
        let own = Manifest {
            source: solution.source.into(),
            edition: solution.profile.edition.into(),
            is_local: true,
            dependencies: solution.dependencies.clone(),
            ..Manifest::default()
        };
        packages.insert(0, own);
        for dependency in packages.iter_mut().flat_map(|package| &mut package.dependencies) {
            dependency.index += 1;
        }
        let rustc = builder.rustc().bare_type_check(solution.profile, on_judge);
        let rustc = [vec![rustc.program], rustc.arguments].concat();
        let request =
            Request { text, packages, pruning: Pruning::Tight, minifies_own: false, rustc };
        Ok(Self { builder, program, request })
    }

    /// With `minifies_own`, the user's own library is minified too.
    pub fn inline(&mut self, pruning: Pruning, minifies_own: bool) -> Result<Bundle> {
        self.request.pruning = pruning;
        self.request.minifies_own = minifies_own;
        let mut runner = self.builder.pool.runner()?;
        let folder = runner.empty_folder("cwd")?;
        let call = Invocation::new(&self.program).inheriting(locates_tools);
        let result = runner.run_tool(call, Limits::INLINER, &folder, &self.request.to_bytes());
        let result = result.context("the crates that it uses could not be inlined")?;
        ensure!(result.succeeded, "{}", result.stderr.trim_end());
        Bundle::from_file(&runner.file("stdout")).context("the inliner gave no answer")
    }
}
