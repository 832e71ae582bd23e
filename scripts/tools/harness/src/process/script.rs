//! Names the scripts, and runs another of them on the harness's own terminal.

use crate::base::{Interrupt, system};
use crate::problem::Workspace;
use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process};
use std::ffi::OsStr;
use std::process::Command;
use std::time::Duration;

/// This variable tells a script to name the watch's keys in its hints.
pub const STARTED_BY_A_KEY: &str = "HARNESS_STARTED_BY_A_KEY";

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Add,
    Check,
    Copy,
    New,
    Run,
    Stress,
}

impl Script {
    const ALL: [Self; 6] = [Self::Add, Self::Check, Self::Copy, Self::New, Self::Run, Self::Stress];

    pub fn named(name: &OsStr) -> Option<Self> {
        Self::ALL.into_iter().find(|script| script.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Check => "check",
            Self::Copy => "copy",
            Self::New => "new",
            Self::Run => "run",
            Self::Stress => "stress",
        }
    }
}

/// An interruption ends it as it would end the harness.
pub fn run(
    workspace: &Workspace,
    script: Script,
    flags: &[&str],
    problem: &str,
    interrupt: &Interrupt,
) -> Result<()> {
    let mut command = Command::new(&workspace.harness);
    command.args([&workspace.root, &workspace.target, &workspace.cache]);
    command.arg(script.name()).args(flags).args(["--", problem]).env(STARTED_BY_A_KEY, "1");
    let mut child = system::spawn(&mut command)?;
    while child.try_wait()?.is_none() {
        if interrupt.is_pending() {
            let _ = kill_process(Pid::from_child(&child), Signal::TERM);
            child.wait()?;
        }
        interrupt.wakeup.sleep(Duration::from_millis(20));
    }
    Ok(())
}
