//! Makes a crate's tokens fit to live as a module of another crate: paths are re-rooted, features
//! resolved, and attributes that change no behaviour dropped.

use crate::library::Package;
use crate::tokens::{Tokens, with_contents};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{format_ident, quote};

const INERT_ATTRIBUTES: [&str; 7] =
    ["doc", "warn", "deny", "must_use", "inline", "deprecated", "cfg_attr"];

pub fn clean(stream: TokenStream, package: &Package) -> TokenStream {
    clean_level(stream, package, false)
}

/// A macro may expand in the solution, outside the module's `allow(warnings)`, so it keeps its own.
fn clean_level(stream: TokenStream, package: &Package, in_macro: bool) -> TokenStream {
    let tokens = Tokens::new(stream);
    let mut cleaned = Vec::with_capacity(tokens.0.len());
    let mut at = 0;
    while at < tokens.0.len() {
        let is_path_root = tokens.is_path_separator(at + 1) && tokens.starts_path(at);
        if tokens.is_punct(at, '#') && tokens.is_punct(at + 1, '!') {
            at += 2;
        } else if let Some(attribute) = tokens.attribute(at) {
            if in_macro || !attribute.is_word(0, "allow") {
                cleaned.extend(clean_attribute(&attribute, package));
            }
            at += 1;
        } else if let Some(holds) = condition(&tokens, at, package) {
            // In a macro's arguments, on its way to becoming an attribute.
            cleaned.extend(if holds { quote!(cfg(all())) } else { quote!(cfg(any())) });
            at += 1;
        } else if let Some(group) = tokens.group(at) {
            let in_macro = in_macro || tokens.is_word(at.wrapping_sub(3), "macro_rules");
            cleaned.push(with_contents(group, clean_level(group.stream(), package, in_macro)));
        } else if let Some(root) =
            is_path_root.then(|| new_root(&tokens.word(at)?, package)).flatten()
        {
            cleaned.extend(root);
        } else if !(tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate")) {
            cleaned.push(tokens.0[at].clone());
        }
        at += 1;
    }
    cleaned.into_iter().collect()
}

/// Whether [`clean`] has found that the item does not apply.
pub fn is_disabled(item: &Tokens) -> bool {
    let mut attributes = (0..).step_by(2).map_while(|at| item.attribute(at));
    attributes.any(|attribute| {
        attribute.is_word(0, "cfg")
            && attribute
                .group(1)
                .is_some_and(|group| group.stream().to_string() == quote!(any()).to_string())
    })
}

fn new_root(word: &str, package: &Package) -> Option<TokenStream> {
    let name = format_ident!("{}", package.name);
    match word {
        "crate" => Some(quote!(crate::#name)),
        "core" | "alloc" => Some(quote!(std)),
        "either" => Some(quote!(crate::either)),
        _ => None,
    }
}

fn clean_attribute(attribute: &Tokens, package: &Package) -> TokenStream {
    let name = attribute.word(0).unwrap_or_default();
    let applies = if name == "test" { Some(false) } else { condition(attribute, 0, package) };
    let contents = &attribute.0;
    match applies {
        Some(false) => quote!(#[cfg(any())]),
        None if !INERT_ATTRIBUTES.contains(&&*name) => quote!(#[#(#contents)*]),
        _ => TokenStream::new(),
    }
}

/// The value of the `cfg(…)` that starts here. None also for one that is left to the judge's
/// compiler, such as `debug_assertions`.
fn condition(tokens: &Tokens, at: usize, package: &Package) -> Option<bool> {
    let predicate =
        tokens.is_word(at, "cfg").then(|| tokens.delimited(at + 1, Delimiter::Parenthesis))??;
    evaluate(&Tokens::new(predicate.stream()).0, package)
}

fn evaluate(predicate: &[TokenTree], package: &Package) -> Option<bool> {
    match predicate {
        [TokenTree::Ident(name)] if name == "test" || name == "doc" => Some(false),
        [TokenTree::Ident(name), _, value] if name == "feature" => Some(
            package.features.iter().any(|feature| feature == value.to_string().trim_matches('"')),
        ),
        [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
            let operands = Tokens::new(operands.stream()).0;
            let operands = operands
                .split(|token| token.to_string() == ",")
                .filter(|operand| !operand.is_empty());
            let values: Vec<_> =
                operands.map(|operand| evaluate(operand, package)).collect::<Option<_>>()?;
            match &*operator.to_string() {
                "all" => Some(!values.contains(&false)),
                "any" => Some(values.contains(&true)),
                "not" => Some(!*values.first()?),
                _ => None,
            }
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(source: &str) -> String {
        let package =
            Package { name: "lib".into(), folder: Default::default(), features: vec!["on".into()] };
        crate::minify::minify(clean(source.parse().unwrap(), &package))
    }

    #[test]
    fn features_are_resolved_and_other_conditions_left() {
        assert_eq!(
            cleaned(r#"#[cfg(any(test, feature = "on"))] a #[cfg(not(feature = "on"))] b"#),
            "a #[cfg(any())]b"
        );
        assert_eq!(
            cleaned(r#"m!(cfg(feature = "on"), cfg(feature = "off"))"#),
            "m!(cfg(all()),cfg(any()))"
        );
        assert_eq!(
            cleaned("/// Doc.\n#[inline] #[cfg(debug_assertions)] a"),
            "#[cfg(debug_assertions)]a"
        );
    }

    #[test]
    fn only_the_roots_of_paths_move() {
        assert_eq!(
            cleaned(
                "pub(crate) use crate::a; $crate::b; ::core::c; std::alloc::d; x.either::<T>()"
            ),
            "pub(crate)use crate::lib::a;crate::lib::b;::std::c;std::alloc::d;x.either::<T>()"
        );
    }
}
