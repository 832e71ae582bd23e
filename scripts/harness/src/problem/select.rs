//! Which solutions a `PROBLEM` argument means.

use super::workspace::{Solution, Workspace};
use crate::base::names;
use crate::base::paths::{is_same_file, shown};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

const CANDIDATES_SHOWN: usize = 12;

impl Workspace {
    /// Takes a name, part of one, or a path to a solution or its folder of cases. No query matches
    /// all. The result is in natural order, and never empty.
    pub fn select_all(&self, query: Option<&str>) -> Result<Vec<Solution>> {
        let solutions = self.solutions()?;
        ensure!(!solutions.is_empty(), "src/bin holds no solutions; start one with scripts/new.sh");
        let mut matches = match query {
            None => solutions,
            Some(query) if query.contains('/') || query == "." => {
                vec![self.select_by_path(Path::new(query), solutions)?]
            }
            Some(query) => select_by_name(query, &solutions)?,
        };
        matches.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        Ok(matches)
    }

    /// Of those that match.
    pub fn saved_last(&self, query: Option<&str>) -> Result<Solution> {
        let saved = |it: &Solution| it.source.metadata().and_then(|file| file.modified()).ok();
        Ok(self.select_all(query)?.into_iter().max_by_key(saved).expect("there is a match"))
    }

    /// For commands that write or copy, where a guess would do harm.
    pub fn select_one(&self, query: &str) -> Result<Solution> {
        let mut matches = self.select_all(Some(query))?;
        if matches.len() > 1 {
            let candidates = matches.iter().take(CANDIDATES_SHOWN);
            let list: String = candidates.map(|match_| format!("\n  {}", match_.name)).collect();
            let more = if matches.len() > CANDIDATES_SHOWN { "\n  …" } else { "" };
            bail!("`{query}` is ambiguous; it matches {} problems:{list}{more}", matches.len());
        }
        Ok(matches.remove(0))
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
}

fn select_by_name(query: &str, solutions: &[Solution]) -> Result<Vec<Solution>> {
    let name = query.strip_suffix(".rs").unwrap_or(query);
    let matches = names::matching(name, solutions, |solution| &solution.name);
    let file = Path::new(query);
    match matches[..] {
        [] => {
            let nearest = names::nearest(name, solutions.iter().map(|solution| &*solution.name));
            bail!("no problem matches `{query}`; the nearest is {}", nearest.unwrap_or_default())
        }
        [only] if name != query && file.exists() && !is_same_file(file, &only.source) => bail!(
            "{query} in this folder is not the solution in src/bin; to mean that one, say {}",
            only.name
        ),
        _ => Ok(matches.into_iter().cloned().collect()),
    }
}
