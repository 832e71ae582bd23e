//! `distinct` before a tuple, a word, an array or a choice: no two rows have the same text.

use super::order::{TOO_FEW_VALUES, enough_values};
use crate::constraints::Requirement;
use crate::passes::{
    AcrossRows, Editor, Entry, Enumerator, Freedom, Generated, Generator, Item, Kind, Read, Reader,
    unlucky,
};
use crate::syntax::{Parsed, Parser};
use crate::values::{Expr, ItemId, Place, Value, Var};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

const TRIES: u32 = 4;

struct Distinct {
    id: ItemId,
    place: Place,
    item: Item,
}

#[derive(Default)]
struct Seen {
    hashes: HashSet<u64>,
    /// The row and the hash of the latest value. The value is freed if that row is generated again.
    latest: Option<(usize, u64)>,
    /// Where chance keeps meeting old values, the next unused one is taken in order.
    enumerator: Enumerator,
    is_exhausted: bool,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let start = parser.next;
    if !parser.take_word("distinct") {
        return Ok(None);
    }
    let is_word = parser.is_at_call("chars") || parser.has_word_among_options();
    if !super::line::is_at_a_tuple(parser) && !is_word && !parser.is_at("[") {
        parser.next = start;
        return Ok(None);
    }
    let item = parser.unnamed_item()?;
    around(parser, item, place).map(Some)
}

pub fn around(parser: &mut Parser, item: Item, place: Place) -> Parsed<Item> {
    let facts = item.facts.clone();
    let distinct = Arc::new(Distinct { id: parser.new_id(), place, item });
    parser.join_rows(distinct.clone(), place)?;
    Ok(Item { kind: distinct, facts })
}

impl Distinct {
    /// Fails, and leaves nothing, unless the value is new.
    fn write_new(&self, generator: &mut Generator) -> Generated {
        generator.or_undo(&|generator| {
            let start = generator.text.len();
            self.item.kind.generate(generator)?;
            let hash = hash_of_tokens(&generator.text[start..]);
            let row = generator.row.index;
            let seen: &mut Seen = generator.notes.of(self.id);
            if !seen.hashes.insert(hash) {
                return Err(unlucky(self.place.mistake(TOO_FEW_VALUES)));
            }
            seen.latest = Some((row, hash));
            Ok(())
        })
    }

    fn write_next_in_order(&self, generator: &mut Generator) -> Generated {
        while !generator.notes.of::<Seen>(self.id).is_exhausted {
            generator.ensure_time()?;
            generator.enumerator =
                Some(std::mem::take(&mut generator.notes.of::<Seen>(self.id).enumerator));
            let written = self.write_new(generator);
            let seen: &mut Seen = generator.notes.of(self.id);
            seen.enumerator = generator.enumerator.take().unwrap_or_default();
            seen.is_exhausted = !seen.enumerator.advance();
            if !written.as_ref().is_err_and(|stuck| stuck.is_unlucky()) {
                return written;
            }
        }
        Err(unlucky(self.place.mistake(TOO_FEW_VALUES)))
    }
}

impl Kind for Distinct {
    fn generate(&self, generator: &mut Generator) -> Generated {
        if generator.is_dry_run() || generator.is_enumerating() {
            return self.item.kind.generate(generator);
        }
        let row = generator.row.index;
        let seen: &mut Seen = generator.notes.of(self.id);
        if let Some((_, hash)) = seen.latest.take_if(|latest| latest.0 == row) {
            seen.hashes.remove(&hash);
        }
        let freedom = generator.freedom;
        for attempt in 0..TRIES {
            let needed = Freedom::to_pass(row).widened(2 * attempt);
            generator.freedom = if attempt == 0 { freedom } else { freedom.max(needed) };
            let written = self.write_new(generator);
            generator.freedom = freedom;
            if !written.as_ref().is_err_and(|stuck| stuck.is_by_chance()) {
                return written;
            }
        }
        self.write_next_in_order(generator)
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let start = reader.cursor.next;
        let value = self.item.kind.read(reader)?;
        let hash = hash_of_tokens(&reader.cursor.text[start..reader.cursor.next]);
        reader.log(self.id, hash.into(), 0);
        Ok(value)
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        self.item.kind.edit(editor, value)
    }
}

impl AcrossRows for Distinct {
    fn id(&self) -> ItemId {
        self.id
    }

    fn requirements(&self, count: &Expr, first_var: Var) -> Vec<Requirement> {
        enough_values(self.item.facts.variety.as_ref(), count, first_var, self.place)
    }

    fn before_generating(&self, generator: &mut Generator, _: bool) -> Generated {
        *generator.notes.of(self.id) = Seen::default();
        Ok(())
    }

    fn check(&self, _: &Reader, entries: &[Entry]) -> Read {
        Entry::first_repeat(entries)
            .map_or(Ok(()), |repeated| Err(repeated.mismatch(self.place, "this came before")))
    }
}

pub fn hash_of_tokens(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
        hasher.write(token);
        hasher.write_u8(b' ');
    }
    hasher.finish()
}
