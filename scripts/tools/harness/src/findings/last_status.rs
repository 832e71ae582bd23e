//! The last result of each problem, kept so that a contest can be shown without running anything.

use super::ProblemStatus;
use crate::base::{changes, disk, files, files_under, visible_entries};
use crate::build::digest;
use crate::problem::{Solution, Workspace};
use std::fs;
use std::path::{Path, PathBuf};

/// Changes with the solution, its cases and helpers, and the user's library.
pub fn stamp(workspace: &Workspace, source: &str, testcases: &Path) -> String {
    let mut files = files_under(testcases).unwrap_or_default();
    for entry in visible_entries(&workspace.root.join("src")).unwrap_or_default() {
        if !entry.ends_with("bin") {
            files.extend(files_under(&entry).unwrap_or(vec![entry]));
        }
    }
    digest((source, changes::snapshot(files)))
}

pub fn record(workspace: &Workspace, problem: &str, stamp: &str, status: ProblemStatus) {
    let file = file(workspace, problem);
    let record = format!("{stamp} {}", status.word());
    if !fs::read_to_string(&file).is_ok_and(|old| old == record) {
        let _ = disk::publish(&file, record.as_bytes());
    }
}

/// Returns the problem's last status, or None if any of its files has changed since.
pub fn look_up(workspace: &Workspace, solution: &Solution) -> Option<String> {
    let source = files::read_lossy(&solution.source).ok()?;
    if workspace.is_template(&source) {
        return Some(ProblemStatus::NotStarted.word().into());
    }
    let record = fs::read_to_string(file(workspace, &solution.name)).ok()?;
    let stamp = stamp(workspace, &source, &solution.testcases);
    record.strip_prefix(&format!("{stamp} ")).map(String::from)
}

fn file(workspace: &Workspace, problem: &str) -> PathBuf {
    workspace.cache.join("last-status").join(problem)
}
