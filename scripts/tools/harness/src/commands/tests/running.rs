//! `scripts/run.sh`

use super::*;

#[test]
fn a_slow_program_may_end_but_a_runaway_is_stopped() {
    let workspace = Workspace::empty();
    workspace.case("p", "one", "1", "1").solution("p", program! { work(9000) });
    workspace.run("run", &["p", "one"]).exits(1).says("over the time limit   9").omits("stopped");
    workspace.solution("p", program! { hang() });
    workspace.run("run", &["p", "one"]).exits(1).says("stopped, far over the time limit");
}

#[test]
fn a_case_must_be_one_case() {
    let workspace = echoing("");
    workspace.case("p", "a1", "1", "1").case("p", "a2", "2", "2");
    workspace.run("run", &["p", "a"]).exits(2).says("matches 2 cases");
    workspace.run("run", &["p", "b"]).exits(2).says("no case matches");
}
