//! Reuses a program for as long as everything that went into it has the same content.

use super::{Artifact, Builder, Built, Program, Recipe};
use crate::process::Invocation;
use crate::scratch::lock_folder;
use crate::text;
use anyhow::Result;
use serde_json::{Value, json};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

/// The name of every executable, and so of every Rust crate.
pub const PROGRAM: &str = "main";

impl Builder<'_> {
    /// `compile` is given the file to read, and returns the crates used or the compiler's errors.
    pub(super) fn cached(
        &self,
        recipe: &Recipe,
        compile: impl FnOnce(&Path, &Artifact) -> Result<Result<Vec<String>, Vec<String>>>,
    ) -> Result<Built> {
        let slot = self.workspace.home.join("programs").join(digest((
            recipe.source,
            &recipe.compiler.0,
            recipe.substitute.is_some(),
        )));
        let _lock = lock_folder(&slot)?;
        let (stored, record_file) = (slot.join(PROGRAM), slot.join("record.json"));
        let source = text::read_raw(recipe.source)?;
        let fingerprint = |includes: &[PathBuf]| {
            let contents: Vec<_> =
                includes.iter().map(|file| fs::read(self.workspace.root.join(file)).ok()).collect();
            digest((&self.libraries.stamp, recipe.substitute.unwrap_or(&source), contents))
        };

        let record = read_record(&record_file);
        let includes = strings(&record["includes"]);
        if record["fingerprint"] == fingerprint(&includes) {
            // This run's own link stays valid when another run rebuilds the slot.
            let executable = self.scratch.unique_path("program");
            if link(&stored, &executable).is_ok() {
                return Ok(Ok(Program {
                    invocation: Invocation::new(executable),
                    crates: strings(&record["crates"]),
                    includes,
                }));
            }
        }

        let name = self.workspace.relative(recipe.source);
        self.console.progress(&format!("building {}", name.display()));
        let input =
            recipe.substitute.map_or(Ok(name.into()), |text| self.stand_in(recipe.source, text))?;
        let executable = self.scratch.unique_path("build").join(PROGRAM);
        fs::create_dir_all(executable.with_file_name(""))?;
        let artifact = Artifact { dependency_file: executable.with_extension("d"), executable };
        let crates = match compile(&input, &artifact)? {
            Ok(crates) => crates,
            Err(errors) => return Ok(Err(errors)),
        };
        let rule = String::from_utf8_lossy(&fs::read(&artifact.dependency_file)?).into_owned();
        let includes: Vec<_> = prerequisites(&rule).into_iter().skip(1).collect();

        let _ = (fs::remove_file(&record_file), fs::remove_file(&stored));
        // After a save during the build, nobody knows which version the compiler read. A name that
        // does not lead back to a file, or a variable read by `env!`, cannot be watched.
        let can_be_watched = includes.iter().all(|file| self.workspace.root.join(file).is_file())
            && !rule.contains("# env-dep:");
        if can_be_watched && text::read_raw(recipe.source)? == source {
            link(&artifact.executable, &stored)?;
            let record = json!({ "fingerprint": fingerprint(&includes), "includes": includes, "crates": crates });
            self.scratch.publish(&record_file, record.to_string().as_bytes())?;
        }
        Ok(Ok(Program { invocation: Invocation::new(artifact.executable), crates, includes }))
    }
}

pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A missing or damaged record matches nothing.
pub fn read_record(file: &Path) -> Value {
    fs::read(file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

pub fn strings<T: for<'a> From<&'a str>>(array: &Value) -> Vec<T> {
    array.as_array().into_iter().flatten().filter_map(Value::as_str).map(T::from).collect()
}

fn link(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

/// The files that the first rule of a Makefile depends on. Compilers put the main source first.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\\\n", " ").replace("\\ ", "\0");
    let files = joined
        .lines()
        .next()
        .and_then(|rule| rule.rsplit_once(": "))
        .map_or("", |(_, files)| files);
    files
        .split(' ')
        .filter(|file| !file.is_empty())
        .map(|file| file.replace('\0', " ").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prerequisites_may_have_spaces_and_span_lines() {
        let files = prerequisites("/a b/main.d: src/x\\ y.rs \\\n 한.h\n\nsrc/x\\ y.rs:\n");
        assert_eq!(files, ["src/x y.rs", "한.h"].map(PathBuf::from));
    }
}
