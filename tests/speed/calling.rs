//! What a function costs beside a plain solution.

use crate::measure::{heading, millis, race, row, run};
use crate::support::Workspace;

const BODY: &str =
    "let mut sorted = nums; sorted.sort(); sorted.dedup(); sorted.len() as i32 % EDIT";

pub fn measure() {
    let workspace = Workspace::empty();
    let edited = || BODY.replace("EDIT", &fastrand::i32(1 << 20..).to_string());
    let function =
        || format!("impl Solution {{ pub fn count(nums: Vec<i32>) -> i32 {{ {} }} }}", edited());
    let plain = || {
        format!(
            "fn main() {{ proconio::input! {{ nums: [i32] }} println!(\"{{}}\", {{ {} }}); }}",
            edited()
        )
    };
    workspace.case("function", "one", "[1,5,1]", "2").case("plain", "one", "3 1 5 1", "2");
    let mut check_function = || {
        _ = run(&mut workspace.solution("function", function()).script("check", &["function"]), 0)
    };
    let mut check_plain =
        || _ = run(&mut workspace.solution("plain", plain()).script("check", &["plain"]), 0);
    let [function, plain] = race(30, [&mut check_function, &mut check_plain]);

    heading("A function", &["What", "Time", "Result"]);
    row(&[
        "From an edit to its verdict",
        &millis(function),
        &format!("{:.2}× a plain solution's", function / plain),
    ]);
    let numbers: Vec<_> = (0..1_000_000).map(|_| fastrand::i32(..).to_string()).collect();
    workspace.solution(
        "length",
        "impl Solution { pub fn length(nums: Vec<i32>) -> i32 { nums.len() as i32 } }",
    );
    workspace.case("length", "large", format!("[{}]", numbers.join(",")), "1000000");
    let report = workspace.run("check", &["length"]).exits(0).after("slowest ");
    row(&["Reading 10⁶ integers", report.split(',').next().unwrap(), ""]);
}
