//! `chars("a-z", LEN)`, and the letters after `once`.

use super::number::{self, Count};
use super::order::Shuffle;
use super::{choice, target};
use crate::constraints::{Constraints, Requirement, ScopeKind};
use crate::passes::{
    AcrossRows, Editor, Entry, Facts, Generated, Generator, Item, Kind, Layout, LeafKind, Read,
    Reader, unlucky,
};
use crate::styles::{Purpose, Row, Spread};
use crate::syntax::{Parsed, Parser};
use crate::values::{Expr, ItemId, Op, Place, Value, Var, WORD_MARK, separate, write_letter};
use std::ops::Range;
use std::sync::Arc;

const NO_ROOM: &str = "there is no room for the letters after `once`";

struct Word {
    id: ItemId,
    place: Place,
    alphabet: Vec<char>,
    /// For each ASCII character, whether it is in the alphabet.
    has_ascii: [bool; 128],
    /// Always a number of its own, so that `sum(len(s))` grows with each word.
    len: Var,
    /// The length, if it is not a range.
    fixed_len: Option<Expr>,
    /// ASCII, and not in the alphabet.
    once: Vec<u8>,
    is_in_repeat: bool,
}

/// Where the words were written that still lack their `once` letters.
type Pending = Vec<Range<usize>>;

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    if !parser.take_call("chars") {
        return Ok(None);
    }
    let mut alphabet = alphabet(parser)?;
    parser.expect(",")?;
    let Count { unprinted, .. } = number::parse_count(parser, true)?;
    let len = unprinted.expect("it was asked for");
    let once = if parser.take(",") { once(parser, &alphabet, place)? } else { Vec::new() };
    parser.expect(")")?;
    alphabet.retain(|&letter| !letter.is_ascii() || !once.contains(&(letter as u8)));
    if alphabet.is_empty() {
        return Err(place.mistake("the alphabet needs a letter that is not under `once`"));
    }

    // The rows of a function's grid are the elements of an array.
    let rows =
        if parser.constraints.is_for_a_function { ScopeKind::Array } else { ScopeKind::Repeat };
    let number = &parser.constraints.numbers[len];
    let variety = once.is_empty().then(|| variety(alphabet.len(), &number.low, &number.high));
    let fixed_len = number.is_exact().then(|| number.low.clone());
    let word = Arc::new(Word {
        id: parser.new_id(),
        place,
        has_ascii: std::array::from_fn(|code| alphabet.contains(&char::from(code as u8))),
        alphabet,
        len,
        fixed_len,
        once,
        is_in_repeat: parser.is_in(rows),
    });
    if !word.is_in_repeat {
        word.room_for_once(&Expr::Const(1)).check()?;
    } else if !word.once.is_empty() {
        parser.join(&[rows], word.clone(), place)?;
    }
    let facts =
        Facts { word_len: Some(len), variety, layout: Layout::Word(len), ..Facts::default() };
    Ok(Some(Item { kind: word, facts }))
}

fn alphabet(parser: &mut Parser) -> Parsed<Vec<char>> {
    let place = parser.place();
    let words = choice::word_or_letters(parser)?;
    let written: Vec<_> = words.concat().chars().collect();
    if words.len() > 1 {
        return Ok(written);
    }
    let mut letters = Vec::new();
    let mut rest = &written[..];
    loop {
        rest = match rest {
            [] => return Ok(letters),
            [first, '-', last, ..] if first > last => {
                let cause =
                    format!("the span `{first}-{last}` runs backwards; put a plain `-` last");
                return Err(place.mistake(&cause));
            }
            [first, '-', last, rest @ ..] => {
                letters.extend((*first..=*last).filter(|letter| !letter.is_whitespace()));
                rest
            }
            [letter, rest @ ..] => {
                letters.push(*letter);
                rest
            }
        };
    }
}

fn once(parser: &mut Parser, alphabet: &[char], place: Place) -> Parsed<Vec<u8>> {
    if !parser.take_word("once") {
        return Err(parser.expected("`once \"…\"`"));
    }
    let once = parser.word()?.into_bytes();
    if !once.is_ascii() || !alphabet.iter().all(char::is_ascii) {
        return Err(place.mistake("`once` works with ASCII letters only"));
    } else if (1..once.len()).any(|index| once[..index].contains(&once[index])) {
        return Err(place.mistake("a letter comes twice after `once`"));
    }
    Ok(once)
}

/// The sum of a geometric series.
fn variety(letters: usize, shortest: &Expr, longest: &Expr) -> Expr {
    if letters == 1 {
        return shortest.count_to(longest);
    }
    let words_of = |len: &Expr| Expr::Const(letters as i128).with(Op::Power, len);
    let difference = words_of(&longest.plus(1)).apply(Op::Subtract, words_of(shortest));
    difference.apply(Op::Divide, Expr::Const(letters as i128 - 1))
}

impl Word {
    fn len(&self) -> Expr {
        self.fixed_len.clone().unwrap_or(Expr::Var(self.len))
    }

    fn room_for_once(&self, words: &Expr) -> Requirement {
        let cells = words.with(Op::Multiply, &self.len());
        let condition = Expr::Const(self.once.len() as i128).apply(Op::AtMost, cells);
        Requirement::new(condition, self.place, NO_ROOM)
    }

    #[inline]
    fn has(&self, letter: char) -> bool {
        match self.has_ascii.get(letter as usize) {
            Some(&is_in) => is_in,
            None => self.alphabet.contains(&letter),
        }
    }

    /// A word from the source that the alphabet can spell, if the style asks for one.
    fn hint<'a>(&self, generator: &mut Generator<'a>) -> Option<&'a str> {
        if generator.plan.styles.of(self.id, Purpose::Symbol, None).spread != Spread::Hinted
            || generator.is_enumerating()
        {
            return None;
        }
        let words = generator.constraints.hints.words.iter();
        let spelt: Vec<_> =
            words.filter(|word| word.chars().all(|letter| self.has(letter))).collect();
        generator.random.choice(spelt).map(String::as_str)
    }

    fn generate_len(&self, generator: &mut Generator, hint: Option<&str>) -> Generated<usize> {
        let number = &generator.constraints.numbers[self.len];
        let low = generator.value(&number.low, self.place)?;
        let high = generator.value(&number.high, self.place)?;
        let len = match hint.map(|hint| hint.chars().count() as i128) {
            Some(len)
                if (low..=high).contains(&len)
                    && !generator.plan.styles.are_for_a_worst_case()
                    && generator.random.u8(..4) > 0 =>
            {
                target::settle(generator, self.len, len, low, high)?
            }
            _ => number::generate(generator, self.len)?,
        };
        if len < 0 {
            let condition = Expr::Const(0).apply(Op::AtMost, self.len());
            generator.require(&Requirement::new(
                condition,
                self.place,
                "the length is negative",
            ))?;
        }
        if !self.is_in_repeat && !self.once.is_empty() {
            generator.require(&self.room_for_once(&Expr::Const(1)))?;
        }
        generator.ensure_room(len as u128, self.place)?;
        Ok(len as usize)
    }

    fn generate_letters(&self, generator: &mut Generator, len: usize, hint: Option<&str>) {
        let style = generator.plan.styles.of(self.id, Purpose::Symbol, None);
        let last = self.alphabet.len() as i128 - 1;
        let outer_row = generator.row;
        generator.row = Row { index: 0, count: len, seed: generator.random.u64(..) };
        while generator.row.index < len {
            let room = len - generator.row.index;
            if let Some(hint) = hint
                && let Some(spare) = room.checked_sub(hint.chars().count())
                && (spare == 0
                    || generator.plan.styles.are_for_a_worst_case()
                    || generator.random.u8(..3) == 0)
            {
                generator.text.extend_from_slice(hint.as_bytes());
                generator.row.index += room - spare;
                continue;
            }
            let letter = generator.aim(style, Purpose::Symbol, 0, last);
            write_letter(self.alphabet[letter as usize], &mut generator.text);
            generator.row.index += 1;
        }
        generator.row = outer_row;
    }

    /// At a boundary input the letters lie as far apart as they can.
    fn place_once_letters(&self, generator: &mut Generator) -> Generated {
        let spans: Pending = std::mem::take(generator.notes.of(self.id));
        let cells: usize = spans.iter().map(|span| span.len()).sum();
        let letters = self.once.len();
        if cells < letters {
            return Err(unlucky(self.place.mistake(NO_ROOM)));
        }
        let is_spread_out = !generator.plan.styles.are_random()
            && generator.plan.styles.of(self.id, Purpose::Symbol, None).is_fixed();
        let mut shuffle = Shuffle::new(letters);
        for (number, &letter) in self.once.iter().enumerate() {
            let mut cell = if is_spread_out {
                number * (cells - 1) / (letters - 1).max(1)
            } else {
                shuffle.step(number, generator.pick(number as i128, cells as i128 - 1) as u128)
                    as usize
            };
            for span in &spans {
                if cell < span.len() {
                    generator.text[span.start + cell] = letter;
                    break;
                }
                cell -= span.len();
            }
        }
        Ok(())
    }
}

fn begin_word(len: usize, constraints: &Constraints, text: &mut Vec<u8>) {
    if constraints.is_for_a_function {
        separate(text);
        text.push(WORD_MARK);
    } else if len > 0 {
        separate(text);
    }
}

impl Kind for Word {
    fn generate(&self, generator: &mut Generator) -> Generated {
        let hint = self.hint(generator);
        let len = self.generate_len(generator, hint)?;
        begin_word(len, generator.constraints, &mut generator.text);
        if generator.is_dry_run() {
            generator.reckoned_bytes += len as u128;
            if len > 0 {
                generator.text.push(b'?');
            }
            return Ok(());
        }
        let start = generator.text.len();
        self.generate_letters(generator, len, hint);
        if self.once.is_empty() {
            return Ok(());
        }
        let end = generator.text.len();
        let pending: &mut Pending = generator.notes.of(self.id);
        // Those of a row that was undone.
        while pending.pop_if(|span| span.end > start).is_some() {}
        pending.push(start..end);
        if self.is_in_repeat { Ok(()) } else { self.place_once_letters(generator) }
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let (shortest, longest) =
            number::read_range(reader, &reader.constraints.numbers[self.len])?;
        let is_empty = longest == 0 || (shortest <= 0 && reader.cursor.is_at_line_end());
        let token = if reader.constraints.is_for_a_function {
            let word = reader.token(self.place)?.strip_prefix(&[WORD_MARK]);
            word.ok_or_else(|| reader.mismatch(self.place, "expected a string"))?
        } else if is_empty {
            &[]
        } else {
            reader.token(self.place)?
        };
        let text = String::from_utf8_lossy(token);
        let first_entry = reader.entries.len();
        let mut len = 0;
        for letter in text.chars() {
            len += 1;
            if self.has(letter) {
                continue;
            } else if !self.once.iter().any(|&byte| char::from(byte) == letter) {
                let cause = format!("`{letter}` is not in the alphabet");
                return Err(reader.mismatch(self.place, &cause));
            }
            reader.log(self.id, letter as i128, 0);
        }
        if shortest == longest && len != longest {
            let cause = format!("expected {longest} characters, found {len}");
            return Err(reader.mismatch(self.place, &cause));
        }
        number::accept(reader, self.len, len)?;
        if !self.is_in_repeat && !self.once.is_empty() {
            reader.check_rows(self, first_entry)?;
        }
        Ok(reader.kept(|| Value::Letters(text.chars().collect())))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let Value::Letters(letters) = value else { return None };
        let len = number::edit(editor, self.len, letters.len() as i128)?;
        let mut kept: Vec<_> = (0..letters.len()).collect();
        editor.fit(&mut kept, len)?;
        begin_word(kept.len(), editor.constraints, &mut editor.text);
        for index in kept {
            let mut letter = letters[index];
            if let Some(position) = self.alphabet.iter().position(|&known| known == letter) {
                let last = self.alphabet.len() as i128 - 1;
                let edited = editor.leaf(self.id, LeafKind::Symbol, position as i128, 0, last);
                letter = self.alphabet[edited as usize];
            }
            write_letter(letter, &mut editor.text);
        }
        Some(())
    }
}

impl AcrossRows for Word {
    fn id(&self) -> ItemId {
        self.id
    }

    fn requirements(&self, count: &Expr, first_var: Var) -> Vec<Requirement> {
        let is_fixed = self.len().last_var() < Some(first_var);
        if is_fixed { vec![self.room_for_once(count)] } else { Vec::new() }
    }

    fn before_generating(&self, generator: &mut Generator, _: bool) -> Generated {
        generator.notes.of::<Pending>(self.id).clear();
        Ok(())
    }

    fn after_generating(&self, generator: &mut Generator) -> Generated {
        if generator.is_dry_run() {
            return Ok(());
        }
        let end = generator.text.len();
        generator.notes.of::<Pending>(self.id).retain(|span| span.end <= end);
        self.place_once_letters(generator)
    }

    fn check(&self, reader: &Reader, entries: &[Entry]) -> Read {
        for &letter in &self.once {
            let times = entries.iter().filter(|entry| entry.key.0 == letter.into()).count();
            if times != 1 {
                let cause = format!("`{}` comes {times} times, and not once", letter as char);
                return Err(reader.mismatch(self.place, &cause));
            }
        }
        Ok(())
    }
}
