//! End-to-end tests: each runs the scripts, or the solutions, in a temporary workspace.

#[path = "../support/mod.rs"]
mod support;

mod fixtures;
mod terminal;

mod add;
mod check;
mod copy;
mod function;
mod mistakes;
mod new;
mod project;
mod run;
mod search;
