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
fn a_python_checker_judges_and_its_own_faults_are_no_verdict() {
    if !has("python3") {
        return;
    }
    let source = "import sys\nassert open(sys.argv[3]).read() == '2\\n'\nn = int(open(sys.argv[2]).read())\nif n % 2: sys.exit(f'{n} is odd')\n";
    let workspace = assert_judges_evenness("checker.py", source);
    assert_eq!(file_names(workspace.path("testcases/p")).len(), 5);
    let check_with = |source: &str| {
        workspace.write("testcases/p/checker.py", source);
        Run::of(workspace.script("check", &["p", "odd"]).env("PYTHONOPTIMIZE", "1"))
            .exits(2)
            .omits("WA")
    };
    // These exit with 1, as a wrong answer does.
    check_with("1 / 0").says("checker.py failed").says("ZeroDivisionError");
    check_with("def").says("checker.py does not compile");
    check_with("assert False, 'not the same'").says("AssertionError").says("sys.exit(");
    // These exit with 0, which would accept anything.
    check_with("").says("has no code");
    check_with("#!/usr/bin/env python3\n# later\n").says("has no code");
    std::fs::remove_file(workspace.path("testcases/p/checker.py")).unwrap();
    workspace.write("testcases/p/checker.rs", "").run("check", &[]).exits(2);
}

#[test]
fn a_cpp_checker_is_rebuilt_with_its_header_and_a_missing_testlib_is_told_where_to_go() {
    if !has("g++") {
        return;
    }
    let source = r#"#include <cstdio>
        #include "rule.h"
        int main(int, char** v) {
            int n; fscanf(fopen(v[2], "r"), "%d", &n);
            if (BAD) fprintf(stderr, "%d is odd", n);
            return BAD;
        }"#;
    let alone = source.replace("#include \"rule.h\"", "#define BAD (n % 2)");
    let workspace = assert_judges_evenness("checker.cpp", &alone);
    workspace.write("testcases/p/checker.cpp", source);
    workspace.write("testcases/p/rule.h", "#define BAD 0").run("check", &[]).exits(0);
    let run = workspace.write("testcases/p/rule.h", "#define BAD 1").run("check", &[]);
    run.ends_with("0 passed, 2 failed");
    workspace.write("testcases/p/checker.cpp", source.replace("rule.h", "testlib.h"));
    workspace.run("check", &["p"]).exits(2).says("testcases/p/testlib.h");
}
