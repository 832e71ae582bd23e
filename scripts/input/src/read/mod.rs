//! Reads an input as the block describes it, or says where it breaks the block. This is the one
//! judge of validity: whatever is drawn, listed or edited passes through it.
//!
//! Lines count, but blank lines and runs of spaces do not. An `either` takes its first form that
//! fits, and a repeat without a printed count as many rows as fit. If the rest then fails, the last
//! such choice is revised and the input is read again, within a bound on the work.

mod cursor;

use crate::Place;
use crate::expr::{Expr, Values};
use crate::kinds::{AcrossRows, line};
use crate::plan::Role;
use crate::syntax::{Block, ItemId};
use crate::value::Value;
use cursor::Cursor;
use std::cmp::Reverse;
use std::ops::Range;

const REREADS: usize = 4;
const MIN_BYTES_REREAD: usize = 1 << 20;
const MAX_QUOTED_CHARS: usize = 24;

/// Where an input breaks the block.
#[derive(Clone, Debug)]
pub struct Misfit {
    pub place: Place,
    /// In the input.
    pub offset: usize,
    pub cause: String,
}

pub type Read<T = ()> = Result<T, Box<Misfit>>;

pub struct Reader<'a> {
    pub block: &'a Block,
    pub cursor: Cursor<'a>,
    pub values: Values,
    /// Without this it only checks, in next to no memory.
    pub keeps_values: bool,
    /// The largest value that each number has had, outside plain arrays.
    pub largest: Vec<i128>,
    entries: Vec<Entry>,
    /// The rows of the outermost repeats.
    tests: Vec<(ItemId, Range<usize>)>,
    /// Each choice so far, with the one to try in its place if there is one.
    choices: Vec<(usize, Option<usize>)>,
    /// The choices to begin with.
    script: Vec<usize>,
    furthest: Option<Misfit>,
}

/// What an item logs in one row, to be checked against its other rows.
pub struct Entry {
    item: ItemId,
    pub key: (i128, i128),
    offset: usize,
}

struct Whole {
    value: Value,
    tests: Vec<(ItemId, Range<usize>)>,
}

impl Block {
    pub fn misfit(&self, input: &[u8]) -> Option<Misfit> {
        self.read_whole(input, false).err()
    }

    pub(crate) fn read(&self, input: &[u8]) -> Option<Value> {
        Some(self.read_whole(input, true).ok()?.value)
    }

    /// The name and the value of the input's largest size, or else of its largest lone number.
    /// The input may be cut short.
    pub fn largest_number(&self, input: &[u8]) -> Option<(&str, i128)> {
        let mut reader = Reader::new(self, input, false);
        let _ = reader.whole();
        let mut best = None;
        for (number, value) in self.numbers.iter().zip(reader.largest) {
            if let Some(name) = &number.name
                && number.role != Role::Many
                && !number.is_exact()
            {
                best = best.max(Some((number.is_size(), value, Reverse(name.as_str()))));
            }
        }
        best.map(|(_, value, name)| (name.0, value)).filter(|&(_, value)| value > i128::MIN)
    }

    /// The parts of the input that are its tests, if it has exactly this many.
    pub fn tests(&self, input: &[u8], count: usize) -> Option<Vec<Range<usize>>> {
        let tests = self.read_whole(input, true).ok()?.tests;
        let mut repeats = tests.chunk_by(|a, b| a.0 == b.0);
        let rows = repeats.rfind(|rows| rows.len() == count)?;
        Some(rows.iter().map(|(_, span)| span.clone()).collect())
    }

    /// Whether its first number has a name that a count of tests usually has.
    pub fn has_named_tests(&self) -> bool {
        let name = self.numbers.first().and_then(|first| first.name.as_deref());
        let name = name.unwrap_or_default().to_lowercase();
        ["t", "tc", "tt"].contains(&&*name) || name.contains("test") || name.contains("case")
    }

    /// Each test as an input of its own, if the input is nothing but tests and perhaps their count.
    pub fn tests_alone(&self, input: &[u8]) -> Option<Vec<Vec<u8>>> {
        let tests = self.read_whole(input, true).ok()?.tests;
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
            self.misfit(&text).is_none().then_some(text)
        };
        tests.iter().map(alone).collect()
    }

    fn read_whole(&self, input: &[u8], keeps_values: bool) -> Result<Whole, Misfit> {
        let mut script = Vec::new();
        let mut furthest = None;
        let mut work = 0;
        loop {
            let mut reader = Reader { script, furthest, ..Reader::new(self, input, keeps_values) };
            match reader.whole() {
                Ok(value) => {
                    return Ok(Whole { value, tests: reader.tests });
                }
                Err(misfit) => reader.note(*misfit),
            }
            work += reader.cursor.offset() + 64;
            let revised = reader.choices.iter().rposition(|(_, next)| next.is_some());
            let Some(last) = revised.filter(|_| work < REREADS * input.len() + MIN_BYTES_REREAD)
            else {
                return Err(reader.furthest.expect("a misfit was just noted"));
            };
            script = reader.choices[..last].iter().map(|&(choice, _)| choice).collect();
            script.extend(reader.choices[last].1);
            furthest = reader.furthest;
        }
    }
}

impl<'a> Reader<'a> {
    fn new(block: &'a Block, input: &'a [u8], keeps_values: bool) -> Self {
        Self {
            block,
            cursor: Cursor::new(input),
            values: block.blank_values(),
            keeps_values,
            largest: vec![i128::MIN; block.numbers.len()],
            entries: Vec::new(),
            tests: Vec::new(),
            choices: Vec::new(),
            script: Vec::new(),
            furthest: None,
        }
    }

    fn whole(&mut self) -> Read<Value> {
        let value = line::read_all(&self.block.lines, self)?;
        if self.cursor.token().is_some() {
            return Err(
                self.misfit(self.block.last_line, "the input goes on after the block's end")
            );
        }
        Ok(value)
    }

    pub fn token(&mut self, place: Place) -> Read<&'a [u8]> {
        self.cursor.token().ok_or_else(|| {
            let what = if self.cursor.is_at_end() { "input" } else { "line" };
            self.misfit(place, &format!("the {what} ends before this item"))
        })
    }

    #[inline]
    pub fn value(&self, expr: &Expr, place: Place) -> Read<i128> {
        expr.value(&self.values).map_err(|cause| self.misfit(place, cause))
    }

    /// At the token that was taken last.
    pub fn misfit(&self, place: Place, cause: &str) -> Box<Misfit> {
        Box::new(Misfit { place, offset: self.cursor.offset(), cause: cause.into() })
    }

    pub fn log(&mut self, item: ItemId, first: i128, second: i128) {
        self.entries.push(Entry { item, key: (first, second), offset: self.cursor.offset() });
    }

    pub fn entries_logged(&self) -> usize {
        self.entries.len()
    }

    /// Checks and removes the item's entries, from `first` on.
    pub fn check_rows(&mut self, item: &dyn AcrossRows, first: usize) -> Read {
        let id = item.id();
        let own: Vec<_> = self.entries.extract_if(first.., |entry| entry.item == id).collect();
        item.check(self, &own)
    }

    pub fn note_test(&mut self, repeat: ItemId, start: usize) {
        if self.keeps_values {
            self.tests.push((repeat, start..self.cursor.progress()));
        }
    }

    /// The number of the next choice, and what it must be in this reading, if that is settled.
    pub fn next_choice(&self) -> (usize, Option<usize>) {
        (self.choices.len(), self.script.get(self.choices.len()).copied())
    }

    /// Forgets any later choice.
    pub fn choose(&mut self, choice: usize, option: usize, otherwise: Option<usize>) {
        self.choices.truncate(choice);
        self.choices.push((option, otherwise));
    }

    pub fn revise(&mut self, choice: usize, option: usize, otherwise: Option<usize>) {
        self.choices[choice] = (option, otherwise);
    }

    /// For a choice whose options have all failed: the misfit of the one that got furthest.
    pub fn give_up(&mut self, choice: usize) -> Box<Misfit> {
        self.choices.truncate(choice);
        Box::new(self.furthest.clone().expect("each option noted its misfit"))
    }

    /// Leaves no trace of work that fails, but for a note of how far it got.
    pub fn or_undo(&mut self, work: &dyn Fn(&mut Self) -> Read<Value>) -> Option<Value> {
        let (cursor, mark) = (self.cursor, self.values.mark());
        let (entries, choices) = (self.entries.len(), self.choices.len());
        let misfit = match work(self) {
            Ok(value) => return Some(value),
            Err(misfit) => misfit,
        };
        self.note(*misfit);
        self.cursor = cursor;
        self.values.go_back(mark);
        self.entries.truncate(entries);
        self.choices.truncate(choices);
        self.script.truncate(choices.saturating_sub(1));
        None
    }

    fn note(&mut self, misfit: Misfit) {
        if self.furthest.as_ref().is_none_or(|furthest| misfit.offset > furthest.offset) {
            self.furthest = Some(misfit);
        }
    }
}

impl Entry {
    pub fn misfit(&self, place: Place, cause: &str) -> Box<Misfit> {
        Box::new(Misfit { place, offset: self.offset, cause: cause.into() })
    }

    /// The first whose key an earlier one has.
    pub fn first_repeat(entries: &[Self]) -> Option<&Self> {
        // Sorting is several times quicker than hashing, and nearly always finds nothing.
        let mut keys: Vec<_> = entries.iter().map(|entry| entry.key).collect();
        keys.sort_unstable();
        keys.dedup();
        if keys.len() == entries.len() {
            return None;
        }
        let mut is_seen = vec![false; keys.len()];
        entries.iter().find(|entry| {
            let rank = keys.partition_point(|key| *key < entry.key);
            std::mem::replace(&mut is_seen[rank], true)
        })
    }
}

pub fn quoted(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(&token[..token.len().min(4 * MAX_QUOTED_CHARS + 4)]);
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
