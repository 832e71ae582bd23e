//! The layers of the harness, and those of the input block, keep their order.

use crate::fixtures::{file_names, files_under};
use crate::support::repository;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 9] =
    ["base", "problem", "cases", "intake", "process", "build", "verdict", "report", "commands"];
const INPUT_LAYERS: [&str; 6] = ["data", "tables", "contexts", "kinds", "entry", "tests"];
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
        let source = repository().join("scripts").join(name).join("src");
        let mut expected = [layers, &[root]].concat();
        expected.sort();
        assert_eq!(file_names(&source), expected);
        for (position, layer) in layers.iter().enumerate().filter(|(_, layer)| **layer != "tests") {
            for file in files_under(&source.join(layer)) {
                for used in words_after("crate::", &file) {
                    assert!(
                        layers[..=position].contains(&&*used),
                        "{} uses {used}",
                        file.display()
                    );
                }
            }
        }
    }
}

#[test]
fn no_command_uses_another_and_no_verdict_prints() {
    let source = repository().join("scripts/harness/src");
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
    for file in files_under(&source.join("verdict")) {
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(
            !text.contains("console") && !text.contains("println!"),
            "{} prints",
            file.display()
        );
    }
}

#[test]
fn commands_print_only_through_report() {
    for file in files_under(&repository().join("scripts/harness/src/commands")) {
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(
            !text.contains("console.") && !text.contains("println!"),
            "{} prints",
            file.display()
        );
    }
}

#[test]
fn only_the_system_module_allows_unsafe() {
    let sources = ["bundle", "harness", "input", "text", "wire"]
        .map(|it| repository().join("scripts").join(it));
    for folder in sources {
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        assert!(manifest.contains("[lints]\nworkspace = true"), "{}", folder.display());
        for file in files_under(&folder.join("src")) {
            let is_allowed = std::fs::read_to_string(&file).unwrap().contains("(unsafe_code");
            assert!(
                !is_allowed || file.parent().unwrap().ends_with("base/system"),
                "{}",
                file.display()
            );
        }
    }
}
