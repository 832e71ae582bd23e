//! Follows a solution from `main`, and gathers the shape that its `input!` calls read.

use super::count;
use super::shape::{self, Count, Field, Kind, Node, Rows};
use crate::base::tokens::{Token, position, tokens};

const MACROS: [&str; 2] = ["input", "input_interactive"];
const MAX_CALLS_FOLLOWED: usize = 500;

#[derive(Default)]
struct Walker<'a> {
    /// Those that are being followed are taken out.
    functions: Vec<(&'a str, &'a [Token<'a>])>,
    calls_followed: usize,
    /// What the source's names stand for, the latest last. None hides an earlier meaning.
    meanings: Vec<(&'a str, Option<String>)>,
    /// The block's names that are in scope.
    taken: Vec<String>,
    reads_in_a_branch: bool,
}

/// Also whether that is the whole shape. What `if` and `match` read is only listed, in its order.
pub fn read(source: &str) -> (Vec<Node>, bool) {
    let tokens = tokens(source);
    let mut walker = Walker::default();
    walker.find_definitions(&tokens);
    let nodes = walker.call("main");
    let is_whole = !walker.reads_in_a_branch && !nodes.is_empty();
    (nodes, is_whole)
}

impl<'a> Walker<'a> {
    fn find_definitions(&mut self, tokens: &'a [Token<'a>]) {
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            match (token.text, rest.first()) {
                ("const", Some(_)) => self.define(rest),
                ("fn", Some(name)) => {
                    let body = rest.iter().find(|it| ["{", ";"].contains(&it.text));
                    self.functions.extend(body.map(|body| (name.text, &body.inside[..])));
                }
                _ => self.find_definitions(&token.inside),
            }
        }
    }

    /// After `let` or `const`.
    fn define(&mut self, tokens: &'a [Token<'a>]) {
        let statement = &tokens[..position(tokens, ";").unwrap_or(tokens.len())];
        if let Some(name) = statement.iter().find(|it| it.text != "mut").filter(|it| it.is_name()) {
            let value = position(statement, "=").and_then(|at| self.count(&statement[at + 1..]));
            self.meanings.push((name.text, value));
        }
    }

    fn count(&self, tokens: &[Token]) -> Option<String> {
        count::rewritten(tokens, &|name, index| {
            let meaning =
                count::bracketed(self.meanings.iter().rfind(|it| it.0 == name)?.1.clone()?);
            Some(index.map_or(meaning.clone(), |index| format!("{meaning}[{index}]")))
        })
    }

    fn call(&mut self, function: &str) -> Vec<Node> {
        let found = self.functions.iter().position(|(name, _)| *name == function);
        let Some(index) = found.filter(|_| self.calls_followed < MAX_CALLS_FOLLOWED) else {
            return Vec::new();
        };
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
                            nodes.extend(self.field(field[..colon].last(), &field[colon + 1..]));
                        }
                    }
                    &rest[2..]
                }
                ("fn" | "macro_rules", _, Some(body)) => &rest[body + 1..],
                ("for" | "while" | "loop", _, Some(body)) => {
                    let head = &rest[..body];
                    let range = position(head, "in").filter(|_| first.text == "for");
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
                    let inside = self.scoped(&mut |walker| walker.walk(&rest[body].inside));
                    self.reads_in_a_branch |= !inside.is_empty();
                    nodes.extend(inside);
                    &rest[body + 1..]
                }
                ("let" | "const", ..) => {
                    self.define(rest);
                    rest
                }
                ("=>", ["{", ..], _) => {
                    nodes.extend(self.scoped(&mut |walker| walker.walk(&rest[0].inside)));
                    &rest[1..]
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
        let (meanings, taken) = (self.meanings.len(), self.taken.len());
        let nodes = work(self);
        self.meanings.truncate(meanings);
        self.taken.truncate(taken);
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
        let body = self.scoped(&mut |walker| {
            if let ([name], Some((first, dots, last))) = (pattern, &ends) {
                let range = format!("{first}{dots}{last}");
                index = walker.declare(name, false).map(|name| [name, first.clone(), range]);
            }
            walker.walk(body)
        });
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

    fn field(&mut self, pattern: Option<&'a Token<'a>>, kind: &'a [Token<'a>]) -> Vec<Node> {
        let mut nodes = Vec::new();
        let Some(last) = kind.last() else { return nodes };
        match last.text {
            "(" => {
                let mut patterns =
                    pattern.iter().flat_map(|it| it.inside.split(|token| token.text == ","));
                for part in last.inside.split(|token| token.text == ",") {
                    nodes.extend(self.field(patterns.next().and_then(<[Token]>::last), part));
                }
            }
            "[" => {
                let semicolon = position(&last.inside, ";");
                let count = match semicolon {
                    Some(at) => self.count(&last.inside[at + 1..]),
                    None => {
                        let name = Some(shape::free_name("k", &mut self.taken));
                        nodes.push(Node::Field(Field { name: name.clone(), ..Field::default() }));
                        name
                    }
                };
                let element = &last.inside[..semicolon.unwrap_or(last.inside.len())];
                let body = self.scoped(&mut |walker| walker.field(None, element));
                let name = pattern.and_then(|it| self.declare(it, false));
                nodes.push(Rows::node(name, count.map_or(Count::Unknown, Count::Of), body, None));
            }
            type_name => {
                let field = Field { type_name: type_name.into(), ..Field::default() };
                let name = pattern.and_then(|it| self.declare(it, field.kind() == Kind::Index));
                nodes.push(Node::Field(Field { name, ..field }));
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
        let own = shape::free_name(plain, &mut self.taken);
        self.meanings
            .push((name.text, Some(if is_less_one { format!("{own} - 1") } else { own.clone() })));
        Some(own)
    }
}
