//! `scripts/check.sh --watch`

use crate::base::changes::{self, Alarm, Snapshot};
use crate::base::console::{Console, Style};
use crate::base::{Status, interrupt, paths};
use crate::commands::session::{Request, Session};
use crate::problem::workspace::{Solution, Workspace};
use crate::report::setback;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// An editor may save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(20);
/// While a build is under way, it may name more files to watch.
const INTERVAL_WHILE_BUSY: Duration = Duration::from_millis(100);

pub struct Watch<'a> {
    pub workspace: &'a Workspace,
    pub console: &'a Console,
    pub query: Option<&'a str>,
    pub jobs: Option<usize>,
    pub request: Request<'a>,
}

impl Watch<'_> {
    /// Only an interruption ends it.
    pub fn run(&self) -> Result<Status> {
        interrupt::defer()?;
        let alarm = Alarm::new();
        let mut solution = self.workspace.saved_last(self.query)?;
        loop {
            let started = SystemTime::now();
            let files = |solution: &Solution| self.files(solution, &alarm);
            let mut known = files(&solution);
            let next = std::thread::scope(|scope| {
                let round = scope.spawn(|| self.judge(&solution));
                let mut is_busy = true;
                let next = loop {
                    alarm.wait(if is_busy { INTERVAL_WHILE_BUSY } else { Duration::MAX });
                    is_busy = !round.is_finished();
                    // In the middle of a save by renaming, there may be no solution at all.
                    let latest =
                        self.workspace.saved_last(self.query).unwrap_or_else(|_| solution.clone());
                    let now = files(&solution);
                    if interrupt::fail_if_interrupted().is_err()
                        || latest.name != solution.name
                        || has_changed(&known, &now, started)
                    {
                        break latest;
                    }
                    known = now;
                };
                interrupt::cancel();
                next
            });
            interrupt::resume();
            interrupt::wait(-1, Some(SETTLING_TIME));
            interrupt::fail_if_interrupted()?;
            let next = self.workspace.saved_last(self.query).unwrap_or(next);
            if next.name != solution.name {
                changes::files_read().clear();
            }
            solution = next;
        }
    }

    fn judge(&self, solution: &Solution) {
        self.console.clear_screen();
        let judged = Session::run(self.workspace, self.console, self.jobs, |session| {
            session.report.tally(&super::check(
                session,
                std::slice::from_ref(solution),
                &self.request,
            )?);
            Ok(())
        });
        if interrupt::fail_if_interrupted().is_err() {
            return;
        } else if let Err(error) = judged {
            self.console.styled(Style::Bad, "error:", &format!(" {}", setback::describe(&error)));
        }
        let subject =
            if self.query.is_some() { &solution.name } else { "whichever solution is saved" };
        self.console.line(&format!("watching {subject}; Ctrl-C stops"));
    }

    /// All that can change the verdict. It also has the alarm watch their folders.
    fn files(&self, solution: &Solution, alarm: &Alarm) -> Snapshot {
        let mut files = paths::files_under(&solution.testcases).unwrap_or_default();
        files.extend([
            solution.source.clone(),
            self.workspace.root.join("Cargo.toml"),
            self.workspace.root.join("src/lib.rs"),
        ]);
        files.extend(changes::files_read().iter().cloned());
        let parents = files.iter().filter_map(|file| file.parent()).map(PathBuf::from);
        let always = [
            self.workspace.root.join("src/bin"),
            self.workspace.root.join("testcases"),
            solution.testcases.clone(),
        ];
        parents
            .chain(always)
            .collect::<BTreeSet<_>>()
            .iter()
            .for_each(|folder| alarm.watch(folder));
        let mut snapshot = changes::snapshot(files);
        // A folder of cases that is moved into place has files that are old, but new here.
        snapshot.extend(changes::snapshot(
            paths::visible_entries(&solution.testcases)
                .into_iter()
                .flatten()
                .filter(|it| it.is_dir()),
        ));
        snapshot
    }
}

/// A file that a build has only now named counts if it was saved after the round `started`.
fn has_changed(known: &Snapshot, now: &Snapshot, started: SystemTime) -> bool {
    let is_changed = |(file, time): (&PathBuf, &Option<SystemTime>)| match known.get(file) {
        Some(earlier) => earlier != time,
        None => *time >= Some(started - SETTLING_TIME / 2),
    };
    now.iter().any(is_changed) || known.keys().any(|file| !now.contains_key(file))
}
