//! The crates that solutions may use: their graph, and where Cargo put its builds of them.

use super::cache::{digest, hash_of_file};
use super::cargo::{Built, Cargo, text, texts};
use crate::base::{Console, disk};
use crate::problem::Workspace;
use anyhow::{Context, Result};
use jzon::JsonValue;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use wire::{Dependency, Encode, Manifest, encode};

/// The seeded random crate. Helpers may use it; solutions may not, as no judge has it.
const HELPER_CRATE: &str = "fastrand";

pub struct Crates {
    pub rustc: PathBuf,
    /// Each comes after those that it depends on.
    pub all: Vec<Manifest>,
    pub for_solutions: Vec<Dependency>,
    pub for_helpers: Vec<Dependency>,
    pub links_statically: bool,
    /// Changes when the compiler, a manifest or one of Cargo's builds does.
    pub stamp: String,
}
encode!(struct Crates { rustc, all, for_solutions, for_helpers, links_statically, stamp });

impl Crates {
    pub fn load(cargo: &Cargo, console: &Console) -> Result<Self> {
        let workspace = cargo.workspace;
        let record = workspace.cache.join("crate-graph");
        match Self::from_file(&record).filter(|known| known.stamp == known.stamp_now(workspace)) {
            // If Cargo builds a local crate, only Cargo knows when that has changed.
            Some(known)
                if known.all.iter().any(|package| package.is_local && package.file.is_some()) => {}
            Some(known) => return Ok(known),
            None => console.notice(
                "Building the crates in Cargo.toml (on the first run, and after they change)...",
            ),
        }
        let mut crates = Self::build(cargo)?;
        crates.stamp = crates.stamp_now(workspace);
        disk::publish(&record, &crates.to_bytes())?;
        Ok(crates)
    }

    /// The crates behind these dependencies, directly or not, in the order of [`Self::all`].
    pub fn closure(&self, dependencies: &[Dependency]) -> BTreeSet<usize> {
        let mut needed: BTreeSet<_> =
            dependencies.iter().map(|dependency| dependency.index).collect();
        for index in (0..self.all.len()).rev() {
            if needed.contains(&index) {
                needed
                    .extend(self.all[index].dependencies.iter().map(|dependency| dependency.index));
            }
        }
        needed
    }

    /// For a canonical path: whether it is the user's own code, and not std's or a published crate's.
    pub fn is_users_file(&self, file: &Path) -> bool {
        let sysroot = self.rustc.ancestors().nth(2).and_then(|folder| folder.canonicalize().ok());
        let published =
            self.all.iter().filter(|package| !package.is_local).map(|package| &package.folder);
        !published.chain(&sysroot).any(|folder| file.starts_with(folder))
    }

    fn build(cargo: &Cargo) -> Result<Self> {
        let rustc = cargo.rustc()?;
        let metadata = cargo.metadata()?;
        let root = Described::find(&metadata, &metadata["resolve"]["root"])
            .context("Cargo.toml has no [package]")?;
        let helper = root.edges(false).find(|(name, _)| *name == HELPER_CRATE);
        let mut packages = Vec::new();
        root.visit_dependencies_first(&mut packages);
        if let Some((_, helper)) = helper {
            helper.visit_dependencies_first(&mut packages);
        }
        let built = build_with_cargo(cargo, &rustc, root, &packages)?;

        let local: Vec<_> = packages
            .iter()
            .filter(|package| package.is_local())
            .map(|package| package.manifest)
            .collect();
        // The metadata also has what only the tools' features turn on, which was not built.
        packages.retain(|package| {
            package.library().is_some()
                && (package.is_local() || built.artifact(package.id).is_some())
        });
        let dependency = |(name, wanted): (&str, Described)| {
            let index = packages.iter().position(|package| package.id == wanted.id)?;
            Some(Dependency { name: name.into(), index })
        };
        let dependencies =
            |package: Described| package.edges(true).filter_map(dependency).collect::<Vec<_>>();
        let manifest =
            |package: &Described| package.to_manifest(dependencies(*package), &built, &local);
        let all: Vec<_> = packages.iter().filter_map(manifest).collect();
        let has_native_code = built.0.iter().any(|message| !message["linked_libs"].is_empty());
        let links_statically = !has_native_code && cargo.has_static_libc();
        let mut for_solutions = dependencies(root);
        let own = all.iter().find(|package| package.id == root.id);
        for_solutions.extend(own.and_then(|own| dependency((&own.name, root))));
        let mut for_helpers = for_solutions.clone();
        for_helpers.extend(helper.and_then(dependency));
        Ok(Self { rustc, all, for_solutions, for_helpers, links_statically, stamp: String::new() })
    }

    fn stamp_now(&self, workspace: &Workspace) -> String {
        let own = ["Cargo.toml", "Cargo.lock", "rust-toolchain.toml"]
            .map(|name| workspace.root.join(name));
        let local = self
            .all
            .iter()
            .filter(|package| package.is_local)
            .map(|package| package.folder.join("Cargo.toml"));
        let manifests: Vec<_> = own.into_iter().chain(local).map(hash_of_file).collect();
        let modified = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        let builds =
            self.all.iter().filter_map(|package| package.file.as_deref()).chain([&*self.rustc]);
        let builds: Vec<_> = builds.map(|file| (file, modified(file))).collect();
        digest((&workspace.root, manifests, workspace.root.join("src/lib.rs").exists(), builds))
    }
}

/// Cargo builds what is published or more than plain source, and all that is behind that.
fn build_with_cargo(
    cargo: &Cargo,
    rustc: &Path,
    root: Described,
    packages: &[Described],
) -> Result<Built> {
    let mut local = Vec::new();
    let mut published = Vec::new();
    let mut covered = Vec::<Described>::new();
    for package in packages.iter().rev().filter(|package| package.id != root.id) {
        let needs_cargo =
            !package.is_local() || package.target(&["custom-build", "proc-macro"]).is_some();
        let is_direct = root.node["dependencies"].contains(package.id);
        if needs_cargo && (is_direct || covered.iter().all(|other| other.id != package.id)) {
            if package.is_local() {
                local.push(package.id);
            } else {
                published.push(package.id);
            }
            package.visit_dependencies_first(&mut covered);
        }
    }
    // Cargo looks for the others among the dependencies of a local one, if it is given both.
    let mut built = Built::default();
    for ids in [local, published].iter().filter(|ids| !ids.is_empty()) {
        built.0.extend(cargo.build_libraries(ids, rustc)?.0);
    }
    Ok(built)
}

/// What `cargo metadata` says about one package.
#[derive(Clone, Copy)]
struct Described<'a> {
    metadata: &'a JsonValue,
    id: &'a str,
    manifest: &'a JsonValue,
    node: &'a JsonValue,
}

impl<'a> Described<'a> {
    fn find(metadata: &'a JsonValue, id: &'a JsonValue) -> Option<Self> {
        let own = |list: &'a JsonValue| list.members().find(|member| member["id"] == *id);
        let manifest = own(&metadata["packages"])?;
        let node = own(&metadata["resolve"]["nodes"])?;
        Some(Self { metadata, id: id.as_str()?, manifest, node })
    }

    /// Whether it is a path dependency, and not one from a registry or a repository.
    fn is_local(self) -> bool {
        self.manifest["source"].is_null()
    }

    fn target(self, kinds: &[&str]) -> Option<&'a JsonValue> {
        self.manifest["targets"]
            .members()
            .find(|target| kinds.iter().any(|&kind| target["kind"].contains(kind)))
    }

    fn library(self) -> Option<&'a JsonValue> {
        self.target(&["lib", "rlib", "proc-macro"])
    }

    /// Returns its dependencies, with the names that its code has for them. With `are_normal`
    /// false, returns those of its tests and build script.
    fn edges(self, are_normal: bool) -> impl Iterator<Item = (&'a str, Self)> {
        let is_wanted = move |edge: &&JsonValue| {
            edge["dep_kinds"].members().any(|kind| kind["kind"].is_null()) == are_normal
        };
        let edges = self.node["deps"].members().filter(is_wanted);
        edges.filter_map(move |edge| {
            Some((edge["name"].as_str()?, Self::find(self.metadata, &edge["pkg"])?))
        })
    }

    fn visit_dependencies_first(self, visited: &mut Vec<Self>) {
        if visited.iter().all(|other| other.id != self.id) {
            for (_, dependency) in self.edges(true) {
                dependency.visit_dependencies_first(visited);
            }
            visited.push(self);
        }
    }

    /// Returns the features that the user's own manifests ask for, beyond the default ones.
    fn extra_features(self, local: &[&JsonValue]) -> Vec<String> {
        let mut defaults = vec!["default".to_owned()];
        for _ in self.manifest["features"].entries() {
            let implied =
                defaults.iter().flat_map(|feature| texts(&self.manifest["features"][feature]));
            defaults
                .extend(implied.filter(|feature| !defaults.contains(feature)).collect::<Vec<_>>());
        }
        let wishes = local.iter().flat_map(|manifest| manifest["dependencies"].members());
        let asked = wishes
            .filter(|wish| wish["name"] == self.manifest["name"])
            .flat_map(|wish| texts(&wish["features"]));
        asked.filter(|feature| !defaults.contains(feature)).collect()
    }

    fn to_manifest(
        self,
        dependencies: Vec<Dependency>,
        built: &Built,
        local: &[&JsonValue],
    ) -> Option<Manifest> {
        let manifest = self.manifest;
        let library = self.library()?;
        let script = built.script(self.id);
        let features = texts(&built.artifact(self.id).unwrap_or(self.node)["features"]);
        let features = features.iter().map(|name| format!("feature=\"{name}\""));
        let obstacle = if library["kind"].contains("proc-macro") {
            Some("it is a procedural macro, which runs inside the compiler")
        } else {
            (!script["linked_libs"].is_empty()).then_some("it links native code")
        };
        Some(Manifest {
            id: self.id.into(),
            name: text(&library["name"]).replace('-', "_"),
            title: text(&manifest["name"]),
            version: text(&manifest["version"]),
            edition: text(&library["edition"]),
            source: text(&library["src_path"]).into(),
            folder: Path::new(&text(&manifest["manifest_path"])).with_file_name(""),
            is_local: self.is_local(),
            is_on_judge: false,
            licence: manifest["license"].as_str().map(String::from),
            authors: texts(&manifest["authors"]),
            cfgs: features.chain(texts(&script["cfgs"])).collect(),
            extra_features: self.extra_features(local),
            dependencies,
            file: built.file(self.id),
            obstacle: obstacle.map(String::from),
        })
    }
}
