//! The keys of the watch, each of which runs one of the scripts.

use super::Report;
use crate::process::Script;
use std::sync::atomic::Ordering::SeqCst;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Copy,
    Force,
    Stress,
    Add,
    AddGuessed,
    Block,
    Brute,
    Checker,
}

impl Key {
    pub const ALL: [Self; 8] = [
        Self::Copy,
        Self::Force,
        Self::Stress,
        Self::Add,
        Self::AddGuessed,
        Self::Block,
        Self::Brute,
        Self::Checker,
    ];

    pub fn letter(self) -> char {
        match self {
            Self::Copy => 'c',
            Self::Force => 'f',
            Self::Stress => 's',
            Self::Add => 'a',
            Self::AddGuessed => 'g',
            Self::Block => 'i',
            Self::Brute => 'b',
            Self::Checker => 'k',
        }
    }

    pub fn script(self) -> Script {
        match self {
            Self::Copy | Self::Force => Script::Copy,
            Self::Stress => Script::Stress,
            Self::Add | Self::AddGuessed => Script::Add,
            Self::Block | Self::Brute | Self::Checker => Script::New,
        }
    }

    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Copy | Self::Stress | Self::Add => &[],
            Self::Force => &["--force"],
            Self::AddGuessed => &["--guessed"],
            Self::Block => &["--block"],
            Self::Brute => &["--brute"],
            Self::Checker => &["--checker"],
        }
    }

    /// None for a key that is named only when it is of use.
    fn label(self) -> Option<&'static str> {
        match self {
            Self::Copy => Some("copy"),
            Self::Force => Some("force"),
            Self::Stress => Some("stress"),
            Self::Add => Some("add a case"),
            Self::AddGuessed => None,
            Self::Block => Some("block"),
            Self::Brute => Some("brute"),
            Self::Checker => Some("checker"),
        }
    }
}

/// The last lines of a round.
pub fn show_watching(report: &Report, subject: &str, port: Option<u16>) {
    let port = port.map_or(String::new(), |port| format!(", listening on 127.0.0.1:{port}"));
    if !report.has_keys.load(SeqCst) {
        return report.line(&format!("watching {subject}{port}; Ctrl-C stops"));
    }
    let keys: String = Key::ALL
        .iter()
        .filter_map(|key| Some(format!("{} {}  ", key.letter(), key.label()?)))
        .collect();
    report.line(&format!("watching {subject}{port}\n{keys}q quit"));
}
