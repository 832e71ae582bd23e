//! `scripts/check.sh`

mod building;
mod checkers;

mod debugging;
mod editor;
mod files;

mod interactive;
mod invocation;
mod isolation;

mod locating;
mod packages;
mod programs;
mod report;
mod round;
mod watch;
