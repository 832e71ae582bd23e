//! Takes an input apart, and keeps the choices that were made on the way.

use super::AcrossRows;
use super::cursor::Cursor;
use crate::constraints::Constraints;
use crate::values::{Expr, ItemId, Mismatch, Place, Value, Values};
use std::ops::Range;

const MAX_QUOTED_CHARS: usize = 24;

pub type Read<T = ()> = Result<T, Box<Mismatch>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// Only checks, in next to no memory.
    Check,
    /// Also refuses what is valid but never made, which is a second spelling that no stored
    /// input has.
    CheckAsMade,
    KeepValues,
    /// Keeps the first values of each number, with where they stand.
    Sample,
}

pub struct Reader<'a> {
    pub constraints: &'a Constraints,
    pub cursor: Cursor<'a>,
    pub values: Values,
    pub reading: Reading,
    pub has_seen_second_spelling: bool,
    /// The largest value that each number has had, outside plain arrays.
    pub largest: Vec<i128>,
    /// For each number, the values that [`Reading::Sample`] has kept and their offsets.
    pub sampled: Vec<Vec<(i128, usize)>>,
    pub entries: Vec<Entry>,
    /// The rows of the outermost repeats.
    pub tests: Vec<(ItemId, Range<usize>)>,
    /// Each choice so far, with the one to try in its place if there is one.
    pub choices: Vec<(usize, Option<usize>)>,
    /// The choices to begin with.
    pub script: Vec<usize>,
    pub furthest: Option<Mismatch>,
}

/// What an item logs in one row, to be checked against its other rows.
pub struct Entry {
    item: ItemId,
    pub key: (i128, i128),
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(constraints: &'a Constraints, input: &'a [u8], reading: Reading) -> Self {
        let mut cursor = Cursor::new(input);
        cursor.ignores_line_breaks = constraints.is_for_a_function;
        Self {
            constraints,
            cursor,
            values: constraints.blank_values(),
            reading,
            has_seen_second_spelling: false,
            largest: vec![i128::MIN; constraints.numbers.len()],
            sampled: vec![Vec::new(); constraints.numbers.len()],
            entries: Vec::new(),
            tests: Vec::new(),
            choices: Vec::new(),
            script: Vec::new(),
            furthest: None,
        }
    }

    pub fn keeps_values(&self) -> bool {
        self.reading == Reading::KeepValues
    }

    /// Makes the value only if it is kept.
    pub fn kept(&self, value: impl FnOnce() -> Value) -> Value {
        if self.keeps_values() { value() } else { Value::NOTHING }
    }

    pub fn token(&mut self, place: Place) -> Read<&'a [u8]> {
        self.cursor.token().ok_or_else(|| {
            let what = if self.cursor.is_at_end() { "input" } else { "line" };
            self.mismatch(place, &format!("the {what} ends before this item"))
        })
    }

    #[inline]
    pub fn value(&self, expr: &Expr, place: Place) -> Read<i128> {
        expr.value(&self.values).map_err(|cause| self.mismatch(place, cause))
    }

    /// Reports a mismatch at the token that was taken last.
    pub fn mismatch(&self, place: Place, cause: &str) -> Box<Mismatch> {
        Box::new(Mismatch { place, offset: self.cursor.last, cause: cause.into() })
    }

    pub fn log(&mut self, item: ItemId, first: i128, second: i128) {
        self.entries.push(Entry { item, key: (first, second), offset: self.cursor.last });
    }

    /// Checks and removes the item's entries, from `first` on.
    pub fn check_rows(&mut self, item: &dyn AcrossRows, first: usize) -> Read {
        let id = item.id();
        let own: Vec<_> = self.entries.extract_if(first.., |entry| entry.item == id).collect();
        item.check(self, &own)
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

    /// For a choice whose options have all failed: the mismatch of the one that got furthest.
    pub fn give_up(&mut self, choice: usize) -> Box<Mismatch> {
        self.choices.truncate(choice);
        Box::new(self.furthest.clone().expect("each option noted its mismatch"))
    }

    /// Leaves no trace of work that fails, but for a note of how far it got.
    pub fn or_undo(&mut self, work: &dyn Fn(&mut Self) -> Read<Value>) -> Option<Value> {
        let cursor = self.cursor;
        let mark = self.values.mark();
        let entries = self.entries.len();
        let choices = self.choices.len();
        let mismatch = match work(self) {
            Ok(value) => return Some(value),
            Err(mismatch) => mismatch,
        };
        self.note(*mismatch);
        self.cursor = cursor;
        for values in &mut self.sampled {
            while values.pop_if(|(_, offset)| *offset >= cursor.next).is_some() {}
        }
        self.values.go_back(mark);
        self.entries.truncate(entries);
        self.choices.truncate(choices);
        self.script.truncate(choices.saturating_sub(1));
        None
    }

    pub fn note(&mut self, mismatch: Mismatch) {
        if self.furthest.as_ref().is_none_or(|furthest| mismatch.offset > furthest.offset) {
            self.furthest = Some(mismatch);
        }
    }
}

impl Entry {
    pub fn mismatch(&self, place: Place, cause: &str) -> Box<Mismatch> {
        Box::new(Mismatch { place, offset: self.offset, cause: cause.into() })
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
