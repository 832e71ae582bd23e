//! The helpers that may lie beside a problem's cases.

use super::Problem;
use crate::base::{files, shown};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 3] = ["rs", "py", "cpp"];
/// A template's `todo!` says this.
const TEMPLATE_MARK: &str = "and delete this line";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    BruteForce,
    Validator,
}

impl Role {
    pub const ALL: [Self; 5] =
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

    /// The helper that the user has written. An untouched template is no helper.
    pub fn find(self, problem: &Problem) -> Result<Option<PathBuf>> {
        let mut written = self.files(problem);
        written.retain(|file| !self.is_untouched(problem, file));
        if let [one, other, ..] = &written[..] {
            bail!("both {} and {} exist; keep one", shown(one), shown(other));
        }
        Ok(written.pop())
    }

    /// Two that conflict count too, so that [`Self::find`] gets to report them.
    pub fn is_written(self, problem: &Problem) -> bool {
        !matches!(self.find(problem), Ok(None))
    }

    /// The template that waits to be filled in, unless a helper has been written beside it.
    pub fn untouched_template(self, problem: &Problem) -> Option<PathBuf> {
        if self.is_written(problem) { None } else { self.files(problem).pop() }
    }

    /// A broken link counts, since it must be reported and not passed over.
    pub fn files(self, problem: &Problem) -> Vec<PathBuf> {
        let files = self.file_names().map(|name| problem.testcases.join(name));
        files.into_iter().filter(|file| file.symlink_metadata().is_ok()).collect()
    }

    fn is_untouched(self, problem: &Problem, file: &Path) -> bool {
        let Ok(text) = files::read_lossy(file) else { return false };
        let is_mark =
            |line: &str| line.trim_start().starts_with("todo!(") && line.contains(TEMPLATE_MARK);
        let template = problem.templates.join(self.stem()).with_extension("rs");
        text.lines().any(is_mark)
            || files::read_lossy(&template).is_ok_and(|untouched| untouched == text)
    }
}
