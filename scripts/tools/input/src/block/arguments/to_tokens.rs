//! Turns a function's arguments into the tokens that a block reads.

use super::{Arguments, Target, fixed_length, tree};
use crate::constraints::Constraints;
use crate::passes::Layout;
use crate::values::{Expr, Mismatch, SPACE_IN_A_WORD, Var, WORD_MARK};
use text::value::{Value, parse_all};

pub struct Tokens {
    pub text: String,
    /// Where each parameter's tokens end, and its position.
    ends: Vec<(usize, usize)>,
}

/// Writes the tokens of one argument, and notes each length that it meets.
struct Writer<'a> {
    constraints: &'a Constraints,
    text: String,
    lengths: Vec<(&'a Expr, usize)>,
}

impl Arguments {
    pub fn tokens_of(&self, input: &[u8], constraints: &Constraints) -> Result<Tokens, Mismatch> {
        let input = String::from_utf8_lossy(input);
        let values = parse_all(&input).unwrap_or_default();
        let mut writer = Writer { constraints, text: String::new(), lengths: Vec::new() };
        let mut written = Vec::new();
        for item in &self.items {
            if let Target::Parameter(position) = item.target
                && values
                    .get(position)
                    .and_then(|value| writer.value(value, &item.layout))
                    .is_none()
            {
                let cause = format!("`{}` has another shape", self.parameters[position].name);
                return Err(Mismatch {
                    place: item.place,
                    offset: line_offset(input.as_bytes(), position),
                    cause,
                });
            }
            written.push(std::mem::take(&mut writer.text));
        }

        let mut tokens = Tokens { text: String::new(), ends: Vec::new() };
        for (item, text) in self.items.iter().zip(written) {
            match item.target {
                Target::Parameter(position) => {
                    tokens.text += &text;
                    tokens.ends.push((tokens.text.len(), position));
                }
                Target::Length(var) => tokens.text += &format!("{} ", writer.solve_for(var)),
            }
        }
        Ok(tokens)
    }
}

impl Tokens {
    /// Points at the line of the argument that the mismatch is in.
    pub fn mismatch_in_input(&self, input: &[u8], mismatch: Mismatch) -> Mismatch {
        let argument =
            self.ends.iter().find(|(end, _)| mismatch.offset < *end).or(self.ends.last());
        let offset = argument.map_or(0, |&(_, position)| line_offset(input, position));
        Mismatch { offset, cause: mismatch.cause.replace(SPACE_IN_A_WORD, " "), ..mismatch }
    }
}

impl<'a> Writer<'a> {
    /// Returns None if the value is not laid out so.
    fn value(&mut self, value: &Value, layout: &'a Layout) -> Option<()> {
        match (layout, value) {
            (Layout::Token, Value::Atom(atom)) => self.token(atom),
            (Layout::Token, Value::Text(text)) if !text.is_empty() => {
                self.token(&without_spaces(text))
            }
            (Layout::Word(len), Value::Text(text)) => self.word(text, *len),
            (Layout::Word(len), Value::List(letters)) => {
                let mut word = String::new();
                for letter in letters {
                    let Value::Text(letter) = letter else { return None };
                    word += letter;
                }
                self.word(&word, *len);
            }
            (Layout::Pair, Value::List(ends)) => self.tuple(ends, std::slice::from_ref(layout))?,
            (Layout::Tuple(parts), Value::List(values)) => self.tuple(values, parts)?,
            (Layout::Array(count, inside), Value::List(elements)) => {
                self.count(count, elements.len());
                for element in elements {
                    self.value(element, inside)?;
                }
            }
            (Layout::Tree(count), Value::List(levels)) => {
                let nodes = tree::left_to_right(levels)?;
                self.count(count, nodes.len());
                for (value, depth) in nodes {
                    self.token(value);
                    self.token(&depth.to_string());
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn tuple(&mut self, values: &[Value], parts: &'a [Layout]) -> Option<()> {
        let mut values = values.iter();
        for part in parts {
            if let Layout::Pair = part {
                self.value(values.next()?, &Layout::Token)?;
                self.value(values.next()?, &Layout::Token)?;
            } else {
                self.value(values.next()?, part)?;
            }
        }
        values.next().is_none().then_some(())
    }

    fn token(&mut self, token: &str) {
        self.text.push_str(token);
        self.text.push(' ');
    }

    fn word(&mut self, word: &str, len: Var) {
        if let Some(expression) = fixed_length(len, self.constraints) {
            self.lengths.push((expression, word.chars().count()));
        }
        self.text.push(WORD_MARK.into());
        self.token(&without_spaces(word));
    }

    fn count(&mut self, expression: &'a Expr, len: usize) {
        self.lengths.push((expression, len));
        self.token(&len.to_string());
    }

    /// The value of a name that is not passed, from the first length such as `n` or `2 * n - 1`.
    /// The width of a grid with no rows may be anything, and gets its least.
    fn solve_for(&self, var: Var) -> i128 {
        let mut values = self.constraints.blank_values();
        let Some((expression, len)) =
            self.lengths.iter().find(|(length, _)| length.vars() == [var])
        else {
            return self.constraints.numbers[var].low.value(&values).unwrap_or(0);
        };
        // A length grows with the name in it, so a bisection finds the name's value.
        let mut low = 0;
        let mut high = 4 * *len as i128 + 64;
        while low < high {
            values.vars[var] = (low + high) / 2;
            if expression.value(&values).is_ok_and(|length| length < *len as i128) {
                low = values.vars[var] + 1;
            } else {
                high = values.vars[var];
            }
        }
        low
    }
}

fn without_spaces(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_whitespace(), SPACE_IN_A_WORD)
}

fn line_offset(input: &[u8], line: usize) -> usize {
    input.split_inclusive(|&byte| byte == b'\n').take(line).map(<[u8]>::len).sum()
}
