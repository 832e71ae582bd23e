//! A command's standard streams. Every line of a report passes through here, and is escaped for the
//! terminal.

use super::{TERMINAL_LINE_LIMIT, crop, escape, files};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard};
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

/// Where a command's report goes.
enum Destination {
    Stdout,
    /// For a command whose standard output is its product.
    Stderr,
    /// For work that nobody is watching.
    Memory(Mutex<Recording>),
}

/// The streams of a console in memory.
#[derive(Default)]
pub struct Recording {
    pub input: Vec<u8>,
    pub report: String,
    pub notices: String,
    pub product: Vec<u8>,
}

pub struct Console {
    destination: Destination,
    is_capable: bool,
    has_colour: bool,
    has_progress: bool,
    /// The first word of the progress line and when it was shown, if it is on the screen.
    progress_shown: Mutex<Option<(String, Instant)>>,
}

impl Console {
    pub fn stdout() -> Self {
        Self::new(Destination::Stdout, io::stdout().is_terminal())
    }

    pub fn stderr() -> Self {
        Self::new(Destination::Stderr, io::stderr().is_terminal())
    }

    pub fn in_memory(input: &[u8]) -> Self {
        let recording = Recording { input: input.into(), ..Recording::default() };
        Self::new(Destination::Memory(recording.into()), false)
    }

    fn new(destination: Destination, is_terminal: bool) -> Self {
        let is_capable = is_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self {
            destination,
            is_capable,
            has_colour: is_capable
                && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            has_progress: is_capable && io::stderr().is_terminal(),
            progress_shown: Mutex::new(None),
        }
    }

    /// What has been printed so far, if the console is in memory.
    pub fn recording(&self) -> Option<MutexGuard<'_, Recording>> {
        let Destination::Memory(recording) = &self.destination else { return None };
        Some(recording.lock().expect("printing does not panic"))
    }

    pub fn is_input_typed(&self) -> bool {
        self.recording().is_none() && io::stdin().is_terminal()
    }

    /// Reads standard input as clean text. Only a terminal gets the prompt.
    pub fn read_input(&self, prompt: &str) -> Result<Vec<u8>> {
        if let Some(recording) = self.recording() {
            return files::read_stream(&recording.input[..]);
        }
        if !self.is_input_typed() {
            return files::read_stream(io::stdin());
        }
        self.notice(prompt);
        let text = files::read_stream(io::stdin())?;
        let was_cut =
            text.split(|&byte| byte == b'\n').any(|line| line.len() >= TERMINAL_LINE_LIMIT);
        ensure!(
            !was_cut,
            "the terminal cuts lines at {TERMINAL_LINE_LIMIT} bytes; pipe the text in, or save it as a file"
        );
        Ok(text)
    }

    pub fn is_product_shown(&self) -> bool {
        self.recording().is_none() && io::stdout().is_terminal()
    }

    /// Writes to standard output, as it is, what the command was run for.
    pub fn write_product(&self, product: &[u8]) -> io::Result<()> {
        match self.recording() {
            Some(mut recording) => recording.product.write_all(product),
            None => io::stdout().write_all(product).and_then(|()| io::stdout().flush()),
        }
    }

    pub fn line(&self, text: &str) {
        self.write(&self.destination, &escape::lines(text));
    }

    pub fn styled(&self, style: Style, head: &str, rest: &str) {
        let head = escape::text(head);
        let rest = escape::lines(rest);
        let head =
            if self.has_colour { format!("\x1b[1;{}m{head}\x1b[0m", style as u8) } else { head };
        self.write(&self.destination, &(head + &rest));
    }

    pub fn note(&self, text: &str) {
        self.styled(Style::Caution, "note:", &format!(" {text}"));
    }

    pub fn warning(&self, text: &str) {
        self.styled(Style::Caution, "warning:", &format!(" {text}"));
    }

    pub fn next(&self, text: &str) {
        self.styled(Style::Bold, "next:", &format!(" {text}"));
    }

    /// Prints to standard error what is not part of a report: prompts, slow builds and fatal
    /// errors.
    pub fn notice(&self, text: &str) {
        match self.recording() {
            Some(mut recording) => recording.notices += &format!("{}\n", escape::lines(text)),
            None => self.write(&Destination::Stderr, &escape::lines(text)),
        }
    }

    /// Shows a progress line, which the next one replaces. Only a terminal gets it.
    pub fn progress(&self, text: &str) {
        if !self.has_progress {
            return;
        }
        let mut shown = self.progress_shown.lock().expect("printing does not panic");
        // A count that runs up is shown now and then, and a new activity at once.
        let activity =
            text.trim_start_matches(char::is_numeric).split(' ').next().unwrap_or_default();
        if shown
            .as_ref()
            .is_none_or(|(last, time)| last != activity || time.elapsed() > PROGRESS_INTERVAL)
        {
            *shown = Some((activity.into(), Instant::now()));
            let _ = write!(io::stderr(), "{ERASE_LINE}{}", crop::start(text.as_bytes(), 76));
        }
    }

    /// Clears the screen. If the output is no terminal, an empty line separates one report from the
    /// next.
    pub fn clear_screen(&self) {
        if !self.is_capable {
            return self.line("");
        }
        self.erase_progress();
        let _ = write!(io::stdout(), "{CLEAR_SCREEN}");
        let _ = io::stdout().flush();
    }

    pub fn erase_progress(&self) {
        if self.progress_shown.lock().expect("printing does not panic").take().is_some() {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }

    fn write(&self, destination: &Destination, line: &str) {
        self.erase_progress();
        // A reader that has left, as `head` does, changes no verdict.
        match destination {
            Destination::Stdout => _ = writeln!(io::stdout(), "{line}"),
            Destination::Stderr => _ = writeln!(io::stderr(), "{line}"),
            Destination::Memory(recording) => {
                recording.lock().expect("printing does not panic").report += &format!("{line}\n");
            }
        }
    }
}
