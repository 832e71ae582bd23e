//! Runs another of the scripts on the harness's own terminal.

use crate::base::{interrupt, system};
use crate::problem::Workspace;
use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
use std::process::Command;
use std::time::Duration;

/// This variable tells a script to name the watch's keys in its hints.
pub const STARTED_BY_A_KEY: &str = "HARNESS_STARTED_BY_A_KEY";

/// An interruption ends it as it would end the harness.
pub fn run(workspace: &Workspace, words: &[&str], problem: &str) -> Result<()> {
    let harness = std::env::args_os().next().context("the harness has no name")?;
    let mut command = Command::new(harness);
    command.args([&workspace.root, &workspace.target, &workspace.cache]);
    command.args(words).args(["--", problem]).env(STARTED_BY_A_KEY, "1");
    let mut child = system::spawn(&mut command)?;
    while child.try_wait()?.is_none() {
        if interrupt::is_pending() {
            let _ = kill_process(Pid::from_child(&child), Signal::TERM);
            child.wait()?;
        }
        interrupt::wait(-1, Some(Duration::from_millis(20)));
    }
    Ok(())
}
