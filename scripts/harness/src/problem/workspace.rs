//! Where things are, and which solution a `PROBLEM` argument means.

use crate::names;
use crate::report::shown;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target directory.
    pub target: PathBuf,
    /// The harness's own corner of it.
    pub home: PathBuf,
}

/// A file in `src/bin`, which may not exist yet.
#[derive(Clone)]
pub struct Solution {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
}

const CANDIDATES_SHOWN: usize = 12;

impl Workspace {
    pub fn solution(&self, name: impl AsRef<std::ffi::OsStr>) -> Solution {
        let name = name.as_ref();
        Solution {
            name: name.to_string_lossy().into_owned(),
            source: self.root.join("src/bin").join(name).with_added_extension("rs"),
            testcases: self.root.join("testcases").join(name),
        }
    }

    pub fn solutions(&self) -> Result<Vec<Solution>> {
        let files = visible_entries(&self.root.join("src/bin"))?;
        let sources =
            files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
        Ok(sources.filter_map(|file| file.file_stem()).map(|name| self.solution(name)).collect())
    }

    /// Folders of cases that no solution would ever be checked against.
    pub fn stray_folders(&self) -> Result<Vec<Solution>> {
        let entries = visible_entries(&self.root.join("testcases"))?;
        let folders =
            entries.iter().filter(|entry| entry.is_dir()).filter_map(|folder| folder.file_name());
        Ok(folders
            .map(|name| self.solution(name))
            .filter(|solution| !solution.source.exists())
            .collect())
    }

    /// Takes a name, part of one, or a path to a solution or its folder of cases.
    pub fn select(&self, query: &str) -> Result<Solution> {
        let solutions = self.solutions()?;
        if query.contains('/') || query == "." {
            return self.select_by_path(Path::new(query), solutions);
        }
        let name = query.strip_suffix(".rs").unwrap_or(query);
        let mut matches = names::matching(name, &solutions, |solution| &solution.name);
        match matches[..] {
            [solution]
                if name != query
                    && Path::new(query).exists()
                    && !is_same_file(Path::new(query), &solution.source) =>
            {
                bail!(
                    "{query} in this folder is not the solution in src/bin; to mean that one, say {}",
                    solution.name
                )
            }
            [solution] => Ok(solution.clone()),
            [] => match names::nearest(name, solutions.iter().map(|solution| &*solution.name)) {
                Some(nearest) => bail!("no problem matches `{query}`; the nearest is {nearest}"),
                None => bail!("src/bin holds no solutions; start one with scripts/new.sh"),
            },
            _ => {
                matches.sort_by(|a, b| names::natural_order(&a.name, &b.name));
                let shown: String = matches
                    .iter()
                    .take(CANDIDATES_SHOWN)
                    .map(|solution| format!("\n  {}", solution.name))
                    .collect();
                let more = if matches.len() > CANDIDATES_SHOWN { "\n  …" } else { "" };
                bail!("`{query}` is ambiguous; it matches {} problems:{shown}{more}", matches.len())
            }
        }
    }

    /// A file of the same name elsewhere is another program: judging ours instead would mislead.
    fn select_by_path(&self, path: &Path, solutions: Vec<Solution>) -> Result<Solution> {
        let file = if path.exists() { path.into() } else { self.root.join(path) };
        let real = file.canonicalize().with_context(|| format!("cannot find {}", shown(path)))?;
        let is_meant = |place: &PathBuf| {
            [&file, &real].iter().any(|given| given.file_name() == place.file_name())
                && is_same_file(place, &real)
        };
        let solution = solutions
            .into_iter()
            .find(|solution| is_meant(&solution.source) || is_meant(&solution.testcases));
        solution.with_context(|| {
            format!("{} is not a solution in this workspace's src/bin", shown(path))
        })
    }

    /// The path as the compiler and the docs write it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }
}

impl Solution {
    /// Cargo keeps these names for its own folders, and rejects the whole manifest over one.
    pub fn has_reserved_name(&self) -> bool {
        ["build", "deps", "examples", "incremental"].contains(&&*self.name.to_lowercase())
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Everything in a folder but its dotfiles. A missing folder is empty.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.with_context(|| format!("cannot list {}", shown(folder)))?;
    Ok(entries
        .iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(fs::DirEntry::path)
        .collect())
}
