//! `input-file` and `output-file`

use super::programs::local_file;
use super::*;
use std::fs;

const BOTH: &str = "//! input-file: in.txt\n//! output-file: out.txt\n";

fn doubling(header: &str, solution: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", format!("{header}{solution}")).case("p", "one", "2\n", "4\n");
    workspace
}

fn through_files(largest: u64) -> String {
    program! {
        let n: u64 = fs::read_to_string(local_file("in.txt")).unwrap().trim().parse().unwrap();
        fs::write(local_file("out.txt"), (2 * n.min(largest)).to_string()).unwrap();
    }
}

fn through_streams() -> String {
    program! { input! { n: u64 } println!("{}", 2 * n); }
}

#[test]
fn every_script_and_the_search_use_the_files_and_helpers_use_the_streams() {
    let workspace =
        doubling(&format!("{BOTH}//! ```input\n//! 1..=9\n//! ```\n"), &through_files(9));
    workspace.helper("brute", through_streams());
    workspace.run("check", &["p"]).exits(0).says("all 9 possible inputs agree");
    workspace.run("copy", &["p"]).exits(0).omits("warning");
    assert_eq!(workspace.feed("run", &["p"], "4").exits(0).stdout, "8");
    workspace.feed("add", &["p", "--accept"], "3").exits(0);
    assert_eq!(workspace.read("testcases/p/case_1.out"), "6\n");
    workspace.rewrite(&through_files(7)).run("stress", &["p"]).exits(1).says("input     8\n");
}

#[test]
fn either_may_stand_alone() {
    let reads = program! { println!("{}", fs::read(local_file("in.txt")).unwrap().len() * 2); };
    doubling("//! input-file: in.txt\n", &reads).run("check", &[]).exits(0);
    let writes = program! { input! { n: u8 } fs::write(local_file("out.txt"), (2 * n).to_string()).unwrap(); };
    doubling("//! output-file: out.txt\n", &writes).run("check", &[]).exits(0);
}

#[test]
fn a_solution_that_uses_the_standard_streams_is_told_so() {
    let workspace = doubling(BOTH, &through_streams());
    workspace
        .run("copy", &["p"])
        .exits(1)
        .says("the input is in the file in.txt, and standard input is empty");
    let workspace = doubling("//! output-file: out.txt\n", &through_streams());
    for script in ["check", "copy", "run"] {
        let arguments: &[_] = if script == "copy" { &["p"] } else { &["p", "one"] };
        workspace.run(script, arguments).exits(1).says("it wrote no out.txt");
    }
}

#[test]
fn one_runs_file_is_not_taken_for_the_next_ones() {
    let workspace = doubling(
        "//! output-file: out.txt\n",
        &program! { input! { n: u8 } if n == 2 { fs::write(local_file("out.txt"), "4").unwrap() } },
    );
    workspace.case("p", "two", "3", "4").run("check", &["-j1"]).ends_with("1 passed, 1 failed");
}

#[test]
fn a_name_is_a_plain_file_name() {
    for name in ["../in.txt", "/etc/passwd", "a/b", "a\\b", "..", "."] {
        let workspace = doubling(&format!("//! input-file: {name}\n"), &through_streams());
        workspace.run("check", &[]).exits(2).says("src/bin/p.rs:1");
    }
}

#[test]
fn the_output_limit_applies_to_the_file() {
    let huge =
        program! { fs::File::create(local_file("out.txt")).unwrap().set_len(257 << 20).unwrap(); };
    doubling(BOTH, &huge).run("check", &[]).exits(1).says("OLE one");
}
