//! Finds a problem's cases, in any of the layouts that judges and other tools use.

use crate::helper::Role;
use crate::names;
use crate::report::shown;
use crate::text;
use crate::workspace::{is_same_file, visible_entries};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    /// Files that look meant as cases but are not, relative to the folder.
    pub unrecognised: Vec<PathBuf>,
}

#[derive(Debug, PartialEq)]
enum Side {
    Input,
    Answer,
}

const IGNORED_ENDINGS: &[&str] =
    &["~", "#", ".md", ".bak", ".orig", ".swp", ".swo", ".tmp", ".h", ".hpp", ":zone.identifier"];
const IGNORED_NAMES: &[&str] = &["__pycache__", "__macosx", "thumbs.db", "desktop.ini"];

impl Case {
    /// A case that is not stored, and so has no name.
    pub fn new(input: PathBuf, answer: PathBuf) -> Self {
        Self { name: String::new(), inputs: vec![input], answers: vec![answer] }
    }

    /// The input and the expected output, unless the files contradict each other.
    pub fn files(&self) -> Result<(&Path, Option<&Path>)> {
        let Some(input) = the_one(&self.inputs)? else {
            bail!("{} has no input file beside it", shown(&self.answers[0]));
        };
        Ok((input, the_one(&self.answers)?))
    }

    /// The file that would complete a plain `NAME.in`.
    pub fn missing_answer_file(&self) -> Option<PathBuf> {
        let input = self.inputs.first().filter(|input| {
            self.answers.is_empty() && input.extension().is_some_and(|extension| extension == "in")
        })?;
        Some(input.with_extension("out"))
    }
}

impl Cases {
    pub fn find(folder: &Path) -> Result<Self> {
        let mut files = Vec::new();
        walk(folder, &mut Vec::new(), &mut files)?;
        files.sort();
        let mut found = Self::default();
        let mut by_key = BTreeMap::new();
        for file in files {
            let relative = file.strip_prefix(folder)?;
            // Polygon's inputs have any name, and are known by their answers.
            let by_answer =
                || file.with_added_extension("a").exists().then(|| (relative.into(), Side::Input));
            if let Some((key, side)) = classify(relative).or_else(by_answer) {
                let name = crate::report::escape::invalid_bytes(key.as_os_str().as_encoded_bytes());
                let case = by_key.entry(key).or_insert(Case {
                    name,
                    inputs: Vec::new(),
                    answers: Vec::new(),
                });
                if side == Side::Input { case.inputs.push(file) } else { case.answers.push(file) }
            } else if !Role::is_helper(relative) {
                found.unrecognised.push(relative.into());
            }
        }
        found.cases = by_key.into_values().collect();
        found.cases.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        Ok(found)
    }

    /// Keeps the cases that the queries name, by name, part of a name or path. No query keeps all.
    pub fn retain(&mut self, queries: &[String]) -> Result<()> {
        let mut wanted = std::collections::HashSet::new();
        for query in queries {
            let mut matches = names::matching(query, &self.cases, |case| &case.name);
            if matches.is_empty() {
                let is_named =
                    |file: &PathBuf| file.ends_with(query) || is_same_file(file, Path::new(query));
                matches.extend(self.cases.iter().filter(|case| {
                    !query.is_empty() && case.inputs.iter().chain(&case.answers).any(is_named)
                }));
            }
            if matches.is_empty() {
                let nearest = names::nearest(query, self.cases.iter().map(|case| &*case.name));
                bail!(
                    "no case matches `{query}`{}",
                    nearest.map_or(String::new(), |name| format!("; the nearest is {name}"))
                );
            }
            wanted.extend(matches.iter().map(|case| case.name.clone()));
        }
        self.cases.retain(|case| queries.is_empty() || wanted.contains(&case.name));
        Ok(())
    }
}

/// Several files may stand for one side of a case, as `1.out` and `1.ans` do, if they agree.
fn the_one(files: &[PathBuf]) -> Result<Option<&Path>> {
    let Some((first, others)) = files.split_first() else { return Ok(None) };
    for other in others {
        let agree =
            text::read_clean(first)?.trim_ascii_end() == text::read_clean(other)?.trim_ascii_end();
        ensure!(agree, "{} and {} differ; remove the wrong one", shown(first), shown(other));
    }
    Ok(Some(first))
}

fn walk(folder: &Path, ancestors: &mut Vec<PathBuf>, files: &mut Vec<PathBuf>) -> Result<()> {
    // A link back to an ancestor adds no cases.
    if ancestors.iter().any(|ancestor| is_same_file(ancestor, folder)) {
        return Ok(());
    }
    ancestors.push(folder.into());
    for entry in visible_entries(folder)? {
        let name = entry.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if IGNORED_NAMES.contains(&&*name) {
            continue;
        } else if entry.is_dir() {
            walk(&entry, ancestors, files)?;
        } else if !IGNORED_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            files.push(entry);
        }
    }
    ancestors.pop();
    Ok(())
}

/// The name that a file shares with the other half of its case, and which half it is.
fn classify(file: &Path) -> Option<(PathBuf, Side)> {
    let extension =
        |path: &Path| path.extension().map(|text| text.to_string_lossy().to_lowercase());
    let is_txt = extension(file).as_deref() == Some("txt");
    let file = if is_txt { file.with_extension("") } else { file.into() };

    let mut key = PathBuf::new();
    let mut side_by_folder = None;
    for folder in file.parent()? {
        match &*folder.to_string_lossy().to_lowercase() {
            "in" | "input" => side_by_folder = Some(Side::Input),
            "out" | "output" => side_by_folder = Some(Side::Answer),
            _ => key.push(folder),
        }
    }
    let name = file.file_name()?;
    let is_polygon_input = || name.as_encoded_bytes().iter().all(u8::is_ascii_digit) && !is_txt;
    let (stem, side) = match extension(&file).as_deref() {
        Some("in") => (file.file_stem()?, Side::Input),
        Some("out" | "ans" | "a") => (file.file_stem()?, Side::Answer),
        Some(_) if !is_txt => return None,
        _ => (name, side_by_folder.or_else(|| is_polygon_input().then_some(Side::Input))?),
    };
    Some((key.join(stem), side))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_halves_of_a_case_share_a_name_in_every_layout() {
        for (input, answer, name) in [
            ("sample-1.in", "sample-1.out", "sample-1"),
            ("data/secret/group/1.in", "data/secret/group/1.ans", "data/secret/group/1"),
            ("in/example_00.in", "out/example_00.out", "example_00"),
            ("A/in/01.txt", "A/out/01.txt", "A/01"),
            ("in/0.1.txt", "out/0.1.txt", "0.1"),
            ("tests/01", "tests/01.a", "tests/01"),
            ("A.b.IN", "A.b.OUT", "A.b"),
            ("1.in.txt", "1.out.TXT", "1"),
        ] {
            assert_eq!(classify(Path::new(input)), Some((name.into(), Side::Input)));
            assert_eq!(classify(Path::new(answer)), Some((name.into(), Side::Answer)));
        }
        for other in ["input1.txt", "1.txt", "Makefile", "problem.yaml", "in/gen.py"] {
            assert_eq!(classify(Path::new(other)), None, "{other}");
        }
    }
}
