//! Turns the tokens that a block has made into a function's arguments.

use super::{Arguments, Target, element_of, tree};
use crate::passes::Layout;
use crate::values::SPACE_IN_A_WORD;
use std::str::SplitAsciiWhitespace;
use text::value::{Type, Value};

struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl Arguments {
    /// The tokens must match the block.
    pub fn values_of(&self, tokens: &[u8]) -> String {
        let tokens = String::from_utf8_lossy(tokens);
        let mut tokens = Tokens(tokens.split_ascii_whitespace());
        let mut lines = vec![String::new(); self.parameters.len()];
        for item in &self.items {
            match item.target {
                Target::Parameter(position) => {
                    lines[position] =
                        tokens.value(&item.layout, &self.parameters[position].kind).to_json()
                            + "\n";
                }
                Target::Length(_) => _ = tokens.next(),
            }
        }
        lines.concat()
    }
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> &'a str {
        self.0.next().unwrap_or_default()
    }

    fn number(&mut self) -> usize {
        self.next().parse().unwrap_or(0)
    }

    fn value(&mut self, layout: &Layout, kind: &Type) -> Value<'a> {
        let element = element_of(kind).unwrap_or(kind);
        match layout {
            Layout::Token if matches!(kind, Type::String | Type::Char) => {
                Value::Text(self.next().replace(SPACE_IN_A_WORD, " "))
            }
            Layout::Token => Value::Atom(self.next()),
            Layout::Word(_) => {
                let word = self.next().get(1..).unwrap_or_default().replace(SPACE_IN_A_WORD, " ");
                match kind {
                    Type::Vec(_) => {
                        Value::List(word.chars().map(|letter| Value::Text(letter.into())).collect())
                    }
                    _ => Value::Text(word),
                }
            }
            Layout::Pair => Value::List(self.pair().into()),
            Layout::Array(_, inside) => {
                Value::List((0..self.number()).map(|_| self.value(inside, element)).collect())
            }
            Layout::Tuple(parts) => {
                let mut values = Vec::new();
                for part in parts {
                    match part {
                        Layout::Pair => values.extend(self.pair()),
                        _ => values.push(self.value(part, element)),
                    }
                }
                Value::List(values)
            }
            Layout::Tree(_) => {
                let nodes: Vec<_> =
                    (0..self.number()).map(|_| (self.next(), self.number())).collect();
                Value::List(tree::level_order(&nodes))
            }
        }
    }

    fn pair(&mut self) -> [Value<'a>; 2] {
        [Value::Atom(self.next()), Value::Atom(self.next())]
    }
}
