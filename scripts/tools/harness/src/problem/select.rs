//! Which solutions a `PROBLEM` argument means.

use super::{Solution, Workspace, contest};
use crate::base::{is_same_file, names, shown};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const CANDIDATES_SHOWN: usize = 12;

impl Workspace {
    /// Takes a name, part of one, or a path to a solution or its folder of cases. No query matches
    /// all. The result is in natural order, and never empty.
    pub fn select_all(&self, query: Option<&str>) -> Result<Vec<Solution>> {
        let mut matches = self.matches(query)?;
        matches.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        Ok(matches)
    }

    /// Returns the matching solution that was saved last.
    pub fn saved_last(&self, query: Option<&str>) -> Result<Solution> {
        let latest = self.matches(query)?.into_iter().max_by_key(Solution::saved);
        Ok(latest.expect("there is a match"))
    }

    /// Among several matches it prefers the contest of the solution saved last. Any further guess
    /// would do harm, in commands that write or copy.
    pub fn select_one(&self, query: &str) -> Result<Solution> {
        let mut matches = self.select_all(Some(query))?;
        self.prefer_contest_in_hand(&mut matches)?;
        if matches.len() > 1 {
            let candidates = matches.iter().take(CANDIDATES_SHOWN);
            let list: String = candidates.map(|match_| format!("\n  {}", match_.name)).collect();
            let more = if matches.len() > CANDIDATES_SHOWN { "\n  …" } else { "" };
            bail!("`{query}` is ambiguous; it matches {} problems:{list}{more}", matches.len());
        }
        Ok(matches.remove(0))
    }

    /// Returns the solutions that match. A match of a whole part of a name is preferred, and a
    /// single letter means that problem in the contest of the solution saved last.
    pub fn matches(&self, query: Option<&str>) -> Result<Vec<Solution>> {
        let mut matches = self.all_matches(query)?;
        let Some(query) = query else { return Ok(matches) };
        names::prefer(&mut matches, |solution| has_whole_part(&solution.name, query));
        if matches.iter().any(|solution| has_letter(&solution.name, query)) {
            self.prefer_contest_in_hand(&mut matches)?;
        }
        let is_a_letter = query.parse().is_ok_and(|letter: char| letter.is_ascii_alphabetic());
        if is_a_letter && matches.iter().all(|solution| !solution.name.eq_ignore_ascii_case(query))
        {
            let latest = self.saved_last(None)?.name;
            let in_hand = contest::split(&latest).map_or("", |(contest, _)| contest);
            matches.retain(|solution| {
                has_letter(&solution.name, query) && solution.name.starts_with(in_hand)
            });
            ensure!(
                !matches.is_empty(),
                "a single letter means a problem of the contest in hand, and {latest} has no {} beside it",
                query.to_uppercase()
            );
        }
        Ok(matches)
    }

    fn prefer_contest_in_hand(&self, matches: &mut Vec<Solution>) -> Result<()> {
        if matches.len() > 1
            && let Some((contest, _)) = contest::split(&self.saved_last(None)?.name)
        {
            names::prefer(matches, |solution| {
                contest::split(&solution.name).is_some_and(|(own, _)| own == contest)
            });
        }
        Ok(())
    }

    pub fn all_matches(&self, query: Option<&str>) -> Result<Vec<Solution>> {
        let entries = self.entries()?;
        let is_empty = !entries.iter().any(|entry| self.solution_at(entry).is_some());
        if is_empty && let Some((file, place)) = self.misplaced_files()?.first() {
            bail!("src/bin holds no solutions; {} belongs at {}", shown(file), shown(place));
        }
        ensure!(!is_empty, "src/bin holds no solutions; start one with scripts/new.sh");
        match query {
            None => self.solutions(),
            Some(path) if path.contains('/') || path == "." => {
                Ok(vec![self.select_by_path(Path::new(path))?])
            }
            Some(name) => self.select_by_name(name, &entries),
        }
    }

    fn select_by_name(&self, query: &str, entries: &[OsString]) -> Result<Vec<Solution>> {
        let name = query.strip_suffix(".rs").unwrap_or(query);
        let file_name = OsString::from(format!("{name}.rs"));
        let mut matches = Vec::new();
        if entries.contains(&file_name) {
            matches.extend(self.solution_at(&file_name));
        } else {
            let solutions = self.solutions()?;
            matches.extend(
                names::matching(name, &solutions, |solution| &solution.name).into_iter().cloned(),
            );
            if matches.is_empty() {
                let nearest =
                    names::nearest(name, solutions.iter().map(|solution| &*solution.name));
                let hint = self.where_it_belongs(&|file| shown(file).contains(name));
                let hint =
                    hint.unwrap_or(format!("the nearest is {}", nearest.unwrap_or_default()));
                bail!("no problem matches `{query}`; {hint}");
            }
        }
        let file = Path::new(query);
        if let [only] = &matches[..]
            && name != query
            && file.exists()
            && !is_same_file(file, &only.source)
        {
            bail!(
                "{query} in this folder is not the solution in src/bin; to mean that one, say {}",
                only.name
            );
        }
        Ok(matches)
    }

    fn where_it_belongs(&self, is_meant: &dyn Fn(&Path) -> bool) -> Option<String> {
        let (file, place) =
            self.misplaced_files().ok()?.into_iter().find(|misplaced| is_meant(&misplaced.0))?;
        Some(format!("{} belongs at {}", shown(&file), shown(&place)))
    }

    /// A file of the same name elsewhere is another program: judging ours instead would mislead.
    fn select_by_path(&self, path: &Path) -> Result<Solution> {
        let file = if path.exists() { path.into() } else { self.root.join(path) };
        let real = file.canonicalize().with_context(|| format!("cannot find {}", shown(path)))?;
        let is_meant = |place: &PathBuf| {
            [&file, &real].iter().any(|given| given.file_name() == place.file_name())
                && is_same_file(place, &real)
        };
        let mut solutions = self.solutions()?.into_iter();
        solutions
            .find(|solution| is_meant(&solution.source) || is_meant(&solution.testcases))
            .with_context(|| {
                let misplaced = self.where_it_belongs(&|file| is_same_file(file, &real));
                misplaced.unwrap_or(format!(
                    "{} is not a solution in this workspace's src/bin",
                    shown(path)
                ))
            })
    }
}

/// Keeps those that are preferred, if there are any.
/// `1000` is a whole part of `boj_1000`, and so are `4a` and `a` of `codeforces_4a`.
fn has_whole_part(name: &str, query: &str) -> bool {
    let fenced = |text: &str| format!("_{}_", text.to_lowercase().replace('-', "_"));
    has_letter(name, query) || fenced(name).contains(&fenced(query))
}

/// `c` and `c1` are both letters of `codeforces_4c1`.
fn has_letter(name: &str, query: &str) -> bool {
    let Some((_, index)) = contest::split(name) else { return false };
    index.eq_ignore_ascii_case(query)
        || index.trim_end_matches(char::is_numeric).eq_ignore_ascii_case(query)
}
