//! The helpers that may lie beside a problem's cases.

use super::Problem;
use super::workspace::Workspace;
use crate::base::files;
use crate::base::paths::shown;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 3] = ["rs", "py", "cpp"];
/// A starter's `todo!` says this.
const STARTER_MARK: &str = "and delete this line";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    BruteForce,
    Validator,
}

impl Role {
    const ALL: [Self; 5] =
        [Self::Checker, Self::Interactor, Self::Generator, Self::BruteForce, Self::Validator];

    pub fn stem(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "gen",
            Self::BruteForce => "brute",
            Self::Validator => "valid",
        }
    }

    fn file_names(self) -> [String; 3] {
        EXTENSIONS.map(|extension| format!("{}.{extension}", self.stem()))
    }

    pub fn is_helper(file: &Path) -> bool {
        Self::ALL.into_iter().flat_map(Self::file_names).any(|name| file == Path::new(&name))
    }

    pub fn find(self, problem: &Problem) -> Result<Option<PathBuf>> {
        let files = self.file_names().map(|name| problem.testcases.join(name));
        // A broken link counts: it must be reported, not passed over.
        let mut present = files.into_iter().filter(|file| file.symlink_metadata().is_ok());
        match (present.next(), present.next()) {
            (Some(one), Some(other)) => {
                bail!("both {} and {} exist; keep one", shown(&one), shown(&other))
            }
            (only, _) => Ok(only),
        }
    }

    /// As [`Self::find`], but a starter that nobody has filled in does not count.
    pub fn find_written(self, workspace: &Workspace, problem: &Problem) -> Result<Option<PathBuf>> {
        Ok(self.find(problem)?.filter(|file| !self.is_starter(workspace, file)))
    }

    pub fn is_starter(self, workspace: &Workspace, file: &Path) -> bool {
        let Ok(text) = files::read_lossy(file) else { return false };
        let is_mark =
            |line: &str| line.trim_start().starts_with("todo!(") && line.contains(STARTER_MARK);
        text.lines().any(is_mark)
            || files::read_lossy(&workspace.template(self.stem())).is_ok_and(|it| it == text)
    }
}
