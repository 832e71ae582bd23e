//! Reads what rustc says in its JSON format.

use crate::base::{count, crop};
use jzon::JsonValue;

const LINES_SHOWN: usize = 28;
const LINE_WIDTH: usize = 200;

pub struct Diagnostic {
    pub is_error: bool,
    pub code: Option<String>,
    pub message: String,
    pub rendered: String,
    /// Where in the source it points, and the text there if that is short.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub snippet: Option<String>,
    pub source_line: Option<String>,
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
    pub advice: Option<String>,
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
        self.all.iter().filter(|diagnostic| diagnostic.is_error)
    }
}

impl Diagnostic {
    /// The files that it says are missing, as for a `mod` that is not written yet.
    pub fn missing_files(&self) -> Vec<&str> {
        let (said, quote) = match self.rendered.split_once("create file ") {
            Some((_, rest)) => (rest.lines().next().unwrap_or_default(), '"'),
            None => (self.message.strip_prefix("couldn't read ").unwrap_or_default(), '`'),
        };
        said.split(quote).skip(1).step_by(2).collect()
    }

    fn from_json(json: &JsonValue) -> Option<Self> {
        const MAX_SNIPPET_CHARS: usize = 40;
        let mut place = json["spans"].members().find(|span| span["is_primary"] == true);
        // In a macro of another file, the call is what the user can change.
        while let Some(span) = place.filter(|span| span["expansion"]["span"].is_object()) {
            place = Some(&span["expansion"]["span"]);
        }
        let snippet = |span: &JsonValue| {
            let line = &span["text"][0];
            let start = line["highlight_start"].as_usize()?;
            let end = line["highlight_end"].as_usize()?;
            let is_short =
                span["text"].len() == 1 && (1..=MAX_SNIPPET_CHARS).contains(&(end - start));
            let text = line["text"].as_str()?;
            is_short.then(|| text.chars().take(end - 1).skip(start - 1).collect())
        };
        let message = json["message"].as_str()?;
        Some(Self {
            is_error: json["level"] == "error" && !message.starts_with("aborting due to"),
            code: json["code"]["code"].as_str().map(String::from),
            message: message.into(),
            rendered: json["rendered"].as_str()?.into(),
            file: place.and_then(|span| span["file_name"].as_str()).map(String::from),
            line: place.and_then(|span| span["line_start"].as_usize()),
            snippet: place.and_then(snippet),
            source_line: place
                .and_then(|span| Some(span["text"][0]["text"].as_str()?.trim().into())),
        })
    }
}

impl CompileError {
    pub fn new(errors: Vec<String>) -> Self {
        Self { errors, advice: None }
    }

    /// Returns as many whole errors as fit on a screen, and whether those are all of them.
    pub fn screenful(&self) -> (Vec<String>, bool) {
        let mut lines = Vec::new();
        let mut is_whole = true;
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
