//! The notice that each third party's licence asks for, in the crate's own words.

use crate::request::Package;
use std::fs;

const WIDTH: usize = 100;
const MIT_START: &str = "Permission is hereby granted";
/// The Apache licence ends with the notice that it asks for in each file, which says where it is.
const APACHE_NOTICE: (&str, &str) =
    ("Licensed under the Apache License", "limitations under the License.");
/// Dedications to the public domain ask for nothing.
const NO_CONDITIONS: [&str; 3] = ["CC0-1.0", "Unlicense", "0BSD"];

/// A text that several crates share comes once. `all` may lend the MIT text to a crate that names
/// that licence and ships no file, as proconio does.
pub fn notice(used: &[&Package], all: &[Package]) -> String {
    let mut by_terms: Vec<(String, String)> = Vec::new();
    let is_third_party = |package: &&&Package| {
        !package.is_local || (package.licence.is_some() && !files(package, "licen").is_empty())
    };
    for package in used.iter().filter(is_third_party) {
        let terms = terms(package, all).split_whitespace().collect::<Vec<_>>().join(" ");
        let licence = package.licence.as_deref().unwrap_or("its own licence");
        let mut credit = comment(&format!(
            "{} {} ({licence}): {}",
            package.title,
            package.version,
            copyright(package)
        ));
        credit.extend(files(package, "notice").iter().map(|text| comment(text)));
        match by_terms
            .iter_mut()
            .find(|(known, _)| known.trim_end_matches('.') == terms.trim_end_matches('.'))
        {
            Some((_, credits)) => *credits += &credit,
            None => by_terms.push((terms, credit)),
        }
    }
    let notices = by_terms.into_iter().map(|(terms, credits)| credits + &comment(&terms));
    let notices: String = notices.collect();
    if notices.is_empty() {
        notices
    } else {
        format!("// Inlined from these crates, cut down and minified:\n{notices}")
    }
}

fn terms(package: &Package, all: &[Package]) -> String {
    let licence = package.licence.as_deref().unwrap_or_default();
    let choices: Vec<_> =
        licence.split(" OR ").flat_map(|part| part.split('/')).map(str::trim).collect();
    let own = [files(package, "licen"), files(package, "copying")].concat();
    let mit = |text: &String| {
        Some(text[text.find(MIT_START)?..].to_owned()).filter(|text| text.len() < 1200)
    };
    let apache = |text: &String| {
        let from_start = &text[text.rfind(APACHE_NOTICE.0)?..];
        Some(
            from_start[..from_start.find(APACHE_NOTICE.1)? + APACHE_NOTICE.1.len()]
                .replace("//", ""),
        )
    };
    let chosen = if choices.iter().any(|choice| NO_CONDITIONS.contains(choice)) {
        Some(String::new())
    } else if choices.contains(&"MIT") {
        own.iter().find_map(mit).or_else(|| {
            all[1..].iter().flat_map(|other| files(other, "licen")).find_map(|text| mit(&text))
        })
    } else {
        None
    };
    let in_apache_words =
        || own.iter().chain(&fs::read_to_string(&package.source).ok()).find_map(apache);
    chosen
        .or_else(|| choices.contains(&"Apache-2.0").then(in_apache_words)?)
        .unwrap_or_else(|| own.join("\n"))
}

fn copyright(package: &Package) -> String {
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
fn files(package: &Package, prefix: &str) -> Vec<String> {
    let entries = fs::read_dir(&package.folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|it| it.file_name().to_string_lossy().to_lowercase().starts_with(prefix))
        .map(|it| it.path())
        .collect();
    paths.sort();
    paths
        .iter()
        .filter_map(|path| fs::read(path).ok())
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .collect()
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
