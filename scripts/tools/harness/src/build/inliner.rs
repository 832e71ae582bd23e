//! Asks `scripts/tools/bundle` for one self-contained file.

use super::{Builder, Unit};
use crate::base::disk;
use crate::process::Invocation;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use wire::{Bundle, Dependency, Encode, Manifest, Pruning, Request};

impl Builder<'_> {
    /// Unless it is urgent, this says nothing and takes only the time that nothing else wants.
    pub fn build_inliner(&self, is_urgent: bool) -> Result<PathBuf> {
        let built_before = self.workspace.target.join("harness").join("inliner-is-built");
        if is_urgent && !built_before.exists() {
            self.console.notice("Building the inliner (the first time only)...");
        }
        let program = self.cargo.build_inliner(is_urgent)?;
        disk::publish(&built_before, b"")?;
        Ok(program)
    }

    /// `solution` has the dependencies that the text uses, and `on_judge` those that need no
    /// inlining.
    pub(super) fn request(
        &self,
        solution: &Unit,
        text: String,
        on_judge: &[Dependency],
    ) -> Request {
        let own = Manifest {
            source: solution.source.into(),
            edition: solution.profile.edition.into(),
            is_local: true,
            dependencies: solution.dependencies.clone(),
            ..Manifest::default()
        };
        let mut packages = self.crates.all.clone();
        on_judge.iter().for_each(|it| packages[it.index].is_on_judge = true);
        packages.insert(0, own);
        packages.iter_mut().flat_map(|it| &mut it.dependencies).for_each(|it| it.index += 1);
        let rustc = self.bare_type_check(solution.profile, on_judge);
        let rustc = [vec![rustc.program], rustc.arguments].concat();
        Request { text, packages, pruning: Pruning::Tight, minifies_own: false, rustc }
    }

    pub(super) fn inline(&self, inliner: &Path, request: &Request) -> Result<Bundle> {
        let mut runner = self.pool.runner()?;
        let folder = runner.empty_folder("cwd")?;
        let call = Invocation::new(inliner).inheriting(super::locates_tools);
        let result = runner.run_tool(call, &folder, &request.to_bytes())?;
        ensure!(result.succeeded, "{}", result.stderr.trim_end());
        Bundle::from_file(&runner.file("stdout")).context("the inliner gave no answer")
    }
}
