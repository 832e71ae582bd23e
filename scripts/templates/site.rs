// What a site such as LeetCode defines around a solution, so that Cargo and editors can build the
// file. The scripts leave this out. A solution's own definition hides the one here.

#[allow(unused_imports)]
use site::*;

mod site {
    pub struct Solution;

    include!("../tools/harness/src/function/driver/list_node.rs");
    include!("../tools/harness/src/function/driver/tree_node.rs");

    pub fn main() {
        eprintln!("a function has no main of its own; run it with scripts/run.sh");
        std::process::exit(2);
    }
}
