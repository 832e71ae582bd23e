//! `scripts/copy.sh`. The inliner's own tests have what is inlined.

mod crates;
mod delivery;
mod judges;
mod meaning;
mod own_code;
mod refusals;

use crate::support::Workspace;

/// Has copy.sh prove the tightest cut on the case.
fn paste(workspace: &Workspace, source: &str, input: &str, answer: &str) -> String {
    let run = workspace
        .solution("boj_1", source)
        .case("boj_1", "one", input, answer)
        .run("copy", &["boj_1"]);
    run.exits(0).omits("some unused code is left in").stdout
}
