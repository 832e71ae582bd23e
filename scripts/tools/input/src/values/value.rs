//! An input as a tree in the shape of its block, and the writing of its text.

use super::ItemId;
use std::borrow::Cow;

#[derive(Clone)]
pub enum Value {
    Number(ItemId, i128),
    Letters(Vec<char>),
    Pair(ItemId, Box<[i128; 2]>),
    /// The items of a line or a tuple, or some lines.
    Parts(Vec<Value>),
    Rows(List),
    /// The alternative that was taken, and what it holds.
    Form(usize, Box<Value>),
}

/// The elements of an array, or the rows of a repeat.
#[derive(Clone)]
pub enum List {
    /// Plain numbers are the bulk of a large input, and cannot afford a node each.
    Flat(ItemId, Vec<i128>),
    Nested(Vec<Value>),
}

impl Value {
    pub const NOTHING: Self = Self::Parts(Vec::new());

    /// The value of an item in this row. Rows inside it are not looked into.
    pub fn find(&self, item: ItemId) -> Option<&Self> {
        match self {
            Self::Number(id, _) | Self::Pair(id, _) if *id == item => Some(self),
            Self::Parts(parts) => parts.iter().find_map(|part| part.find(item)),
            Self::Form(_, inside) => inside.find(item),
            _ => None,
        }
    }
}

impl List {
    pub fn len(&self) -> usize {
        match self {
            Self::Flat(_, numbers) => numbers.len(),
            Self::Nested(rows) => rows.len(),
        }
    }

    pub fn row(&self, index: usize) -> Cow<'_, Value> {
        match self {
            Self::Flat(item, numbers) => Cow::Owned(Value::Number(*item, numbers[index])),
            Self::Nested(rows) => Cow::Borrowed(&rows[index]),
        }
    }
}

/// Puts a space before an item that is not the first on its line.
#[inline(always)]
pub fn separate(text: &mut Vec<u8>) {
    if matches!(text[..], [.., last] if last != b'\n') {
        text.push(b' ');
    }
}

#[inline(always)]
pub fn write_whole(value: i128, text: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    let digits = match i64::try_from(value) {
        Ok(small) => digits.format(small),
        Err(_) => digits.format(value),
    };
    text.extend_from_slice(digits.as_bytes());
}

#[inline(always)]
pub fn write_letter(letter: char, text: &mut Vec<u8>) {
    if letter.is_ascii() {
        text.push(letter as u8);
    } else {
        text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
    }
}
