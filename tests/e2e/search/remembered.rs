//! A failure that a search has found is tried first, until it passes.

use crate::fixtures::{ECHO, PRINT_N, edit, reading, with_block};
use crate::support::{Workspace, has};

const FAILS_AGAIN: &str = "the input that it failed on before";

/// It crashes on one input, which only a narrow block has led to. The block is wide by now.
fn failed_once() -> Workspace {
    let workspace =
        with_block("n: 123_456..=123_456", &format!("{PRINT_N} assert!(n != 192 * 643);"));
    workspace.run("stress", &["p"]).exits(1).says("tried first from now on: ");
    edit(&workspace, "123_456..=123_456", "1..=1e9");
    workspace.case("p", "one", "7\n", "7\n");
    workspace
}

#[test]
fn every_command_tries_it_until_it_passes() {
    let workspace = failed_once();
    workspace.run("copy", &["p"]).exits(1).says(FAILS_AGAIN);
    workspace.solution("q", ECHO).case("q", "one", "1", "1");
    workspace.run("check", &[]).exits(1).says(&format!("p   RE   on {FAILS_AGAIN}"));
    edit(&workspace, "n != 192", "n != 193");
    workspace.run("check", &["p"]).exits(0);
    edit(&workspace, "n != 193", "n != 192");
    workspace.run("check", &["p"]).exits(0);
}

#[test]
fn it_is_set_aside_while_the_block_or_the_validator_forbids_it() {
    let workspace = failed_once();
    edit(&workspace, "1..=1e9", "1..=9");
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("skipping an earlier failing input (the block no longer allows it)");
    workspace.run("check", &["p"]).exits(0).omits("skipping an earlier failing input");
    edit(&workspace, "1..=9", "1..=1e9");
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);

    let validator = reading(r#"input! { n: u64 } assert!(n % 2 == 1, "it is even");"#);
    workspace.write("testcases/p/valid.rs", validator);
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("skipping an earlier failing input (it is even); input: 123456");
    std::fs::remove_file(workspace.path("testcases/p/valid.rs")).unwrap();
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);
    if has("python3") {
        workspace.write("testcases/p/valid.py", "prnt(1)\n");
        let run = workspace.run("check", &["p"]).exits(2);
        run.says("valid.py rejects every stored case that fits (NameError: ");
    }
}

#[test]
fn it_outlives_an_edit_to_the_generator_that_still_makes_it() {
    let workspace = Workspace::empty().with_short_stress();
    let generator = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;
    workspace
        .solution("p", reading(&format!("{PRINT_N} assert!(n != 999_999);")))
        .case("p", "one", "7\n", "7\n")
        .write("testcases/p/gen.rs", generator);
    workspace.run("stress", &["p", "--seed", "999999"]).exits(1);
    workspace.write("testcases/p/gen.rs", generator.replace("{}", "1{}"));
    workspace.run("check", &["p"]).exits(0).says("(the generator no longer makes it)");
    workspace.write("testcases/p/gen.rs", format!("// A comment.\n{generator}"));
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);
}

#[test]
fn a_slow_brute_force_is_waited_for_and_a_missing_one_is_named() {
    let workspace = with_block(
        "1..=1e9, 1..=1e9",
        "input! { a: u64, b: u64 } println!(\"{}\", (a + b).min(1_999_999_999));",
    );
    let brute = r#"input! { a: u64, b: u64 } println!("{}", a + b);
        if a + b == 2 * 10u64.pow(9) { std::thread::sleep(std::time::Duration::from_millis(1500)) }"#;
    workspace.case("p", "one", "1 2\n", "3\n").write("testcases/p/brute.rs", reading(brute));
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("1000000000 1000000000 → 1999999999 (not compared)");
    workspace.run("stress", &["p", "--seconds", "1"]).exits(1).says("expected  2000000000");
    for file in ["stress_1.in", "stress_1.out"] {
        std::fs::remove_file(workspace.path("testcases/p").join(file)).unwrap();
    }
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);
    std::fs::remove_file(workspace.path("testcases/p/brute.rs")).unwrap();
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("the answer to an earlier failing input was not compared");
}

#[test]
fn a_build_that_cannot_see_an_overflow_does_not_forget_one() {
    let workspace = failed_once();
    edit(&workspace, "assert!(n != 192 * 643);", "let _ = (n ^ (192 * 643)) - 1;");
    workspace.run("check", &["p", "--as-judge"]).exits(0);
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);
}
