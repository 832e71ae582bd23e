//! Describes some real crates, as the harness would. Nothing is built for it.

use super::Run;
use jzon::JsonValue;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use wire::{Dependency, Manifest};

const MANIFEST: &str = r#"
[package]
name = "solutions"

[lib]
path = "lib.rs"

[dependencies]
ac-library-rs = "0.2"
itertools = "0.14"
maplit = "1"
proconio = { version = "0.5", features = ["derive"] }
rand = "0.8"
superslice = "1"
"#;

/// A place for the solution, with its dependencies, and then each crate after those that it needs.
pub static PACKAGES: LazyLock<Vec<Manifest>> = LazyLock::new(|| {
    let metadata = metadata();
    let mut packages = vec![Manifest::default()];
    packages[0].dependencies =
        add_dependencies(&metadata, &metadata["resolve"]["root"], &mut packages);
    packages
});

/// The versions are those that the workspace has locked.
fn metadata() -> JsonValue {
    let folder = tempfile::tempdir().unwrap();
    let lock = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../Cargo.lock");
    fs::copy(lock, folder.path().join("Cargo.lock")).unwrap();
    fs::write(folder.path().join("Cargo.toml"), MANIFEST).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--filter-platform=host-tuple"]);
    jzon::parse(&Run::of(cargo.current_dir(&folder)).exits(0).stdout).unwrap()
}

fn add_dependencies(
    metadata: &JsonValue,
    id: &JsonValue,
    packages: &mut Vec<Manifest>,
) -> Vec<Dependency> {
    let mut dependencies = Vec::new();
    for edge in with_id(&metadata["resolve"]["nodes"], id)["deps"].members() {
        if edge["dep_kinds"].members().any(|kind| kind["kind"].is_null()) {
            let index = add(metadata, &edge["pkg"], packages);
            dependencies.push(Dependency { name: edge["name"].to_string(), index });
        }
    }
    dependencies
}

/// Returns its index.
fn add(metadata: &JsonValue, id: &JsonValue, packages: &mut Vec<Manifest>) -> usize {
    if let Some(index) = packages.iter().position(|package| *id == package.id) {
        return index;
    }
    let dependencies = add_dependencies(metadata, id, packages);
    let package = with_id(&metadata["packages"], id);
    let library = &package["targets"][0];
    let features = with_id(&metadata["resolve"]["nodes"], id)["features"].members();
    packages.push(Manifest {
        id: id.to_string(),
        name: library["name"].to_string(),
        title: package["name"].to_string(),
        version: package["version"].to_string(),
        edition: library["edition"].to_string(),
        source: library["src_path"].to_string().into(),
        folder: Path::new(&package["manifest_path"].to_string()).with_file_name(""),
        licence: package["license"].as_str().map(String::from),
        authors: package["authors"].members().map(JsonValue::to_string).collect(),
        cfgs: features.map(|name| format!("feature=\"{name}\"")).collect(),
        dependencies,
        obstacle: library["kind"].contains("proc-macro").then(|| "it is a macro".into()),
        ..Manifest::default()
    });
    packages.len() - 1
}

fn with_id<'a>(list: &'a JsonValue, id: &JsonValue) -> &'a JsonValue {
    list.members().find(|member| member["id"] == *id).unwrap()
}
