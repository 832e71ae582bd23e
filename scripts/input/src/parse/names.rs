//! What a name stands for in an expression: `n`, `a[i]`, `max(a)`, `len(s)` and `sum(n)`.

use super::{Parsed, Parser, ScopeKind, Token, combine};
use crate::Place;
use crate::expr::{Expr, Op, Series};
use crate::kinds::Facts;
use crate::syntax::{ItemId, Sum};

const KEYWORDS: [&str; 7] = ["repeat", "either", "or", "where", "sorted", "distinct", "once"];

pub struct Name {
    text: String,
    facts: Facts,
    is_in_scope: bool,
    /// The outermost array or repeat that holds its values and has been closed.
    rows: Option<ItemId>,
}

impl Name {
    pub fn leave(&mut self, rows: Option<ItemId>) {
        self.is_in_scope = false;
        self.rows = rows.or(self.rows);
    }
}

impl Parser {
    pub fn ensure_free(&self, name: &str) -> Parsed<()> {
        let is_taken = self.names.iter().any(|other| other.is_in_scope && other.text == name);
        if KEYWORDS.contains(&name) || (is_taken && name != "_") {
            return Err(self.place().mistake(&format!("the name `{name}` is taken")));
        }
        Ok(())
    }

    pub fn declare(&mut self, text: String, facts: Facts) {
        if let Some(var) = facts.var {
            self.block.numbers[var].name = Some(text.clone());
        } else if let Some(var) = facts.word_len {
            self.block.numbers[var].name = Some(format!("len({text})"));
        }
        let rows = facts.array.as_ref().map(|(id, _)| *id);
        self.names.push(Name { text, facts, is_in_scope: true, rows });
    }

    /// After the name.
    pub(super) fn named_number(&mut self, text: &str, place: Place) -> Parsed<Expr> {
        if self.take("[") {
            let array = self.array(text, place)?;
            let index = self.expression()?;
            self.expect("]")?;
            return Ok(Expr::Element(array, index.into()));
        }
        let name = self.look_up(text, place)?;
        let cause = match (name.facts.var, &name.facts.array) {
            (Some(var), _) if self.is_in_sum => return Ok(Expr::Var(var)),
            (Some(var), None) if name.is_in_scope => return Ok(Expr::Var(var)),
            (Some(_), None) => {
                format!("is only known inside its own brackets, and in `sum({text})`")
            }
            (Some(_), Some(_)) => {
                format!("is an array; use `{text}[0]`, `max({text})` or `sum({text})`")
            }
            (None, _) if name.facts.word_len.is_some() => {
                format!("is a word; its length is `len({text})`")
            }
            (None, _) => "is not a whole number".into(),
        };
        Err(place.mistake(&format!("`{text}` {cause}")))
    }

    /// The values of an array, or those that a name had in the rows of a repeat.
    pub(super) fn array(&mut self, text: &str, place: Place) -> Parsed<Series> {
        let name = self.look_up(text, place)?;
        let (Some(var), Some(rows)) = (name.facts.var, name.rows) else {
            return Err(
                place.mistake(&format!("`{text}` is not an earlier array of whole numbers"))
            );
        };
        let number = &mut self.block.numbers[var];
        let known = number.arrays.iter().find(|&&index| self.block.arrays[index] == rows);
        if let Some(&index) = known {
            return Ok(Series { index, var });
        }
        number.arrays.push(self.block.arrays.len());
        self.block.arrays.push(rows);
        Ok(Series { index: self.block.arrays.len() - 1, var })
    }

    pub(super) fn len(&self, text: &str, place: Place) -> Parsed<Expr> {
        let name = self.look_up(text, place)?;
        let cause = match (name.facts.word_len, &name.facts.array) {
            (Some(var), _) if self.is_in_sum => return Ok(Expr::Var(var)),
            (None, None) => format!("`{text}` is not a word or an array"),
            _ if !name.is_in_scope && !self.is_in_sum => {
                format!("`{text}` is only known inside its own brackets, and in `sum(len({text}))`")
            }
            (_, Some((_, count))) => return Ok(count.clone()),
            (Some(var), None) => return Ok(Expr::Var(var)),
        };
        Err(place.mistake(&cause))
    }

    /// After `sum(`. A lone name is every number so called, as in the forms of an `either`.
    pub(super) fn sum(&mut self, place: Place) -> Parsed<Expr> {
        let lone_name = self.lone_name();
        self.is_in_sum = true;
        let mut terms = vec![self.expression()?];
        self.is_in_sum = false;
        if let Some(text) = lone_name {
            let namesakes = self.names.iter().filter(|other| other.text == text);
            terms = namesakes.filter_map(|other| other.facts.var.map(Expr::Var)).collect();
            terms.dedup();
        }
        let mut total = Expr::Const(0);
        for term in terms {
            let var = term.last_var().ok_or(place.mistake("`sum` needs the name of a number"))?;
            // Inside a test, the sum of one of its arrays is that test's own.
            let repeat = self.scopes.iter().rfind(|scope| scope.kind == ScopeKind::Repeat);
            let is_deeper = self.block.numbers[var].depth > self.depth_of_rows();
            let per_row_of = repeat.filter(|it| is_deeper && it.first_var <= var).map(|it| it.id);
            let index = self.block.sums.len();
            self.block.numbers[var].sums.push(index);
            self.block.sums.push(Sum { term, per_row_of });
            total = combine(total, Op::Add, Expr::Sum(Series { index, var }), place)?;
        }
        Ok(total)
    }

    /// The name that comes next, if it is all that a call is given.
    pub(super) fn lone_name(&self) -> Option<String> {
        match (self.peek(), self.peek_ahead(1)) {
            (Token::Name(name), Token::Symbol(")")) => Some(name.clone()),
            _ => None,
        }
    }

    fn look_up(&self, text: &str, place: Place) -> Parsed<&Name> {
        if let Some(name) = self.names.iter().rfind(|name| name.text == text) {
            return Ok(name);
        }
        let is_near = |name: &&Name| {
            name.text.eq_ignore_ascii_case(text)
                || (text.len() > 2 && strsim::osa_distance(text, &name.text) == 1)
        };
        let hint = match self.names.iter().find(is_near) {
            Some(near) => format!("did you mean `{}`?", near.text),
            None => "name an earlier item, as in `n: 1..=100`".into(),
        };
        Err(place.mistake(&format!("unknown name `{text}`; {hint}")))
    }
}
