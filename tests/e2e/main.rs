//! End-to-end tests: each runs the scripts, or the solutions, in a temporary workspace.

#[path = "../support/mod.rs"]
mod support;

mod fixtures;
mod terminal;

mod add;
mod building;
mod checkers;
mod comparison;
mod copy;
mod crates;
mod debugging;
mod draft;
mod editor;
mod files;
mod header;
mod helpers;
mod import;
mod inlining;
mod input_block;
mod input_macro;
mod install;
mod interactive;
mod invocation;
mod isolation;
mod judges;
mod layers;
mod less_typing;
mod listen;
mod locating;
mod meaning;
mod mistakes;
mod new;
mod own_code;
mod packages;
mod programs;
mod remembered;
mod report;
mod round;
mod run;
mod search;
mod self_checks;
mod solutions;
mod stress;
mod sweeps;
mod templates;
mod watch;
mod wrapping;
