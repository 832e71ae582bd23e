//! Finds the names that a piece of code uses. Methods, paths and macros are kept apart, so that
//! `.zip(…)` does not call for the function `zip`.

use crate::imports::{self, Import};
use crate::tokens::Tokens;
use proc_macro2::{Delimiter, TokenStream};
use std::collections::BTreeSet;

pub type Path = Vec<String>;

const DECLARING_WORDS: [&str; 8] = ["fn", "let", "mut", "struct", "enum", "type", "trait", "mod"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Called,
    MacroCall,
    /// A type, or a value: most likely a local variable, if it is one lower-case word.
    Named,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub path: Path,
    pub usage: Usage,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<Mention>,
    /// From `.name(…)` and `Type::name`.
    pub methods: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// Names that the code gives to things of its own.
    pub declared: BTreeSet<String>,
}

impl Mention {
    pub fn is_macro(&self) -> bool {
        self.usage == Usage::MacroCall
    }

    pub fn may_be_local(&self) -> bool {
        self.usage == Usage::Named && self.path.len() == 1 && !is_capitalised(&self.path[0])
    }
}

impl Mentions {
    pub fn of(stream: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(&Tokens::new(stream));
        mentions
    }

    fn scan(&mut self, tokens: &Tokens) {
        let mut at = 0;
        while at < tokens.0.len() {
            if let Some(group) = tokens.group(at) {
                self.scan(&Tokens::new(group.stream()));
            } else if let Some(end) = self.scan_use(tokens, at) {
                at = end;
            } else if let Some(word) = tokens.word(at) {
                at = self.scan_word(tokens, at, word);
            }
            at += 1;
        }
    }

    /// Returns where the statement ends.
    fn scan_use(&mut self, tokens: &Tokens, at: usize) -> Option<usize> {
        let end =
            tokens.is_word(at, "use").then(|| tokens.find(at, |at| tokens.is_punct(at, ';')))??;
        let statement: syn::ItemUse = syn::parse2(tokens.stream(at..end + 1)).ok()?;
        self.imports.extend(imports::flatten(&statement.tree));
        Some(end)
    }

    /// Returns where the path that starts with this word ends.
    fn scan_word(&mut self, tokens: &Tokens, start: usize, word: String) -> usize {
        let is_called = |at: usize| {
            tokens.delimited(at + 1, Delimiter::Parenthesis).is_some()
                || tokens.is_path_separator(at + 1)
        };
        let before = start.wrapping_sub(1);
        if !tokens.starts_path(start) {
            self.methods.extend((is_called(start) || !tokens.follows_dot(start)).then_some(word));
            return start;
        }
        if tokens.is_punct(before, '$') || tokens.is_punct(before, '\'') {
            return start;
        }
        let (mut path, mut end) = (vec![word], start);
        while let Some(segment) =
            tokens.is_path_separator(end + 1).then(|| tokens.word(end + 3)).flatten()
        {
            self.methods.extend(is_capitalised(&path[path.len() - 1]).then(|| segment.clone()));
            path.push(segment);
            end += 3;
        }
        if end == start && DECLARING_WORDS.iter().any(|word| tokens.is_word(before, word)) {
            self.declared.insert(path[0].clone());
            // After `&mut` a word may still be a use; after `fn` it is not.
            if tokens.is_word(before, "fn") {
                return start;
            }
        }
        let usage = match (tokens.is_macro_call(end + 1), is_called(end)) {
            (true, _) => Usage::MacroCall,
            (_, true) => Usage::Called,
            _ => Usage::Named,
        };
        self.paths.insert(Mention { path, usage });
        end
    }
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn methods_paths_and_macros_are_kept_apart() {
        let mentions = Mentions::of("fn f() { use a::{b, c::*}; x.field.zip(min(0..n)); T::new; m::izip!(); <T as U>::read }".parse().unwrap());
        let paths = |usage| {
            Vec::from_iter(
                mentions
                    .paths
                    .iter()
                    .filter(|mention| mention.usage == usage)
                    .map(|mention| mention.path.join("::")),
            )
        };
        assert_eq!(Vec::from_iter(&mentions.methods), ["new", "read", "zip"]);
        assert_eq!(paths(Usage::Called), ["min"]);
        assert_eq!(paths(Usage::MacroCall), ["m::izip"]);
        assert!(paths(Usage::Named).contains(&"n".into()));
        assert_eq!(
            Vec::from_iter(mentions.imports.iter().map(|import| import.path.join("::"))),
            ["a::b", "a::c"]
        );
    }
}
