//! `scripts/new.sh --import`, as far as it needs a compiler.

use crate::support::Workspace;
use crate::support::archive::{SUITE, SUM, contest};
use crate::support::files::files_under;
use std::path::PathBuf;

#[test]
fn a_cargo_compete_problem_keeps_its_text_limits_comparison_and_edition() {
    let workspace = Workspace::empty();
    // `gen` is a keyword on AtCoder's edition of today.
    let old = r#"fn main() { let gen = 0.3333334; println!("{}", gen); }"#;
    let floats = "type: Batch\ntimelimit: ~\nmatch:\n  Float:\n    relative_error: 1e-6\n    absolute_error: 1e-6\ncases:\n  - in: '1'\n    out: '0.333333333'\n";
    contest(&workspace, "abc999", &[("a", SUM, SUITE), ("b", old, floats)]);
    let before = contents(&workspace, "old");
    workspace
        .run("new", &["--import", "old"])
        .exits(0)
        .says("imported 2 problems and 4 cases")
        .omits("cargo add");
    assert_eq!(contents(&workspace, "old"), before);

    let source = workspace.read("src/bin/atcoder_abc999_a.rs");
    assert!(source.ends_with(SUM) && source.contains("tasks/abc999_a\n"), "{source}");
    assert_eq!(workspace.read("testcases/atcoder_abc999_a/sample2.in"), "5 -9\n");
    let run = workspace.run("check", &["abc999"]).exits(0).omits("warning");
    run.says("of 2.5 s").ends_with("4 passed, 0 failed");
    workspace.run("copy", &["abc999_b"]).exits(1).says("on edition 2024");
    assert!(!source.contains("compare:"), "{source}");
}

fn contents(workspace: &Workspace, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let files = files_under(&workspace.path(folder));
    files.into_iter().map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
}
