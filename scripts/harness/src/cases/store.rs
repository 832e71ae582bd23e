//! Writes the user's files: all of a set or none, and never over one that exists.

use super::{Case, Cases, is_same_answer};
use crate::base::paths::shown;
use crate::base::scratch::lock_folder;
use crate::base::{escape, interrupt, text};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub const MAX_NAME_LEN: usize = 200;

/// How the expected output of a stored case compares with that of a new one with the same input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StoredAnswer {
    /// The new case would add nothing.
    Agrees,
    Missing,
    Differs,
}

pub struct Saved {
    pub name: String,
    pub is_new: bool,
}

/// A problem's folder of cases, held against other writers so that a free name stays free.
pub struct Store<'a> {
    folder: &'a Path,
    cases: Vec<Case>,
    _lock: File,
}

impl<'a> Store<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        let lock = lock_folder(folder)?;
        Ok(Self { folder, cases: Cases::in_folder(folder)?.cases, _lock: lock })
    }

    /// The stored case most like this one, among those that give a solution the very same bytes.
    pub fn with_same_input(
        &self,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Option<(StoredAnswer, &Case)> {
        let same = self.cases.iter().filter(|case| case.input().is_ok_and(|it| it == input));
        let compared = same.filter_map(|case| {
            let stored = match (case.expected().ok()?, answer) {
                (None, Some(_)) => StoredAnswer::Missing,
                (Some(old), Some(new)) if !is_same_answer(&old, new) => StoredAnswer::Differs,
                _ => StoredAnswer::Agrees,
            };
            Some((stored, case))
        });
        compared.min_by_key(|&(stored, _)| stored)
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

    /// Saves under the next free name, unless the case is stored already.
    pub fn save_once(self, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Saved> {
        if let Some((StoredAnswer::Agrees, case)) = self.with_same_input(input, answer) {
            return Ok(Saved { name: case.name.clone(), is_new: false });
        }
        let name = self.free_name(prefix);
        self.save(&name, input, answer)?;
        Ok(Saved { name, is_new: true })
    }
}

pub fn create_starter(workspace: &Workspace, problem: &Problem, role: Role) -> Result<PathBuf> {
    let file = problem.testcases.join(format!("{}.rs", role.stem()));
    let template = text::read_clean(&workspace.template(role.stem()))?;
    create_files(&[(file.clone(), &template)]).map(|()| file)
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
    interrupt::defer()?;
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
        interrupt::fail_if_interrupted()?;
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
