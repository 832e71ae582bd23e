//! Prints what has been decided, and decides nothing.

mod difference;
mod excerpt;
mod extremes;
pub mod failure;
mod location;
pub mod setback;
mod summary;

pub use summary::Layout;

use crate::base::console::Console;
use crate::base::paths::shown;
use crate::base::scratch::Scratch;
use crate::base::{disk, escape};
use crate::problem::workspace::Workspace;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

const PROBLEMS_KEPT: usize = 16;
const FILES_KEPT: usize = 32;

/// The output of one command.
pub struct Report<'a> {
    workspace: &'a Workspace,
    console: &'a Console,
    scratch: &'a Scratch,
    /// By explanations of failures, which share one screen.
    lines_used: AtomicUsize,
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, console: &'a Console, scratch: &'a Scratch) -> Self {
        Self { workspace, console, scratch, lines_used: AtomicUsize::new(0) }
    }

    /// Stores text that is too long to show, where it outlasts this run.
    pub fn keep(&self, problem: &str, name: &str, text: &[u8]) -> Option<PathBuf> {
        let all = self.workspace.cache.join("output");
        let file = all.join(problem).join(name.replace('/', "%"));
        self.scratch.publish(&file, text).ok()?;
        disk::evict(&all.join(problem), FILES_KEPT);
        disk::evict(&all, PROBLEMS_KEPT);
        Some(file)
    }
}

/// A call of one of the scripts, ready to paste into the caller's shell.
pub fn command(workspace: &Workspace, script: &str, flags: &[&str], names: &[&str]) -> String {
    let script = shown(&workspace.root.join(format!("scripts/{script}.sh")));
    let script = if script.contains('/') { script } else { format!("./{script}") };
    let mut words = vec![&*script];
    if names.iter().any(|name| name.starts_with('-')) {
        words.extend([flags, &["--"], names].concat());
    } else {
        words.extend([names, flags].concat());
    }
    words.into_iter().map(escape::shell_word).collect::<Vec<_>>().join(" ")
}
