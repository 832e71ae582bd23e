//! Prints what has been decided, and decides nothing. All that a command says goes through here.

mod cases;
mod copy;
mod difference;
mod doubts;
mod excerpt;
mod failure;
mod findings;
mod intake;
mod location;
mod run;
mod search;
pub mod setback;
mod stress;
mod watch;

pub use cases::Layout;
pub use copy::{Destination, Refusal};

use crate::base::console::{Console, Style};
use crate::base::paths::shown;
use crate::base::{disk, escape};
use crate::problem::workspace::Workspace;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;

const PROBLEMS_KEPT: usize = 16;
const FILES_KEPT: usize = 32;

/// The output of one command.
pub struct Report<'a> {
    pub workspace: &'a Workspace,
    console: &'a Console,
    /// By explanations of failures, which share one screen.
    lines_used: AtomicUsize,
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, console: &'a Console) -> Self {
        Self { workspace, console, lines_used: AtomicUsize::new(0) }
    }

    /// For a builder, which says by itself what it is waiting for.
    pub fn for_builder(&self) -> &'a Console {
        self.console
    }

    pub fn help(&self, text: &str) {
        Console::new(false).line(text);
    }

    pub fn prompt(&self, text: &str) {
        self.console.notice(text);
    }

    pub fn progress(&self, text: &str) {
        self.console.progress(text);
    }

    pub fn end_progress(&self) {
        self.console.erase_progress();
    }

    /// Names a problem that nobody has typed in full, and says how it was chosen.
    pub fn chosen(&self, name: &str, how: &str) {
        self.console.styled(Style::Bold, name, &format!(" ({how})"));
    }

    pub fn next(&self, script: &str, flags: &[&str], problem: &str) {
        self.console.next(&self.command(script, flags, &[problem]));
    }

    pub fn for_debugger(&self, file: &Path) {
        self.console.line(&format!("for a debugger: {}", shown(file)));
    }

    /// A call of one of the scripts, ready to paste into the caller's shell.
    pub fn command(&self, script: &str, flags: &[&str], names: &[&str]) -> String {
        let script = shown(&self.workspace.root.join(format!("scripts/{script}.sh")));
        let script = if script.contains('/') { script } else { format!("./{script}") };
        let mut words = vec![&*script];
        if names.iter().any(|name| name.starts_with('-')) {
            words.extend([flags, &["--"], names].concat());
        } else {
            words.extend([names, flags].concat());
        }
        words.into_iter().map(escape::shell_word).collect::<Vec<_>>().join(" ")
    }

    /// Stores text that is too long to show, where it outlasts this run.
    fn keep(&self, problem: &str, name: &str, text: &[u8]) -> Option<PathBuf> {
        let all = self.workspace.cache.join("output");
        let file = all.join(problem).join(name.replace('/', "%"));
        disk::publish(&file, text).ok()?;
        disk::evict(&all.join(problem), FILES_KEPT);
        disk::evict(&all, PROBLEMS_KEPT);
        Some(file)
    }
}
