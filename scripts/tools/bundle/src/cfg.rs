//! Settles the conditions that Cargo has settled, and leaves the rest to the judge's compiler.

use crate::tokens::{self, Literal, Parens, Punct, Token, Word};
use wire::Manifest;

/// The names that a compiler sets by itself, other than those with a value.
const SET_BY_THE_COMPILER: [&str; 4] = ["unix", "windows", "debug_assertions", "overflow_checks"];

#[derive(Debug, PartialEq)]
pub enum Condition {
    Settled(bool),
    Open(String),
}

impl Condition {
    pub fn of(predicate: &[Token], package: &Manifest) -> Self {
        let is_set = |cfg: &str| package.cfgs.iter().any(|set| set == cfg);
        match predicate {
            [inner @ .., Punct(",")] => Self::of(inner, package),
            [Word("true")] => Self::Settled(true),
            [Word("test" | "doc" | "doctest" | "false")] => Self::Settled(false),
            [Word(name)] if is_set(name) => Self::Settled(true),
            // The user's own code may ask for a judge's flag, such as ONLINE_JUDGE.
            [Word(name)] if !package.is_local && !SET_BY_THE_COMPILER.contains(name) => {
                Self::Settled(false)
            }
            [Word(key), Punct("="), Literal(value)]
                if *key == "feature" || is_set(&format!("{key}={value}")) =>
            {
                Self::Settled(is_set(&format!("{key}={value}")))
            }
            [Word("not"), Parens(_, inner)] => match Self::of(inner, package) {
                Self::Settled(holds) => Self::Settled(!holds),
                Self::Open(text) => Self::Open(format!("not({text})")),
            },
            [Word(operator @ ("all" | "any")), Parens(_, operands)] => {
                let decisive = *operator == "any";
                let mut open = Vec::new();
                for operand in tokens::split_at_commas(operands) {
                    match Self::of(operand, package) {
                        Self::Settled(holds) if holds == decisive => {
                            return Self::Settled(decisive);
                        }
                        Self::Settled(_) => {}
                        Self::Open(text) => open.push(text),
                    }
                }
                if open.is_empty() {
                    Self::Settled(!decisive)
                } else {
                    Self::Open(format!("{operator}({})", open.join(", ")))
                }
            }
            _ => Self::Open(tokens::to_text(predicate)),
        }
    }

    /// Returns the condition that an attribute states, given the inside of its `#[…]`.
    pub fn of_attribute(attribute: &[Token], package: &Manifest) -> Self {
        match attribute {
            [Word("cfg"), Parens(_, predicate)] => Self::of(predicate, package),
            [Word("test" | "bench")] => Self::Settled(false),
            _ => Self::Settled(true),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Settled(true) => "all()",
            Self::Settled(false) => "any()",
            Self::Open(text) => text,
        }
    }
}
