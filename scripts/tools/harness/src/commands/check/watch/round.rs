//! One round of the watch: what it does after a save or a key. The next save or key cancels it.

use crate::base::interrupt;
use crate::commands::check::one;
use crate::commands::session::{Request, Session};
use crate::findings::last_status;
use crate::problem::Solution;
use crate::process::script;
use crate::report::{KEYS, Key, Report};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[derive(Clone, Copy)]
pub enum Action {
    Judge,
    Script(&'static Key),
}

pub struct Rounds<'a> {
    pub report: &'a Report<'a>,
    pub query: Option<&'a str>,
    pub jobs: Option<usize>,
    pub request: Request<'a>,
    pub port: Option<u16>,
    /// The contests that have arrived, for judges whose problems' names do not tell.
    pub contests: Mutex<Vec<Vec<Solution>>>,
    pub is_inliner_built: AtomicBool,
    /// Whether the round has said its last line.
    pub is_over: AtomicBool,
}

impl Rounds<'_> {
    pub fn run(&self, action: Action, solution: &Solution) {
        let result = match action {
            Action::Judge => self.judge(solution),
            Action::Script(key) => script::run(self.report.workspace, key.words, &solution.name),
        };
        if interrupt::is_pending() || self.is_over.load(SeqCst) {
            return;
        } else if let Err(error) = result {
            self.report.error(&error.into());
        }
        self.end(Some(solution));
    }

    pub fn end(&self, solution: Option<&Solution>) {
        let only = solution.map(|it| &*it.name).filter(|_| self.query.is_some());
        let subject = only.unwrap_or("whichever solution is saved");
        let port =
            self.port.map_or(String::new(), |port| format!(", listening on 127.0.0.1:{port}"));
        let keys = String::from_iter(
            KEYS.iter().map(|key| format!("{} {}  ", char::from(key.letter), key.label)),
        );
        let keys = if self.report.has_keys.load(SeqCst) {
            &format!("\n{keys}q quit")
        } else {
            "; Ctrl-C stops"
        };
        self.report.line(&format!("watching {subject}{port}{keys}"));
        self.is_over.store(true, SeqCst);
    }

    fn judge(&self, solution: &Solution) -> anyhow::Result<()> {
        self.report.new_screen();
        Session::run(self.report, self.jobs, |session| {
            let findings = one::check(session, solution, &self.request, true)?;
            self.show_contest(solution);
            self.report.misplaced_files(&session.workspace.misplaced_files()?);
            self.report.tally(&findings.tally());
            self.end(Some(solution));
            // The first copy would otherwise wait for it, at the worst moment.
            if findings.needs_inlining && !self.is_inliner_built.load(SeqCst) {
                self.is_inliner_built.store(session.builder.build_inliner(false).is_ok(), SeqCst);
            }
            Ok(())
        })
    }

    pub fn show_contest(&self, solution: &Solution) {
        let workspace = self.report.workspace;
        let mut problems = workspace.contest_of(&solution.name);
        let contests = self.contests.lock().expect("a worker panicked");
        let arrived = contests.iter().rfind(|all| all.iter().any(|it| it.name == solution.name));
        if let Some(arrived) = arrived.filter(|arrived| arrived.len() > problems.len()) {
            problems = ('A'..='Z').map(String::from).zip(arrived.iter().cloned()).collect();
        }
        if problems.len() > 1 {
            let cell = |(letter, solution): &(String, Solution)| {
                let word = last_status::look_up(workspace, solution);
                format!("{letter} {}", word.as_deref().unwrap_or("not checked"))
            };
            self.report.line(&Vec::from_iter(problems.iter().map(cell)).join("  "));
        }
    }
}
