//! Finds the syntax, and the names in the prelude, that an older compiler lacks. Clippy does not
//! know them. The versions are from Rust's release notes.

use super::{TooNew, is_older};
use crate::base::Token;

const NEW_IN_THE_PRELUDE: [&str; 4] = ["size_of", "size_of_val", "align_of", "align_of_val"];

/// What surrounds some tokens.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    Pattern,
    /// The arguments of any other macro, where `=>` may mean anything, as in `0..n => 1`.
    Arguments,
    /// The arguments of `matches!`: an expression, and then a pattern.
    Matches,
    /// The arguments of `thread_local!`, which has long had a `const { }` of its own.
    ThreadLocal,
}

struct Scanner<'t> {
    whole: &'t [Token<'t>],
    version: &'t str,
    found: Vec<TooNew>,
}

pub fn find(tokens: &[Token], version: &str) -> Vec<TooNew> {
    let mut scanner = Scanner { whole: tokens, version, found: Vec::new() };
    scanner.scan(tokens, Place::Code);
    scanner.found
}

impl Scanner<'_> {
    fn scan(&mut self, tokens: &[Token], place: Place) {
        for (index, token) in tokens.iter().enumerate() {
            let (before, rest) = tokens.split_at(index);
            let is_pattern = || place == Place::Pattern || is_in_a_pattern(before, rest, place);
            if let Some((what, since)) = self.feature_at(before, rest, place, &is_pattern)
                && is_older(self.version, since)
            {
                let reason = format!("{what} needs Rust {since}");
                self.found.push(TooNew { line: token.line, snippet: None, reason });
            }
            if token.inside.is_empty() {
                continue;
            }
            let inside = match before {
                // In a macro's rules, `=>` ends a matcher and not a pattern.
                [.., Token { text: "macro_rules", .. }, Token { text: "!", .. }, _] => {
                    for body in token.inside.windows(2).filter(|pair| pair[0].text == "=>") {
                        self.scan(&body[1].inside, Place::Code);
                    }
                    continue;
                }
                [.., Token { text: "matches", .. }, Token { text: "!", .. }] => Place::Matches,
                [.., Token { text: "thread_local", .. }, Token { text: "!", .. }] => {
                    Place::ThreadLocal
                }
                [.., name, Token { text: "!", .. }] if name.is_name() && name.text != "if" => {
                    Place::Arguments
                }
                _ if token.text != "{" && is_pattern() => Place::Pattern,
                _ => Place::Code,
            };
            self.scan(&token.inside, inside);
        }
    }

    /// What starts at the first of `rest`, and the version that it came in.
    fn feature_at(
        &self,
        before: &[Token],
        rest: &[Token],
        place: Place,
        is_pattern: &dyn Fn() -> bool,
    ) -> Option<(String, &'static str)> {
        let previous = before.last().map_or("", |token| token.text);
        let [first, second, third] =
            [0, 1, 2].map(|index| rest.get(index).map_or("", |token| token.text));
        let (what, since) = match (first, second) {
            ("const", "{") if place != Place::ThreadLocal => ("an inline `const { }`", "1.79"),
            ("..", _) if rest.get(1).is_some_and(ends_a_range) && is_pattern() => {
                ("a range pattern without `=`", "1.80")
            }
            ("&", "raw") if ["const", "mut"].contains(&third) => ("`&raw`", "1.82"),
            ("unsafe", "extern")
                if third == "{" || rest.get(3).is_some_and(|body| body.text == "{") =>
            {
                ("`unsafe extern`", "1.82")
            }
            ("unsafe", "(") => ("an `unsafe` attribute", "1.82"),
            ("use", "<") => ("`use<…>`", "1.82"),
            ("#", "[") if rest[1].inside.first().is_some_and(|name| name.text == "expect") => {
                ("`#[expect]`", "1.81")
            }
            _ if first.starts_with("c\"") || first.starts_with("cr\"") => ("a C string", "1.77"),
            (name, "::" | "(")
                if NEW_IN_THE_PRELUDE.contains(&name)
                    && !["::", ".", "fn"].contains(&previous)
                    && !is_declared(self.whole, name) =>
            {
                return Some((format!("`{name}` without `std::mem::`"), "1.80"));
            }
            _ => return None,
        };
        Some((what.into(), since))
    }
}

fn ends_a_range(token: &Token) -> bool {
    token.text == "-"
        || token.text.starts_with(|c: char| c.is_alphanumeric() || c == '\'') && token.text != "if"
}

/// Whether the first of `rest` is in the pattern of a `match` arm, of a `let` or of `matches!`.
fn is_in_a_pattern(before: &[Token], rest: &[Token], place: Place) -> bool {
    const BOUNDARIES: [&str; 8] = [",", ";", "=>", "=", "if", "let", "{", ":"];
    let is_boundary = |token: &&Token| BOUNDARIES.contains(&token.text);
    let opener = before.iter().rev().find(is_boundary).map_or("", |token| token.text);
    let closer = rest.iter().find(is_boundary).map_or("", |token| token.text);
    let is_an_arm = || {
        let mut ahead = rest.iter().map(|token| token.text);
        ahead.find(|text| ["=>", ",", ";", "{"].contains(text)) == Some("=>")
    };
    match opener {
        "let" => closer == "=",
        "," if place == Place::Matches => true,
        "" | "," | "{" if place != Place::Arguments => {
            ["=>", "if"].contains(&closer) && is_an_arm()
        }
        _ => false,
    }
}

/// Whether the text defines or imports this name, or all of `mem`.
fn is_declared(tokens: &[Token], name: &str) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let rest = &tokens[index + 1..];
        let statement = &rest[..rest.iter().take_while(|next| next.text != ";").count()];
        match token.text {
            "fn" => rest.first().is_some_and(|next| next.text == name),
            "use" => {
                contains(statement, name)
                    || (contains(statement, "mem") && contains(statement, "*"))
            }
            _ => is_declared(&token.inside, name),
        }
    })
}

fn contains(tokens: &[Token], text: &str) -> bool {
    tokens.iter().any(|token| token.text == text || contains(&token.inside, text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::tokens;

    /// Each was compiled with rustc 1.73 and 1.95.
    #[test]
    fn only_what_the_old_compiler_lacks_is_found() {
        for (body, since) in [
            ("let _: [Vec<u8>; 4] = [const { Vec::new() }; 4];", Some("1.79")),
            ("match 1 { 0..3 => {} _ => {} }", Some("1.80")),
            ("match (1, 2) { (9, _) => {} (_, 1 | -5..3) if true => {} _ => {} }", Some("1.80")),
            ("let _ = matches!('a', 'a'..'z');", Some("1.80")),
            ("if let Some(0..3) = Some(1) {}", Some("1.80")),
            ("let _ = size_of::<u8>();", Some("1.80")),
            ("let _ = c\"a\";", Some("1.77")),
            ("let _ = &raw const X; static X: u8 = 0;", Some("1.82")),
            ("unsafe extern \"C\" {}", Some("1.82")),
            (
                "match 1 { 0..=3 | 9.. => for _ in 0..3 {}, n if (4..6).contains(&n) => drop(0..n), _ => {} }",
                None,
            ),
            ("match [1] { [first, ..] => drop((first, 0..3)) }", None),
            ("let _ = matches!((0..3).len(), 3 if (0..3).len() > 1);", None),
            ("let range = 0..3; let _ = &[1, 2, 3][0..2]; for _ in range {}", None),
            ("thread_local!(static A: u8 = const { 1 });", None),
            ("let _ = std::mem::size_of::<u8>();", None),
            ("use std::mem::{self, size_of}; let _ = size_of::<u8>();", None),
            ("let raw = 1; let _ = &raw; unsafe extern \"C\" fn f() {}", None),
        ] {
            let source = format!("fn main() {{\n{body} }}");
            let found = find(&tokens(&source), "1.75");
            let versions: Vec<_> = found
                .iter()
                .map(|found| (found.line, found.reason.rsplit(' ').next().unwrap()))
                .collect();
            assert_eq!(
                versions,
                since.map(|since| (2, since)).into_iter().collect::<Vec<_>>(),
                "{body}"
            );
            assert!(find(&tokens(&source), "1.85").is_empty(), "{body}");
        }
    }
}
