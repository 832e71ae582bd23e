//! Listing, comparing and showing paths.

use super::escape;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The path as short as it can be while still working from the caller's directory.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = match path.strip_prefix(&here) {
        Ok(short) if !short.as_os_str().is_empty() && here.parent().is_some() => short,
        _ => path,
    };
    escape::invalid_bytes(short.as_os_str().as_encoded_bytes())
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

/// Returns the names in a folder, without dotfiles. A missing folder counts as empty.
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

/// Returns the files under a folder, at any depth and sorted. Editors' backups and systems' own
/// files are left out.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_litter(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() || !folder.exists() => {}
            Err(error) => match error.path().filter(|path| !path.exists()) {
                // A broken link is listed, so that reading it reports it.
                Some(link) if is_litter(link) => {}
                Some(link) => files.push(link.into()),
                None => return Err(error.into()),
            },
        }
    }
    Ok(files)
}

fn is_litter(path: &Path) -> bool {
    const NAMES: &[&str] = &["__pycache__", "__macosx", "thumbs.db", "desktop.ini"];
    const ENDINGS: &[&str] =
        &["~", "#", ".bak", ".orig", ".swp", ".swo", ".tmp", ":zone.identifier"];
    let name = file_name(path).to_lowercase();
    let is_a_backup = ENDINGS.iter().any(|ending| name.ends_with(ending)) && !path.is_dir();
    name.starts_with('.') || NAMES.contains(&&*name) || is_a_backup
}
