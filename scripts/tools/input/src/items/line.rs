//! Items side by side: a line, or a tuple on one.

use crate::passes::{Editor, Facts, Generated, Generator, Item, Kind, Layout, Read, Reader};
use crate::syntax::{Parsed, Parser, Token};
use crate::values::{Expr, Op, Place, Value};

struct SideBySide {
    items: Vec<Item>,
    place: Place,
    is_line: bool,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    side_by_side(parser, true).map(Some)
}

pub fn is_at_a_tuple(parser: &Parser) -> bool {
    let parts_items = |token: &Token| matches!(token, Token::Symbol("," | ".." | "..=" | "|"));
    parser.is_at("(") && parser.find_in_brackets(&parts_items).is_some()
}

pub fn parse_tuple(parser: &mut Parser) -> Parsed<Option<Item>> {
    if !is_at_a_tuple(parser) {
        return Ok(None);
    }
    parser.expect("(")?;
    let tuple = side_by_side(parser, false)?;
    parser.expect(")")?;
    Ok(Some(tuple))
}

fn side_by_side(parser: &mut Parser, is_line: bool) -> Parsed<Item> {
    let place = parser.place();
    let mut items = vec![parser.item()?];
    while parser.take(",") && !parser.is_at_line_end() && !parser.is_at(")") {
        ensure_closed(parser, &items[items.len() - 1])?;
        items.push(parser.item()?);
    }
    let mut facts = items[items.len() - 1].facts.clone();
    for item in items.iter().rev().skip(1) {
        let texts = item.facts.fixed_text.as_ref().zip(facts.fixed_text);
        let varieties = item.facts.variety.as_ref().zip(facts.variety);
        facts = Facts {
            fixed_text: texts.map(|(first, rest)| format!("{first} {rest}")),
            variety: varieties.map(|(first, rest)| first.with(Op::Multiply, &rest)),
            open_count: facts.open_count,
            ..Facts::default()
        };
    }
    if items.len() > 1 || !is_line {
        facts.layout = Layout::Tuple(items.iter().map(|item| item.facts.layout.clone()).collect());
    }
    if is_line {
        facts.open_count = None;
    } else {
        ensure_not_empty(parser, &items[items.len() - 1]);
    }
    Ok(Item::new(SideBySide { items, place, is_line }, facts))
}

/// Refuses an array of no fixed length that other items follow on its line, since only the line's
/// end shows where it stops.
pub fn ensure_closed(parser: &mut Parser, item: &Item) -> Parsed<()> {
    if let Some(place) = item.facts.open_count
        && !parser.constraints.is_for_a_function
    {
        return Err(place.mistake("an array whose length is a range must end its line"));
    }
    ensure_not_empty(parser, item);
    Ok(())
}

fn ensure_not_empty(parser: &mut Parser, item: &Item) {
    if let Some(var) = item.facts.word_len
        && !parser.constraints.is_for_a_function
    {
        let len = &mut parser.constraints.numbers[var];
        if !len.is_exact() {
            len.low = len.low.with(Op::Max, &Expr::Const(1));
        }
    }
}

impl Kind for SideBySide {
    fn generate(&self, generator: &mut Generator) -> Generated {
        generate_all(&self.items, generator)?;
        if self.is_line {
            generator.text.push(b'\n');
        }
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let value = read_all(&self.items, reader)?;
        if self.is_line && !reader.cursor.end_line() {
            return Err(reader.mismatch(self.place, "the line goes on after its last item"));
        }
        Ok(value)
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        edit_all(&self.items, editor, value)?;
        if self.is_line {
            editor.text.push(b'\n');
        }
        Some(())
    }
}

pub fn generate_all(items: &[Item], generator: &mut Generator) -> Generated {
    items.iter().try_for_each(|item| item.kind.generate(generator))
}

pub fn read_all(items: &[Item], reader: &mut Reader) -> Read<Value> {
    if let [only] = items {
        return only.kind.read(reader);
    }
    let mut parts = Vec::new();
    for item in items {
        let value = item.kind.read(reader)?;
        if reader.keeps_values() {
            parts.push(value);
        }
    }
    Ok(Value::Parts(parts))
}

pub fn edit_all(items: &[Item], editor: &mut Editor, value: &Value) -> Option<()> {
    if let [only] = items {
        return only.kind.edit(editor, value);
    }
    let Value::Parts(parts) = value else { return None };
    items.iter().zip(parts).try_for_each(|(item, part)| item.kind.edit(editor, part))
}
