//! Finds each line that is almost a setting, so that a default never applies unseen. One that is
//! clearly meant as a setting is an error. Any other gets a warning, and is not taken at its word,
//! because prose may speak of another problem's limit.

use super::{fence, values};
use crate::base::names;
use crate::problem::{Header, Judge, judges};
use anyhow::{Result, ensure};

struct Setting {
    key: &'static str,
    /// What comments call it, in lower case and with `-` and `_` as spaces.
    names: &'static [&'static str],
    is_set: fn(&Header) -> bool,
    /// The value that a text starts with, or states.
    value_in: fn(&str) -> Option<String>,
}

const SETTINGS: [Setting; 4] = [
    Setting {
        key: "time-limit",
        names: &["time limit", "timelimit", "시간 제한", "시간제한", "時間制限"],
        is_set: |header| header.time_limit.is_some(),
        value_in: |text| {
            first_quantity(text).filter(|quantity| values::time_limit(quantity).is_ok())
        },
    },
    Setting {
        key: "memory-limit",
        names: &["memory limit", "memorylimit", "mem limit", "메모리 제한", "メモリ制限"],
        is_set: |header| header.memory_limit.is_some(),
        value_in: |text| {
            first_quantity(text).filter(|quantity| values::memory_limit(quantity).is_ok())
        },
    },
    Setting {
        key: "compare",
        names: &["compare:"],
        is_set: |header| header.comparison.is_some(),
        value_in: |text| {
            let mut rules = text.split_whitespace().map(|word| format!("float {word}"));
            rules.find(|rule| rule != "float 0" && values::comparison(rule).is_ok())
        },
    },
    Setting {
        key: "judge",
        names: &["judge:"],
        is_set: |header| header.judge.is_some() || header.url.is_some(),
        value_in: |text| {
            let word = text.split_whitespace().next()?;
            judges::by_name(word).is_ok_and(Judge::is_known).then(|| word.into())
        },
    },
];

/// What a header line is that has a setting's key, and no value of it.
pub enum Meaning {
    Setting,
    Unclear,
    Prose,
}

pub fn of_a_bad_value(key: &str, value: &str) -> Meaning {
    let is_limit = key.to_lowercase().contains("limit");
    let first_word = value.split(' ').next().unwrap_or_default();
    let is_attempt = !values::is_sentence(value)
        || ["input-file", "output-file"].contains(&key)
        || (is_limit && values::mentions_a_unit(value))
        || judges::by_name(first_word).is_ok_and(Judge::is_known);
    // A contest has editions too, and with a capital, `Compare:` may start a sentence.
    if is_attempt && !key.eq_ignore_ascii_case("edition") {
        Meaning::Setting
    } else if is_limit || key.starts_with(char::is_lowercase) {
        Meaning::Unclear
    } else {
        Meaning::Prose
    }
}

/// It takes a near key and a value that fits to tell a misspelt key from prose.
pub fn ensure_it_is_no_typo(key: &str, value: &str) -> Result<()> {
    let is_a_file = value.contains('.') && values::file_name(value).is_ok();
    for (meant, fits) in [
        ("time-limit", values::time_limit(value).is_ok()),
        ("memory-limit", values::memory_limit(value).is_ok()),
        ("compare", values::comparison(value).is_ok()),
        ("input-file", is_a_file),
        ("output-file", is_a_file),
    ] {
        ensure!(
            !(fits && names::is_typo_of(key, &meant.replace('-', ""))),
            "did you mean `{meant}`?"
        );
    }
    Ok(())
}

/// For a setting that the header lacks, any comment counts that has its name and then a value.
pub fn warnings(header: &Header, source: &str, file: &str) -> Vec<String> {
    let mut comments = comments(source);
    if let Some(block) = &header.input_block {
        comments.retain(|&(number, _)| block.lines.iter().all(|line| line.number != number));
    }
    let mut warnings = Vec::new();
    for (line, cause) in &header.unread {
        warnings.push(format!("{file}:{line} is not read as a setting; {cause}"));
        comments.retain(|(number, _)| number != line);
    }
    for setting in SETTINGS.iter().filter(|setting| !(setting.is_set)(header)) {
        if let Some((line, value)) = setting.stated_in(&comments) {
            let key = setting.key;
            warnings.push(format!(
                "{file}:{line} is not read as a setting; write `//! {key}: {value}`"
            ));
        }
    }
    let fence = comments.iter().find(|(_, text)| fence::nearly_opens_a_block(text));
    if let Some((line, _)) = fence
        && header.input_block.is_none()
    {
        warnings.push(format!(
            "{file}:{line} is not read as an input block; write //! ```input among the `//!` lines that open the file"
        ));
    }
    warnings
}

impl Setting {
    /// The value may be on the next line.
    fn stated_in(&self, comments: &[(usize, &str)]) -> Option<(usize, String)> {
        comments.iter().enumerate().find_map(|(index, &(line, text))| {
            let plain = text.to_ascii_lowercase().replace(['-', '_'], " ");
            let name_end =
                self.names.iter().find_map(|name| Some(plain.find(name)? + name.len()))?;
            let next_line = comments.get(index + 1).map_or("", |&(_, text)| text);
            Some((line, (self.value_in)(&format!("{} {next_line}", &text[name_end..]))?))
        })
    }
}

/// The first number, and the word after it.
fn first_quantity(text: &str) -> Option<String> {
    let text = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let unit =
        text.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c)).trim_start();
    let rest = unit.trim_start_matches(char::is_alphabetic);
    Some(text[..text.len() - rest.len()].into())
}

/// The lines that hold only a comment, with their numbers.
fn comments(source: &str) -> Vec<(usize, &str)> {
    let mut comments = Vec::new();
    let mut is_in_block = false;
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
        let warnings = warnings(&Header::parse(source, "a.rs").unwrap(), source, "a.rs");
        warnings.iter().map(|warning| warning.split('`').nth(1).unwrap().into()).collect()
    }

    #[test]
    fn a_limit_in_another_form_gets_its_spelling() {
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
    fn a_key_with_a_value_that_is_not_read_gets_a_warning_with_an_example() {
        for (source, example) in [
            ("//! edition: 2012", "2021"),
            ("//! memory-limit: half a gig", "`256 MB`"),
            ("//! Time limit: generous enough", "`2 s`"),
            ("//! compare: absolute error 1e-6", "`float 1e-6`"),
            ("//! Compare: absolute error 1e-9", "`//! compare: float 1e-9`"),
            ("//! judge: the one at school", "atcoder"),
        ] {
            let warnings = warnings(&Header::parse(source, "a.rs").unwrap(), source, "a.rs");
            assert!(warnings.len() == 1 && warnings[0].contains(example), "{warnings:?}");
        }
        assert!(
            advice("//! Edition: winter\n//! Compare: each pair once\n// compare: both ends")
                .is_empty()
        );
    }

    #[test]
    fn prose_and_a_limit_that_is_set_get_no_warning() {
        assert!(
            advice("// The time limit is tight for n = 5.\nlet time_limit = \"1 s\";").is_empty()
        );
        assert!(
            advice("//! time-limit: 1 s\n// A time limit of 9 s would allow a search.").is_empty()
        );
    }
}
