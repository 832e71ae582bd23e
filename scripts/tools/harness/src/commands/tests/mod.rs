//! Whole commands, run in this process, with functions in the place of programs.

#[macro_use]
mod programs;
mod command;
mod supervisor;
mod workspace;

#[path = "../../../../../../tests/support/archive.rs"]
mod archive;
#[path = "../../../../../../tests/support/browser.rs"]
mod browser;
#[path = "../../../../../../tests/support/files.rs"]
mod files_of_a_workspace;
#[expect(dead_code, reason = "no test here feeds a real process")]
#[path = "../../../../../../tests/support/run.rs"]
mod run;
#[path = "../../../../../../tests/support/waiting.rs"]
mod waiting;

mod add;
mod building;
mod checkers;
mod comparison;
mod copy;
mod creating;
mod drafts;
mod editions;
mod files;
mod function;
mod guessed;
mod header;
mod helpers;
mod import;
mod input_block;
mod listen;
mod named_files;
mod packages;
mod remembered;
mod report;
mod reuse;
mod running;
mod search;
mod selecting;
mod self_checks;
mod stress;
mod watch;

use files_of_a_workspace::{file_names, files_under, utf16};
use programs::{
    ECHO, argument, checks_overflow, exit, fail_to_allocate, file_argument, hang, has_flag,
    is_optimised, overflow_the_stack, touch_memory, work,
};
use run::Run;
use workspace::{Workspace, echoing, edit, expecting_ok, print_n, second_largest, with_block};

const ARRAY_BLOCK: &str = "n: 1..=2e5\n[1..=1e9; n]";
const SHORT_ARRAY_BLOCK: &str = "n: 1..=5000\n[1..=1e9; n]";
