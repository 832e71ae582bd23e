//! The user's own library, modules and path dependencies build, rebuild and paste.

use super::paste;
use crate::fixtures::with_library;
use crate::support::Workspace;

#[test]
fn editing_the_library_rebuilds_and_its_overflow_is_caught() {
    let workspace = with_library("pub mod util;").optimised();
    workspace
        .write("src/util.rs", "pub fn identity(n: usize) -> Vec<usize> { (0..n).collect() }")
        .solution("p", r#"fn main() { println!("{}", solutions::util::identity(5)[3]); }"#)
        .case("p", "one", "", "3")
        .solution("q", "// No solutions here.\nfn main() {}")
        .case("q", "one", "", "");
    workspace.run("check", &["p"]).exits(0).says("   paste from copy.sh");
    let util = |body: &str| {
        workspace
            .write("src/util.rs", format!("pub fn identity(n: usize) -> Vec<usize> {{ {body} }}"))
    };
    util("vec![0; n]").run("check", &["p"]).exits(1).says("got       0").says("(unoptimised)");
    util("vec![n - 6]").run("check", &["p"]).exits(1).says("src/util.rs:1").says("with overflow");
    // Unsafe code may compute something else when it is optimised.
    util("unsafe { vec![*[0].get_unchecked(0); n] }")
        .run("check", &["p"])
        .exits(1)
        .omits("unoptimised");
    util("missing")
        .run("check", &[])
        .exits(1)
        .says("CE  p")
        .says("cannot find value `missing`")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn a_path_dependency_pastes_with_what_it_needs_and_the_judge_lacks() {
    let workspace = Workspace::in_turn_at("crates");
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
