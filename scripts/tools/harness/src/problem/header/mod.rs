//! Reads the settings in the `//!` lines that open a solution.

mod fence;
pub mod near_miss;
pub mod values;

use super::{Judge, NamedFiles, judges};
use anyhow::{Context, Result, ensure};
use fence::Fence;
pub use fence::HeaderLine;
use near_miss::Meaning;
use std::time::Duration;
use text::comparison::Comparison;
use values::{comparison, memory_limit, time_limit, url};

#[derive(Debug, Default, PartialEq)]
pub struct Header {
    pub title: Option<String>,
    pub url: Option<String>,
    pub judge: Option<&'static Judge>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub comparison: Option<Comparison>,
    pub edition: Option<&'static str>,
    pub files: NamedFiles,
    /// The function that the site calls, where the source leaves that unclear.
    pub function: Option<String>,
    pub input_block: Option<Fence>,
    /// The lines that have a setting's key and no value of it, each with what was expected.
    unread: Vec<(usize, String)>,
}

impl Header {
    /// An error starts with `file:line`.
    pub fn parse(source: &str, file: &str) -> Result<Self> {
        let mut lines = header_lines(source);
        let mut header = Self { input_block: fence::take(&mut lines, file)?, ..Self::default() };
        for HeaderLine { number, text, .. } in &lines {
            header.apply(*number, text).with_context(|| format!("{file}:{number}: `{text}`"))?;
        }
        Ok(header)
    }

    fn apply(&mut self, number: usize, line: &str) -> Result<()> {
        if let Some(title) = line.strip_prefix('#') {
            self.title.get_or_insert_with(|| title.trim().into());
            return Ok(()); // A title may say anything.
        }
        let Some((key, value)) = line.split_once([':', '：', '=']) else {
            // A limit without its colon must not pass for prose, or the default would apply unseen.
            let (key, value) = line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
            let is_limit = time_limit(value).is_ok() || memory_limit(value).is_ok();
            return if is_limit { self.set(key, value) } else { Ok(()) };
        };
        let value = value.trim().trim_matches(['*', '`', '"', ' ']);
        let Err(error) = self.set(key, value) else { return Ok(()) };

        match near_miss::of_a_bad_value(key.trim(), value) {
            Meaning::Setting => return Err(error),
            Meaning::Unclear => self.unread.push((number, error.to_string())),
            Meaning::Prose => {}
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key: String = key.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        match key.trim_end_matches("pertest") {
            "url" => set_once(&mut self.url, url(value)?),
            "judge" => set_once(&mut self.judge, judges::by_name(value)?),
            "timelimit" | "시간제한" => set_once(&mut self.time_limit, time_limit(value)?),
            "memorylimit" | "memlimit" | "메모리제한" => {
                set_once(&mut self.memory_limit, memory_limit(value)?)
            }
            "compare" => set_once(&mut self.comparison, comparison(value)?),
            "edition" => set_once(&mut self.edition, values::edition(value)?),
            "inputfile" | "outputfile" if values::is_a_standard_stream(value) => Ok(()),
            "inputfile" => set_once(&mut self.files.input, values::file_name(value)?),
            "outputfile" => set_once(&mut self.files.output, values::file_name(value)?),
            "function" if values::is_an_identifier(value) => {
                set_once(&mut self.function, value.into())
            }
            key => near_miss::ensure_it_is_no_typo(key, value),
        }
    }
}

/// The `//!` lines before the first item, with their numbers. Comments and attributes may
/// intervene.
pub fn header_lines(source: &str) -> Vec<HeaderLine> {
    let mut lines = Vec::new();
    let mut closer = None;
    for (index, whole) in source.lines().enumerate() {
        let line = whole.trim();
        if closer.is_none() {
            if let Some(text) = line.strip_prefix("//!") {
                let text = text.trim();
                let column = whole.trim_end().chars().count() - text.chars().count();
                lines.push(HeaderLine { number: index + 1, column, text: text.into() });
            } else if line.starts_with("/*") {
                closer = Some("*/");
            } else if line.starts_with("#![") {
                closer = Some("]");
            } else if !(line.is_empty() || line.starts_with("//") || line.starts_with("#!")) {
                break;
            }
        }
        closer = closer.filter(|closer| !line.contains(closer));
    }
    lines
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<()> {
    ensure!(
        slot.as_ref().is_none_or(|earlier| *earlier == value),
        "an earlier line gives another value"
    );
    *slot = Some(value);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::units::MB;
    use text::samples::{random_text, saved_another_way};

    fn parse(lines: &str) -> Result<Header> {
        Header::parse(
            &lines.lines().map(|line| format!("//! {line}\n")).collect::<String>(),
            "a.rs",
        )
    }

    #[test]
    fn ordinary_spellings_work() {
        for line in [
            "time-limit: 1500ms",
            "Time limit: 1.5 sec",
            "TIME_LIMIT = 1,500 ms",
            "time limit per test: 1.5 seconds",
            "시간 제한：1.5\u{a0}초 (추가 시간 없음)",
            "- **Time limit:** 1.5s",
            "time-limit 1.5 s",
        ] {
            assert_eq!(
                parse(line).unwrap().time_limit,
                Some(Duration::from_millis(1500)),
                "{line}"
            );
        }
        for line in [
            "memory-limit: 1 GiB",
            "Memory Limit: 1024MB",
            "memory limit: 1,024 megabytes",
            "메모리 제한: 1048576 KB",
        ] {
            assert_eq!(parse(line).unwrap().memory_limit, Some(1024 * MB), "{line}");
        }
    }

    #[test]
    fn prose_sets_nothing() {
        let prose = "Time: O(n)\nMemory: 3 arrays\nThe time limit: generous\nTime limit is 2 s at most\nCompares: two strings\nn = 5 s\n# Judge: a title\nCompare: each pair of neighbours once\nCompare: lines that cross the grid\nJudge: whoever decides the game\nURL: see the statement\nTime limit: generous enough for a search";
        let settings = |header: Header| Header { title: None, unread: Vec::new(), ..header };
        assert_eq!(settings(parse(prose).unwrap()), Header::default());
        assert_eq!(
            Header::parse("fn main() {}\n//! time-limit: x\n", "a.rs").unwrap(),
            Header::default()
        );
    }

    #[test]
    fn a_malformed_value_is_an_error_with_its_line() {
        for line in [
            "time-limit: fast",
            "time-limit: 2",
            "time-limit: 0 s",
            "time-limit: -1 s",
            "time-limit: 1,5 s",
            "time-limit: 1,500 s",
            "time-limit: 99999999999999999999 s",
            "time-limit:",
            "time-limt: 1 s",
            "memory-limit: 2 s",
            "memory-limit: 0 MB",
            "compare: float",
            "compare: float 1e6",
            "compare: float nan",
            "compare: exact",
            "compare: flaot 1e-6",
            "compare: float 1e-6 relative error",
            "compare: tokens ignore cases",
            "time-limit: about two seconds",
            "judge: AtCoder Beginner Contest",
            "judge: atcodr",
            "url: soon",
        ] {
            let error = format!("{:#}", parse(&format!("Title\n{line}")).unwrap_err());
            assert!(error.starts_with("a.rs:2: "), "{error}");
        }
        assert!(parse("time-limit: 1 s\ntime-limit: 2 s").is_err());
    }

    #[test]
    fn lines_in_the_input_block_are_never_settings() {
        let header = parse("```input\njudge: 1..=5, url: 1..=9\ntime_limit: 1..=2 // time limit 1 s\n```\ncompare: tokens").unwrap();
        assert_eq!((header.judge, header.time_limit), (None, None));
        assert!(header.comparison.is_some() && header.input_block.unwrap().lines.len() == 2);
        assert!(
            parse("```input\n1").is_err() && parse("```input\n1\n```\n```input\n2\n```").is_err()
        );
    }

    #[test]
    fn comments_and_attributes_do_not_end_the_header() {
        let source = "// c\n/* a\n b */\n#![allow(\n unused\n)]\n\n  //! time-limit: 1 s\n";
        assert_eq!(Header::parse(source, "a.rs").unwrap().time_limit, Some(Duration::from_secs(1)));
    }

    #[test]
    fn any_header_reads_the_same_however_it_is_saved() {
        let pieces = [
            "\n//! time-limit: ",
            "\n//! memory limit",
            "\n//! compare: float ",
            "\n//! url: ",
            "\n//! judge:",
            "1",
            "0.",
            ",",
            " s",
            "MB",
            "한",
            "İ",
            ":",
            "(",
            "e-",
            "boj.kr/",
            "\n",
        ];
        let mut random = fastrand::Rng::with_seed(6);
        let read = |source: &str| Header::parse(source, "a.rs").map_err(|error| error.to_string());
        for _ in 0..20_000 {
            let source = random_text(&mut random, &pieces);
            let saved = saved_another_way(&mut random, &source);
            let clean = text::into_clean(text::decode(&mut &saved[..], 0).unwrap());
            assert_eq!(read(str::from_utf8(&clean).unwrap()), read(&source));
        }
    }
}
