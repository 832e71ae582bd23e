//! Small questions about tokens. Much of the code here is macros, where there is no syntax tree.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::collections::HashSet;

/// One level of a token stream. Any index may be asked about, even one that wrapped below zero.
pub struct Tokens(pub Vec<TokenTree>);

impl Tokens {
    pub fn new(stream: TokenStream) -> Self {
        Self(stream.into_iter().collect())
    }

    pub fn word(&self, at: usize) -> Option<String> {
        match self.0.get(at)? {
            TokenTree::Ident(ident) => Some(ident.to_string()),
            _ => None,
        }
    }

    pub fn is_word(&self, at: usize, word: &str) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Ident(ident)) if ident == word)
    }

    pub fn is_punct(&self, at: usize, symbol: char) -> bool {
        matches!(self.0.get(at), Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
    }

    /// Whether a two-character operator such as `::` starts here.
    pub fn is_pair(&self, at: usize, [first, second]: [char; 2]) -> bool {
        let is_joint = matches!(self.0.get(at), Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
        is_joint && self.is_punct(at, first) && self.is_punct(at + 1, second)
    }

    pub fn is_path_separator(&self, at: usize) -> bool {
        self.is_pair(at, [':', ':'])
    }

    pub fn follows_path_separator(&self, at: usize) -> bool {
        self.is_path_separator(at.wrapping_sub(2))
    }

    /// Whether the word here is a method or a field, and not the end of a range.
    pub fn follows_dot(&self, at: usize) -> bool {
        self.is_punct(at.wrapping_sub(1), '.') && !self.is_pair(at.wrapping_sub(2), ['.', '.'])
    }

    /// Whether the word here is the first of a path, with or without a leading `::`.
    pub fn starts_path(&self, at: usize) -> bool {
        let before = at.wrapping_sub(3);
        let is_keyword = |word: String| {
            [
                "as", "dyn", "else", "for", "if", "impl", "in", "match", "mut", "return", "use",
                "where", "while",
            ]
            .contains(&&*word)
        };
        let is_arrow = self.is_pair(at.wrapping_sub(4), ['-', '>'])
            || self.is_pair(at.wrapping_sub(4), ['=', '>']);
        let continues = self.word(before).is_some_and(|word| !is_keyword(word))
            || (self.is_punct(before, '>') && !is_arrow);
        !(self.follows_dot(at) || (self.follows_path_separator(at) && continues))
    }

    /// Whether `!(…)` starts here.
    pub fn is_macro_call(&self, at: usize) -> bool {
        self.is_punct(at, '!') && self.group(at + 1).is_some()
    }

    pub fn group(&self, at: usize) -> Option<&Group> {
        match self.0.get(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn delimited(&self, at: usize, delimiter: Delimiter) -> Option<&Group> {
        self.group(at).filter(|group| group.delimiter() == delimiter)
    }

    /// The inside of the `#[…]` that starts here.
    pub fn attribute(&self, at: usize) -> Option<Tokens> {
        let group =
            self.is_punct(at, '#').then(|| self.delimited(at + 1, Delimiter::Bracket))??;
        Some(Self::new(group.stream()))
    }

    /// The first index from `start` that passes the test.
    pub fn find(&self, start: usize, test: impl Fn(usize) -> bool) -> Option<usize> {
        (start..self.0.len()).find(|&at| test(at))
    }

    pub fn stream(&self, range: std::ops::Range<usize>) -> TokenStream {
        self.0[range].iter().cloned().collect()
    }
}

/// Calls `visit` on every level of the stream.
pub fn each_level(stream: TokenStream, visit: &mut impl FnMut(&Tokens)) {
    let tokens = Tokens::new(stream);
    visit(&tokens);
    for group in (0..tokens.0.len()).filter_map(|at| tokens.group(at)) {
        each_level(group.stream(), visit);
    }
}

pub fn words(stream: TokenStream) -> HashSet<String> {
    let mut words = HashSet::new();
    each_level(stream, &mut |tokens| {
        words.extend((0..tokens.0.len()).filter_map(|at| tokens.word(at)))
    });
    words
}

pub fn with_contents(group: &Group, contents: TokenStream) -> TokenTree {
    Group::new(group.delimiter(), contents).into()
}
