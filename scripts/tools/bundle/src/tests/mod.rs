//! Each test inlines a solution, and has rustc build the text, which must then give the answer.

mod project;
mod published;

#[expect(dead_code, reason = "the other uses need crates that Cargo has built")]
#[path = "../../../../../tests/support/bundles.rs"]
mod bundles;
#[expect(dead_code, reason = "the other assertions are about the scripts")]
#[path = "../../../../../tests/support/run.rs"]
mod run;

mod crates;
mod own_code;
mod sweeps;
mod usual_crates;

use project::{EDITIONS, JUDGES_EDITION, Project};
use run::Run;
