//! Reuses a build for as long as everything that went into it has the same content.

use super::{Fallible, Program, Sources};
use crate::base::{Console, FilesRead, Scratch, disk, lock_folder};
use crate::problem::Workspace;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use wire::{Encode, encode};

/// How many builds are cached. Each takes about 0.4 MB.
const SLOTS_KEPT: usize = 400;

/// One call of a compiler.
pub struct Recipe<'a> {
    pub source: &'a Path,
    /// Tells this way of building the file from others, so that each keeps a slot of its own.
    pub variant: String,
    /// A digest of what goes in, other than files that the compiler reads.
    pub ingredients: String,
    /// The name of the file that the compiler writes.
    pub product: String,
}

/// What a compiler reports after a success.
pub struct Compiled {
    pub sources: Sources,
    /// Whether the source reads an environment variable. If so, the build cannot be reused.
    reads_a_variable: bool,
}

/// A build, and a digest that changes whenever it could.
pub struct Cached {
    pub program: Program,
    pub fingerprint: String,
}

encode!(struct Sources { crates, includes, has_unsafe_code });

impl Compiled {
    /// `rules` are the files that the compiler read, as a Makefile has them.
    pub fn new(rules: &str, root: &Path, sources: Sources) -> Self {
        let includes = prerequisites(rules).iter().skip(1).map(|file| root.join(file)).collect();
        let reads_a_variable =
            rules.lines().any(|line| line.starts_with("# env-dep:") && line.contains('='));
        Self { sources: Sources { includes, ..sources }, reads_a_variable }
    }
}

pub struct Cache<'a> {
    pub workspace: &'a Workspace,
    pub scratch: &'a Scratch,
    pub console: &'a Console,
    pub files_read: &'a FilesRead,
}

impl Cache<'_> {
    /// `compile` is given the folder to write to.
    pub fn get_or_build(
        &self,
        recipe: &Recipe,
        compile: &dyn Fn(&Path) -> Fallible<Compiled>,
    ) -> Fallible<Cached> {
        let slot = self.slot(recipe);
        let _lock = lock_folder(&slot)?;
        if let Some(built) = self.at_hand(recipe) {
            return Ok(built);
        }

        let folder = self.scratch.new_folder("build")?;
        let stored = slot.join(&recipe.product);
        let file = folder.join(&recipe.product);
        self.console
            .progress(&format!("building {}", self.workspace.relative(recipe.source).display()));
        let started = change_time(&fs::metadata(&folder)?);
        let Compiled { sources, reads_a_variable } = compile(&folder)?;
        self.files_read.note(sources.includes.clone());
        let mut fingerprint = fingerprint(recipe, &sources.includes);

        let _ = fs::remove_file(slot.join("record"));
        let _ = fs::remove_file(&stored);
        // After a save during the build, nobody knows which version the compiler read.
        let is_settled = |file: &Path| is_unchanged_since(file, started);
        if is_settled(recipe.source)
            && sources.includes.iter().all(|file| is_settled(file))
            && !reads_a_variable
        {
            link(&file, &stored)?;
            let record = (fingerprint.clone(), sources.clone());
            disk::publish(&slot.join("record"), &record.to_bytes())?;
        } else {
            fingerprint = digest(fastrand::u64(..));
        }
        disk::evict(&self.workspace.cache.join("programs"), SLOTS_KEPT);
        Ok(Cached { program: Program { file, sources, can_fork: false }, fingerprint })
    }

    fn slot(&self, recipe: &Recipe) -> PathBuf {
        self.workspace.cache.join("programs").join(digest((recipe.source, &recipe.variant)))
    }

    /// The stored build, if it is up to date. Only under the slot's lock is it safe to run.
    pub fn at_hand(&self, recipe: &Recipe) -> Option<Cached> {
        self.files_read.note([recipe.source.into()]);
        let slot = self.slot(recipe);
        let (stored, sources) = <(String, Sources)>::from_file(&slot.join("record"))?;
        self.files_read.note(sources.includes.clone());
        if stored != fingerprint(recipe, &sources.includes) {
            return None;
        }
        // This run's own link stays valid when another run rebuilds the slot.
        let file = self.scratch.new_folder("build").ok()?.join(&recipe.product);
        link(&slot.join(&recipe.product), &file).ok()?;
        disk::mark_used(&slot);
        Some(Cached { program: Program { file, sources, can_fork: false }, fingerprint: stored })
    }
}

pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn fingerprint(recipe: &Recipe, includes: &[PathBuf]) -> String {
    let files = includes.iter().map(PathBuf::as_path).chain([recipe.source]);
    digest((&recipe.variant, &recipe.ingredients, files.map(hash_of_file).collect::<Vec<_>>()))
}

pub fn hash_of_file(file: impl AsRef<Path>) -> Option<u64> {
    Some(text::hash(&fs::read(file).ok()?))
}

/// Unlike the modification time, this moves when an older file is renamed into place.
fn change_time(file: &fs::Metadata) -> (i64, i64) {
    (file.ctime(), file.ctime_nsec())
}

fn is_unchanged_since(file: &Path, (seconds, nanoseconds): (i64, i64)) -> bool {
    let is_older = |file: fs::Metadata| match change_time(&file) {
        // Some file systems round down to two seconds.
        (changed, 0) => changed + 2 < seconds,
        changed => changed < (seconds, nanoseconds),
    };
    file.metadata().is_ok_and(is_older) && file.symlink_metadata().is_ok_and(is_older)
}

fn link(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

/// The files that the rules of a Makefile depend on. Compilers put the main source first.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\\\n", " ").replace("\\ ", "\0");
    let rules = joined.lines().filter(|line| !line.starts_with('#'));
    let files =
        rules.filter_map(|rule| rule.rsplit_once(": ")).flat_map(|(_, files)| files.split(' '));
    let mut found = Vec::new();
    for file in files.filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ").into()) {
        if !found.contains(&file) {
            found.push(file);
        }
    }
    found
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
