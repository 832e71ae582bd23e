//! The search, where it needs real programs. The harness's own tests have the rest.

use crate::fixtures::{ECHO, edit, second_largest, with_block, with_main};
use crate::support::{Run, Workspace, has};

#[test]
fn stress_saves_a_failure_and_prints_a_command_that_finds_it_again() {
    let workspace = second_largest("a.dedup();");
    let run = workspace.run("stress", &["p"]).exits(1).says("saved as testcases/p/stress_1.in");
    assert_eq!(workspace.read("testcases/p/stress_1.in"), "2\n2 2\n");
    let again = run.after("rerun: ");
    Run::of(workspace.command("bash").args(["-c", &again])).exits(1).says("WA  stress_1");
}

#[test]
fn each_forked_run_is_a_fresh_process_with_its_own_hash_seeds() {
    let body = r#"input! { n: usize, a: [u32; n] }
        static RUNS: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(0);
        assert_eq!(RUNS.fetch_add(1, std::sync::atomic::Ordering::SeqCst), 0);
        assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
        std::fs::write("left behind", "").unwrap();
        for x in std::collections::HashSet::<u32>::from_iter(a) { println!("{x}") }"#;
    let workspace = with_block("n: 1..=100\n[1..=1e9; n]", body).stressing(50);
    workspace.run("stress", &["p", "--seed", "1"]).exits(0).says("The same input gave two outputs");
}

#[test]
fn a_forked_run_keeps_every_limit() {
    let body = r#"input! { n: u32, fault: u8 } if n == 7 { match fault {
        0 => loop { std::thread::park() },
        _ => loop { std::hint::black_box(vec![1u8; 1 << 20].leak()); },
    } }"#;
    let workspace = with_block("1..=9, 0..=0", body);
    edit(&workspace, "judge: atcoder", "time-limit: 200 ms");
    workspace.run("stress", &["p"]).exits(1).says("TLE a random input").says("input     7 0\n");
    edit(&workspace, "0..=0", "1..=1");
    edit(&workspace, "time-limit: 200 ms", "memory-limit: 64 MB");
    workspace.run("stress", &["p"]).exits(1).says("MLE a random input").says("input     7 1\n");
}

#[test]
fn a_tie_that_a_hash_map_breaks_is_refused() {
    // The first key is the right one 7 times in 8.
    let body = r#"let keys = std::collections::HashSet::<u8>::from_iter(0..8);
        println!("{}", if keys.iter().next() == Some(&0) { "no" } else { "ok" });"#;
    let workspace = with_main("", body);
    assert_eq!(workspace.run("copy", &["p"]).exits(1).says("WA  one").stdout, "");
}

#[test]
fn copy_reuses_a_search_until_a_helpers_library_changes() {
    let brute = r#"#[path = "../../word.rs"] mod word; fn main() { println!("{}", word::WORD); }"#;
    let workspace = with_block("1..=3", r#"println!("1");"#);
    workspace.case("p", "one", "1", "1").write("testcases/p/brute.rs", brute);
    workspace.write("word.rs", "pub const WORD: u8 = 1;");
    workspace.run("copy", &["p"]).exits(0).omits("searched already");
    workspace.run("copy", &["p"]).exits(0).says("searched already").says("agree with brute.rs");
    workspace.write("word.rs", "pub const WORD: u8 = 2;");
    workspace.run("copy", &["p"]).exits(2).says("disagrees with the stored case");
}

#[test]
fn a_python_helper_is_used_and_its_error_is_shown() {
    if !has("python3") {
        return;
    }
    let workspace = second_largest("a.dedup();");
    // Python is slow to start, so there are only four inputs.
    edit(&workspace, "2..=2e3", "2..=2");
    edit(&workspace, "1..=1e9", "1..=2");
    workspace.write("testcases/p/brute.rs", workspace.read("scripts/templates/brute.rs"));
    workspace
        .write("testcases/p/brute.py", "input(); print(sorted(map(int, input().split()))[-2])");
    workspace.run("check", &["p"]).exits(1).says("`expected` is from brute.py");
    workspace.write("testcases/p/valid.py", "prnt(1)\n");
    workspace
        .run("check", &["p"])
        .exits(2)
        .says("valid.py rejects every stored case that fits (NameError: ");
}

#[test]
fn a_slow_input_is_kept_with_its_hot_line() {
    // It counts microseconds of CPU time, which do not depend on how busy the machine is.
    let body = "input! { n: u8 } unsafe extern \"C\" { safe fn clock() -> i64; }\n\
        while n == 9 && clock() < 220_000 {}";
    let workspace = with_block("1..=9", body);
    edit(&workspace, "judge: atcoder", "time-limit: 400 ms");
    let run = workspace.case("p", "one", "1", "").run("check", &["p"]);
    let run = run.says("over half of the time limit").says("src/bin/p.rs:7");
    let kept = run.stdout.lines().find_map(|line| line.split_once("whole input: ")).unwrap().1;
    assert_eq!(workspace.read(kept), "9\n");
}

#[test]
fn a_generator_may_use_fastrand_or_be_python_and_a_brute_force_cpp() {
    let workspace = Workspace::empty().stressing(5);
    let generator = r#"fn main() { println!("{}", fastrand::u64(..)); }"#;
    workspace.solution("p", ECHO).write("testcases/p/gen.rs", generator);
    workspace.run("stress", &["p"]).exits(0).says("no run can be repeated");

    if has("python3") && has("g++") {
        std::fs::remove_file(workspace.path("testcases/p/gen.rs")).unwrap();
        workspace.write("testcases/p/gen.py", "import sys\nprint(sys.argv[1], end='\\r\\n')\n");
        workspace.write("testcases/p/brute.cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n == 9 ? 0 : n); }");
        workspace
            .run("stress", &["p", "--seed", "7", "--seconds", "300"])
            .exits(1)
            .says("WA  stress_1");
        assert_eq!(
            workspace.read("testcases/p/stress_1.in") + &workspace.read("testcases/p/stress_1.out"),
            "9\n0\n"
        );
    }
}
