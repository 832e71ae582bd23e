//! Settings that are written another way, and prose that looks like one.

use crate::fixtures::echoing;

#[test]
fn a_limit_that_is_not_read_draws_a_warning_with_the_spelling() {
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
fn a_setting_with_a_value_that_is_not_read_draws_its_spelling() {
    for (line, spelling) in [
        ("edition: 2012", "edition: 2021"),
        ("memory-limit: half a gig", "memory-limit: 256 MB"),
        ("compare: absolute error 1e-6", "compare: float 1e-6"),
    ] {
        let workspace = echoing(&format!("//! {line}"));
        let run = workspace.case("p", "one", "1", "1").run("check", &[]).exits(0);
        run.says(&format!("src/bin/p.rs:1 is not read as a setting; write `//! {spelling}`"));
    }
}
