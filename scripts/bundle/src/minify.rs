//! Prints tokens with only the spaces that they cannot do without.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Pairs that the lexer would read as one token, or as the start of a comment. `>>` is safe: the
/// parser splits it in types, and nowhere else do two `>` meet.
const FUSING_PAIRS: [&str; 23] = [
    "::", "->", "=>", "<-", "..", "&&", "||", "<<", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=",
    "%=", "^=", "&=", "|=", "//", "/*", "##",
];

pub fn minify(stream: TokenStream) -> String {
    let mut text = String::new();
    write(stream, &mut text);
    text
}

fn write(stream: TokenStream, text: &mut String) {
    let mut previous: Option<TokenTree> = None;
    for token in stream {
        if previous.is_some_and(|previous| needs_space(&previous, &token)) {
            text.push(' ');
        }
        match &token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ('(', ')'),
                    Delimiter::Brace => ('{', '}'),
                    Delimiter::Bracket => ('[', ']'),
                    Delimiter::None => (' ', ' '),
                };
                text.push(open);
                write(group.stream(), text);
                text.push(close);
            }
            _ => *text += &token.to_string(),
        }
        previous = Some(token);
    }
}

fn needs_space(left: &TokenTree, right: &TokenTree) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    match (left, right) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        // `x'a` and `x#` are reserved prefixes, and `1.` is a float.
        (Ident(_), Punct(punct)) => matches!(punct.as_char(), '\'' | '#'),
        (Literal(number), Punct(punct)) => {
            punct.as_char() == '.'
                && punct.spacing() == Spacing::Alone
                && !number.to_string().ends_with('"')
        }
        (Punct(left), Literal(_)) => left.as_char() == '#',
        (Punct(left), Punct(right)) => {
            left.spacing() == Spacing::Alone && FUSING_PAIRS.contains(&&*format!("{left}{right}"))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_stay_only_where_tokens_would_fuse() {
        let minified = |source: &str| minify(source.parse().unwrap());
        assert_eq!(
            minified("fn f < 'a > ( x : & 'a mut T ) -> u8 { 0 .. 1 }"),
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
