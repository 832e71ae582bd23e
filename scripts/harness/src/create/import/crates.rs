//! Finds the crates that imported solutions use and the workspace lacks.

use crate::base::{Token, escape, files};
use crate::problem::{ATCODER, JudgeCrate, Workspace, judge_crates, name_in_code};
use anyhow::{Result, anyhow};
use std::collections::{BTreeMap, BTreeSet};
use toml_span::Value;

#[derive(Default)]
pub struct WantedCrates {
    /// By what code calls them.
    known: BTreeMap<String, Found>,
    used: BTreeSet<String>,
}

enum Found {
    InWorkspace,
    OnAtcoder(JudgeCrate),
    /// `name@version`, and the name that the manifest gives it in place of its own.
    InManifest(String, Option<String>),
    Unpublished,
}

impl WantedCrates {
    pub fn lacking_in(workspace: &Workspace) -> Result<Self> {
        let text = files::read_lossy(&workspace.root.join("Cargo.toml"))?;
        let manifest = toml_span::parse(&text).map_err(|error| anyhow!("Cargo.toml: {error}"))?;
        let on_atcoder = judge_crates::rows(ATCODER).map(|it| (it.name(), Found::OnAtcoder(it)));
        let own = dependencies(&manifest).map(|(name, _)| (name_in_code(name), Found::InWorkspace));
        Ok(Self { known: on_atcoder.chain(own).collect(), ..Self::default() })
    }

    /// An old package's own dependencies may be used too.
    pub fn consider_those_of(&mut self, manifest: &Value) {
        for (name, value) in dependencies(manifest) {
            let field = |path| value.pointer(path).and_then(Value::as_str);
            let package = field("/package").unwrap_or(name);
            let is_a_name =
                [name, package].iter().all(|it| it.starts_with(|c: char| c.is_ascii_alphabetic()));
            let rename = (package != name).then(|| name.into());
            let found = match value.as_str().or(field("/version")).filter(|_| is_a_name) {
                Some(version) => Found::InManifest(format!("{package}@{version}"), rename),
                None => Found::Unpublished,
            };
            self.known.entry(name_in_code(name)).or_insert(found);
        }
    }

    /// Returns a remark for each crate that `cargo add` cannot bring.
    pub fn note_uses(&mut self, code: &[Token]) -> Vec<String> {
        let mut remarks = Vec::new();
        for (at, token) in code.iter().enumerate() {
            let text = |at: usize| code.get(at).map_or("", |token| token.text);
            let (before, after) = (text(at.wrapping_sub(1)), text(at + 1));
            let is_own_module =
                || code.windows(2).any(|it| [it[0].text, it[1].text] == ["mod", token.text]);
            match self.known.get(token.text) {
                None => remarks.extend(self.note_uses(&token.inside)),
                _ if !(before == "crate" || (after == "::" && before != "::"))
                    || is_own_module() => {}
                Some(Found::Unpublished) => remarks
                    .push(format!("its crate `{}` has no version, so add it by hand", token.text)),
                Some(_) => _ = self.used.insert(token.text.into()),
            }
        }
        remarks.dedup();
        remarks
    }

    /// `--rename` takes a command of its own.
    pub fn commands(&self) -> Vec<String> {
        let (mut from_judge, mut others, mut commands) = (Vec::new(), Vec::new(), Vec::new());
        for name in &self.used {
            match &self.known[name] {
                Found::OnAtcoder(it) => from_judge.push(*it),
                Found::InManifest(argument, None) => others.push(argument.clone()),
                Found::InManifest(argument, Some(name)) => {
                    let [argument, name] = [argument, name].map(|it| escape::shell_word(it));
                    commands.push(format!("cargo add {argument} --rename {name}"));
                }
                Found::InWorkspace | Found::Unpublished => {}
            }
        }
        if !from_judge.is_empty() || !others.is_empty() {
            commands.push(judge_crates::add_command(&from_judge, &others));
        }
        commands
    }
}

fn dependencies<'a>(manifest: &'a Value<'a>) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let table = manifest.pointer("/dependencies").and_then(Value::as_table);
    table.into_iter().flatten().map(|(name, value)| (&*name.name, value))
}
