//! Every line that is printed passes through here, and is escaped for the terminal.

use super::{crop, escape};
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
const ERASE_LINE: &str = "\r\x1b[K";

/// ANSI codes.
#[derive(Clone, Copy)]
pub enum Style {
    Bold = 1,
    Bad = 31,
    Good = 32,
    Caution = 33,
}

pub struct Console {
    to_stderr: bool,
    is_capable: bool,
    has_colour: bool,
    has_progress: bool,
    /// When the progress line was last shown, if it is on the screen.
    progress_shown: Mutex<Option<Instant>>,
    has_warned: AtomicBool,
}

impl Console {
    /// `to_stderr` is for a command whose standard output is its product.
    pub fn new(to_stderr: bool) -> Self {
        let is_terminal =
            if to_stderr { io::stderr().is_terminal() } else { io::stdout().is_terminal() };
        let is_capable = is_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self {
            to_stderr,
            is_capable,
            has_colour: is_capable
                && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            has_progress: is_capable && io::stderr().is_terminal(),
            progress_shown: Mutex::new(None),
            has_warned: false.into(),
        }
    }

    pub fn line(&self, text: &str) {
        self.write(self.to_stderr, &escape::lines(text));
    }

    pub fn styled(&self, style: Style, head: &str, rest: &str) {
        let (head, rest) = (escape::text(head), escape::lines(rest));
        let head =
            if self.has_colour { format!("\x1b[1;{}m{head}\x1b[0m", style as u8) } else { head };
        self.write(self.to_stderr, &(head + &rest));
    }

    pub fn note(&self, text: &str) {
        self.styled(Style::Caution, "note:", &format!(" {text}"));
    }

    pub fn warning(&self, text: &str) {
        self.has_warned.store(true, SeqCst);
        self.styled(Style::Caution, "warning:", &format!(" {text}"));
    }

    /// Whether a warning has been printed since the last call.
    pub fn take_has_warned(&self) -> bool {
        self.has_warned.swap(false, SeqCst)
    }

    pub fn next(&self, text: &str) {
        self.styled(Style::Bold, "next:", &format!(" {text}"));
    }

    /// Prints to standard error what is not part of a report: prompts, slow builds and fatal
    /// errors.
    pub fn notice(&self, text: &str) {
        self.write(true, &escape::lines(text));
    }

    /// Shows a progress line, which the next one replaces. Only a terminal gets it.
    pub fn progress(&self, text: &str) {
        if !self.has_progress {
            return;
        }
        let mut shown = self.progress_shown.lock().expect("printing does not panic");
        if shown.is_none_or(|time| time.elapsed() > PROGRESS_INTERVAL) {
            *shown = Some(Instant::now());
            let _ = write!(io::stderr(), "{ERASE_LINE}{}", crop::start(text.as_bytes(), 76));
        }
    }

    /// Clears the screen. If the output is no terminal, an empty line separates one report from the
    /// next.
    pub fn clear_screen(&self) {
        self.erase_progress();
        let _ = write!(io::stdout(), "{}", if self.is_capable { CLEAR_SCREEN } else { "\n" });
        let _ = io::stdout().flush();
    }

    pub fn erase_progress(&self) {
        if self.progress_shown.lock().expect("printing does not panic").take().is_some() {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }

    fn write(&self, to_stderr: bool, line: &str) {
        self.erase_progress();
        // A reader that has left, as `head` does, changes no verdict.
        let _ = if to_stderr {
            writeln!(io::stderr(), "{line}")
        } else {
            writeln!(io::stdout(), "{line}")
        };
    }
}
