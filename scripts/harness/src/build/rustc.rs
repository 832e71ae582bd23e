//! Calls rustc, on a program and on the user's own libraries behind it.

use super::cache::{Cached, Compiled, Recipe, digest};
use super::crates::{Crate, Dependency};
use super::diagnostics::Diagnostics;
use super::{Builder, CompileError, Profile, Program, Sources, locates_tools, readable_copy};
use crate::base::text;
use crate::base::units::MB;
use crate::process::Invocation;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

/// The name of every executable, and so of every program's crate.
const PROGRAM: &str = "main";
/// A linker that finds less room than this may die without saying why.
const ROOM_TO_LINK: u64 = 16 * MB;

/// A Rust program to build.
#[derive(Clone)]
pub struct Unit<'a> {
    pub source: &'a Path,
    /// What to compile in place of the file, away from the files beside it.
    pub text: Option<&'a [u8]>,
    pub profile: Profile,
    pub dependencies: Vec<Dependency>,
}

/// The builds of the user's own libraries, by their index among the crates.
#[derive(Default)]
pub(super) struct OwnLibraries {
    built: BTreeMap<usize, Cached>,
    /// A library that does not compile stops only the programs that use it.
    broken: BTreeMap<usize, Vec<String>>,
}

impl Builder<'_> {
    /// Fails with a [`CompileError`] if the source is at fault.
    pub fn build(&self, unit: &Unit) -> Result<Program> {
        let own = self.own_libraries(unit)?;
        let call = self.rustc(unit.profile, unit.profile.edition).args(["--crate-name", PROGRAM]);
        let recipe = Recipe {
            source: unit.source,
            variant: digest((&call.arguments, unit.text.is_some())),
            ingredients: digest((self.ingredients(&unit.dependencies, &own), unit.text)),
            product: PROGRAM,
        };
        let built = self.cached(&recipe, &|folder| {
            let call = self.with_source(call.clone(), unit.source, unit.text)?;
            self.compile(
                call.arg("--emit=link,dep-info"),
                &unit.dependencies,
                &own,
                folder,
                PROGRAM,
            )
        });
        Ok(built?.program)
    }

    /// Much quicker than a build.
    pub fn type_check(&self, unit: &Unit) -> Result<Sources> {
        let (own, folder) = (self.own_libraries(unit)?, self.scratch.unique_path("check"));
        fs::create_dir(&folder)?;
        let call = self.rustc(unit.profile, unit.profile.edition).args(["--crate-name", PROGRAM]);
        let call = self.with_source(call, unit.source, unit.text)?.arg("--emit=metadata,dep-info");
        Ok(self.compile(call, &unit.dependencies, &own, &folder, PROGRAM)?.sources(self.workspace))
    }

    /// A call that type-checks a file, once it is given one. The crates must be of Cargo's building.
    pub(super) fn bare_type_check(
        &self,
        profile: Profile,
        dependencies: &[Dependency],
    ) -> Invocation {
        let call = self.rustc(profile, profile.edition).arg("--emit=metadata");
        self.with_crates(call, dependencies, &OwnLibraries::default())
    }

    fn own_libraries(&self, unit: &Unit) -> Result<OwnLibraries> {
        let mut own = OwnLibraries::default();
        let is_own = |index: usize| self.crates.all[index].file.is_none();
        let mut wanted = unit.dependencies.clone();
        wanted.retain(|dependency| is_own(dependency.index));
        if !wanted.is_empty() {
            let source = text::read_clean(unit.source)?;
            let may_read_other_files =
                ["mod ", "include!"].iter().any(|it| text::contains(&source, it));
            wanted.retain(|it| may_read_other_files || text::contains(&source, &it.name));
        }
        for index in self.crates.closure(&wanted).into_iter().filter(|&index| is_own(index)) {
            match self.own_library(&self.crates.all[index], unit.profile, &own) {
                Ok(built) => _ = own.built.insert(index, built),
                Err(error) => {
                    _ = own.broken.insert(index, error.downcast::<CompileError>()?.errors)
                }
            }
        }
        Ok(own)
    }

    fn own_library(&self, library: &Crate, profile: Profile, own: &OwnLibraries) -> Result<Cached> {
        let call = self
            .rustc(profile, &library.edition)
            .args(["--crate-type=rlib", "--crate-name", &library.name])
            .arg(format!("-Cmetadata={}", library.version))
            .args(library.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        let recipe = Recipe {
            source: &library.source,
            variant: digest(&call.arguments),
            ingredients: self.ingredients(&library.dependencies, own),
            product: &format!("lib{}.rlib", library.name),
        };
        self.cached(&recipe, &|folder| {
            let call = self.with_source(call.clone(), &library.source, None)?;
            self.compile(
                call.arg("--emit=link,dep-info"),
                &library.dependencies,
                own,
                folder,
                &library.name,
            )
        })
    }

    fn ingredients(&self, dependencies: &[Dependency], own: &OwnLibraries) -> String {
        let fingerprint =
            |it: &Dependency| own.built.get(&it.index).map(|built| &built.fingerprint);
        let fingerprints: Vec<_> = dependencies.iter().map(fingerprint).collect();
        digest((&self.crates.stamp, dependencies, fingerprints))
    }

    fn rustc(&self, profile: Profile, edition: &str) -> Invocation {
        Invocation::new(&self.crates.rustc)
            .inheriting(locates_tools)
            // Even a nightly compiler then refuses what a judge's stable one would.
            .env("RUSTC_BOOTSTRAP", "-1")
            .args(["--edition", edition, "--error-format=json", "--json=unused-externs-silent"])
            .arg("--force-warn=unused-crate-dependencies")
            .args(profile.flags())
    }

    /// Messages call the text by the name of `source`.
    fn with_source(
        &self,
        call: Invocation,
        source: &Path,
        text: Option<&[u8]>,
    ) -> Result<Invocation> {
        let (name, copy) = (self.workspace.relative(source), readable_copy(source)?);
        let Some(text) = text.or(copy.as_deref()) else { return Ok(call.arg(name)) };
        let file = self.stand_in(source, text)?;
        Ok(call.arg(&file).arg("--remap-path-prefix").arg(pair(&file, name)))
    }

    pub(super) fn with_crates(
        &self,
        mut call: Invocation,
        dependencies: &[Dependency],
        own: &OwnLibraries,
    ) -> Invocation {
        let file = |index: usize| {
            let own = own.built.get(&index).map(|built| &built.program.file);
            own.or(self.crates.all[index].file.as_ref())
        };
        for dependency in dependencies {
            if let Some(file) = file(dependency.index) {
                call = call.arg("--extern").arg(pair(&dependency.name, file));
            }
        }
        let files = (0..self.crates.all.len()).filter_map(file);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        call.args(folders.into_iter().map(|folder| pair("-Ldependency", folder)))
    }

    fn compile(
        &self,
        call: Invocation,
        dependencies: &[Dependency],
        own: &OwnLibraries,
        folder: &Path,
        crate_name: &str,
    ) -> Result<Compiled> {
        // --emit's own `kind=path` form cannot take a path with a comma.
        let call = self.with_crates(call, dependencies, own).arg("--out-dir").arg(folder);
        let mut runner = self.pool.runner()?;
        let result = runner.run_tool(call, &self.workspace.root, &[])?;
        let said = Diagnostics::parse(&result.stderr);
        if !result.succeeded {
            if said.errors().all(|error| error.line.is_none()) {
                runner.ensure_room(ROOM_TO_LINK)?;
            }
            let errors = own
                .errors_behind(&said, dependencies)
                .unwrap_or_else(|| said.errors().map(|error| error.rendered.clone()).collect());
            return Err(CompileError::new(if errors.is_empty() {
                vec![result.stderr]
            } else {
                errors
            })
            .into());
        }
        let was_offered = |it: &&Dependency| {
            self.crates.all[it.index].file.is_some() || own.built.contains_key(&it.index)
        };
        let offered = dependencies.iter().filter(was_offered).map(|it| it.name.clone());
        let rules = fs::read(folder.join(crate_name).with_extension("d"))?;
        Ok(Compiled {
            crates: offered.filter(|name| !said.unused_crates.contains(name)).collect(),
            rules: String::from_utf8_lossy(&rules).into_owned(),
        })
    }
}

impl OwnLibraries {
    /// A broken library's own errors, if its absence is what the compiler complains of.
    fn errors_behind(
        &self,
        said: &Diagnostics,
        dependencies: &[Dependency],
    ) -> Option<Vec<String>> {
        let is_missed = |name: &str| {
            let mentions = [format!("`{name}`"), format!("`{name}::")];
            said.errors().any(|error| mentions.iter().any(|it| error.message.contains(it)))
        };
        let mut missed = dependencies.iter().filter(|it| is_missed(&it.name));
        missed.find_map(|it| self.broken.get(&it.index).cloned())
    }
}

/// `left=right`
pub(super) fn pair(left: impl AsRef<OsStr>, right: impl AsRef<OsStr>) -> OsString {
    [left.as_ref(), "=".as_ref(), right.as_ref()].into_iter().collect()
}
