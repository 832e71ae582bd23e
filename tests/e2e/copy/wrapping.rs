//! A number that wraps around on purpose, as in `x + !0`.

use crate::fixtures::{edit, reading, with_block, with_main};

const WARNING: &str = "wraps around. The answers are right, but this wrap hides any later overflow";

#[test]
fn a_stored_case_vouches_for_a_wrap_with_or_without_a_block() {
    let body = "proconio::input! { n: u64 }\nprintln!(\"{}\", n + !0);";
    let workspace = with_main("", body);
    workspace.case("p", "one", "1", "0").run("check", &["p"]).exits(1).says("with overflow");
    workspace.run("copy", &["p"]).exits(0).says(&format!("src/bin/p.rs:4 {WARNING}"));

    let workspace = with_block("1..=1e18", body);
    workspace.case("p", "one", "1", "0").run("copy", &["p"]).exits(0).says(WARNING).says(" ran");
    edit(&workspace, "println!", "std::hint::black_box(n * n);\nprintln!");
    let run = workspace.run("copy", &["p"]).exits(1).says("attempt to multiply with overflow");
    assert_eq!(run.stdout, "");
}

#[test]
fn a_brute_force_vouches_for_a_wrap_only_with_the_same_answer() {
    let workspace =
        with_block("0..=1e18", r#"input! { n: u64 } println!("{}", n + !0 * n.min(1));"#);
    workspace.case("p", "one", "0", "0").run("copy", &["p"]).exits(1).says("with overflow");
    let brute = reading(r#"input! { n: u64 } println!("{}", n.saturating_sub(1));"#);
    workspace.write("testcases/p/brute.rs", &brute);
    workspace.run("copy", &["p"]).exits(0).says(WARNING).says("agree with brute.rs");
    workspace.write("testcases/p/brute.rs", brute.replace("sub(1)", "sub(2)"));
    workspace.run("copy", &["p"]).exits(1).says("nothing was copied").omits(WARNING);
    // A line that is vouched for still has its other answers compared.
    workspace.case("p", "two", "1", "0").run("copy", &["p"]).exits(1).says("WA  ").omits(WARNING);
}
