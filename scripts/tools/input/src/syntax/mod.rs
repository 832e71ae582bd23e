//! What every kind needs to parse itself: tokens, names, scopes and expressions.

mod arithmetic;
mod lexer;
mod names;

pub use arithmetic::combine;
pub use lexer::Token;

use crate::constraints::{Constraints, Enclosure, Guess, ScopeKind, UNBOUNDED};
use crate::passes::{AcrossRows, Facts, Item, Member};
use crate::styles::Purpose;
use crate::values::{Expr, ItemId, Mistake, Place, SPACE_IN_A_WORD, Var};
use names::Name;
use std::sync::Arc;

/// How deep `repeat`, `either` and arrays may nest together.
const MAX_NESTING: usize = 8;
const MAX_BRACKETS: usize = 32;
/// Bounds the depth of expressions too, and so the stack that they need.
const MAX_TOKENS: usize = 2000;

pub type Parsed<T> = Result<T, Mistake>;

/// Gives None if what comes next is not of its kind.
type Parse = fn(&mut Parser) -> Parsed<Option<Item>>;

/// What a line may be, and what may stand on one. The last of each takes whatever is left.
#[derive(Clone, Copy, Default)]
pub struct Grammar {
    pub lines: &'static [Parse],
    pub items: &'static [Parse],
}

#[derive(Default)]
pub struct Parser {
    grammar: Grammar,
    tokens: Vec<(Token, Place)>,
    pub next: usize,
    pub constraints: Constraints,
    pub last_line: Place,
    /// For each number, what its `?` stands for. Empty means any value.
    pub guesses: Vec<Guess>,
    /// The items that stand directly on a line of the block, with nothing around them.
    pub outermost: Vec<Outermost>,
    /// Every name so far, the latest last.
    names: Vec<Name>,
    /// What the parser is inside of, the outermost first.
    scopes: Vec<Scope>,
    /// The depth of brackets in the item or expression that is being read.
    brackets: usize,
    /// The name of the item that is being read.
    item_name: Option<String>,
    is_in_sum: bool,
    has_read_an_open_bound: bool,
}

pub struct Outermost {
    pub name: Option<String>,
    pub place: Place,
    pub facts: Facts,
}

pub struct Scope {
    pub enclosure: Enclosure,
    first_name: usize,
    first_var: Var,
    pub members: Vec<Member>,
}

impl Parser {
    /// Each line comes with the place where it starts.
    pub fn new(grammar: Grammar, lines: &[(Place, &str)]) -> Parsed<Self> {
        let tokens = lexer::tokens(lines)?;
        if let Some((_, place)) = tokens.get(MAX_TOKENS) {
            return Err(place.mistake(&format!("a block has at most {MAX_TOKENS} tokens")));
        }
        Ok(Self { grammar, tokens, ..Self::default() })
    }

    /// Up to a `}` or the end.
    pub fn lines(&mut self) -> Parsed<Vec<Item>> {
        let mut lines = Vec::new();
        loop {
            self.skip_line_ends();
            if matches!(self.peek(), Token::BlockEnd | Token::Symbol("}")) {
                return Ok(lines);
            }
            let place = self.place();
            lines.push(self.one_of(self.grammar.lines)?);
            self.last_line = place;
            if !self.is_at_line_end() {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    pub fn braces(&mut self) -> Parsed<Vec<Item>> {
        self.skip_line_ends();
        let opening = self.place();
        self.expect("{")?;
        let lines = self.lines()?;
        if !self.take("}") {
            return Err(opening.mistake("this `{` is never closed"));
        }
        Ok(lines)
    }

    pub fn item(&mut self) -> Parsed<Item> {
        let place = self.place();
        let name = match (self.peek(), self.peek_ahead(1)) {
            (Token::Name(name), Token::Symbol(":")) => Some(name.clone()),
            _ => None,
        };
        let item = match &name {
            Some(name) => self.named_item(name)?,
            None => self.unnamed_item()?,
        };
        if self.brackets == 0 {
            self.outermost.push(Outermost { name, place, facts: item.facts.clone() });
        }
        Ok(item)
    }

    fn named_item(&mut self, name: &str) -> Parsed<Item> {
        self.ensure_free(name)?;
        self.next += 2;
        let outer_name = self.item_name.replace(name.into());
        let item = self.unnamed_item()?;
        self.item_name = outer_name;
        self.declare(name.into(), item.facts.clone());
        Ok(item)
    }

    pub fn unnamed_item(&mut self) -> Parsed<Item> {
        self.deeper()?;
        let item = self.one_of(self.grammar.items)?;
        self.brackets -= 1;
        Ok(item)
    }

    fn one_of(&mut self, kinds: &[Parse]) -> Parsed<Item> {
        for parse in kinds {
            if let Some(item) = parse(self)? {
                return Ok(item);
            }
        }
        Err(self.expected("an item"))
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.brackets += 1;
        if self.brackets > MAX_BRACKETS + MAX_NESTING {
            let cause = format!("brackets nest at most {MAX_BRACKETS} deep");
            return Err(self.place().mistake(&cause));
        }
        Ok(())
    }

    /// The text of the next line, if it can have only one.
    pub fn fixed_line_ahead(&self) -> Option<String> {
        let Self { grammar, next, .. } = *self;
        let mut ahead = Self { grammar, next, tokens: self.tokens.clone(), ..Self::default() };
        ahead.skip_line_ends();
        ahead.one_of(self.grammar.lines).ok()?.facts.fixed_text
    }

    pub fn word(&mut self) -> Parsed<String> {
        let Token::Text(mut word) = self.peek().clone() else {
            return Err(self.expected("a word in quotes"));
        };
        if self.constraints.is_for_a_function {
            word = word.replace(' ', SPACE_IN_A_WORD);
        }
        if word.is_empty() || word.contains(char::is_whitespace) {
            let cause = "a word has at least one character, and no space; use two items";
            return Err(self.place().mistake(cause));
        }
        self.next += 1;
        self.constraints.has_letters = true;
        Ok(word)
    }

    pub fn new_id(&mut self) -> ItemId {
        self.constraints.items += 1;
        self.constraints.items - 1
    }

    pub fn mark_as_sizes(&mut self, count: &Expr) {
        for var in [count.vars(), count.series_vars()].concat() {
            self.constraints.numbers[var].purpose = Purpose::Size;
        }
    }

    /// The guess for the number that is being read.
    pub fn guess(&self) -> Guess {
        let any = Guess { least: -UNBOUNDED, most: UNBOUNDED, relations: Vec::new() };
        self.guesses.get(self.constraints.numbers.len()).cloned().unwrap_or(any)
    }

    /// Whether a `?` was read since the last call.
    pub fn take_open_bound(&mut self) -> bool {
        std::mem::take(&mut self.has_read_an_open_bound)
    }

    pub fn item_name(&self, place: Place) -> String {
        self.item_name.clone().unwrap_or(format!("line {}", place.line))
    }

    pub fn open(&mut self, kind: ScopeKind, count: Option<Expr>) -> Parsed<()> {
        if self.scopes.len() == MAX_NESTING {
            let cause = format!("`repeat`, `either` and arrays nest at most {MAX_NESTING} deep");
            return Err(self.place().mistake(&cause));
        }
        if self.constraints.is_for_a_function && kind != ScopeKind::Array {
            return Err(self
                .place()
                .mistake("a function takes arrays, written `[ITEM; LEN]`, and no rows"));
        }
        let first_name = self.names.len();
        let first_var = self.constraints.numbers.len();
        let enclosure = Enclosure { id: self.new_id(), kind, count };
        self.scopes.push(Scope { enclosure, first_name, first_var, members: Vec::new() });
        Ok(())
    }

    pub fn close(&mut self) -> Scope {
        let scope = self.scopes.pop().expect("a scope is opened first");
        let rows = (scope.enclosure.kind != ScopeKind::Either).then_some(scope.enclosure.id);
        for name in &mut self.names[scope.first_name..] {
            name.leave(rows);
        }
        scope
    }

    pub fn is_in(&self, kind: ScopeKind) -> bool {
        self.scopes.iter().any(|scope| scope.enclosure.kind == kind)
    }

    pub fn innermost(&self) -> Option<ScopeKind> {
        self.scopes.last().map(|scope| scope.enclosure.kind)
    }

    pub fn enclosures(&self) -> Vec<Enclosure> {
        self.scopes.iter().map(|scope| scope.enclosure.clone()).collect()
    }

    /// Adds to the nearest scope of these kinds, and returns the first number that is declared in
    /// it.
    pub fn join(
        &mut self,
        kinds: &[ScopeKind],
        item: Arc<dyn AcrossRows>,
        place: Place,
    ) -> Parsed<Var> {
        let nearest = self.scopes.iter().rposition(|scope| kinds.contains(&scope.enclosure.kind));
        let nearest =
            nearest.ok_or(place.mistake("this needs an array or a `repeat` around it"))?;
        let is_in_every_row = nearest + 1 == self.scopes.len();
        self.scopes[nearest].members.push(Member { item, is_in_every_row });
        Ok(self.scopes[nearest].first_var)
    }

    pub fn join_rows(&mut self, item: Arc<dyn AcrossRows>, place: Place) -> Parsed<Var> {
        self.join(&[ScopeKind::Array, ScopeKind::Repeat], item, place)
    }

    pub fn peek(&self) -> &Token {
        self.peek_ahead(0)
    }

    pub fn peek_ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.next + distance).map_or(&Token::BlockEnd, |(token, _)| token)
    }

    /// The position of the first such token directly inside the bracket that comes next.
    pub fn find_in_brackets(&self, is_wanted: &dyn Fn(&Token) -> bool) -> Option<usize> {
        let mut depth = 0;
        for (position, (token, _)) in self.tokens.iter().enumerate().skip(self.next) {
            match token {
                Token::Symbol("(" | "[") => depth += 1,
                Token::Symbol(")" | "]") if depth > 1 => depth -= 1,
                Token::Symbol(")" | "]") | Token::LineEnd => return None,
                _ if depth == 1 && is_wanted(token) => return Some(position),
                _ => {}
            }
        }
        None
    }

    /// Whether the item that comes next is a word, or a choice that has one.
    pub fn has_word_among_options(&self) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.next.min(self.tokens.len())..] {
            match token {
                Token::Symbol("(" | "[") => depth += 1,
                Token::Symbol(")" | "]") if depth > 0 => depth -= 1,
                Token::Symbol("," | ";") if depth > 0 => {}
                Token::Symbol(")" | "]" | "," | ";" | "}") | Token::LineEnd => return false,
                Token::Text(_) if depth == 0 => return true,
                _ => {}
            }
        }
        false
    }

    pub fn has_taken_since(&self, start: usize, symbol: &'static str) -> bool {
        self.tokens[start..self.next].iter().any(|(token, _)| *token == Token::Symbol(symbol))
    }

    pub fn place(&self) -> Place {
        self.tokens[self.next.min(self.tokens.len() - 1)].1
    }

    pub fn is_at(&self, symbol: &'static str) -> bool {
        *self.peek() == Token::Symbol(symbol)
    }

    pub fn is_at_call(&self, function: &str) -> bool {
        self.peek().is_word(function) && *self.peek_ahead(1) == Token::Symbol("(")
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.peek(), Token::LineEnd | Token::BlockEnd | Token::Symbol("}"))
    }

    fn take_if(&mut self, is_wanted: bool) -> bool {
        self.next += usize::from(is_wanted);
        is_wanted
    }

    pub fn take(&mut self, symbol: &'static str) -> bool {
        self.take_if(self.is_at(symbol))
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.take_if(self.peek().is_word(word))
    }

    pub fn take_call(&mut self, function: &str) -> bool {
        self.is_at_call(function) && self.take_word(function) && self.take("(")
    }

    pub fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn expected(&self, what: &str) -> Mistake {
        self.place().mistake(&format!("expected {what}"))
    }

    pub fn skip_line_ends(&mut self) {
        while self.take_if(*self.peek() == Token::LineEnd) {}
    }
}
