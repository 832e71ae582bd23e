//! Has Cargo build the crates that solutions may use, and remembers where they are.

use super::cache::{digest, read_record, strings};
use crate::process::{Invocation, Runner};
use crate::report::Console;
use crate::scratch::Scratch;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The seeded random crate. Generators may use it; solutions may not, as no judge has it.
const HELPER_CRATE: &str = "fastrand";

pub struct Library {
    pub name: String,
    pub file: PathBuf,
    /// Where Cargo keeps its source.
    pub package: PathBuf,
    pub features: Vec<String>,
    pub is_for_helpers: bool,
    /// Not merely a dependency of another library.
    is_direct: bool,
}

pub struct Libraries {
    /// The compiler that built them, not rustup's proxy for it.
    pub rustc: PathBuf,
    pub all: Vec<Library>,
    /// Changes when the compiler or any library does.
    pub stamp: String,
}

impl Libraries {
    pub fn load(
        workspace: &Workspace,
        scratch: &Scratch,
        console: &Console,
        runner: &mut Runner,
    ) -> Result<Self> {
        let record_file = workspace.home.join("libraries.json");
        let mut record = read_record(&record_file);
        let libraries = Self::from_record(&record);
        let is_unchanged =
            record["settings"] == settings(workspace) && record["stamp"] == libraries.stamp;
        if is_unchanged && record["has_local_crate"] == false {
            return Ok(libraries);
        }
        if !is_unchanged {
            console.notice(
                "Building the crates in Cargo.toml (on the first run, and after they change)...",
            );
        }
        record = build(workspace, runner)?;
        let libraries = Self::from_record(&record);
        record["settings"] = settings(workspace).into();
        record["stamp"] = libraries.stamp.clone().into();
        scratch.publish(&record_file, record.to_string().as_bytes())?;
        Ok(libraries)
    }

    pub fn direct(&self) -> impl Iterator<Item = &Library> {
        self.all.iter().filter(|library| library.is_direct)
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.all
            .iter()
            .filter_map(|library| library.file.parent())
            .collect::<BTreeSet<_>>()
            .into_iter()
    }

    fn from_record(record: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let library = |entry: &Value| Library {
            name: text(&entry["name"]),
            file: text(&entry["file"]).into(),
            package: Path::new(&text(&entry["manifest"])).with_file_name(""),
            features: strings(&entry["features"]),
            is_for_helpers: entry["name"] == HELPER_CRATE && entry["in_manifest"] == false,
            is_direct: entry["name"] == HELPER_CRATE || entry["in_manifest"] == true,
        };
        let all: Vec<_> =
            record["libraries"].as_array().into_iter().flatten().map(library).collect();
        let rustc = PathBuf::from(text(&record["rustc"]));
        let files = all.iter().map(|library| &library.file).chain([&rustc]);
        let stamp = digest(
            files
                .map(|file| (file, fs::metadata(file).and_then(|file| file.modified()).ok()))
                .collect::<Vec<_>>(),
        );
        Self { rustc, all, stamp }
    }
}

/// Builds a package of the workspace with the tools' profile, and returns its executable.
pub fn build_tool(
    workspace: &Workspace,
    console: &Console,
    runner: &mut Runner,
    package: &str,
) -> Result<PathBuf> {
    if !workspace.target.join("tools").join(package).exists() {
        console.notice(&format!("Building scripts/{package} (the first time only)..."));
    }
    let artifacts = cargo_build(
        workspace,
        runner,
        &["--profile=tools".into(), format!("--package={package}")],
    )?;
    let executable = artifacts.iter().find_map(|artifact| artifact["executable"].as_str());
    executable
        .map(PathBuf::from)
        .with_context(|| format!("Cargo built no executable for {package}"))
}

fn settings(workspace: &Workspace) -> String {
    let files = ["Cargo.toml", "Cargo.lock", "rust-toolchain.toml"]
        .map(|name| fs::read(workspace.root.join(name)).ok());
    digest((files, ["RUSTUP_TOOLCHAIN", "RUSTC"].map(env::var_os)))
}

fn build(workspace: &Workspace, runner: &mut Runner) -> Result<Value> {
    let rustc = Invocation::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let sysroot = output_of(rustc.arg("--print=sysroot"), workspace, runner)?;
    let tree = Invocation::new("cargo").args([
        "tree",
        "--depth=1",
        "--edges=normal",
        "--prefix=none",
        "--format={lib} {p}",
        "--color=never",
    ]);
    let tree = output_of(tree, workspace, runner)?;
    // Each line after the workspace's own is `crate package v1.2.3`, then any path in brackets.
    let dependencies: Vec<_> = tree
        .lines()
        .skip(1)
        .filter_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
            [name, package, version, ..] => Some((name, package, version.trim_start_matches('v'))),
            _ => None,
        })
        .collect();

    let mut arguments = vec!["--release".into(), format!("--package={HELPER_CRATE}")];
    arguments.extend(
        dependencies.iter().map(|(_, package, version)| format!("--package={package}@{version}")),
    );
    let artifacts = cargo_build(workspace, runner, &arguments)?;
    let libraries = artifacts.iter().filter(|artifact| artifact["target"]["kind"][0] != "custom-build").map(|artifact| {
        let (name, id) = (&artifact["target"]["name"], artifact["package_id"].as_str().unwrap_or_default());
        // The copy in `deps` has a hash in its name; the one above it is overwritten by other builds.
        let files: Vec<String> = strings(&artifact["filenames"]);
        let file = files.iter().find(|file| file.ends_with(".rmeta")).map(|file| file.replace(".rmeta", ".rlib")).or(files.first().cloned());
        let in_manifest = dependencies.iter().any(|(wanted, _, version)| name == wanted && id.ends_with(version));
        json!({ "name": name, "file": file, "manifest": artifact["manifest_path"], "features": artifact["features"], "in_manifest": in_manifest })
    });
    let mut libraries: Vec<_> = libraries.collect();
    libraries.sort_by_key(|library| library["file"].to_string());
    // Only Cargo knows when a crate at a local path has changed, so it is asked on every run.
    let has_local_crate = artifacts
        .iter()
        .any(|artifact| artifact["package_id"].as_str().is_some_and(|id| id.starts_with("path+")));
    Ok(
        json!({ "rustc": format!("{}/bin/rustc", sysroot.trim_end()), "libraries": libraries, "has_local_crate": has_local_crate }),
    )
}

fn cargo_build(
    workspace: &Workspace,
    runner: &mut Runner,
    arguments: &[String],
) -> Result<Vec<Value>> {
    let cargo = Invocation::new("cargo").args([
        "build",
        "--quiet",
        "--color=never",
        "--message-format=json-render-diagnostics",
        "--target-dir",
    ]);
    let messages = output_of(cargo.arg(&workspace.target).args(arguments), workspace, runner)?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    Ok(messages.filter(|message| message["reason"] == "compiler-artifact").collect())
}

fn output_of(invocation: Invocation, workspace: &Workspace, runner: &mut Runner) -> Result<String> {
    let tool = invocation.0[0].display().to_string();
    let result = runner
        .run_tool(invocation, &workspace.root)
        .context("Rust is needed: install it with rustup (https://rustup.rs)")?;
    ensure!(result.succeeded, "{tool} failed:\n{}", result.stderr.trim_end());
    Ok(result.stdout)
}
