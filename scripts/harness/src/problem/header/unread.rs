//! Finds comments that state a setting in a form that is not read, so that a default never applies
//! unseen. They are not taken at their word, because prose may speak of another problem's limit.

use super::{Header, fence, values};
use crate::problem::judges::{self, Judge};

/// How much of what follows a key, on its line and the next, may hold the value.
const WORDS_AFTER_KEY: usize = 8;

struct Setting {
    key: &'static str,
    /// In lower case, with `-` and `_` as spaces.
    spellings: &'static [&'static str],
    is_set: bool,
    is_value: fn(&str) -> bool,
}

pub fn warnings(header: &Header, source: &str, file: &str) -> Vec<String> {
    let settings = [
        Setting {
            key: "time-limit",
            spellings: &["time limit", "timelimit", "시간 제한", "시간제한", "時間制限"],
            is_set: header.time_limit.is_some(),
            is_value: |text| values::time_limit(text).is_ok(),
        },
        Setting {
            key: "memory-limit",
            spellings: &["memory limit", "memorylimit", "mem limit", "메모리 제한", "メモリ制限"],
            is_set: header.memory_limit.is_some(),
            is_value: |text| values::memory_limit(text).is_ok(),
        },
        Setting {
            key: "compare",
            spellings: &["compare:"],
            is_set: header.comparison.is_some(),
            is_value: |text| text.starts_with("float") && values::comparison(text).is_ok(),
        },
        Setting {
            key: "judge",
            spellings: &["judge:"],
            is_set: header.judge.is_some() || header.url.is_some(),
            is_value: |text| judges::by_name(text).is_ok_and(Judge::is_known),
        },
    ];
    let mut comments = comments(source);
    if let Some(block) = &header.input_block {
        comments.retain(|&(number, _)| block.lines.iter().all(|line| line.number != number));
    }
    let unread_block = comments
        .iter()
        .find(|(_, text)| header.input_block.is_none() && fence::opens_a_block(text));
    let unread_block = unread_block.map(|(line, _)| format!("{file}:{line} is not read as an input block; write it in the `//!` lines that open the file"));
    let warning = |setting: &Setting| {
        let (line, value) = setting.find_in(&comments)?;
        Some(format!(
            "{file}:{line} is not read as a setting; write `//! {}: {value}`",
            setting.key
        ))
    };
    settings
        .iter()
        .filter(|setting| !setting.is_set)
        .filter_map(warning)
        .chain(unread_block)
        .collect()
}

impl Setting {
    fn find_in(&self, comments: &[(usize, &str)]) -> Option<(usize, String)> {
        comments.iter().enumerate().find_map(|(index, &(line, text))| {
            let plain = text.to_ascii_lowercase().replace(['-', '_'], " ");
            let key_end = |spelling: &&str| Some(plain.find(spelling)? + spelling.len());
            let rest = &text[self.spellings.iter().find_map(key_end)?..];
            let next_line = comments.get(index + 1).map_or("", |&(_, text)| text);
            Some((line, self.first_value(&format!("{rest} {next_line}"))?))
        })
    }

    /// A value is one word or two.
    fn first_value(&self, text: &str) -> Option<String> {
        let words = text.split(|c: char| c.is_whitespace() || ":：=/|*".contains(c));
        let words = words.map(|word| word.trim_end_matches([',', ';', '.', ')']));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(WORDS_AFTER_KEY).collect();
        let ends = |start: usize| [(start + 2).min(words.len()), start + 1].map(|end| start..end);
        let mut candidates = (0..words.len()).flat_map(ends).map(|range| words[range].join(" "));
        candidates.find(|candidate| (self.is_value)(candidate))
    }
}

/// The lines that hold only a comment, with their numbers.
fn comments(source: &str) -> Vec<(usize, &str)> {
    let (mut comments, mut is_in_block) = (Vec::new(), false);
    for (index, line) in source.lines().map(str::trim).enumerate() {
        is_in_block |= line.starts_with("/*");
        if is_in_block || line.starts_with("//") {
            comments.push((index + 1, line.trim_start_matches(['/', '!', '*'])));
        }
        is_in_block &= !line.contains("*/");
    }
    comments
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(source: &str) -> Vec<String> {
        let warnings = Header::parse(source, "a.rs").unwrap().warnings;
        warnings.iter().map(|warning| warning.split('`').nth(1).unwrap().into()).collect()
    }

    #[test]
    fn a_limit_in_another_form_draws_its_spelling() {
        for (source, value) in [
            ("// time-limit: 1 s", "1 s"),
            ("use std::io;\n/// time-limit: 1s\nfn main() {}", "1s"),
            ("//! CPU Time limit: 1 second", "1 second"),
            ("//! time limit per test\n//! 1 second", "1 second"),
            ("/*\n Time Limit: 1.5 sec.\n*/", "1.5 sec"),
            ("//! Time limit is 500 ms at most", "500 ms"),
        ] {
            assert_eq!(advice(source), [format!("//! time-limit: {value}")], "{source}");
        }
        assert_eq!(
            advice("//! Time limit 1 s, memory limit 64 MB"),
            ["//! time-limit: 1 s", "//! memory-limit: 64 MB"]
        );
        assert_eq!(
            advice("// compare: float 1e-6\n// judge: boj"),
            ["//! compare: float 1e-6", "//! judge: boj"]
        );
    }

    #[test]
    fn prose_and_a_limit_that_is_set_draw_nothing() {
        assert!(
            advice("// The time limit is tight for n = 5.\nlet time_limit = \"1 s\";").is_empty()
        );
        assert!(
            advice("//! time-limit: 1 s\n// A time limit of 9 s would allow a search.").is_empty()
        );
    }
}
