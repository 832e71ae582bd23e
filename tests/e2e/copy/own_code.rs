//! The user's own library, modules and path dependencies build, rebuild and paste.

use super::inlining::paste;
use crate::support::Workspace;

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

fn with_library() -> Workspace {
    let workspace = Workspace::empty();
    workspace
        .write("src/lib.rs", LIBRARY)
        .write("src/graph/mod.rs", "/// Sets.\npub mod dsu;\n")
        .write("src/graph/dsu.rs", DSU)
        .write(
            "src/util.rs",
            "pub(crate) fn identity(n: usize) -> Vec<usize> { (0..n).collect() }\n",
        );
    workspace
}

#[test]
fn a_library_pastes_readably_and_without_its_unused_parts() {
    let text = paste(&with_library(), USES_LIBRARY, "", "3");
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
fn editing_the_library_rebuilds_and_its_overflow_is_caught() {
    let workspace = with_library();
    workspace
        .solution("p", USES_LIBRARY)
        .case("p", "one", "", "3")
        .solution("q", "// No solutions here.\nfn main() {}")
        .case("q", "one", "", "");
    workspace.run("check", &["p"]).exits(0).says("   paste from copy.sh");
    let util = |body: &str| {
        workspace
            .write("src/util.rs", format!("pub fn identity(n: usize) -> Vec<usize> {{ {body} }}"))
    };
    util("vec![0; n]").run("check", &["p"]).exits(1).says("got       1");
    util("vec![n - 6]").run("check", &["p"]).exits(1).says("src/util.rs:1").says("with overflow");
    util("missing")
        .run("check", &[])
        .exits(1)
        .says("CE  p")
        .says("cannot find value `missing`")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn modules_in_other_files_paste_in_place() {
    let workspace = Workspace::empty();
    workspace
        .write("lib/sets.rs", DSU.replace("crate::util::", "crate::"))
        .write("src/bin/say/mod.rs", "pub mod word;\nmacro_rules! say { ($x:expr) => { println!(\"{} {}\", say::word::WORD, $x) } }")
        .write("src/bin/say/word.rs", "pub const WORD: &str = include_str!(\"word.txt\"); // last")
        .write("src/bin/say/word.txt", "a \"root\"");
    let source = r#"#[path = "../../lib/sets.rs"] mod sets;
#[macro_use] mod say;
#[cfg(test)] mod missing;
fn identity(n: usize) -> Vec<usize> { (0..n).collect() }
fn main() { say!(sets::Dsu::new(3).find(2)); }"#;
    let text = paste(&workspace, source, "", "a \"root\" 2");
    assert!(
        text.contains("/// Disjoint sets.")
            && !text.contains("fn len")
            && !text.contains("a_test_of_mine"),
        "{text}"
    );
}

#[test]
fn a_path_dependency_pastes_with_what_it_needs_and_the_judge_lacks() {
    let workspace = Workspace::empty();
    let library = "use itertools::Itertools;\n#[cfg(feature = \"dash\")]\nconst GAP: &str = \"-\";\n#[cfg(not(feature = \"dash\"))]\nconst GAP: &str = \"\";\npub fn dashed(n: u8) -> String { (0..n).join(GAP) }";
    workspace.path_dependency(
        "mine",
        "license = \"0BSD\"\n[dependencies]\nitertools = \"0.14\"\n[features]\ndefault = [\"dash\"]\ndash = []",
        library,
    );
    workspace.write("mine/LICENSE", "Use it.").write("mine/NOTICE", "Made at home.");
    assert!(
        paste(&workspace, r#"fn main() { println!("{}", mine::dashed(3)); }"#, "", "0-1-2")
            .contains("mod itertools")
    );
    workspace
        .run("copy", &["boj_1", "--judge", "atcoder"])
        .exits(0)
        .says("mod mine")
        .says("// Made at home.")
        .omits("mod itertools");
    workspace
        .write("mine/src/lib.rs", library.replace("\"-\"", "\"+\""))
        .run("check", &[])
        .exits(1)
        .says("0+1+2");
}

/// Were any of these methods dropped or shown, the text would compile and print another number.
#[test]
fn a_method_that_hides_one_behind_deref_stays_and_a_hidden_one_stays_hidden() {
    let library = r#"pub struct Stack(pub Vec<u8>);
impl std::ops::Deref for Stack { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
macro_rules! constant { ($name:ident, $value:expr) => { pub fn $name(&self) -> usize { $value } } }
macro_rules! whole_impl { ($kind:ty, $name:ident) => { impl $kind { pub fn $name(&self) -> Option<&u8> { Some(&8) } } } }
impl Stack { constant!(len, 7); pub(crate) fn is_empty(&self) -> bool { true } }
whole_impl!(Stack, first);
impl Drop for Stack { fn drop(&mut self) { println!("{}", self.is_empty()) } }"#;
    let source = r#"fn main() { let stack = solutions::Stack(vec![1]); println!("{} {:?} {}", stack.len(), stack.first(), stack.is_empty()); }"#;
    let workspace = Workspace::empty();
    paste(workspace.write("src/lib.rs", library), source, "", "7 Some(8) false\ntrue");
    workspace.run("check", &[]).exits(0);
}

#[test]
fn one_structure_of_a_large_library_brings_only_itself() {
    let workspace = Workspace::empty();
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
    workspace
        .write("src/lib.rs", modules + "fn identity(n: usize) -> Vec<usize> { (0..n).collect() }");
    let text = paste(
        &workspace,
        r#"use solutions::*; fn main() { println!("{}", Dsu77::new(2).find(1)); }"#,
        "",
        "1",
    );
    assert!(text.matches("struct").count() == 1 && text.len() < 1000, "{text}");
}
