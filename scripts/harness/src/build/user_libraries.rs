//! Builds the user's own libraries, with the flags of the program that uses them.

use super::cache::{Cached, Recipe, digest};
use super::crates::{Crate, Dependency};
use super::diagnostics::Diagnostics;
use super::{Builder, Fallible, Profile, Setback, Unit};
use crate::base::files;
use crate::process::Invocation;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

/// By their index among the crates.
#[derive(Default)]
pub struct UserLibraries {
    built: BTreeMap<usize, Cached>,
    /// A library that does not compile stops only the programs that use it.
    broken: BTreeMap<usize, Vec<String>>,
}

/// What a crate is compiled against.
#[derive(Clone, Copy)]
pub struct Externs<'a> {
    pub dependencies: &'a [Dependency],
    pub own: &'a UserLibraries,
}

impl Builder<'_> {
    pub(super) fn user_libraries(&self, unit: &Unit) -> Fallible<UserLibraries> {
        let mut own = UserLibraries::default();
        for index in self.own_crates(unit)? {
            let library = &self.crates.all[index];
            let externs = Externs { dependencies: &library.dependencies, own: &own };
            let (call, recipe) = self.library_recipe(library, unit.profile, externs);
            let built = self.cached(&recipe, &|folder| {
                self.compile(
                    self.with_source(call.clone(), &library.source, None)?,
                    externs,
                    "link",
                    folder,
                )
            });
            match built {
                Ok(built) => _ = own.built.insert(index, built),
                Err(Setback::Compile(error)) => _ = own.broken.insert(index, error.errors),
                Err(other) => return Err(other),
            }
        }
        Ok(own)
    }

    /// None if any would have to be compiled.
    pub(super) fn user_libraries_at_hand(&self, unit: &Unit) -> Option<UserLibraries> {
        let mut own = UserLibraries::default();
        for index in self.own_crates(unit).ok()? {
            let library = &self.crates.all[index];
            let externs = Externs { dependencies: &library.dependencies, own: &own };
            let built = self.at_hand(&self.library_recipe(library, unit.profile, externs).1)?;
            own.built.insert(index, built);
        }
        Some(own)
    }

    /// A digest of the crates that something is compiled against.
    pub(super) fn ingredients(&self, Externs { dependencies, own }: Externs) -> String {
        let fingerprint =
            |it: &Dependency| own.built.get(&it.index).map(|built| &built.fingerprint);
        digest((
            &self.crates.stamp,
            dependencies,
            Vec::from_iter(dependencies.iter().map(fingerprint)),
        ))
    }

    /// Those that the unit may use, each after those that it needs.
    fn own_crates(&self, unit: &Unit) -> Result<Vec<usize>> {
        let is_own = |index: usize| self.crates.all[index].file.is_none();
        let mut wanted = unit.dependencies.clone();
        wanted.retain(|dependency| is_own(dependency.index));
        if !wanted.is_empty() {
            let source = files::read_clean(unit.source)?;
            let may_read_other_files =
                ["mod ", "include!"].iter().any(|it| text::contains(&source, it));
            wanted.retain(|it| may_read_other_files || text::contains(&source, &it.name));
        }
        Ok(self.crates.closure(&wanted).into_iter().filter(|&index| is_own(index)).collect())
    }

    pub(super) fn library_recipe<'l>(
        &self,
        library: &'l Crate,
        profile: Profile,
        externs: Externs,
    ) -> (Invocation, Recipe<'l>) {
        let call = self
            .rustc(profile, &library.edition, &library.name)
            .args(["--crate-type=rlib", &format!("-Cmetadata={}", library.version)])
            .args(library.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        let recipe = Recipe {
            source: &library.source,
            variant: digest(&call.arguments),
            ingredients: self.ingredients(externs),
            product: format!("lib{}.rlib", library.name),
        };
        (call, recipe)
    }
}

impl UserLibraries {
    pub fn file(&self, index: usize) -> Option<&Path> {
        self.built.get(&index).map(|built| &*built.program.file)
    }

    pub fn has_unsafe_code(&self, index: usize) -> bool {
        self.built.get(&index).is_some_and(|built| built.program.sources.has_unsafe_code)
    }

    /// A broken library's own errors, if its absence is what the compiler complains of.
    pub fn errors_behind(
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
