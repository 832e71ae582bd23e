//! Every usual way of using proconio and itertools survives inlining.

use super::bundles::{self, FEATURES};
use super::{EDITIONS, JUDGES_EDITION, Project};

/// Also compiles the text on every edition, with warnings denied.
fn inline(source: &str, input: &str, answer: &str) -> String {
    let project = Project::new();
    let text = project.inline(source).unwrap().text;
    for edition in EDITIONS {
        let emit = if edition == JUDGES_EDITION { "--emit=link" } else { "--emit=metadata" };
        project.compile(&text, edition, &["-Dwarnings", emit]).exits(0);
    }
    assert_eq!(project.run(input).exits(0).stdout.trim_end(), answer.trim_end());
    for (original, pasted) in source.lines().zip(text.lines()) {
        assert_eq!(
            original.split_once("// ").map(|(_, comment)| comment),
            pasted.split_once("// ").map(|(_, comment)| comment)
        );
    }
    text
}

#[test]
fn proconios_macros_markers_and_sources() {
    let source = r#"
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::{auto::AutoSource, line::LineSource, once::OnceSource, Readable, RuntimeReadable, Source};
use proconio::{input, input_interactive, is_stdin_empty, read_value};
use std::io::BufRead;

enum Doubled {}
impl Readable for Doubled {
    type Output = u8;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> u8 { u8::read(source) * 2 }
}
struct Plus(u8);
impl RuntimeReadable for Plus {
    type Output = u8;
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> u8 { u8::read(source) + self.0 }
}

fn main() {
    input! { mut n: usize, pairs: [(Usize1, Isize1); n], word: Chars, (x, y): (Bytes, [Doubled]), z: with Plus(1) }
    n += read_value!(usize);
    input_interactive! { last: String }
    input! { from OnceSource::from("1"), a: u8 }
    let mut lines = LineSource::from("2\n3");
    input! { from &mut lines, b: u8 }
    let c = read_value!(from AutoSource::from("4"), u8);
    println!("{:?}", (n, pairs, word, x, y, z, last, a + b + c, lines.is_empty(), is_stdin_empty()));
}
"#;
    inline(
        source,
        "1\n1 0\nab c 1 4 5\n9 end\n",
        "(10, [(0, -1)], ['a', 'b'], [99], [8], 6, \"end\", 7, false, true)",
    );
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn every_way_of_importing() {
    let body = r#"input! { a: [Usize1; 2] } println!("{}", iproduct!(&a, 0..1).map(|(x, _)| x).join("+"));"#;
    for source in [
        format!("use proconio::{{*, marker::*}}; use itertools::*; fn main() {{ {body} }}"),
        format!("use {{itertools::{{iproduct, Itertools as _}}, proconio::{{input, marker::{{self}}}}}}; use marker::Usize1; fn main() {{ {body} }}"),
        format!("#[macro_use] extern crate proconio;\n#[macro_use(iproduct)]\nextern crate itertools; // kept\nuse itertools::Itertools; use proconio::marker::Usize1;\n#[fastout] fn main() {{ inner::run(); println!(); }}\nmod inner {{ use super::*; pub fn run() {{ {body} }} }}"),
        format!("mod a {{ pub mod b {{ use ::proconio::{{input, marker::Usize1}}; use itertools::{{self, Itertools}}; use itertools::iproduct; pub fn run() {{ itertools::assert_equal(0..0, 0..0); {body} }} }} }} fn main() {{ a::b::run() }}"),
        format!("mod prelude {{ pub use itertools::*; pub use proconio::{{input, marker::*}}; }} use prelude::*; fn main() {{ {body} }}"),
        r#"use proconio as io; use io::{input as scan, marker::Usize1 as Index, fastout as quick}; extern crate itertools as it;
           #[quick] fn main() { scan! { a: [Index; 2] } println!("{}", it::join(a, "+")); }"#.into(),
        r#"#[proconio::fastout] fn main() { ::proconio::input! { a: [proconio::marker::Usize1; 2] } println!("{}", itertools::Itertools::join(&mut a.iter(), "+")); }"#.into(),
        r#"use proconio; use itertools::{self, chain};
           macro_rules! number { () => { proconio::read_value!(usize) - 1 } }
           mod inner { pub fn first() -> usize { number!() } }
           fn main() { let itertools = chain(chain![[inner::first()]], [number!()]); println!("{}", itertools::join(itertools, "+")); }"#.into(),
    ] {
        inline(&source, "2 3", "1+2");
    }
}

#[test]
fn the_attribute_macros() {
    let source = r#"//! 제목
use proconio::{derive_readable, fastout, input, marker::Usize1}; // 한글

/// An edge.
#[derive(Debug)]
#[derive_readable] // weighted
#[derive(Clone)]
pub struct Edge {
    /// Counted from 0.
    pub from: Usize1, // the tail
    weight: Weight,
}
#[derive_readable]
#[derive(Debug, Clone)]
struct Weight(pub(crate) i32, Unit);
#[proconio::derive_readable]
#[derive(Debug, Clone)]
struct Unit;

impl Edge {
    #[fastout]
    fn show(&self, early: bool) -> Result<u32, String> {
        print!("{} {}", self.from, self.weight.0);
        println!();
        if early { return Ok(0); }
        Ok(line!())
    }
}
#[fastout]
fn silent() {}
#[cfg_attr(not(debug_assertions), fastout)]
fn main() {
    input! { edges: [Edge; 2] } // two
    silent();
    let out = (edges[0].show(true), edges[1].clone().show(false), &edges[0].weight.1);
    println!("{out:?}");
}
"#;
    inline(source, "1 5 2 6", "0 5\n1 6\n(Ok(0), Ok(26), Unit)");
}

#[test]
fn a_method_named_through_a_macro_and_attributes_that_end_together() {
    let source = r#"use itertools::Itertools;
macro_rules! call { ($value:expr, $method:ident) => { $value.$method() } }
#[proconio::fastout] fn main() {println!("{:?} {Unit:?}", call!((1..3).rev(), sorted).as_slice()); #[proconio::derive_readable] #[derive(Debug)] struct Unit;}"#;
    inline(source, "", "[1, 2] Unit");
}

#[test]
fn fastout_still_buffers() {
    let source = "#[proconio::fastout]\nfn main() { println!(\"lost\"); std::process::exit(0); }";
    inline(source, "", "");
}

#[test]
fn the_licence_comes_once_after_the_solution() {
    let (source, answer) = bundles::using(&[(
        "",
        "a.iter().map(itertools::Either::<_, u8>::Left).filter(|x| x.is_left()).count()",
        "3",
    )]);
    let text = inline(&source, bundles::INPUT, &answer);
    assert!(text.starts_with(&source[..source.find("#[fastout]").unwrap()]));
    assert_eq!(
        (text.matches("Permission is hereby granted").count(), text.matches(": Copyright").count()),
        (1, 3)
    );
}

#[test]
fn bundles_keep_to_their_size_budgets() {
    assert_within(&FEATURES, 53_000);
    // Their code is a part of that text, which has compiled on every edition.
    for (features, budget) in [(&[][..], 15_000), (&FEATURES[7..8], 22_000)] {
        let (source, answer) = bundles::using(features);
        let size = Project::new().paste(&source, bundles::INPUT, &answer).len();
        assert!(size <= budget, "{features:?}: {size}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn each_feature_alone_keeps_to_its_size_budget() {
    for feature in FEATURES.chunks(1) {
        assert_within(feature, 22_000);
    }
}

fn assert_within(features: &[(&str, &str, &str)], budget: usize) {
    let (source, answer) = bundles::using(features);
    let size = inline(&source, bundles::INPUT, &answer).len();
    assert!(size <= budget, "{features:?}: {size}");
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn glob_imports_of_std_add_nothing() {
    let (plain, answer) = bundles::using(&bundles::FEATURES[..2]);
    let size = |source: &str| inline(source, bundles::INPUT, &answer).len() - source.len();
    let at_the_top =
        format!("#[allow(unused_imports)]\nuse std::{{collections::*, iter::*}};\n{plain}");
    let in_a_function = format!("{plain}fn _f() {{ use std::cmp::*; let _ = max(1, 2); }}\n");
    assert_eq!([size(&at_the_top), size(&in_a_function)], [size(&plain); 2]);
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn names_that_only_look_like_itertools_add_nothing() {
    let library = |body: &str| {
        let source = format!(
            "use itertools::*;\nstruct Sets;\nimpl Sets {{ fn merge(&self) {{}} }}\nfn main() {{ Sets.merge(); {body} println!(\"{{}}\", (1..3).join(\"\")); }}"
        );
        inline(&source, "", "12")[source.len()..].to_owned()
    };
    let plain = library("");
    assert!(!plain.contains("fn merge"));
    let lookalikes = "let (zip, merge, min) = (1, 2, 3); let mut v = vec![zip, merge, min]; v.dedup(); let _ = (v.get(0), v.chunks(2), String::new(), v.contains(&1));";
    let before_imports = |text: &str| text.rsplit_once("use {").unwrap().0.to_owned();
    assert_eq!(before_imports(&library(lookalikes)), before_imports(&plain));
    // The same names are kept when they really are itertools'.
    let real = library(
        "let it = 0..9; let _ = (it.clone().get(1..2).merge(0..1).dedup().count(), it.chunks(2), Some([1]).map(min));",
    );
    assert!(
        ["fn get", "fn merge", "fn dedup", "fn chunks", "fn min"]
            .iter()
            .all(|item| real.contains(item))
    );
}

#[test]
fn fastout_pastes_with_inner_attributes_in_macros_and_under_forbidden_lints() {
    let source = r#"#![forbid(unsafe_code)]
use proconio::{fastout, input};
macro_rules! define { ($name:ident $body:block) => { #[fastout] fn $name() $body }; }
macro_rules! with_tokens { ($($code:tt)*) => { #[fastout] fn second() { $($code)* } }; }
define!(first { println!("1"); });
with_tokens!(println!("2"););
#[fastout]
fn main() {
    #![allow(unused_variables)]
    input! { n: u8, unused: u8 }
    first();
    second();
    println!("{n}");
}"#;
    inline(source, "3 4", "1\n2\n3");
}

#[test]
fn the_solutions_own_names_capture_nothing_in_the_crates() {
    let source = r#"macro_rules! write { ($($any:tt)*) => { Ok::<(), ()>(()) } }
mod either { pub const ONE: u8 = 1; }
fn main() { write!().unwrap(); println!("{}", itertools::join([either::ONE, 2].map(itertools::Either::<u8, u8>::Left), "+")); }"#;
    inline(source, "", "1+2");
}
