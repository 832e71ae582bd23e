//! Shrinks exported macros, which are most of what proconio adds.

use crate::library::{Kind, Library};
use crate::tokens::{Tokens, with_contents, words};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use std::collections::HashSet;

struct Rule {
    matcher: TokenTree,
    body: TokenTree,
}

/// Drops the rules that can never match. Macros cannot invent identifiers, so a rule that asks for
/// the word `with` is dead unless the solution, or a live rule, has that word in it.
pub fn trim(library: &mut Library, solution_words: &HashSet<String>) {
    let exported = library
        .items
        .iter_mut()
        .filter(|item| matches!(item.kind, Kind::Macro { is_exported: true }));
    let mut macros: Vec<_> = exported.map(|item| (rules(&item.tokens), item)).collect();
    let mut sayable = solution_words.clone();
    sayable.insert("if".into()); // solution.rs writes it for `cfg_attr`.
    loop {
        let live =
            macros.iter().flat_map(|(rules, _)| rules).filter(|rule| rule.can_match(&sayable));
        let said: HashSet<_> = live.flat_map(|rule| words(rule.body.clone().into())).collect();
        if said.is_subset(&sayable) {
            break;
        }
        sayable.extend(said);
    }
    for (rules, item) in &mut macros {
        let name = Ident::new(&item.name, Span::call_site());
        let rules =
            rules.iter().filter(|rule| rule.can_match(&sayable)).map(Rule::with_short_variables);
        item.tokens = quote!(macro_rules! #name { #(#rules);* });
    }
}

fn rules(definition: &TokenStream) -> Vec<Rule> {
    let body =
        Tokens::new(definition.clone()).group(3).map(|body| body.stream()).unwrap_or_default();
    let groups: Vec<_> =
        body.into_iter().filter(|token| matches!(token, TokenTree::Group(_))).collect();
    groups
        .chunks_exact(2)
        .map(|pair| Rule { matcher: pair[0].clone(), body: pair[1].clone() })
        .collect()
}

impl Rule {
    fn can_match(&self, sayable: &HashSet<String>) -> bool {
        let TokenTree::Group(matcher) = &self.matcher else { return true };
        let tokens = Tokens::new(matcher.stream());
        let is_literal = |&at: &usize| {
            !tokens.is_punct(at.wrapping_sub(1), '$') && !tokens.is_punct(at.wrapping_sub(3), '$')
        };
        (0..tokens.0.len())
            .filter(is_literal)
            .filter_map(|at| tokens.word(at))
            .all(|word| sayable.contains(&word))
    }

    /// Renames `$source` to `$a`, and so on.
    fn with_short_variables(&self) -> TokenStream {
        let Self { matcher, body } = self;
        rename_variables(quote!(#matcher => #body), &mut Vec::new())
    }
}

fn rename_variables(stream: TokenStream, seen: &mut Vec<String>) -> TokenStream {
    let tokens = Tokens::new(stream);
    let mut rename = |at: usize| match (tokens.group(at), tokens.word(at)) {
        (Some(group), _) => with_contents(group, rename_variables(group.stream(), seen)),
        (_, Some(variable)) if tokens.is_punct(at.wrapping_sub(1), '$') => {
            let index = seen.iter().position(|earlier| *earlier == variable).unwrap_or(seen.len());
            seen.extend((index == seen.len()).then_some(variable));
            let name = ('a'..='z').nth(index).map_or(format!("v{index}"), String::from);
            Ident::new(&name, Span::call_site()).into()
        }
        _ => tokens.0[at].clone(),
    };
    (0..tokens.0.len()).map(&mut rename).collect()
}
