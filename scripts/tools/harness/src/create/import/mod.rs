//! Brings in the problems of a cargo-compete or cph folder, which is only read.

mod cargo_compete;
mod cph;
mod crates;

use super::{Catalogue, NewProblem, catalogue};
use crate::base::{Interrupt, Token, disk, files, shown, tokens};
use crate::cases::{NewCase, Store};
use crate::problem::Workspace;
use anyhow::{Context, Result, ensure};
use crates::WantedCrates;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Default)]
pub struct Summary {
    pub imported: usize,
    /// How many of the imported problems have no case.
    pub without_cases: usize,
    pub already_here: usize,
    pub cases_added: usize,
    /// The problems that were skipped, each with the cause.
    pub skipped: Vec<(String, anyhow::Error)>,
    /// For each thing that was left out or changed, the problems that it is true of.
    pub remarks: BTreeMap<String, Vec<String>>,
    /// The `cargo add` commands for the crates that the solutions use and the workspace lacks.
    pub cargo_adds: Vec<String>,
}

/// One problem of the archive.
struct Old {
    problem: NewProblem,
    source: PathBuf,
    cases: Vec<NewCase>,
    /// Tells a problem that has no address from others of the same name.
    home: String,
    remarks: Vec<String>,
}

/// What to call a problem, and the problem or why it cannot be taken.
type Listing = (String, Result<Old>);

/// The folder that is imported. No path in its files may lead outside it.
struct Archive {
    root: PathBuf,
}

pub fn import(
    workspace: &Workspace,
    folder: &Path,
    interrupt: &Interrupt,
    on_progress: &dyn Fn(usize),
) -> Result<Summary> {
    let root = folder.canonicalize().with_context(|| format!("cannot find {}", shown(folder)))?;
    ensure!(root.is_dir(), "{} is not a folder", shown(folder));
    let archive = Archive { root };
    let mut catalogue = Catalogue::read(workspace)?;
    let mut crates = WantedCrates::lacking_in(workspace)?;
    let mut summary = Summary::default();
    let walk = WalkDir::new(&archive.root).sort_by_file_name().into_iter();
    for entry in
        walk.filter_entry(|entry| entry.depth() == 0 || may_hold_problems(entry, workspace))
    {
        let folder = match entry {
            Ok(entry) => entry.into_path(),
            Err(cause) => {
                summary.skipped.push(("a folder".into(), cause.into()));
                continue;
            }
        };
        let mut entries = cargo_compete::problems(&archive, &folder, &mut crates);
        entries.append(&mut cph::problems(&archive, &folder));
        for (label, old) in entries {
            let saved = old.and_then(|old| {
                save(workspace, &archive, old, &mut catalogue, &mut crates, &mut summary)
            });
            interrupt.fail_if_pending()?;
            match saved {
                Err(cause) if disk::is_full_complaint(&format!("{cause:#}")) => return Err(cause),
                Err(cause) => summary.skipped.push((label, cause)),
                Ok(()) => {}
            }
            on_progress(summary.imported + summary.already_here + summary.skipped.len());
        }
    }
    let found = summary.imported + summary.already_here + summary.skipped.len();
    ensure!(found > 0, "{} holds no cargo-compete package and no .cph folder", shown(folder));
    Ok(Summary { cargo_adds: crates.commands(), ..summary })
}

fn save(
    workspace: &Workspace,
    archive: &Archive,
    Old { mut problem, source, cases, home, mut remarks }: Old,
    catalogue: &mut Catalogue,
    crates: &mut WantedCrates,
    summary: &mut Summary,
) -> Result<()> {
    let code = &files::read_decoded(&archive.inside(&source)?)?;
    let wanted_name = problem.name.clone();
    let origin = catalogue::origin(problem.url.as_deref().unwrap_or(&home), code);
    let existing = catalogue.claim_imported(&origin);
    problem.origin = Some(origin);
    let is_new = existing.is_none();
    let create = || catalogue.create(&mut problem, |problem| problem.create_with(workspace, code));
    let solution = existing.map_or_else(create, Ok)?;
    let code = String::from_utf8_lossy(code);
    let tokens = tokens(&code);
    remarks.extend(crates.note_uses(&tokens));
    let is_other_file = |tokens: &[Token]| {
        matches!(
            [tokens[0].text, tokens[1].text, tokens[2].text],
            ["mod", _, ";"] | ["include", "!", _]
        )
    };
    if solution.name != wanted_name {
        remarks.push("the name was taken, so it has a number".into());
    }
    if problem.time_limit.is_none() {
        remarks.push("no time limit could be read, so the default applies".into());
    }
    if tokens.windows(3).any(is_other_file) {
        remarks.push("the files of its `mod` or `include!` were not brought along".into());
    }
    if is_new {
        for remark in remarks {
            summary.remarks.entry(remark).or_default().push(solution.name.clone());
        }
    }
    summary.cases_added += Store::open(&solution.testcases)?.add_missing("sample", &cases)?;
    summary.imported += usize::from(is_new);
    summary.without_cases += usize::from(is_new && cases.is_empty());
    summary.already_here += usize::from(!is_new);
    Ok(())
}

fn may_hold_problems(entry: &DirEntry, workspace: &Workspace) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.file_type().is_dir()
        && name != "target"
        && !name.starts_with('.')
        && entry.path() != workspace.root
}

impl Archive {
    fn inside(&self, file: &Path) -> Result<PathBuf> {
        let real = file.canonicalize().with_context(|| format!("cannot find {}", shown(file)))?;
        ensure!(real.starts_with(&self.root), "{} is outside the folder", shown(&real));
        Ok(real)
    }

    fn label(&self, file: &Path) -> String {
        file.strip_prefix(&self.root).unwrap_or(file).display().to_string()
    }
}
