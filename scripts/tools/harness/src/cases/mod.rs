//! Finds and stores a problem's cases.

mod block;
mod layout;
mod remembered;
pub mod store;

pub use block::{InputBlock, block_source};
pub use remembered::{Needs, Remembered, SeedAndSize};
pub use store::{MAX_NAME_LEN, NewCase, Store, StoredAnswer};

use crate::base::{escape, files, has_extension, is_same_file, names, paths, shown};
use crate::function::Function;
use crate::problem::{Package, Problem, Role};
use anyhow::{Context, Result, bail, ensure};
use layout::Side;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Notes, and what a C++ helper includes.
const COMPANION_ENDINGS: [&str; 3] = [".md", ".h", ".hpp"];

#[derive(Default)]
pub struct Case {
    pub name: String,
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    /// Whether it is a file that the user has named, and none of the problem's own.
    pub is_outside: bool,
    /// What the brute force prints for such a file.
    pub computed_answer: Option<Vec<u8>>,
    /// Set if its files hold a function's arguments and answer.
    function: Option<Arc<Function>>,
}

/// An input may have hundreds of megabytes, so those who hold it share it.
pub type Input = Arc<Vec<u8>>;

/// A case's clean text.
#[derive(Clone, Default)]
pub struct Content {
    pub input: Input,
    pub expected: Option<Vec<u8>>,
    /// Where they are stored, if they are.
    pub input_file: Option<PathBuf>,
    pub answer_file: Option<PathBuf>,
}

/// A stored case that a search may start from.
pub struct Sample {
    pub name: String,
    pub content: Content,
}

#[derive(Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    /// Files that look meant as cases but are not, relative to the folder.
    pub unrecognised: Vec<PathBuf>,
    /// In a package, a `.out` file where a `.ans` is needed.
    pub misnamed_answer: Option<PathBuf>,
    function: Option<Arc<Function>>,
}

impl Case {
    pub fn read(&self) -> Result<Content> {
        let input = self.input()?;
        let mut expected = self.expected()?;
        if let (Some(function), Some(answer), Some(file)) =
            (&self.function, &mut expected, self.answers.first())
        {
            *answer =
                function.signature.read_answer(answer, &input).with_context(|| shown(file))?;
        }
        Ok(Content {
            input: Input::new(input),
            expected,
            input_file: self.inputs.first().cloned(),
            answer_file: self.answers.first().cloned(),
        })
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        let Some(input) = read_agreeing(&self.inputs, |a, b| a == b)? else {
            bail!("{} has no input file beside it", shown(&self.answers[0]));
        };
        match &self.function {
            Some(function) => {
                function.signature.read_input(&input).with_context(|| shown(&self.inputs[0]))
            }
            None => Ok(input),
        }
    }

    /// The input's length on disk.
    pub fn input_len(&self) -> u64 {
        len_of_first(&self.inputs)
    }

    pub fn answer_len(&self) -> u64 {
        len_of_first(&self.answers)
    }

    pub fn expected(&self) -> Result<Option<Vec<u8>>> {
        Ok(read_agreeing(&self.answers, is_same_answer)?.or(self.computed_answer.clone()))
    }

    /// The file that would complete a plain `NAME.in`.
    pub fn missing_answer_file(&self) -> Option<PathBuf> {
        let input = self.inputs.first().filter(|input| has_extension(input, "in"))?;
        self.answers.is_empty().then(|| input.with_extension("out"))
    }
}

impl Content {
    pub fn unstored(input: Input, expected: Option<Vec<u8>>) -> Self {
        Self { input, expected, ..Self::default() }
    }

    /// The number on the input's first line, if the answer has as many lines.
    pub fn test_count(&self) -> Option<usize> {
        let lines = text::line_breaks(self.expected.as_ref()?.trim_ascii_end()) + 1;
        let first_line = self.input[..text::line_end(&self.input, 0)].trim_ascii();
        (first_line == lines.to_string().as_bytes()).then_some(lines)
    }
}

impl Cases {
    pub fn find(problem: &Problem) -> Result<Self> {
        Self::in_folder(&problem.testcases, problem.function())
    }

    fn in_folder(folder: &Path, function: Option<&Arc<Function>>) -> Result<Self> {
        let mut files = paths::files_under(folder)?;
        files.retain(|file| {
            let name = paths::file_name(file).to_lowercase();
            !COMPANION_ENDINGS.iter().any(|ending| name.ends_with(ending))
        });
        let mut found = Self { function: function.cloned(), ..Self::default() };
        for root in Package::roots(folder) {
            if let Some(file) = files.iter().find(|file| Package::is_misnamed_answer(&root, file)) {
                found.misnamed_answer = Some(file.clone());
            }
            files.retain(|file| !Package::is_other_part(&root, folder, file));
        }
        let relative: Vec<_> = files.iter().flat_map(|file| file.strip_prefix(folder)).collect();
        let mut by_key = BTreeMap::new();
        for (file, place) in relative.iter().zip(layout::classify(&relative)) {
            let Some((key, side)) = place else {
                if !Role::is_helper(file) {
                    found.unrecognised.push(file.into());
                }
                continue;
            };
            let name = escape::invalid_bytes(key.as_os_str().as_encoded_bytes());
            let case = by_key.entry(key).or_insert(Case {
                name,
                function: function.cloned(),
                ..Case::default()
            });
            match side {
                Side::Input => case.inputs.push(folder.join(file)),
                Side::Answer => case.answers.push(folder.join(file)),
            }
        }
        found.cases = by_key.into_values().collect();
        found.cases.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        Ok(found)
    }

    /// Keeps the cases that the queries name, by name, part of a name or path. No query keeps all.
    /// The path of any other file adds that as a case.
    pub fn retain(&mut self, queries: &[String]) -> Result<()> {
        let mut wanted = std::collections::HashSet::new();
        for query in queries {
            let file = Path::new(query);
            let mut matches = names::matching(query, &self.cases, |case| &case.name);
            matches.retain(|case| case.name == *query || !file.is_file());
            if matches.is_empty() && !query.is_empty() {
                let is_named = |own: &PathBuf| own.ends_with(query) || is_same_file(own, file);
                matches.extend(
                    self.cases
                        .iter()
                        .filter(|case| case.inputs.iter().chain(&case.answers).any(is_named)),
                );
            }
            if matches.is_empty() && file.is_file() {
                self.cases.push(Case {
                    name: query.clone(),
                    inputs: vec![file.into()],
                    is_outside: true,
                    function: self.function.clone(),
                    ..Case::default()
                });
                wanted.insert(query.clone());
                continue;
            } else if matches.is_empty() {
                let nearest = names::nearest(query, self.cases.iter().map(|case| &*case.name));
                let hint = nearest.map_or(String::new(), |name| format!("; the nearest is {name}"));
                bail!("no case matches `{query}`{hint}");
            }
            wanted.extend(matches.iter().map(|case| case.name.clone()));
        }
        self.cases.retain(|case| queries.is_empty() || wanted.contains(&case.name));
        Ok(())
    }
}

/// The official samples first, and then the short cases.
pub fn samples_first(cases: &[Case]) -> Vec<&Case> {
    let mut cases: Vec<_> = cases.iter().collect();
    cases.sort_by_cached_key(|case| (!case.name.contains("sample"), case.input_len()));
    cases
}

/// Reads the cases that are not too long and that match the block: the official samples first, and
/// then the shortest.
pub fn samples(cases: &[Case], block: Option<&input::Block>) -> Vec<Sample> {
    const MAX_LEN: u64 = 1 << 20;
    const MAX_CASES: usize = 200;
    let mut cases = samples_first(cases);
    cases.retain(|case| case.input_len() <= MAX_LEN);
    let read = |case: &Case| Some(Sample { name: case.name.clone(), content: case.read().ok()? });
    let fits =
        |sample: &Sample| block.is_none_or(|block| block.mismatch(&sample.content.input).is_none());
    cases.into_iter().take(MAX_CASES).filter_map(read).filter(fits).collect()
}

fn is_same_answer(a: &[u8], b: &[u8]) -> bool {
    a.trim_ascii_end() == b.trim_ascii_end()
}

fn len_of_first(files: &[PathBuf]) -> u64 {
    files.first().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len())
}

/// Several files may stand for one side of a case, as `1.out` and `1.ans` do, if they agree.
fn read_agreeing(files: &[PathBuf], agree: fn(&[u8], &[u8]) -> bool) -> Result<Option<Vec<u8>>> {
    let Some((first, others)) = files.split_first() else { return Ok(None) };
    let content = files::read_clean(first)?;
    for other in others {
        let is_same = agree(&content, &files::read_clean(other)?);
        ensure!(is_same, "{} and {} differ; remove the wrong one", shown(first), shown(other));
    }
    Ok(Some(content))
}
