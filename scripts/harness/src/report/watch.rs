//! What the watch says around each verdict.

use super::{Report, findings};
use crate::verdict::findings::Standing;
use std::sync::atomic::Ordering::SeqCst;

impl Report<'_> {
    pub fn new_screen(&self) {
        self.lines_used.store(0, SeqCst);
        self.console.clear_screen();
    }

    /// Each problem has its letter, and its result if that is up to date.
    pub fn contest(&self, problems: &[(String, Option<Standing>)]) {
        let cell = |(letter, standing): &(String, Option<Standing>)| {
            format!("{letter} {}", standing.map_or("not checked", findings::word))
        };
        self.console.line(&Vec::from_iter(problems.iter().map(cell)).join("  "));
    }

    pub fn watching(&self, only: Option<&str>, port: Option<u16>, has_keys: bool) {
        let subject = only.unwrap_or("whichever solution is saved");
        let port = port.map_or(String::new(), |port| format!(", listening on 127.0.0.1:{port}"));
        let keys = if has_keys { "c copies, s stresses, q quits" } else { "Ctrl-C stops" };
        self.console.line(&format!("watching {subject}{port}; {keys}"));
    }
}
