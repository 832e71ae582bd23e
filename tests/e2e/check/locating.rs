//! Every failure points into the user's file. A body's first line is line 3.

use crate::fixtures::{EDITIONS, with_block, with_library, with_main};
use crate::support::Run;

/// With `-v`, no unoptimised build is tried first.
fn check(header: &str, body: &str) -> Run {
    with_main(header, body).optimised().run("check", &["p", "-v"]).exits(1)
}

#[test]
fn a_panic_in_std_gets_the_users_line_and_calls() {
    let body = r#"fn power(n: u32) -> i64 {
7i64.pow(n)
}
let a = vec![i32::MAX; std::hint::black_box(2)];
match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
"1" => println!("{}", power(std::hint::black_box(40))),
"2" => println!("{}", a.iter().sum::<i32>()),
_ => _ = (0..9).step_by(std::hint::black_box(0)).count(),
}"#;
    let workspace = with_main("", body).optimised();
    workspace.case("p", "sum", "2", "ok").case("p", "step", "3", "ok");
    // The first builds without optimisation, and the second with it.
    for arguments in [&["p"][..], &["p", "-v"]] {
        let run = workspace.run("check", arguments).exits(1).omits("/rustc/");
        run.says("    attempt to multiply with overflow\n")
            .says("    at        src/bin/p.rs:4  7i64.pow(n)\n")
            .says("    from      src/bin/p.rs:8  \"1\" => println!(\"{}\", power(")
            .says("attempt to add with overflow\n    at        src/bin/p.rs:9  ")
            .says("assertion failed: step != 0\n    at        src/bin/p.rs:10  ");
    }
}

#[test]
fn a_panic_in_a_crate_gets_the_users_line_on_every_edition() {
    for edition in EDITIONS {
        let body = "proconio::input! { _a: u8 }\nproconio::input! { _b: u8 }";
        with_main(&format!("//! edition: {edition}"), body)
            .run("check", &[])
            .exits(1)
            .says("    failed to get the next token")
            .says("at        src/bin/p.rs:4  proconio::input! { _b: u8 }")
            .omits("proconio-0.5");
    }
}

#[test]
fn a_failure_in_the_users_library_shows_both_files_and_so_does_copy() {
    let workspace = with_library("pub fn third(a: &[u8]) -> u8 {\n    a[2]\n}");
    let source = "\nfn main() {\nlet _ = 1;\nprintln!(\"{}\", solutions::third(&[1]));\n}";
    workspace.solution("p", source).case("p", "one", "1", "ok");
    workspace
        .run("check", &[])
        .says("at        src/lib.rs:2  a[2]\n")
        .says("from      src/bin/p.rs:4  ");
    // The stored cases come first, until the inliner has been built.
    let _ = std::fs::remove_file(workspace.cache().join("inliner-is-built"));
    workspace
        .run("copy", &["p"])
        .exits(1)
        .says("from      src/bin/p.rs:4  ")
        .omits("Building the inliner");
    workspace.run("copy", &["p", "--force"]).says("Building the inliner");
    workspace.run("copy", &["p"]).exits(1).says("at        src/bin/p.rs:4  ");
}

#[test]
fn an_overflow_gets_its_line_though_the_optimiser_has_merged_its_check_with_another() {
    let sums = "let a = std::hint::black_box(vec![i32::MAX; 2]);\nlet mut p = vec![0; 3];\nfor i in 0..a.len() { p[i + 1] = p[i] + a[i] }\nprintln!(\"{}\", p[2] + 1);";
    check("", sums).says("at        src/bin/p.rs:5  for i in");
}

#[test]
fn a_slow_or_sleeping_program_gets_the_line_it_was_on_and_what_it_printed() {
    let limit = "//! time-limit: 150 ms";
    let spin = "println!(\"so far\");\nlet mut all = Vec::new();\nloop { all.push(Box::new(1)); all.pop(); std::hint::black_box(&all); }";
    check(limit, spin)
        .says("TLE one")
        .says("printed   so far\n")
        .says("it was at src/bin/p.rs:5  loop {")
        .omits("buffer");
    check(limit, "let _ = 1;\nstd::thread::sleep(std::time::Duration::MAX);")
        .says("it was at src/bin/p.rs:4  ");
    let in_a_thread =
        "std::thread::spawn(|| {\nloop { std::hint::black_box(0); }\n}).join().unwrap();";
    check(limit, in_a_thread).says("it was at src/bin/p.rs:4  ");
    check(limit, "for n in 0..u64::MAX {\nprintln!(\"{n}\");\n}")
        .says("it was at src/bin/p.rs:4  ")
        .says("buffer it");
}

#[test]
fn endless_recursion_gets_the_recursive_call() {
    let down = "fn down(n: u64) -> u64 {\nlet pad = std::hint::black_box([n; 4]);\ndown(pad[0] + 1) + std::hint::black_box(pad)[1]\n}";
    for call in ["down(0);", "std::thread::spawn(|| down(0)).join().unwrap();"] {
        check("", &format!("{down}\n{call}"))
            .says("stack overflow")
            .says("at        src/bin/p.rs:5  down(pad[0] + 1)");
    }
}

#[test]
fn too_much_memory_gets_the_line_that_asked_for_it() {
    for body in [
        "std::hint::black_box(vec![1u8; 70 << 20]);",
        "std::hint::black_box(vec![1u8; 1 << 60]);",
        "let mut all = Vec::new(); loop { all.push(std::hint::black_box(1u64)); }",
    ] {
        check(
            "//! memory-limit: 64 MB",
            &format!("let _small = std::hint::black_box(vec![1u8; 1000]);\n{body}"),
        )
        .says("MLE one")
        .says("at        src/bin/p.rs:4  ");
    }
    // A small request that passes the limit does not take the blame for a large one.
    let large = "let _large = std::hint::black_box(vec![1u8; 60 << 20]);";
    let small = "std::hint::black_box(vec![1u8; 8 << 20]);";
    check("//! memory-limit: 64 MB", &format!("{large}\n{small}")).says("MLE one").omits("p.rs:4");
}

#[test]
#[ignore = "slow, and a variant of a test that is not"]
fn a_long_set_up_does_not_take_the_blame_for_an_endless_loop() {
    let set_up =
        "let start = std::time::Instant::now(); while start.elapsed().as_millis() < 1100 {}";
    check("//! time-limit: 3 s", &format!("{set_up}\nloop {{ std::hint::black_box(0); }}"))
        .says("it was at src/bin/p.rs:4  loop");
}

#[test]
fn unsafe_code_also_runs_with_the_standard_librarys_checks() {
    let body =
        "input! { n: usize } let mut a = vec![0u8; 100];\nunsafe { *a.get_unchecked_mut(n) = 1 }";
    let workspace = with_block("0..=100", body).optimised().searching(80);
    workspace.case("p", "one", "99", "");
    workspace
        .run("check", &["p"])
        .exits(1)
        .says("input     100\n")
        .says("at        src/bin/p.rs:7  unsafe");
    workspace.case("p", "one", "100", "");
    workspace.run("copy", &["p"]).exits(1).says("RE  one").says("at        src/bin/p.rs:7  unsafe");
}
