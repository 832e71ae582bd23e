//! The one search behind check.sh, copy.sh and stress.sh.

use crate::fixtures::{
    ECHO, PRINT_N, SHORT_ARRAY_BLOCK, echoing, edit, file_names, reading, second_largest,
    with_block,
};
use crate::support::Workspace;

#[test]
fn every_command_asks_the_brute_force_and_only_stress_saves() {
    for script in ["check", "copy"] {
        let workspace = second_largest("a.dedup();");
        let run = workspace.run(script, &["p"]).exits(1).omits("fn main");
        run.says("WA  ").says("`expected` is from brute.rs").says("as a case: scripts/stress.sh p");
        assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "one.in", "one.out"]);
        workspace.run("stress", &["p"]).exits(1).says("saved as testcases/p/stress_1.in");
        assert_eq!(workspace.read("testcases/p/stress_1.in"), "2\n2 2\n");
    }
}

#[test]
fn a_named_case_and_a_forced_copy_do_not_search() {
    let workspace = second_largest("a.dedup();");
    workspace.run("check", &["p", "one"]).exits(0).omits("brute.rs");
    workspace.run("copy", &["p", "--force"]).exits(0).says("only the stored cases were tried");
}

#[test]
fn check_finds_the_same_input_each_time() {
    // No smaller input fails, so shrinking cannot bring two finds together.
    let body =
        format!("{PRINT_N} assert!(n < 99 || n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60 != 5);");
    let find = |script: &str, arguments: &[&str]| {
        let generator = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap().parse::<u64>().unwrap() * 1001) }"#;
        let workspace = Workspace::empty().with_short_stress();
        workspace
            .solution("p", reading(&body))
            .case("p", "one", "1", "1")
            .write("testcases/p/gen.rs", generator);
        let run = workspace.run(script, arguments).exits(1);
        run.stdout.lines().find(|line| line.contains("input  ")).unwrap().to_owned()
    };
    let first = find("check", &["p", "-j", "1"]);
    assert_eq!(first, find("check", &["p", "-j", "5"]));
    assert_ne!(first, find("stress", &["p", "--seed", "5000"]));
}

#[test]
fn a_generator_feeds_every_command() {
    let workspace = echoing("");
    workspace
        .case("p", "one", "1\n", "1\n")
        .write("testcases/p/gen.rs", r#"fn main() { println!("2") }"#)
        .write("testcases/p/brute.rs", r#"fn main() { println!("1") }"#);
    workspace.run("check", &["p"]).exits(1).says("WA  a generated input");
    workspace.run("copy", &["p"]).exits(1).says("WA  the input that it failed on before");
}

#[test]
fn the_last_lines_say_what_confirms_the_solution() {
    let workspace = second_largest("");
    let run = workspace.run("check", &["p"]).exits(0).says(" with brute.rs, up to n = ");
    run.says("  smallest: 2⏎1 1 → 1   largest: 2000⏎").omits("write a brute force");
    std::fs::remove_file(workspace.path("testcases/p/brute.rs")).unwrap();
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("answers were not compared")
        .says("write a brute force: scripts/new.sh p --brute");
}

#[test]
fn a_tiny_space_is_tried_whole() {
    let workspace = with_block("0..=3, 0..=4", "input! { a: u8, b: u8 } println!(\"{}\", a + b);");
    workspace.write(
        "testcases/p/brute.rs",
        reading("input! { a: [u8; 2] } println!(\"{}\", a.iter().sum::<u8>());"),
    );
    let run = workspace.run("stress", &["p", "--seconds", "300"]).exits(0);
    run.says("all 20 possible inputs agree with brute.rs");
    let wider = r#"fn main() { println!("{} 0", std::env::args().nth(2).unwrap()) }"#;
    workspace.write("testcases/p/gen.rs", wider);
    workspace.run("check", &["p"]).exits(0).says("agree with brute.rs").omits("possible");
}

#[test]
fn a_weak_search_says_why() {
    let workspace = with_block("1..=1e9", PRINT_N);
    let slow = format!("{PRINT_N} std::thread::sleep(std::time::Duration::from_millis(400));");
    workspace.write("testcases/p/brute.rs", reading(&slow));
    let run = workspace.run("stress", &["p", "--seconds", "1"]).exits(0);
    run.says("a weak search, as brute.rs is slow");
}

#[test]
fn a_rule_that_is_hard_to_meet_ends_with_the_budget() {
    for rule in ["sum(a) % n == 0", "n < 3 || (sum(a) * sum(a) + a[0]) % 999_999_937 == 7"] {
        let block = format!("n: 1..=2e5\na: [1..=1e9; n]\nwhere {rule}");
        let workspace = with_block(&block, "input! { n: usize, _a: [u32; n] }");
        // Only a boundary input that is given up on is named.
        let run = workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0);
        let gives_up =
            run.all().contains("did not run, as a rule of the block was too hard to meet: ");
        assert_eq!(gives_up, rule.contains("999_999_937"), "{}", run.all());
    }
}

#[test]
fn with_no_stored_case_it_searches_and_only_a_judge_can_pass_it() {
    with_block("1..=9", "input! { n: usize } println!(\"{}\", [5; 9][n]);")
        .run("check", &["p"])
        .says("index out of bounds")
        .ends_with("0 passed, 1 failed");
    let workspace = with_block("1..=9", PRINT_N);
    workspace.run("check", &["p"]).exits(2).says("answers were not compared");
    assert_eq!(workspace.run("copy", &["p"]).stdout, "");
    workspace.write("testcases/p/brute.rs", ECHO);
    workspace.run("check", &["p"]).exits(0).says("with brute.rs");
    workspace.run("copy", &["p"]).exits(0).says("fn main");
}

#[test]
fn a_slow_input_is_kept_with_its_hot_line() {
    // It counts microseconds of CPU time, which do not depend on how busy the machine is.
    let body = "input! { n: u8 } unsafe extern \"C\" { safe fn clock() -> i64; }\n\
        while n == 9 && clock() < 320_000 {}";
    let workspace = with_block("1..=9", body);
    edit(&workspace, "judge: atcoder", "time-limit: 600 ms");
    let run = workspace.case("p", "one", "1", "").run("check", &["p"]);
    let run = run.says("over half of the time limit").says("src/bin/p.rs:7");
    let kept = run.stdout.lines().find_map(|line| line.split_once("whole input: ")).unwrap().1;
    assert_eq!(workspace.read(kept), "9\n");
}

#[test]
fn it_says_when_the_validator_lets_no_large_input_through() {
    let workspace = with_block(SHORT_ARRAY_BLOCK, PRINT_N);
    workspace.write("testcases/p/valid.rs", reading("input! { n: u64 } assert!(n < 50);"));
    let run = workspace.case("p", "one", "1\n1\n", "1").run("check", &["p"]);
    run.exits(0).says("the largest inputs never ran");
}

#[test]
fn a_negative_zero_gets_a_warning() {
    let workspace = with_block("0..=9", r#"input! { x: f64 } println!("{:.1}", -x);"#);
    workspace.case("p", "one", "1", "-1.0").run("check", &["p"]).exits(0).says("It prints -0.0");
}
