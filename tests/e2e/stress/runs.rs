//! `scripts/stress.sh`. mistakes.rs has the hunts for real bugs.

use crate::fixtures::{ECHO, SHORT_ARRAY_BLOCK, echoing, file_names, reading, with_block};
use crate::support::{Run, Workspace, has};

/// Long enough that a test which expects a failure never runs out of time first.
const UNTIL_IT_FAILS: &[&str] = &["p", "--seed", "5", "--seconds", "300"];
const BRIEFLY: &[&str] = &["p", "--seed", "5", "--seconds", "0.3"];

fn generator(body: &str) -> String {
    format!(
        "fn main() {{ let number = |n| std::env::args().nth(n).unwrap().parse::<u64>().unwrap(); let (seed, size) = (number(1), number(2)); {body} }}"
    )
}

/// The solution and the brute force both echo `SEED SIZE`.
fn agreeing(header: &str) -> Workspace {
    let workspace = echoing(header).with_short_stress();
    workspace
        .write("testcases/p/gen.rs", generator(r#"println!("{seed} {size}");"#))
        .write("testcases/p/brute.rs", ECHO);
    workspace
}

#[test]
fn a_clean_run_counts_its_inputs_and_stores_nothing() {
    let workspace = agreeing("");
    workspace
        .run("stress", &["p", "--seconds", "1.5"])
        .exits(0)
        .says("no failure")
        .says(" with brute.rs, up to SIZE = ")
        .omits("warning")
        .ends_with("next: scripts/copy.sh p");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "gen.rs"]);
}

#[test]
fn templates_never_count_as_a_clean_run() {
    let workspace = echoing("");
    workspace.case("p", "one", "1", "1").run("new", &["p", "--gen", "--brute"]).exits(0);
    workspace.run("stress", BRIEFLY).exits(2).says("gen.rs is still the template");
    for helper in ["testcases/p/gen.rs", "testcases/p/brute.rs"] {
        workspace.write(helper, workspace.read(helper) + "// touched\n");
    }
    workspace.run("stress", BRIEFLY).exits(2).says("gen.rs failed").says("not yet implemented");
    workspace.write("testcases/p/gen.rs", generator(r#"println!("{seed}");"#));
    workspace.run("stress", BRIEFLY).exits(2).says("brute.rs failed").says("not yet implemented");
}

#[test]
fn a_failure_is_shortened_saved_and_can_be_reproduced() {
    let workspace = agreeing("");
    // The first failure is long; the short ones come only with later seeds.
    workspace.write("testcases/p/gen.rs", generator(r#"println!("{}", if seed < 20 { "x".repeat(50) } else { "x".repeat(size as usize) });"#));
    workspace.solution("p", "fn main() {}");
    let run = workspace
        .run("stress", &["p", "--seed", "19", "--size", "9"])
        .exits(1)
        .says("WA  stress_1")
        .says("rerun: scripts/check.sh p stress_1");
    let saved = workspace.read("testcases/p/stress_1.in");
    assert!(saved.len() < 50 && saved == workspace.read("testcases/p/stress_1.out"), "{saved}");

    let reproduce = run.stdout.lines().find_map(|line| line.strip_prefix("reproduce: ")).unwrap();
    Run::of(workspace.command("bash").args(["-c", reproduce])).exits(1).says("WA  stress_");
    assert_eq!(workspace.read("testcases/p/stress_1.in"), saved);
}

#[test]
fn it_uses_the_problems_limits_comparison_and_checker() {
    let workspace = agreeing("//! compare: tokens");
    workspace.write(
        "testcases/p/brute.rs",
        r#"fn main() { proconio::input! { a: u64, b: u64 } println!("{a}\n{b}"); }"#,
    );
    workspace.run("stress", BRIEFLY).exits(0);
    workspace.write(
        "testcases/p/checker.rs",
        r#"fn main() { eprintln!("never"); std::process::exit(1) }"#,
    );
    workspace.run("stress", UNTIL_IT_FAILS).exits(1).says("checker   never");
    workspace.solution("p", "//! time-limit: 100 ms\nfn main() { loop { std::thread::park() } }");
    workspace.run("stress", UNTIL_IT_FAILS).exits(1).says("TLE stress_");
}

#[test]
fn the_brute_force_gets_more_time_than_the_solution() {
    let workspace = agreeing("//! time-limit: 200 ms");
    workspace.write(
        "testcases/p/brute.rs",
        ECHO.replace("{", "{ std::thread::sleep(std::time::Duration::from_millis(600));"),
    );
    workspace.run("stress", BRIEFLY).exits(0).says(" with brute.rs").says("no failure");
}

#[test]
fn a_broken_helper_is_blamed_with_its_seed_and_input() {
    let workspace = agreeing("//! time-limit: 1 s");
    let brute = r#"fn main() { proconio::input! { seed: u64, size: u64 } assert!(seed != 7, "oops"); println!("{seed} {size}"); }"#;
    workspace
        .write("testcases/p/brute.rs", brute)
        .run("stress", UNTIL_IT_FAILS)
        .exits(2)
        .says("testcases/p/brute.rs failed")
        .says("oops")
        .says("seed      7, size ")
        .says("input     7 ")
        .says("next: scripts/stress.sh p --seed ");
    workspace
        .write("testcases/p/brute.rs", ECHO)
        .write("testcases/p/gen.rs", generator(r#"assert!(seed != 8); println!("{size}");"#));
    workspace
        .run("stress", UNTIL_IT_FAILS)
        .exits(2)
        .says("testcases/p/gen.rs failed")
        .says("seed      8, size ");
    workspace
        .write("testcases/p/gen.rs", "fn main() {}")
        .run("stress", UNTIL_IT_FAILS)
        .exits(2)
        .says("gen.rs printed nothing");
    assert_eq!(file_names(workspace.path("testcases/p")), ["brute.rs", "gen.rs"]);
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let workspace = agreeing("");
    for (body, fault) in [
        (r#"println!("{size}");"#, "every seed gives the same"),
        (r#"println!("{}", fastrand::u64(..));"#, "no run can be repeated"),
    ] {
        workspace
            .write("testcases/p/gen.rs", generator(body))
            .run("stress", BRIEFLY)
            .exits(0)
            .says("gen.rs ignores its seed")
            .says(fault);
    }
}

#[test]
fn helpers_may_be_python_or_cpp() {
    if has("python3") && has("g++") {
        let workspace = echoing("").with_short_stress();
        workspace.write("testcases/p/gen.py", "import sys\nprint(sys.argv[1], end='\\r\\n')\n");
        workspace.write("testcases/p/brute.cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n == 9 ? 0 : n); }");
        workspace.run("stress", UNTIL_IT_FAILS).exits(1).says("WA  stress_1");
        assert_eq!(
            workspace.read("testcases/p/stress_1.in") + &workspace.read("testcases/p/stress_1.out"),
            "9\n0\n"
        );
    }
}

#[test]
fn a_block_needs_no_generator_and_its_failure_shrinks() {
    let kadane = |start: &str| {
        format!(
            r#"input! {{ n: usize, a: [i64; n] }} let (mut best, mut here) = ({start}, 0); for x in a {{ here = x.max(here + x); best = best.max(here); }} println!("{{best}}");"#
        )
    };
    let all_ranges = r#"input! { n: usize, a: [i64; n] } println!("{}", (0..n).flat_map(|i| (i..n).map(move |j| i..=j)).map(|range| a[range].iter().sum::<i64>()).max().unwrap());"#;
    let block = "n: 1..=2e5\n[-1e9..=1e9; n]";
    let workspace = with_block(block, &kadane("0"));
    workspace.write("testcases/p/brute.rs", reading(all_ranges));
    for arguments in [UNTIL_IT_FAILS, &["p", "--seed", "3", "--size", "4", "--seconds", "300"]] {
        workspace.run("stress", arguments).exits(1).says("WA  stress_1");
    }
    assert_eq!(
        file_names(workspace.path("testcases/p")),
        ["brute.rs", "stress_1.in", "stress_1.out"]
    );
    assert_eq!(workspace.read("testcases/p/stress_1.in"), "1\n-1\n");

    // The cubic brute force would hang on the block's largest inputs.
    let workspace = with_block(block, &kadane("i64::MIN"));
    workspace.write("testcases/p/brute.rs", reading(all_ranges));
    workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0).says(" with brute.rs, up to n = ");
}

#[test]
fn one_test_among_thousands_and_three_elements_among_a_thousand_are_cut_out() {
    let fails_on = |condition: &str| {
        let body = format!(
            r#"input! {{ t: usize }} for _ in 0..t {{ input! {{ n: usize, a: [u32; n] }} println!("{{}}", {condition}); }}"#
        );
        let workspace = with_block(
            "t: 1..=1e4\nrepeat t {\nn: 1..=1000\n[1..=1e4; n]\n}\nwhere sum(n) <= 1e5",
            &body,
        );
        workspace.write("testcases/p/brute.rs", reading(&body.replace(condition, "a.is_empty()")));
        workspace
    };
    let workspace = fails_on("a.contains(&7777)");
    workspace.write(
        "testcases/p/gen.rs",
        generator(r#"println!("10000"); (1..=10_000).for_each(|value| println!("1\n{value}"));"#),
    );
    workspace.run("stress", UNTIL_IT_FAILS).exits(1);
    assert_eq!(workspace.read("testcases/p/stress_1.in"), "1\n1\n7777\n");

    let workspace = fails_on("[17, 500, 999].iter().all(|x| a.contains(x))");
    workspace.write(
        "testcases/p/gen.rs",
        generator(r#"print!("1\n1000\n"); (1..=1000).for_each(|value| print!("{value} "));"#),
    );
    workspace.run("stress", UNTIL_IT_FAILS).exits(1);
    assert_eq!(workspace.read("testcases/p/stress_1.in"), "1\n3\n17 500 999\n");
}

#[test]
fn without_a_brute_force_a_checker_judges() {
    let workspace = with_block(
        "n: 2..=1e9",
        r#"input! { n: u64 } println!("{}", if n % 10 == 7 { 2 } else { n });"#,
    );
    let divides = "fn main() { let read = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap().trim().parse::<u64>().unwrap(); std::process::exit((read(1) % read(2)).min(1) as i32) }";
    workspace
        .write("testcases/p/checker.rs", divides)
        .run("stress", UNTIL_IT_FAILS)
        .exits(1)
        .says("saved as testcases/p/stress_1.in\n");
    workspace.run("check", &[]).exits(1).says("WA  stress_1");
}

#[test]
fn with_nothing_to_judge_it_hunts_for_crashes_and_says_so() {
    let workspace = with_block(SHORT_ARRAY_BLOCK, "input! { n: usize, _a: [u32; n] }");
    let run = workspace.run("stress", BRIEFLY).exits(0).says("no crash and no broken limit");
    run.says("answers were not compared").says("scripts/new.sh p --brute");
    assert!(file_names(workspace.path("testcases/p")).is_empty());
    let workspace =
        with_block(SHORT_ARRAY_BLOCK, "input! { n: usize, _a: [u32; n] } assert!(n < 3000);");
    workspace.run("stress", UNTIL_IT_FAILS).exits(1).says("RE  ").says("input     3000\n");
    assert!(!workspace.path("testcases/p/stress_1.in").exists());

    let workspace = echoing("").with_short_stress();
    workspace
        .solution("p", reading("input! { n: u8 }"))
        .write("testcases/p/gen.rs", generator(r#"println!("{size}");"#));
    workspace.run("stress", &["p", "--size", "5000"]).exits(1).says("RE  a generated input");
    workspace
        .write("testcases/p/brute.rs", ECHO)
        .run("stress", &["p", "--size", "5000"])
        .exits(2)
        .says("from 1 to 100");
}

#[test]
fn shrinking_does_not_slip_from_one_crash_to_another() {
    let body = "input! { n: u64 } assert!(n > 9, \"tiny\");\nassert!(n < 1000, \"large\");";
    let workspace = with_block("n: 1..=1e9", body);
    workspace.write("testcases/p/gen.rs", "fn main() { println!(\"500000\") }");
    let run = workspace.run("stress", &["p", "--size", "1"]).exits(1);
    run.says("input     1000\n").omits("tiny");
}
