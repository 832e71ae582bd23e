//! Builds the user's own libraries, with the flags of the program that uses them.

use super::cache::{Cached, Recipe, digest};
use super::crates::Crates;
use super::diagnostics::Diagnostics;
use super::rustc::Rustc;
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

/// Builds the user's own libraries that the unit may use.
pub fn externs(builder: &Builder, unit: &Unit) -> Fallible<Externs> {
    let rustc = builder.rustc();
    externs_from(&rustc, unit, &|call, recipe, externs| {
        let call = rustc.with_source(
            call.clone(),
            recipe.source,
            None,
            &builder.scratch.unique_path("source"),
        )?;
        builder
            .cache()
            .get_or_build(recipe, &|folder| rustc.compile(call.clone(), externs, "link", folder))
    })
}

/// `get` gives the build of each library.
pub fn externs_from(
    rustc: &Rustc,
    unit: &Unit,
    get: &dyn Fn(&Invocation, &Recipe, &Externs) -> Fallible<Cached>,
) -> Fallible<Externs> {
    let mut externs = Externs::default();
    for index in own_crates(rustc, unit)? {
        let library = &rustc.crates.all[index];
        externs.dependencies.clone_from(&library.dependencies);
        let (call, recipe) = library_recipe(rustc, library, unit.profile, &externs);
        match get(&call, &recipe, &externs) {
            Ok(built) => _ = externs.built.insert(index, built),
            Err(CheckError::Compile(error)) => _ = externs.broken.insert(index, error.errors),
            Err(other) => return Err(other),
        }
    }
    Ok(Externs { dependencies: unit.dependencies.clone(), ..externs })
}

/// A digest of the crates that something is compiled against.
pub fn ingredients(crates: &Crates, Externs { dependencies, built, .. }: &Externs) -> String {
    let fingerprints =
        dependencies.iter().map(|dependency| Some(&built.get(&dependency.index)?.fingerprint));
    digest((&crates.stamp, dependencies, fingerprints.collect::<Vec<_>>()))
}

/// Returns the user's own crates that the unit may use, each after its dependencies.
fn own_crates(rustc: &Rustc, unit: &Unit) -> Result<Vec<usize>> {
    let is_own = |index: usize| rustc.crates.all[index].file.is_none();
    let mut wanted = unit.dependencies.clone();
    wanted.retain(|dependency| is_own(dependency.index));
    if !wanted.is_empty() {
        let source = files::read_clean(unit.source)?;
        let may_read_other_files =
            ["mod ", "include!"].iter().any(|word| text::contains(&source, word));
        wanted
            .retain(|dependency| may_read_other_files || text::contains(&source, &dependency.name));
    }
    Ok(rustc.crates.closure(&wanted).into_iter().filter(|&index| is_own(index)).collect())
}

pub fn library_recipe<'l>(
    rustc: &Rustc,
    library: &'l Manifest,
    profile: Profile,
    externs: &Externs,
) -> (Invocation, Recipe<'l>) {
    let call = rustc
        .call(profile, &library.edition, &library.name)
        .args(["--crate-type=rlib", &format!("-Cmetadata={}", library.version)])
        .args(library.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
    let recipe = Recipe {
        source: &library.source,
        variant: digest(&call.arguments),
        ingredients: ingredients(rustc.crates, externs),
        product: format!("lib{}.rlib", library.name),
    };
    (call, recipe)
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
            said.errors()
                .any(|error| mentions.iter().any(|mention| error.message.contains(mention)))
        };
        let mut missed = self.dependencies.iter().filter(is_missed);
        missed.find_map(|dependency| self.broken.get(&dependency.index).cloned())
    }
}
