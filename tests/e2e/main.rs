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
mod files;
mod header;
mod inlining;
mod input_block;
mod input_macro;
mod install;
mod interactive;
mod invocation;
mod isolation;
mod judges;
mod layers;
mod listen;
mod locating;
mod mistakes;
mod new;
mod own_code;
mod packages;
mod programs;
mod report;
mod run;
mod solutions;
mod stress;
mod sweeps;
mod templates;
mod watch;
