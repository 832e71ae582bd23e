//! Calls Cargo, and reads its answers into typed data.

use crate::problem::workspace::Workspace;
use crate::process::{Invocation, Pool};
use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use std::path::{Path, PathBuf};

pub struct Cargo<'a> {
    pub workspace: &'a Workspace,
    pub pool: &'a Pool<'a>,
}

/// From `cargo metadata`.
pub struct Metadata {
    pub packages: Vec<Package>,
    pub root_id: String,
}

pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub folder: PathBuf,
    /// At a path, and not from a registry or a repository.
    pub is_local: bool,
    pub licence: Option<String>,
    pub authors: Vec<String>,
    pub library: Option<Library>,
    pub has_build_script: bool,
    pub features: Vec<String>,
    /// Those that it has unless they are turned off.
    pub default_features: Vec<String>,
    /// For each of its dependencies, the features that it asks for by name.
    pub asked_features: Vec<(String, Vec<String>)>,
    pub edges: Vec<Edge>,
}

pub struct Library {
    pub name: String,
    pub source: PathBuf,
    pub edition: String,
    pub is_procedural_macro: bool,
}

pub struct Edge {
    /// What the dependent's code calls it.
    pub name: String,
    pub id: String,
    /// Not only for tests or a build script.
    pub is_normal: bool,
}

/// From `cargo build`.
#[derive(Default)]
pub struct Built {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<ScriptOutput>,
}

pub struct Artifact {
    pub id: String,
    pub file: PathBuf,
    pub features: Vec<String>,
    /// Cargo builds a second, unoptimised copy of a crate that a procedural macro uses too.
    pub is_optimised: bool,
}

pub struct ScriptOutput {
    pub id: String,
    pub cfgs: Vec<String>,
    pub links_native_code: bool,
}

impl Cargo<'_> {
    /// The compiler that Cargo uses here, not rustup's proxy for it.
    pub fn rustc(&self) -> Result<PathBuf> {
        let sysroot = self.output_of(rustup_tool("rustc").arg("--print=sysroot"))?;
        Ok(Path::new(sysroot.trim_end()).join("bin/rustc"))
    }

    pub fn metadata(&self) -> Result<Metadata> {
        let arguments = ["metadata", "--format-version=1", "--filter-platform=host-tuple"];
        let json = jzon::parse(&self.output_of(rustup_tool("cargo").args(arguments))?)?;
        let package = |node: &JsonValue| {
            let manifest =
                json["packages"].members().find(|package| package["id"] == node["id"])?;
            Some(Package::from_json(manifest, node))
        };
        Ok(Metadata {
            packages: json["resolve"]["nodes"].members().filter_map(package).collect(),
            root_id: text(&json["resolve"]["root"]),
        })
    }

    pub fn build_libraries(&self, ids: &[&str], rustc: &Path) -> Result<Built> {
        let call =
            build(self.workspace).args(["--lib", "--profile=libraries", "--ignore-rust-version"]);
        let call = call.args(ids.iter().map(|id| format!("--package={id}"))).env("RUSTC", rustc);
        Ok(Built::parse(&self.output_of(call)?))
    }

    /// Builds a package of the workspace with the tools' profile, and returns its executable.
    pub fn build_tool(&self, package: &str, is_urgent: bool) -> Result<PathBuf> {
        let mut call = build(self.workspace).args(["--profile=tools", "--package", package]);
        if !is_urgent {
            let cargo = std::mem::replace(&mut call.program, "nice".into());
            call.arguments.splice(..0, ["-n".into(), "19".into(), cargo]);
        }
        let last = Built::parse(&self.output_of(call)?).artifacts.pop();
        Ok(last.with_context(|| format!("Cargo built nothing for {package}"))?.file)
    }

    /// Whether the linker has the C library in the form that a static program needs.
    pub fn has_static_libc(&self) -> bool {
        let found = self.output_of(rustup_tool("cc").arg("-print-file-name=libc.a"));
        cfg!(target_env = "gnu") && found.is_ok_and(|path| Path::new(path.trim_end()).is_absolute())
    }

    fn output_of(&self, call: Invocation) -> Result<String> {
        let tool = call.program.display().to_string();
        let result = self.pool.runner()?.run_tool(call, &self.workspace.root, &[]);
        let result = result.with_context(|| format!("{tool} is needed (https://rustup.rs)"))?;
        ensure!(result.succeeded, "{tool} failed:\n{}", result.stderr.trim_end());
        Ok(result.stdout)
    }
}

/// For this machine, whatever `[build] target` says in a Cargo configuration.
fn build(workspace: &Workspace) -> Invocation {
    let arguments = ["build", "--quiet", "--message-format=json-render-diagnostics"];
    let call = rustup_tool("cargo").args(arguments).arg("--target=host-tuple");
    call.arg("--target-dir").arg(&workspace.target)
}

/// These need the caller's proxies and folders, but not what picks another compiler or other flags.
pub fn rustup_tool(name: &str) -> Invocation {
    let is_harmless = |name: &str| {
        let sways_the_build = [
            "RUSTUP_TOOLCHAIN",
            "RUSTC",
            "RUSTC_BOOTSTRAP",
            "CARGO_BUILD_RUSTC",
            "CARGO_BUILD_TARGET",
        ];
        !sways_the_build.contains(&name) && !name.starts_with("CARGO_PROFILE_")
    };
    let call = Invocation::new(name).inheriting(is_harmless);
    call.env("CARGO_ENCODED_RUSTFLAGS", "").env("CARGO_TERM_COLOR", "never")
}

impl Package {
    fn from_json(manifest: &JsonValue, node: &JsonValue) -> Self {
        let target = |kinds: &[&str]| {
            let is_wanted =
                |target: &&JsonValue| kinds.iter().any(|&kind| target["kind"].contains(kind));
            manifest["targets"].members().find(is_wanted)
        };
        let library = target(&["lib", "rlib", "proc-macro"]).map(|target| Library {
            name: text(&target["name"]).replace('-', "_"),
            source: text(&target["src_path"]).into(),
            edition: text(&target["edition"]),
            is_procedural_macro: target["kind"].contains("proc-macro"),
        });
        let edge = |dependency: &JsonValue| Edge {
            name: text(&dependency["name"]),
            id: text(&dependency["pkg"]),
            is_normal: dependency["dep_kinds"].members().any(|kind| kind["kind"].is_null()),
        };
        let mut default_features = vec!["default".to_owned()];
        let mut next = 0;
        while let Some(feature) = default_features.get(next) {
            let mut implied = texts(&manifest["features"][feature]);
            implied.retain(|feature| !default_features.contains(feature));
            default_features.append(&mut implied);
            next += 1;
        }
        let asked =
            |dependency: &JsonValue| (text(&dependency["name"]), texts(&dependency["features"]));
        Self {
            default_features,
            asked_features: manifest["dependencies"].members().map(asked).collect(),
            id: text(&manifest["id"]),
            name: text(&manifest["name"]),
            version: text(&manifest["version"]),
            folder: Path::new(&text(&manifest["manifest_path"])).with_file_name(""),
            is_local: manifest["source"].is_null(),
            licence: manifest["license"].as_str().map(String::from),
            authors: texts(&manifest["authors"]),
            library,
            has_build_script: target(&["custom-build"]).is_some(),
            features: texts(&node["features"]),
            edges: node["deps"].members().map(edge).collect(),
        }
    }
}

impl Built {
    fn parse(messages: &str) -> Self {
        let mut built = Self::default();
        for message in messages.lines().filter_map(|line| jzon::parse(line).ok()) {
            let id = text(&message["package_id"]);
            if message["reason"] == "build-script-executed" {
                let links_native_code = !message["linked_libs"].is_empty();
                built.scripts.push(ScriptOutput {
                    id,
                    cfgs: texts(&message["cfgs"]),
                    links_native_code,
                });
            } else if message["reason"] == "compiler-artifact"
                && !message["target"]["kind"].contains("custom-build")
            {
                // The copy in `deps` has a hash in its name; the one above it is overwritten by
                // other builds.
                let files = texts(&message["filenames"]);
                let beside_metadata = files.iter().find_map(|file| file.strip_suffix(".rmeta"));
                let file = beside_metadata.map(|stem| format!("{stem}.rlib"));
                built.artifacts.push(Artifact {
                    id,
                    file: file.or(files.first().cloned()).unwrap_or_default().into(),
                    features: texts(&message["features"]),
                    is_optimised: message["profile"]["opt_level"] != "0",
                });
            }
        }
        built
    }

    pub fn artifact(&self, id: &str) -> Option<&Artifact> {
        self.artifacts.iter().filter(|it| it.id == id).max_by_key(|it| it.is_optimised)
    }
}

fn text(json: &JsonValue) -> String {
    json.as_str().unwrap_or_default().into()
}

pub(super) fn texts(json: &JsonValue) -> Vec<String> {
    json.members().map(text).collect()
}
