//! Finds the modulus that a solution reduces by. A number that only stands in it, as a bound or an
//! infinity, is none.

use crate::base::{Token, tokens};

/// Each with the ways that code writes it, once `_`, brackets and casts are left out.
const MODULI: [(i128, &[&str]); 3] = [
    (1_000_000_009, &["1000000009", "1e9 + 9", "1000000000 + 9"]),
    (1_000_000_007, &["1000000007", "1e9 + 7", "1000000000 + 7"]),
    (998_244_353, &["998244353"]),
];

/// What stands before a modulus. `x -= M` reduces after a comparison.
const REDUCTIONS: [&str; 7] = ["% ", "% = ", "- = ", "remeuclid ", "ModInt ", "ModInt", "Mod"];

/// The largest, if there are several.
pub fn in_source(source: &str) -> Option<i128> {
    let code = words(&tokens(source));
    let is_used = |operand: &str| {
        REDUCTIONS.iter().any(|reduction| code.contains(&format!("{reduction}{operand}")))
    };
    let is_a_modulus = |spelling: &&str| {
        let definitions =
            code.split(';').filter_map(|statement| statement.split_once(&format!(" = {spelling}")));
        let mut names =
            definitions.map(|(head, _)| match head.split(' ').collect::<Vec<_>>()[..] {
                [.., name, ":", _] | [.., name] => name,
                [] => "",
            });
        is_used(spelling) || names.any(|name| is_used(&format!("{name} ")))
    };
    MODULI
        .into_iter()
        .find(|(_, spellings)| spellings.iter().any(is_a_modulus))
        .map(|(modulus, _)| modulus)
}

/// Each word is followed by a space.
fn words(tokens: &[Token]) -> String {
    let mut code = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_cast = token.text == "as" || (at > 0 && tokens[at - 1].text == "as");
        if !is_cast && !["(", "<", "::", "Self", "crate"].contains(&token.text) {
            code += &(token.text.replace('_', "") + " ");
        }
        code += &words(&token.inside);
    }
    code
}

#[cfg(test)]
mod tests {
    use super::in_source;

    #[test]
    fn only_a_number_that_the_code_reduces_by_is_a_modulus() {
        for (source, modulus) in [
            ("const M: u64 = 1_000_000_007; fn f() { x % M }", Some(1_000_000_007)),
            ("input! { a: u8 } const M: u64 = 998244353; a % M", Some(998_244_353)),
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
