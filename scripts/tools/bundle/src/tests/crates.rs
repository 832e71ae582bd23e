//! Any crate that is plain Rust pastes, and any other is refused by name.

use super::Project;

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
    Project::new().paste(&format!("fn main() {{ {body} }}"), "", answer);
}

#[test]
fn each_crate_brings_its_own_licence_notice() {
    let source = r#"use superslice::Ext; fn main() { println!("{}", [maplit::hashset! {1}.len()].lower_bound(&ac_library::Dsu::new(2).size(0))); }"#;
    let text = Project::new().paste(source, "", "0");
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
fn a_crate_that_needs_the_c_library_is_refused() {
    let source = "fn main() { rand::random::<u8>(); }";
    let error = Project::new().inline(source).err().unwrap().to_string();
    assert!(error.contains("the crate `rand` needs `libc`"), "{error}");
}
