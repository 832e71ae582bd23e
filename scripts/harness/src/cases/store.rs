//! Writes the user's files: all of a set or none, and never over one that exists.

use crate::cases::{Case, Cases};
use crate::process::signals;
use crate::report::{escape, shown};
use crate::text;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub const MAX_NAME_LEN: usize = 200;

/// How a stored case with the same input relates to a new one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Twin {
    /// The new case would add nothing.
    Covers,
    LacksAnswer,
    Contradicts,
}

/// A problem's folder of cases, as it was when opened.
pub struct Store<'a> {
    folder: &'a Path,
    cases: Vec<Case>,
}

impl<'a> Store<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        Ok(Self { folder, cases: Cases::find(folder)?.cases })
    }

    /// The stored case most like this one, among those with the same input.
    pub fn twin(&self, input: &[u8], answer: Option<&[u8]>) -> Option<(Twin, &Case)> {
        let holds = |file, wanted: &[u8]| {
            text::read_clean(file)
                .is_ok_and(|stored| stored.trim_ascii_end() == wanted.trim_ascii_end())
        };
        let twins = self.cases.iter().filter_map(|case| {
            let (_, stored_answer) =
                case.files().ok().filter(|&(stored_input, _)| holds(stored_input, input))?;
            let twin = match (stored_answer, answer) {
                (None, Some(_)) => Twin::LacksAnswer,
                (Some(stored), Some(answer)) if !holds(stored, answer) => Twin::Contradicts,
                _ => Twin::Covers,
            };
            Some((twin, case))
        });
        twins.min_by_key(|&(twin, _)| twin)
    }

    /// Case is ignored, as macOS and Windows do.
    pub fn case(&self, name: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.name.to_lowercase() == name.to_lowercase())
    }

    pub fn free_name(&self, prefix: &str) -> String {
        (1..)
            .map(|number| format!("{prefix}_{number}"))
            .find(|name| self.case(name).is_none())
            .expect("numbers do not run out")
    }

    pub fn save(&self, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Vec<PathBuf>> {
        let mut files = vec![(self.folder.join(format!("{name}.in")), input)];
        files.extend(answer.map(|answer| (self.folder.join(format!("{name}.out")), answer)));
        create_files(&files)?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// Saves under the next free name, unless the case is stored already. Returns its name, and
    /// whether it is new.
    pub fn save_once(&self, prefix: &str, input: &[u8], answer: &[u8]) -> Result<(String, bool)> {
        if let Some((Twin::Covers, twin)) = self.twin(input, Some(answer)) {
            return Ok((twin.name.clone(), false));
        }
        let name = self.free_name(prefix);
        self.save(&name, input, Some(answer)).map(|_| (name, true))
    }
}

pub fn check_case_name(name: &str) -> Result<()> {
    ensure!(
        !name.is_empty() && name.len() <= MAX_NAME_LEN,
        "a case's name has 1 to {MAX_NAME_LEN} bytes"
    );
    ensure!(!name.contains(['/', '\\']), "`{name}` would leave the problem's folder");
    ensure!(!name.starts_with('.'), "`{name}` would be a hidden file, which is never run");
    ensure!(
        name.chars().all(escape::is_visible),
        "`{}` has an invisible character",
        escape::text(name)
    );
    Ok(())
}

/// Drafts are written in full first, so even a kill leaves no truncated case behind.
pub fn create_files(files: &[(PathBuf, &[u8])]) -> Result<()> {
    signals::defer_interruptions()?;
    let draft = |path: &Path| {
        path.with_file_name(format!(
            ".{}.{}",
            std::process::id(),
            path.file_name().unwrap_or_default().display()
        ))
    };
    let mut ours = Vec::new();
    let mut attempt = || -> Result<()> {
        for (path, content) in files {
            ours.push(draft(path));
            let written = fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| fs::write(draft(path), content));
            written.with_context(|| format!("cannot write {}", shown(path)))?;
        }
        signals::check()?;
        for (path, _) in files {
            // Claiming the name fails if it is taken, which a rename alone would not.
            File::create_new(path).with_context(|| format!("cannot create {}", shown(path)))?;
            ours.push(path.clone());
            fs::rename(draft(path), path)?;
        }
        Ok(())
    };
    attempt().inspect_err(|_| ours.iter().for_each(|file| drop(fs::remove_file(file))))
}
