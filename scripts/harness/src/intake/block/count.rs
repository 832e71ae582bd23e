//! The number of rows in an array or a loop, as an expression of what has been read.

use crate::intake::tokens::Token;
use std::collections::BTreeMap;
use std::fmt;

/// From the loosest binding to the tightest.
const LEVELS: [&[&str]; 3] = [&["<<"], &["+", "-"], &["*", "/", "%"]];

#[derive(Clone, PartialEq)]
pub enum Count {
    Number(i128),
    /// As the block calls it.
    Name(String),
    Element(String, Box<Count>),
    Binary(&'static str, Box<[Count; 2]>),
}

/// Every value that each name has had in its current array, or just its last.
pub type Values = BTreeMap<String, Vec<i128>>;
/// What a name in the source stands for, if it is known.
pub type Meaning<'a> = &'a dyn Fn(&str) -> Option<Count>;

impl Count {
    pub fn parse(tokens: &[Token], meaning: Meaning) -> Option<Self> {
        for operators in LEVELS {
            if let Some(at) = tokens.iter().rposition(|token| operators.contains(&token.text)) {
                let operator = operators.iter().find(|it| **it == tokens[at].text)?;
                let left = Self::parse(&tokens[..at], meaning)?;
                return Some(left.with(operator, Self::parse(&tokens[at + 1..], meaning)?));
            }
        }
        match tokens {
            [value @ .., cast, _] if cast.text == "as" => Self::parse(value, meaning),
            [base @ .., dot, pow, power] if dot.text == "." && pow.text == "pow" => {
                Some(Self::parse(base, meaning)?.with("^", Self::parse(&power.inside, meaning)?))
            }
            [group] if group.text == "(" => Self::parse(&group.inside, meaning),
            [name] if name.is_name() => meaning(name.text),
            [number] => number.number().map(Self::Number),
            [name, index] if index.text == "[" => match meaning(name.text)? {
                Self::Name(name) => {
                    Some(Self::Element(name, Self::parse(&index.inside, meaning)?.into()))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Adding and taking away numbers is folded, so that `1..=n` has `n` rows.
    pub fn with(self, operator: &'static str, right: Self) -> Self {
        let step = match (operator, &right) {
            ("+", Self::Number(number)) => *number,
            ("-", Self::Number(number)) => -number,
            _ => return Self::Binary(operator, Box::new([self, right])),
        };
        let (base, offset) = match self {
            Self::Number(number) => return Self::Number(number.saturating_add(step)),
            Self::Binary(sign @ ("+" | "-"), ref sides) if let Self::Number(number) = sides[1] => {
                (sides[0].clone(), step.saturating_add(if sign == "+" { number } else { -number }))
            }
            other => (other, step),
        };
        match offset {
            0 => base,
            ..0 => Self::Binary("-", Box::new([base, Self::Number(offset.saturating_neg())])),
            _ => Self::Binary("+", Box::new([base, Self::Number(offset)])),
        }
    }

    pub fn value(&self, values: &Values) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Name(name) => values.get(name)?.last().copied(),
            Self::Element(name, index) => {
                values.get(name)?.get(usize::try_from(index.value(values)?).ok()?).copied()
            }
            Self::Binary(operator, sides) => {
                let (a, b) = (sides[0].value(values)?, sides[1].value(values)?);
                match *operator {
                    "+" => a.checked_add(b),
                    "-" => a.checked_sub(b),
                    "*" => a.checked_mul(b),
                    "/" => a.checked_div(b),
                    "%" => a.checked_rem(b),
                    "<<" => a.checked_mul(2i128.checked_pow(b.try_into().ok()?)?),
                    _ => a.checked_pow(b.try_into().ok()?),
                }
            }
        }
    }

    pub fn names(&self, name: &str) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(own) => own == name,
            Self::Element(own, index) => own == name || index.names(name),
            Self::Binary(_, sides) => sides.iter().any(|side| side.names(name)),
        }
    }

    fn binding(&self) -> usize {
        let Self::Binary(operator, _) = self else { return LEVELS.len() + 1 };
        LEVELS.iter().position(|level| level.contains(operator)).unwrap_or(LEVELS.len())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Name(name) => write!(out, "{name}"),
            Self::Element(name, index) => write!(out, "{name}[{index}]"),
            Self::Binary(operator, sides) => {
                let side = |side: &Self, is_bare: bool| {
                    if is_bare { side.to_string() } else { format!("({side})") }
                };
                let left = side(&sides[0], sides[0].binding() >= self.binding());
                write!(
                    out,
                    "{left} {operator} {}",
                    side(&sides[1], sides[1].binding() > self.binding())
                )
            }
        }
    }
}
