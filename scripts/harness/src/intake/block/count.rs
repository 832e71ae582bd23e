//! The number of rows in an array or a loop. It is kept as text, and the block's own parser reads it.

use crate::base::tokens::{Token, tokens};

/// Rewrites an expression word by word. `meaning` is given each name, with any index that follows it.
pub fn rewritten(
    mut rest: &[Token],
    meaning: &dyn Fn(&str, Option<String>) -> Option<String>,
) -> Option<String> {
    let inner = |group: &Token| rewritten(&group.inside, meaning);
    let mut words = Vec::new();
    while let Some(first) = rest.first() {
        let texts = Vec::from_iter(rest.iter().take(3).map(|token| token.text));
        let (word, len) = match texts[..] {
            ["as", _, ..] => (String::new(), 2),
            [".", "pow", "("] => (format!("^ {}", bracketed(inner(&rest[2])?)), 3),
            ["(", ..] => (bracketed(inner(first)?), 1),
            [operator @ ("+" | "-" | "*" | "/" | "%" | "<<" | "^"), ..] => (operator.into(), 1),
            [name, "[", ..] => (meaning(name, Some(inner(&rest[1])?))?, 2),
            [name, ..] if first.is_name() => (meaning(name, None)?, 1),
            _ => (first.number()?.to_string(), 1),
        };
        words.extend(Some(word).filter(|word| !word.is_empty()));
        rest = &rest[len..];
    }
    let whole = |only: &String| only.strip_prefix('(')?.strip_suffix(')').map(String::from);
    match &words[..] {
        [] => None,
        [only] => whole(only).or(Some(only.clone())),
        _ => Some(words.join(" ")),
    }
}

pub fn bracketed(count: String) -> String {
    if count.contains(' ') { format!("({count})") } else { count }
}

/// `values` has the latest value of each name, and all those of each array.
pub fn value(count: &str, values: &std::collections::BTreeMap<String, Vec<i128>>) -> Option<i128> {
    let number = |name: &str, index: Option<String>| {
        let index = index.map_or(Some(0), |index| input::constant(&index))?;
        Some(format!("({})", values.get(name)?.get(usize::try_from(index).ok()?)?))
    };
    input::constant(&rewritten(&tokens(count), &number)?)
}

pub fn has_name(count: &str, name: &str) -> bool {
    count.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

/// A number may count as many rows, one fewer, one more, or twice as many.
pub fn usual(name: &str) -> [String; 4] {
    [name.into(), format!("{name} - 1"), format!("{name} + 1"), format!("2 * {name}")]
}

/// The likeliest first: each way in turn, and in each the latest name first.
pub fn all_usual(names: &[&str]) -> Vec<String> {
    (0..4).flat_map(|way| names.iter().rev().map(move |name| usual(name)[way].clone())).collect()
}
