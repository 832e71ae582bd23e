//! One call of a script, on a console in memory.

use super::Run;
use super::supervisor::FakeSupervisor;
use super::waiting::eventually;
use crate::base::{Console, Interrupt, Status};
use crate::commands::{self, Environment};
use crate::problem::Workspace;
use crate::process::{Script, Supervisor};
use crate::report::{self, Report};
use std::ffi::OsString;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub struct Command {
    pub workspace: Workspace,
    pub script: Script,
    pub arguments: Vec<OsString>,
    pub most_inputs: usize,
    pub console: Console,
    pub interrupt: Interrupt,
}

/// A command on a thread of its own. It gets Ctrl-C when this is dropped.
pub struct Running {
    command: Arc<Command>,
    thread: Option<JoinHandle<Run>>,
    /// Where the last text that was expected ends.
    seen: usize,
}

impl Command {
    /// Paths are printed as they would be at the workspace's root.
    pub fn run(&self) -> Run {
        let report = &Report::new(&self.workspace, &self.console);
        let environment = Environment {
            report,
            supervisors: &|| -> anyhow::Result<Box<dyn Supervisor>> {
                Ok(Box::new(FakeSupervisor))
            },
            interrupt: &self.interrupt,
            // A function that hangs uses up a search's time in an instant, so on two threads a race
            // would decide what else gets to run.
            cores: 1,
            most_inputs: Some(self.most_inputs),
        };
        let result = commands::dispatch(self.script, &self.arguments, environment);
        let status = result.unwrap_or_else(|error| {
            report::show_fatal_error(report, &error);
            Status::Broken
        });

        let recording = self.console.recording().unwrap();
        let root = format!("{}/", self.workspace.root.display());
        let report = recording.report.replace(&root, "");
        let notices = recording.notices.replace(&root, "");
        let notices: String = notices
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("Building the crates"))
            .collect();
        let (stdout, stderr) = match self.script {
            Script::Copy | Script::Run => {
                (String::from_utf8(recording.product.clone()).unwrap(), report + &notices)
            }
            _ => (report, notices),
        };
        Run { code: Some(status as i32), stdout, stderr }
    }

    pub fn start(self) -> Running {
        let command = Arc::new(self);
        let shared = command.clone();
        Running { command, thread: Some(thread::spawn(move || shared.run())), seen: 0 }
    }
}

impl Running {
    pub fn screen(&self) -> String {
        self.command.console.recording().unwrap().report.clone()
    }

    /// Waits until this is printed anew.
    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        let find = || self.screen()[self.seen..].find(text);
        eventually(|| find().is_some());
        self.seen += find().unwrap() + text.len();
    }

    /// Waits for a round of the watch that says this, and for its end.
    #[track_caller]
    pub fn expect_round(&mut self, text: &str) {
        self.expect(text);
        self.expect("Ctrl-C stops");
    }

    /// Waits until it listens for the browser.
    pub fn address(&self) -> String {
        eventually(|| self.screen().contains("127.0.0.1:"));
        super::browser::address_in(&self.screen())
    }

    pub fn finish(mut self) -> Run {
        self.thread.take().unwrap().join().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.command.interrupt.press_ctrl_c();
            let _ = thread.join();
        }
    }
}
