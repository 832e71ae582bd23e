//! Tokens that can be matched with slice patterns. Much of the code here is in macros, where there
//! is no syntax tree. Each token is a slice of its source, so it knows its own place.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;

pub use Token::{Braces, Brackets, Lifetime, Literal, Parens, Punct, Variable, Word};

pub const OPERATORS: [&str; 25] = [
    "::", "->", "=>", "..", "...", "..=", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=", "<-",
];

/// Comments are not tokens, not even those that are documentation.
#[derive(Clone, Debug)]
pub enum Token<'a> {
    Word(&'a str),
    /// A macro's `$name`.
    Variable(&'a str),
    Lifetime(&'a str),
    Literal(&'a str),
    Punct(&'a str),
    Parens(&'a str, Vec<Token<'a>>),
    Brackets(&'a str, Vec<Token<'a>>),
    Braces(&'a str, Vec<Token<'a>>),
}

impl<'a> Token<'a> {
    pub fn text(&self) -> &'a str {
        match self {
            Word(text) | Variable(text) | Lifetime(text) | Literal(text) | Punct(text) => text,
            Parens(text, _) | Brackets(text, _) | Braces(text, _) => text,
        }
    }

    pub fn inside(&self) -> Option<&[Self]> {
        match self {
            Parens(_, inside) | Brackets(_, inside) | Braces(_, inside) => Some(inside),
            _ => None,
        }
    }

    pub fn range_in(&self, source: &str) -> Range<usize> {
        let start = self.text().as_ptr().addr() - source.as_ptr().addr();
        start..start + self.text().len()
    }

    /// Whether nothing stands between it and the next.
    pub fn touches(&self, next: &Self) -> bool {
        self.text().as_bytes().as_ptr_range().end == next.text().as_ptr()
    }
}

pub fn lex(source: &str) -> Result<Vec<Token<'_>>> {
    let stream = source.parse().map_err(|error| anyhow!("{error} in `{source:.60}`"))?;
    Ok(convert(stream, source))
}

fn convert(stream: TokenStream, source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for tree in stream {
        let range = tree.span().byte_range();
        let text = &source[range.clone()];
        if text.starts_with("//") || text.starts_with("/*") {
            continue;
        }
        let touching = tokens.last().filter(|last| last.range_in(source).end == range.start);
        let joined = touching.map(|last| &source[last.range_in(source).start..range.end]);
        let merged = match (touching, &tree) {
            (Some(Punct("$")), TokenTree::Ident(_)) => joined.map(Variable),
            (Some(Punct("'")), TokenTree::Ident(_)) => joined.map(Lifetime),
            (Some(Punct(_)), TokenTree::Punct(_)) => {
                joined.filter(|operator| OPERATORS.contains(operator)).map(Punct)
            }
            _ => None,
        };
        if let Some(merged) = merged {
            tokens.pop();
            tokens.push(merged);
            continue;
        }
        tokens.push(match tree {
            TokenTree::Ident(_) => Word(text),
            TokenTree::Literal(_) => Literal(text),
            TokenTree::Punct(_) => Punct(text),
            TokenTree::Group(group) => match (group.delimiter(), convert(group.stream(), source)) {
                (Delimiter::Parenthesis, inside) => Parens(text, inside),
                (Delimiter::Bracket, inside) => Brackets(text, inside),
                (_, inside) => Braces(text, inside),
            },
        });
    }
    tokens
}

/// Splits the tokens at each position, into those before it and the rest.
pub fn positions<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = (&'t [Token<'a>], &'t [Token<'a>])> {
    (0..tokens.len()).map(|index| tokens.split_at(index))
}

/// Calls `visit` at every position of every level.
pub fn walk<'a>(tokens: &[Token<'a>], visit: &mut dyn FnMut(&[Token<'a>], &[Token<'a>])) {
    for (before, rest) in positions(tokens) {
        visit(before, rest);
        walk(rest[0].inside().unwrap_or_default(), visit);
    }
}

pub fn split_at_commas<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.split(|token| matches!(token, Punct(","))).filter(|part| !part.is_empty())
}

/// Returns the tokens before a keyword.
pub fn before<'t, 'a>(tokens: &'t [Token<'a>], keyword: &str) -> &'t [Token<'a>] {
    &tokens[..tokens.iter().take_while(|token| token.text() != keyword).count()]
}

/// Returns the words of a text. It does no lexing, so it includes those in comments and strings.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim_start().starts_with("//"))
}

/// Joins the tokens with spaces.
pub fn to_text(tokens: &[Token]) -> String {
    tokens.iter().map(Token::text).collect::<Vec<_>>().join(" ")
}

/// Whether a word after these tokens is the first of a path, with or without a leading `::`.
pub fn starts_path(before: &[Token]) -> bool {
    match before {
        [.., Punct(".")] => false,
        [.., Word(word), Punct("::")] => is_keyword(word),
        [.., Variable(_) | Punct(">" | ">>"), Punct("::")] => false,
        _ => true,
    }
}

/// Whether a group after these tokens holds a macro's arguments.
pub fn opens_arguments(before: &[Token]) -> bool {
    match before {
        [.., Word(name), Punct("!")] => !is_keyword(name),
        [.., Variable(_), Punct("!")] => true,
        _ => false,
    }
}

/// Whether this is a keyword that a path or an expression may follow.
pub fn is_keyword(word: &str) -> bool {
    const KEYWORDS: [&str; 17] = [
        "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut",
        "pub", "return", "use", "where", "while",
    ];
    KEYWORDS.contains(&word)
}

/// A `use` tree's leaf.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// After a leading `::`, the first segment is empty.
    pub path: Vec<String>,
    /// The name that it binds. None for a glob.
    pub name: Option<String>,
}

/// The leaves of the tree that follows a `use`.
pub fn imports(tree: &[Token]) -> Vec<Import> {
    fn flatten(tree: &[Token], prefix: &[String], found: &mut Vec<Import>) {
        let extended = |segment: &str| match segment {
            "self" if !prefix.is_empty() => prefix.to_vec(),
            _ => [prefix, &[segment.into()]].concat(),
        };
        match tree {
            [Punct("::"), rest @ ..] => flatten(rest, &extended(""), found),
            [Word(segment), Punct("::"), rest @ ..] => flatten(rest, &extended(segment), found),
            [Word(last), Word("as"), name, ..] => {
                found.push(Import { path: extended(last), name: Some(name.text().into()) })
            }
            [Word(last), ..] => {
                found.push(Import { path: extended(last), name: extended(last).pop() })
            }
            [Punct("*"), ..] => found.push(Import { path: prefix.into(), name: None }),
            [Braces(_, inside), ..] => {
                for tree in split_at_commas(inside) {
                    flatten(tree, prefix, found);
                }
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    flatten(tree, &[], &mut found);
    found
}
