//! Custom checkers, in testlib's convention.

use crate::fixtures::echoing;
use crate::support::files::file_names;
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
fn an_empty_checker_or_one_without_its_assertions_accepts_nothing() {
    let workspace = echoing("");
    workspace.case("p", "one", "1", "2");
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
#[test]
fn a_python_checkers_assert_is_told_how_to_reject() {
    if has("python3") {
        let workspace = echoing("");
        workspace.case("p", "one", "1", "1");
        workspace.write("testcases/p/checker.py", "assert False, 'not the same'\n");
        workspace.run("check", &["p"]).exits(2).says("AssertionError").says("sys.exit(");
    }
}

#[test]
fn a_missing_testlib_is_told_where_to_go() {
    if has("g++") {
        let workspace = echoing("");
        workspace.case("p", "one", "1", "1");
        workspace.write("testcases/p/checker.cpp", "#include \"testlib.h\"\nint main() {}\n");
        workspace.run("check", &["p"]).exits(2).says("testcases/p/testlib.h");
    }
}
