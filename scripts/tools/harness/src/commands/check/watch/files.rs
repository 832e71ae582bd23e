//! Tells which solution has been saved, or whether the one in hand must be judged again.

use crate::base::{Alarm, FilesRead, Snapshot, changes, paths};
use crate::problem::{Solution, Workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// File times may lag behind the clock by this much.
const CLOCK_LAG: Duration = Duration::from_millis(10);
/// Scanning all solutions on a timer may take one part in this many of the time.
const IDLE_SHARE: u32 = 250;

pub struct Files<'a> {
    workspace: &'a Workspace,
    query: Option<&'a str>,
    files_read: &'a FilesRead,
    pub alarm: Alarm,
    /// The files of the solution in hand, and when its round began.
    own: Snapshot,
    started: SystemTime,
    /// When each solution was saved, as far as it has been seen.
    saved: BTreeMap<String, Option<SystemTime>>,
    next_scan: Instant,
}

impl<'a> Files<'a> {
    pub fn new(
        workspace: &'a Workspace,
        query: Option<&'a str>,
        files_read: &'a FilesRead,
    ) -> Self {
        let mut files = Self {
            workspace,
            query,
            files_read,
            alarm: Alarm::new(),
            own: Snapshot::new(),
            started: SystemTime::now(),
            saved: BTreeMap::new(),
            next_scan: Instant::now(),
        };
        files.alarm.watch(&workspace.root.join("src/bin"));
        files.newly_saved();
        files
    }

    pub fn begin_round(&mut self, solution: &Solution) {
        self.started = SystemTime::now();
        self.own = self.snapshot(solution);
        self.ignore(solution);
    }

    /// Marks the solution's latest save as seen, so that it starts no round.
    pub fn ignore(&mut self, solution: &Solution) {
        self.saved.insert(solution.name.clone(), solution.saved());
    }

    /// The solution to judge next, if anything has changed. With `only_source`, new cases do not
    /// count.
    pub fn changed(
        &mut self,
        in_hand: Option<&Solution>,
        has_alarm_rung: bool,
        only_source: bool,
    ) -> Option<Solution> {
        if let Some(solution) = in_hand {
            let now = self.snapshot(solution);
            let source = &solution.source;
            let is_saved = now.get(source) != self.own.get(source);
            let has_changed = is_saved || (!only_source && self.differs_from(&now));
            self.own = now;
            if has_changed {
                return Some(solution.clone());
            }
        }
        if !has_alarm_rung && Instant::now() < self.next_scan {
            return None;
        }
        // A `mod` file in src/bin is no solution of its own.
        self.newly_saved().filter(|other| !self.own.contains_key(&other.source))
    }

    /// The last of those that were saved since the last look.
    fn newly_saved(&mut self) -> Option<Solution> {
        let started = Instant::now();
        let mut latest: Option<(SystemTime, Solution)> = None;
        for solution in self.workspace.matches(self.query).unwrap_or_default() {
            let saved = solution.saved();
            if self.saved.insert(solution.name.clone(), saved) != Some(saved)
                && let Some(saved) = saved
                && latest.as_ref().is_none_or(|(time, _)| saved > *time)
            {
                latest = Some((saved, solution));
            }
        }
        self.next_scan = Instant::now() + started.elapsed() * IDLE_SHARE;
        latest.map(|(_, solution)| solution)
    }

    /// All that can change the verdict. It also has the alarm watch their folders.
    fn snapshot(&self, solution: &Solution) -> Snapshot {
        let root = &self.workspace.root;
        let mut files = paths::files_under(&solution.testcases).unwrap_or_default();
        files.extend([solution.source.clone(), root.join("Cargo.toml"), root.join("src/lib.rs")]);
        files.extend(self.files_read.files());
        let mut folders: BTreeSet<_> =
            files.iter().filter_map(|file| file.parent()).map(PathBuf::from).collect();
        folders.extend([root.join("testcases"), solution.testcases.clone()]);
        for folder in &folders {
            self.alarm.watch(folder);
        }
        changes::snapshot(files)
    }

    /// A file that a build has only now named counts if it was saved during the round. Any other
    /// new file counts however old it is, since its folder may have been moved into place.
    fn differs_from(&self, now: &Snapshot) -> bool {
        let is_changed = |(file, time): (&PathBuf, &Option<SystemTime>)| match self.own.get(file) {
            Some(earlier) => earlier != time,
            None if self.files_read.contains(file) => *time >= Some(self.started - CLOCK_LAG),
            None => true,
        };
        now.iter().any(is_changed) || self.own.keys().any(|file| !now.contains_key(file))
    }
}
