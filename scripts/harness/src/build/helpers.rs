//! The programs that may lie beside a problem's cases: checker, generator and brute force.

use crate::build::Builder;
use crate::problem::Problem;
use crate::process::{Finished, Invocation, Limits, Runner};
use crate::report::{self, shown};
use anyhow::{Result, bail};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 3] = ["rs", "py", "cpp"];

#[derive(Clone, Copy)]
pub enum Role {
    Checker,
    Generator,
    BruteForce,
}

impl Role {
    pub fn stem(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Generator => "gen",
            Self::BruteForce => "brute",
        }
    }

    fn file_names(self) -> [String; 3] {
        EXTENSIONS.map(|extension| format!("{}.{extension}", self.stem()))
    }

    pub fn is_helper(file: &Path) -> bool {
        [Self::Checker, Self::Generator, Self::BruteForce]
            .into_iter()
            .flat_map(Self::file_names)
            .any(|name| file == Path::new(&name))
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
}

pub struct Helper {
    pub source: PathBuf,
    invocation: Invocation,
    limits: Limits,
}

impl Helper {
    /// Builds the problem's helper for a role, if it has one.
    pub fn build(
        role: Role,
        problem: &Problem,
        builder: &Builder,
        runner: &mut Runner,
    ) -> Result<Option<Self>> {
        let Some(source) = role.find(problem)? else { return Ok(None) };
        match builder.helper(runner, &source)? {
            Ok(program) => Ok(Some(Self {
                source,
                invocation: program.invocation,
                limits: problem.helper_limits(),
            })),
            Err(errors) => bail!(
                "{} does not compile\n{}",
                shown(&source),
                report::failure::compiler_errors(&errors).join("\n")
            ),
        }
    }

    pub fn run(
        &self,
        runner: &mut Runner,
        arguments: &[&OsStr],
        stdin: Option<&Path>,
        stdout: &Path,
    ) -> Result<Finished> {
        runner.run(self.invocation.clone().args(arguments), stdin, stdout, self.limits)
    }

    /// Says that this helper, and not the solution, is what went wrong.
    pub fn blame(&self, finished: &Finished) -> String {
        format!(
            "{} failed: {}",
            shown(&self.source),
            report::failure::ending(finished, self.limits).join("\n")
        )
    }
}
