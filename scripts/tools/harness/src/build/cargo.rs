//! Calls Cargo.

use crate::problem::{Limits, Workspace};
use crate::process::{Invocation, Pool};
use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use std::path::{Path, PathBuf};

pub struct Cargo<'a> {
    pub workspace: &'a Workspace,
    pub pool: &'a Pool<'a>,
}

/// The messages of `cargo build`.
#[derive(Default)]
pub struct Built(pub Vec<JsonValue>);

impl Cargo<'_> {
    /// The compiler that Cargo uses here, not rustup's proxy for it.
    pub fn rustc(&self) -> Result<PathBuf> {
        let sysroot = self.output_of(rustup_tool("rustc").arg("--print=sysroot"))?;
        Ok(Path::new(sysroot.trim_end()).join("bin/rustc"))
    }

    pub fn metadata(&self) -> Result<JsonValue> {
        let arguments = ["metadata", "--format-version=1", "--filter-platform=host-tuple"];
        Ok(jzon::parse(&self.output_of(rustup_tool("cargo").args(arguments))?)?)
    }

    pub fn build_libraries(&self, ids: &[&str], rustc: &Path) -> Result<Built> {
        let call =
            build(self.workspace).args(["--lib", "--profile=libraries", "--ignore-rust-version"]);
        let call = call.args(ids.iter().map(|id| format!("--package={id}"))).env("RUSTC", rustc);
        Ok(Built::parse(&self.output_of(call)?))
    }

    /// Returns the executable.
    pub fn build_inliner(&self, is_urgent: bool) -> Result<PathBuf> {
        let mut call = build(self.workspace).args(["--profile=inliner", "--package", "bundle"]);
        if !is_urgent {
            let cargo = std::mem::replace(&mut call.program, "nice".into());
            call.arguments.splice(..0, ["-n".into(), "19".into(), cargo]);
        }
        let built = Built::parse(&self.output_of(call)?);
        let program = built.0.iter().rev().find_map(|message| message["executable"].as_str());
        Ok(program.context("Cargo did not build the inliner")?.into())
    }

    /// Whether the linker has the C library in the form that a static program needs.
    pub fn has_static_libc(&self) -> bool {
        let found = self.output_of(rustup_tool("cc").arg("-print-file-name=libc.a"));
        cfg!(target_env = "gnu") && found.is_ok_and(|path| Path::new(path.trim_end()).is_absolute())
    }

    fn output_of(&self, call: Invocation) -> Result<String> {
        let tool = call.program.display().to_string();
        let result = self.pool.runner()?.run_tool(call, Limits::CARGO, &self.workspace.root, &[]);
        let result = result.with_context(|| format!("{tool} is needed (https://rustup.rs)"))?;
        ensure!(result.succeeded, "{tool} failed:\n{}", result.stderr.trim_end());
        Ok(result.stdout)
    }
}

/// Builds for this machine, whatever `[build] target` says in a Cargo configuration.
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

impl Built {
    fn parse(messages: &str) -> Self {
        Self(messages.lines().flat_map(jzon::parse).collect())
    }

    /// Cargo builds a second, unoptimised copy of a crate that a procedural macro uses too.
    pub fn artifact(&self, id: &str) -> Option<&JsonValue> {
        let artifacts = self.about(id, "compiler-artifact");
        let libraries =
            artifacts.filter(|artifact| !artifact["target"]["kind"].contains("custom-build"));
        libraries.max_by_key(|artifact| artifact["profile"]["opt_level"] != "0")
    }

    /// The copy in `deps` has a hash in its name. The one above it is overwritten by other builds.
    pub fn file(&self, id: &str) -> Option<PathBuf> {
        let files = texts(&self.artifact(id)?["filenames"]);
        let in_deps =
            files.iter().find_map(|file| Some(format!("{}.rlib", file.strip_suffix(".rmeta")?)));
        in_deps.or(files.first().cloned()).map(PathBuf::from)
    }

    /// What its build script has said, or null.
    pub fn script(&self, id: &str) -> &JsonValue {
        self.about(id, "build-script-executed").next().unwrap_or(&JsonValue::Null)
    }

    fn about(&self, id: &str, reason: &str) -> impl Iterator<Item = &JsonValue> {
        self.0
            .iter()
            .filter(move |message| message["package_id"] == id && message["reason"] == reason)
    }
}

pub(super) fn text(json: &JsonValue) -> String {
    json.as_str().unwrap_or_default().into()
}

pub(super) fn texts(json: &JsonValue) -> Vec<String> {
    json.members().map(text).collect()
}
