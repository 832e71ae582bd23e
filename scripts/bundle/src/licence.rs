//! The notice that the MIT licence asks for, in the crates' own words.

use crate::library::Package;
use anyhow::{Context, Result};
use std::fs;

const LICENCE_FILE: &str = "LICENSE-MIT";
const WIDTH: usize = 100;

/// proconio ships no licence file, so the permission text may come from a package that is not used.
pub fn notice(used: &[&Package], all: &[Package]) -> Result<String> {
    let mut notice = String::from(
        "// The rest is inlined from these crates, cut down and minified, under the MIT licence.\n",
    );
    for package in used {
        let texts = [LICENCE_FILE, "src/lib.rs"]
            .map(|file| fs::read_to_string(package.folder.join(file)).unwrap_or_default());
        let mut lines = texts
            .iter()
            .flat_map(|text| text.lines())
            .map(|line| line.trim_start_matches(['/', ' ']));
        let copyright = lines
            .find(|line| line.starts_with("Copyright"))
            .with_context(|| format!("{} has no copyright line", package.name))?;
        notice += &format!(
            "// {}: {copyright}\n",
            package.folder.file_name().unwrap_or_default().display()
        );
    }
    let mut licences = used
        .iter()
        .copied()
        .chain(all)
        .filter_map(|package| fs::read_to_string(package.folder.join(LICENCE_FILE)).ok());
    let permission = licences
        .find_map(|text| Some(text[text.find("Permission is hereby granted")?..].to_owned()));
    Ok(notice + &comment(&permission.context("no crate has the MIT licence's text")?))
}

fn comment(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    lines.join("\n") + "\n"
}
