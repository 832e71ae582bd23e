//! The one search behind check.sh, copy.sh and stress.sh.

use super::*;

#[test]
fn every_command_asks_the_brute_force_and_only_stress_saves() {
    for script in ["check", "copy"] {
        let workspace = second_largest(true);
        let run = workspace.run(script, &["p"]).exits(1).omits("fn main");
        run.says("WA  ").says("`expected` is from brute.rs").says("as a case: scripts/stress.sh p");
        assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "one.in", "one.out"]);
        workspace.run("stress", &["p"]).exits(1).says("saved as testcases/p/stress_1.in");
        assert_eq!(workspace.read("testcases/p/stress_1.in"), "2\n2 2\n");
    }
}

#[test]
fn a_named_case_and_a_forced_copy_do_not_search() {
    let workspace = second_largest(true);
    workspace.run("check", &["p", "one"]).exits(0).omits("brute.rs");
    workspace.run("copy", &["p", "--force"]).exits(0).says("only the stored cases were tried");
}

#[test]
fn check_finds_the_same_input_each_time() {
    // No smaller input fails, so shrinking cannot bring two finds together.
    let solution = program! {
        input! { n: u64 }
        println!("{n}");
        assert!(n < 99 || n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60 != 5);
    };
    let find = |script: &str, arguments: &[&str]| {
        let workspace = Workspace::empty();
        workspace.solution("p", &solution).case("p", "one", "1", "1");
        workspace.helper("gen", program! { println!("{}", argument(1) * 1001) });
        workspace.run(script, arguments).exits(1).after("input  ")
    };
    let first = find("check", &["p", "-j", "1"]);
    assert_eq!(first, find("check", &["p", "-j", "5"]));
    assert_ne!(first, find("stress", &["p", "--seed", "5000"]));
}

#[test]
fn a_generator_feeds_every_command() {
    let workspace = echoing("");
    workspace.case("p", "one", "1\n", "1\n");
    workspace.helper("gen", program! { println!("2") }).helper("brute", program! { println!("1") });
    workspace.run("check", &["p"]).exits(1).says("WA  a generated input");
    workspace.run("copy", &["p"]).exits(1).says("WA  the input that it failed on before");
}

#[test]
fn the_last_lines_say_what_confirms_the_solution() {
    let workspace = second_largest(false);
    let run = workspace.run("check", &["p"]).exits(0).says(" with brute.rs, up to n = ");
    run.says("  smallest: 2⏎1 1 → 1   largest: 2000⏎").omits("write a brute force");
    let run = workspace.remove("testcases/p/brute.rs").run("check", &["p"]).exits(0);
    run.says("answers were not compared").says("write a brute force: scripts/new.sh p --brute");
}

#[test]
fn a_tiny_space_is_tried_whole() {
    let sum = program! { input! { a: u8, b: u8 } println!("{}", a + b); };
    let workspace = with_block("0..=3, 0..=4", &sum);
    let run = workspace.helper("brute", sum).run("stress", &["p", "--seconds", "300"]).exits(0);
    run.says("all 20 possible inputs agree with brute.rs");
    workspace.helper("gen", program! { println!("{} 0", argument(2)) });
    workspace.run("check", &["p"]).exits(0).says("agree with brute.rs").omits("possible");
}

#[test]
fn a_weak_search_says_why() {
    let workspace = with_block("1..=1e9", &print_n());
    workspace.helper("brute", program! { input! { n: u64 } work(400); println!("{n}"); });
    let run = workspace.run("stress", &["p", "--seconds", "1"]).exits(0);
    run.says("a weak search, as brute.rs is slow");
}

#[test]
fn a_rule_that_is_hard_to_meet_ends_with_the_budget() {
    for rule in ["sum(a) % n == 0", "n < 3 || (sum(a) * sum(a) + a[0]) % 999_999_937 == 7"] {
        let block = format!("n: 1..=2e5\na: [1..=1e9; n]\nwhere {rule}");
        let workspace = with_block(&block, "fn main() {}").searching(5);
        // Only a boundary input that is given up on is named.
        let run = workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0);
        let gives_up =
            run.all().contains("did not run, as a rule of the block was too hard to meet: ");
        assert_eq!(gives_up, rule.contains("999_999_937"), "{}", run.all());
    }
}

#[test]
fn with_no_stored_case_it_searches_and_only_an_oracle_can_pass_it() {
    let workspace =
        with_block("1..=9", &program! { input! { n: usize } println!("{}", [5; 9][n]); });
    workspace.run("check", &["p"]).says("index out of bounds").ends_with("0 passed, 1 failed");
    let workspace = with_block("1..=9", &print_n());
    workspace.run("check", &["p"]).exits(2).says("answers were not compared");
    assert_eq!(workspace.run("copy", &["p"]).stdout, "");
    workspace.helper("brute", ECHO).run("check", &["p"]).exits(0).says("with brute.rs");
    workspace.run("copy", &["p"]).exits(0).says("fn main");
}

#[test]
fn it_says_when_the_validator_lets_no_large_input_through() {
    let workspace = with_block(SHORT_ARRAY_BLOCK, &print_n());
    workspace.helper("valid", program! { input! { n: u64 } assert!(n < 50); });
    let run = workspace.case("p", "one", "1\n1\n", "1").run("check", &["p"]);
    run.exits(0).says("the largest inputs never ran");
}

#[test]
fn a_negative_zero_gets_a_warning() {
    let workspace = with_block("0..=9", &program! { input! { x: f64 } println!("{:.1}", -x); });
    workspace.case("p", "one", "1", "-1.0").run("check", &["p"]).exits(0).says("It prints -0.0");
}

#[test]
fn a_mutation_is_spelt_as_the_block_spells_it() {
    let split_at_the_point = program! {
        input! { n: usize, rows: [(String, String); n] }
        for (price, code) in rows {
            assert!(price.split_once('.').unwrap().1.len() == 2 && code.len() == 4);
        }
    };
    let workspace =
        with_block("n: 1..=100\nrepeat n { 0.00..=100.00, 0000..=9999 }", &split_at_the_point)
            .searching(1500);
    workspace.case("p", "sample", "2\n1.50 0004\n2.00 1000\n", "");
    workspace.run("stress", &["p", "--seed", "1"]).exits(0);
}

#[test]
fn keys_that_share_a_bucket_are_found_though_the_table_hides_their_cost_at_a_small_size() {
    let table = program! {
        input! { n: usize, keys: [u64; n] }
        let mut buckets = std::collections::BTreeMap::new();
        let mut probes = 0;
        for key in std::collections::BTreeSet::from_iter(keys) {
            let len = buckets.entry(key % (1 << 18)).or_insert(0);
            probes += *len;
            *len += 1;
        }
        work(3 + probes / 10_000);
    };
    let workspace = with_block("n: 1..=1e4\n[1..=1e18; n]", &table);
    workspace.case("p", "sample", "1\n1\n", "").run("copy", &["p"]).exits(1).says("TLE ");
}
