//! Any crate that is plain Rust pastes, and any other is refused by name.

use super::inlining::paste;
use crate::fixtures::{reading, with_main};
use crate::support::Workspace;
use crate::support::bundles::{CRATE_USES, MORE_CRATES};

const LIGHT_CRATES: &str = "ac-library-rs = \"0.2\"\nmaplit = \"1\"\nsuperslice = \"1\"";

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
fn every_structure_of_ac_library_pastes() {
    let body = r#"use ac_library::*;
        struct Add;
        impl MapMonoid for Add {
            type M = Max<i64>;
            type F = i64;
            fn identity_map() -> i64 { 0 }
            fn mapping(f: &i64, x: &i64) -> i64 { f + x }
            fn composition(f: &i64, g: &i64) -> i64 { f + g }
        }
        let mut lazy = LazySegtree::<Add>::from(vec![1, 2, 3]);
        lazy.apply_range(0..2, 5);
        let mut fenwick = FenwickTree::new(3, 0);
        fenwick.add(1, 4);
        let (mut flow, mut cost) = (MfGraph::new(2), MinCostFlowGraph::new(2));
        flow.add_edge(0, 1, 3);
        cost.add_edge(0, 1, 2, 5);
        let (mut scc, mut sat) = (SccGraph::new(2), TwoSat::new(1));
        scc.add_edge(0, 1);
        sat.add_clause(0, true, 0, true);
        ModInt::set_modulus(7);
        println!("{} {} {} {:?} {:?} {}", lazy.all_prod(), fenwick.sum(..), flow.flow(0, 1), cost.flow(0, 1, 9), scc.scc(), sat.satisfiable());
        println!("{} {} {:?}", ModInt::new(3).inv(), ModInt1000000007::new(-1) + 2, convolution_i64(&[1, 2], &[3, 4]));
        println!("{:?} {:?} {} {}", suffix_array("aba"), z_algorithm("aba"), pow_mod(2, 10, 1000), floor_sum(4, 10, 6, 3));"#;
    let answer = "7 4 3 (2, 10) [[0], [1]] true\n5 1 [3, 10, 8]\n[2, 0, 1] [3, 0, 1] 24 3";
    paste(Workspace::empty().depend_on(LIGHT_CRATES), &reading(body), "", answer);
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
fn each_crate_brings_its_own_licence_notice() {
    let source = r#"use superslice::Ext; fn main() { println!("{}", [maplit::hashset! {1}.len()].lower_bound(&ac_library::Dsu::new(2).size(0))); }"#;
    let text = paste(Workspace::empty().depend_on(LIGHT_CRATES), source, "", "0");
    for notice in [
        "superslice 1.0.0 (Apache-2.0): Copyright 2017",
        "Licensed under the Apache License",
        "maplit 1.0.2",
        "Permission is hereby granted",
        "ac-library-rs 0.2.0 (CC0-1.0)",
    ] {
        assert!(text.contains(notice), "{notice} in {text}");
    }
}

#[test]
fn a_renamed_crate_builds_and_is_inlined_even_where_the_judge_has_it() {
    let workspace = with_main(
        "//! judge: atcoder",
        r#"use slices::Ext; println!("{}", ["ok"][[1].lower_bound(&1)]);"#,
    );
    workspace.depend_on(r#"slices = { package = "superslice", version = "1" }"#);
    workspace.run("copy", &["p"]).exits(0).says("mod slices");
}

#[test]
fn a_crate_that_cannot_work_is_refused_by_name_with_the_reason() {
    let generating = r#"fn main() { std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "pub fn one() -> u8 { 1 }").unwrap(); }"#;
    let expanding = "#[proc_macro] pub fn one(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"1\".parse().unwrap() }";
    for (name, settings, script, library, call, reason) in [
        (
            "expands",
            "[lib]\nproc-macro = true",
            None,
            expanding,
            "one!()",
            "it is a procedural macro",
        ),
        (
            "links",
            "",
            Some(r#"fn main() { println!("cargo::rustc-link-lib=m"); }"#),
            "pub fn one() -> u8 { 1 }",
            "one()",
            "it links native code",
        ),
        (
            "generates",
            "",
            Some(generating),
            r#"include!(concat!(env!("OUT_DIR"), "/made.rs"));"#,
            "one()",
            "it includes a generated file",
        ),
    ] {
        let workspace =
            with_main("", &format!(r#"println!("{{}}", ["", "ok"][{name}::{call} as usize]);"#));
        workspace.path_dependency(name, settings, library);
        if let Some(script) = script {
            workspace.write(format!("{name}/build.rs"), script);
        }
        workspace.run("check", &[]).exits(0);
        let run = workspace.run("copy", &["p", "--force"]).exits(2);
        assert_eq!(run.says(&format!("the crate `{name}` cannot be inlined: {reason}")).stdout, "");
    }
}

#[test]
fn rand_gets_a_warning_for_a_feature_that_the_judge_lacks_and_is_refused_where_it_has_none() {
    let workspace = with_main(
        "//! judge: dmoj",
        r#"let _: (Option<rand::rngs::SmallRng>, u8) = (None, rand::random()); println!("ok");"#,
    );
    workspace.depend_on(r#"rand = { version = "0.8", features = ["small_rng"] }"#);
    workspace.run("copy", &["p"]).says("warning: ").says("small_rng");
    workspace.run("copy", &["p", "--judge", "boj"]).exits(2).says("the crate `rand` needs `libc`");
}
