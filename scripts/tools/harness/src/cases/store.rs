//! Writes the user's files: all of a set or none, and never over one that exists.

use super::{Case, Cases, is_same_answer};
use crate::base::{disk, escape, files, lock_folder, shown};
use crate::problem::Problem;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub const MAX_NAME_LEN: usize = 200;

/// How the expected output of a stored case compares with that of a new one with the same input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StoredAnswer {
    /// The new case would add nothing.
    Agrees,
    Missing,
    Differs,
}

pub struct NewCase {
    /// A name that is safe to use for a file, if the case has one.
    pub name: Option<String>,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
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
        Ok(Self { folder, cases: Cases::in_folder(folder, None)?.cases, _lock: lock })
    }

    /// Its cases are read as the solution gets them, so a function's match in either of their forms.
    pub fn of(problem: &'a Problem) -> Result<Self> {
        let lock = lock_folder(&problem.testcases)?;
        Ok(Self { folder: &problem.testcases, cases: Cases::find(problem)?.cases, _lock: lock })
    }

    /// The stored case most like this one, among those that give a solution the very same bytes.
    pub fn with_same_input(
        &self,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Option<(StoredAnswer, &Case)> {
        closest(self.cases.iter(), input, answer)
    }

    /// Case is ignored, as macOS and Windows do.
    pub fn case(&self, name: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.name.to_lowercase() == name.to_lowercase())
    }

    pub fn free_name(&self, prefix: &str) -> String {
        take_free_name(&mut self.names(), prefix, &mut 0)
    }

    fn names(&self) -> HashSet<String> {
        self.cases.iter().map(|case| case.name.to_lowercase()).collect()
    }

    pub fn save(&self, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<Vec<PathBuf>> {
        let mut files = vec![(self.folder.join(format!("{name}.in")), input)];
        files.extend(answer.map(|answer| (self.folder.join(format!("{name}.out")), answer)));
        create_files(&files)?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// Saves those that are not stored yet, and returns how many that was. One that has no name, or
    /// whose name is taken, gets the next free one with this prefix.
    pub fn add_missing(self, prefix: &str, cases: &[NewCase]) -> Result<usize> {
        let mut by_input = HashMap::<u64, Vec<&Case>>::new();
        for case in &self.cases {
            by_input.entry(text::hash(&case.input().unwrap_or_default())).or_default().push(case);
        }
        let mut names = self.names();
        let mut number = 0;
        let mut added = HashSet::new();
        for NewCase { name, input, answer } in cases {
            let alike = by_input.get(&text::hash(input)).into_iter().flatten();
            let same = closest(alike.copied(), input, answer.as_deref());
            let lacking = same.and_then(|(_, case)| case.missing_answer_file());
            if matches!(same, Some((StoredAnswer::Agrees, _))) || !added.insert((input, answer)) {
                continue;
            } else if let Some((file, answer)) = lacking.zip(answer.as_deref()) {
                create_files(&[(file, answer)])?;
            } else {
                let own_name = name.clone().filter(|name| names.insert(name.to_lowercase()));
                let name =
                    own_name.unwrap_or_else(|| take_free_name(&mut names, prefix, &mut number));
                self.save(&name, input, answer.as_deref())?;
            }
        }
        Ok(added.len())
    }
}

fn closest<'c>(
    cases: impl Iterator<Item = &'c Case>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Option<(StoredAnswer, &'c Case)> {
    let compared = |case: &'c Case| match (case.read().ok()?.expected, answer) {
        (None, Some(_)) => Some((StoredAnswer::Missing, case)),
        (Some(old), Some(new)) if !is_same_answer(&old, new) => Some((StoredAnswer::Differs, case)),
        _ => Some((StoredAnswer::Agrees, case)),
    };
    let same = cases.filter(|case| case.input().is_ok_and(|stored| stored == input));
    same.filter_map(compared).min_by_key(|&(stored, _)| stored)
}

/// The numbers up to `number` are known to be taken.
fn take_free_name(names: &mut HashSet<String>, prefix: &str, number: &mut usize) -> String {
    loop {
        *number += 1;
        if names.insert(format!("{prefix}_{number}")) {
            return format!("{prefix}_{number}");
        }
    }
}

pub fn check_case_name(name: &str) -> Result<()> {
    ensure!(
        (1..=MAX_NAME_LEN).contains(&name.len()),
        "a case's name has 1 to {MAX_NAME_LEN} bytes"
    );
    ensure!(!name.contains(['/', '\\']), "`{name}` would leave the problem's folder");
    ensure!(!name.starts_with('.'), "`{name}` would be a hidden file, which is never run");
    let visible = escape::text(name);
    ensure!(visible == name, "`{visible}` has an invisible character");
    Ok(())
}

/// Drafts are written in full first, so even a kill leaves no truncated case behind.
pub fn create_files(files: &[(PathBuf, &[u8])]) -> Result<()> {
    let mut drafts = Vec::new();
    for (path, content) in files {
        drafts.push(disk::draft_beside(path, content)?);
    }
    for (index, draft) in drafts.into_iter().enumerate() {
        let path = &files[index].0;
        if let Err(cause) = draft
            .persist_noclobber(path)
            .map(drop)
            .or_else(|failure| claim_and_rename(failure.file, path))
        {
            for (created, _) in &files[..index] {
                let _ = fs::remove_file(created);
            }
            bail!("cannot create {}: {cause}", shown(path));
        }
    }
    Ok(())
}

/// For a shared or a network folder that has neither hard links nor a rename that refuses to
/// replace. The name is claimed with an empty file, so the rename replaces only that.
fn claim_and_rename(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    if let Err(failure) = draft.persist(path) {
        let _ = fs::remove_file(path);
        return Err(failure.error);
    }
    Ok(())
}

/// For the one change that is ever made to a user's file: `text` is `old` with lines added. It is
/// written in place, which keeps any hard link.
pub fn replace_text(path: &Path, old: &[u8], text: &[u8]) -> Result<()> {
    let attempt = || -> Result<()> {
        ensure!(!path.metadata()?.permissions().readonly(), "it is read-only");
        ensure!(files::read_decoded(path)? == old, "it was saved in the meantime");
        let file = File::options().write(true).open(path)?;
        // The room is taken first, so that a full disk stops this before a byte has moved.
        let len = file.metadata()?.len();
        let grown = file.write_all_at(text.get(len as usize..).unwrap_or_default(), len);
        grown.inspect_err(|_| _ = file.set_len(len))?;
        file.write_all_at(text, 0)?;
        Ok(file.set_len(text.len() as u64)?)
    };
    attempt().with_context(|| format!("cannot add to {}", shown(path)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn without_links_a_file_is_still_created_whole_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("1.in");
        let create = |text: &str| {
            super::claim_and_rename(
                crate::base::disk::draft_beside(&path, text.as_bytes()).unwrap(),
                &path,
            )
        };
        assert!(create("first").is_ok() && create("second").is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"first");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_was_saved_in_the_meantime_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "new").unwrap();
        assert!(super::replace_text(file.path(), b"old", b"more, and old").is_err());
        assert_eq!(std::fs::read(&file).unwrap(), b"new");
    }
}
