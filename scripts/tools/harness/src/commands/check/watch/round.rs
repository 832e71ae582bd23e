//! One round of the watch: what it does after a save or a key. The next save or key cancels it.

use crate::base::{Console, FilesRead};
use crate::build;
use crate::commands::Environment;
use crate::commands::check::one::{self, Advice};
use crate::commands::session::pasting::{self, Thoroughness};
use crate::commands::session::{Request, Session};
use crate::findings::{Findings, last_status};
use crate::problem::{Problem, Solution};
use crate::process::script;
use crate::report::{self, Key, Report};
use anyhow::Result;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Judge,
    /// The same, without clearing away what a copy has just said.
    JudgeBelow,
    Script(Key),
}

pub struct Rounds<'a> {
    pub environment: Environment<'a>,
    pub files_read: &'a FilesRead,
    pub query: Option<&'a str>,
    pub jobs: Option<usize>,
    pub request: Request<'a>,
    pub port: Option<u16>,
    /// The contests that have arrived, for judges whose problems' names do not tell.
    pub contests: Mutex<Vec<Vec<Solution>>>,
    /// Whether the round has said its last line.
    pub is_over: AtomicBool,
}

impl Rounds<'_> {
    pub fn run(&self, action: Action, solution: &Solution) {
        let report = self.environment.report;
        let result = match action {
            Action::Judge => {
                report.new_screen();
                self.judge(solution)
            }
            Action::JudgeBelow => {
                report.new_section();
                self.judge(solution)
            }
            Action::Script(key) => {
                let interrupt = self.environment.interrupt;
                script::run(report.workspace, key.script(), key.flags(), &solution.name, interrupt)
            }
        };
        if self.environment.interrupt.is_pending() || self.is_over.load(SeqCst) {
            return;
        }
        if let Err(error) = result {
            report::show_error(report, &error.into());
        }
        self.end(Some(solution));
    }

    pub fn end(&self, solution: Option<&Solution>) {
        let subject = match solution {
            Some(solution) if self.query.is_some() => &solution.name,
            _ => "whichever solution is saved",
        };
        report::show_watching(self.environment.report, subject, self.port);
        self.is_over.store(true, SeqCst);
    }

    fn judge(&self, solution: &Solution) -> Result<()> {
        let report = self.environment.report;
        let findings =
            Session::run_noting(self.files_read, self.environment, self.jobs, |session| {
                one::check(session, solution, &self.request, Advice::Always)
            })?;
        self.show_contest(solution);
        report::show_misplaced_files(report, &report.workspace.misplaced_files()?);
        report::show_tally(report, &findings.tally());
        self.end(Some(solution));
        self.prepare_to_copy(solution, &findings)
    }

    /// Does in silence what a copy would otherwise wait for, at the worst moment.
    fn prepare_to_copy(&self, solution: &Solution, findings: &Findings) -> Result<()> {
        let workspace = self.environment.report.workspace;
        let needs_the_inliner = findings.needs_inlining && !build::is_inliner_built(workspace);
        let is_ready =
            findings.passed() && !findings.has_warnings() && self.request.cases.is_empty();
        if !needs_the_inliner && !is_ready {
            return Ok(());
        }
        let console = Console::in_memory(&[]);
        let silent = Environment { report: &Report::new(workspace, &console), ..self.environment };
        Session::run(silent, self.jobs, |session| {
            if needs_the_inliner {
                build::build_inliner(session.builder, false)?;
            }
            if is_ready {
                pasting::check_text(
                    session,
                    &Problem::load(workspace, solution)?,
                    Thoroughness::Search,
                )?;
            }
            Ok(())
        })
    }

    pub fn show_contest(&self, solution: &Solution) {
        let report = self.environment.report;
        let mut problems = report.workspace.contest_of(&solution.name);
        let contests = self.contests.lock().expect("a worker panicked");
        let has_it =
            |contest: &&Vec<Solution>| contest.iter().any(|other| other.name == solution.name);
        if let Some(arrived) = contests.iter().rfind(has_it)
            && arrived.len() > problems.len()
        {
            problems = ('A'..='Z').map(String::from).zip(arrived.iter().cloned()).collect();
        }
        if problems.len() > 1 {
            let cell = |(letter, solution): &(String, Solution)| {
                let word = last_status::look_up(report.workspace, solution);
                format!("{letter} {}", word.as_deref().unwrap_or("not checked"))
            };
            let cells: Vec<_> = problems.iter().map(cell).collect();
            report.line(&cells.join("  "));
        }
    }
}
