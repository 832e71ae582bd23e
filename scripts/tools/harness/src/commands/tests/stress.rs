//! `scripts/stress.sh`

use super::*;

const FROM_SEED_5: &[&str] = &["p", "--seed", "5", "--seconds", "300"];

/// The solution and the brute force both echo `SEED SIZE`.
fn agreeing(header: &str) -> Workspace {
    let workspace = echoing(header);
    workspace
        .helper("gen", program! { println!("{} {}", argument(1), argument(2)) })
        .helper("brute", ECHO);
    workspace
}

#[test]
fn a_clean_run_counts_its_inputs_and_stores_nothing() {
    let workspace = agreeing("");
    let run = workspace.run("stress", &["p", "--seconds", "1.5"]).exits(0).says("no failure");
    run.says(" with brute.rs, up to SIZE = ").omits("warning").ends_with("next: scripts/copy.sh p");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "gen.rs"]);
}

#[test]
fn a_stored_case_that_fails_is_named_after_a_search_that_finds_nothing() {
    let workspace = with_block("1..=9", &program! { input! { n: u64 } println!("{}", n.min(9)); });
    workspace
        .helper("brute", print_n())
        .case("p", "fits", "1", "1")
        .case("p", "beyond", "10", "10");
    let run = workspace
        .run("stress", &["p"])
        .exits(1)
        .says("all 9 possible inputs agree")
        .omits("no failure");
    run.says("WA: the search found nothing, but the stored case beyond fails")
        .ends_with("next: scripts/check.sh p beyond");
}

#[test]
fn an_unfinished_block_is_not_called_missing() {
    let workspace = with_block("n: 1..=?", ECHO);
    workspace.case("p", "one", "1", "1");
    let run = workspace.run("stress", FROM_SEED_5).exits(2);
    run.says("its input block still has a `?`").omits("no input block");
}

#[test]
fn templates_never_count_as_a_clean_run() {
    let workspace = echoing("");
    workspace.case("p", "one", "1", "1").run("new", &["p", "--gen", "--brute"]).exits(0);
    workspace.run("stress", FROM_SEED_5).exits(2).says("gen.rs is still the template");
    for helper in ["testcases/p/gen.rs", "testcases/p/brute.rs"] {
        workspace.write(helper, workspace.read(helper) + "// touched\n");
    }
    workspace.run("stress", FROM_SEED_5).exits(2).says("gen.rs failed").says("not yet implemented");
    workspace.helper("gen", program! { println!("{}", argument(1)) });
    workspace
        .run("stress", FROM_SEED_5)
        .exits(2)
        .says("brute.rs failed")
        .says("not yet implemented");
}

#[test]
fn a_failure_is_shortened_saved_and_can_be_reproduced() {
    let workspace = agreeing("");
    // The first failure is long; the short ones come only with later seeds.
    workspace.solution("p", "fn main() {}").helper(
        "gen",
        program! {
            println!("{}", "x".repeat(if argument(1) < 20 { 50 } else { argument(2) as usize }))
        },
    );
    let run = workspace.run("stress", &["p", "--seed", "19", "--size", "9"]).exits(1);
    let run = run.says("WA  stress_1").says("rerun: scripts/check.sh p stress_1");
    let saved = workspace.read("testcases/p/stress_1.in");
    assert!(saved.len() < 50 && saved == workspace.read("testcases/p/stress_1.out"), "{saved}");

    workspace.follow(&run.after("reproduce: ")).exits(1).says("WA  stress_");
    assert_eq!(workspace.read("testcases/p/stress_1.in"), saved);
}

#[test]
fn it_uses_the_problems_limits_comparison_and_checker() {
    let workspace = agreeing("//! compare: tokens");
    workspace.helper("brute", program! { input! { a: u64, b: u64 } println!("{a}\n{b}"); });
    workspace.run("stress", FROM_SEED_5).exits(0);
    workspace.helper("checker", program! { eprintln!("never"); exit(1) });
    workspace.run("stress", FROM_SEED_5).exits(1).says("checker   never");
    workspace.solution("p", "//! time-limit: 100 ms\n".to_owned() + &program! { work(101) });
    workspace.run("stress", FROM_SEED_5).exits(1).says("TLE stress_");
}

#[test]
fn the_brute_force_gets_more_time_than_the_solution() {
    let workspace = agreeing("//! time-limit: 200 ms");
    workspace
        .helper("brute", program! { input! { a: u64, b: u64 } work(600); println!("{a} {b}"); });
    let run = workspace.run("stress", &["p", "--seconds", "0.3"]).exits(0);
    run.says(" with brute.rs").says("no failure");
}

#[test]
fn waiting_for_a_slow_brute_force_is_a_part_of_the_time() {
    static RUNS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
    let workspace = with_block("n: 1..=9, m: 1..=9, k: 1..=9", &print_n());
    workspace.case("p", "one", "1 1 1", "1").helper(
        "brute",
        program! {
            RUNS.fetch_add(1, std::sync::atomic::Ordering::SeqCst);
            work(9000);
        },
    );
    let run = workspace.run("stress", &["p", "--seconds", "1"]).says("answers were not compared");
    run.omits("no failure");
    assert!(RUNS.load(std::sync::atomic::Ordering::SeqCst) <= 4, "{RUNS:?}");
}

#[test]
fn a_broken_helper_is_blamed_with_its_seed_and_input() {
    let workspace = agreeing("//! time-limit: 1 s");
    workspace.helper("brute", program! { input! { seed: u64, size: u64 } assert!(seed != 7, "oops"); println!("{seed} {size}"); });
    let run = workspace
        .run("stress", FROM_SEED_5)
        .exits(2)
        .says("testcases/p/brute.rs failed")
        .says("oops");
    run.says("seed      7, size ").says("input     7 ").says("next: scripts/stress.sh p --seed ");

    workspace
        .helper("brute", ECHO)
        .helper("gen", program! { assert!(argument(1) != 8); println!("{}", argument(2)); });
    let run = workspace.run("stress", FROM_SEED_5).exits(2);
    run.says("testcases/p/gen.rs failed").says("seed      8, size ");
    workspace
        .helper("gen", "fn main() {}")
        .run("stress", FROM_SEED_5)
        .exits(2)
        .says("gen.rs printed nothing");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "gen.rs"]);
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let workspace = agreeing("");
    for (generator, fault) in [
        (program! { println!("{}", argument(2)) }, "every seed gives the same"),
        (program! { println!("{}", fastrand::u64(..)) }, "no run can be repeated"),
    ] {
        let run = workspace.helper("gen", generator).run("stress", FROM_SEED_5).exits(0);
        run.says("gen.rs ignores its seed").says(fault);
    }
}

#[test]
fn a_block_needs_no_generator_and_its_failure_shrinks() {
    let kadane = |start: i64| {
        program! {
            input! { n: usize, a: [i64; n] }
            let mut best = start;
            let mut here = 0;
            for x in a {
                here = x.max(here + x);
                best = best.max(here);
            }
            println!("{best}");
        }
    };
    let all_ranges = program! {
        input! { n: usize, a: [i64; n] }
        if n > 50 { hang() }
        let ranges = (0..n).flat_map(|i| (i..n).map(move |j| i..=j));
        println!("{}", ranges.map(|range| a[range].iter().sum::<i64>()).max().unwrap());
    };
    let workspace = with_block("n: 1..=2e3\n[-1e9..=1e9; n]", &kadane(0));
    workspace.helper("brute", all_ranges);
    for arguments in [FROM_SEED_5, &["p", "--seed", "3", "--size", "4", "--seconds", "300"]] {
        workspace.run("stress", arguments).exits(1).says("WA  stress_1");
    }
    assert_eq!(
        file_names(workspace.path("testcases/p")),
        ["brute.rs", "stress_1.in", "stress_1.out"]
    );
    assert_eq!(workspace.read("testcases/p/stress_1.in"), "1\n-1\n");

    workspace.rewrite(&kadane(i64::MIN));
    workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0).says(" with brute.rs, up to n = ");
}

#[test]
fn one_test_among_thousands_and_three_elements_among_a_thousand_are_cut_out() {
    let testing = |condition: fn(&[u32]) -> bool| {
        program! {
            input! { t: usize }
            for _ in 0..t { input! { n: usize, a: [u32; n] } println!("{}", condition(&a)); }
        }
    };
    let shrunk = |is_wrong_on: fn(&[u32]) -> bool, generator: String| {
        let block = "t: 1..=1e4\nrepeat t {\nn: 1..=1000\n[1..=1e4; n]\n}\nwhere sum(n) <= 1e5";
        let workspace = with_block(block, &testing(is_wrong_on));
        workspace.helper("brute", testing(<[u32]>::is_empty)).helper("gen", generator);
        workspace.run("stress", FROM_SEED_5).exits(1);
        workspace.read("testcases/p/stress_1.in")
    };
    let many_tests =
        program! { println!("10000"); (1..=10_000).for_each(|value| println!("1\n{value}")); };
    assert_eq!(shrunk(|a| a.contains(&7777), many_tests), "1\n1\n7777\n");
    let one_long_test = program! {
        let values: Vec<_> = (1..=1000).map(|value| value.to_string()).collect();
        println!("1\n1000\n{}", values.join(" "));
    };
    assert_eq!(
        shrunk(|a| [17, 500, 999].iter().all(|x| a.contains(x)), one_long_test),
        "1\n3\n17 500 999\n"
    );
}

#[test]
fn without_a_brute_force_a_checker_judges() {
    let workspace = with_block(
        "n: 2..=1e9",
        &program! { input! { n: u64 } println!("{}", if n % 10 == 7 { 2 } else { n }); },
    );
    workspace.helper(
        "checker",
        program! {
            let number = |file| file_argument(file).trim().parse::<u64>().unwrap();
            exit(i32::from(number(1) % number(2) != 0))
        },
    );
    workspace.run("stress", FROM_SEED_5).exits(1).says("saved as testcases/p/stress_1.in\n");
    workspace.run("check", &[]).exits(1).says("WA  stress_1");
}

#[test]
fn with_nothing_to_judge_it_hunts_for_crashes_and_says_so() {
    let workspace = with_block("n: 1..=500\n[1..=1e9; n]", "fn main() {}");
    let run = workspace.run("stress", FROM_SEED_5).exits(0).says("no crash and no broken limit");
    run.says("answers were not compared").says("scripts/new.sh p --brute");
    assert!(file_names(workspace.path("testcases/p")).is_empty());
    workspace.rewrite(&program! { input! { n: usize } assert!(n < 300); });
    workspace.run("stress", FROM_SEED_5).exits(1).says("RE  ").says("input     300\n");
    assert!(!workspace.path("testcases/p/stress_1.in").exists());

    let workspace = Workspace::empty();
    workspace
        .solution("p", program! { input! { _n: u8 } })
        .helper("gen", program! { println!("{}", argument(2)) });
    workspace.run("stress", &["p", "--size", "5000"]).exits(1).says("RE  a generated input");
    workspace
        .helper("brute", ECHO)
        .run("stress", &["p", "--size", "5000"])
        .exits(2)
        .says("from 1 to 100");
}

#[test]
fn shrinking_does_not_slip_from_one_crash_to_another() {
    let solution = program! {
        input! { n: u64 }
        assert!(n > 9, "tiny");
        assert!(n < 1000, "large");
    };
    let workspace = with_block("n: 1..=1e9", &solution);
    workspace.helper("gen", program! { println!("500000") });
    workspace.run("stress", &["p", "--size", "1"]).exits(1).says("input     1000\n").omits("tiny");
}
