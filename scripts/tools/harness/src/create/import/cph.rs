//! cph keeps `DIR/.cph/a.rs_HASH.prob` for `DIR/a.rs`, or all such records in one folder of their
//! own. The hash is of a path, perhaps on another machine.

use super::{Archive, Listing, Old};
use crate::base::{file_name, files, has_extension};
use crate::create::companion::Task;
use crate::problem::pages;
use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use std::cmp::Reverse;
use std::path::Path;

pub fn problems(archive: &Archive, folder: &Path) -> Vec<Listing> {
    let mut records = Vec::new();
    let places = [&folder.join(".cph"), folder].map(std::fs::read_dir);
    for entry in places.into_iter().flatten().flatten().flatten() {
        let record = entry.path();
        if let Some((name, _)) = file_name(&record).trim_start_matches('.').rsplit_once('_')
            && has_extension(&record, "prob")
        {
            let json = read(archive, &record);
            let stated = json.as_ref().ok().and_then(|json| json["srcPath"].as_str());
            let is_beside = folder.join(name).exists() && record.parent() != Some(folder);
            let source = match stated {
                Some(path) if !is_beside => folder.join(path),
                _ => folder.join(name),
            };
            let saved = entry.metadata().and_then(|metadata| metadata.modified()).ok();
            records.push((source, Reverse(saved), json));
        }
    }
    // A folder that has moved has two records of a file, and the later is the one in use.
    records.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
    records.dedup_by(|later, first| later.0 == first.0);
    let entry = |(source, _, json): (std::path::PathBuf, _, Result<_>)| {
        (archive.label(&source), json.and_then(|json| problem(archive, &source, &json)))
    };
    records.into_iter().map(entry).collect()
}

fn read(archive: &Archive, record: &Path) -> Result<JsonValue> {
    jzon::parse(&files::read_lossy(&archive.inside(record)?)?).context("its .prob file is not JSON")
}

fn problem(archive: &Archive, source: &Path, json: &JsonValue) -> Result<Old> {
    ensure!(has_extension(source, "rs"), "it is not Rust");
    let Task { mut problem, mut samples, .. } = Task::from_json(json)?;
    if json["local"] == true || problem.url.is_none() {
        problem.name = pages::slug(&archive.label(&source.with_extension("")));
        problem.url = None;
    }
    // The editor starts each new case empty.
    samples.retain(|case| !problem.is_interactive && !case.input.trim_ascii().is_empty());
    for case in &mut samples {
        case.answer.take_if(|answer| answer.trim_ascii().is_empty());
    }
    let mut remarks = Vec::new();
    if json["customCheckerPath"].as_str().is_some_and(|path| !path.is_empty()) {
        remarks.push("its checker was left out, since cph calls one in its own way".into());
    }
    if problem.memory_limit.is_none() {
        remarks.push("no memory limit could be read, so the default applies".into());
    }
    let home = json["srcPath"].to_string();
    Ok(Old { problem, source: source.into(), cases: samples, home, remarks })
}
