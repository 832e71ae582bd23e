//! With a brute force and no limits, inputs are guessed from the stored cases.

use super::workspace::second_largest_program;
use super::*;

/// The sample has two equal values, but not at the top.
fn guessing(header: &str, solution: &str, brute: &str) -> Workspace {
    let workspace = Workspace::empty().searching(600);
    workspace.solution("p", format!("{header}{solution}")).helper("brute", brute);
    workspace.case("p", "sample", "4\n3 9 3 5\n", "5\n");
    workspace
}

fn wrong_on_a_tie(header: &str) -> Workspace {
    guessing(header, &second_largest_program(true), &second_largest_program(false))
}

fn crashing_below_three() -> String {
    program! { input! { n: usize, mut a: [u32; n] } a.sort(); assert!(n > 2); println!("{}", a[n - 2]); }
}

#[test]
fn stress_shows_a_guessed_input_and_the_command_that_stores_it() {
    let workspace = wrong_on_a_tie("");
    workspace.run("add", &["p", "--guessed"]).exits(2).says("showed no guessed input");
    let run = workspace.run("stress", &["p", "--seed", "1"]).exits(1);
    let run = run.says("check it against the statement").says("WA  a guessed input");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "sample.in", "sample.out"]);

    workspace.follow(&run.after("store it: ")).says("brute.rs");
    let run = workspace.run("check", &["p"]).exits(1).ends_with("1 passed, 1 failed");
    run.says("input     2\n").says(" 2 2\n");
}

#[test]
fn elsewhere_a_guessed_input_is_a_warning_and_is_not_remembered() {
    let workspace = wrong_on_a_tie("//! ```input\n//! n: ?..=?\n//! a: [1..=?; n]\n//! ```\n");
    let run = workspace.run("check", &["p"]).exits(0).says("warning: this input is a guess");
    run.ends_with("1 passed, 0 failed; a difference on a guessed input is waiting to be checked");
    let run = workspace.run("copy", &["p"]).exits(0).says("fn main").says("WA  a guessed input");
    run.says("next: read the warning above");
    assert!(file_names(workspace.cache().join("failures/p")).is_empty());
}

#[test]
fn a_difference_names_the_guess_that_it_breaks() {
    let workspace = wrong_on_a_tie("");
    workspace.case("p", "sample", "4\n3 9 1 5\n", "5\n");
    workspace.run("check", &["p"]).exits(0).says("are equal; in the samples none are");

    let largest = |skips: usize| {
        program! {
            input! { n: usize, a: [u32; n] }
            println!("{}", a.iter().max().unwrap() * u32::from(n > skips));
        }
    };
    let workspace = guessing("", &largest(1), &largest(0));
    workspace.case("p", "sample", "4\n3 9 1 5\n", "9\n");
    workspace.run("check", &["p"]).exits(0).says("input     1\n").says("in the samples");

    let count_below = |is_wrong: bool| {
        program! {
            input! { n: usize, k: u32, a: [u32; n] }
            println!("{}", if is_wrong { 0 } else { a.iter().filter(|&&x| x < k).count() });
        }
    };
    let workspace = guessing("", &count_below(true), &count_below(false));
    workspace.case("p", "sample", "3 2\n7 4 9\n", "0\n");
    workspace.run("check", &["p"]).exits(0).says("WA  a guessed input");
}

#[test]
fn a_search_that_finds_nothing_says_what_it_assumed() {
    let workspace = guessing("", &second_largest_program(false), &second_largest_program(false));
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("  always assumed: ")
        .ends_with("1 passed, 0 failed");
}

#[test]
fn an_input_that_the_brute_force_crashes_or_hangs_on_is_discarded() {
    let workspace = guessing("", &crashing_below_three(), &crashing_below_three());
    workspace.run("check", &["p"]).exits(0).says(" guessed inputs agree with brute.rs");
    workspace.helper("brute", program! { input! { n: usize, mut a: [u32; n] } a.sort(); if n < 3 { hang() } println!("{}", a[n - 2]); });
    workspace.run("check", &["p"]).exits(0).omits("this input is a guess");
}

#[test]
fn a_brute_force_that_crashes_on_everything_is_a_broken_helper() {
    let workspace = guessing("", &second_largest_program(false), &program! { exit(1) });
    for script in ["check", "copy", "stress"] {
        workspace.run(script, &["p"]).exits(2).says("brute.rs failed").omits("fn main");
    }
}

/// The draft has `x2: x1..=?`, which must not be taken for a lower bound of 1.
#[test]
fn inputs_are_guessed_for_decimals_and_for_names_that_end_in_a_digit() {
    let cents = |rounding: f64| {
        program! {
            input! { n: usize }
            for _ in 0..n {
                input! { x1: u32, x2: u32, price: f64 }
                println!("{}", x2 - x1 + (price * 100.0 + rounding) as u32);
            }
        }
    };
    let workspace = guessing("", &cents(0.0), &cents(0.5));
    workspace.case("p", "sample", "3\n1 4 0.25\n2 2 9.75\n1 9 0.25\n", "28\n975\n33\n");
    workspace.run("stress", &["p", "--seed", "1"]).exits(1).says("WA  a guessed input");
}

#[test]
fn with_no_brute_force_nothing_is_guessed_and_nothing_is_written() {
    let workspace = guessing("", &crashing_below_three(), "");
    workspace.remove("testcases/p/brute.rs").run("check", &["p"]).exits(0);
    let run = workspace.run("stress", &["p"]).exits(2).says("scripts/new.sh p --brute");
    assert_eq!(run.all().trim().lines().count(), 1, "{}", run.all());
    assert_eq!(file_names(workspace.path("testcases/p")), ["sample.in", "sample.out"]);

    // That command would now fail, since the template is there.
    workspace.run("new", &["p", "--brute"]).exits(0);
    workspace.run("stress", &["p"]).exits(2).says("is enough: fill in testcases/p/brute.rs");
}

#[test]
fn a_failing_test_among_many_is_shown_without_a_block() {
    let workspace = Workspace::empty();
    let solution = program! {
        input! { t: usize }
        for _ in 0..t { input! { n: usize, a: [u32; n] } println!("{}", a[0] % 50); }
    };
    let input = format!("7\n{}2\n61 4\n1\n1\n", "1\n1\n".repeat(5));
    workspace.solution("p", solution).case("p", "sample", input, "1\n1\n1\n1\n1\n61\n1\n");
    workspace.run("check", &["p"]).exits(1).says("test 6 of 7").says("61 4");
}

#[test]
fn an_input_that_the_judge_has_cut_short_is_not_stored() {
    let workspace = wrong_on_a_tie("");
    workspace.feed("add", &["p"], "200000\n5 8 1 4...\n").exits(2).says("`...`");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "sample.in", "sample.out"]);
}

#[test]
fn far_past_a_lone_sample_only_a_wrong_answer_counts() {
    let exact = program! { input! { n: u64 } println!("{}", n.isqrt()); };
    let with_one_sample = |solution: String| {
        let workspace = guessing("", &solution, &exact);
        workspace.case("p", "sample", "17\n", "4\n");
        workspace
    };
    let workspace =
        with_one_sample(program! { input! { n: u64 } println!("{}", n.isqrt().min(1 << 20)); });
    workspace.run("check", &["p"]).exits(0).says("a value is far larger than any in the sample");
    workspace.case("p", "second", "90\n", "9\n").run("check", &["p"]).exits(0).omits("warning");

    let narrow = program! { input! { n: u8 } println!("{}", n.isqrt()); };
    with_one_sample(narrow).run("check", &["p"]).exits(0).omits("warning");
    let slow = program! { input! { n: u64 } work(n / 1000); println!("{}", n.isqrt()); };
    with_one_sample(slow).run("check", &["p"]).exits(0).omits("warning");
}
