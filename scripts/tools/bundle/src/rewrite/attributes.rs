//! Settles conditions, and drops the attributes that no longer apply or that change nothing.

use super::{Editor, Scope};
use crate::cfg::Condition;
use crate::tokens::{self, Braces, Brackets, Parens, Punct, Token, Word};
use crate::tree::{Origin, SOLUTION};

/// These cost bytes in a third party's code, and change no behaviour.
const INERT: [&str; 12] = [
    "doc",
    "allow",
    "expect",
    "warn",
    "deny",
    "forbid",
    "must_use",
    "inline",
    "cold",
    "deprecated",
    "rustfmt",
    "diagnostic",
];

impl Editor<'_> {
    /// Edits the attribute that `rest` starts with, if there is one.
    pub(super) fn attributes(&mut self, before: &[Token], rest: &[Token], scope: Scope) {
        let (hash, brackets, inside, is_inner, after) = match rest {
            [hash, Punct("!"), brackets @ Brackets(_, inside), after @ ..] => {
                (hash, brackets, inside, true, after)
            }
            [hash, brackets @ Brackets(_, inside), after @ ..] => {
                (hash, brackets, inside, false, after)
            }
            _ => return,
        };
        let is_gone = match &inside[..] {
            [Word("path"), ..] => true,
            [Word("macro_use"), ..] => self.is_inlined_extern_crate(after),
            // Unlike `forbid`, this lets the inlined crates allow what they do.
            [forbid @ Word("forbid"), ..] if is_inner && self.node.krate == SOLUTION => {
                return self.replace(forbid, forbid, "deny");
            }
            _ if self.node.origin == Origin::Fixed => false,
            [Word("macro_export"), ..] => self.node.krate != SOLUTION,
            // A macro may need to see an attribute to match.
            _ if scope.in_arguments => false,
            _ if is_inner => {
                self.node.krate != SOLUTION
                    && (self.node.is_module() || self.is_inert(inside, scope))
            }
            _ => match Condition::of_attribute(inside, self.krate.package) {
                Condition::Settled(false) => return self.remove_item(before, rest),
                Condition::Settled(true) if matches!(inside[..], [Word("cfg"), ..]) => true,
                _ => self.is_inert(inside, scope),
            },
        };
        if is_gone {
            self.replace(hash, brackets, "");
        }
    }

    /// Settles the `cfg(…)`, `cfg!(…)` or `cfg_attr(…)` that `rest` starts with, if there is one.
    pub(super) fn condition(&mut self, rest: &[Token]) {
        let predicate = match rest {
            _ if self.node.origin == Origin::Fixed => return,
            [Word("cfg"), Parens(_, inside), ..]
            | [Word("cfg"), Punct("!"), Parens(_, inside), ..] => Some(&inside[..]),
            [Word("cfg_attr"), Parens(_, inside), ..] => tokens::split_at_commas(inside).next(),
            _ => None,
        };
        if let Some(predicate @ ([first, .., last] | [first @ last])) = predicate
            && !tokens::to_text(predicate).contains('$')
        {
            self.replace(first, last, Condition::of(predicate, self.krate.package).text());
        }
    }

    fn is_inert(&self, attribute: &[Token], scope: Scope) -> bool {
        match attribute {
            [Word("cfg_attr"), Parens(_, inside)] => {
                let mut parts = tokens::split_at_commas(inside);
                let condition =
                    parts.next().map(|predicate| Condition::of(predicate, self.krate.package));
                let is_moot = |part: &[Token]| {
                    matches!(part, [Word("path"), ..]) || self.is_inert(part, scope)
                };
                condition == Some(Condition::Settled(false)) || parts.all(is_moot)
            }
            // The macro expands in the solution, outside its module's `allow(warnings)`.
            [Word("allow"), ..] if scope.in_exported_macro => false,
            [Word(name), ..] => {
                !self.krate.package.is_local
                    && INERT.contains(name)
                    && !tokens::to_text(attribute).contains('$')
            }
            _ => false,
        }
    }

    fn is_inlined_extern_crate(&self, item: &[Token]) -> bool {
        let [Word("extern"), Word("crate"), Word(name), ..] = without_attributes(item) else {
            return false;
        };
        let named = self.krate.externs.get(*name).map(|&krate| &self.tree.crates[krate]);
        named.is_some_and(|krate| krate.root.is_some()) || self.node.krate != SOLUTION
    }

    /// Where its end is plain to see. Anything else stays, under a condition that is false.
    fn remove_item(&mut self, mut before: &[Token], rest: &[Token]) {
        let mut first = &rest[0];
        while let [earlier @ .., hash @ Punct("#"), Brackets(..)] = before {
            before = earlier;
            first = hash;
        }
        // A macro's own attributes, or the user's documentation, would be left hanging.
        if self.krate.package.is_local || matches!(before, [.., Punct("*" | "+" | "?")]) {
            return;
        }
        let item = match without_attributes(rest) {
            [Word("pub"), Parens(..), item @ ..] | [Word("pub"), item @ ..] | item => item,
        };
        let last = match item {
            [Word("mod" | "fn" | "impl" | "trait" | "enum"), ..] => {
                item.iter().find(|token| matches!(token, Braces(..) | Punct(";")))
            }
            [Word("use" | "type" | "let" | "static"), ..] => {
                item.iter().find(|token| matches!(token, Punct(";")))
            }
            _ => None,
        };
        if let Some(last) = last {
            self.replace(first, last, "");
        }
    }
}

fn without_attributes<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [Punct("#"), Brackets(..), rest @ ..] = tokens {
        tokens = rest;
    }
    tokens
}
