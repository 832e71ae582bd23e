//! Prints tokens with only the spaces that they cannot do without.

use crate::tokens::{Lifetime, Literal, OPERATORS, Punct, Token, Variable, Word};

pub fn minify(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut previous = None;
    for token in tokens {
        if previous.replace(token).is_some_and(|previous| needs_space(previous, token)) {
            text.push(' ');
        }
        let written = token.text();
        match token.inside() {
            Some(inside) => {
                text.extend([&written[..1], &minify(inside), &written[written.len() - 1..]])
            }
            None => text += written,
        }
    }
    text
}

fn needs_space(left: &Token, right: &Token) -> bool {
    match (left, right) {
        // `x'a`, `x"…"` and `x#` are reserved prefixes.
        (
            Word(_) | Variable(_) | Lifetime(_) | Literal(_),
            Word(_) | Lifetime(_) | Literal(_) | Punct("#"),
        ) => true,
        (Literal(number), Punct(".")) => !number.ends_with('"') && !left.touches(right),
        (Punct("#"), Literal(_) | Punct("#")) | (Punct("$"), Word(_)) => true,
        (Punct(first), Punct(second)) => {
            let joined = format!("{first}{}", &second[..1]);
            // `>>` is safe: the parser splits it in types, and nowhere else do two `>` meet.
            let would_fuse = (OPERATORS.contains(&&*joined) && joined != ">>")
                || ["//", "/*"].contains(&&*joined);
            would_fuse && !left.touches(right)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::lex;

    #[test]
    fn spaces_stay_only_where_tokens_would_fuse() {
        let minified = |source: &str| minify(&lex(source).unwrap());
        assert_eq!(
            minified("/// Doc.\nfn f < 'a > ( x : & 'a mut T ) -> u8 { 0 .. 1 }"),
            "fn f<'a>(x:&'a mut T)->u8{0..1}"
        );
        assert_eq!(
            minified(
                "a & & b ; c / * d ; e < - 1 ; f : :: g ; let x : V < T > = 1 . max ( 2 ) ; break 'l"
            ),
            "a& &b;c/ *d;e< -1;f: ::g;let x:V<T> =1 .max(2);break 'l"
        );
    }
}
