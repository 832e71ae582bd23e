//! Follows a solution from `main`, and gathers the shape that its `input!` calls read.

use super::Obstacle;
use super::count::Count;
use super::shape::{Arm, Branch, Field, Kind, Node, Rows};
use crate::intake::tokens::{Token, position, tokens};

const MACROS: [&str; 2] = ["input", "input_interactive"];
const RESERVED: [&str; 9] =
    ["repeat", "either", "or", "where", "sorted", "distinct", "once", "for", "in"];
const MAX_CALLS_FOLLOWED: usize = 500;

type Walked<T> = Result<T, Obstacle>;

#[derive(Default)]
pub struct Reading {
    pub nodes: Vec<Node>,
    pub ids: usize,
    /// The calls that come before any loop or branch, as they are written.
    pub first_calls: Vec<String>,
}

#[derive(Default)]
struct Walker<'a> {
    source: &'a str,
    /// Those that are being followed are taken out.
    functions: Vec<(&'a str, &'a [Token<'a>])>,
    calls_followed: usize,
    /// What the source's names stand for, the latest last. None hides an earlier meaning.
    meanings: Vec<(&'a str, Option<Count>)>,
    /// The block's names that are in scope.
    taken: Vec<String>,
    depth: usize,
    reading: Reading,
}

pub fn read(source: &str) -> Walked<Reading> {
    let tokens = tokens(source);
    let mut walker = Walker { source, ..Walker::default() };
    walker.find_definitions(&tokens);
    let nodes = walker.call("main")?;
    if nodes.is_empty() {
        return Err(Obstacle::at(None, "`main` reads nothing with `input!`"));
    }
    Ok(Reading { nodes, ..walker.reading })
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

    fn count(&self, tokens: &[Token]) -> Option<Count> {
        Count::parse(tokens, &|name| self.meanings.iter().rfind(|it| it.0 == name)?.1.clone())
    }

    fn call(&mut self, function: &str) -> Walked<Vec<Node>> {
        let found = self.functions.iter().position(|(name, _)| *name == function);
        let Some(index) = found.filter(|_| self.calls_followed < MAX_CALLS_FOLLOWED) else {
            return Ok(Vec::new());
        };
        self.calls_followed += 1;
        let function = self.functions.remove(index);
        let mut nodes = Vec::new();
        self.walk(function.1, &mut nodes)?;
        // One that reads nothing need not be followed again.
        if !nodes.is_empty() {
            self.functions.push(function);
        }
        Ok(nodes)
    }

    fn walk(&mut self, mut tokens: &'a [Token<'a>], nodes: &mut Vec<Node>) -> Walked<()> {
        while let [first, rest @ ..] = tokens {
            let body = position(rest, "{");
            let texts: Vec<_> = rest.iter().take(2).map(|token| token.text).collect();
            tokens = match (first.text, &texts[..], body) {
                (name, ["!", _], _) if MACROS.contains(&name) => {
                    self.fields(first, &rest[1], nodes)?;
                    &rest[2..]
                }
                ("fn" | "macro_rules", _, Some(body)) => &rest[body + 1..],
                ("for" | "while" | "loop", _, Some(body)) => {
                    let (head, inside) = (&rest[..body], &rest[body].inside);
                    let range = position(head, "in").filter(|_| first.text == "for");
                    let (pattern, range) =
                        range.map_or((&[][..], &[][..]), |at| (&head[..at], &head[at + 1..]));
                    self.repeat(first, pattern, range, inside, nodes)?;
                    &rest[body + 1..]
                }
                ("(", [".", "map" | "for_each"], _) if rest.len() > 2 => {
                    let closure = &rest[2].inside;
                    self.repeat(
                        first,
                        closure.get(1..2).unwrap_or_default(),
                        &first.inside,
                        closure,
                        nodes,
                    )?;
                    &rest[3..]
                }
                ("if", _, Some(_)) => self.if_chain(tokens, nodes)?,
                ("match", _, Some(body)) => {
                    self.branch(first, &rest[..body], match_arms(&rest[body].inside), nodes)?;
                    &rest[body + 1..]
                }
                ("let" | "const", ..) => {
                    self.define(rest);
                    rest
                }
                _ => {
                    self.walk(&first.inside, nodes)?;
                    nodes.append(&mut self.call(first.text)?);
                    rest
                }
            };
        }
        Ok(())
    }

    /// Names that are declared inside do not outlast it.
    fn scoped(
        &mut self,
        work: &mut dyn FnMut(&mut Self, &mut Vec<Node>) -> Walked<()>,
    ) -> Walked<Vec<Node>> {
        let (meanings, taken) = (self.meanings.len(), self.taken.len());
        let mut nodes = Vec::new();
        self.depth += 1;
        work(self, &mut nodes)?;
        self.depth -= 1;
        self.meanings.truncate(meanings);
        self.taken.truncate(taken);
        Ok(nodes)
    }

    fn repeat(
        &mut self,
        keyword: &Token,
        pattern: &'a [Token<'a>],
        range: &[Token],
        body: &'a [Token<'a>],
        nodes: &mut Vec<Node>,
    ) -> Walked<()> {
        let ends = self.ends(range);
        let mut index = None;
        let body = self.scoped(&mut |walker, body_nodes| {
            if let ([name], Some((first, _))) = (pattern, &ends) {
                index = walker.declare(name, Kind::Number).map(|name| (name, first.clone()));
            }
            walker.walk(body, body_nodes)
        })?;
        if !body.is_empty() {
            let count = ends.map(|(first, end)| end.with("-", first));
            nodes.push(Node::Rows(Rows {
                id: self.new_id(),
                line: self.line(keyword),
                name: None,
                count,
                index,
                body,
            }));
        }
        Ok(())
    }

    /// The first value of a range, and the one after its last.
    fn ends(&self, range: &[Token]) -> Option<(Count, Count)> {
        let dots = range.iter().position(|token| token.text.starts_with(".."))?;
        let (first, last) = (self.count(&range[..dots])?, self.count(&range[dots + 1..])?);
        Some((first, last.with("+", Count::Number((range[dots].text == "..=").into()))))
    }

    /// Returns what follows the chain.
    fn if_chain(
        &mut self,
        mut tokens: &'a [Token<'a>],
        nodes: &mut Vec<Node>,
    ) -> Walked<&'a [Token<'a>]> {
        let keyword = &tokens[0];
        let mut selector: &[Token] = &[];
        let mut arms = Vec::new();
        while let Some(body) = position(tokens, "{") {
            let condition = &tokens[body.min(1)..body];
            let equals = position(condition, "==");
            if let Some(at) = equals.filter(|_| arms.is_empty()) {
                selector = &condition[..at];
            }
            let values = condition.split(|it| it.text == "==").skip(1).flat_map(|it| it.first());
            arms.push((values.filter_map(literal).collect(), &tokens[body].inside[..]));
            tokens = &tokens[body + 1..];
            match tokens.split_first() {
                Some((first, rest)) if first.text == "else" => tokens = rest,
                _ => break,
            }
        }
        self.branch(keyword, selector, arms, nodes)?;
        Ok(tokens)
    }

    fn branch(
        &mut self,
        keyword: &Token,
        selector: &[Token],
        arms: Vec<(Vec<String>, &'a [Token<'a>])>,
        nodes: &mut Vec<Node>,
    ) -> Walked<()> {
        let mut walked = Vec::new();
        for (texts, body) in arms {
            walked.push(Arm {
                texts,
                body: self.scoped(&mut |walker, nodes| walker.walk(body, nodes))?,
            });
        }
        if walked.iter().all(|arm| arm.body.is_empty()) {
            return Ok(());
        }
        let named = selector
            .iter()
            .find(|it| it.is_name())
            .and_then(|it| self.count(std::slice::from_ref(it)));
        let is_selector = |node: &Node| matches!((node, &named), (Node::Field(Field { name: Some(name), .. }), Some(named)) if named.names(name));
        let defaults = walked.iter().filter(|arm| arm.texts.is_empty()).count();
        let Some(at) =
            nodes.iter().rposition(is_selector).filter(|_| defaults < 2 && defaults < walked.len())
        else {
            let cause =
                "what it reads here depends on more than the value of one field of the same row";
            return Err(Obstacle::at(Some(self.line(keyword)), cause));
        };
        if defaults == 0 {
            walked.push(Arm { texts: Vec::new(), body: Vec::new() });
        }
        let shared = nodes.split_off(at + 1);
        if let Some(Node::Field(selector)) = nodes.pop() {
            nodes.push(Node::Branch(Branch { selector, shared, arms: walked }));
        }
        Ok(())
    }

    fn fields(&mut self, name: &Token, call: &'a Token<'a>, nodes: &mut Vec<Node>) -> Walked<()> {
        if self.depth == 0 && nodes.iter().all(|node| !matches!(node, Node::Branch(_))) {
            self.reading
                .first_calls
                .push(format!("input{}", &self.source[name.span.end..call.span.end]));
        }
        for field in call.inside.split(|token| token.text == ",") {
            match position(field, ":") {
                Some(colon) => {
                    self.field(field[..colon].last(), &field[colon + 1..], call, nodes)?
                }
                None if field.first().is_none_or(|first| first.text == "from") => {}
                None => {
                    return Err(Obstacle::at(
                        Some(self.line(&field[0])),
                        "this is not `name: type`",
                    ));
                }
            }
        }
        Ok(())
    }

    fn field(
        &mut self,
        pattern: Option<&'a Token<'a>>,
        kind: &'a [Token<'a>],
        call: &Token,
        nodes: &mut Vec<Node>,
    ) -> Walked<()> {
        let Some(last) = kind.last() else {
            return Err(Obstacle::at(Some(self.line(call)), "a field of this call has no type"));
        };
        let line = self.line(last);
        match last.text {
            "(" => {
                let mut patterns =
                    pattern.iter().flat_map(|it| it.inside.split(|token| token.text == ","));
                for part in last.inside.split(|token| token.text == ",").filter(|it| !it.is_empty())
                {
                    self.field(patterns.next().and_then(<[Token]>::last), part, call, nodes)?;
                }
            }
            "[" => {
                let semicolon = position(&last.inside, ";");
                let count = match semicolon {
                    Some(at) => self.count(&last.inside[at + 1..]),
                    None => {
                        let name = self.free_name("k");
                        nodes.push(Node::Field(Field {
                            id: self.new_id(),
                            line,
                            name: Some(name.clone()),
                            kind: Kind::Number,
                        }));
                        Some(Count::Name(name))
                    }
                };
                let element = &last.inside[..semicolon.unwrap_or(last.inside.len())];
                let body =
                    self.scoped(&mut |walker, body| walker.field(None, element, call, body))?;
                let name = pattern.and_then(|it| self.declare(it, Kind::Number));
                nodes.push(Node::Rows(Rows {
                    id: self.new_id(),
                    line,
                    name,
                    count,
                    index: None,
                    body,
                }));
            }
            type_name => {
                let kind = kind_of(type_name);
                let name = pattern.and_then(|it| self.declare(it, kind));
                nodes.push(Node::Field(Field { id: self.new_id(), line, name, kind }));
            }
        }
        Ok(())
    }

    /// Returns what the block will call it.
    fn declare(&mut self, name: &Token<'a>, kind: Kind) -> Option<String> {
        let plain = name.text.trim_start_matches('_');
        if !name.is_name() || !plain.starts_with(char::is_alphabetic) {
            return None;
        }
        let own = self.free_name(plain);
        let value = Count::Name(own.clone()).with("-", Count::Number((kind == Kind::Index).into()));
        self.meanings.push((name.text, Some(value)));
        Some(own)
    }

    fn free_name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.taken.contains(&name) || RESERVED.contains(&&*name) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        self.taken.push(name.clone());
        name
    }

    fn new_id(&mut self) -> usize {
        self.reading.ids += 1;
        self.reading.ids - 1
    }

    fn line(&self, token: &Token) -> usize {
        text::line_breaks(&self.source.as_bytes()[..token.span.start]) + 1
    }
}

fn kind_of(type_name: &str) -> Kind {
    let is_integer = type_name.starts_with(['i', 'u'])
        && (type_name[1..].parse::<u8>().is_ok() || &type_name[1..] == "size");
    match type_name {
        _ if is_integer => Kind::Number,
        "Usize1" | "Isize1" => Kind::Index,
        "f32" | "f64" => Kind::Decimal,
        "char" => Kind::Letter,
        "String" | "Chars" | "Bytes" | "Line" => Kind::Word,
        _ => Kind::Unknown,
    }
}

fn match_arms<'a>(mut tokens: &'a [Token<'a>]) -> Vec<(Vec<String>, &'a [Token<'a>])> {
    let mut arms = Vec::new();
    while let Some(arrow) = position(tokens, "=>") {
        let rest = &tokens[arrow + 1..];
        let is_block = rest.first().is_some_and(|first| first.text == "{");
        let len = if is_block { 1 } else { position(rest, ",").unwrap_or(rest.len()) };
        arms.push((tokens[..arrow].iter().filter_map(literal).collect(), &rest[..len]));
        tokens = &rest[len..];
    }
    arms
}

/// The text in the input that a literal stands for.
fn literal(token: &Token) -> Option<String> {
    let quoted = token.text.strip_prefix('b').unwrap_or(token.text);
    match quoted.strip_prefix(['"', '\'']) {
        Some(rest) => rest.strip_suffix(['"', '\'']).map(String::from),
        None => token.number().map(|number| number.to_string()),
    }
}
