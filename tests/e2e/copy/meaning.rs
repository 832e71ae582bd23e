//! The pasted text means what the solution meant, or copy.sh says that it may not.

use super::paste;
use crate::fixtures::{reading, with_library};
use crate::support::Workspace;

const BORROWING: &str = "pub fn or_store(cell: &std::cell::RefCell<Option<u8>>) -> u8 {
    if let Some(x) = *cell.borrow() { x } else { *cell.borrow_mut() = Some(0); 0 }
}";

fn calling_or_store(header: &str) -> Workspace {
    let main = r#"input! { n: u8 } println!("{}", solutions::or_store(&n.checked_sub(1).into()));"#;
    let workspace = with_library(BORROWING);
    workspace
        .solution("boj_1", format!("{header}{}", reading(main)))
        .case("boj_1", "one", "3", "2");
    workspace
}

#[test]
fn a_line_that_another_edition_reads_otherwise_is_named() {
    let run = calling_or_store("").run("copy", &["boj_1"]).exits(0);
    run.says("may mean something else on 2021").says("if let Some(x)").says("//! edition: 2024");
    calling_or_store("//! edition: 2024\n")
        .run("copy", &["boj_1"])
        .exits(0)
        .omits("something else");
}

#[test]
fn a_difference_that_the_search_finds_refuses_the_copy() {
    let block = "//! ```input\n//! 0..=9\n//! ```\n";
    let run = calling_or_store(block).run("copy", &["boj_1"]).exits(1).omits("fn main");
    run.says("the pasted text means something else");

    let workspace = with_library("pub fn place() -> &'static str { module_path!() }");
    let main =
        r#"input! { n: usize } println!("{}", if n == 7 { solutions::place() } else { "-" });"#;
    workspace.solution("boj_1", format!("{block}{}", reading(main))).case("boj_1", "one", "3", "-");
    let run = workspace.run("copy", &["boj_1"]).exits(1).says("input     7\n");
    run.says("`expected` is what it prints in this workspace");
}

#[test]
fn the_users_library_is_minified_only_to_fit_the_limit_and_past_that_the_costs_are_named() {
    let comments =
        "    // Why this line is as it is, at some length, for the next reader.\n".repeat(1500);
    let library =
        format!("pub struct Sets; impl Sets {{ pub fn one(&self) -> u8 {{\n{comments}    1\n}} }}");
    let workspace = with_library(&library);
    let source = r#"fn main() { println!("{}", solutions::Sets.one()); }"#;
    assert!(paste(&workspace, source, "", "1").contains("next reader"));
    let copy = || workspace.run("copy", &["boj_1", "--judge", "codeforces"]);
    copy().exits(0).says("your own library is minified").omits("next reader");

    workspace.solution("boj_1", format!("// {}\n{source}", "x".repeat(66_000)));
    let run = copy().exits(1).says("over the source limit of 64 KB on Codeforces").says("--force");
    assert_eq!(run.says("the solution's own code").says("KB  .one()").stdout, "");
}

#[test]
fn a_cut_that_does_not_compile_gives_way_to_the_whole_crate_and_then_the_inlining_is_blamed() {
    // Nothing that is used names `A`: the compiler infers it.
    let library = "pub struct A; pub trait One { fn one() -> u8 { 1 } } impl One for A {}
        pub trait Only<X> {} impl Only<A> for u8 {}
        pub fn one<X: One>(_: impl Only<X>) -> u8 { X::one() }";
    let workspace = with_library(library);
    workspace
        .solution("p", r#"fn main() { println!("{}", solutions::one(1u8)); }"#)
        .case("p", "one", "", "1");
    workspace.run("copy", &["p"]).exits(0).says("some unused code is left in");

    // A let chain needs edition 2024, and CSES has only 2021.
    workspace.write(
        "src/lib.rs",
        "pub fn one() -> u8 { if let Some(x) = Some(1) && x > 0 { x } else { 0 } }",
    );
    workspace
        .solution("cses_1", r#"fn main() { println!("{}", solutions::one()); }"#)
        .case("cses_1", "one", "", "1");
    let run = workspace.run("copy", &["cses_1"]).exits(2).omits("CE ");
    run.says("the solution compiles, but `solutions` cannot be inlined");
}

#[test]
fn inlining_never_changes_which_method_is_called() {
    // Both traits have `contains`. By a `&mut`, the one that advances the range wins.
    let source = r#"use itertools::Itertools;
fn seek(r: &mut std::ops::Range<u32>) -> bool { r.contains(&2) }
fn main() { let mut r = 0..5; println!("{} {r:?} {}", seek(&mut r), (0..2).join("")); }"#;
    let workspace = with_library("");
    paste(&workspace, source, "", "true 3..5 01");
    workspace.run("check", &[]).exits(0);

    // Were any of these methods dropped or shown, the text would compile and print another number.
    let library = r#"pub struct Stack(pub Vec<u8>);
impl std::ops::Deref for Stack { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
macro_rules! constant { ($name:ident, $value:expr) => { pub fn $name(&self) -> usize { $value } } }
macro_rules! whole_impl { ($kind:ty, $name:ident) => { impl $kind { pub fn $name(&self) -> Option<&u8> { Some(&8) } } } }
impl Stack { constant!(len, 7); pub(crate) fn is_empty(&self) -> bool { true } }
whole_impl!(Stack, first);
impl Drop for Stack { fn drop(&mut self) { println!("{}", self.is_empty()) } }"#;
    let source = r#"fn main() { let stack = solutions::Stack(vec![1]); println!("{} {:?} {}", stack.len(), stack.first(), stack.is_empty()); }"#;
    paste(workspace.write("src/lib.rs", library), source, "", "7 Some(8) false\ntrue");
    workspace.run("check", &[]).exits(0);
}
