//! Splits Rust source into tokens and bracketed groups, without its comments.

use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

/// Whatever is nested deeper than this is left out, so that no source can overflow the stack.
const MAX_DEPTH: usize = 64;
const OPERATORS: [&str; 11] = ["..=", "..", "=>", "==", "!=", "<=", ">=", "<<", "::", "&&", "||"];

pub struct Token<'a> {
    /// For a group, this is its opening bracket.
    pub text: &'a str,
    pub line: usize,
    /// Where it is in the source. For a group, this reaches to the closing bracket.
    pub span: Range<usize>,
    pub inside: Vec<Token<'a>>,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !self.text.ends_with(['"', '\'', '#'])
    }

    /// The value of a literal such as `1_000` or `2usize`.
    pub fn number(&self) -> Option<i128> {
        let digits = self.text.split(char::is_alphabetic).next()?;
        digits.replace('_', "").parse().ok()
    }
}

/// A source with an unclosed bracket or string has no tokens.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    group(source, source.parse().unwrap_or_default(), 0)
}

pub fn position(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().position(|token| token.text == text)
}

/// The tokens with no spaces between them.
pub fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += token.text;
        text += &spelling(&token.inside);
        text += match token.text {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            _ => "",
        };
    }
    text
}

fn group(source: &str, stream: TokenStream, depth: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    for tree in stream {
        let span = tree.span();
        let rest = &source[span.byte_range().start..];
        // The lexer gives a doc comment as an attribute, and an operator one character at a time.
        if rest.starts_with("//") || rest.starts_with("/*") || span.byte_range().start < end {
            continue;
        }
        let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator));
        let (text, inside) = match tree {
            TokenTree::Group(inner) if depth < MAX_DEPTH => {
                (&rest[..1], group(source, inner.stream(), depth + 1))
            }
            _ => (operator.unwrap_or(&source[span.byte_range()]), Vec::new()),
        };
        end = span.byte_range().start + text.len();
        let whole = span.byte_range().start..span.byte_range().end.max(end);
        tokens.push(Token { text, line: span.start().line, span: whole, inside });
    }
    tokens
}
