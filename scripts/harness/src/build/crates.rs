//! The crates that solutions may use: their graph, and where Cargo put its builds of them.

use super::cache::digest;
use super::cargo::{Built, Cargo, Metadata, Package};
use crate::base::console::Console;
use crate::base::disk;
use crate::base::encoding::{Encode, encode};
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The seeded random crate. Helpers may use it; solutions may not, as no judge has it.
const HELPER_CRATE: &str = "fastrand";

pub struct Crates {
    pub rustc: PathBuf,
    /// Each comes after those that it depends on.
    pub all: Vec<Crate>,
    pub for_solutions: Vec<Dependency>,
    pub for_helpers: Vec<Dependency>,
    pub links_statically: bool,
    /// Changes when the compiler, a manifest or one of Cargo's builds does.
    pub stamp: String,
}
encode!(struct Crates { rustc, all, for_solutions, for_helpers, links_statically, stamp });

pub struct Crate {
    pub id: String,
    pub name: String,
    pub package: String,
    pub version: String,
    pub edition: String,
    pub source: PathBuf,
    pub folder: PathBuf,
    pub is_local: bool,
    pub licence: Option<String>,
    pub authors: Vec<String>,
    /// What its code sees as set, such as `feature="std"`.
    pub cfgs: Vec<String>,
    /// Beyond its default ones, those that the user's own manifests ask for.
    pub extra_features: Vec<String>,
    pub dependencies: Vec<Dependency>,
    /// Cargo's build. None for the user's own plain code, which is built with each solution's flags.
    pub file: Option<PathBuf>,
    /// Why it is more than Rust source, if it is.
    pub obstacle: Option<String>,
}
encode!(struct Crate {
    id, name, package, version, edition, source, folder, is_local, licence, authors, cfgs,
    extra_features, dependencies, file, obstacle
});

#[derive(Clone, Hash)]
pub struct Dependency {
    /// What the dependent's code calls it.
    pub name: String,
    /// In [`Crates::all`].
    pub index: usize,
}
encode!(struct Dependency { name, index });

impl Crates {
    pub fn load(workspace: &Workspace, pool: &Pool, console: &Console) -> Result<Self> {
        let record = workspace.cache.join("crate-graph");
        match Self::from_file(&record).filter(|known| known.stamp == known.stamp_now(workspace)) {
            // Only Cargo knows when a local crate of its building has changed.
            Some(known) if known.all.iter().any(|it| it.is_local && it.file.is_some()) => {}
            Some(known) => return Ok(known),
            None => console.notice(
                "Building the crates in Cargo.toml (on the first run, and after they change)...",
            ),
        }
        let mut crates = Self::build(&Cargo { workspace, pool })?;
        crates.stamp = crates.stamp_now(workspace);
        disk::publish(&record, &crates.to_bytes())?;
        Ok(crates)
    }

    /// The crates behind these dependencies, directly or not, in the order of [`Self::all`].
    pub fn closure(&self, dependencies: &[Dependency]) -> BTreeSet<usize> {
        let mut needed: BTreeSet<_> = dependencies.iter().map(|it| it.index).collect();
        for index in (0..self.all.len()).rev() {
            if needed.contains(&index) {
                needed.extend(self.all[index].dependencies.iter().map(|it| it.index));
            }
        }
        needed
    }

    fn build(cargo: &Cargo) -> Result<Self> {
        let (rustc, metadata) = (cargo.rustc()?, cargo.metadata()?);
        let root = metadata.package(&metadata.root_id).context("Cargo.toml has no [package]")?;
        let helper = root.edges.iter().find(|edge| edge.name == HELPER_CRATE && !edge.is_normal);
        let mut packages = Vec::new();
        metadata.visit_dependencies_first(root, &mut packages);
        if let Some(helper) = helper.and_then(|edge| metadata.package(&edge.id)) {
            metadata.visit_dependencies_first(helper, &mut packages);
        }

        // Cargo builds what is published or more than plain source, and all that is behind that.
        let (mut asked, mut covered) = (Vec::new(), Vec::new());
        for package in packages.iter().rev().filter(|package| package.id != root.id) {
            let is_macro = package.library.as_ref().is_some_and(|it| it.is_procedural_macro);
            let needs_cargo = !package.is_local || package.has_build_script || is_macro;
            let is_direct = root.edges.iter().any(|edge| edge.id == package.id);
            if needs_cargo
                && (is_direct || !covered.iter().any(|it: &&Package| it.id == package.id))
            {
                asked.push(*package);
                metadata.visit_dependencies_first(package, &mut covered);
            }
        }
        // Cargo looks for the others among the dependencies of a local one, if it is given both.
        let (local, published): (Vec<_>, Vec<_>) = asked.into_iter().partition(|it| it.is_local);
        let mut built = Built::default();
        for packages in [local, published].iter().filter(|packages| !packages.is_empty()) {
            let more = cargo
                .build_libraries(&Vec::from_iter(packages.iter().map(|it| &*it.id)), &rustc)?;
            built.artifacts.extend(more.artifacts);
            built.scripts.extend(more.scripts);
        }

        let mut askers = packages.clone();
        askers.retain(|package| package.is_local);

        // The metadata also has what only the tools' features turn on, which was not built.
        let was_left_out =
            |package: &Package| !package.is_local && built.artifact(&package.id).is_none();
        packages.retain(|package| package.library.is_some() && !was_left_out(package));
        let dependency = |name: &str, id: &str| {
            let index = packages.iter().position(|package| package.id == id)?;
            Some(Dependency { name: name.into(), index })
        };
        let dependencies = |package: &Package| -> Vec<_> {
            let normal = package.edges.iter().filter(|edge| edge.is_normal);
            normal.filter_map(|edge| dependency(&edge.name, &edge.id)).collect()
        };
        let all = packages
            .iter()
            .filter_map(|it| Crate::new(it, dependencies(it), &built, &askers))
            .collect();
        let has_native_code = built.scripts.iter().any(|script| script.links_native_code);
        let links_statically = !has_native_code && cargo.has_static_libc();
        let mut for_solutions = dependencies(root);
        for_solutions.extend(root.library.as_ref().and_then(|own| dependency(&own.name, &root.id)));
        let mut for_helpers = for_solutions.clone();
        for_helpers.extend(helper.and_then(|edge| dependency(&edge.name, &edge.id)));
        Ok(Self { rustc, all, for_solutions, for_helpers, links_statically, stamp: String::new() })
    }

    fn stamp_now(&self, workspace: &Workspace) -> String {
        let own = ["Cargo.toml", "Cargo.lock", "rust-toolchain.toml"]
            .map(|name| workspace.root.join(name));
        let local = self.all.iter().filter(|it| it.is_local).map(|it| it.folder.join("Cargo.toml"));
        let manifests: Vec<_> = own
            .into_iter()
            .chain(local)
            .map(|file| fs::read(file).ok().map(|it| text::hash(&it)))
            .collect();
        let modified = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        let builds = self.all.iter().filter_map(|it| it.file.as_deref()).chain([&*self.rustc]);
        let builds: Vec<_> = builds.map(|file| (file, modified(file))).collect();
        digest((&workspace.root, manifests, workspace.root.join("src/lib.rs").exists(), builds))
    }
}

impl Crate {
    fn new(
        package: &Package,
        dependencies: Vec<Dependency>,
        built: &Built,
        askers: &[&Package],
    ) -> Option<Self> {
        let library = package.library.as_ref()?;
        let artifact = built.artifact(&package.id);
        let script = built.scripts.iter().find(|script| script.id == package.id);
        let features = artifact.map_or(&package.features, |artifact| &artifact.features);
        let mut cfgs: Vec<_> = features.iter().map(|name| format!("feature=\"{name}\"")).collect();
        cfgs.extend(script.iter().flat_map(|script| script.cfgs.clone()));
        let obstacle = if library.is_procedural_macro {
            Some("it is a procedural macro, which runs inside the compiler")
        } else {
            script.filter(|script| script.links_native_code).map(|_| "it links native code")
        };
        let mut extra_features = Vec::new();
        for (name, features) in askers.iter().flat_map(|asker| &asker.asked_features) {
            extra_features.extend(features.iter().filter(|_| *name == package.name).cloned());
        }
        extra_features.retain(|feature| !package.default_features.contains(feature));
        Some(Self {
            extra_features,
            id: package.id.clone(),
            name: library.name.clone(),
            package: package.name.clone(),
            version: package.version.clone(),
            edition: library.edition.clone(),
            source: library.source.clone(),
            folder: package.folder.clone(),
            is_local: package.is_local,
            licence: package.licence.clone(),
            authors: package.authors.clone(),
            cfgs,
            dependencies,
            file: artifact.map(|artifact| artifact.file.clone()),
            obstacle: obstacle.map(String::from),
        })
    }
}

impl Metadata {
    fn package(&self, id: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.id == id)
    }

    fn visit_dependencies_first<'a>(
        &'a self,
        package: &'a Package,
        visited: &mut Vec<&'a Package>,
    ) {
        if visited.iter().any(|other| other.id == package.id) {
            return;
        }
        for edge in package.edges.iter().filter(|edge| edge.is_normal) {
            if let Some(dependency) = self.package(&edge.id) {
                self.visit_dependencies_first(dependency, visited);
            }
        }
        visited.push(package);
    }
}
