//! Which edition each command builds on, and what it says when another would do.

use super::supervisor::ONLY_ON;
use super::*;

fn needing(edition: &str, header: &str) -> Workspace {
    expecting_ok(header, &format!("{}{ONLY_ON}{edition}", program! { println!("ok") }))
}

#[test]
fn the_default_build_has_the_judges_edition() {
    needing("2021", "//! judge: boj").run("check", &[]).exits(0);
    needing("2024", "").run("check", &[]).exits(0);
}

#[test]
fn an_error_that_is_only_the_editions_says_so() {
    let run = needing("2024", "//! judge: cses").run("check", &[]).exits(1);
    run.says(
        "it fails only because of the edition: it compiles on 2024, and not on 2021; CSES has 2021",
    );
    let run = needing("2021", "//! judge: codeforces").run("check", &[]).exits(1);
    run.says("add `//! edition: 2021`");
    let run = needing("2024", "//! judge: boj").run("copy", &["p"]).exits(1);
    assert_eq!(run.says("on edition 2021").stdout, "");
    let run = expecting_ok("//! judge: boj", "compile_error!();").run("check", &[]);
    run.exits(1).omits("edition");
}

#[test]
fn the_header_chooses_among_the_judges_editions() {
    let older = needing("2021", "//! judge: codeforces\n//! edition: 2021");
    older.run("copy", &["p"]).exits(0).says("the language Rust 2021");
    let newer = needing("2024", "//! judge: boj\n//! edition: 2024");
    newer.run("copy", &["p"]).exits(0).says("Rust 2024").omits("not known");

    let unlisted = needing("2024", "//! judge: cses\n//! edition: 2024");
    unlisted.run("check", &[]).exits(0).omits("warning");
    unlisted.run("copy", &["p"]).exits(1).says("as CSES builds it, on edition 2021");
}
