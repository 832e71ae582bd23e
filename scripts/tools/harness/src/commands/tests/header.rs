//! Settings that are written another way, and prose that looks like one.

use super::*;

#[test]
fn a_limit_that_is_not_read_gets_a_warning_with_the_spelling() {
    let workspace = echoing("//! time limit per test\n//! 1 second\n// memory-limit: 64 MB");
    let run = workspace.case("p", "one", "1", "1").run("check", &[]).exits(0);
    run.says("warning: src/bin/p.rs:1 is not read as a setting; write `//! time-limit: 1 second`")
        .says("warning: src/bin/p.rs:3 is not read as a setting; write `//! memory-limit: 64 MB`");
}

#[test]
fn a_sentence_after_a_key_is_prose() {
    let workspace = echoing("//! Compare: each pair of neighbours once");
    workspace.case("p", "one", "1", "1").run("check", &[]).exits(0).omits("warning");
}

#[test]
fn a_setting_with_a_value_that_is_not_read_gets_its_spelling() {
    for (line, expected) in [
        ("edition: 2012", "2018, 2021 or 2024"),
        ("memory-limit: half a gig", "a size with its unit"),
        ("compare: absolute error 1e-6", "`lines`"),
    ] {
        let workspace = echoing(&format!("//! {line}"));
        let run = workspace.case("p", "one", "1", "1").run("check", &[]).exits(0);
        run.says(&format!("src/bin/p.rs:1 is not read as a setting; expected {expected}"));
    }
}
