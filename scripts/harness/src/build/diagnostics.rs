//! Reads what rustc says in its JSON format.

use crate::base::crop;
use crate::base::units::count;
use jzon::JsonValue;
use std::fmt;

const LINES_SHOWN: usize = 28;
const LINE_WIDTH: usize = 200;

pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    pub rendered: String,
    /// Where in the source it points.
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct Diagnostics {
    pub all: Vec<Diagnostic>,
    pub unused_crates: Vec<String>,
}

/// A source file does not compile. Warnings are left to the editor: on half-written code they would
/// push the error off the screen.
#[derive(Debug)]
pub struct CompileError {
    pub errors: Vec<String>,
    /// What to do about it, where the compiler cannot know.
    pub advice: Vec<String>,
}

impl Diagnostics {
    pub fn parse(stderr: &str) -> Self {
        let mut parsed = Self::default();
        for json in stderr.lines().filter_map(|line| jzon::parse(line).ok()) {
            parsed.unused_crates.extend(super::cargo::texts(&json["unused_extern_names"]));
            parsed.all.extend(Diagnostic::from_json(&json));
        }
        parsed
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.all.iter().filter(|it| it.is_error && !it.message.starts_with("aborting due to"))
    }
}

impl Diagnostic {
    fn from_json(json: &JsonValue) -> Option<Self> {
        let place = json["spans"].members().find(|span| span["is_primary"] == true);
        Some(Self {
            is_error: json["level"] == "error",
            message: json["message"].as_str()?.into(),
            rendered: json["rendered"].as_str()?.into(),
            line: place.and_then(|span| span["line_start"].as_usize()),
        })
    }
}

impl CompileError {
    pub fn new(errors: Vec<String>) -> Self {
        Self { errors, advice: Vec::new() }
    }

    /// Whole errors while they fit on a screen, and whether that is all of them.
    pub fn screenful(&self) -> (Vec<String>, bool) {
        let (mut lines, mut is_whole) = (Vec::new(), true);
        for (index, error) in self.errors.iter().enumerate() {
            let error = error.trim_end();
            if index > 0 && lines.len() + error.lines().count() > LINES_SHOWN {
                lines.push(format!("… and {}", count(self.errors.len() - index, "more error")));
                return (lines, false);
            }
            is_whole &= error.lines().count() <= LINES_SHOWN;
            let shown = error.lines().take(LINES_SHOWN);
            lines.extend(shown.map(|line| crop::start(line.as_bytes(), LINE_WIDTH)));
        }
        (lines, is_whole)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&[self.screenful().0, self.advice.clone()].concat().join("\n"))
    }
}

impl std::error::Error for CompileError {}
