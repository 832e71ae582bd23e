//! `.vscode/tasks.json`

use crate::fixtures::with_main;
use crate::support::{Run, Workspace, repository};
use jzon::JsonValue;
use regex_lite::Regex;
use std::collections::BTreeMap;

fn tasks() -> JsonValue {
    let text = std::fs::read_to_string(repository().join(".vscode/tasks.json")).unwrap();
    jzon::parse(&text).unwrap()["tasks"].take()
}

/// Runs the task on `src/bin/p.rs`, and returns the report and the places that it matches.
fn run(workspace: &Workspace, task: &JsonValue) -> (Run, Vec<String>) {
    let expand = |text: &JsonValue| {
        let text = text.to_string().replace("${workspaceFolder}", workspace.root.to_str().unwrap());
        text.replace("${file}", workspace.path("src/bin/p.rs").to_str().unwrap())
    };
    let mut command = workspace.command(expand(&task["command"]));
    let run = Run::of(command.args(task["args"].members().map(expand)));
    let report = run.all();
    let lines: Vec<_> = report.lines().collect();
    let matchers = task["problemMatcher"].members();
    let places = matchers.flat_map(|matcher| {
        (0..lines.len()).filter_map(|at| place(&matcher["pattern"], &lines[at..]))
    });
    (run, places.collect())
}

/// The patterns take one line each. VS Code drops a match that has no message.
fn place(patterns: &JsonValue, lines: &[&str]) -> Option<String> {
    let mut fields = BTreeMap::new();
    for (number, pattern) in patterns.members().enumerate() {
        let found =
            Regex::new(pattern["regexp"].as_str()?).unwrap().captures(lines.get(number)?)?;
        for (name, group) in pattern.entries() {
            fields.extend(group.as_usize().map(|group| (name, found[group].trim().to_owned())));
        }
    }
    fields.get("message").filter(|message| !message.is_empty())?;
    Some(format!("{}:{}", fields["file"], fields["line"]))
}

#[test]
fn each_task_runs_the_open_file_and_its_matcher_finds_the_failing_line() {
    assert_eq!(tasks().len(), 3);
    let workspace = with_main("", r#"println!("ok");"#);
    for task in tasks().members() {
        let (passed, places) = run(&workspace, task);
        assert!(places.is_empty(), "{}", passed.all());
        passed.exits(0);
    }
    for mistake in ["let _: u8 = \"\";", "Vec::<u8>::new().pop().unwrap();"] {
        workspace.solution("p", format!("\nfn main() {{\n{mistake}\n}}"));
        for task in tasks().members() {
            let (failed, places) = run(&workspace, task);
            assert!(!places.is_empty(), "{}", failed.all());
            assert!(places.iter().all(|place| place == "src/bin/p.rs:3"), "{places:?}");
        }
    }
    workspace
        .solution("p", "//! time-limit: 200 ms\nfn main() {\nloop { std::hint::black_box(0); }\n}");
    if cfg!(target_os = "linux") {
        assert_eq!(run(&workspace, &tasks()[0]).1, ["src/bin/p.rs:3"]);
    }
}
