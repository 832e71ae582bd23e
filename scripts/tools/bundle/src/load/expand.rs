//! Expands a `macro_rules!` call by one step, to learn what it defines. The compiler still expands
//! the call in the pasted file, so hygiene does not matter here.

use crate::tokens::{self, Lifetime, Literal, Parens, Punct, Token, Variable, Word};
use std::collections::HashMap;
use syn::parse::{ParseStream, Parser};

enum Pattern<'a> {
    Exact(&'a str),
    Group((char, char), Vec<Pattern<'a>>),
    /// A macro's variable. In a matcher it also has a kind, such as `expr`.
    Variable(&'a str, &'a str),
    Repeat {
        body: Vec<Pattern<'a>>,
        separator: Option<&'a str>,
        operator: &'a str,
    },
}

#[derive(Clone)]
enum Binding {
    One(String),
    Many(Vec<Binding>),
}

type Bindings<'a> = HashMap<&'a str, Binding>;

/// `its_crate` is what `$crate` stands for.
pub fn expand(definition: &str, arguments: &str, its_crate: &str) -> Option<String> {
    let definition = tokens::lex(definition).ok()?;
    let arguments = tokens::lex(arguments).ok()?;
    let (body, mut bindings) = rules(&definition).find_map(|(matcher, body)| {
        let mut bindings = Bindings::new();
        let rest = take(&patterns(matcher.inside()?, true), &arguments, &mut bindings)?;
        rest.is_empty().then_some((body, bindings))
    })?;
    bindings.insert("$crate", Binding::One(its_crate.into()));
    let mut text = String::new();
    transcribe(&patterns(body.inside()?, false), &bindings, &mut Vec::new(), &mut text)?;
    Some(text)
}

/// The matcher and the body of each rule in a definition.
fn rules<'t, 'a>(
    definition: &'t [Token<'a>],
) -> impl Iterator<Item = (&'t Token<'a>, &'t Token<'a>)> {
    let inside = definition.iter().rev().find_map(Token::inside).unwrap_or_default();
    inside.split(|token| matches!(token, Punct(";"))).filter_map(|rule| match rule {
        [matcher, Punct("=>"), body] => Some((matcher, body)),
        _ => None,
    })
}

fn patterns<'a>(mut tokens: &[Token<'a>], is_matcher: bool) -> Vec<Pattern<'a>> {
    let mut all = Vec::new();
    loop {
        let repeat = |body, separator, operator| Pattern::Repeat {
            body: patterns(body, is_matcher),
            separator,
            operator,
        };
        let (pattern, rest) = match tokens {
            [] => return all,
            [Variable(name), Punct(":"), Word(kind), rest @ ..] if is_matcher => {
                (Pattern::Variable(name, kind), rest)
            }
            [Variable(name), rest @ ..] => (Pattern::Variable(name, ""), rest),
            [Punct("$"), Parens(_, body), separator, Punct(operator @ ("*" | "+")), rest @ ..]
                if !matches!(separator, Punct("*" | "?")) =>
            {
                (repeat(body, Some(separator.text()), operator), rest)
            }
            [Punct("$"), Parens(_, body), Punct(operator @ ("*" | "+" | "?")), rest @ ..] => {
                (repeat(body, None, operator), rest)
            }
            [token, rest @ ..] => match token.inside() {
                Some(inside) => (Pattern::Group(ends(token), patterns(inside, is_matcher)), rest),
                None => (Pattern::Exact(token.text()), rest),
            },
        };
        all.push(pattern);
        tokens = rest;
    }
}

/// Matches the start of the tokens, and returns the rest.
fn take<'t, 'i, 'a>(
    patterns: &[Pattern<'a>],
    mut tokens: &'t [Token<'i>],
    bindings: &mut Bindings<'a>,
) -> Option<&'t [Token<'i>]> {
    for pattern in patterns {
        tokens = match pattern {
            Pattern::Exact(text) => {
                tokens.split_first().filter(|(first, _)| first.text() == *text)?.1
            }
            Pattern::Group(brackets, inside) => {
                let (group, rest) =
                    tokens.split_first().filter(|(first, _)| ends(first) == *brackets)?;
                take(inside, group.inside()?, bindings)?.is_empty().then_some(rest)?
            }
            Pattern::Variable(name, kind) => {
                let (fragment, rest) = tokens.split_at(fragment_len(kind, tokens)?);
                bindings.insert(name, Binding::One(tokens::to_text(fragment)));
                rest
            }
            Pattern::Repeat { body, separator, operator } => {
                let mut rounds = Vec::new();
                while *operator != "?" || rounds.is_empty() {
                    let expected = if rounds.is_empty() { None } else { *separator };
                    let start = match (expected, tokens) {
                        (Some(separator), [first, rest @ ..]) if first.text() == separator => rest,
                        (Some(_), _) => break,
                        (None, _) => tokens,
                    };
                    let mut round = Bindings::new();
                    let Some(rest) =
                        take(body, start, &mut round).filter(|rest| rest.len() < tokens.len())
                    else {
                        break;
                    };
                    rounds.push(round);
                    tokens = rest;
                }
                if *operator == "+" && rounds.is_empty() {
                    return None;
                }
                for name in variables(body) {
                    let values = rounds.iter_mut().filter_map(|round| round.remove(name));
                    bindings.insert(name, Binding::Many(values.collect()));
                }
                tokens
            }
        };
    }
    Some(tokens)
}

fn fragment_len(kind: &str, tokens: &[Token]) -> Option<usize> {
    match (kind, tokens) {
        ("vis", [Word("pub"), Parens(..), ..]) | ("literal", [Punct("-"), Literal(_), ..]) => {
            Some(2)
        }
        ("vis", [Word("pub"), ..]) => Some(1),
        ("vis", _) => Some(0),
        ("ident", [Word("_"), ..]) | (_, []) => None,
        ("tt", _) | ("ident", [Word(_), ..]) | ("lifetime", [Lifetime(_), ..]) => Some(1),
        ("literal", [Literal(_) | Word("true" | "false"), ..]) => Some(1),
        ("ty" | "expr" | "path", [Word(_)] | [Word(_), Punct("," | ";"), ..]) => Some(1),
        _ => {
            let parse_fragment = |input: ParseStream| {
                match kind {
                    "ty" => drop(input.parse::<syn::Type>()?),
                    "expr" | "expr_2021" => drop(input.parse::<syn::Expr>()?),
                    "path" => drop(input.parse::<syn::TypePath>()?),
                    "item" => drop(input.parse::<syn::Item>()?),
                    "meta" => drop(input.parse::<syn::Meta>()?),
                    "block" => drop(input.parse::<syn::Block>()?),
                    "pat" | "pat_param" => drop(syn::Pat::parse_multi(input)?),
                    _ => return Err(input.error("not this kind")),
                }
                Ok(input.parse::<proc_macro2::TokenStream>()?.to_string())
            };
            let rest = parse_fragment.parse_str(&tokens::to_text(tokens)).ok()?;
            tokens.len().checked_sub(tokens::lex(&rest).ok()?.len())
        }
    }
}

/// `rounds` is the current round of each repetition around these patterns.
fn transcribe(
    patterns: &[Pattern],
    bindings: &Bindings,
    rounds: &mut Vec<usize>,
    text: &mut String,
) -> Option<()> {
    for pattern in patterns {
        match pattern {
            Pattern::Exact(token) => *text += token,
            Pattern::Variable(name, _) => match bound(name, bindings, rounds) {
                Some(Binding::One(fragment)) => *text += fragment,
                Some(Binding::Many(_)) => return None,
                None => *text += name, // It belongs to a macro that this one defines.
            },
            Pattern::Group((opening, closing), inside) => {
                text.push(*opening);
                transcribe(inside, bindings, rounds, text)?;
                text.push(*closing);
            }
            Pattern::Repeat { body, separator, .. } => {
                let count = variables(body).into_iter().find_map(|name| {
                    match bound(name, bindings, rounds)? {
                        Binding::Many(all) => Some(all.len()),
                        Binding::One(_) => None,
                    }
                });
                for round in 0..count? {
                    if round > 0
                        && let Some(separator) = separator
                    {
                        *text += &format!("{separator} ");
                    }
                    rounds.push(round);
                    transcribe(body, bindings, rounds, text)?;
                    rounds.pop();
                }
            }
        }
        text.push(' ');
    }
    Some(())
}

fn bound<'b>(name: &str, bindings: &'b Bindings, rounds: &[usize]) -> Option<&'b Binding> {
    rounds.iter().try_fold(bindings.get(name)?, |binding, &round| match binding {
        Binding::Many(all) => all.get(round),
        one => Some(one),
    })
}

fn variables<'a>(patterns: &[Pattern<'a>]) -> Vec<&'a str> {
    let in_pattern = |pattern: &Pattern<'a>| match pattern {
        Pattern::Exact(_) => Vec::new(),
        Pattern::Variable(name, _) => vec![*name],
        Pattern::Group(_, inside) | Pattern::Repeat { body: inside, .. } => variables(inside),
    };
    patterns.iter().flat_map(in_pattern).collect()
}

/// Returns the two brackets of a group.
fn ends(token: &Token) -> (char, char) {
    token.text().chars().next().zip(token.text().chars().next_back()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_tried_in_order_and_repetitions_nest() {
        let definition = "macro_rules! m {
            (none) => {};
            ($($name:ident: [$($t:ty),*]);+ $(;)?) => { $($(impl $crate::$name for $t {})*)+ };
        }";
        let expanded =
            |arguments| expand(definition, arguments, "lib").map(|text| text.replace(' ', ""));
        assert_eq!(expanded("none").unwrap(), "");
        assert_eq!(
            expanded("A: [u8, Vec<(u8, u8)>]; B: [];").unwrap(),
            "impllib::Aforu8{}impllib::AforVec<(u8,u8)>{}"
        );
        assert_eq!(expanded("A: u8"), None);
    }
}
