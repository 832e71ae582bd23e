//! Function-style problems. The end-to-end tests have the real driver.

use super::programs::{local_file, with_process};
use super::*;
use crate::function::ANSWER_FILE;

#[test]
fn a_wrong_order_suggests_the_setting_that_accepts_it() {
    let function = "impl Solution { pub fn f(a: Vec<Vec<i32>>) -> Vec<Vec<i32>> { a } }";
    let driver = program! {
        let argument = with_process(|process| process.stdin.clone());
        std::fs::write(local_file(ANSWER_FILE), argument).unwrap();
    };
    let (_, mark) = driver.rsplit_once('}').unwrap();
    let workspace = Workspace::empty();
    workspace
        .solution("p", format!("//! judge: leetcode\n{function}{mark}"))
        .case("p", "outer", "[[1,2],[3]]", "[[3],[1,2]]")
        .case("p", "inner", "[[1,2],[3]]", "[[3],[2,1]]")
        .case("p", "wrong", "[[1],[1],[2]]", "[[1],[2],[2]]");
    let run = workspace.run("check", &[]).ends_with("0 passed, 3 failed");
    run.says("`//! compare: any-order`").says("`//! compare: any-order nested`");
    edit(&workspace, "//! judge", "//! compare: any-order nested\n//! judge");
    workspace.run("check", &[]).says("WA  wrong").ends_with("2 passed, 1 failed");
}
