//! Parses expressions and conditions, as Rust writes them, with `^` for powers.

use crate::syntax::{Parsed, Parser, Token};
use crate::values::{Expr, Op, Place};

const MAX_OPERATORS: usize = 64;

/// From the loosest binding to the tightest.
const LEVELS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["<", "<=", ">", ">=", "==", "!="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const COMPARISONS: usize = 2;
const NUMBERS: usize = 3;

struct Typed {
    expr: Expr,
    is_condition: bool,
}

impl Parser {
    pub fn condition(&mut self) -> Parsed<Expr> {
        self.typed(0, true)
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.typed(NUMBERS, false)
    }

    fn typed(&mut self, level: usize, is_condition: bool) -> Parsed<Expr> {
        let place = self.place();
        self.level(level)?.into_kind(is_condition, place)
    }

    fn operator(&mut self, level: usize) -> Option<(&'static str, Place)> {
        let place = self.place();
        LEVELS[level].iter().find(|symbol| self.take(symbol)).map(|&symbol| (symbol, place))
    }

    fn level(&mut self, level: usize) -> Parsed<Typed> {
        if level == LEVELS.len() {
            return self.signed();
        } else if level == COMPARISONS {
            return self.comparisons();
        }
        let is_condition = level < COMPARISONS;
        let start = self.place();
        let mut left = self.level(level + 1)?;
        while let Some((symbol, place)) = self.operator(level) {
            let first = left.into_kind(is_condition, start)?;
            let second = self.typed(level + 1, is_condition)?;
            left = Typed { expr: join(first, symbol, second, place)?, is_condition };
        }
        Ok(left)
    }

    /// `a < b <= c` is `a < b && b <= c`, as statements write it.
    fn comparisons(&mut self) -> Parsed<Typed> {
        let start = self.place();
        let mut left = self.level(NUMBERS)?;
        let mut all = None;
        while let Some((symbol, place)) = self.operator(COMPARISONS) {
            let compares_conditions = left.is_condition && ["==", "!="].contains(&symbol);
            let first = left.into_kind(compares_conditions, start)?;
            let second = self.typed(NUMBERS, compares_conditions)?;
            let comparison = join(first, symbol, second.clone(), place)?;
            all = Some(match all {
                None => comparison,
                Some(_) if symbol == "!=" => return Err(place.mistake("join these with `&&`")),
                Some(earlier) => combine(earlier, Op::And, comparison, place)?,
            });
            left = Typed { expr: second, is_condition: compares_conditions };
        }
        Ok(all.map_or(left, |expr| Typed { expr, is_condition: true }))
    }

    /// `-10^9` is `-(10^9)`, and `2^3^2` is `2^(3^2)`.
    fn signed(&mut self) -> Parsed<Typed> {
        let start = self.place();
        self.deeper()?;
        let parsed = if self.take("-") {
            let positive = self.typed(LEVELS.len(), false)?;
            Typed::number(combine(Expr::Const(0), Op::Subtract, positive, start)?)
        } else if self.take("!") {
            let expr = combine(self.typed(LEVELS.len(), true)?, Op::Equal, Expr::Const(0), start)?;
            Typed { expr, is_condition: true }
        } else {
            let base = self.atom()?;
            let place = self.place();
            if self.take("^") {
                let base = base.into_kind(false, start)?;
                Typed::number(combine(base, Op::Power, self.typed(LEVELS.len(), false)?, place)?)
            } else {
                base
            }
        };
        self.brackets -= 1;
        Ok(parsed)
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let token = self.peek().clone();
        let place = self.place();
        self.next += 1;
        let number = match token {
            Token::Whole(value, _) => Expr::Const(value),
            Token::Symbol("?") => {
                // An expression with a `?` is replaced as a whole, so this value is never used.
                self.has_read_an_open_bound = true;
                Expr::Const(1)
            }
            Token::Symbol("(") => {
                let inner = self.level(0)?;
                return self.expect(")").map(|()| inner);
            }
            Token::Name(name) if self.take("(") => self.call(&name, place)?,
            Token::Name(name) if self.take("::") => self.limit_of_type(&name, place)?,
            Token::Name(name) => self.named_number(&name, place)?,
            Token::Decimal(..) => {
                return Err(place.mistake("a decimal can only be the end of a range"));
            }
            _ => return Err(place.mistake("expected a number or a name")),
        };
        Ok(Typed::number(number))
    }

    fn call(&mut self, function: &str, place: Place) -> Parsed<Expr> {
        let value = match (function, self.only_name()) {
            ("sum", _) if !self.is_in_sum => self.sum(place)?,
            ("len", Some(name)) => {
                let len = self.len(&name, self.place())?;
                self.next += 1;
                len
            }
            ("min" | "max", Some(name)) => {
                let array = self.array(&name, self.place())?;
                self.next += 1;
                if function == "min" { Expr::Least(array) } else { Expr::Greatest(array) }
            }
            ("min" | "max", None) => {
                let op = if function == "min" { Op::Min } else { Op::Max };
                let mut value = self.expression()?;
                while self.take(",") {
                    value = combine(value, op, self.expression()?, place)?;
                }
                value
            }
            ("abs", _) => {
                let value = self.expression()?;
                let negated = combine(Expr::Const(0), Op::Subtract, value.clone(), place)?;
                combine(value, Op::Max, negated, place)?
            }
            _ => return Err(self.unknown(function, place)),
        };
        self.expect(")").map(|()| value)
    }

    /// Parses the `MAX` or `MIN` that follows `i64::`.
    fn limit_of_type(&mut self, name: &str, place: Place) -> Parsed<Expr> {
        let bits = match name.get(1..).unwrap_or_default() {
            "size" => Some(64),
            bits => bits.parse::<u32>().ok().filter(|bits| [8, 16, 32, 64].contains(bits)),
        };
        let (least, most) = match bits {
            Some(bits) if name.starts_with('u') => (0, (1 << bits) - 1),
            Some(bits) if name.starts_with('i') => (-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
            _ => return Err(place.mistake("expected a type of up to 64 bits, as in `i64::MAX`")),
        };
        if self.take_word("MAX") {
            Ok(Expr::Const(most))
        } else if self.take_word("MIN") {
            Ok(Expr::Const(least))
        } else {
            Err(self.expected("`MAX` or `MIN`"))
        }
    }
}

impl Typed {
    fn number(expr: Expr) -> Self {
        Self { expr, is_condition: false }
    }

    fn into_kind(self, is_condition: bool, place: Place) -> Parsed<Expr> {
        match (self.is_condition, is_condition) {
            (false, true) => Err(place.mistake("expected a comparison, such as `a < b`")),
            (true, false) => Err(place.mistake("expected a number, and not a comparison")),
            _ => Ok(self.expr),
        }
    }
}

fn join(left: Expr, symbol: &str, right: Expr, place: Place) -> Parsed<Expr> {
    let op = match symbol {
        ">" => return combine(right, Op::Less, left, place),
        ">=" => return combine(right, Op::AtMost, left, place),
        "<<" | ">>" => {
            let op = if symbol == "<<" { Op::Multiply } else { Op::Divide };
            return combine(left, op, combine(Expr::Const(2), Op::Power, right, place)?, place);
        }
        "||" => Op::Or,
        "&&" => Op::And,
        "<" => Op::Less,
        "<=" => Op::AtMost,
        "==" => Op::Equal,
        "!=" => Op::Unequal,
        "+" => Op::Add,
        "-" => Op::Subtract,
        "*" => Op::Multiply,
        "/" => Op::Divide,
        _ => Op::Remainder,
    };
    combine(left, op, right, place)
}

pub fn combine(left: Expr, op: Op, right: Expr, place: Place) -> Parsed<Expr> {
    if let (Expr::Const(a), Expr::Const(b)) = (&left, &right) {
        op.apply(*a, *b).map_err(|cause| place.mistake(cause))?;
    }
    let combined = left.apply(op, right);
    if combined.parts().len() > 2 * MAX_OPERATORS {
        return Err(place.mistake(&format!("an expression has at most {MAX_OPERATORS} operators")));
    }
    Ok(combined)
}
