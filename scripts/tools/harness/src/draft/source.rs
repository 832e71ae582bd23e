//! Follows a solution from `main`, and gathers the shape that its `input!` calls read.

use super::shape::{Count, Field, Kind, NAMES_IN_ROWS, Node, Rows, TAGGED_LINE};
use super::{count, shape};
use crate::base::{Token, position, tokens};

const MACROS: [&str; 2] = ["input", "input_interactive"];
const MAX_CALLS_FOLLOWED: usize = 500;

#[derive(Default)]
struct Walker<'a> {
    /// The source's functions. One is taken out while it is being followed, so that recursion ends.
    functions: Vec<(&'a str, &'a [Token<'a>])>,
    calls_followed: usize,
    /// What the source's names stand for, the latest last. None hides an earlier meaning.
    meanings: Vec<(&'a str, Option<String>)>,
    /// The names that the block has so far.
    taken: Vec<String>,
}

/// A loop that reads in an `if` or a `match` is taken to read lines with tags. Outside a loop, the
/// shape ends at such a branch.
pub fn read(source: &str) -> Vec<Node> {
    let tokens = tokens(source);
    let mut walker = Walker::default();
    walker.find_definitions(&tokens);
    walker.call("main").into_iter().take_while(|node| !node.is_a_tagged_line()).collect()
}

impl<'a> Walker<'a> {
    fn find_definitions(&mut self, tokens: &'a [Token<'a>]) {
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            match (token.text, rest.first()) {
                ("const", Some(_)) => self.define(rest),
                ("fn", Some(name)) => {
                    let body = rest.iter().find(|token| ["{", ";"].contains(&token.text));
                    self.functions.extend(body.map(|body| (name.text, &body.inside[..])));
                }
                _ => self.find_definitions(&token.inside),
            }
        }
    }

    /// Notes what a name stands for, given the tokens after `let` or `const`.
    fn define(&mut self, tokens: &'a [Token<'a>]) {
        let statement = &tokens[..position(tokens, ";").unwrap_or(tokens.len())];
        if let Some(name) =
            statement.iter().find(|token| token.text != "mut").filter(|token| token.is_name())
        {
            let value = position(statement, "=").and_then(|at| self.count(&statement[at + 1..]));
            self.meanings.push((name.text, value));
        }
    }

    fn count(&self, tokens: &[Token]) -> Option<String> {
        count::rewritten(tokens, &|name, index| {
            let meaning = count::bracketed(
                self.meanings.iter().rfind(|meaning| meaning.0 == name)?.1.clone()?,
            );
            Some(index.map_or(meaning.clone(), |index| format!("{meaning}[{index}]")))
        })
    }

    fn call(&mut self, function: &str) -> Vec<Node> {
        let found = self.functions.iter().position(|(name, _)| *name == function);
        let Some(index) = found else { return Vec::new() };
        if self.calls_followed >= MAX_CALLS_FOLLOWED {
            return Vec::new();
        }
        self.calls_followed += 1;
        let function = self.functions.remove(index);
        let nodes = self.walk(function.1);
        // One that reads nothing need not be followed again.
        if !nodes.is_empty() {
            self.functions.push(function);
        }
        nodes
    }

    fn walk(&mut self, mut tokens: &'a [Token<'a>]) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let [first, rest @ ..] = tokens {
            let texts: Vec<_> = rest.iter().take(2).map(|token| token.text).collect();
            tokens = match (first.text, &texts[..], position(rest, "{")) {
                (name, ["!", _], _) if MACROS.contains(&name) => {
                    for field in rest[1].inside.split(|token| token.text == ",") {
                        if let Some(colon) = position(field, ":") {
                            nodes.extend(self.field(
                                field[..colon].last(),
                                None,
                                &field[colon + 1..],
                            ));
                        }
                    }
                    &rest[2..]
                }
                ("fn" | "macro_rules", _, Some(body)) => &rest[body + 1..],
                ("for" | "while" | "loop", _, Some(body)) => {
                    let head = &rest[..body];
                    let range = if first.text == "for" { position(head, "in") } else { None };
                    let (pattern, range) =
                        range.map_or((&[][..], &[][..]), |at| (&head[..at], &head[at + 1..]));
                    nodes.extend(self.repeat(pattern, range, &rest[body].inside));
                    &rest[body + 1..]
                }
                ("(", [".", "map" | "for_each"], _) if rest.len() > 2 => {
                    let closure = &rest[2].inside;
                    let pattern = closure.get(1..2).unwrap_or_default();
                    nodes.extend(self.repeat(pattern, &first.inside, closure));
                    &rest[3..]
                }
                ("if" | "else" | "match", _, Some(body)) => {
                    let taken = self.taken.len();
                    if !self.scoped(&mut |walker| walker.walk(&rest[body].inside)).is_empty() {
                        self.taken.truncate(taken);
                        nodes.push(Node::Field(Field::new(
                            shape::free_name(&["tag"], &mut self.taken),
                            TAGGED_LINE,
                        )));
                    }
                    &rest[body + 1..]
                }
                ("let" | "const", ..) => {
                    self.define(rest);
                    rest
                }
                _ => {
                    nodes.extend(self.walk(&first.inside));
                    nodes.extend(self.call(first.text));
                    rest
                }
            };
        }
        nodes
    }

    /// Names that are declared inside do not outlast it.
    fn scoped(&mut self, work: &mut dyn FnMut(&mut Self) -> Vec<Node>) -> Vec<Node> {
        let meanings = self.meanings.len();
        let nodes = work(self);
        self.meanings.truncate(meanings);
        nodes
    }

    fn repeat(
        &mut self,
        pattern: &'a [Token<'a>],
        range: &[Token],
        body: &'a [Token<'a>],
    ) -> Option<Node> {
        let ends = range.iter().position(|token| token.text.starts_with("..")).and_then(|at| {
            Some((self.count(&range[..at])?, range[at].text, self.count(&range[at + 1..])?))
        });
        let mut index = None;
        let mut body = self.scoped(&mut |walker| {
            if let ([name], Some((first, dots, last))) = (pattern, &ends) {
                let range = format!("{first}{dots}{last}");
                index = walker.declare(name, false).map(|name| [name, first.clone(), range]);
            }
            walker.walk(body)
        });
        if let Some(line) = body.iter().find(|node| node.is_a_tagged_line()) {
            body = vec![line.clone()];
        }
        let count = ends.map_or(Count::Unknown, |(first, dots, last)| {
            Count::Of(match (&*first, dots) {
                ("0", "..") | ("1", "..=") => last,
                ("0", _) => format!("{last} + 1"),
                ("2", "..=") => format!("{last} - 1"),
                (_, "..") => format!("{last} - {}", count::bracketed(first)),
                _ => format!("{last} - {} + 1", count::bracketed(first)),
            })
        });
        (!body.is_empty()).then(|| Node::Rows(Rows { count, index, body, ..Rows::default() }))
    }

    /// `inherited` is the name for a field that has no pattern of its own, as in an array.
    fn field(
        &mut self,
        pattern: Option<&'a Token<'a>>,
        inherited: Option<String>,
        kind: &'a [Token<'a>],
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        let Some(last) = kind.last() else { return nodes };
        match last.text {
            "(" => {
                let mut patterns =
                    pattern.iter().flat_map(|group| group.inside.split(|token| token.text == ","));
                let parts: Vec<_> = last.inside.split(|token| token.text == ",").collect();
                // An array `lr` of pairs holds an `l` and an `r`.
                let letters =
                    inherited.filter(|name| name.len() == parts.len()).unwrap_or_default();
                for (at, part) in parts.into_iter().enumerate() {
                    let letter = letters
                        .get(at..=at)
                        .filter(|letter| letter.starts_with(char::is_alphabetic));
                    let name = letter.map(|letter| shape::free_name(&[letter], &mut self.taken));
                    nodes.extend(self.field(patterns.next().and_then(<[Token]>::last), name, part));
                }
            }
            "[" => {
                let semicolon = position(&last.inside, ";");
                let count = match semicolon {
                    Some(at) => self.count(&last.inside[at + 1..]),
                    None => {
                        let name = shape::free_name(&["k"], &mut self.taken);
                        nodes.push(Node::Field(Field::new(name.clone(), "")));
                        Some(name)
                    }
                };
                let element = &last.inside[..semicolon.unwrap_or(last.inside.len())];
                let name = pattern.and_then(|pattern| self.declare(pattern, false)).or(inherited);
                let body = self.field(None, name.clone(), element);
                nodes.push(Rows::node(name, count.map_or(Count::Unknown, Count::Of), body, None));
            }
            type_name => {
                let is_index = Field::new(String::new(), type_name).kind() == Kind::Index;
                let name =
                    pattern.and_then(|pattern| self.declare(pattern, is_index)).or(inherited);
                let name = name.unwrap_or_else(|| shape::free_name(NAMES_IN_ROWS, &mut self.taken));
                nodes.push(Node::Field(Field::new(name, type_name)));
            }
        }
        nodes
    }

    /// Returns what the block will call it.
    fn declare(&mut self, name: &Token<'a>, is_less_one: bool) -> Option<String> {
        let plain = name.text.trim_start_matches('_');
        if !name.is_name() || !plain.starts_with(char::is_alphabetic) {
            return None;
        }
        let own = shape::free_name(&[plain], &mut self.taken);
        self.meanings
            .push((name.text, Some(if is_less_one { format!("{own} - 1") } else { own.clone() })));
        Some(own)
    }
}
