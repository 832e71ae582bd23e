//! Custom checkers, in testlib's convention.

use crate::fixtures::{echoing, file_names};
use crate::support::{Run, Workspace, has};

/// The checker must accept an even output, after making sure that it got the three files in order.
fn assert_judges_evenness(file: &str, source: &str) -> Workspace {
    let workspace = echoing("");
    workspace
        .write(format!("testcases/p/{file}"), source)
        .case("p", "even", "\u{feff}4\r\n", "\u{feff}2\r\n")
        .case("p", "odd", "3\n", "2\n");
    workspace
        .run("check", &[])
        .exits(1)
        .says("WA  odd")
        .says("checker   3 is odd")
        .omits("warning")
        .ends_with("1 passed, 1 failed");
    workspace
}

#[test]
fn a_rust_checker() {
    let source = r#"fn main() {
        let files: Vec<_> = std::env::args().skip(1).map(|file| std::fs::read_to_string(file).unwrap()).collect();
        assert!(files[0] == files[1] && files[2] == "2\n");
        proconio::input! { from proconio::source::once::OnceSource::from(&*files[1]), n: u8 }
        if n % 2 == 1 { eprintln!("{n} is odd"); std::process::exit(1); }
    }"#;
    assert_judges_evenness("checker.rs", source);
}

#[test]
fn a_python_checker() {
    if has("python3") {
        let source = "import sys\nassert open(sys.argv[3]).read() == '2\\n'\nn = int(open(sys.argv[2]).read())\nif n % 2: sys.exit(f'{n} is odd')\n";
        let workspace = assert_judges_evenness("checker.py", source);
        assert_eq!(file_names(workspace.path("testcases/p")).len(), 5);
        // Both of these exit with 1, as a wrong answer does.
        workspace
            .write("testcases/p/checker.py", "1 / 0")
            .run("check", &[])
            .exits(2)
            .says("checker.py failed")
            .says("ZeroDivisionError")
            .omits("WA");
        workspace
            .write("testcases/p/checker.py", "def")
            .run("check", &[])
            .exits(2)
            .says("checker.py does not compile")
            .omits("WA");
    }
}

#[test]
fn a_cpp_checker_with_a_header() {
    if has("g++") {
        let source = "#include <cstdio>\n#include \"rule.h\"\nint main(int, char** v) { int n; fscanf(fopen(v[2], \"r\"), \"%d\", &n); if (BAD) fprintf(stderr, \"%d is odd\", n); return BAD; }";
        let workspace = assert_judges_evenness(
            "checker.cpp",
            &source.replace("\"rule.h\"", "<cstdlib>\n#define BAD (n % 2)"),
        );
        workspace
            .write("testcases/p/checker.cpp", source)
            .write("testcases/p/rule.h", "#define BAD 0")
            .run("check", &[])
            .exits(0);
        workspace
            .write("testcases/p/rule.h", "#define BAD 1")
            .run("check", &[])
            .ends_with("0 passed, 2 failed");
    }
}

#[test]
fn exit_codes_follow_testlib_and_no_answer_is_needed() {
    let workspace = echoing("");
    workspace.write("testcases/p/checker.rs", "fn main() { std::process::exit(std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap().trim().parse().unwrap()) }");
    for (code, status, verdict) in [
        ("0", 0, "1 passed"),
        ("1", 1, "WA"),
        ("2", 1, "WA"),
        ("4", 1, "WA"),
        ("8", 1, "WA"),
        ("3", 2, "checker.rs failed: exit code 3"),
        ("x", 2, "checker.rs failed: testcases/p/checker.rs:1"),
    ] {
        workspace
            .write(format!("testcases/p/{code}.in"), code)
            .run("check", &["p", code])
            .exits(status)
            .says(verdict);
    }
}

#[test]
fn a_checker_that_does_not_compile_is_blamed() {
    let workspace = echoing("//! time-limit: 1 s");
    workspace.case("p", "one", "1", "1");
    let run = workspace.write("testcases/p/checker.rs", "fn main() { x }").run("check", &[]);
    let run = run.exits(2).says("checker.rs does not compile").omits("WA").omits("TLE");
    run.ends_with("0 passed, 1 failed");
    workspace.write("testcases/p/checker.py", "").run("check", &[]).exits(2).says("keep one");
}

#[test]
fn a_checker_that_checks_nothing_is_pointed_out() {
    let workspace = echoing("");
    workspace.case("p", "one", "1", "2").write("testcases/p/checker.rs", "fn main() {}");
    workspace
        .run("check", &[])
        .exits(0)
        .says("1 accepted by checker.rs")
        .says("warning: testcases/p/checker.rs also accepts an empty output and a nonsense one");
    workspace.write("testcases/p/checker.rs", "").run("check", &[]).exits(2);
    if has("python3") {
        std::fs::remove_file(workspace.path("testcases/p/checker.rs")).unwrap();
        for empty in ["", "#!/usr/bin/env python3\n# later\n"] {
            workspace
                .write("testcases/p/checker.py", empty)
                .run("check", &[])
                .exits(2)
                .says("has no code");
        }
        workspace.write("testcases/p/checker.py", "assert False");
        Run::of(workspace.script("check", &[]).env("PYTHONOPTIMIZE", "1")).exits(2);
    }
}

#[test]
fn a_partial_score_is_shown_and_never_accepted() {
    if !has("g++") {
        return;
    }
    // The output is the score. It ends as testlib's `quitf(_pc(n), …)` does, or as `quitp` does.
    let source = r#"#include <cstdio>
        #ifndef PC_BASE_EXIT_CODE
        #define PC_BASE_EXIT_CODE 0
        #endif
        int main(int, char** v) {
            int n; fscanf(fopen(v[2], "r"), "%d", &n);
            if (n < 0) { fprintf(stderr, "points 0.5 half"); return 7; }
            if (n > 100) fprintf(stderr, "partially correct (%d) some", n);
            return PC_BASE_EXIT_CODE + n;
        }"#;
    let workspace = echoing("");
    workspace.write("testcases/p/checker.cpp", source);
    for (output, score) in [("0", "0"), ("3", "3"), ("51", "51"), ("206", "206"), ("-1", "0.5")] {
        let run = workspace.write("testcases/p/one.in", output).run("check", &[]).exits(1);
        run.says("WA  one").says(&format!("a partial score of {score},"));
    }
}
