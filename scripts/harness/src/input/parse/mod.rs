//! Parses a block. This file has the lines, `item` what is on one, and `arithmetic` the expressions.

mod arithmetic;
mod item;
mod lexer;

use super::expr::{Expr, Op, Var};
use super::syntax::{Block, Budget, Count, Group, Item, Line, Repeat, Requirement, Rows};
use super::{Mistake, Place};
use lexer::Token;

/// Of `repeat`, `either` and arrays together.
const MAX_NESTING: usize = 8;
/// Bounds the depth of expressions too, and so the stack that they need.
const MAX_TOKENS: usize = 2000;

type Parsed<T> = Result<T, Mistake>;

struct Parser {
    tokens: Vec<(Token, Place)>,
    next: usize,
    block: Block,
    /// Every name so far, the latest last.
    names: Vec<Name>,
    /// What the parser is inside of, the outermost first.
    scopes: Vec<Scope>,
    /// Of brackets, in the expression that is being read.
    depth: usize,
    is_in_sum: bool,
}

struct Name {
    text: String,
    /// The whole number that it stands for, or that its array holds.
    var: Option<Var>,
    is_array: bool,
    /// Outside its scope, only `sum` can use it.
    is_in_scope: bool,
}

struct Scope {
    kind: ScopeKind,
    first_name: usize,
    first_var: Var,
    groups: Vec<Group>,
}

#[derive(Clone, Copy, PartialEq)]
enum ScopeKind {
    Array,
    Repeat,
    Either,
}

impl Block {
    /// Each line comes with the place where it starts.
    pub fn parse(fence: Place, lines: &[(Place, &str)]) -> Result<Self, Mistake> {
        let tokens = lexer::tokens(lines)?;
        if let Some((_, place)) = tokens.get(MAX_TOKENS) {
            return Err(place.mistake(format!("a block has at most {MAX_TOKENS} tokens")));
        }
        let (names, scopes) = (Vec::new(), Vec::new());
        let mut parser = Parser {
            tokens,
            next: 0,
            block: Self::default(),
            names,
            scopes,
            depth: 0,
            is_in_sum: false,
        };
        let lines = parser.lines()?;
        if parser.peek() != &Token::BlockEnd {
            return Err(parser.place().mistake("this `}` closes nothing"));
        } else if lines.is_empty() {
            return Err(fence.mistake("the block is empty"));
        }
        let mut block = Self { lines, ..parser.block };
        // What bounds a size is a size too.
        for var in (0..block.numbers.len()).rev() {
            let number = &block.numbers[var];
            if number.is_size {
                let bounds = [number.low.vars(), number.high.vars()].concat();
                bounds.into_iter().for_each(|bound| block.numbers[bound].is_size = true);
            }
        }
        Ok(block)
    }
}

impl Parser {
    /// Up to a `}` or the end.
    fn lines(&mut self) -> Parsed<Vec<Line>> {
        let mut lines = Vec::new();
        loop {
            self.skip_line_ends();
            if matches!(self.peek(), Token::BlockEnd | Token::Symbol("}")) {
                return Ok(lines);
            }
            let line = self.line()?;
            if !self.is_at_line_end() {
                return Err(self.expected("`,` or the end of the line"));
            }
            if let (Some(Line::Repeat(repeat)), Line::Items(items, _)) = (lines.last_mut(), &line)
                && repeat.rows.count.unprinted.is_some()
            {
                repeat.closing_line = self.fixed_text(items);
            }
            lines.push(line);
        }
    }

    fn line(&mut self) -> Parsed<Line> {
        let place = self.place();
        if self.take_word("repeat") {
            let count = self.count()?;
            self.open(ScopeKind::Repeat)?;
            let body = self.braces()?;
            let rows = self.close_rows(count, place)?;
            Ok(Line::Repeat(Repeat { rows, body, closing_line: None }))
        } else if self.take_word("either") {
            self.either(place)
        } else if self.take_word("where") {
            self.where_line()
        } else {
            let mut items = vec![self.item()?];
            while self.take(",") && !self.is_at_line_end() {
                items.push(self.item()?);
            }
            self.settle_open_lengths(&items)?;
            Ok(Line::Items(items, place))
        }
    }

    fn either(&mut self, place: Place) -> Parsed<Line> {
        let mut forms = Vec::new();
        loop {
            self.open(ScopeKind::Either)?;
            forms.push(self.braces()?);
            self.close();
            let after_form = self.next;
            self.skip_line_ends();
            if !self.take_word("or") {
                self.next = after_form;
                break;
            }
        }
        if forms.len() < 2 {
            return Err(place.mistake("`either { … }` needs an `or { … }`"));
        }
        self.block.forms = self.block.forms.max(forms.len());
        Ok(Line::Either(forms))
    }

    fn where_line(&mut self) -> Parsed<Line> {
        let place = self.place();
        let condition = self.condition()?;
        for part in condition.conjuncts() {
            check(Requirement {
                condition: part.clone(),
                failure: place.mistake("this `where` cannot be met"),
            })?;
            let Expr::Binary(op @ (Op::Less | Op::AtMost | Op::Equal), sides) = part else {
                continue;
            };
            let [mut total, mut limit] = (**sides).clone();
            if *op == Op::Equal && total.sums().is_empty() {
                std::mem::swap(&mut total, &mut limit);
            }
            let in_a_form = self.scopes.iter().any(|scope| scope.kind == ScopeKind::Either);
            if !total.sums().is_empty() && limit.sums().is_empty() && !in_a_form {
                let limit = if *op == Op::Less { limit.plus(-1) } else { limit };
                self.block.budgets.push(Budget { place, total, limit, is_exact: *op == Op::Equal });
            }
        }
        Ok(Line::Where(condition, place))
    }

    fn braces(&mut self) -> Parsed<Vec<Line>> {
        self.skip_line_ends();
        let opening = self.place();
        self.expect("{")?;
        let lines = self.lines()?;
        if !self.take("}") {
            return Err(opening.mistake("this `{` is never closed"));
        }
        Ok(lines)
    }

    /// The one text that a line can have, if there is only one.
    fn fixed_text(&self, items: &[Item]) -> Option<String> {
        let text = |item: &Item| match item {
            Item::OneOf(words, _) if words.len() == 1 => Some(words[0].clone()),
            Item::Number(var) => {
                let (number, mut text) = (&self.block.numbers[*var], Vec::new());
                let Expr::Const(value) = number.low else { return None };
                number.write(value, &mut text);
                String::from_utf8(text).ok().filter(|_| number.is_exact())
            }
            _ => None,
        };
        Some(items.iter().map(text).collect::<Option<Vec<_>>>()?.join(" "))
    }

    fn open(&mut self, kind: ScopeKind) -> Parsed<()> {
        if self.scopes.len() == MAX_NESTING {
            return Err(self.place().mistake(format!(
                "`repeat`, `either` and arrays nest at most {MAX_NESTING} deep"
            )));
        }
        let (first_name, first_var) = (self.names.len(), self.block.numbers.len());
        self.scopes.push(Scope { kind, first_name, first_var, groups: Vec::new() });
        Ok(())
    }

    fn close(&mut self) -> Scope {
        let scope = self.scopes.pop().expect("a scope is opened first");
        self.names[scope.first_name..].iter_mut().for_each(|name| name.is_in_scope = false);
        scope
    }

    fn close_rows(&mut self, count: Count, place: Place) -> Parsed<Rows> {
        let scope = self.close();
        self.rows(scope, count, place)
    }

    fn rows(&self, scope: Scope, count: Count, place: Place) -> Parsed<Rows> {
        let end = count
            .unprinted
            .filter(|&var| var >= scope.first_var)
            .unwrap_or(self.block.numbers.len());
        let rows = Rows { count, place, inner: scope.first_var..end, groups: scope.groups };
        self.block.requirements(&rows).into_iter().try_for_each(check)?;
        Ok(rows)
    }

    fn peek(&self) -> &Token {
        self.peek_ahead(0)
    }

    fn peek_ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.next + distance).map_or(&Token::BlockEnd, |(token, _)| token)
    }

    fn place(&self) -> Place {
        self.tokens[self.next.min(self.tokens.len() - 1)].1
    }

    fn take_if(&mut self, is_wanted: bool) -> bool {
        self.next += usize::from(is_wanted);
        is_wanted
    }

    fn take(&mut self, symbol: &'static str) -> bool {
        self.take_if(*self.peek() == Token::Symbol(symbol))
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.take_if(matches!(self.peek(), Token::Name(name) if name == word))
    }

    fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> Mistake {
        self.place().mistake(format!("expected {what}"))
    }

    fn skip_line_ends(&mut self) {
        while self.take_if(*self.peek() == Token::LineEnd) {}
    }

    fn is_at_line_end(&self) -> bool {
        matches!(self.peek(), Token::LineEnd | Token::BlockEnd | Token::Symbol("}"))
    }
}

/// Fails if it is false whatever is drawn.
fn check(requirement: Requirement) -> Parsed<()> {
    if requirement.condition == Expr::Const(0) { Err(requirement.failure) } else { Ok(()) }
}
