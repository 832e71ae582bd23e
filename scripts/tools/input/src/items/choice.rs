//! Fixed words and letters, and a choice of them: `"U"`, `'A' | 'B'`, `'a'..='z'`, `"?" | 0..=9`.

use super::number;
use crate::passes::{
    Editor, Facts, Generated, Generator, Item, Kind, LeafKind, Read, Reader, quoted,
};
use crate::syntax::{Parsed, Parser, Token};
use crate::values::{Expr, ItemId, Op, Place, Value, separate};

struct Choice {
    id: ItemId,
    place: Place,
    words: Vec<String>,
    /// The numbers among the options, which come after the words.
    numbers: Option<Item>,
}

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let mut numbers = None;
    if !matches!(parser.peek(), Token::Text(_)) {
        if !parser.has_word_among_options() {
            return Ok(None);
        }
        numbers = number::parse(parser)?;
        parser.expect("|")?;
    }
    let mut words = Vec::new();
    loop {
        if matches!(parser.peek(), Token::Text(_)) || numbers.is_some() {
            words.append(&mut word_or_letters(parser)?);
        } else {
            numbers = number::parse(parser)?;
        }
        if !parser.take("|") {
            break;
        }
    }
    let mut facts = Facts { variety: Some(Expr::Const(words.len() as i128)), ..Facts::default() };
    if let Some(numbers) = &numbers {
        let varieties = facts.variety.zip(numbers.facts.variety.clone());
        facts.variety = varieties.map(|(words, numbers)| words.apply(Op::Add, numbers));
    } else if let [only] = &words[..] {
        facts.fixed_text = Some(only.clone());
    }
    Ok(Some(Item::new(Choice { id: parser.new_id(), place, words, numbers }, facts)))
}

/// `"word"`, or each letter of `'a'..='z'`.
pub fn word_or_letters(parser: &mut Parser) -> Parsed<Vec<String>> {
    let place = parser.place();
    let first = parser.word()?;
    if !parser.take("..=") {
        return Ok(vec![first]);
    }
    match (first.parse::<char>(), parser.word()?.parse::<char>()) {
        (Ok(first), Ok(last)) if first <= last => {
            Ok((first..=last).filter(|letter| !letter.is_whitespace()).map(String::from).collect())
        }
        _ => Err(place.mistake("a range of letters is written `'a'..='z'`")),
    }
}

impl Choice {
    fn write(&self, option: usize, text: &mut Vec<u8>) {
        separate(text);
        text.extend_from_slice(self.words[option].as_bytes());
    }
}

impl Kind for Choice {
    fn generate(&self, generator: &mut Generator) -> Generated {
        let option =
            generator.choose(self.id, self.words.len() + usize::from(self.numbers.is_some()));
        if let Some(numbers) = &self.numbers
            && option == self.words.len()
        {
            return numbers.kind.generate(generator);
        }
        self.write(option, &mut generator.text);
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let before = reader.cursor;
        let token = reader.token(self.place)?;
        if let Some(option) = self.words.iter().position(|word| word.as_bytes() == token) {
            return Ok(Value::Number(self.id, option as i128));
        } else if let Some(numbers) = &self.numbers {
            reader.cursor = before;
            return Ok(Value::Form(self.words.len(), numbers.kind.read(reader)?.into()));
        }
        let cause = format!("expected {}, found {}", self.words.join(" or "), quoted(token));
        Err(reader.mismatch(self.place, &cause))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        match value {
            Value::Form(_, number) => self.numbers.as_ref()?.kind.edit(editor, number),
            &Value::Number(_, option) => {
                let last = self.words.len() as i128 - 1;
                let option = editor.leaf(self.id, LeafKind::Symbol, option, 0, last);
                self.write(option as usize, &mut editor.text);
                Some(())
            }
            _ => None,
        }
    }
}
