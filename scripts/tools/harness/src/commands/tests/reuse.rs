//! A search that has passed counts for copy.sh, until anything that it depended on changes.

use super::workspace::second_largest_program;
use super::*;

const REUSED: &str = "searched already";

fn searched() -> Workspace {
    let workspace = second_largest(false).searching(100);
    workspace.helper("valid", "fn main() {}");
    workspace.run("stress", &["p", "--seed", "1"]).exits(0);
    workspace
}

#[test]
fn copy_does_not_search_again_and_still_says_what_was_tried() {
    let workspace = searched();
    let run = workspace.run("copy", &["p"]).exits(0).says(REUSED).says("1 case, 1 accepted");
    run.says(" inputs agree with brute.rs, up to n = 2000");
}

#[test]
fn a_file_that_is_saved_again_as_it_was_changes_nothing() {
    let workspace = searched();
    for file in ["src/bin/p.rs", "testcases/p/brute.rs", "testcases/p/one.in"] {
        workspace.write(file, workspace.read(file));
    }
    workspace.run("copy", &["p"]).exits(0).says(REUSED);
}

#[test]
fn a_change_to_anything_that_it_depended_on_brings_a_new_search() {
    let changes: [fn(&Workspace); 10] = [
        |workspace| _ = workspace.rewrite(&second_largest_program(false)),
        |workspace| edit(workspace, "2e3", "1e3"),
        |workspace| edit(workspace, "//! judge", "//! time-limit: 1 s\n//! judge"),
        |workspace| _ = workspace.case("p", "one", "2\n1 3\n", "1\n"),
        |workspace| _ = workspace.case("p", "two", "2\n1 3\n", "1\n"),
        |workspace| _ = workspace.helper("brute", second_largest_program(false)),
        |workspace| _ = workspace.remove("testcases/p/valid.rs"),
        |workspace| _ = workspace.helper("gen", program! { println!("2\n1 {}", argument(1)) }),
        |workspace| _ = workspace.write("testcases/p/rules.h", ""),
        |workspace| _ = workspace.write("target/harness", "a later version"),
    ];
    for change in changes {
        let workspace = searched();
        change(&workspace);
        workspace.run("copy", &["p"]).exits(0).omits(REUSED).says("agree with brute.rs");
    }
    searched().run("copy", &["p", "--judge", "yosupo"]).exits(0).omits(REUSED);
}

#[test]
fn a_search_that_was_less_thorough_does_not_count() {
    let searches: [&[&str]; 3] =
        [&["check", "p"], &["stress", "p", "--seconds", "2"], &["stress", "p", "--size", "3"]];
    for search in searches {
        let workspace = second_largest(false).searching(200);
        workspace.run(search[0], &search[1..]).exits(0);
        workspace.run("copy", &["p"]).exits(0).omits(REUSED);
    }
}

#[test]
fn a_search_that_has_warned_does_not_count() {
    let workspace = with_block("1..=9", &program! { input! { n: u64 } work(n * 150); });
    workspace
        .case("p", "one", "1", "")
        .run("stress", &["p"])
        .exits(0)
        .says("over half of the time limit");
    workspace.run("copy", &["p"]).exits(0).omits(REUSED).says("over half of the time limit");
}

#[test]
fn a_failure_that_a_later_search_finds_is_not_forgotten() {
    let workspace = Workspace::empty().searching(200);
    let solution = program! { input! { n: u64 } assert!(n != 1000 * 1000 - 1); };
    workspace
        .solution("p", solution)
        .case("p", "one", "7", "")
        .helper("gen", program! { println!("{}", argument(1)) });
    workspace.run("stress", &["p", "--seed", "1"]).exits(0);
    workspace.run("copy", &["p"]).exits(0).says(REUSED);
    workspace.run("stress", &["p", "--seed", "999999"]).exits(1);
    workspace.run("copy", &["p"]).exits(1).says("the input that it failed on before");
}
