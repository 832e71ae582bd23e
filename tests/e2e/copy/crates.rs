//! Any crate that is plain Rust pastes, and any other is refused by name.

use super::paste;
use crate::fixtures::reading;
use crate::support::Workspace;
use crate::support::bundles::{CRATE_USES, MORE_CRATES};

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn common_crates_paste_within_codeforces_limit() {
    let workspace = Workspace::empty();
    workspace.depend_on(MORE_CRATES);
    for (title, body, answer) in CRATE_USES {
        let size = paste(&workspace, &reading(body), "3\n12 18 30\n", answer).len();
        assert!(size < 64_000, "{title}: {size}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn big_integers_and_petgraph_paste() {
    let workspace = Workspace::empty();
    workspace.depend_on(MORE_CRATES).depend_on(r#"petgraph = "0.8""#);
    paste(
        &workspace,
        r#"fn main() { println!("{}", num::BigInt::from(2).pow(100)); }"#,
        "",
        &(1u128 << 100).to_string(),
    );
    let graph = r#"use petgraph::{algo::dijkstra, graph::{NodeIndex, UnGraph}};
        fn main() { let graph = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2)]); println!("{}", dijkstra(&graph, 0.into(), None, |_| 1)[&NodeIndex::new(2)]); }"#;
    paste(&workspace, graph, "", "2");
}

#[test]
fn a_crate_that_cannot_work_is_refused_by_name_with_the_reason() {
    let expanding = "#[proc_macro] pub fn one(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"1\".parse().unwrap() }";
    let linking = r#"fn main() { println!("cargo::rustc-link-lib=m"); }"#;
    let generating = r#"fn main() { std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "pub fn one() -> u8 { 1 }").unwrap(); }"#;
    let workspace = Workspace::in_turn_at("crates");
    workspace.path_dependency("expands", "[lib]\nproc-macro = true", expanding);
    workspace
        .path_dependency("links", "", "pub fn one() -> u8 { 1 }")
        .write("links/build.rs", linking);
    workspace
        .path_dependency("generates", "", r#"include!(concat!(env!("OUT_DIR"), "/made.rs"));"#)
        .write("generates/build.rs", generating);
    let uses = [
        ("expands", "one!()", "it is a procedural macro"),
        ("links", "one()", "it links native code"),
        ("generates", "one()", "it includes a generated file"),
    ];
    for (name, call, _) in uses {
        let source = format!(r#"fn main() {{ println!("{{}}", {name}::{call}); }}"#);
        workspace.solution(name, source).case(name, "one", "", "1");
    }
    workspace.run("check", &[]).exits(0).ends_with("3 passed, 0 failed");
    for (name, _, reason) in uses {
        let run = workspace.run("copy", &[name, "--force"]).exits(2);
        assert_eq!(run.says(&format!("the crate `{name}` cannot be inlined: {reason}")).stdout, "");
    }
}
