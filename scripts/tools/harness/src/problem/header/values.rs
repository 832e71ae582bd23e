//! The values that settings take.

use crate::base::{MB, names};
use crate::problem::{MAX_MEMORY_LIMIT, MAX_TIME_LIMIT, Url};
use anyhow::{Context, Result, bail, ensure};
use std::time::Duration;
use text::comparison::{AnyCase, Comparison, Order, Spacing, TokenRule, Tolerance, ValueRule};

const MAX_FILE_NAME_LEN: usize = 200;
const TIME_UNITS: &[(&[&str], f64)] = &[
    (&["ms", "msec", "millis", "millisecond", "milliseconds"], 0.001),
    (&["s", "sec", "secs", "second", "seconds", "초", "秒"], 1.0),
    (&["min", "minute", "minutes"], 60.0),
];
const MEMORY_UNITS: &[(&[&str], f64)] = &[
    (&["k", "kb", "kib", "kilobyte", "kilobytes"], 1.0 / 1024.0),
    (&["m", "mb", "mib", "megabyte", "megabytes", "mebibytes"], 1.0),
    (&["g", "gb", "gib", "gigabyte", "gigabytes"], 1024.0),
];

pub fn url(value: &str) -> Result<String> {
    let address = value.split_whitespace().next().unwrap_or("").trim_matches(['<', '>']);
    ensure!(Url::parse(address).is_some(), "expected a web address");
    Ok(address.into())
}

/// A run has a folder of its own, and no name may lead out of it.
pub fn file_name(value: &str) -> Result<String> {
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    ensure!(
        (1..=MAX_FILE_NAME_LEN).contains(&value.len())
            && value.chars().all(is_plain)
            && !value.starts_with('.'),
        "expected a plain file name such as `input.txt`, of letters, digits, `.`, `_` and `-`"
    );
    Ok(value.into())
}

/// Statements say `Input file: standard input`.
pub fn is_a_standard_stream(value: &str) -> bool {
    ["stdin", "stdout", "standard input", "standard output"].contains(&&*value.to_lowercase())
}

pub fn is_an_identifier(value: &str) -> bool {
    !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || c == '_')
}

pub fn edition(value: &str) -> Result<&'static str> {
    ["2018", "2021", "2024"]
        .into_iter()
        .find(|&year| year == value)
        .context("expected 2018, 2021 or 2024")
}

pub fn time_limit(value: &str) -> Result<Duration> {
    let seconds = quantity(value, TIME_UNITS)
        .context("expected a time with its unit, such as `2 s` or `500 ms`")?;
    ensure!(
        (0.001..=MAX_TIME_LIMIT.as_secs_f64()).contains(&seconds),
        "a time limit goes from 1 ms to 1 hour"
    );
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub fn memory_limit(value: &str) -> Result<u64> {
    let megabytes = quantity(value, MEMORY_UNITS)
        .context("expected a size with its unit, such as `256 MB` or `1 GiB`")?;
    let bytes = (megabytes * MB as f64) as u64;
    ensure!((MB..=MAX_MEMORY_LIMIT).contains(&bytes), "a memory limit goes from 1 MB to 64 GB");
    Ok(bytes)
}

/// A number, its unit, and perhaps a remark in brackets such as BOJ's `(추가 시간 없음)`.
fn quantity(value: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let value = value.split('(').next()?.to_lowercase();
    let (number, unit) =
        value.split_at(value.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')?);
    let (_, scale) =
        units.iter().find(|(names, _)| names.contains(&unit.trim().trim_end_matches('.')))?;
    // A comma may group thousands. In `1,5 s` or `1,500 s` it is more likely a decimal point.
    let groups_thousands = units != TIME_UNITS || *scale < 1.0;
    if number.split(',').skip(1).any(|group| group.len() != 3 || !groups_thousands) {
        return None;
    }
    Some(number.replace(',', "").parse::<f64>().ok()? * scale)
}

pub fn comparison(value: &str) -> Result<Comparison> {
    let value = value
        .to_lowercase()
        .replace("ignore case", "ignore-case")
        .replace("any order", "any-order")
        .replace('_', "-");
    let mut words: Vec<_> = value.split_whitespace().collect();
    let ignore_case = words.pop_if(|word| *word == "ignore-case").is_some();
    let rule = match words[..] {
        ["lines"] if !ignore_case => return Ok(Comparison::Lines),
        ["any-order"] if !ignore_case => return Ok(in_any_order(Order::AnyOuter)),
        ["any-order", "nested"] if !ignore_case => return Ok(in_any_order(Order::AnyNested)),
        ["any-order", ..] => {
            bail!("expected `any-order`, or `any-order nested` for the inner lists too")
        }
        ["tokens"] => TokenRule::PLAIN,
        ["line-tokens"] => TokenRule { spacing: Spacing::LineBreaks, ..TokenRule::PLAIN },
        [mode @ ("float" | "float-absolute" | "float-relative"), tolerance] => {
            let tolerance: f64 =
                tolerance.parse().ok().context("expected a tolerance such as 1e-6")?;
            ensure!(
                (0.0..1.0).contains(&tolerance),
                "a tolerance is at least 0 and below 1, such as 1e-6"
            );
            let absolute = if mode == "float-relative" { 0.0 } else { tolerance };
            let relative = if mode == "float-absolute" { 0.0 } else { tolerance };
            TokenRule { tolerance: Some(Tolerance { absolute, relative }), ..TokenRule::PLAIN }
        }
        _ => {
            bail!("expected `lines`, `line-tokens`, `tokens`, `tokens ignore-case` or `float 1e-6`")
        }
    };
    let any_case = if ignore_case { AnyCase::Everything } else { AnyCase::Nothing };
    Ok(Comparison::Tokens(TokenRule { any_case, ..rule }))
}

fn in_any_order(order: Order) -> Comparison {
    Comparison::Values(ValueRule { order, ..ValueRule::DEFAULT })
}

/// Whether a value that does not parse is a sentence, as in `Compare: each pair once`, and not an
/// attempt at a setting. An attempt is short, or has a number or an address early on.
pub fn is_sentence(value: &str) -> bool {
    const MODES: [&str; 5] = ["any-order", "lines", "line-tokens", "tokens", "float"];
    let value = value.to_lowercase();
    let words: Vec<_> = value.split_whitespace().collect();
    let is_mode =
        |word: &str| MODES.iter().any(|&mode| word == mode || names::is_typo_of(word, mode));
    let is_data =
        |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) || word.contains("://");
    match words[..] {
        [] | [_] => false,
        [first, ..] if is_mode(first) && words.len() <= 3 => false,
        [first, second, ..] => !is_data(first) && !is_data(second),
    }
}

pub fn mentions_a_unit(value: &str) -> bool {
    let is_unit =
        |word| TIME_UNITS.iter().chain(MEMORY_UNITS).any(|(names, _)| names.contains(&word));
    value.to_lowercase().split_whitespace().any(is_unit)
}
