//! Function-style problems, from new.sh to copy.sh.

use crate::fixtures::{edit, with_library};
use crate::support::files::file_names;
use crate::support::{Run, Workspace};

const KADANE: &str = "impl Solution {
    pub fn max_sub_array(nums: Vec<i32>) -> i32 {
        let mut best = 0;
        let mut here = 0;
        for x in nums { here = x.max(here + x); best = best.max(here); }
        best
    }
}
";

/// The statement's own.
const EXAMPLES: &str = "Example 1:\n\nInput: nums = [-2,1,-3,4,-1,2,1,-5,4]\nOutput: 6\nExplanation: [4,-1,2,1].\n\
    Example 2:\n\nInput: nums = [1]\nOutput: 1\n\nConstraints:\n1 <= nums.length\n";

fn solving(code: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.solution("p", format!("//! judge: leetcode\n{code}"));
    workspace
}

#[test]
fn from_new_to_copy() {
    const NAME: &str = "leetcode_maximum_subarray";
    let workspace = Workspace::empty().searching(80);
    workspace.import("scripts/templates/site.rs");
    workspace.run("new", &["https://leetcode.com/problems/maximum-subarray/description/"]).exits(0);
    let source = || workspace.read(&format!("src/bin/{NAME}.rs"));
    workspace.solution(NAME, source() + KADANE);
    Run::fed(&mut workspace.script("add", &[]), EXAMPLES).exits(0).says("2 passed, 0 failed");
    assert_eq!(file_names(workspace.path("testcases").join(NAME)).len(), 4);

    workspace.run("new", &["--brute", "--block"]).exits(0).says("nums: [?..=?; 1..=?]");
    let brute = format!("testcases/{NAME}/brute.rs");
    let all_ranges = "(0..nums.len()).flat_map(|i| (i..nums.len()).map(move |j| i..=j)).map(|range| nums[range].iter().sum()).max().unwrap()";
    let template = workspace.read(&brute);
    workspace
        .write(&brute, template.replace("todo!(\"write it, and delete this line\")", all_ranges));
    workspace.run("check", &[NAME]).exits(0).says("WA  a guessed input\n    input     [-1]\n");

    workspace.solution(NAME, source().replace("[?..=?; 1..=?]", "[-1e4..=1e4; 1..=30]"));
    workspace.run("stress", &[]).exits(1);
    assert_eq!(workspace.read(&format!("testcases/{NAME}/stress_1.in")), "[-1]\n");
    workspace.run("check", &[NAME]).exits(1).says("input     nums = [-1]\n");

    workspace.solution(NAME, source().replace("best = 0", "best = i32::MIN"));
    let text = workspace.run("copy", &[]).exits(0).says("agree with brute.rs").stdout;
    let on_the_site =
        format!("struct Solution;\n{text}\nfn main() {{ Solution::max_sub_array(vec![]); }}");
    workspace.rustc("site", &on_the_site, &["--emit=metadata", "--edition=2021"]);
    assert!(!text.contains("//!") && !text.contains("include!"), "{text}");
    assert_eq!(Run::fed(&mut workspace.script("run", &[]), "nums = [1, 2]").exits(0).stdout, "3\n");
    workspace.rustc(
        "whole",
        &source().replace("../../", "../"),
        &["--emit=metadata", "--edition=2024"],
    );
}

#[test]
fn every_type_comes_back_as_it_went_in_however_long_a_list_or_a_path_is() {
    let code = "use std::{cell::RefCell, rc::Rc};
type Tree = Option<Rc<RefCell<TreeNode>>>;
struct Echo;
impl Echo {
    fn new() -> Self { Echo }
    fn numbers(&self, a: Vec<Vec<i64>>) -> Vec<Vec<i64>> { println!(\"debug\"); a }
    fn half(&self, x: f64) -> f64 { x / 2.0 }
    fn not(&mut self, x: bool) -> bool { !x }
    fn first_letter(&self, s: String) -> char { s.chars().next().unwrap() }
    fn word(&self, letters: Vec<char>) -> String { letters.into_iter().collect() }
    fn lists(&self, lists: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> { lists }
    fn tree(&self, root: Tree) -> Tree { root }
    fn nothing(&self) {}
}";
    let workspace = solving(&format!("//! memory-limit: 64 MB\n{code}"));
    let path = format!("[1{}]", ",null,1".repeat(99_999));
    let list = format!("[[1{}]]", ",1".repeat(99_999));
    for (name, method, argument, result) in [
        ("numbers", "numbers", "[[], [-9223372036854775808, 7]]", "[[],[-9223372036854775808,7]]"),
        ("float", "half", "1", "0.500001"),
        ("bool", "not", "true", "false"),
        ("char", "firstLetter", r#""\"한""#, r#""\"""#),
        ("string", "word", r#"["\\", "한", "\n"]"#, r#""\\한\n""#),
        ("lists", "lists", "[[1,2],[]]", "[[1, 2], []]"),
        ("tree", "tree", "[1,null,2,3]", "[1,null,2,3]"),
        ("no_tree", "tree", "[]", "[]"),
        ("nothing", "nothing", "", "null"),
        ("path", "tree", &path, &path),
        ("long_list", "lists", &list, &list),
    ] {
        let input = format!("Input\n[\"Echo\", \"{method}\"]\n[[], [{argument}]]");
        workspace.case("p", name, input, format!("Output\n[null, {result}]"));
    }
    let run = workspace.run("check", &["p"]).exits(0).ends_with("11 passed, 0 failed");
    run.says("a class gets only its stored cases");
    workspace.case("p", "float", "[\"Echo\",\"half\"]\n[[],[1]]", "[null,0.5001]");
    workspace.case("p", "bool", "[\"Echo\",\"not\"]\n[[],[1]]", "[null,false]");
    let run = workspace.run("check", &["p"]).exits(2).says("WA  float");
    run.says("testcases/p/bool.in: in call 2, to `not`: for `x`");
}

#[test]
fn a_file_with_its_own_definitions_and_tests_works_and_a_panic_has_its_line() {
    let workspace = solving(
        "pub struct Solution;
impl Solution {
    pub fn rotate(nums: &mut Vec<i32>, k: i32) {
        nums.rotate_right(k as usize);
    }
}
#[cfg(test)]
mod tests { #[test] fn one() { assert!(false) } }",
    );
    workspace.case("p", "one", "nums = [1,2,3], k = 1", "[3,1,2]").run("check", &[]).exits(0);
    workspace.case("p", "one", "a = [1], b = 2", "[1]");
    let run =
        workspace.run("check", &[]).exits(1).says("input     nums = [1]\n              k = 2\n");
    run.says("at        src/bin/p.rs:5  nums.rotate_right");
    edit(&workspace, "usize);", "usize));");
    workspace.run("check", &[]).exits(1).says("CE  p").says("unexpected closing delimiter");
}

#[test]
fn a_crate_that_the_site_lacks_is_inlined_without_the_driver() {
    let workspace = with_library("pub fn twice(n: i32) -> i32 { 2 * n }\npub fn unused() {}");
    let code = "impl Solution { pub fn f(n: i32) -> i32 { solutions::twice(n) } }";
    workspace.solution("p", format!("//! judge: leetcode\n{code}")).case("p", "one", "2", "4");
    let text = workspace.run("copy", &["p"]).exits(0).stdout;
    assert!(
        text.contains("fn twice") && !text.contains("unused()") && !text.contains("fn main"),
        "{text}"
    );
}
