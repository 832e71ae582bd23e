//! Finds the crates that imported solutions use and the workspace lacks.

use crate::base::files;
use crate::problem::judge_crates::{self, ATCODER, JudgeCrate, name_in_code};
use crate::problem::workspace::Workspace;
use anyhow::{Result, anyhow};
use toml_span::Value;

const EXTERN: &str = "extern crate ";

pub struct Crates {
    /// By what code calls them: those that the workspace has, and those that are candidates already.
    known: Vec<String>,
    candidates: Vec<(String, Candidate)>,
    from_judge: Vec<JudgeCrate>,
    others: Vec<String>,
}

enum Candidate {
    OnAtcoder(JudgeCrate),
    /// `name@version`
    InManifest(String),
}

impl Crates {
    pub fn lacking_in(workspace: &Workspace) -> Result<Self> {
        let text = files::read_lossy(&workspace.root.join("Cargo.toml"))?;
        let manifest = toml_span::parse(&text).map_err(|error| anyhow!("Cargo.toml: {error}"))?;
        let known = dependencies(&manifest)
            .into_iter()
            .map(|(package, _)| name_in_code(&package))
            .collect();
        let mut crates =
            Self { known, candidates: Vec::new(), from_judge: Vec::new(), others: Vec::new() };
        judge_crates::rows(ATCODER)
            .for_each(|it| crates.consider(it.name(), Candidate::OnAtcoder(it)));
        Ok(crates)
    }

    /// An old package's own dependencies may be used too.
    pub fn consider_those_of(&mut self, manifest: &Value) {
        for (package, version) in dependencies(manifest) {
            let is_a_name = package.starts_with(|c: char| c.is_ascii_alphabetic());
            if let Some(version) = version.filter(|_| is_a_name) {
                self.consider(
                    name_in_code(&package),
                    Candidate::InManifest(format!("{package}@{version}")),
                );
            }
        }
    }

    fn consider(&mut self, name: String, candidate: Candidate) {
        if !self.known.contains(&name) {
            self.known.push(name.clone());
            self.candidates.push((name, candidate));
        }
    }

    pub fn note_uses(&mut self, code: &[u8]) {
        let roots = path_roots(code);
        let is_used = |(name, _): &mut (String, Candidate)| {
            roots.binary_search(&name.as_bytes()).is_ok()
                && !text::contains(code, &format!("mod {name}"))
        };
        for (_, candidate) in self.candidates.extract_if(.., is_used) {
            match candidate {
                Candidate::OnAtcoder(it) => self.from_judge.push(it),
                Candidate::InManifest(argument) => self.others.push(argument),
            }
        }
    }

    pub fn command(mut self) -> Option<String> {
        self.from_judge.sort_by_key(|it| it.package);
        let is_needed = !self.from_judge.is_empty() || !self.others.is_empty();
        is_needed.then(|| judge_crates::add_command(&self.from_judge, &self.others))
    }
}

/// With their versions, for those that have one.
fn dependencies(manifest: &Value) -> Vec<(String, Option<String>)> {
    let table = manifest.pointer("/dependencies").and_then(Value::as_table);
    let mut all = Vec::new();
    for (name, value) in table.into_iter().flatten() {
        let version = value.as_str().or(value.pointer("/version").and_then(Value::as_str));
        all.push((name.name.to_string(), version.map(String::from)));
    }
    all
}

/// The names that start a path or follow `extern crate`, sorted.
fn path_roots(code: &[u8]) -> Vec<&[u8]> {
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let mut roots = Vec::new();
    let mut from = 0;
    while let Some(end) = text::find(&code[from..], "::").map(|at| from + at) {
        let mut start = end;
        while start > 0 && is_in_name(code[start - 1]) {
            start -= 1;
        }
        if !code[..start].ends_with(b"::") {
            roots.push(&code[start..end]);
        }
        from = end + 2;
    }
    from = 0;
    while let Some(start) = text::find(&code[from..], EXTERN).map(|at| from + at + EXTERN.len()) {
        from = start + code[start..].iter().take_while(|&&byte| is_in_name(byte)).count();
        roots.push(&code[start..from]);
    }
    roots.sort_unstable();
    roots
}
