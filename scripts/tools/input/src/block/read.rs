//! Reads an input as the block describes it, or says where it does not match. Nothing else decides
//! what is valid: every generated, enumerated or edited input passes through here.
//!
//! Lines count, but blank lines and runs of spaces do not. An `either` takes its first form that
//! fits, and a repeat without a printed count as many rows as fit. If the rest then fails, the last
//! such choice is revised and the input is read again, within a bound on the work.

use super::Block;
use super::edit::respelt;
use crate::constraints::{Format, SecondSpelling};
use crate::items::distinct::hash_of_tokens;
use crate::items::line;
use crate::passes::{Read, Reader, Reading};
use crate::styles::Purpose;
use crate::values::{ItemId, Mismatch, Value};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

const REREADS: usize = 4;
const MIN_BYTES_REREAD: usize = 1 << 20;

/// What a block has made of the start of an input.
pub struct Start {
    /// Where each named item stands, the first few thousand times. A word `s` is named `len(s)`.
    pub offsets: BTreeMap<String, Vec<usize>>,
    /// Where the rest of the input begins.
    pub end: usize,
}

impl Block {
    /// Reads as much of the input as the block describes. No choice is revised.
    pub fn read_start(&self, input: &[u8], ignores_line_breaks: bool) -> Option<Start> {
        let mut reader = Reader::new(&self.constraints, input, Reading::Sample);
        reader.cursor.ignores_line_breaks = ignores_line_breaks;
        line::read_all(&self.lines, &mut reader).ok()?;
        let mut offsets = BTreeMap::new();
        for (number, sampled) in self.constraints.numbers.iter().zip(reader.sampled) {
            offsets.extend(
                number
                    .name
                    .clone()
                    .map(|name| (name, sampled.iter().map(|sample| sample.1).collect())),
            );
        }
        Some(Start { offsets, end: reader.cursor.next })
    }

    pub fn mismatch(&self, input: &[u8]) -> Option<Mismatch> {
        let tokens = match self.tokens_of(input) {
            Ok(tokens) => tokens,
            Err(mismatch) => return Some(mismatch),
        };
        let mismatch = self.read_whole(&tokens, Reading::Check).err()?;
        match &self.arguments {
            Some(arguments) => Some(
                arguments
                    .tokens_of(input, &self.constraints)
                    .ok()?
                    .mismatch_in_input(input, mismatch),
            ),
            None => Some(mismatch),
        }
    }

    /// Whether the input matches, and its numbers are also spelt as the block spells them. The reader
    /// takes `4` for `0004`, but a solution need not.
    pub fn could_make(&self, input: &[u8]) -> bool {
        let has_formats =
            self.constraints.numbers.iter().any(|number| number.format != Format::default());
        if !has_formats || self.arguments.is_some() {
            return self.mismatch(input).is_none();
        }
        respelt(self, input)
            .is_some_and(|respelt| hash_of_tokens(&respelt) == hash_of_tokens(input))
    }

    pub(super) fn read(&self, input: &[u8]) -> Option<Value> {
        Some(self.read_whole(input, Reading::KeepValues).ok()?.0)
    }

    /// The name and the value of the input's largest size, or else of its largest scalar.
    /// The input may be cut short.
    pub fn largest_number(&self, input: &[u8]) -> Option<(&str, i128)> {
        let mut best = None;
        for (number, value) in self.constraints.numbers.iter().zip(self.largest_values(input)) {
            if let Some(name) = &number.name
                && number.purpose != Purpose::Many
                && !number.is_exact()
            {
                best = best.max(Some((number.is_size(), value, Reverse(name.as_str()))));
            }
        }
        best.map(|(_, value, name)| (name.0, value)).filter(|&(_, value)| value > i128::MIN)
    }

    /// For each number, its largest value as far as the input can be read.
    pub(super) fn largest_values(&self, input: &[u8]) -> Vec<i128> {
        let tokens = self.tokens_of(input).unwrap_or_default();
        let mut reader = Reader::new(&self.constraints, &tokens, Reading::Check);
        let _ = self.read_once(&mut reader);
        reader.largest
    }

    /// The parts of the input that are its tests, if it has exactly this many.
    pub fn tests(&self, input: &[u8], count: usize) -> Option<Vec<Range<usize>>> {
        let tests = self.read_whole(input, Reading::KeepValues).ok()?.1.tests;
        let mut repeats = tests.chunk_by(|a, b| a.0 == b.0);
        let rows = repeats.rfind(|rows| rows.len() == count)?;
        Some(rows.iter().map(|(_, span)| span.clone()).collect())
    }

    /// Whether its first number has a name that a count of tests usually has.
    pub fn has_named_tests(&self) -> bool {
        let name = self.constraints.numbers.first().and_then(|first| first.name.as_deref());
        let name = name.unwrap_or_default().to_lowercase();
        ["t", "tc", "tt"].contains(&&*name) || name.contains("test") || name.contains("case")
    }

    /// Each test as an input of its own, if the input is nothing but tests and perhaps their count.
    pub fn tests_alone(&self, input: &[u8]) -> Option<Vec<Vec<u8>>> {
        let tests = self.read_whole(input, Reading::KeepValues).ok()?.1.tests;
        let ((first_repeat, first), (last_repeat, last)) = (tests.first()?, tests.last()?);
        let head = input[..first.start].trim_ascii();
        let is_counted = head == tests.len().to_string().as_bytes();
        if first_repeat != last_repeat || !(head.is_empty() || is_counted) {
            return None;
        }
        let head: &[u8] = if is_counted { b"1\n" } else { b"" };
        let tail = &input[last.end..];
        let alone = |(_, span): &(ItemId, Range<usize>)| {
            let text = [head, &input[span.clone()], tail].concat();
            self.mismatch(&text).is_none().then_some(text)
        };
        tests.iter().map(alone).collect()
    }

    /// A second spelling is generated once a stored input has it.
    pub fn learn_from_stored(&mut self, input: &[u8]) {
        let Some(spelling) = self.constraints.second_spelling else { return };
        if !spelling.is_stored
            && let Ok(tokens) = self.tokens_of(input)
        {
            let read = self.read_whole(&tokens, Reading::Check);
            let is_stored = read.is_ok_and(|(_, reader)| reader.has_seen_second_spelling);
            self.constraints.second_spelling = Some(SecondSpelling { is_stored, ..spelling });
        }
    }

    pub(super) fn may_be_made(&self, input: &[u8]) -> bool {
        self.read_whole(input, Reading::CheckAsMade).is_ok()
    }

    fn read_once(&self, reader: &mut Reader) -> Read<Value> {
        let value = line::read_all(&self.lines, reader)?;
        if reader.cursor.token().is_some() {
            return Err(reader.mismatch(self.last_line, "the input goes on after the block's end"));
        }
        Ok(value)
    }

    pub(super) fn read_whole<'a>(
        &'a self,
        input: &'a [u8],
        reading: Reading,
    ) -> Result<(Value, Reader<'a>), Mismatch> {
        let mut script = Vec::new();
        let mut furthest = None;
        let mut work = 0;
        loop {
            let mut reader = Reader::new(&self.constraints, input, reading);
            reader.script = script;
            reader.furthest = furthest;
            match self.read_once(&mut reader) {
                Ok(value) => return Ok((value, reader)),
                Err(mismatch) => reader.note(*mismatch),
            }
            work += reader.cursor.last + 64;
            let revised = reader.choices.iter().rposition(|(_, next)| next.is_some());
            let may_read_again = work < REREADS * input.len() + MIN_BYTES_REREAD;
            let last = match revised {
                Some(last) if may_read_again => last,
                _ => return Err(reader.furthest.expect("a mismatch was just noted")),
            };
            script = reader.choices[..last].iter().map(|&(choice, _)| choice).collect();
            script.extend(reader.choices[last].1);
            furthest = reader.furthest;
        }
    }
}
