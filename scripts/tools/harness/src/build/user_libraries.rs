//! Builds the user's own libraries, with the flags of the program that uses them.

use super::cache::{Cached, Recipe, digest};
use super::diagnostics::Diagnostics;
use super::{Builder, CheckError, Fallible, Profile, Unit};
use crate::base::files;
use crate::process::Invocation;
use anyhow::Result;
use std::collections::BTreeMap;
use wire::{Dependency, Manifest};

/// What a crate is compiled against.
#[derive(Default)]
pub struct Externs {
    pub dependencies: Vec<Dependency>,
    /// The user's own libraries, by their index among the crates.
    pub built: BTreeMap<usize, Cached>,
    /// A library that does not compile stops only the programs that use it.
    broken: BTreeMap<usize, Vec<String>>,
}

impl Builder<'_> {
    pub(super) fn externs(&self, unit: &Unit) -> Fallible<Externs> {
        self.externs_from(unit, &|call, recipe, externs| {
            let call = self.with_source(call.clone(), recipe.source, None)?;
            self.cached(recipe, &|folder| self.compile(call.clone(), externs, "link", folder))
        })
    }

    /// `get` gives the build of each library.
    pub(super) fn externs_from(
        &self,
        unit: &Unit,
        get: &dyn Fn(&Invocation, &Recipe, &Externs) -> Fallible<Cached>,
    ) -> Fallible<Externs> {
        let mut externs = Externs::default();
        for index in self.own_crates(unit)? {
            let library = &self.crates.all[index];
            externs.dependencies.clone_from(&library.dependencies);
            let (call, recipe) = self.library_recipe(library, unit.profile, &externs);
            match get(&call, &recipe, &externs) {
                Ok(built) => _ = externs.built.insert(index, built),
                Err(CheckError::Compile(error)) => _ = externs.broken.insert(index, error.errors),
                Err(other) => return Err(other),
            }
        }
        Ok(Externs { dependencies: unit.dependencies.clone(), ..externs })
    }

    /// A digest of the crates that something is compiled against.
    pub(super) fn ingredients(&self, Externs { dependencies, built, .. }: &Externs) -> String {
        let fingerprints = dependencies.iter().map(|it| Some(&built.get(&it.index)?.fingerprint));
        digest((&self.crates.stamp, dependencies, Vec::from_iter(fingerprints)))
    }

    /// Returns the user's own crates that the unit may use, each after its dependencies.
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
        library: &'l Manifest,
        profile: Profile,
        externs: &Externs,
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

impl Externs {
    /// For dependencies that Cargo has built.
    pub fn published(dependencies: &[Dependency]) -> Self {
        Self { dependencies: dependencies.into(), ..Self::default() }
    }

    /// A broken library's own errors, if its absence is what the compiler complains of.
    pub fn errors_behind(&self, said: &Diagnostics) -> Option<Vec<String>> {
        let is_missed = |Dependency { name, .. }: &&Dependency| {
            let mentions = [format!("`{name}`"), format!("`{name}::")];
            said.errors().any(|error| mentions.iter().any(|it| error.message.contains(it)))
        };
        let mut missed = self.dependencies.iter().filter(is_missed);
        missed.find_map(|it| self.broken.get(&it.index).cloned())
    }
}
