//! The validators of Kattis and ICPC packages. The solution echoes, so a case's input is its output.

use crate::fixtures::echoing;
use crate::support::archive::put_package;
use crate::support::{Workspace, has};

const PYTHON: &str = "import sys\nfrom rules import wanted\ngot = sys.stdin.read().split()\nassert sys.argv[3].endswith('/') and open(sys.argv[2]).read() == 'any\\n'\nif got == [wanted(sys.argv[4:])]: sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('not the flag')\nsys.exit(43)\n";

fn package(yaml: &str, cases: &[(&str, &str, &str)]) -> Workspace {
    let workspace = echoing("");
    put_package(&workspace, "", yaml, cases);
    workspace
}

#[test]
fn a_python_validator_in_several_files_judges_and_a_score_of_zero_is_no_pass() {
    if !has("python3") {
        return;
    }
    let workspace = package(
        "validation: custom\nvalidator_flags: right",
        &[("sample/1", "right", "any"), ("secret/2", "any", "any")],
    );
    let folder = "testcases/p/output_validators/flag";
    workspace
        .write(format!("{folder}/validate.py"), PYTHON)
        .write(format!("{folder}/rules.py"), "def wanted(flags): return flags[0]");
    let run = workspace.run("check", &[]).exits(1).omits("warning").ends_with("1 passed, 1 failed");
    run.says("WA  data/secret/2").says("validator not the flag");
    workspace
        .write(format!("{folder}/rules.py"), "import sys; sys.exit(0)")
        .run("check", &[])
        .exits(2)
        .says("exit code 0, where");

    let scores = [("secret/1", "0", ""), ("secret/2", "5", "")];
    let workspace = package("type: scoring\nvalidation: custom score", &scores);
    let scorer = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)\n";
    let run = workspace.write("testcases/p/output_validators/v/v.py", scorer).run("check", &[]);
    run.exits(1).says("WA  data/secret/1").ends_with("1 passed, 1 failed");
}

#[test]
fn a_cpp_validator_in_several_files_judges_or_interacts() {
    if !has("g++") {
        return;
    }
    let main = "#include <cstdio>\n#include \"rule.h\"\nint main(int, char** v) { int n = 0; if (v[4]) { puts(\"7\"); fflush(stdout); } scanf(\"%d\", &n); return is_right(n) ? 42 : 43; }";
    for yaml in [
        "",
        "type: interactive\nvalidator_flags: talk",
        "validation: custom interactive\nvalidator_flags: talk",
    ] {
        let workspace = package(yaml, &[("secret/1", "7", "")]);
        let write = |file: &str, text: &str| {
            workspace.write(format!("testcases/p/output_validator/{file}"), text)
        };
        write("main.cc", main);
        write("rule.h", "bool is_right(int);");
        write("rule.cpp", "bool is_right(int n) { return n == 7; }")
            .run("check", &[])
            .exits(0)
            .omits("warning");
        write("rule.cpp", "bool is_right(int n) { return n == 8; }")
            .run("check", &[])
            .exits(1)
            .says("WA  data/secret/1");
    }
}
