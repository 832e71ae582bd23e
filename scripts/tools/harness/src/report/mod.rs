//! Chooses what fits on the screen, words it and prints it. It gives no verdict.

mod cases;
mod copy;
mod created;
mod difference;
mod errors;
mod excerpt;
mod failure;
mod findings;
mod keys;
mod location;
mod search;
pub mod summary;

pub use cases::{Layout, list, show_failures};
pub use copy::{how_to_install, show_edition_risks, show_lints};
pub use created::{show_arrival, show_created, show_drafted, show_imported, show_template_written};
pub use errors::{show_error, show_fatal_error, show_problem_error};
pub use findings::{
    show_below_one_line, show_conclusion, show_failure_in_full, show_misplaced_files,
    show_one_line, show_tally, show_verdict, show_warnings,
};
pub use keys::{Key, show_watching};
pub use search::{look_at_suspicion, show_record, show_search_warnings, stronger_search};

pub use failure::{lacking_output, stalled};

use crate::base::{Console, disk, escape, shown};
use crate::problem::Workspace;
use crate::process::{Script, script};
use std::collections::BTreeSet;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

const PROBLEMS_KEPT: usize = 16;
const FILES_KEPT: usize = 32;

/// The output of one command.
pub struct Report<'a> {
    pub workspace: &'a Workspace,
    console: &'a Console,
    /// How many lines the explanations of failures have used. They share one screen.
    lines_used: AtomicUsize,
    notes_said: Mutex<BTreeSet<String>>,
    /// Whether this is a watch that takes keys, or a script that one of its keys has started.
    pub has_keys: AtomicBool,
}

impl Deref for Report<'_> {
    type Target = Console;

    fn deref(&self) -> &Console {
        self.console
    }
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, console: &'a Console) -> Self {
        let has_keys = std::env::var_os(script::STARTED_BY_A_KEY).is_some().into();
        Self { workspace, console, has_keys, lines_used: 0.into(), notes_said: Mutex::default() }
    }

    /// Prints a note unless it has been printed before, so that the watch does not repeat it at
    /// each save.
    pub fn note_once(&self, text: &str) {
        if self.notes_said.lock().expect("printing does not panic").insert(text.into()) {
            self.note(text);
        }
    }

    /// On standard output, even for a command whose report goes to standard error.
    pub fn help(&self, text: &str) {
        Console::stdout().line(text);
    }

    pub fn new_screen(&self) {
        self.lines_used.store(0, SeqCst);
        self.clear_screen();
    }

    /// Starts a report below the last one.
    pub fn new_section(&self) {
        self.lines_used.store(0, SeqCst);
        self.line("");
    }

    pub fn next_script(&self, script: Script, problem: &str) {
        self.next(&self.command(script, &[], &[problem]));
    }

    pub fn for_debugger(&self, file: &Path) {
        self.line(&format!("for a debugger: {}", shown(file)));
    }

    /// How to run one of the scripts: by its key inside the watch, and otherwise from the shell.
    pub fn command(&self, script: Script, flags: &[&str], names: &[&str]) -> String {
        let is_watching = self.has_keys.load(SeqCst) && names.len() == 1;
        match Key::ALL.iter().find(|key| key.script() == script && key.flags() == flags) {
            Some(key) if is_watching => format!("press {}", key.letter()),
            None if is_watching && script == Script::Check => "save your changes".into(),
            _ => self.shell_command(script, flags, names),
        }
    }

    /// A call of one of the scripts, ready to paste into the caller's shell.
    fn shell_command(&self, script: Script, flags: &[&str], names: &[&str]) -> String {
        let script = shown(&self.workspace.root.join(format!("scripts/{}.sh", script.name())));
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
