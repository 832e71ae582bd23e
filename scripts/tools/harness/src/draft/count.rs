//! The number of rows in an array or a loop. It is kept as text, and the block's own parser reads
//! it.

use crate::base::Token;

/// Rewrites an expression word by word. `meaning` is given each name, with any index that follows
/// it.
pub fn rewritten(
    mut rest: &[Token],
    meaning: &dyn Fn(&str, Option<String>) -> Option<String>,
) -> Option<String> {
    let inner = |group: &Token| rewritten(&group.inside, meaning);
    let mut words = Vec::new();
    while let Some(first) = rest.first() {
        let texts: Vec<_> = rest.iter().take(3).map(|token| token.text).collect();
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

pub fn has_name(count: &str, name: &str) -> bool {
    count.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

/// The usual ways that a number gives a count, the likeliest first.
pub const WAYS: [Way; 4] = [
    Way { text: "#", value: |n| n, cost: 0 },
    Way { text: "# - 1", value: |n| n.wrapping_sub(1), cost: 100 },
    Way { text: "# + 1", value: |n| n + 1, cost: 260 },
    Way { text: "2 * #", value: |n| 2 * n, cost: 270 },
];

pub struct Way {
    /// `#` stands for the number's name.
    pub text: &'static str,
    pub value: fn(usize) -> usize,
    /// The rarer it is in statements, the more it costs.
    pub cost: usize,
}

/// Returns every usual count that these names give, the likeliest first.
pub fn all_usual(names: &[&str]) -> Vec<String> {
    WAYS.iter().flat_map(|way| names.iter().rev().map(|name| way.text.replace('#', name))).collect()
}
