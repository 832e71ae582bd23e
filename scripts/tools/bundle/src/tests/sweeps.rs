//! Programs made from the crates' own sources at test time. Each must inline, compile and pass.

use super::published::PACKAGES;
use super::{EDITIONS, JUDGES_EDITION, Project};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const SAMPLE_STEP: usize = 60;

fn source_folder(name: &str) -> PathBuf {
    PACKAGES.iter().find(|package| package.title == name).unwrap().folder.join("src")
}

fn files(path: &Path) -> Vec<String> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect()
}

fn doc_examples() -> Vec<String> {
    let of_crate = |(name, at_least): (&str, usize)| {
        let all =
            files(&source_folder(name)).iter().flat_map(|source| examples_in(source)).collect_vec();
        assert!(all.len() >= at_least, "{name}: {}", all.len());
        all
    };
    [("itertools", 189), ("ac-library-rs", 20), ("superslice", 10)]
        .into_iter()
        .flat_map(of_crate)
        .collect()
}

fn examples_in(source: &str) -> Vec<String> {
    // A fence that is left open ends with its doc comment.
    let mut docs = source
        .lines()
        .map(str::trim)
        .map(|line| line.strip_prefix("///").or(line.strip_prefix("//!")).map(str::trim));
    let mut programs = Vec::new();
    while let Some(tag) = docs.find_map(|line| line?.strip_prefix("```")) {
        let lines = docs.by_ref().map_while(|line| line.filter(|line| !line.starts_with("```")));
        let code = lines
            .map(|line| if line == "#" { "" } else { line.strip_prefix("# ").unwrap_or(line) })
            .join("\n");
        match tag {
            "" | "rust" if code.contains("fn main") => programs.push(code),
            "" | "rust" => programs.push(format!("fn main() {{\n{code}\n}}")),
            "no_run" => programs.push(format!("fn main() {{ if false {{\n{code}\n}} }}")),
            "should_panic" => programs.push(format!(
                "fn main() {{ let result = std::panic::catch_unwind(|| {{\n{code}\n}}); assert!(result.is_err()); }}"
            )),
            _ => assert!(["text", "toml", "ignore", "compile_fail"].contains(&tag), "{tag}"),
        }
    }
    programs
}

/// The names that follow any of the keywords, outside comments.
fn declared(source: &str, keywords: &[&str]) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim().starts_with("//"));
    let words = code
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .tuple_windows();
    words
        .filter(|(keyword, name)| {
            keywords.contains(keyword) && name.starts_with(char::is_alphabetic)
        })
        .filter(|&(_, name)| name != "for")
        .map(|(_, name)| name.into())
        .unique()
        .collect()
}

/// Code for another system is never compiled here, so it asks for the items without having to use
/// them correctly, and the compiler cannot call them unused.
fn mentioning(names: &[String]) -> String {
    let mentions = names.iter().map(|name| format!("x.{name}(); itertools::{name}(); itertools::{name}!(); proconio::{name}(); proconio::marker::{name};")).join("\n");
    format!(
        "use {{itertools::Itertools, proconio::input}};\n#[cfg(windows)] fn mention() {{ {mentions} }}\nfn main() {{}}"
    )
}

fn assert_inline_and_pass(chosen: &[String]) {
    let cores = std::thread::available_parallelism().unwrap().get();
    let failures = std::thread::scope(|scope| {
        let workers = chosen
            .chunks(chosen.len().div_ceil(cores))
            .map(|share| {
                scope.spawn(|| share.iter().filter_map(|example| failure(example)).collect_vec())
            })
            .collect_vec();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect_vec()
    });
    println!(
        "{} of {} programs inline, compile and pass",
        chosen.len() - failures.len(),
        chosen.len()
    );
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// The examples assert for themselves.
fn failure(example: &str) -> Option<String> {
    let failed = |cause: String| Some(format!("{example}\n{cause}"));
    let project = Project::new();
    let text = match project.inline(example) {
        Ok(bundle) => bundle.text,
        Err(error) => return failed(format!("{error:#}")),
    };
    let is_in_a_crate = |warning: &str| {
        let line = warning.split(':').nth(1).and_then(|line| line.parse::<usize>().ok());
        line > Some(example.lines().count())
    };
    for edition in EDITIONS {
        let emit = if edition == JUDGES_EDITION { "--emit=link" } else { "--emit=metadata" };
        let built = project.compile(&text, edition, &[emit, "--error-format=short"]);
        let mut warnings = built.stderr.lines().filter(|line| line.contains("warning"));
        if built.code != Some(0) || warnings.any(is_in_a_crate) {
            return failed(built.stderr);
        }
    }
    let run = project.run("");
    if run.code == Some(0) { None } else { failed(run.stderr) }
}

#[test]
fn a_sample_of_the_doc_examples() {
    assert_inline_and_pass(&doc_examples().into_iter().step_by(SAMPLE_STEP).collect_vec());
}

#[test]
#[ignore = "takes minutes"]
fn all_doc_examples() {
    assert_inline_and_pass(&doc_examples());
}

#[test]
#[ignore = "takes half a minute"]
fn every_item_at_once() {
    let sources = ["itertools", "either", "proconio"]
        .iter()
        .flat_map(|name| files(&source_folder(name)))
        .join("\n");
    assert_inline_and_pass(&[mentioning(&declared(
        &sources,
        &["fn", "struct", "enum", "trait", "type"],
    ))]);
}

#[test]
#[ignore = "takes minutes"]
fn every_function_alone() {
    let sources = ["lib.rs", "free.rs"]
        .iter()
        .flat_map(|file| files(&source_folder("itertools").join(file)))
        .join("\n");
    assert_inline_and_pass(&declared(&sources, &["fn"]).chunks(1).map(mentioning).collect_vec());
}
