//! The work that goes through every byte of a case: cleaning, searching, hashing and comparing.
//!
//! It is a crate of its own so that it can be optimised while the harness, which the first run
//! waits for, is not.

mod clean;
pub mod compare;
pub mod comparison;
#[cfg(any(test, feature = "samples"))]
pub mod samples;
pub mod value;

pub use clean::{decode, into_clean};

use std::hash::BuildHasher;

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b'\x0B' | b'\x0C')
}

pub fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// A place in a text, counted from 1.
pub struct Position {
    pub line: usize,
    pub token: usize,
}

pub fn position(text: &[u8], offset: usize) -> Position {
    let before = &text[line_start(text, offset)..offset];
    let finished_tokens =
        before.windows(2).filter(|pair| !is_separator(pair[0]) && is_separator(pair[1])).count();
    Position { line: line_breaks(&text[..offset]) + 1, token: finished_tokens + 1 }
}

pub fn line_start(text: &[u8], offset: usize) -> usize {
    memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1)
}

pub fn line_end(text: &[u8], offset: usize) -> usize {
    memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |len| offset + len)
}

pub fn find(text: &[u8], phrase: &str) -> Option<usize> {
    memchr::memmem::find(text, phrase.as_bytes())
}

pub fn find_last(text: &[u8], phrase: &str) -> Option<usize> {
    memchr::memmem::rfind(text, phrase.as_bytes())
}

pub fn contains(text: &[u8], phrase: &str) -> bool {
    find(text, phrase).is_some()
}

/// Whether a line ends in CR alone, which compilers do not take for a line's end.
pub fn has_bare_cr(text: &[u8]) -> bool {
    memchr::memchr_iter(b'\r', text).any(|at| text.get(at + 1) != Some(&b'\n'))
}

/// Every line but the first gets the label before it.
pub fn append_with_label_between_lines(to: &mut Vec<u8>, text: &[u8], label: &[u8]) {
    let mut start = 0;
    for line_break in memchr::memchr_iter(b'\n', text).filter(|&at| at + 1 < text.len()) {
        to.extend_from_slice(&text[start..=line_break]);
        to.extend_from_slice(label);
        start = line_break + 1;
    }
    to.extend_from_slice(&text[start..]);
}

/// The different characters that a text has, in order and without whitespace.
pub fn letters(text: &str) -> Vec<char> {
    let mut letters = std::collections::BTreeSet::new();
    letters.extend(text.chars().filter(|letter| !letter.is_whitespace()));
    letters.into_iter().collect()
}

/// Six hexadecimal digits, for the name of a file with this content.
pub fn short_hash(text: &[u8]) -> String {
    format!("{:06x}", hash(text) >> 40)
}

pub fn hash(text: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(text)
}

/// The least and the greatest of the tokens that are whole numbers, leaving out -1.
pub fn number_span(text: &[u8]) -> Option<(i128, i128)> {
    let tokens = text.split(|&byte| is_separator(byte));
    let numbers = tokens.filter_map(|token| str::from_utf8(token).ok()?.parse::<i128>().ok());
    let spans = numbers.filter(|&number| number != -1).map(|number| (number, number));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The first token such as `-0` or `-0.00`.
pub fn negative_zero(text: &[u8]) -> Option<&[u8]> {
    let is_zero = |rest: &[u8]| rest.iter().all(|byte| b"0.".contains(byte));
    text.split(|&byte| is_separator(byte))
        .find(|token| token.strip_prefix(b"-0").is_some_and(is_zero))
}

/// How many tokens a text has, and the largest of them as a number. Each letter of a word counts as
/// a token. Of a long text, only the start is looked at.
pub fn bulk(text: &[u8]) -> (f64, f64) {
    const LOOKED_AT: usize = 16 * 1024;
    let start = &text[..text.len().min(LOOKED_AT)];
    let mut tokens = 0.0;
    let mut largest = 1f64;
    // The commas and brackets are those of a function's arguments.
    let is_boundary = |byte: &u8| is_separator(*byte) || b",[]".contains(byte);
    for token in start.split(is_boundary).filter(|token| !token.is_empty()) {
        let number = str::from_utf8(token).ok().and_then(|token| token.parse::<i128>().ok());
        largest = largest.max(number.unwrap_or(0).unsigned_abs() as f64);
        tokens += if number.is_some() { 1.0 } else { token.len() as f64 };
    }
    (tokens * text.len() as f64 / start.len().max(1) as f64, largest)
}
