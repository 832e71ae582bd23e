//! `scripts/new.sh --import`

use super::archive::{SUITE, SUM, contest};
use super::*;
use jzon::object;
use std::path::PathBuf;

fn import(workspace: &Workspace) -> Run {
    import_from(workspace, "old")
}

fn import_from(workspace: &Workspace, folder: &str) -> Run {
    workspace.run("new", &["--import", workspace.path(folder).to_str().unwrap()])
}

fn contents(workspace: &Workspace, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let files = files_under(&workspace.path(folder));
    files.into_iter().map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
}

#[test]
fn a_cph_problem_is_found_by_its_name_and_not_its_path() {
    let workspace = Workspace::empty();
    let record = |url: &str, is_local: bool| {
        object! {
            "name": "A. Sum", "url": url, "group": "Round", "interactive": false, "local": is_local,
            "timeLimit": 1000, "memoryLimit": 64, "srcPath": "/somewhere/else/a.rs",
            "tests": [{ "id": 1, "input": "1 2\r\n", "output": "3" }, { "id": 2, "input": "", "output": "" }],
        }
        .dump()
    };
    workspace
        .write("old/cf/a.rs", SUM)
        .write(
            "old/cf/.cph/.a.rs_0f.prob",
            record("https://codeforces.com/contest/4/problem/A", false),
        )
        .write("old/cf/my_sum.rs", SUM)
        .write("old/cf/.cph/my_sum.rs_1e.prob", record("/somewhere/else/my_sum.rs", true));
    import(&workspace).exits(0).says("imported 2 problems and 2 cases");
    assert_eq!(file_names(workspace.path("src/bin")), ["cf_my_sum.rs", "codeforces_4a.rs"]);
    let imported = workspace.read("src/bin/codeforces_4a.rs");
    workspace.solution(
        "codeforces_4a",
        imported.replace(SUM, &program! { input! { a: i64, b: i64 } println!("{}", a + b); }),
    );
    workspace.run("check", &["4a"]).exits(0).says("of 1 s").says("of 64 MB");
}

#[test]
fn a_second_import_adds_only_what_is_missing() {
    let workspace = Workspace::empty();
    contest(&workspace, "abc999", &[("a", SUM, SUITE), ("b", SUM, SUITE)]);
    import(&workspace).exits(0);
    let edited = workspace.read("src/bin/atcoder_abc999_a.rs") + "// Since then.\n";
    workspace.solution("atcoder_abc999_a", edited);
    let whole = [contents(&workspace, "src"), contents(&workspace, "testcases")];
    import(&workspace).exits(0).says("imported 0 problems and 0 cases; 2 here already");

    std::fs::remove_file(workspace.path("src/bin/atcoder_abc999_b.rs")).unwrap();
    std::fs::remove_dir_all(workspace.path("testcases/atcoder_abc999_a")).unwrap();
    import(&workspace).exits(0).says("imported 1 problem and 3 cases");
    assert_eq!([contents(&workspace, "src"), contents(&workspace, "testcases")], whole);
}

#[test]
fn a_broken_problem_is_named_and_lacking_crates_make_one_command() {
    let workspace = Workspace::empty();
    let checker =
        "type: Batch\nmatch:\n  Checker:\n    cmd: touch ran\n    shell: Bash\ncases: []\n";
    let crates = "use superslice::Ext;\nfn main() { num::integer::gcd(1, 2); }\n";
    let problems = [("a", SUM, "cases: ["), ("b", SUM, checker), ("c", crates, SUITE)];
    contest(&workspace, "abc999", &problems);
    let run = import(&workspace).exits(0).says("imported 1 problem and 3 cases; 2 skipped");
    let run = run.says("skipped abc999/abc999-a: ").says("skipped abc999/abc999-b: its checker");
    assert_eq!(run.says("superslice@=1.0.0").says(" num@=").all().matches("cargo add").count(), 1);
    assert_eq!(file_names(workspace.path("src/bin")), ["atcoder_abc999_c.rs"]);
    import_from(&workspace, "src").exits(2).says("holds no cargo-compete package");
}

#[test]
fn names_in_the_archive_stay_text_and_lead_nowhere() {
    let workspace = Workspace::empty();
    let suite = SUITE.replace("sample1", "../../../escaped").replace("sample2", "\"$(x) \\e[2J\"");
    contest(&workspace, "abc999", &[("a", SUM, &suite), ("b", SUM, SUITE)]);
    let manifest =
        workspace.read("old/abc999/Cargo.toml").replace("src/bin/b.rs", "../../Cargo.lock");
    workspace.write("old/abc999/Cargo.toml", manifest);
    workspace.write("Cargo.lock", "");
    let top_level = file_names(&workspace.root);
    import(&workspace)
        .exits(0)
        .says("is outside the folder")
        .says("1 problem and 3 cases")
        .omits("\x1b");
    assert_eq!(file_names(workspace.path("testcases/atcoder_abc999_a")).len(), 6);
    assert_eq!(file_names(&workspace.root).len(), top_level.len() + 1);
}

fn made_by_hand(workspace: &Workspace, path: &str, code: &str, input: &str) {
    let (folder, name) = path.rsplit_once('/').unwrap();
    let record = object! {
        "name": "Local", "url": path, "local": true, "timeLimit": "soon", "memoryLimit": 64,
        "srcPath": format!("/elsewhere/{path}"), "tests": [{ "input": input, "output": "1" }],
    };
    workspace.write(path, code).write(format!("{folder}/.cph/.{name}_0f.prob"), record.dump());
}

#[test]
fn two_different_solutions_are_never_one_problem_and_none_comes_twice() {
    let workspace = Workspace::empty();
    made_by_hand(&workspace, "old/2023/a.rs", SUM, "1");
    made_by_hand(&workspace, "old/2024/a.rs", SUM, "2");
    for name in ["a b", "a-b", "A_B", "build"] {
        made_by_hand(&workspace, &format!("old/2024/{name}.rs"), &format!("// {name}\n{SUM}"), "3");
    }
    let import = |folder| import_from(&workspace, folder).exits(0);
    import("old/2023").says("1 problem: no time limit could be read, so the default applies: a");
    import("old/2024").says("imported 5 problems").says("the name was taken");
    assert_eq!(workspace.read("testcases/a_2/sample_1.in"), "2\n");
    workspace.solution("a_2", workspace.read("src/bin/a_2.rs").replace("a + b", "b + a"));
    import("old/2024").says("imported 0 problems and 0 cases; 5 here already");
    made_by_hand(&workspace, "old/2023/a.rs", &format!("// Another.\n{SUM}"), "4");
    import("old/2023").says("imported 1 problem");

    workspace.run("new", &["https://atcoder.jp/contests/abc999/tasks/abc999_a"]).exits(0);
    contest(&workspace, "abc999", &[("a", SUM, SUITE)]);
    import("old/abc999").says("atcoder_abc999_a_2");
    assert!(workspace.read("src/bin/atcoder_abc999_a_2.rs").ends_with(SUM));
}

#[test]
fn a_solution_with_no_imported_line_is_left_alone_and_gets_a_copy_beside_it() {
    let workspace = Workspace::empty();
    contest(&workspace, "abc999", &[("a", SUM, SUITE)]);
    let header =
        "//! # atcoder_abc999_a\n//!\n//! url: https://atcoder.jp/contests/abc999/tasks/abc999_a\n";
    let earlier = format!("{header}\n{SUM}// Edited.\n");
    workspace.solution("atcoder_abc999_a", &earlier);
    import(&workspace).exits(0).says("atcoder_abc999_a_2");
    assert_eq!(workspace.read("src/bin/atcoder_abc999_a.rs"), earlier);
    import(&workspace).exits(0).says("imported 0 problems and 0 cases; 1 here already");
}

#[test]
fn cph_may_keep_its_records_in_a_folder_of_their_own() {
    let workspace = Workspace::empty();
    let record = object! {
        "name": "A", "url": "", "srcPath": workspace.path("old/code/a.rs").to_str(), "tests": [],
        "customCheckerPath": "check.py",
    };
    workspace.write("old/code/a.rs", SUM).write("old/saved/.a.rs_0f.prob", record.dump());
    import(&workspace).exits(0).says("imported 1 problem").says("its checker was left out");
}

#[test]
fn a_migrated_archive_comes_in_whole_and_what_does_not_is_named() {
    let workspace = Workspace::empty();
    let suite = "type: Batch\ntimelimit: 2s\ncases:\n  - in: 007\n    out: 1e3\n\
        extend:\n  - {type: Text, path: ./a, in: /in/*, out: /out/*}\n  - {type: SystemTestCases}\n";
    let code = "mod util;\nuse acl::Dsu;\nfn main() { mine::f() }\n";
    contest(&workspace, "abc100", &[("a", code, suite)]);
    let more = "[package.metadata.cargo-compete.example]\nb = { problem = \"https://yukicoder.me/problems/no/1\" }\n\
        [dependencies]\nacl = { package = \"ac-library-rs\", version = \"0.2\" }\nmine = { path = \"..\" }\n";
    let manifest = workspace
        .read("old/abc100/Cargo.toml")
        .replace("tasks/abc100_a", "tasks/<FIXME: screen name of the problem>");
    workspace
        .write("old/abc100/Cargo.toml", manifest + more)
        .write("old/abc100/examples/b.rs", SUM);
    for (file, text) in [("in/x.txt", "1"), ("out/x.txt", "2"), ("in/y", "3"), ("out/y", "4")] {
        workspace.write(format!("old/abc100/testcases/a/{file}"), text);
    }
    let run = import(&workspace)
        .exits(0)
        .says("imported 2 problems and 3 cases")
        .says("still says FIXME");
    let run =
        run.says("`mod` or `include!` were not brought along").says("names cases that are not in");
    run.says("cargo add ac-library-rs@0.2 --rename acl").says("its crate `mine` has no version");
    let read = |file| workspace.read(&format!("testcases/atcoder_abc100_a/{file}"));
    assert_eq!(
        ["sample_1.in", "sample_1.out", "x.out", "y.out"].map(read),
        ["007\n", "1e3\n", "2\n", "4\n"]
    );
}

#[test]
fn globs_pair_each_input_with_the_output_of_its_own_folder() {
    let workspace = Workspace::empty();
    let suite = "type: Batch\ncases: []\nextend:\n  - {type: Text, path: ./a, in: /*/in/*.txt, out: /*/out/*.txt}\n";
    contest(&workspace, "abc100", &[("a", SUM, suite)]);
    for (file, text) in [("x/in/1.txt", "1 1"), ("y/in/1.txt", "2 2"), ("y/out/1.txt", "5")] {
        workspace.write(format!("old/abc100/testcases/a/{file}"), text);
    }
    import(&workspace).exits(0);
    assert_eq!(
        file_names(workspace.path("testcases/atcoder_abc100_a")),
        ["x_1.in", "y_1.in", "y_1.out"]
    );
    assert_eq!(workspace.read("testcases/atcoder_abc100_a/y_1.out"), "5\n");
}
