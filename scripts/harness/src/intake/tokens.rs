//! Splits Rust source into tokens and bracketed groups, as far as seeing what it reads and reduces by needs.

/// Deeper brackets are read as plain tokens.
const MAX_DEPTH: usize = 64;
const OPERATORS: [&str; 11] = ["..=", "..", "=>", "==", "!=", "<=", ">=", "<<", "::", "&&", "||"];

#[derive(Clone)]
pub struct Token<'a> {
    /// For a group, its opening bracket.
    pub text: &'a str,
    pub inside: Vec<Token<'a>>,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !self.text.ends_with(['"', '\'', '#'])
    }

    /// `1_000` or `2usize`
    pub fn number(&self) -> Option<i128> {
        let end = self.text.find(|c: char| c.is_alphabetic()).unwrap_or(self.text.len());
        self.text[..end].replace('_', "").parse().ok()
    }
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    group(source, &mut 0, 0)
}

pub fn position(tokens: &[Token], text: &str) -> Option<usize> {
    tokens.iter().position(|token| token.text == text)
}

/// Up to the closing bracket, or the end.
fn group<'a>(source: &'a str, at: &mut usize, depth: usize) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    loop {
        let rest = source[*at..].trim_start();
        let start = source.len() - rest.len();
        if rest.is_empty() {
            return tokens;
        }
        *at = start + token_len(rest);
        let text = &source[start..*at];
        let mut inside = Vec::new();
        match text {
            ")" | "]" | "}" if depth > 0 => return tokens,
            "(" | "[" | "{" if depth < MAX_DEPTH => inside = group(source, at, depth + 1),
            _ if text.starts_with("//") || text.starts_with("/*") => continue,
            _ => {}
        }
        tokens.push(Token { text, inside });
    }
}

fn token_len(text: &str) -> usize {
    let through = |from: usize, end: &str| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let after_word = &text[word..];
    let after_hashes = after_word.trim_start_matches('#');
    let first = text.chars().next().unwrap_or_default();
    if text.starts_with("//") {
        through(2, "\n")
    } else if text.starts_with("/*") {
        through(2, "*/")
    } else if ["r", "br"].contains(&&text[..word]) && after_hashes.starts_with('"') {
        let hashes = &after_word[..after_word.len() - after_hashes.len()];
        through(word + hashes.len() + 1, &format!("\"{hashes}"))
    } else if let Some(len) = quoted_len(text.strip_prefix('b').unwrap_or(text)) {
        len + usize::from(first == 'b')
    } else if word > 0 {
        word
    } else {
        OPERATORS.iter().find(|it| text.starts_with(**it)).map_or(first.len_utf8(), |it| it.len())
    }
}

/// None for anything else, such as a lifetime.
fn quoted_len(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, quote) = characters.next().filter(|(_, c)| ['"', '\''].contains(c))?;
    if quote == '\'' && !text.starts_with("'\\") && text.chars().nth(2) != Some('\'') {
        return None;
    }
    while let Some((at, c)) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if c == quote {
            return Some(at + 1);
        }
    }
    None
}
