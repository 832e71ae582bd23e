//! Kattis and ICPC packages, copied in whole. The solution echoes, so a case's input is its output.

use crate::fixtures::echoing;
use crate::support::{Workspace, has};

const PYTHON: &str = "import sys\nfrom rules import wanted\ngot = sys.stdin.read().split()\nassert sys.argv[3].endswith('/') and open(sys.argv[2]).read() == 'any\\n'\nif got == [wanted(sys.argv[4:])]: sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('not the flag')\nsys.exit(43)\n";

fn package(folder: &str, yaml: &str, cases: &[(&str, &str, &str)]) -> Workspace {
    let workspace = echoing("");
    put_package(&workspace, folder, yaml, cases);
    workspace
}

fn put_package(workspace: &Workspace, folder: &str, yaml: &str, cases: &[(&str, &str, &str)]) {
    let _ = std::fs::remove_dir_all(workspace.path("testcases/p"));
    let write =
        |file: &str, text: &str| _ = workspace.write(format!("testcases/p/{folder}{file}"), text);
    write(
        "problem.yaml",
        &format!("name: Echo\n{yaml}\nlimits:\n  memory: 512\n  time_limit: 3.5\n"),
    );
    for part in [
        "problem_statement/problem.en.tex",
        "input_validators/check.ctd",
        "submissions/accepted/a.cpp",
        "attachments/1.in",
        "data/secret/1.desc",
        "data/sample/1.interaction",
        "data/invalid_input/1.in",
        "domjudge-problem.ini",
    ] {
        write(part, "x");
    }
    for (name, input, answer) in cases {
        write(&format!("data/{name}.in"), input);
        write(&format!("data/{name}.ans"), answer);
    }
}

#[test]
fn the_flags_of_the_package_and_of_a_group_set_the_comparison() {
    let workspace = echoing("");
    for (flags, output, expected, code) in [
        ("", "yes\n1", "YES 1", 0),
        ("case_sensitive", "yes", "YES", 1),
        ("space_change_sensitive", "a  b", "A b", 1),
        ("float_tolerance 1e-2", "100.5 0.005", "100 0", 0),
        ("float_absolute_tolerance 1e-2", "100.5", "100", 1),
        ("float_relative_tolerance 1e-2", "0.005", "0", 1),
        ("float_tolerance", "1", "1", 2),
        ("ignore_order", "1", "1", 2),
    ] {
        for folder in ["", "echo/"] {
            let yaml = format!("validator_flags: {flags}");
            put_package(&workspace, folder, &yaml, &[("secret/1", output, expected)]);
            workspace.run("check", &[]).exits(code).omits("warning").says("1 case,");
        }
    }
    let workspace = package("", "", &[("sample/1", "1.04", "1"), ("secret/rough/1", "1.04", "1")]);
    workspace
        .write(
            "testcases/p/data/secret/testdata.yaml",
            "output_validator_flags: float_tolerance 0.1",
        )
        .case("p", "mine", "a", "A");
    workspace.run("check", &[]).exits(1).says("WA  data/sample/1").ends_with("2 passed, 1 failed");
}

#[test]
fn a_python_validator_in_several_files_judges() {
    if !has("python3") {
        return;
    }
    let workspace = package(
        "",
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
        let workspace = package("", yaml, &[("secret/1", "7", "")]);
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

#[test]
fn a_validator_that_cannot_be_run_is_an_error() {
    for (yaml, file, cause) in [
        ("validation: custom", "notes.md", "the package has none"),
        ("", "output_validators/v/Validator.java", "it must be all C++ or all Python"),
        ("", "output_validator/run", "build and run scripts"),
        ("type: multi-pass", "output_validator/v.py", "cannot be judged here"),
    ] {
        let workspace = package("", yaml, &[("secret/1", "1", "1")]);
        workspace
            .write(format!("testcases/p/{file}"), "x")
            .run("check", &[])
            .exits(2)
            .says(cause)
            .ends_with("0 passed, 1 failed");
    }
}

#[test]
fn a_groups_empty_flags_replace_its_parents() {
    let workspace =
        package("", "", &[("secret/rough/1", "1.04", "1"), ("secret/exact/1", "1.04", "1")]);
    workspace
        .write("testcases/p/data/testdata.yaml", "output_validator_flags: float_tolerance 0.1")
        .write("testcases/p/data/secret/exact/testdata.yaml", "output_validator_flags: \"\"");
    workspace
        .run("check", &[])
        .exits(1)
        .says("WA  data/secret/exact/1")
        .ends_with("1 passed, 1 failed");
}

#[test]
fn a_score_of_zero_is_no_pass() {
    if has("python3") {
        let workspace = package(
            "",
            "type: scoring\nvalidation: custom score",
            &[("secret/1", "0", ""), ("secret/2", "5", "")],
        );
        let validator =
            "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nsys.exit(42)\n";
        workspace.write("testcases/p/output_validators/v/v.py", validator);
        workspace
            .run("check", &[])
            .exits(1)
            .says("WA  data/secret/1")
            .ends_with("1 passed, 1 failed");
    }
}

#[test]
fn the_packages_limits_and_its_choice_of_validator_hold() {
    let workspace = package("", "validation: default", &[("secret/1", "a", "A")]);
    workspace.write("testcases/p/output_validators/old/v.py", "import sys; sys.exit(43)");
    workspace.run("check", &[]).exits(0).says("of 3.5 s").says("of 512 MB");
    workspace.solution("p", format!("//! time-limit: 1 s\n{}", workspace.read("src/bin/p.rs")));
    workspace.run("check", &[]).exits(0).says("of 1 s").says("of 512 MB");
}

#[test]
fn answers_in_out_files_are_told_to_be_ans() {
    let workspace = package("", "", &[]);
    workspace.case("p", "data/secret/2", "1", "1").run("check", &[]).exits(2).says(".ans");
}

#[test]
fn a_limit_that_nobody_stated_does_not_outrank_the_packages() {
    let workspace = package("", "", &[("secret/1", "a", "a")]);
    workspace.run("new", &["q"]).exits(0);
    let header = workspace.read("src/bin/q.rs").split_once("\n\n").unwrap().0.to_owned();
    let check = |header: &str| {
        workspace
            .solution("p", format!("{header}\n{}", crate::fixtures::ECHO))
            .run("check", &["p"])
            .exits(0)
    };
    check(&header).says("of 3.5 s").says("of 512 MB");
    workspace
        .write("testcases/p/problem.yaml", "name: Echo")
        .write("testcases/p/.timelimit", "4\n");
    check(&header).says("of 4 s").says("of 1024 MB");
    check(&header.replace("2 s", "1 s").replace(" MB (assumed)", " MB"))
        .says("of 1 s")
        .says("of 256 MB");
}
