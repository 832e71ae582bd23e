//! A failure that a search has found is tried first, until it passes.

use super::*;

const FAILS_AGAIN: &str = "the input that it failed on before";

/// The input is not in its text, where the search would find it as a hint.
fn crashing_on(input: u64) -> String {
    program! { input! { n: u64 } println!("{n}"); assert!(n != input); }
}

/// It crashes on one input, which only a narrow block has led to. The block is wide by now.
fn failed_once() -> Workspace {
    let workspace = with_block("n: 123_456..=123_456", &crashing_on(123_456));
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
    workspace.rewrite(&print_n()).run("check", &["p"]).exits(0);
    workspace.rewrite(&crashing_on(123_456)).run("check", &["p"]).exits(0);
}

#[test]
fn it_is_set_aside_while_the_block_or_the_validator_forbids_it() {
    let workspace = failed_once();
    edit(&workspace, "1..=1e9", "1..=9");
    let run = workspace.run("check", &["p"]).exits(0);
    run.says("skipping an earlier failing input (the block no longer allows it)");
    workspace.run("check", &["p"]).exits(0).omits("skipping an earlier failing input");
    edit(&workspace, "1..=9", "1..=1e9");
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);

    workspace.helper("valid", program! { input! { n: u64 } assert!(n % 2 == 1, "it is even"); });
    let run = workspace.run("check", &["p"]).exits(0);
    run.says("skipping an earlier failing input (it is even); input: 123456");
    workspace.remove("testcases/p/valid.rs").run("check", &["p"]).exits(1).says(FAILS_AGAIN);
}

#[test]
fn it_outlives_an_edit_to_the_generator_that_still_makes_it() {
    let workspace = Workspace::empty();
    let generator = |prefix: &'static str| program! { println!("{prefix}{}", argument(1)) };
    workspace.solution("p", crashing_on(999_999)).case("p", "one", "7\n", "7\n");
    workspace.helper("gen", generator("")).run("stress", &["p", "--seed", "999999"]).exits(1);
    workspace.helper("gen", generator("1"));
    workspace.run("check", &["p"]).exits(0).says("(the generator no longer makes it)");
    workspace.helper("gen", generator("")).run("check", &["p"]).exits(1).says(FAILS_AGAIN);
}

#[test]
fn a_slow_brute_force_is_waited_for_and_a_missing_one_is_named() {
    let capped = program! { input! { a: u64, b: u64 } println!("{}", (a + b).min(1_999_999_999)); };
    let workspace = with_block("1..=1e9, 1..=1e9", &capped);
    workspace.case("p", "one", "1 2\n", "3\n").helper(
        "brute",
        program! {
            input! { a: u64, b: u64 }
            println!("{}", a + b);
            if a + b == 2 * 10u64.pow(9) { work(1500) }
        },
    );
    let run = workspace.run("check", &["p"]).exits(0);
    run.says("1000000000 1000000000 → 1999999999 (not compared)");
    workspace.run("stress", &["p", "--seconds", "1"]).exits(1).says("expected  2000000000");
    workspace.remove("testcases/p/stress_1.in").remove("testcases/p/stress_1.out");
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);
    let run = workspace.remove("testcases/p/brute.rs").run("check", &["p"]).exits(0);
    run.says("the answer to an earlier failing input was not compared");
}

#[test]
fn a_build_that_cannot_see_an_overflow_does_not_forget_one() {
    let workspace = failed_once();
    workspace.rewrite(&program! {
        input! { n: u64 }
        println!("{n}");
        assert!(n != 192 * 643 || !checks_overflow(), "attempt to subtract with overflow");
    });
    workspace.run("check", &["p", "--as-judge"]).exits(0);
    workspace.run("check", &["p"]).exits(1).says(FAILS_AGAIN);
}
