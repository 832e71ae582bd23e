//! The helpers that a search has. This asks the generator and the validator, and reads their
//! answers.

use super::{Oracle, Programs};
use crate::base::shown;
use crate::build::{CheckError, Fallible, HelperFault};
use crate::cases::SeedAndSize;
use crate::problem::Role;
use crate::process::{Ending, Finished, Start};
use crate::verdict::KATTIS_ACCEPTS;
use anyhow::anyhow;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Helpers<'a> {
    programs: &'a dyn Programs,
    files: &'a [(Role, PathBuf)],
    /// The most that one may take.
    time: Duration,
}

impl<'a> Helpers<'a> {
    pub fn new(programs: &'a dyn Programs, files: &'a [(Role, PathBuf)], time: Duration) -> Self {
        Self { programs, files, time }
    }

    pub fn file(&self, role: Role) -> Option<&Path> {
        self.files.iter().find(|(own, _)| *own == role).map(|(_, file)| file.as_path())
    }

    pub fn has(&self, role: Role) -> bool {
        self.file(role).is_some()
    }

    pub fn role_of(&self, source: &Path) -> Option<Role> {
        self.files.iter().find(|(_, file)| file == source).map(|&(role, _)| role)
    }

    /// The first that exists of the interactor, the brute force and a checker that needs no answer.
    pub fn oracle(&self, checker_stands_alone: bool) -> Option<Oracle> {
        let role = [Role::Interactor, Role::BruteForce, Role::Checker]
            .into_iter()
            .find(|&role| self.has(role))?;
        let file = self.file(role)?.into();
        (role != Role::Checker || checker_stands_alone).then_some(Oracle { role, file })
    }

    /// A sentence that starts with the helper's file.
    pub fn about(&self, role: Role, what: &str) -> String {
        format!("{} {what}", self.file(role).map(shown).unwrap_or_default())
    }

    pub fn generate(&self, call: SeedAndSize) -> Fallible<Vec<u8>> {
        let finished = self.programs.generator(call)?;
        if !finished.exit.is_clean() {
            return Err(self.failure_of(Role::Generator, finished));
        }
        let input = text::into_clean(finished.stdout);
        if input.is_empty() {
            return Err(anyhow!(self.about(Role::Generator, "printed nothing")).into());
        }
        Ok(input)
    }

    /// The last line of what the validator has against the input, if it has anything.
    pub fn complaint(&self, input: &[u8]) -> Fallible<Option<String>> {
        if !self.has(Role::Validator) {
            return Ok(None);
        }
        let finished = self.programs.helper(Role::Validator, input, self.time, Start::Quick)?;
        match finished.ending() {
            Ending::Clean | Ending::Code(KATTIS_ACCEPTS) => Ok(None),
            Ending::Panic(_) | Ending::Code(_) | Ending::Signal(libc::SIGABRT) => {
                Ok(Some(finished.last_words()))
            }
            _ => Err(self.failure_of(Role::Validator, finished)),
        }
    }

    pub fn failure_of(&self, role: Role, finished: Finished) -> CheckError {
        CheckError::HelperFailed(HelperFault::new(
            self.file(role).expect("it has just run"),
            finished,
        ))
    }
}
