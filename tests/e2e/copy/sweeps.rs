//! Programs made from the crates' own sources at test time. Each must inline, compile and pass.

use crate::fixtures::EDITIONS;
use crate::support::files::files_under;
use crate::support::{Run, Workspace};
use itertools::Itertools;
use std::path::{Path, PathBuf};

const SAMPLE_STEP: usize = 60;

const MORE_CRATES: &str = "ac-library-rs = \"0.2\"\nsuperslice = \"1\"";

fn source_folder(name: &str) -> PathBuf {
    let workspace = Workspace::empty();
    let arguments = ["metadata", "--format-version=1", "--filter-platform=host-tuple"];
    let metadata =
        Run::of(workspace.depend_on(MORE_CRATES).command("cargo").args(arguments)).exits(0).stdout;
    let metadata = jzon::parse(&metadata).unwrap();
    let package = metadata["packages"].members().find(|package| package["name"] == name).unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src")
}

fn files(path: &Path) -> Vec<String> {
    let files = if path.is_dir() { files_under(path) } else { vec![path.into()] };
    files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect()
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
            // One of these panics by overflow, which only the debug build below checks.
            "should_panic" => programs.push(format!(
                "fn main() {{ let result = std::panic::catch_unwind(|| {{\n{code}\n}}); assert!(result.is_err() || !cfg!(debug_assertions)); }}"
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
            .map(|share| scope.spawn(|| failures(share)))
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

fn failures(examples: &[String]) -> Vec<String> {
    let workspace = Workspace::empty();
    workspace.depend_on(MORE_CRATES);
    // The examples assert for themselves, and some print.
    workspace.case("boj_1", "one", "", "").write("testcases/boj_1/checker.rs", "fn main() {}");
    let failure = |example: &String| {
        let copied = workspace.solution("boj_1", example).run("copy", &["boj_1"]);
        if copied.code != Some(0) || copied.stderr.contains("the tightest cut") {
            return Some(format!("{example}\n{}", copied.stderr));
        }
        if example.contains("catch_unwind") {
            Run::of(&mut workspace.command(workspace.rustc(
                "debug",
                &copied.stdout,
                &["--edition=2018"],
            )))
            .exits(0);
        }
        workspace.write("pasted.rs", &copied.stdout);
        let compile = |edition| {
            Run::of(workspace.command("rustc").args([
                "pasted.rs",
                "--emit=metadata",
                "--error-format=short",
                "--edition",
                edition,
            ]))
        };
        let line_of_warning = |line: &str| {
            line.contains("warning").then(|| line.split(':').nth(1)?.parse::<usize>().ok())?
        };
        let blames_library = |run: &Run| {
            run.stderr
                .lines()
                .filter_map(line_of_warning)
                .any(|line| line > example.lines().count())
        };
        EDITIONS
            .into_iter()
            .map(compile)
            .find(|run| run.code != Some(0) || blames_library(run))
            .map(|run| format!("{example}\n{}", run.stderr))
    };
    examples.iter().filter_map(failure).collect()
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
