//! cph keeps `DIR/.cph/a.rs_HASH.prob` for `DIR/a.rs`. The hash is of a path on another machine.

use super::{Archive, Entry, Old};
use crate::base::files;
use crate::base::paths::{file_name, has_extension};
use crate::intake::companion::Task;
use crate::problem::pages;
use anyhow::{Context, Result, ensure};
use std::cmp::Reverse;
use std::path::Path;

pub fn problems(archive: &Archive, folder: &Path) -> Vec<Entry> {
    let mut records = Vec::new();
    for entry in std::fs::read_dir(folder.join(".cph")).into_iter().flatten().flatten() {
        let record = entry.path();
        if let Some((source, _)) = file_name(&record).trim_start_matches('.').rsplit_once('_')
            && has_extension(&record, "prob")
        {
            let saved = entry.metadata().and_then(|it| it.modified()).ok();
            records.push((folder.join(source), Reverse(saved), record));
        }
    }
    // A folder that has moved has two records of a file, and the later is the one in use.
    records.sort();
    records.dedup_by(|later, first| later.0 == first.0);
    records
        .iter()
        .map(|(source, _, record)| (archive.label(source), problem(archive, source, record)))
        .collect()
}

fn problem(archive: &Archive, source: &Path, record: &Path) -> Result<Old> {
    ensure!(has_extension(source, "rs"), "it is not Rust");
    let json = jzon::parse(&files::read_lossy(&archive.inside(record)?)?)
        .context("its .prob file is not JSON")?;
    let Task { mut problem, mut samples, .. } = Task::from_json(&json)?;
    if json["local"] == true || problem.url.is_none() {
        problem.name = pages::slug(&archive.label(&source.with_extension("")));
        problem.url = None;
    }
    // The editor starts each new case empty.
    samples.retain(|case| !problem.is_interactive && !case.input.trim_ascii().is_empty());
    for case in &mut samples {
        case.answer.take_if(|answer| answer.trim_ascii().is_empty());
    }
    Ok(Old { problem, source: source.into(), cases: samples })
}
