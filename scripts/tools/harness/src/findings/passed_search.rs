//! The searches that have found nothing, kept so that copy.sh need not repeat one.
//!
//! Each is filed under a hash of the content of all that it depended on. The programs stand for
//! their sources, their libraries, the compiler and its flags.

use crate::base::{disk, file_name, files_under};
use crate::build::{digest, hash_of_file};
use crate::cases::Remembered;
use crate::problem::{Problem, Workspace};
use crate::process::Executable;
use crate::search::Budget;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use wire::{Encode, encode};

const PROBLEMS_KEPT: usize = 64;
const SEARCHES_KEPT: usize = 8;

pub struct PassedSearch {
    pub time: Duration,
    pub has_oracle: bool,
    /// The names of the remembered failures that it began with.
    pub remembered: Vec<String>,
    /// The lines that said what it tried.
    pub summary: Vec<String>,
    /// What it did not try.
    pub caveat: Option<String>,
}
encode!(struct PassedSearch { time, has_oracle, remembered, summary, caveat });

/// Where a search of exactly these programs, with exactly these cases, is kept.
pub struct Entry {
    file: PathBuf,
    /// The names of the failures that are remembered now.
    pub remembered: Vec<String>,
}

impl Entry {
    /// Returns None if any of the files cannot be read.
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        programs: &[&Executable],
        budget: &Budget,
    ) -> Option<Self> {
        let mut program_hashes = vec![hash_of_file(&workspace.harness)?];
        for program in programs {
            program_hashes.push(hash_of_file(Path::new(&program.invocation.program))?);
        }
        let mut case_hashes = Vec::new();
        for file in files_under(&problem.testcases).ok()? {
            case_hashes.push((hash_of_file(&file)?, file));
        }
        let key = digest((
            program_hashes,
            case_hashes,
            &problem.text,
            problem.judge.name,
            budget.inputs,
            budget.size,
        ));
        let remembered = Remembered::all(&workspace.failures(&problem.name));
        Some(Self {
            file: folder(workspace, problem).join(key),
            remembered: remembered.iter().map(|failure| file_name(&failure.file)).collect(),
        })
    }

    /// Returns the search, if it did all that one with this budget would.
    pub fn as_thorough_as(&self, budget: &Budget) -> Option<PassedSearch> {
        let passed = PassedSearch::from_file(&self.file)?;
        let has_tried_each_failure =
            self.remembered.iter().all(|name| passed.remembered.contains(name));
        (has_tried_each_failure && passed.time >= budget.time(passed.has_oracle)).then_some(passed)
    }

    /// A short search does not replace a longer one.
    pub fn keep(&self, passed: &PassedSearch) {
        if passed.time < Budget::COPY.time(passed.has_oracle) {
            return;
        }
        let _ = disk::publish(&self.file, &passed.to_bytes());
        let of_the_problem = self.file.with_file_name("");
        disk::evict(&of_the_problem, SEARCHES_KEPT);
        disk::evict(&of_the_problem.with_file_name(""), PROBLEMS_KEPT);
    }
}

/// What one search has found, an earlier one may have missed.
pub fn forget_all(workspace: &Workspace, problem: &Problem) {
    let _ = fs::remove_dir_all(folder(workspace, problem));
}

fn folder(workspace: &Workspace, problem: &Problem) -> PathBuf {
    workspace.cache.join("passed-searches").join(&problem.name)
}
