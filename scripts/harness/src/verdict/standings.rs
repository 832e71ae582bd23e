//! The last result of each problem, kept so that a contest can be shown without running anything.

use super::Verdict;
use super::findings::Standing;
use crate::base::{disk, files};
use crate::problem::Problem;
use crate::problem::workspace::{Solution, Workspace};
use std::fs;
use std::path::PathBuf;

const STANDINGS: [Standing; 10] = [
    Standing::Judged(Verdict::Accepted),
    Standing::Judged(Verdict::WrongAnswer),
    Standing::Judged(Verdict::RuntimeError),
    Standing::Judged(Verdict::TimeLimit),
    Standing::Judged(Verdict::MemoryLimit),
    Standing::Judged(Verdict::OutputLimit),
    Standing::Judged(Verdict::NotJudged),
    Standing::Judged(Verdict::Broken),
    Standing::DoesNotCompile,
    Standing::NotStarted,
];

pub fn record(workspace: &Workspace, problem: &Problem, standing: Standing) {
    let (file, record) = (file(workspace, &problem.name), record_of(&problem.text, standing));
    if !fs::read_to_string(&file).is_ok_and(|old| old == record) {
        let _ = disk::publish(&file, record.as_bytes());
    }
}

/// None if the solution has changed since it was judged.
pub fn look_up(workspace: &Workspace, solution: &Solution) -> Option<Standing> {
    let source = files::read_lossy(&solution.source).ok()?;
    if workspace.is_template(&source) {
        return Some(Standing::NotStarted);
    }
    let record = fs::read_to_string(file(workspace, &solution.name)).ok()?;
    STANDINGS.into_iter().find(|&standing| record_of(&source, standing) == record)
}

fn record_of(source: &str, standing: Standing) -> String {
    let number = STANDINGS.iter().position(|&other| other == standing).unwrap_or_default();
    format!("{number} {:x}", text::hash(source.as_bytes()))
}

fn file(workspace: &Workspace, problem: &str) -> PathBuf {
    workspace.cache.join("standings").join(problem)
}
