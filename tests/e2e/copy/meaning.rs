//! The pasted text means what the solution meant, or copy.sh says that it may not.

use super::inlining::paste;
use crate::fixtures::reading;
use crate::support::Workspace;

fn with_library(library: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("src/lib.rs", library);
    workspace
}

#[test]
fn a_name_that_a_macro_puts_in_a_path_is_kept() {
    let library =
        "pub mod base { pub fn step(x: u32) -> u32 { x } pub fn id(x: u32) -> u32 { step(x) } }
        pub mod ops { pub use crate::base::*; pub fn step(x: u32) -> u32 { x * x } }
        #[macro_export] macro_rules! call { ($f:ident, $x:expr) => { $crate::ops::$f($x) } }";
    let source =
        r#"use solutions::{call, ops}; fn main() { println!("{}", call!(step, ops::id(5))); }"#;
    paste(&with_library(library), source, "", "25");
}

#[test]
fn an_exported_println_hides_stds_only_where_it_did() {
    let library = r#"pub mod loud { #[macro_export] macro_rules! println { ($x:expr) => { std::println!("{}!", $x) } } }
        pub mod plain { pub fn greet() { println!("hello") } }"#;
    let source =
        r#"fn main() { solutions::plain::greet(); solutions::println!("bye"); println!("end"); }"#;
    paste(&with_library(library), source, "", "hello\nbye!\nend");
}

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
fn an_impl_for_a_type_argument_that_is_never_named_is_kept() {
    let library = "pub struct A; pub struct G<T>(pub T);
        impl G<A> { pub fn with_a() -> Self { G(A) } pub fn one(&self) -> u8 { 1 } }
        pub fn never_called() {}";
    let source = r#"fn main() { println!("{}", solutions::G::with_a().one()); }"#;
    assert!(!paste(&with_library(library), source, "", "1").contains("never_called"));
}

#[test]
fn the_users_library_is_minified_only_to_fit_the_limit() {
    let comments =
        "    // Why this line is as it is, at some length, for the next reader.\n".repeat(1500);
    let workspace = with_library(&format!("pub fn one() -> u8 {{\n{comments}    1\n}}"));
    let source = r#"fn main() { println!("{}", solutions::one()); }"#;
    assert!(paste(&workspace, source, "", "1").contains("next reader"));
    let run = workspace.run("copy", &["boj_1", "--judge", "codeforces"]).exits(0);
    run.says("your own library is minified").omits("next reader");
}

#[test]
fn a_cut_that_does_not_compile_gives_way_to_the_whole_crate() {
    // Nothing that is used names `A`: the compiler infers it.
    let library = "pub struct A; pub trait One { fn one() -> u8 { 1 } } impl One for A {}
        pub trait Only<X> {} impl Only<A> for u8 {}
        pub fn one<X: One>(_: impl Only<X>) -> u8 { X::one() }";
    let workspace = with_library(library);
    workspace
        .solution("p", r#"fn main() { println!("{}", solutions::one(1u8)); }"#)
        .case("p", "one", "", "1");
    workspace.run("copy", &["p"]).exits(0).says("some unused code is left in");
}

#[test]
fn a_module_of_the_users_that_has_a_standard_crates_name_stays_theirs() {
    let library = "pub mod core { pub mod cmp { pub fn max(a: u8, b: u8) -> u8 { a + b } } }
        pub mod alloc { pub mod vec { pub struct Vec; impl Vec { pub fn new() -> Self { Vec } pub fn len(&self) -> usize { 7 } } } }
        pub mod user {
            pub fn larger() -> u8 { use crate::core; core::cmp::max(1, 2) }
            pub fn length() -> usize { use crate::alloc; alloc::vec::Vec::new().len() }
            pub fn really_larger() -> u8 { core::cmp::max(1, 2) }
        }";
    let source = r#"use solutions::user::*; fn main() { println!("{} {} {}", larger(), length(), really_larger()); }"#;
    paste(&with_library(library), source, "", "3 7 2");
}

#[test]
fn inlined_code_that_does_not_compile_is_not_blamed_on_the_solution() {
    // A let chain needs edition 2024, and CSES has only 2021.
    let workspace =
        with_library("pub fn one() -> u8 { if let Some(x) = Some(1) && x > 0 { x } else { 0 } }");
    workspace
        .solution("cses_1", r#"fn main() { println!("{}", solutions::one()); }"#)
        .case("cses_1", "one", "", "1");
    let run = workspace.run("copy", &["cses_1"]).exits(2).omits("CE ");
    run.says("the solution compiles, but `solutions` cannot be inlined");
}

#[test]
fn a_condition_on_a_macro_call_holds_for_the_modules_that_it_declares() {
    let library = "macro_rules! items { ($($item:item)*) => { $($item)* } }
        #[cfg(target_pointer_width = \"64\")] items! { mod wide; use wide as chosen; }
        #[cfg(not(target_pointer_width = \"64\"))] items! { mod narrow; use narrow as chosen; }
        pub fn bits() -> u8 { chosen::BITS }";
    let workspace = with_library(library);
    workspace
        .write("src/wide.rs", "pub const BITS: u8 = 64;")
        .write("src/narrow.rs", "pub const BITS: u8 = 32;");
    paste(
        &workspace,
        r#"fn main() { println!("{}", solutions::bits()); }"#,
        "",
        &usize::BITS.to_string(),
    );
}

#[test]
fn a_crate_of_edition_2015_without_std_finds_core_and_a_renamed_alloc() {
    let workspace = Workspace::empty();
    workspace.path_dependency(
        "old",
        "",
        "#![no_std]\nextern crate alloc as heap;\nuse core::cmp::max;\npub use inner::two;\nmod inner { pub fn two() -> usize { super::max(2, heap::vec::Vec::<u8>::new().len()) } }",
    );
    workspace.write("old/Cargo.toml", workspace.read("old/Cargo.toml").replace("2021", "2015"));
    paste(&workspace, r#"fn main() { println!("{}", old::two()); }"#, "", "2");
}
