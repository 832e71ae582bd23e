//! Finds every name that a piece of code may use.

use crate::tokens::{self, Braces, Literal, Parens, Punct, Token, Variable, Word};
use anyhow::Result;
use std::collections::BTreeSet;

pub type Path = Vec<String>;

/// Overridden by an impl in which a macro writes the methods.
pub const ANY_METHOD: &str = "*";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Namespace {
    /// A type, a trait, a function or a value.
    Item,
    /// What a path can go on from: a module, a type or a trait.
    Container,
    Macro,
    /// Every namespace at once, which is what an import brings in.
    Any,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<(Path, Namespace)>,
    /// What may be a method or an associated item. Without types, only its name is known.
    pub members: BTreeSet<String>,
    /// Every word in the arguments of a macro.
    pub macro_words: BTreeSet<String>,
    /// A word in the header of a trait impl, with a method that the impl has.
    pub overrides: BTreeSet<(String, String)>,
    /// Some of the code is under a condition that another machine may settle another way.
    pub is_conditional: bool,
    /// A macro makes a path of what it is given, as in `ops::$name` or `$module::step`, or offers
    /// names to it with a glob.
    pub has_open_path: bool,
    has_glob: bool,
    has_variable: bool,
    skips_arguments: bool,
}

impl Mentions {
    pub fn of(code: &str) -> Result<Self> {
        let mut mentions = Self::default();
        mentions.scan(&tokens::lex(code)?, false);
        mentions.has_open_path |= mentions.has_glob && mentions.has_variable;
        Ok(mentions)
    }

    /// Finds the names in a type, but not in the arguments of its macros, which may become
    /// anything.
    pub fn outside_macros(code: &str) -> Result<Self> {
        let mut mentions = Self { skips_arguments: true, ..Self::default() };
        mentions.scan(&tokens::lex(code)?, false);
        Ok(mentions)
    }

    fn scan(&mut self, tokens: &[Token], in_arguments: bool) {
        if in_arguments && self.skips_arguments {
            return;
        }
        for (before, rest) in tokens::positions(tokens) {
            self.scan_for_open_path(before, rest);
            match rest {
                [Word("cfg"), Parens(predicate, _), ..] => {
                    self.is_conditional |= !["(all())", "(any())"].contains(predicate)
                }
                [Word("impl"), header @ ..] => self.scan_impl(header),
                [Word(word), ..] => self.scan_word(word, before, rest, in_arguments),
                [Literal(text), ..] if in_arguments => self.scan_format_string(text),
                _ => {}
            }
            if let Some(inside) = rest[0].inside() {
                self.scan(inside, in_arguments || tokens::opens_arguments(before));
            }
            if let ([Word(word), ..], true) = (rest, in_arguments) {
                self.macro_words.insert(word.to_string());
            }
        }
    }

    fn scan_for_open_path(&mut self, before: &[Token], rest: &[Token]) {
        let is_given = |token: &Token| {
            matches!(token, Variable(name) if *name != "$crate") || token.text() == "$"
        };
        self.has_variable |= is_given(&rest[0]);
        match (before, rest) {
            (_, [Punct("::"), Punct("*"), ..]) => self.has_glob = true,
            ([.., Word(_) | Variable(_)], [Punct("::"), next, ..]) if is_given(next) => {
                self.has_open_path = true
            }
            ([.., start], [Punct("::"), path @ ..]) if is_given(start) => {
                self.has_open_path = true;
                let segments =
                    path.iter().take_while(|token| matches!(token, Word(_) | Punct("::")));
                self.macro_words.extend(segments.map(|segment| segment.text().to_owned()));
            }
            _ => {}
        }
    }

    fn scan_word(&mut self, word: &str, before: &[Token], rest: &[Token], in_arguments: bool) {
        let starts_path = tokens::starts_path(before);
        let is_field = matches!(before, [.., Punct(".")])
            && !matches!(rest, [_, Parens(..) | Punct("::"), ..]);
        // A macro may put any word that it is given after a dot.
        if (!starts_path && !is_field) || in_arguments {
            self.members.insert(word.into());
        }
        if !starts_path || tokens::is_keyword(word) || matches!(before, [.., Word("fn")]) {
            return;
        }
        let is_absolute = matches!(before, [.., Punct("::")]);
        let mut path = if is_absolute { vec![String::new()] } else { Vec::new() };
        path.push(word.into());
        let mut after = &rest[1..];
        while let [Punct("::"), Word(segment), further @ ..] = after {
            path.push(segment.to_string());
            after = further;
        }
        let namespaces: &[_] = match after {
            [Punct("!"), arguments, ..] if arguments.inside().is_some() => &[Namespace::Macro],
            // As in `f::<T>()`, or `module::$name`.
            [Punct("::"), ..] => &[Namespace::Item, Namespace::Container],
            _ if in_arguments => &[Namespace::Item, Namespace::Macro],
            _ => &[Namespace::Item],
        };
        self.paths.extend(namespaces.iter().map(|&namespace| (path.clone(), namespace)));
    }

    fn scan_impl(&mut self, rest: &[Token]) {
        let Some(end) = rest.iter().position(|token| matches!(token, Braces(..) | Punct(";")))
        else {
            return;
        };
        let header = &rest[..end];
        let members = rest[end].inside().unwrap_or_default();
        let Some(trait_end) = header.iter().position(|token| matches!(token, Word("for"))) else {
            return;
        };
        let owners = header[..trait_end].iter().filter(|token| matches!(token, Word(_)));
        for (_, member) in tokens::positions(members) {
            let method = match member {
                [Word("fn"), Word(method), ..] => method,
                [Word("fn") | Punct("!"), ..] => ANY_METHOD,
                _ => continue,
            };
            self.overrides.extend(owners.clone().map(|owner| (owner.text().into(), method.into())));
        }
    }

    /// `"{LIMIT}"` and `"{:WIDTH$}"` name things too.
    fn scan_format_string(&mut self, text: &str) {
        let placeholders = text.split('{').skip(1).filter_map(|part| part.split('}').next());
        let words = placeholders.flat_map(tokens::words);
        self.paths.extend(words.map(|word| (vec![word.into()], Namespace::Item)));
    }
}

/// `Graph<Directed>` becomes `Graph`.
pub fn without_type_arguments(header: &str) -> Result<String> {
    let mut depth = 0;
    let mut outer = Vec::new();
    for token in tokens::lex(header)? {
        match token {
            Punct(angles @ ("<" | "<<")) => depth += angles.len(),
            Punct(angles @ (">" | ">>")) => depth = depth.saturating_sub(angles.len()),
            _ if depth == 0 => outer.push(token),
            _ => {}
        }
    }
    Ok(tokens::to_text(&outer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn methods_paths_and_macros_are_kept_apart() {
        let mentions = Mentions::of(
            r#"fn f() { x.field.zip(min(0..n)); <T as U>::read; m::izip!(say, "{LIMIT}") }"#,
        )
        .unwrap();
        let has = |path: &str, namespace| {
            mentions.paths.contains(&(path.split("::").map(String::from).collect(), namespace))
        };
        assert_eq!(mentions.members.iter().collect::<Vec<_>>(), ["izip", "read", "say", "zip"]);
        assert!(
            has("min", Namespace::Item)
                && has("n", Namespace::Item)
                && has("LIMIT", Namespace::Item)
        );
        assert!(
            has("m::izip", Namespace::Macro)
                && !has("zip", Namespace::Item)
                && !has("f", Namespace::Item)
        );
    }
}
