//! Finds the modulus that a solution reduces by. A number that only stands in it, as a bound or an
//! infinity, is none.

use crate::base::tokens::{Token, tokens};

/// With the ways that code writes them, less its `_`, brackets and casts.
const MODULI: [(i128, &[&str]); 3] = [
    (1_000_000_009, &["1000000009", "1e9+9", "1000000000+9"]),
    (1_000_000_007, &["1000000007", "1e9+7", "1000000000+7"]),
    (998_244_353, &["998244353"]),
];

/// The largest, if there are several.
pub fn in_source(source: &str) -> Option<i128> {
    let mut words = Vec::new();
    flatten(&tokens(source), &mut words);
    let reduces_by = |spellings: &[&str]| {
        let starts_with_it = |words: &[String]| {
            let start = words[..words.len().min(3)].concat();
            spellings.iter().any(|spelling| start.starts_with(spelling))
        };
        let mut names = Vec::new();
        (0..words.len()).any(|at| {
            let (word, rest) = (&*words[at], &words[at + 1..]);
            if let ("const" | "static" | "let", Some(equals)) =
                (word, rest.iter().position(|it| it == "="))
                && starts_with_it(&rest[equals + 1..])
            {
                names.extend(rest.iter().find(|it| *it != "mut"));
            }
            // As in `x %= M`, and `x -= M` after a comparison.
            let is_assignment =
                ["%", "-"].contains(&word) && rest.first().is_some_and(|it| it == "=");
            let operand = &rest[usize::from(is_assignment)..];
            let is_modular_type = word.to_lowercase().contains("mod");
            let takes_a_modulus =
                is_assignment || ["%", "remeuclid"].contains(&word) || word.ends_with("ModInt");
            (is_modular_type && spellings.iter().any(|it| word.ends_with(it)))
                || (takes_a_modulus
                    && (starts_with_it(operand)
                        || operand.first().is_some_and(|it| names.contains(&it))))
        })
    };
    MODULI.into_iter().find(|(_, spellings)| reduces_by(spellings)).map(|(modulus, _)| modulus)
}

fn flatten(tokens: &[Token], words: &mut Vec<String>) {
    for (at, token) in tokens.iter().enumerate() {
        let is_cast = token.text == "as" || (at > 0 && tokens[at - 1].text == "as");
        if !is_cast && !["(", "<", "::", "Self", "crate"].contains(&token.text) {
            words.push(token.text.replace('_', ""));
        }
        flatten(&token.inside, words);
    }
}

#[cfg(test)]
mod tests {
    use super::in_source;

    #[test]
    fn only_a_number_that_the_code_reduces_by_is_a_modulus() {
        for (source, modulus) in [
            ("const M: u64 = 1_000_000_007; fn f() { x % M }", Some(1_000_000_007)),
            ("let m = 1e9 as i64 + 9; x %= m;", Some(1_000_000_009)),
            ("x.rem_euclid(998_244_353u64)", Some(998_244_353)),
            ("const P: u32 = 998244353; if x >= P { x -= P }", Some(998_244_353)),
            ("use ac_library::ModInt1000000007 as Mint;", Some(1_000_000_007)),
            ("const M: u32 = 998244353; type Mint = ModInt<M>;", Some(998_244_353)),
            ("//! a: 0..998244353\nfn main() { a + b % 2 }", None),
            ("const INF: u64 = 1_000_000_007; let mut best = INF; x % 2; INF - x;", None),
        ] {
            assert_eq!(in_source(source), modulus, "{source}");
        }
    }
}
