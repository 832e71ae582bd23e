//! The layers of the harness, and those of the input block, keep their order.

use crate::{file_names, files_under, repository};
use regex_lite::Regex;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 13] = [
    "base", "function", "problem", "cases", "draft", "create", "process", "build", "verdict",
    "search", "findings", "report", "commands",
];
const INPUT_LAYERS: [&str; 7] =
    ["values", "styles", "constraints", "passes", "syntax", "items", "block"];
const COMMANDS: [&str; 6] = ["add", "check", "copy", "new", "run", "stress"];

/// The words that follow `prefix` in the file.
fn words_after(prefix: &str, file: &Path) -> Vec<String> {
    let source = std::fs::read_to_string(file).unwrap();
    assert!(!source.contains("crate::{"), "{} hides its imports in a group", file.display());
    let word = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    source.split(prefix).skip(1).map(word).collect()
}

#[test]
fn each_layer_uses_only_those_above_it() {
    for (name, layers, root) in
        [("harness", &LAYERS[..], "main.rs"), ("input", &INPUT_LAYERS, "lib.rs")]
    {
        let source = repository().join("scripts/tools").join(name).join("src");
        let mut expected = [layers, &[root]].concat();
        expected.sort();
        assert_eq!(file_names(&source), expected);
        for (position, layer) in layers.iter().enumerate() {
            for file in files_under(&source.join(layer)) {
                for used in words_after("crate::", &file) {
                    assert!(
                        layers[..=position].contains(&&*used) || !layers.contains(&&*used),
                        "{} uses {used}",
                        file.display()
                    );
                }
            }
        }
    }
}

#[test]
fn no_command_uses_another() {
    let source = repository().join("scripts/tools/harness/src");
    for command in COMMANDS {
        let folder = source.join("commands").join(command);
        let files =
            if folder.is_dir() { files_under(&folder) } else { vec![folder.with_extension("rs")] };
        for file in files {
            for used in [words_after("super::", &file), words_after("commands::", &file)].concat() {
                assert!(
                    used == command || !COMMANDS.contains(&&*used),
                    "{} uses {used}",
                    file.display()
                );
            }
        }
    }
}

/// Anything else would reach the terminal unescaped, and over the progress line.
#[test]
fn only_the_console_writes_to_the_standard_streams() {
    let writes = Regex::new(r"\b(e?print(ln)?!\(|dbg!\(|io::std(out|err)\(\)[^`])").unwrap();
    let source = repository().join("scripts/tools/harness/src");
    let mut writers = Vec::new();
    for file in files_under(&source) {
        let name = file.strip_prefix(&source).unwrap().display().to_string();
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.contains("//") && !line.contains("is_terminal"));
        if !name.contains("tests") && writes.is_match(&code.collect::<String>()) {
            writers.push(name);
        }
    }
    // The others run before there is a console, or in another process.
    assert_eq!(writers, ["base/console.rs", "main.rs", "process/dialogue/transcript.rs"]);
}

/// Each kind of item may use only those before it.
#[test]
fn the_items_of_a_block_make_no_circle() {
    let order = [
        "target", "order", "line", "distinct", "number", "choice", "rows", "word", "edges",
        "either", "rule",
    ];
    let items = repository().join("scripts/tools/input/src/items");
    for file in files_under(&items).into_iter().filter(|file| *file != items.join("mod.rs")) {
        let own = file.strip_prefix(&items).unwrap().iter().next().unwrap().to_str().unwrap();
        let position =
            order.iter().position(|name| *name == own.trim_end_matches(".rs")).expect(own);
        let source = std::fs::read_to_string(&file).unwrap();
        for later in &order[position + 1..] {
            assert!(!source.contains(&format!("{later}::")), "{} uses {later}", file.display());
        }
    }
}

#[test]
fn only_the_system_module_allows_unsafe() {
    let sources = ["bundle", "harness", "input", "text", "wire"]
        .map(|name| repository().join("scripts/tools").join(name));
    for folder in sources {
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        assert!(manifest.contains("[lints]\nworkspace = true"), "{}", folder.display());
        for file in files_under(&folder.join("src")) {
            let is_allowed = std::fs::read_to_string(&file).unwrap().contains("allow(unsafe_code");
            assert!(
                !is_allowed || file.parent().unwrap().ends_with("base/system"),
                "{}",
                file.display()
            );
        }
    }
}
