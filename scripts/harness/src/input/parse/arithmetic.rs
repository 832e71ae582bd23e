//! Parses expressions and conditions.

use super::lexer::Token;
use super::{Parsed, Parser};
use crate::base::names;
use crate::input::Place;
use crate::input::expr::{Expr, Op};

const MAX_BRACKETS: usize = 32;
const MAX_OPERATORS: usize = 64;

/// From the loosest binding to the tightest. `true` swaps the sides.
const LEVELS: [&[(&str, Op, bool)]; 5] = [
    &[("||", Op::Or, false)],
    &[("&&", Op::And, false)],
    &[
        ("<", Op::Less, false),
        ("<=", Op::AtMost, false),
        (">", Op::Less, true),
        (">=", Op::AtMost, true),
        ("==", Op::Equal, false),
        ("!=", Op::Unequal, false),
    ],
    &[("+", Op::Add, false), ("-", Op::Subtract, false)],
    &[("*", Op::Multiply, false), ("/", Op::Divide, false), ("%", Op::Remainder, false)],
];
const COMPARISONS: usize = 2;
const SUMS: usize = 3;

/// An expression, and whether it is a condition and not a number.
struct Typed(Expr, bool);

impl Parser {
    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        self.typed(0, true)
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.typed(SUMS, false)
    }

    fn typed(&mut self, level: usize, is_condition: bool) -> Parsed<Expr> {
        let place = self.place();
        self.level(level)?.into_kind(is_condition, place)
    }

    fn level(&mut self, level: usize) -> Parsed<Typed> {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let start = self.place();
        let mut left = self.level(level + 1)?;
        loop {
            let place = self.place();
            let Some(&(_, op, swaps)) = operators.iter().find(|(symbol, ..)| self.take(symbol))
            else {
                return Ok(left);
            };
            if level == COMPARISONS && left.1 {
                return Err(place.mistake("join two comparisons with `&&`"));
            }
            let joins_conditions = level < COMPARISONS;
            let (a, b) = (
                left.into_kind(joins_conditions, start)?,
                self.typed(level + 1, joins_conditions)?,
            );
            let joined = if swaps { combine(b, op, a, place) } else { combine(a, op, b, place) };
            left = Typed(joined?, level <= COMPARISONS);
        }
    }

    /// `-10^9` is `-(10^9)`, and `2^3^2` is `2^(3^2)`.
    fn signed(&mut self) -> Parsed<Typed> {
        let start = self.place();
        if self.depth == MAX_BRACKETS {
            return Err(start.mistake(format!("an expression nests at most {MAX_BRACKETS} deep")));
        }
        self.depth += 1;
        let parsed = if self.take("-") {
            Typed(
                combine(Expr::Const(0), Op::Subtract, self.typed(LEVELS.len(), false)?, start)?,
                false,
            )
        } else {
            let (base, place) = (self.atom()?, self.place());
            match self.take("^") {
                true => Typed(
                    combine(
                        base.into_kind(false, start)?,
                        Op::Power,
                        self.typed(LEVELS.len(), false)?,
                        place,
                    )?,
                    false,
                ),
                false => base,
            }
        };
        self.depth -= 1;
        Ok(parsed)
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let (token, place) = (self.peek().clone(), self.place());
        self.next += 1;
        let number = match token {
            Token::Whole(value) => Expr::Const(value),
            Token::Symbol("(") => {
                let inner = self.level(0)?;
                return self.expect(")").map(|()| inner);
            }
            Token::Name(name) if self.take("(") => self.call(&name, place)?,
            Token::Name(name) => self.name(&name, place)?,
            Token::Decimal(..) => {
                return Err(place.mistake("a decimal can only be the end of a range"));
            }
            _ => return Err(place.mistake("expected a number or a name")),
        };
        Ok(Typed(number, false))
    }

    fn call(&mut self, function: &str, place: Place) -> Parsed<Expr> {
        let value = match function {
            "min" | "max" => {
                let first = self.expression()?;
                self.expect(",")?;
                combine(
                    first,
                    if function == "min" { Op::Min } else { Op::Max },
                    self.expression()?,
                    place,
                )?
            }
            "sum" if !self.is_in_sum => self.sum(place)?,
            _ => {
                return Err(place.mistake(format!(
                    "`{function}(…)` cannot be used here; there are min, max and sum"
                )));
            }
        };
        self.expect(")").map(|()| value)
    }

    /// `sum(n)` is over every number called `n`, as in the forms of an `either`.
    fn sum(&mut self, place: Place) -> Parsed<Expr> {
        let lone_name = match (self.peek(), self.peek_ahead(1)) {
            (Token::Name(name), Token::Symbol(")")) => Some(name.clone()),
            _ => None,
        };
        self.is_in_sum = true;
        let mut terms = vec![self.expression()?];
        self.is_in_sum = false;
        if let Some(name) = lone_name {
            let namesakes = self.names.iter().filter(|other| other.text == name);
            terms = namesakes.filter_map(|other| other.var.map(Expr::Var)).collect();
            terms.dedup();
        }
        let mut total = Expr::Const(0);
        for term in terms {
            let var = term.last_var().ok_or(place.mistake("`sum` needs the name of a number"))?;
            self.block.numbers[var].sums.push(self.block.sums.len());
            total = combine(total, Op::Add, Expr::Sum(self.block.sums.len()), place)?;
            self.block.sums.push(term);
        }
        Ok(total)
    }

    fn name(&self, text: &str, place: Place) -> Parsed<Expr> {
        let Some(name) = self.names.iter().rfind(|name| name.text == text) else {
            let mut known = self.names.iter().map(|name| &*name.text);
            let near = known.find(|known| {
                known.eq_ignore_ascii_case(text)
                    || (text.len() > 2 && names::is_typo_of(text, known))
            });
            let hint = near.map_or("name an earlier item, as in `n: 1..=100`".into(), |near| {
                format!("did you mean `{near}`?")
            });
            return Err(place.mistake(format!("unknown name `{text}`; {hint}")));
        };
        match name.var {
            Some(var) if self.is_in_sum || (name.is_in_scope && !name.is_array) => {
                Ok(Expr::Var(var))
            }
            Some(_) if !name.is_array => Err(place.mistake(format!(
                "`{text}` is only known inside its own brackets, and in `sum({text})`"
            ))),
            _ => Err(place.mistake(format!("`{text}` is not a whole number"))),
        }
    }
}

impl Typed {
    fn into_kind(self, is_condition: bool, place: Place) -> Parsed<Expr> {
        match (self.1, is_condition) {
            (false, true) => Err(place.mistake("expected a comparison, such as `a < b`")),
            (true, false) => Err(place.mistake("expected a number, and not a comparison")),
            _ => Ok(self.0),
        }
    }
}

pub(super) fn combine(left: Expr, op: Op, right: Expr, place: Place) -> Parsed<Expr> {
    if let (Expr::Const(a), Expr::Const(b)) = (&left, &right) {
        op.apply(*a, *b).map_err(|cause| place.mistake(cause))?;
    }
    let combined = left.apply(op, right);
    if combined.parts().len() > 2 * MAX_OPERATORS {
        return Err(place.mistake(format!("an expression has at most {MAX_OPERATORS} operators")));
    }
    Ok(combined)
}
