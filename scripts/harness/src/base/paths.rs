//! Listing, comparing and showing paths.

use super::escape;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The path as short as it can be while still working from the caller's directory.
pub fn shown(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let short = path.strip_prefix(&*HERE).ok();
    let short = short.filter(|short| !short.as_os_str().is_empty() && HERE.parent().is_some());
    escape::invalid_bytes(short.unwrap_or(path).as_os_str().as_encoded_bytes())
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Everything in a folder but its dotfiles. A missing folder is empty.
pub fn names_in(folder: &Path) -> Result<Vec<OsString>> {
    let unlisted = || format!("cannot list {}", shown(folder));
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(unlisted)?,
    };
    let mut names = Vec::new();
    for entry in entries {
        let name = entry.with_context(unlisted)?.file_name();
        if name.as_encoded_bytes()[0] != b'.' {
            names.push(name);
        }
    }
    Ok(names)
}

pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(names_in(folder)?.iter().map(|name| folder.join(name)).collect())
}

/// The files under a folder, at any depth and sorted, less what editors and systems leave there.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    walk(folder, &mut Vec::new(), &mut files)?;
    files.sort();
    Ok(files)
}

fn walk(folder: &Path, ancestors: &mut Vec<PathBuf>, files: &mut Vec<PathBuf>) -> Result<()> {
    const LITTER_NAMES: &[&str] = &["__pycache__", "__macosx", "thumbs.db", "desktop.ini"];
    const LITTER_ENDINGS: &[&str] =
        &["~", "#", ".bak", ".orig", ".swp", ".swo", ".tmp", ":zone.identifier"];
    // A link back to an ancestor adds no files.
    if ancestors.iter().any(|ancestor| is_same_file(ancestor, folder)) {
        return Ok(());
    }
    ancestors.push(folder.into());
    for entry in visible_entries(folder)? {
        let name = file_name(&entry).to_lowercase();
        if LITTER_NAMES.contains(&&*name) {
            continue;
        } else if entry.is_dir() {
            walk(&entry, ancestors, files)?;
        } else if !LITTER_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            files.push(entry);
        }
    }
    ancestors.pop();
    Ok(())
}
