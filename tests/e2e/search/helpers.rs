//! A helper never fails a right solution, and a validator sees every input.

use crate::fixtures::{ECHO, PRINT_N, echoing, edit, reading, second_largest, with_block};
use crate::support::{Run, Workspace, has};

fn printing_n(block: &str) -> Workspace {
    let workspace = with_block(block, PRINT_N);
    workspace.case("p", "sample", "4\n", "4\n");
    workspace
}

fn validator(condition: &str) -> String {
    reading(&format!(
        "input! {{ n: u64 }} std::process::exit(if {condition} {{ 0 }} else {{ 1 }});"
    ))
}

#[test]
fn an_untouched_template_is_no_helper_and_a_misnamed_one_is_told_its_name() {
    let workspace = second_largest("a.dedup();");
    let brute = workspace.read("testcases/p/brute.rs");
    workspace.write("testcases/p/brute.rs", workspace.read("scripts/templates/brute.rs"));
    workspace.write("testcases/p/naive.rs", brute).write("testcases/p/brute.cc", "");
    let run = workspace.run("check", &["p"]).exits(0).says("brute.rs is still the template");
    run.says("a helper is named brute, gen,").says(".cpp: brute.cc, naive.rs");
    if has("python3") {
        workspace
            .write("testcases/p/brute.py", "input(); print(sorted(map(int, input().split()))[-2])");
        workspace.run("check", &["p"]).exits(1).says("`expected` is from brute.py");
    }
}

#[test]
fn a_brute_forces_crash_is_reported_after_another_warning_with_an_input() {
    let workspace = with_block("20..=20", &format!("{PRINT_N} assert!(n != 20);"));
    workspace.run("stress", &["p"]).exits(1);
    edit(&workspace, "20..=20", "1..=9");
    let brute = reading(&format!("{PRINT_N} assert!(n != 7);"));
    workspace.case("p", "one", "1", "1").write("testcases/p/brute.rs", brute);
    let run = workspace.run("check", &["p"]).exits(0).says("input: 20");
    run.says("so such inputs were not compared; input: 7");
}

fn assert_has_met_its_limit(limit: &str) {
    let workspace = printing_n("1..=1e18");
    edit(&workspace, "//! ```input", "//! time-limit: 1 s\n//! ```input");
    let brute = format!("input! {{ n: u64 }} if n > 1000 {{ {limit} }} println!(\"{{n}}\");");
    workspace.write("testcases/p/brute.rs", reading(&brute));
    workspace.run("check", &["p"]).exits(0).says("more only ran").omits("crashes");
    workspace.run("stress", &["p", "--seconds", "0.5"]).exits(0).says("no failure");
}

#[test]
fn a_brute_force_that_is_greedy_has_met_its_limit() {
    assert_has_met_its_limit("drop(std::hint::black_box(vec![1u8; 1 << 50]))");
}

/// Each is waited for for five seconds, so they wait side by side.
#[test]
fn a_brute_force_may_hang_but_a_checker_or_an_interactor_that_does_is_blamed() {
    const HANG: &str = "loop { std::thread::park() }";
    let assert_blamed = |helper: &str| {
        let workspace = echoing("//! time-limit: 1 s");
        workspace.write(format!("testcases/p/{helper}"), format!("fn main() {{ {HANG} }}"));
        let run = workspace.case("p", "one", "1", "1").run("check", &[]).exits(2);
        let run = run.says(&format!("{helper} failed: ran out of time"));
        run.omits("WA").omits("TLE").omits("RE ").ends_with("0 passed, 1 failed");
    };
    std::thread::scope(|scope| {
        scope.spawn(|| assert_blamed("checker.rs"));
        scope.spawn(|| assert_blamed("interactor.rs"));
        assert_has_met_its_limit(HANG);
    });
}

#[test]
fn a_brute_force_that_hangs_on_a_small_input_is_not_called_slow() {
    let depth = r#"input! { n: usize, up: [usize; n - 1] } let (mut at, mut depth) = (n, 0);
        while at != 1 && depth < LIMIT { at = std::hint::black_box(up[at - 2]); depth += 1 } println!("{depth}");"#;
    let workspace = with_block("n: 2..=50\n[1..=n; n - 1]", &depth.replace("LIMIT", "n"));
    workspace.case("p", "sample", "4\n1 1 2\n", "2");
    workspace.write("testcases/p/brute.rs", reading(&depth.replace("LIMIT", "usize::MAX")));
    let run = workspace.run("check", &["p"]).exits(0).omits("is slow");
    run.says("hangs on a tiny input, so the block may be too wide; input: ");
}

#[test]
fn a_checker_that_crashes_on_a_generated_input_stops_the_run() {
    let workspace = with_block("n: 2..=50", r#"input! { n: u64 } if n != 37 { println!("{n}") }"#);
    let checker = "fn main() { let read = |n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap();
        let output = read(2); let first = output.lines().next().unwrap(); std::process::exit((first != read(1).trim()) as i32) }";
    workspace.case("p", "sample", "4\n", "4\n").write("testcases/p/checker.rs", checker);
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
    let divide = r#"input! { n: u64 } println!("{}", 16 / n);"#;
    let workspace = with_block("0..=1e9", divide);
    workspace.case("p", "one", "4", "4").write("testcases/p/brute.rs", reading(divide));
    workspace.run("check", &["p"]).exits(1).says("the block may be too wide");
}

#[test]
fn a_checker_judges_alone_only_if_it_needs_no_answer() {
    let same_as = |argument: usize| {
        format!(
            "fn main() {{ let read = |n| std::fs::read(std::env::args().nth(n).unwrap()).unwrap(); std::process::exit((read(2) != read({argument})) as i32) }}"
        )
    };
    let workspace = printing_n("1..=1e9");
    workspace.write("testcases/p/checker.rs", same_as(3));
    workspace.run("check", &["p"]).exits(0).says("checker.rs cannot judge without an answer");
    workspace.write("testcases/p/checker.rs", same_as(1));
    workspace.run("check", &["p"]).exits(0).says("accepted by checker.rs");
    workspace.solution("p", workspace.read("src/bin/p.rs").replace("\"{n}\"", "\"{}\", n.min(5)"));
    workspace.run("check", &["p"]).exits(1).says("input     6\n");
}

#[test]
fn random_generated_and_shrunk_inputs_all_pass_the_validator() {
    let workspace = with_block("1..=1e9", &format!("{PRINT_N} assert!(n % 2 == 0);"));
    workspace
        .case("p", "sample", "4\n", "4\n")
        .write(
            "testcases/p/gen.rs",
            r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#,
        )
        .write("testcases/p/valid.rs", validator("n % 2 == 0"));
    workspace
        .run("check", &["p"])
        .exits(0)
        .says("valid.rs rejected ")
        .says(" inputs (exit code 1)");

    workspace.solution("p", workspace.read("src/bin/p.rs").replace("n % 2 == 0", "n < 1001"));
    let run = workspace.run("stress", &["p", "--seed", "1"]).exits(1);
    let input = run.stdout.lines().find_map(|line| line.trim().strip_prefix("input")).unwrap();
    let n: u64 = input.trim().parse().unwrap();
    assert!(n > 1000 && n.is_multiple_of(2), "{n}");
}

#[test]
fn a_validator_that_rejects_a_sample_or_nearly_everything_is_named() {
    let workspace = printing_n("1..=1e9");
    workspace.write("testcases/p/valid.rs", validator("n != 4"));
    workspace.run("check", &["p"]).exits(2).says("rejects every stored case");
    workspace.run("stress", &["p"]).exits(2).says("rejects every stored case");
    workspace.case("p", "other", "5\n", "5\n");
    workspace.run("check", &["p"]).exits(0).says("valid.rs rejects the stored case sample");
    workspace.write("testcases/p/valid.rs", validator("n == 4").replace("{ 0 }", "{ 42 }"));
    let run = Run::of(workspace.script("check", &["p"]).env("HARNESS_TEST_INPUTS", "150"));
    let run = run.exits(0).says("valid.rs rejects nearly everything");
    run.says("did not run, as the validator rejected all that was generated nearby");
}

#[test]
fn a_python_checkers_assert_is_told_how_to_reject() {
    if has("python3") {
        let workspace = printing_n("1..=9");
        workspace.write("testcases/p/checker.py", "assert False, 'not the same'\n");
        workspace.run("check", &["p"]).exits(2).says("AssertionError").says("sys.exit(");
    }
}

#[test]
fn a_missing_testlib_is_told_where_to_go() {
    if has("g++") {
        let workspace = Workspace::empty();
        workspace.solution("p", ECHO).case("p", "one", "1", "1");
        workspace.write("testcases/p/checker.cpp", "#include \"testlib.h\"\nint main() {}\n");
        workspace.run("check", &["p"]).exits(2).says("testcases/p/testlib.h");
    }
}
