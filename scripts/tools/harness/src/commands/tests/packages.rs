//! Kattis and ICPC packages, copied in whole. The solution echoes, so a case's input is its output.

use super::archive::put_package;
use super::*;

fn package(folder: &str, yaml: &str, cases: &[(&str, &str, &str)]) -> Workspace {
    let workspace = echoing("");
    put_package(&workspace, folder, yaml, cases);
    workspace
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
        workspace.solution("p", format!("{header}\n{}", ECHO)).run("check", &["p"]).exits(0)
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
