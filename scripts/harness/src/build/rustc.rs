//! Calls rustc and reads what it says.

use super::libraries::Library;
use super::{Builder, Built, Mode, Recipe, readable_copy};
use crate::process::{Invocation, Runner};
use anyhow::Result;
use serde_json::Value;
use std::ffi::OsString;
use std::path::Path;

const WORKSPACE_EDITION: &str = "2024";

impl Builder<'_> {
    pub(super) fn rust(
        &self,
        runner: &mut Runner,
        source: &Path,
        text: Option<&[u8]>,
        mode: Mode,
        offers: impl Fn(&Library) -> bool,
    ) -> Result<Built> {
        let offered: Vec<_> = self.libraries.direct().filter(|library| offers(library)).collect();
        let copy = readable_copy(source)?;
        let recipe = Recipe {
            source,
            substitute: text.or(copy.as_deref()),
            compiler: self.rustc(mode, &offered),
        };
        self.cached(&recipe, |input, artifact| {
            // --emit's own `kind=path` form cannot take a path with a comma.
            let folder = artifact.executable.parent().unwrap_or(Path::new("."));
            let call = recipe
                .compiler
                .clone()
                .arg(input)
                .args(["--emit=link,dep-info", "--out-dir"])
                .arg(folder);
            let rename =
                joined([input.as_ref(), "=".as_ref(), self.workspace.relative(source).as_ref()]);
            let call = if recipe.substitute.is_some() {
                call.arg("--remap-path-prefix").arg(rename)
            } else {
                call
            };
            let result = runner.run_tool(call, &self.workspace.root)?;

            let messages: Vec<Value> =
                result.stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
            if !result.succeeded {
                let errors = errors(&messages);
                return Ok(Err(if errors.is_empty() { vec![result.stderr] } else { errors }));
            }
            let unused: Vec<_> = messages
                .iter()
                .filter_map(|message| message["unused_extern_names"].as_array())
                .flatten()
                .collect();
            Ok(Ok(offered
                .iter()
                .map(|library| library.name.clone())
                .filter(|name| !unused.iter().any(|unused| *unused == name))
                .collect()))
        })
    }

    fn rustc(&self, mode: Mode, offered: &[&Library]) -> Invocation {
        let mut call = Invocation::new(&self.libraries.rustc)
            .args(["--crate-name", super::cache::PROGRAM, "-Copt-level=3", "-Cstrip=debuginfo"])
            .args([
                "--error-format=json",
                "--json=unused-externs-silent",
                "--force-warn=unused-crate-dependencies",
            ]);
        call = match mode {
            Mode::Checked => call.args(["--edition", WORKSPACE_EDITION, "-Coverflow-checks=on"]),
            Mode::AsJudge(judge) => call
                .args(["--edition", judge.edition])
                .args(judge.cfg.map(|cfg| format!("--cfg={cfg}"))),
        };
        for library in offered {
            call = call.arg("--extern").arg(joined([
                library.name.as_ref(),
                "=".as_ref(),
                library.file.as_ref(),
            ]));
        }
        call.args(
            self.libraries
                .folders()
                .map(|folder| joined(["-Ldependency=".as_ref(), folder.as_ref()])),
        )
    }
}

fn joined<const N: usize>(parts: [&std::ffi::OsStr; N]) -> OsString {
    parts.into_iter().collect()
}

/// Warnings are left to the editor: on half-written code they would push the error off the screen.
fn errors(messages: &[Value]) -> Vec<String> {
    let is_error = |message: &&Value| {
        message["level"] == "error"
            && !message["message"].as_str().is_some_and(|text| text.starts_with("aborting due to"))
    };
    messages
        .iter()
        .filter(is_error)
        .filter_map(|message| message["rendered"].as_str().map(String::from))
        .collect()
}
