//! A helper never fails a right solution, and a validator sees every input.

use super::*;

fn printing_n(block: &str) -> Workspace {
    let workspace = with_block(block, &print_n());
    workspace.case("p", "sample", "4\n", "4\n");
    workspace
}

fn validator(is_valid: fn(u64) -> bool) -> String {
    program! { input! { n: u64 } exit(if is_valid(n) { 0 } else { 1 }) }
}

fn printing_n_if(condition: fn(u64) -> bool) -> String {
    program! { input! { n: u64 } println!("{n}"); assert!(condition(n)); }
}

#[test]
fn an_untouched_template_is_no_helper_and_a_misnamed_one_is_told_its_name() {
    let workspace = second_largest(true);
    workspace
        .helper("naive", workspace.read("testcases/p/brute.rs"))
        .write("testcases/p/brute.cc", "");
    workspace.helper("brute", workspace.read("scripts/templates/brute.rs"));
    let run = workspace.run("check", &["p"]).exits(0).says("brute.rs is still the template");
    run.says("a helper is named brute, gen,").says(".cpp: brute.cc, naive.rs");
}

#[test]
fn a_brute_forces_crash_is_reported_after_another_warning_with_an_input() {
    let workspace = with_block("20..=20", &printing_n_if(|n| n != 20));
    workspace.run("stress", &["p"]).exits(1);
    edit(&workspace, "20..=20", "1..=9");
    workspace.case("p", "one", "1", "1").helper("brute", printing_n_if(|n| n != 7));
    let run = workspace.run("check", &["p"]).exits(0).says("input: 20");
    run.says("so such inputs were not compared; input: 7");
}

#[test]
fn a_brute_force_that_hangs_on_large_inputs_has_met_its_limit() {
    let workspace = printing_n("1..=1e18");
    workspace
        .helper("brute", program! { input! { n: u64 } if n > 1000 { hang() } println!("{n}"); });
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("more only ran")
        .omits("so such inputs were not compared");
    workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0).says("no failure");
}

#[test]
fn a_brute_force_that_is_greedy_has_met_its_limit() {
    let ways: [fn(); 2] = [|| fail_to_allocate(), || panic!("capacity overflow")];
    for run_out in ways {
        let workspace = with_block("1..=1e18", &print_n());
        let greedy = program! { input! { n: u64 } println!("{n}"); if n > 1000 { run_out() } };
        workspace.case("p", "sample", "4\n", "4\n").helper("brute", greedy);
        let run = workspace.run("check", &["p"]).exits(0);
        run.says("more only ran").omits("so such inputs were not compared");
        workspace.run("stress", &["p"]).exits(0).says("no failure");
    }
}

#[test]
fn a_slow_brute_force_is_held_to_every_stored_case_before_it_fails_a_solution() {
    let workspace = with_block("1..=9", &print_n());
    for n in 1..=9 {
        workspace.case("p", &n.to_string(), n.to_string(), n.to_string());
    }
    let wrong_at_nine = program! { input! { n: u8 } work(90); println!("{}", n.min(8)); };
    let run = workspace.helper("brute", wrong_at_nine).run("check", &["p"]).exits(2);
    run.says("disagrees with the stored case 9").omits("WA ");
}

#[test]
fn a_brute_force_that_hangs_on_a_small_input_is_not_called_slow() {
    let depth = |follows_a_cycle: bool| {
        program! {
            input! { n: usize, up: [usize; n - 1] }
            let path = std::iter::successors(Some(n), |&at| (at != 1).then(|| up[at - 2]));
            let depth = path.take(n + 1).count() - 1;
            if depth == n && follows_a_cycle { hang() }
            println!("{depth}");
        }
    };
    let workspace = with_block("n: 2..=50\n[1..=n; n - 1]", &depth(false));
    workspace.case("p", "sample", "4\n1 1 2\n", "2").helper("brute", depth(true));
    let run = workspace.run("check", &["p"]).exits(0).omits("is slow");
    run.says("hangs on a tiny input, so the block may be too wide; input: ");
}

#[test]
fn a_checker_that_crashes_on_a_generated_input_stops_the_run() {
    let workspace =
        with_block("n: 2..=50", &program! { input! { n: u64 } if n != 37 { println!("{n}") } });
    let checker = program! { exit(i32::from(file_argument(2).lines().next().unwrap() != file_argument(1).trim())) };
    workspace.case("p", "sample", "4\n", "4\n").helper("checker", checker);
    for script in ["copy", "check"] {
        let run =
            workspace.run(script, &["p"]).exits(2).omits("fn main").says("1 passed, 1 failed");
        let run = run.says("checker.rs failed").says("Option::unwrap()").says("may be malformed");
        run.says("input     37\noutput    (nothing)");
    }
    workspace.run("copy", &["p", "--force"]).exits(0).says("fn main");
}

#[test]
fn when_both_programs_crash_the_block_may_be_too_wide() {
    let divide = program! { input! { n: u64 } println!("{}", 16 / n); };
    let workspace = with_block("0..=1e9", &divide);
    workspace.case("p", "one", "4", "4").helper("brute", divide);
    workspace.run("check", &["p"]).exits(1).says("the block may be too wide");
}

#[test]
fn a_checker_judges_alone_only_if_it_needs_no_answer() {
    let same_as =
        |file: usize| program! { exit(i32::from(file_argument(2) != file_argument(file))) };
    let workspace = printing_n("1..=1e9");
    workspace.helper("checker", same_as(3));
    workspace.run("check", &["p"]).exits(0).says("checker.rs cannot judge without an answer");
    workspace.helper("checker", same_as(1));
    workspace.run("check", &["p"]).exits(0).says("accepted by checker.rs");
    workspace.rewrite(&program! { input! { n: u64 } println!("{}", n.min(5)); });
    workspace.run("check", &["p"]).exits(1).says("input     6\n");
}

#[test]
fn random_generated_and_shrunk_inputs_all_pass_the_validator() {
    let workspace = with_block("1..=1e9", &printing_n_if(|n| n % 2 == 0));
    workspace.case("p", "sample", "4\n", "4\n").helper("valid", validator(|n| n % 2 == 0));
    workspace.helper("gen", program! { println!("{}", argument(1)) });
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("valid.rs rejected ")
        .says(" inputs (exit code 1)");

    workspace.rewrite(&printing_n_if(|n| n < 1001));
    let run = workspace.run("stress", &["p", "--seed", "1"]).exits(1);
    let n: u64 = run.after("    input     ").parse().unwrap();
    assert!(n > 1000 && n.is_multiple_of(2), "{n}");
}

#[test]
fn a_validator_that_rejects_a_sample_or_nearly_everything_is_named() {
    let workspace = printing_n("1..=1e9").searching(150);
    workspace.helper("valid", validator(|n| n != 4));
    workspace.run("check", &["p"]).exits(2).says("rejects every stored case");
    workspace.run("stress", &["p"]).exits(2).says("rejects every stored case");
    workspace.case("p", "other", "5\n", "5\n");
    workspace.run("check", &["p"]).exits(0).says("valid.rs rejects the stored case sample");
    workspace.helper("valid", program! { input! { n: u64 } exit(if n == 4 { 42 } else { 1 }) });
    let run = workspace.run("check", &["p"]).exits(0).says("valid.rs rejects nearly everything");
    run.says("did not run, as the validator rejected all that was generated nearby");
}
