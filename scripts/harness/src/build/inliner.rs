//! Asks `scripts/bundle` for one self-contained file.

use super::cargo::{Cargo, texts};
use super::crates::{Crate, Dependency};
use super::{Builder, Unit};
use crate::base::disk;
use crate::process::Invocation;
use anyhow::{Result, ensure};
use jzon::{JsonValue, object};
use std::ops::Range;
use std::path::{Path, PathBuf};

const PACKAGE: &str = "bundle";

/// How much is left out, from the most to the least.
pub const CUTS: [&str; 3] = ["tight", "cautious", "whole"];

#[derive(Default)]
pub struct Bundle {
    pub text: String,
    /// The packages that are in it.
    pub inlined: Vec<String>,
    /// The bytes that each thing the solution uses adds, most first.
    pub costs: Vec<(usize, String)>,
    /// Whether it is larger than need be, because the tightest cut failed.
    pub is_fallback: bool,
    /// Whether the user's own library had to be minified to fit.
    pub is_minified: bool,
    /// The lines that the user's own libraries take.
    pub library_lines: Range<usize>,
}

impl Builder<'_> {
    /// Unless it is urgent, this says nothing and takes only the time that nothing else wants.
    pub fn build_inliner(&self, is_urgent: bool) -> Result<PathBuf> {
        let built_before = self.workspace.target.join("harness").join("inliner-is-built");
        if is_urgent && !built_before.exists() {
            self.console.notice("Building the inliner (the first time only)...");
        }
        let cargo = Cargo { workspace: self.workspace, pool: self.pool };
        let program = cargo.build_tool(PACKAGE, is_urgent)?;
        disk::publish(&built_before, b"")?;
        Ok(program)
    }

    /// `solution` has the dependencies that the text uses, and `on_judge` those that need no inlining.
    pub(super) fn request_to_inline(
        &self,
        solution: &Unit,
        text: &str,
        on_judge: &[Dependency],
    ) -> JsonValue {
        let own = object! {
            source: solution.source.to_string_lossy().as_ref(),
            edition: solution.profile.edition,
            is_local: true,
            dependencies: by_name(&solution.dependencies),
        };
        let is_on_judge = |index| on_judge.iter().any(|it| it.index == index);
        let crates =
            self.crates.all.iter().enumerate().map(|(index, it)| describe(it, is_on_judge(index)));
        let rustc = self.bare_type_check(solution.profile, on_judge);
        let words = [rustc.program].into_iter().chain(rustc.arguments);
        object! {
            text: text,
            packages: Vec::from_iter([own].into_iter().chain(crates)),
            rustc: Vec::from_iter(words.map(|word| word.to_string_lossy().into_owned())),
        }
    }

    pub(super) fn inline(
        &self,
        inliner: &Path,
        mut request: JsonValue,
        cut: &str,
        minifies_own: bool,
    ) -> Result<Bundle> {
        (request["cut"], request["minifies_own"]) = (cut.into(), minifies_own.into());
        let mut runner = self.pool.runner()?;
        let folder = runner.empty_folder("cwd")?;
        let call = Invocation::new(inliner).inheriting(super::locates_tools);
        let result = runner.run_tool(call, &folder, request.dump().as_bytes())?;
        ensure!(result.succeeded, "{}", result.stderr.trim_end());
        let answer = jzon::parse(&result.stdout)?;
        let cost =
            |cost: &JsonValue| Some((cost["bytes"].as_usize()?, cost["name"].as_str()?.into()));
        let line = |end: usize| answer["library_lines"][end].as_usize().unwrap_or_default();
        Ok(Bundle {
            text: answer["text"].as_str().unwrap_or_default().into(),
            inlined: texts(&answer["inlined"]),
            costs: answer["costs"].members().filter_map(cost).collect(),
            is_minified: minifies_own,
            library_lines: line(0)..line(1),
            is_fallback: cut != CUTS[0],
        })
    }
}

fn describe(library: &Crate, is_on_judge: bool) -> JsonValue {
    object! {
        name: &*library.name,
        title: &*library.package,
        version: &*library.version,
        edition: &*library.edition,
        source: library.source.to_string_lossy().as_ref(),
        folder: library.folder.to_string_lossy().as_ref(),
        is_local: library.is_local,
        is_on_judge: is_on_judge,
        licence: library.licence.clone(),
        authors: library.authors.clone(),
        cfgs: library.cfgs.clone(),
        dependencies: by_name(&library.dependencies),
        obstacle: library.obstacle.clone(),
    }
}

/// The solution is package 0, so each crate comes one later.
fn by_name(dependencies: &[Dependency]) -> JsonValue {
    let mut table = JsonValue::new_object();
    dependencies.iter().for_each(|it| table[&*it.name] = (it.index + 1).into());
    table
}
