//! copy.sh refuses whatever check.sh fails, and whatever is known to fail on the judge.

use super::programs::with_process;
use super::*;

#[track_caller]
fn assert_refused(workspace: &Workspace, code: i32) -> Run {
    workspace.run("copy", &["p"]).exits(code).needs_force(workspace.run("copy", &["p", "--force"]))
}

/// It passes its case. The extra line, which is line 2, is only ever read.
fn with_line(judge: &str, line: &str) -> Workspace {
    let workspace = echoing(&format!("//! judge: {judge}\nfn f() {{ {line} }}"));
    workspace.case("p", "one", "1", "1");
    workspace
}

#[test]
fn failing_or_missing_cases_need_force() {
    let workspace = echoing("");
    assert_refused(&workspace, 2).says("no cases");
    assert_refused(workspace.case("p", "one", "1", "2"), 1).says("WA  one");
    workspace.run("copy", &["p", "--force"]).says("warning: copying because of --force");
}

#[test]
fn a_time_limit_counts_only_if_the_build_without_overflow_checks_has_it_too() {
    let taking = |with_checks: u64, without: u64| {
        let workspace = Workspace::empty();
        workspace.solution(
            "p",
            program! { work(if checks_overflow() { with_checks } else { without }) },
        );
        workspace.case("p", "one", "1", "").run("copy", &["p"])
    };
    taking(9000, 1900).exits(0).says("1 passed, 0 failed");
    taking(9000, 2100).exits(1).says("TLE one");
}

#[test]
fn an_overflow_counts_however_late_in_the_run_it_comes() {
    let workspace = Workspace::empty();
    workspace.solution(
        "p",
        program! { work(1900); assert!(!checks_overflow(), "attempt to add with overflow"); },
    );
    workspace.case("p", "one", "1", "").run("copy", &["p"]).exits(1).says("RE  one");
}

#[test]
fn a_broken_helper_is_an_error_in_every_script() {
    for (role, source, cause) in [
        ("brute", "compile_error!();".into(), "brute.rs does not compile"),
        ("brute", program! { println!("2") }, "disagrees with the stored case one: it prints 2"),
        ("valid", "compile_error!();".into(), "valid.rs does not compile"),
        ("gen", program! { panic!() }, "gen.rs failed"),
    ] {
        let workspace = second_largest(true);
        let run = workspace.helper(role, source).run("check", &["p"]).exits(2).says(cause);
        assert!(run.stdout.starts_with("p   1 case, 1 accepted"), "{}", run.stdout);
        workspace.run("stress", &["p"]).exits(2).says(cause);
        assert_refused(&workspace, 2).says(cause);
    }
}

#[test]
fn what_the_judge_does_not_run_is_refused_with_its_line() {
    for (judge, line, cause) in [
        (
            "codeforces",
            "/* std::os::unix */ let _: std::os::fd::RawFd = 0;",
            "Codeforces runs Windows, where this does not compile",
        ),
        (
            "codeforces",
            r#"std::fs::read("/dev/stdin");"#,
            "Codeforces runs Windows, which has no such file",
        ),
        ("dmoj", "std::thread::Builder::new();", "DMOJ forbids threads; its main stack"),
        ("dmoj", "use std::thread; thread::spawn(|| 1);", "DMOJ forbids threads"),
        ("cses", "[const { Vec::new() }; 4];", ""),
        ("cses", "match x { 0..3 => {} _ => {} }", ""),
        ("cses", "size_of::<u8>();", ""),
    ] {
        let workspace = with_line(judge, line);
        assert_refused(&workspace, 1).says(&format!("src/bin/p.rs:2: {cause}"));
        workspace.run("copy", &["p", "--judge", "yosupo"]).exits(0).omits("warning");
    }
}

#[test]
fn code_for_windows_or_for_libc_gets_a_warning_for_codeforces() {
    for line in ["#[cfg(windows)] let x = 1;", r#"unsafe extern "C" { fn mmap(); }"#] {
        let run = with_line("codeforces", line).run("copy", &["p"]).exits(0);
        run.says("this was not compiled for Windows").says("next: read the warning above");
    }
}

#[test]
fn the_last_line_says_that_an_older_compiler_was_not_run() {
    let run = with_line("cses", "").run("copy", &["p"]).exits(0);
    let last_line = run.stderr.lines().last().unwrap();
    assert!(
        last_line.contains(
            "not compiled with its Rust 1.75, which needs: rustup toolchain install 1.75"
        ),
        "{last_line}"
    );
}

#[test]
fn a_problem_on_vjudge_has_the_rules_of_its_own_judge() {
    let workspace = echoing("//! url: https://vjudge.net/problem/CodeForces-4A");
    workspace.case("p", "one", "yes", "YES").run("copy", &["p"]).exits(0).says(" of 64 KB");
}

#[test]
fn the_help_lists_every_judge() {
    let help = crate::commands::copy::help();
    assert!(
        ["atcoder", "luogu", "timus", "leetcode", "yukicoder"]
            .iter()
            .all(|name| help.contains(name)),
        "{help}"
    );
}

/// Its brute force saves a file when it first runs.
fn saved_during_the_checks(file: &str, text: &str) -> Run {
    let workspace = with_block("1..=3", &print_n());
    let [from, to] = ["later", file].map(|file| workspace.path(file));
    workspace
        .case("p", "one", "1", "1")
        .write("later", text)
        .write("testcases/p/two.in", "2")
        .write("testcases/p/two.out", "2");
    workspace.helper(
        "brute",
        program! { let _ = std::fs::rename(&from, &to); input! { n: u8 } println!("{n}"); },
    );
    workspace.wait_for_the_file_clock();
    workspace.run("copy", &["p"]).says("the checks start again")
}

#[test]
fn a_save_of_the_source_or_of_a_case_during_the_checks_starts_them_again() {
    assert_eq!(saved_during_the_checks("src/bin/p.rs", ECHO).exits(0).stdout, ECHO);
    assert_eq!(saved_during_the_checks("src/bin/p.rs", "fn main() {}").exits(1).stdout, "");
    assert_eq!(saved_during_the_checks("testcases/p/two.out", "3").exits(1).stdout, "");
    assert_eq!(saved_during_the_checks("testcases/p/new.in", "3").exits(1).stdout, "");
}

#[test]
fn it_warns_of_whitespace_variants_and_of_standard_error() {
    let reading_lines = |is_read: fn(&str) -> bool| {
        let workspace = Workspace::empty();
        workspace.case("p", "one", "1\n", "").solution("p", program! {
                let text = String::from_utf8(with_process(|process| process.stdin.clone())).unwrap();
                eprintln!("{text}");
                assert!(is_read(&text));
            });
        workspace
    };
    let warnings = |run: Run| {
        run.exits(0).says("it writes to standard error").stderr.matches("warning: ").count()
    };
    let workspace = reading_lines(|text| text.trim_end_matches('\n') == "1");
    assert_eq!(warnings(workspace.run("copy", &["p"]).says("one fails if its input has CRLF")), 2);
    assert_eq!(warnings(workspace.run("copy", &["p", "--judge", "atcoder"])), 1);

    let workspace = reading_lines(|text| text.lines().all(|line| line.trim() == "1"));
    workspace.run("copy", &["p"]).says("one fails if its input ends in a blank line");
    echoing("").case("p", "one", "1\n2\n", "1\n2").run("copy", &["p"]).exits(0).omits("warning");
}

#[test]
fn a_tool_that_passes_its_limit_is_an_error_and_no_verdict() {
    let run = with_line("boj", "const_eval_forever();").run("copy", &["p"]).exits(2);
    run.says("rustc was stopped after 300 s, its limit").omits("CE ");
}

#[test]
fn an_overflow_is_refused_though_an_earlier_one_gave_the_right_answer() {
    let overflowing = |on_the_sample: bool, on_a_long_input: bool| {
        program! {
            input! { n: usize }
            assert!(!(on_the_sample && checks_overflow()), "attempt to subtract with overflow");
            assert!(!(on_a_long_input && n > 15 && checks_overflow()), "attempt to add with overflow");
            println!("{n}");
        }
    };
    let workspace = with_block("n: 1..=100", &overflowing(true, true)).searching(200);
    workspace.case("p", "sample", "3\n", "3\n");
    let run = assert_refused(&workspace, 1).says("RE  sample").says("subtract with overflow");
    assert!(run.stderr.find("wider").unwrap() < run.stderr.find("wrapping_").unwrap());
    workspace.follow(&run.after("rerun: ")).exits(1).says("RE  sample");
    workspace.rewrite(&overflowing(false, true));
    workspace.run("copy", &["p"]).exits(1).says("add with overflow");
    workspace.rewrite(&overflowing(false, false));
    workspace.run("copy", &["p"]).exits(0).says("paste it into Codeforces");
}

#[test]
fn the_text_keeps_its_line_ends_and_is_utf8_with_no_mark() {
    let source = format!("//! judge: atcoder\n// 한글 주석\n{ECHO}");
    let with_crlf = source.trim_end().replace('\n', "\r\n");
    let workspace = Workspace::empty();
    workspace.case("p", "one", "1", "1").solution("p", format!("\u{feff}{with_crlf}"));
    assert_eq!(workspace.run("copy", &["p"]).exits(0).stdout, with_crlf);
    workspace.solution("p", utf16(&source, u16::to_le_bytes));
    assert_eq!(workspace.run("copy", &["p"]).exits(0).stdout, source);
}

#[test]
fn a_judge_that_is_misspelt_or_has_no_rust_gets_nothing() {
    let workspace = with_line("programmers", "");
    let run = workspace.run("copy", &["p"]).exits(2);
    let run =
        run.says("Programmers offers no Rust. To paste elsewhere, name the site with --judge");
    assert_eq!(run.stdout, "");
    let run = workspace.run("copy", &["p", "--judge", "atcodr"]).exits(2);
    assert_eq!(run.says("did you mean `atcoder`?").stdout, "");
    workspace.run("copy", &["p", "--judge", "spoj"]).exits(0).says("std only is assumed");
}

#[test]
fn the_checks_use_the_judges_build() {
    let code = program! { if !has_flag("--cfg=ONLINE_JUDGE") { println!("ok") } };
    let workspace = expecting_ok("//! judge: codeforces", &code);
    workspace.run("check", &[]).exits(0);
    assert_eq!(workspace.run("copy", &["p"]).exits(1).says("WA  one").stdout, "");
}
