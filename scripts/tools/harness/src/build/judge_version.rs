//! Looks for what compiles and passes here, and may not on the judge. Nothing is downloaded for it.

use super::cargo::rustup_tool;
use super::diagnostics::Diagnostics;
use super::rustc::pair;
use super::user_libraries::Externs;
use super::{Builder, Diagnostic, Unit, locates_tools};
use crate::base::{Token, disk, tokens};
use crate::problem::Judge;
use crate::process::Invocation;
use anyhow::Result;
use std::path::{Path, PathBuf};

const TOO_NEW: &str = "clippy::incompatible_msrv";
const PARTIAL_IO: &str = "clippy::unused_io_amount";

#[derive(Default)]
pub struct Lints {
    pub has_clippy: bool,
    /// Whether the judge's own version of rustc found these. Clippy knows new functions and types,
    /// but not new syntax or impls.
    pub is_exact: bool,
    pub too_new: Vec<Diagnostic>,
    /// Whether the judge is sure to refuse those lines. A second-hand version may be out of date.
    pub is_surely_too_new: bool,
    /// Calls of `write` or `read` that may do only a part of their work.
    pub partial_io: Vec<Diagnostic>,
    /// The first line that uses what the judge's system lacks.
    pub unix_only: Option<usize>,
}

impl Builder<'_> {
    /// Lints the text to paste, which `unit` must hold.
    pub fn lint_for_judge(&self, unit: &Unit, judge: &Judge) -> Result<Lints> {
        let version = judge.rustc;
        let settings = self.scratch.unique_path("clippy");
        let msrv = version.map_or(String::new(), |version| format!("msrv = \"{version}\""));
        disk::publish(&settings.join("clippy.toml"), msrv.as_bytes())?;
        let clippy = Invocation::new(self.crates.rustc.with_file_name("clippy-driver"))
            .env("CLIPPY_CONF_DIR", settings)
            .args(["--cap-lints=allow", "--force-warn", TOO_NEW, "--force-warn", PARTIAL_IO]);
        let externs = &Externs::published(&unit.dependencies);
        let said = self.diagnose(self.with_crates(clippy, externs), unit);
        let mut lints = Lints { has_clippy: said.is_some(), ..Lints::default() };
        for found in said.unwrap_or_default().all {
            match found.code.as_deref() {
                Some(TOO_NEW) => lints.too_new.push(found),
                Some(PARTIAL_IO) => lints.partial_io.push(found),
                _ => {}
            }
        }
        let text = String::from_utf8_lossy(unit.text.unwrap_or_default());
        if judge.runs_windows {
            lints.unix_only = line_for_unix_only(&tokens(&text));
        }
        let own = version.and_then(|it| self.with_own_builds(unit, &self.installed_rustc(it)?));
        if let Some(said) = own.and_then(|call| self.diagnose(call, unit)) {
            lints.is_exact = true;
            lints.too_new = said.all.into_iter().filter(|it| it.is_error).collect();
        }
        // An older compiler may call the text's own function, where ours finds a new one in std.
        let is_defined_here = |found: &Diagnostic| {
            let name = found.snippet.as_ref().and_then(|call| call.split('(').next());
            !lints.is_exact && name.is_some_and(|name| text.contains(&format!("fn {name}(")))
        };
        lints.is_surely_too_new =
            judge.is_rustc_official && !lints.too_new.iter().all(is_defined_here);
        Ok(lints)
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
        let built = self.cargo.build_libraries(&ids, rustc).ok()?;
        for (dependency, id) in unit.dependencies.iter().zip(ids) {
            let file = &built.file(id)?;
            call = call.arg("--extern").arg(pair(&dependency.name, file));
            call = call.arg(pair("-Ldependency", file.parent()?));
        }
        Some(call)
    }

    /// Runs a compiler or a linter on the text. Returns None if it cannot be run.
    fn diagnose(&self, call: Invocation, unit: &Unit) -> Option<Diagnostics> {
        let call = call.inheriting(locates_tools).args(unit.profile.flags());
        let call = call.args(["--edition", unit.profile.edition]);
        let call = call.args(["--error-format=json", "--emit=metadata", "-"]);
        let (said, succeeded) = self.opinion(call, unit.text.unwrap_or_default()).ok()?;
        (succeeded || said.errors().any(|error| error.line.is_some())).then_some(said)
    }
}

/// The first line that names a module of `std::os` which Windows lacks.
fn line_for_unix_only(tokens: &[Token]) -> Option<usize> {
    let is_unix_only = |token: &&Token| ["unix", "fd", "linux"].contains(&token.text);
    let mut is_guarded = false;
    for (index, token) in tokens.iter().enumerate() {
        is_guarded |= token.text == "[" && is_a_cfg_for_the_system(&token.inside);
        let found = match &tokens[index..] {
            _ if is_guarded => None,
            [Token { text: "os", .. }, Token { text: "::", .. }, module, ..] => {
                module.inside.iter().chain([module]).find(is_unix_only).map(|it| it.line)
            }
            _ => line_for_unix_only(&token.inside),
        };
        if found.is_some() {
            return found;
        }
        // An attribute holds to the end of its item.
        is_guarded &= !["{", ";"].contains(&token.text);
    }
    None
}

fn is_a_cfg_for_the_system(tokens: &[Token]) -> bool {
    const WORDS: [&str; 4] = ["unix", "windows", "target_os", "target_family"];
    tokens.iter().any(|token| {
        let is_a_condition = ["cfg", "not", "any", "all"].contains(&tokens[0].text);
        is_a_condition && token.inside.iter().any(|it| WORDS.contains(&it.text))
            || is_a_cfg_for_the_system(&token.inside)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_windows_would_compile_counts_as_unix_only() {
        for (source, line) in [
            ("\nuse std::os::unix::io::FromRawFd;", Some(2)),
            ("use std::{fs::File,\nos::{raw,\nfd::FromRawFd}};", Some(3)),
            ("fn f() { let _: std :: os :: fd :: RawFd; }", Some(1)),
            ("#[cfg(unix)] fn a() {}\nuse std::os::unix;", Some(2)),
            ("let a = [unix];\nlet a = [f(unix), std::os::fd::g()];", Some(2)),
            (
                "// std::os::unix\n/* std::os::fd */\n/// std::os::fd\nfn f() { \"std::os::unix\"; }",
                None,
            ),
            ("#[cfg(unix)] use std::os::unix::io::FromRawFd;", None),
            ("#[cfg(not(target_os = \"windows\"))] #[inline] fn f() { use std::os::fd; }", None),
            ("use std::os::raw::c_int;", None),
        ] {
            assert_eq!(line_for_unix_only(&tokens(source)), line, "{source}");
        }
    }
}
