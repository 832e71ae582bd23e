//! The user's own library and modules stay readable, and mean what they meant.

use super::Project;

const LIBRARY: &str = r#"//! My library.
#![deny(missing_docs)]

/// Graphs.
pub mod graph;
mod util;

/// Raises a variable to a value.
#[macro_export]
macro_rules! raise {
    ($target:expr, $value:expr) => { $target = $crate::larger($target, $value) };
}

/// The larger one.
pub fn larger(a: usize, b: usize) -> usize { if a > b { a } else { b } }

/// Nobody calls this.
pub fn never_called() { itertools::assert_equal(0..1, 0..1) }
"#;

const DSU: &str = r#"use crate::util::identity;

/// Disjoint sets.
pub struct Dsu {
    parent: Vec<usize>, // Roots point at themselves.
}

impl Dsu {
    /// Each alone.
    pub fn new(n: usize) -> Self {
        Self { parent: identity(n) }
    }

    /// The root.
    pub fn find(&mut self, x: usize) -> usize {
        // No compression yet.
        if self.parent[x] == x { x } else { self.find(self.parent[x]) }
    }

    /// Has the name of a method that the solution calls on something else.
    pub fn len(&self) -> usize { self.parent.len() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_test_of_mine() {}
}
"#;

const USES_LIBRARY: &str = r#"use solutions::{graph::dsu::Dsu, raise};
fn main() { let mut best = "a".len(); raise!(best, Dsu::new(5).find(3)); println!("{best}"); }"#;

fn with_library(code: &str) -> Project {
    Project::with_library("2024", code)
}

#[test]
fn a_library_pastes_readably_and_without_its_unused_parts() {
    let project = with_library(LIBRARY);
    project
        .write("src/graph/mod.rs", "/// Sets.\npub mod dsu;\n")
        .write("src/graph/dsu.rs", DSU)
        .write(
            "src/util.rs",
            "pub(crate) fn identity(n: usize) -> Vec<usize> { (0..n).collect() }\n",
        );
    let text = project.paste(USES_LIBRARY, "", "3");
    assert!(text.starts_with(USES_LIBRARY), "{text}");
    for kept in [
        "    /// The root.\n    pub fn find(&mut self, x: usize) -> usize {\n        // No compression yet.\n",
        "// Roots point at themselves.",
        "//! My library.",
    ] {
        assert!(text.contains(kept), "{kept} in {text}");
    }
    for gone in
        ["never_called", "Nobody calls", "itertools", "fn len", "a_test_of_mine", "Inlined from"]
    {
        assert!(!text.contains(gone), "{gone} in {text}");
    }
}

#[test]
fn modules_in_other_files_paste_in_place() {
    let project = Project::new();
    project
        .write("lib/sets.rs", &DSU.replace("crate::util::", "crate::"))
        .write("src/bin/say/mod.rs", "pub mod word;\nmacro_rules! say { ($x:expr) => { println!(\"{} {}\", say::word::WORD, $x) } }")
        .write("src/bin/say/word.rs", "pub const WORD: &str = include_str!(\"word.txt\"); // last")
        .write("src/bin/say/word.txt", "a \"root\"");
    let source = r#"#[path = "../../lib/sets.rs"] mod sets;
#[macro_use] mod say;
#[cfg(test)] mod missing;
fn identity(n: usize) -> Vec<usize> { (0..n).collect() }
fn main() { say!(sets::Dsu::new(3).find(2)); }"#;
    let text = project.paste(source, "", "a \"root\" 2");
    assert!(
        text.contains("/// Disjoint sets.")
            && !text.contains("fn len")
            && !text.contains("a_test_of_mine"),
        "{text}"
    );
}

#[test]
fn one_structure_of_a_large_library_brings_only_itself() {
    let dsu = DSU.replace("use crate::util::identity;", "use super::*;");
    let modules: String = (0..200)
        .map(|number| {
            format!(
                "pub mod m{number} {{\n{}}}\npub use m{number}::*;\n",
                dsu.replace("Dsu", &format!("Dsu{number}"))
            )
        })
        .collect();
    assert!(modules.lines().count() > 5000);
    let library = modules + "fn identity(n: usize) -> Vec<usize> { (0..n).collect() }";
    let text = with_library(&library).paste(
        r#"use solutions::*; fn main() { println!("{}", Dsu77::new(2).find(1)); }"#,
        "",
        "1",
    );
    assert!(text.matches("struct").count() == 1 && text.len() < 1000, "{text}");
}

#[test]
fn a_name_that_a_macro_puts_in_a_path_is_kept() {
    let library =
        "pub mod base { pub fn step(x: u32) -> u32 { x } pub fn id(x: u32) -> u32 { step(x) } }
        pub mod ops { pub use crate::base::*; pub fn step(x: u32) -> u32 { x * x } }
        #[macro_export] macro_rules! call { ($f:ident, $x:expr) => { $crate::ops::$f($x) } }";
    let source =
        r#"use solutions::{call, ops}; fn main() { println!("{}", call!(step, ops::id(5))); }"#;
    with_library(library).paste(source, "", "25");
}

#[test]
fn an_exported_println_hides_stds_only_where_it_did() {
    let library = r#"pub mod loud { #[macro_export] macro_rules! println { ($x:expr) => { std::println!("{}!", $x) } } }
        pub mod plain { pub fn greet() { println!("hello") } }"#;
    let source =
        r#"fn main() { solutions::plain::greet(); solutions::println!("bye"); println!("end"); }"#;
    with_library(library).paste(source, "", "hello\nbye!\nend");
}

#[test]
fn an_impl_for_a_type_argument_that_is_never_named_is_kept() {
    let library = "pub struct A; pub struct G<T>(pub T);
        impl G<A> { pub fn with_a() -> Self { G(A) } pub fn one(&self) -> u8 { 1 } }
        pub fn never_called() {}";
    let source = r#"fn main() { println!("{}", solutions::G::with_a().one()); }"#;
    assert!(!with_library(library).paste(source, "", "1").contains("never_called"));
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
    with_library(library).paste(source, "", "3 7 2");
}

#[test]
fn a_condition_on_a_macro_call_holds_for_the_modules_that_it_declares() {
    let library = "macro_rules! items { ($($item:item)*) => { $($item)* } }
        #[cfg(target_pointer_width = \"64\")] items! { mod wide; use wide as chosen; }
        #[cfg(not(target_pointer_width = \"64\"))] items! { mod narrow; use narrow as chosen; }
        pub fn bits() -> u8 { chosen::BITS }";
    let project = with_library(library);
    project
        .write("src/wide.rs", "pub const BITS: u8 = 64;")
        .write("src/narrow.rs", "pub const BITS: u8 = 32;");
    project.paste(
        r#"fn main() { println!("{}", solutions::bits()); }"#,
        "",
        &usize::BITS.to_string(),
    );
}

#[test]
fn a_crate_of_edition_2015_without_std_finds_core_and_a_renamed_alloc() {
    let library = "#![no_std]
        extern crate alloc as heap;
        use core::cmp::max;
        pub use inner::two;
        mod inner { pub fn two() -> usize { super::max(2, heap::vec::Vec::<u8>::new().len()) } }";
    let source = r#"fn main() { println!("{}", solutions::two()); }"#;
    Project::with_library("2015", library).paste(source, "", "2");
}
