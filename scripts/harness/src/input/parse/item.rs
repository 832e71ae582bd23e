//! Parses the items on a line.

use super::arithmetic::combine;
use super::lexer::Token;
use super::{Name, Parsed, Parser, ScopeKind, check};
use crate::input::Place;
use crate::input::expr::{Expr, Op, Var};
use crate::input::syntax::{Chars, Count, Edge, Graph, Group, Item, Number};

const KEYWORDS: [&str; 7] = ["repeat", "either", "or", "where", "sorted", "distinct", "once"];
const EDGES: [(&str, Graph); 3] = [
    ("tree_edge", Graph::Tree),
    ("graph_edge", Graph::Simple),
    ("connected_edge", Graph::Connected),
];

impl Parser {
    pub(super) fn item(&mut self) -> Parsed<Item> {
        let (Token::Name(text), Token::Symbol(":")) = (self.peek().clone(), self.peek_ahead(1))
        else {
            return self.unnamed_item();
        };
        let is_taken = self.names.iter().any(|name| name.is_in_scope && name.text == text);
        if KEYWORDS.contains(&&*text) || (is_taken && text != "_") {
            return Err(self.place().mistake(format!("the name `{text}` is taken")));
        }
        self.next += 2;
        let item = self.unnamed_item()?;
        let mut element = &item;
        while let Item::Array(inner, _) = element {
            element = inner;
        }
        let mut var = None;
        if let &Item::Number(number) = element {
            self.block.numbers[number].name = Some(text.clone());
            var = Some(number).filter(|&number| self.block.numbers[number].decimal_places == 0);
        }
        self.names.push(Name {
            text,
            var,
            is_array: matches!(item, Item::Array(..)),
            is_in_scope: true,
        });
        Ok(item)
    }

    fn unnamed_item(&mut self) -> Parsed<Item> {
        let place = self.place();
        if self.take("[") {
            self.open(ScopeKind::Array)?;
            let element = self.item()?;
            let scope = self.close();
            self.expect(";")?;
            let count = self.count()?;
            self.expect("]")?;
            Ok(Item::Array(element.into(), self.rows(scope, count, place)?))
        } else if matches!(self.peek(), Token::Text(_)) {
            let mut words = vec![self.word()?];
            while self.take("|") {
                words.push(self.word()?);
            }
            Ok(Item::OneOf(words, place))
        } else if self.take_call("chars") {
            self.chars(place)
        } else if let Some(&(_, kind)) = EDGES.iter().find(|(name, _)| self.take_call(name)) {
            self.edge(kind, place)
        } else {
            self.ordered_number(place)
        }
    }

    fn ordered_number(&mut self, place: Place) -> Parsed<Item> {
        let mut is_sorted = self.take_word("sorted");
        let is_distinct = self.take_word("distinct");
        is_sorted |= self.take_word("sorted");
        let number = Number { is_sorted, is_distinct, ..self.range()? };
        let last_var = number.low.last_var().max(number.high.last_var());
        let var = self.add_number(number);
        if is_sorted || is_distinct {
            let first_var = self.join_group(Group::Ordered(var), place)?;
            if !is_sorted && last_var >= Some(first_var) {
                return Err(place.mistake("`distinct` needs a range that is the same in every row"));
            }
        }
        Ok(Item::Number(var))
    }

    /// An expression, or a range that a number which is never printed is drawn from.
    pub(super) fn count(&mut self) -> Parsed<Count> {
        let number = self.range()?;
        if number.decimal_places > 0 {
            return Err(number.place.mistake("a count is a whole number"));
        }
        let count = if number.is_exact() {
            Count { expr: number.low, unprinted: None }
        } else {
            let var = self.add_number(Number { is_printed: false, ..number });
            Count { expr: Expr::Var(var), unprinted: Some(var) }
        };
        self.mark_as_sizes(&count.expr);
        Ok(count)
    }

    fn range(&mut self) -> Parsed<Number> {
        let place = self.place();
        let start = self.bound()?;
        let excludes_end = self.take("..");
        let end = if excludes_end || self.take("..=") { self.bound()? } else { start.clone() };
        let decimal_places = start.1.max(end.1);
        let scaled = |(bound, places): (Expr, u32)| match decimal_places - places {
            0 => Ok(bound),
            zeros => combine(bound, Op::Multiply, Expr::Const(10i128.pow(zeros)), place),
        };
        let (low, high) = (scaled(start)?, scaled(end)?);
        if !low.sums().is_empty() || !high.sums().is_empty() {
            return Err(place.mistake("`sum` can only be used in a `where`"));
        }
        let is_in = |kind| self.scopes.iter().any(|scope| scope.kind == kind);
        let number = Number {
            name: None,
            place,
            low,
            high: if excludes_end {
                combine(high, Op::Subtract, Expr::Const(1), place)?
            } else {
                high
            },
            decimal_places,
            is_sorted: false,
            is_distinct: false,
            is_printed: true,
            is_size: false,
            is_in_array: is_in(ScopeKind::Array),
            is_in_repeat: is_in(ScopeKind::Repeat),
            sums: Vec::new(),
        };
        check(number.non_empty()).map(|()| number)
    }

    /// With its number of decimal places.
    fn bound(&mut self) -> Parsed<(Expr, u32)> {
        let is_negative = *self.peek() == Token::Symbol("-");
        let &Token::Decimal(digits, places) = self.peek_ahead(is_negative.into()) else {
            return Ok((self.expression()?, 0));
        };
        self.next += 1 + usize::from(is_negative);
        Ok((Expr::Const(if is_negative { -digits } else { digits }), places))
    }

    fn chars(&mut self, place: Place) -> Parsed<Item> {
        let mut alphabet = self.alphabet()?;
        self.expect(",")?;
        let len = self.count()?;
        let mut once = Vec::new();
        if self.take(",") {
            if !self.take_word("once") {
                return Err(self.expected("`once \"…\"`"));
            }
            once = self.word()?.into_bytes();
            if !once.is_ascii() || !alphabet.iter().all(char::is_ascii) {
                return Err(place.mistake("`once` works with ASCII letters only"));
            } else if (1..once.len()).any(|index| once[..index].contains(&once[index])) {
                return Err(place.mistake("a letter comes twice after `once`"));
            }
            alphabet.retain(|&letter| !once.contains(&(letter as u8)));
        }
        self.expect(")")?;
        if alphabet.is_empty() {
            return Err(place.mistake("the alphabet needs a letter that is not under `once`"));
        }
        let index = self.block.words.len();
        let repeat = self.scopes.iter_mut().rfind(|scope| scope.kind == ScopeKind::Repeat);
        let word = Chars { place, alphabet, len, once, is_in_repeat: repeat.is_some() };
        match repeat {
            Some(repeat) if !word.once.is_empty() => repeat.groups.push(Group::Once(index)),
            _ => check(word.room_for_once(Expr::Const(1)))?,
        }
        self.block.words.push(word);
        Ok(Item::Chars(index))
    }

    fn alphabet(&mut self) -> Parsed<Vec<char>> {
        let place = self.place();
        let written: Vec<_> = self.word()?.chars().collect();
        let (mut letters, mut rest) = (Vec::new(), &written[..]);
        loop {
            rest = match rest {
                [] => break,
                [first, '-', last, ..] if first > last => {
                    return Err(place.mistake(format!(
                        "the span `{first}-{last}` runs backwards; put a plain `-` last"
                    )));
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
        Ok(letters)
    }

    fn word(&mut self) -> Parsed<String> {
        match self.peek().clone() {
            Token::Text(word) if word.is_empty() || word.contains(char::is_whitespace) => Err(self
                .place()
                .mistake("a word has at least one character, and no space; use two items")),
            Token::Text(word) => {
                self.next += 1;
                Ok(word)
            }
            _ => Err(self.expected("a word in quotes")),
        }
    }

    fn edge(&mut self, kind: Graph, place: Place) -> Parsed<Item> {
        let vertices = self.expression()?;
        self.expect(")")?;
        let index = self.block.edges.len();
        if kind != Graph::Simple
            && self.scopes.last().is_some_and(|scope| scope.kind == ScopeKind::Either)
        {
            return Err(place.mistake("this edge must be in every row, so not in an `either`"));
        }
        if vertices.last_var() >= Some(self.join_group(Group::Edge(index), place)?)
            || !vertices.sums().is_empty()
        {
            return Err(place.mistake("the number of vertices must be the same in every row"));
        }
        self.mark_as_sizes(&vertices);
        self.block.edges.push(Edge { place, kind, vertices });
        Ok(Item::Edge(index))
    }

    /// Only at the end of a line can a reader tell where an item of open length stops.
    pub(super) fn settle_open_lengths(&mut self, items: &[Item]) -> Parsed<()> {
        for (index, mut item) in items.iter().enumerate() {
            let mut ends_the_line = index + 1 == items.len();
            while let Item::Array(element, rows) = item {
                if rows.count.unprinted.is_some() && !ends_the_line {
                    return Err(rows
                        .place
                        .mistake("an array whose length is a range must end its line"));
                }
                (item, ends_the_line) = (element, false);
            }
            if let Item::Chars(word) = item
                && let Some(var) = self.block.words[*word].len.unprinted.filter(|_| !ends_the_line)
            {
                let len = &mut self.block.numbers[var];
                len.low = len.low.clone().apply(Op::Max, Expr::Const(1));
            }
        }
        Ok(())
    }

    /// Adds to the nearest array or repeat, and returns the first number that is declared in it.
    fn join_group(&mut self, group: Group, place: Place) -> Parsed<Var> {
        let rows = self.scopes.iter_mut().rfind(|scope| scope.kind != ScopeKind::Either);
        let rows = rows.ok_or(place.mistake("this needs an array or a `repeat` around it"))?;
        rows.groups.push(group);
        Ok(rows.first_var)
    }

    fn add_number(&mut self, number: Number) -> Var {
        self.block.numbers.push(number);
        self.block.numbers.len() - 1
    }

    fn mark_as_sizes(&mut self, count: &Expr) {
        count.vars().into_iter().for_each(|var| self.block.numbers[var].is_size = true);
    }

    fn take_call(&mut self, function: &str) -> bool {
        *self.peek_ahead(1) == Token::Symbol("(") && self.take_word(function) && self.take("(")
    }
}
