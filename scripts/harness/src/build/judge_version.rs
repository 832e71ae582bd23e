//! Looks for what a judge's older compiler would refuse. Nothing is ever downloaded for it.

use super::cargo::{Cargo, rustup_tool};
use super::diagnostics::{Diagnostic, Diagnostics};
use super::rustc::pair;
use super::user_libraries::Externs;
use super::{Builder, Unit, locates_tools};
use crate::base::disk;
use crate::process::Invocation;
use anyhow::Result;
use std::path::{Path, PathBuf};

const CLIPPY_LINT: &str = "clippy::incompatible_msrv";

pub struct VersionCheck {
    pub version: &'static str,
    pub method: Method,
    pub findings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// The judge's own version of rustc.
    Compiler,
    /// It knows new functions and types, but not new syntax or impls.
    Clippy,
    Unavailable,
}

impl Builder<'_> {
    /// For a unit that has its own text.
    pub fn check_version(&self, unit: &Unit, version: &'static str) -> Result<VersionCheck> {
        if let Some(call) =
            self.installed_rustc(version).and_then(|rustc| self.with_own_builds(unit, &rustc))
            && let Some(said) = self.diagnose(call, unit)?
        {
            return Ok(VersionCheck {
                version,
                method: Method::Compiler,
                findings: said.into_errors(),
            });
        }
        let settings = self.scratch.unique_path("clippy");
        disk::publish(&settings.join("clippy.toml"), format!("msrv = \"{version}\"").as_bytes())?;
        let clippy = Invocation::new(self.crates.rustc.with_file_name("clippy-driver"))
            .env("CLIPPY_CONF_DIR", settings)
            .args(["--cap-lints=allow", "--force-warn", CLIPPY_LINT]);
        let Some(said) = self.diagnose(
            self.with_crates(
                clippy,
                Externs { dependencies: &unit.dependencies, own: &Default::default() },
            ),
            unit,
        )?
        else {
            return Ok(VersionCheck { version, method: Method::Unavailable, findings: Vec::new() });
        };
        let findings =
            said.all.into_iter().filter(|it| it.code.as_deref() == Some(CLIPPY_LINT)).collect();
        Ok(VersionCheck { version, method: Method::Clippy, findings })
    }

    fn installed_rustc(&self, version: &str) -> Option<PathBuf> {
        let rustup = |arguments: &[&str]| {
            let call = rustup_tool("rustup").env("RUSTUP_AUTO_INSTALL", "0").args(arguments);
            // Away from rust-toolchain.toml, which is beside the point here.
            let result = self.pool.runner().ok()?.run_tool(call, Path::new("/"), &[]).ok()?;
            result.succeeded.then_some(result.stdout)
        };
        let installed = rustup(&["toolchain", "list"])?;
        let mut names = installed.lines().filter_map(|line| line.split(' ').next());
        let name = names.find(|name| {
            name.strip_prefix(version).is_some_and(|rest| rest.starts_with(['.', '-']))
        })?;
        Some(rustup(&["which", "--toolchain", name, "rustc"])?.trim_end().into())
    }

    /// A compiler cannot read another's builds of the judge's crates, so it makes its own.
    fn with_own_builds(&self, unit: &Unit, rustc: &Path) -> Option<Invocation> {
        let mut call = Invocation::new(rustc);
        let ids: Vec<_> =
            unit.dependencies.iter().map(|it| &*self.crates.all[it.index].id).collect();
        if ids.is_empty() {
            return Some(call);
        }
        self.console.progress("building the judge's crates with its own compiler");
        let built = Cargo { workspace: self.workspace, pool: self.pool }
            .build_libraries(&ids, rustc)
            .ok()?;
        for (dependency, id) in unit.dependencies.iter().zip(ids) {
            let file = &built.artifact(id)?.file;
            call = call
                .arg("--extern")
                .arg(pair(&dependency.name, file))
                .arg(pair("-Ldependency", file.parent()?));
        }
        Some(call)
    }

    /// None if the tool cannot be run.
    fn diagnose(&self, call: Invocation, unit: &Unit) -> Result<Option<Diagnostics>> {
        let mut runner = self.pool.runner()?;
        let call = call.inheriting(locates_tools).args(unit.profile.flags());
        let call = call.args([
            "--edition",
            unit.profile.edition,
            "--error-format=json",
            "--emit=metadata",
            "-",
        ]);
        let folder = runner.empty_folder("cwd")?;
        let Ok(result) = runner.run_tool(call, &folder, unit.text.unwrap_or_default()) else {
            return Ok(None);
        };
        let said = Diagnostics::parse(&result.stderr);
        Ok((result.succeeded || said.errors().any(|error| error.line.is_some())).then_some(said))
    }
}
