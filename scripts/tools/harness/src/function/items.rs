//! Splits source into items, as far as finding a signature needs. Parsing all of Rust would make
//! every user's first run wait for a parser.

use crate::base::{Token, spelling};
use std::ops::Range;

const QUALIFIERS: [&str; 4] = ["pub", "(", "unsafe", "async"];

pub struct Item<'t> {
    pub span: Range<usize>,
    pub is_public: bool,
    pub is_for_tests: bool,
    /// From its keyword on. An inner attribute is an item of its own, whose keyword is `#`.
    pub tokens: &'t [Token<'t>],
}

pub fn split<'t>(mut rest: &'t [Token<'t>]) -> Vec<Item<'t>> {
    let mut items = Vec::new();
    while let Some(first) = rest.first() {
        let mut is_for_tests = false;
        while let [Token { text: "#", .. }, attribute @ Token { text: "[", .. }, after @ ..] = rest
        {
            is_for_tests |= ["test", "cfg(test)"].contains(&spelling(&attribute.inside).as_str());
            rest = after;
        }
        let is_public = rest.first().is_some_and(|token| token.text == "pub");
        while let [qualifier, next, ..] = rest
            && (QUALIFIERS.contains(&qualifier.text)
                || (qualifier.text, next.text) == ("const", "fn"))
        {
            rest = &rest[1..];
        }
        let last_texts: &[&str] = match rest.first().map(|token| token.text) {
            None => break,
            Some("#") => &["["],
            Some("use" | "const" | "static" | "type") => &[";"],
            Some(_) => &[";", "{"],
        };
        let len = rest
            .iter()
            .position(|token| last_texts.contains(&token.text))
            .map_or(rest.len(), |last| last + 1);
        let (tokens, after) = rest.split_at(len);
        items.push(Item {
            span: first.span.start..tokens[len - 1].span.end,
            is_public,
            is_for_tests,
            tokens,
        });
        rest = after;
    }
    items
}

impl<'t> Item<'t> {
    pub fn keyword(&self) -> &'t str {
        self.tokens[0].text
    }

    pub fn name(&self) -> &'t str {
        self.tokens.get(1).map_or("", |token| token.text)
    }

    /// The members of an `impl Name { … }`. Any other item has none.
    pub fn members(&self) -> Vec<Item<'t>> {
        match self.tokens {
            [Token { text: "impl", .. }, _, body @ Token { text: "{", .. }] => split(&body.inside),
            _ => Vec::new(),
        }
    }

    pub fn is_function(&self) -> bool {
        self.keyword() == "fn" && !self.is_for_tests
    }

    /// Whether it has this name anywhere after its own, other than as a method or a field.
    pub fn mentions(&self, name: &str) -> bool {
        has_name(self.tokens.get(2..).unwrap_or_default(), name)
    }
}

fn has_name(tokens: &[Token], name: &str) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let before = index.checked_sub(1).map_or("", |before| tokens[before].text);
        let is_a_type = name.starts_with(char::is_uppercase);
        (token.text == name && (is_a_type || before == "::")) || has_name(&token.inside, name)
    })
}
