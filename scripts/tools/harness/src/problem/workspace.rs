//! Where things are.

use crate::base::{file_name, files, has_extension, names_in, visible_entries};
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target directory.
    pub target: PathBuf,
    /// The harness's own corner of it: built programs, kept outputs and temporary files.
    pub cache: PathBuf,
    /// The harness's own executable. Unlike `current_exe`, this still names a file after a rebuild
    /// has replaced it.
    pub harness: PathBuf,
}

/// A program in `src/bin`, which may not exist yet.
#[derive(Clone)]
pub struct Solution {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
}

impl Workspace {
    pub fn solution(&self, name: impl AsRef<OsStr>) -> Solution {
        let name = name.as_ref();
        Solution {
            name: name.to_string_lossy().into_owned(),
            source: self.root.join("src/bin").join(name).with_added_extension("rs"),
            testcases: self.root.join("testcases").join(name),
        }
    }

    /// Returns the solutions that Cargo would find: `NAME.rs`, or `NAME/main.rs`.
    pub fn solutions(&self) -> Result<Vec<Solution>> {
        Ok(self.entries()?.iter().filter_map(|entry| self.solution_at(entry)).collect())
    }

    /// The names in `src/bin`. An archive has thousands, so they are not looked into.
    pub fn entries(&self) -> Result<Vec<OsString>> {
        names_in(&self.root.join("src/bin"))
    }

    pub fn solution_at(&self, entry: &OsStr) -> Option<Solution> {
        if has_extension(entry.as_ref(), "rs") {
            return Some(self.solution(Path::new(entry).file_stem()?));
        }
        let solution = self.solution(entry);
        let source = solution.main_in_folder();
        source.exists().then_some(Solution { source, ..solution })
    }

    /// Files that look meant as a solution or a case and are none, each with where it belongs.
    pub fn misplaced_files(&self) -> Result<Vec<(PathBuf, PathBuf)>> {
        let mut misplaced = Vec::new();
        for entry in self.entries()? {
            if entry.as_encoded_bytes().ends_with(b".rs") {
                continue;
            }
            let folder = self.root.join("src/bin").join(&entry);
            let is_a_program = |file: &PathBuf| {
                has_extension(file, "rs")
                    && files::read_clean(file)
                        .is_ok_and(|source| text::contains(&source, "fn main("))
            };
            if folder.is_dir() && self.solution_at(&entry).is_none() {
                for file in visible_entries(&folder)?.into_iter().filter(is_a_program) {
                    let name = format!("{}_{}", entry.display(), file_name(&file));
                    misplaced.push((file, folder.with_file_name(name)));
                }
            }
        }
        let testcases = self.root.join("testcases");
        for entry in names_in(&testcases)? {
            if entry.as_encoded_bytes().ends_with(b".in") {
                let file = testcases.join(&entry);
                let owner = self.solution(file.file_stem().unwrap_or_default());
                let unknown = testcases.join("<problem>");
                let folder = if owner.source.exists() { owner.testcases } else { unknown };
                misplaced.push((file, folder.join(entry)));
            }
        }
        misplaced.sort();
        Ok(misplaced)
    }

    /// Whether a solution's code is still that of a template, whatever its header says.
    pub fn is_template(&self, source: &str) -> bool {
        let is_code = |line: &&str| !line.starts_with("//!") && !line.trim().is_empty();
        let code = |text: &str| text.lines().filter(is_code).collect::<Vec<_>>().join("\n");
        ["with_crates", "std_only", "interactive", "function"].into_iter().any(|name| {
            files::read_lossy(&self.template(name))
                .is_ok_and(|template| code(&template) == code(source))
        })
    }

    /// Folders of cases that no solution would ever be checked against.
    pub fn stray_folders(&self) -> Result<Vec<Solution>> {
        let entries = visible_entries(&self.root.join("testcases"))?;
        let folders = entries.iter().filter(|entry| entry.is_dir());
        let solutions = folders.filter_map(|folder| Some(self.solution(folder.file_name()?)));
        Ok(solutions
            .filter(|solution| !solution.source.exists() && !solution.main_in_folder().exists())
            .collect())
    }

    pub fn template(&self, name: &str) -> PathBuf {
        self.templates().join(format!("{name}.rs"))
    }

    pub fn templates(&self) -> PathBuf {
        self.root.join("scripts/templates")
    }

    /// The last inlined text that was built for a problem, whose lines an error may name.
    pub fn inlined_file(&self, problem: &str) -> PathBuf {
        self.cache.join("inlined").join(format!("{problem}.rs"))
    }

    /// The guessed input that the solution and the brute force last differed on.
    pub fn guessed_file(&self, problem: &str) -> PathBuf {
        self.cache.join("guessed").join(format!("{problem}.in"))
    }

    /// Where copy.sh puts the text when no clipboard works.
    pub fn pasted_file(&self, problem: &str) -> PathBuf {
        self.cache.join("paste").join(format!("{problem}.rs"))
    }

    /// The folder of the inputs that searches have failed a problem on.
    pub fn failures(&self, problem: &str) -> PathBuf {
        self.cache.join("failures").join(problem)
    }

    /// The path as the compiler and the docs write it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }
}

/// Cargo keeps these names for its own folders, and rejects the whole manifest over one.
pub fn is_reserved(name: &str) -> bool {
    ["build", "deps", "examples", "incremental"].contains(&&*name.to_lowercase())
}

impl Solution {
    pub fn saved(&self) -> Option<SystemTime> {
        self.source.metadata().and_then(|file| file.modified()).ok()
    }

    /// `NAME/main.rs`, for a solution in `NAME.rs`.
    pub fn main_in_folder(&self) -> PathBuf {
        self.source.with_extension("").join("main.rs")
    }
}
