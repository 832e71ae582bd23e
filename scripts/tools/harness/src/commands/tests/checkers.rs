//! What a checker's exit code means, and when it is not believed.

use super::*;

#[test]
fn exit_codes_follow_testlib_and_no_answer_is_needed() {
    let workspace = echoing("");
    workspace.helper("checker", program! { exit(file_argument(2).trim().parse().unwrap()) });
    for (code, status, verdict) in [
        ("0", 0, "1 passed"),
        ("1", 1, "WA"),
        ("2", 1, "WA"),
        ("4", 1, "WA"),
        ("8", 1, "WA"),
        ("3", 2, "checker.rs failed: exit code 3"),
        ("x", 2, "checker.rs failed: testcases/p/checker.rs:"),
    ] {
        workspace.write(format!("testcases/p/{code}.in"), code);
        workspace.run("check", &["p", code]).exits(status).says(verdict);
    }
}

#[test]
fn a_checker_that_does_not_compile_or_that_hangs_is_blamed() {
    let workspace = echoing("//! time-limit: 1 s");
    workspace.case("p", "one", "1", "1");
    for (checker, cause) in [
        ("compile_error!();".into(), "checker.rs does not compile"),
        (program! { hang() }, "checker.rs failed: ran out of time"),
    ] {
        let run = workspace.helper("checker", checker).run("check", &[]).exits(2).says(cause);
        run.omits("WA").omits("TLE").omits("RE ").ends_with("0 passed, 1 failed");
    }
    workspace.write("testcases/p/checker.py", "").run("check", &[]).exits(2).says("keep one");
}

#[test]
fn a_checker_that_checks_nothing_is_pointed_out() {
    let workspace = echoing("");
    workspace.case("p", "one", "1", "2").helper("checker", "fn main() {}");
    let run = workspace.run("check", &[]).exits(0).says("1 accepted by checker.rs");
    run.says("warning: testcases/p/checker.rs also accepts an empty output and a nonsense one");
}

#[test]
fn it_gets_clean_copies_of_the_three_files_and_its_reason_is_shown() {
    let checker = program! {
        let [input, output, answer] = [1, 2, 3].map(file_argument);
        assert!(input == output && answer == "2\n");
        let n: u8 = output.trim_end_matches('\n').parse().unwrap();
        if n % 2 == 1 { eprintln!("{n} is odd"); exit(1) }
    };
    let workspace = echoing("");
    workspace
        .helper("checker", checker)
        .case("p", "even", "\u{feff}4\r\n", "\u{feff}2\r\n")
        .case("p", "odd", "3\n", "2\n");
    let run = workspace.run("check", &[]).exits(1).omits("warning").ends_with("1 passed, 1 failed");
    run.says("WA  odd").says("checker   3 is odd");
}
