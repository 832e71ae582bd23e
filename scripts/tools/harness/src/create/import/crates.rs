//! Finds the crates that imported solutions use and the workspace lacks.

use crate::base::{Token, files, shell_word};
use crate::problem::{ATCODER, Workspace, judge_crates, name_in_code};
use anyhow::{Result, anyhow};
use std::collections::{BTreeMap, BTreeSet};
use toml_span::Value;

pub struct WantedCrates {
    /// By the name that code has for a crate: what `cargo add` takes for it, if it is published.
    known: BTreeMap<String, Option<String>>,
    in_workspace: BTreeSet<String>,
    used: BTreeSet<String>,
}

impl WantedCrates {
    pub fn lacking_in(workspace: &Workspace) -> Result<Self> {
        let text = files::read_lossy(&workspace.root.join("Cargo.toml"))?;
        let manifest = toml_span::parse(&text).map_err(|error| anyhow!("Cargo.toml: {error}"))?;
        Ok(Self {
            known: judge_crates::rows(ATCODER)
                .map(|offered| (offered.name(), Some(offered.cargo_arguments())))
                .collect(),
            in_workspace: dependencies(&manifest).map(|(name, _)| name_in_code(name)).collect(),
            used: BTreeSet::new(),
        })
    }

    /// An old package's own dependencies may be used too.
    pub fn consider_those_of(&mut self, manifest: &Value) {
        for (name, value) in dependencies(manifest) {
            let field = |path| value.pointer(path).and_then(Value::as_str);
            let package = field("/package").unwrap_or(name);
            let is_a_name = !name.starts_with('-') && !package.starts_with('-');
            let rename = if package == name {
                String::new()
            } else {
                format!(" --rename {}", shell_word(name))
            };
            let version = if is_a_name { value.as_str().or(field("/version")) } else { None };
            let arguments =
                version.map(|version| shell_word(&format!("{package}@{version}")) + &rename);
            self.known.entry(name_in_code(name)).or_insert(arguments);
        }
    }

    /// Returns a remark for each crate that `cargo add` cannot bring.
    pub fn note_uses(&mut self, code: &[Token]) -> Vec<String> {
        let mut remarks = Vec::new();
        for (at, token) in code.iter().enumerate() {
            let text = |at: usize| code.get(at).map_or("", |token| token.text);
            let before = text(at.wrapping_sub(1));
            let after = text(at + 1);
            let names_a_crate = before == "crate" || (after == "::" && before != "::");
            let is_own_module =
                || code.windows(2).any(|pair| [pair[0].text, pair[1].text] == ["mod", token.text]);
            match self.known.get(token.text) {
                None => remarks.extend(self.note_uses(&token.inside)),
                _ if !names_a_crate
                    || self.in_workspace.contains(token.text)
                    || is_own_module() => {}
                Some(None) => remarks
                    .push(format!("its crate `{}` has no version, so add it by hand", token.text)),
                Some(Some(arguments)) => _ = self.used.insert(arguments.clone()),
            }
        }
        remarks.dedup();
        remarks
    }

    /// `--rename` takes a command of its own.
    pub fn commands(self) -> Vec<String> {
        let (mut commands, others): (Vec<_>, Vec<_>) =
            self.used.into_iter().partition(|arguments| arguments.contains(" --rename "));
        if !others.is_empty() {
            commands.push(others.join(" "));
        }
        commands.iter().map(|arguments| format!("cargo add {arguments}")).collect()
    }
}

fn dependencies<'a>(manifest: &'a Value<'a>) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let table = manifest.pointer("/dependencies").and_then(Value::as_table);
    table.into_iter().flatten().map(|(name, value)| (&*name.name, value))
}
