//! The notice that each third party's licence asks for, in the crate's own words.

use std::collections::BTreeSet;
use std::fs;
use wire::Manifest;

const WIDTH: usize = 100;
const MIT_START: &str = "Permission is hereby granted";
/// The Apache licence ends with the notice that it asks for in each file, which says where it is.
const APACHE_NOTICE: (&str, &str) =
    ("Licensed under the Apache License", "limitations under the License.");
/// Dedications to the public domain ask for nothing.
const NO_CONDITIONS: [&str; 3] = ["CC0-1.0", "Unlicense", "0BSD"];

/// A text that several crates share comes once. `all` may lend the MIT text to a crate that names
/// that licence and ships no file, as proconio does.
pub fn notice(used: &[&Manifest], all: &[Manifest]) -> String {
    let mut by_terms: Vec<(String, String)> = Vec::new();
    let is_third_party = |package: &Manifest| {
        !package.is_local || (package.licence.is_some() && !files(package, "licen").is_empty())
    };
    for package in used.iter().filter(|package| is_third_party(package)) {
        let terms = terms(package, all).split_whitespace().collect::<Vec<_>>().join(" ");
        let licence = package.licence.as_deref().unwrap_or("its own licence");
        let Manifest { title, version, .. } = package;
        let mut credit = comment(&format!("{title} {version} ({licence}): {}", copyright(package)));
        credit.extend(files(package, "notice").iter().map(|text| comment(text)));
        let is_same = |known: &str| known.trim_end_matches('.') == terms.trim_end_matches('.');
        match by_terms.iter_mut().find(|(known, _)| is_same(known)) {
            Some((_, credits)) => *credits += &credit,
            None => by_terms.push((terms, credit)),
        }
    }
    let heading = by_terms
        .first()
        .map(|_| "// Inlined from these crates, without unused code and minified:\n".into());
    let notices = by_terms.into_iter().map(|(terms, credits)| credits + &comment(&terms));
    heading.into_iter().chain(notices).collect()
}

fn terms(package: &Manifest, all: &[Manifest]) -> String {
    let licence = package.licence.as_deref().unwrap_or_default();
    let choices: Vec<_> =
        licence.split(" OR ").flat_map(|part| part.split('/')).map(str::trim).collect();
    let own = [files(package, "licen"), files(package, "copying")].concat();
    let mit = |text: &String| {
        Some(text[text.find(MIT_START)?..].to_owned()).filter(|text| text.len() < 1200)
    };
    let apache = |text: &String| {
        let from_start = &text[text.rfind(APACHE_NOTICE.0)?..];
        let end = from_start.find(APACHE_NOTICE.1)? + APACHE_NOTICE.1.len();
        Some(from_start[..end].replace("//", ""))
    };
    let lent =
        || all[1..].iter().flat_map(|other| files(other, "licen")).find_map(|text| mit(&text));
    let source = fs::read_to_string(&package.source).ok();
    if choices.iter().any(|choice| NO_CONDITIONS.contains(choice)) {
        String::new()
    } else if choices.contains(&"MIT")
        && let Some(text) = own.iter().find_map(mit).or_else(lent)
    {
        text
    } else {
        match own.iter().chain(&source).find_map(apache) {
            Some(notice) if choices.contains(&"Apache-2.0") => notice,
            _ => own.join("\n"),
        }
    }
}

fn copyright(package: &Manifest) -> String {
    let texts = files(package, "licen").into_iter().chain(fs::read_to_string(&package.source).ok());
    let mut lines = Vec::new();
    for text in texts {
        for line in text.lines().map(|line| line.trim_matches(['/', ' ', '\t']).to_owned()) {
            // Not a licence's own prose, nor the blank form at the end of Apache's.
            let is_a_claim = line.starts_with("Copyright ")
                && !line.starts_with("Copyright and")
                && !line.contains("yyyy");
            if is_a_claim && !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    match &package.authors[..] {
        _ if !lines.is_empty() => lines.join("; "),
        [] => "by its authors".into(),
        authors => format!("by {}", authors.join(", ")),
    }
}

/// The texts of the files in a crate's folder whose names start so.
fn files(package: &Manifest, prefix: &str) -> Vec<String> {
    let entries = fs::read_dir(&package.folder).into_iter().flatten().flatten();
    let named = entries
        .filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with(prefix));
    let paths: BTreeSet<_> = named.map(|entry| entry.path()).collect();
    paths.iter().flat_map(fs::read).map(|bytes| String::from_utf8_lossy(&bytes).into()).collect()
}

fn comment(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}
