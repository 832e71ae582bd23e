//! Folders as cargo-compete and Kattis keep them.

use super::Workspace;

pub const SUM: &str = "// Mine.\nuse proconio::input;\nfn main() {\n    input! { a: i64, b: i64 }\n    println!(\"{}\", a + b);\n}\n";
pub const SUITE: &str = "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch: Lines\n\ncases:\n  - name: sample1\n    in: |\n      1 2\n    out: |\n      3\n  - name: sample2\n    in: |\n      5 -9\n    out: |\n      -4\n  - name: sample3\n    in: |\n      0 0\n    out: |\n      0\n";

/// Writes the package `old/<contest>`. Each problem has an alias, a solution and a YAML suite.
pub fn contest(workspace: &Workspace, contest: &str, problems: &[(&str, &str, &str)]) {
    let mut bins = String::new();
    let mut targets = String::new();
    for (alias, solution, suite) in problems {
        let url = format!("https://atcoder.jp/contests/{contest}/tasks/{contest}_{alias}");
        bins += &format!("{contest}-{alias} = {{ alias = \"{alias}\", problem = \"{url}\" }}\n");
        targets +=
            &format!("[[bin]]\nname = \"{contest}-{alias}\"\npath = \"src/bin/{alias}.rs\"\n");
        workspace.write(format!("old/{contest}/src/bin/{alias}.rs"), solution);
        workspace.write(format!("old/{contest}/testcases/{alias}.yml"), suite);
    }
    let package = format!("[package]\nname = \"{contest}\"\nedition = \"2018\"\n");
    let manifest = format!("{package}\n[package.metadata.cargo-compete.bin]\n{bins}\n{targets}");
    workspace.write(format!("old/{contest}/Cargo.toml"), manifest);
}

/// Replaces the cases of `p` with a Kattis package. Each case has a name, an input and an answer.
pub fn put_package(workspace: &Workspace, folder: &str, yaml: &str, cases: &[(&str, &str, &str)]) {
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
