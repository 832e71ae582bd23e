//! Reads what the Competitive Companion browser extension sends.

use super::NewProblem;
use crate::base::MB;
use crate::cases::NewCase;
use crate::problem::header::values;
use crate::problem::{MAX_MEMORY_LIMIT, MAX_TIME_LIMIT, NamedFiles, Url, pages};
use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use std::time::Duration;

/// One problem as the extension sends it.
pub struct Task {
    pub problem: NewProblem,
    pub samples: Vec<NewCase>,
    /// Whether it uses a file that the header cannot name: one with a pattern, or a path.
    pub has_unnamed_file: bool,
    /// The problems of one contest share an id.
    pub batch_id: String,
    pub batch_size: u64,
}

impl Task {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let json = jzon::parse(&String::from_utf8_lossy(body)).context("the body is not JSON")?;
        Self::from_json(&json)
    }

    /// cph stores a problem in the same form.
    pub fn from_json(json: &JsonValue) -> Result<Self> {
        let title = json["name"].as_str().context("`name` is missing")?;
        let address = json["url"].as_str().unwrap_or_default();
        let own_page = Url::parse(address).and_then(|list| pages::own_page(&list, title));
        let address = own_page.as_deref().unwrap_or(address);
        let url = Url::parse(address);
        let name = match &url {
            Some(url) => {
                pages::problem_name(url).unwrap_or_else(|| pages::fallback_name(url, title))
            }
            None => pages::slug(&format!("problem {title}")),
        };
        let limit = |key: &str, max: u64| {
            json[key].as_f64().map(|value| value as u64).filter(|value| (1..=max).contains(value))
        };
        let named = |stream: &str| match json[stream]["type"].as_str()? {
            "file" => values::file_name(json[stream]["fileName"].as_str()?).ok(),
            _ => None,
        };
        let is_unnamed = |stream: &str| {
            matches!(json[stream]["type"].as_str(), Some("file" | "regex"))
                && named(stream).is_none()
        };
        let problem = NewProblem {
            files: NamedFiles { input: named("input"), output: named("output") },
            name,
            title: Some(title.into()),
            is_interactive: json["interactive"] == true,
            url: url.map(|_| address.into()),
            time_limit: limit("timeLimit", MAX_TIME_LIMIT.as_millis() as u64)
                .map(Duration::from_millis),
            memory_limit: limit("memoryLimit", MAX_MEMORY_LIMIT / MB)
                .map(|megabytes| megabytes * MB),
            ..NewProblem::default()
        };
        let side = |test: &JsonValue, key: &str| Some(text::into_clean(test[key].as_str()?.into()));
        ensure!(json["tests"].is_array(), "`tests` is missing");
        let sample = |test| {
            let input = side(test, "input")?;
            let answer = Some(side(test, "output")?);
            Some(NewCase { name: None, input, answer })
        };
        let samples: Option<_> = json["tests"].members().map(sample).collect();
        Ok(Self {
            problem,
            samples: samples.context("a test lacks its `input` or `output`")?,
            has_unnamed_file: is_unnamed("input") || is_unnamed("output"),
            batch_id: json["batch"]["id"].to_string(),
            batch_size: json["batch"]["size"].as_u64().unwrap_or(1),
        })
    }
}
