//! Splits a block into tokens.

use crate::values::{MAX_DECIMAL_PLACES, Mistake, Place};

/// Longer ones come first.
const SYMBOLS: [&str; 32] = [
    "..=", "..", "<=", ">=", "==", "!=", "&&", "||", "<<", ">>", "::", "!", "?", "<", ">", "+",
    "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}", ",", ";", ":", "|", "=",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A whole number, and the width that it is padded to, as `00` is. The width is 0 if it is not
    /// padded.
    Whole(i128, usize),
    /// Its digits without the point, and how many come after it.
    Decimal(i128, u32),
    Name(String),
    Text(String),
    Symbol(&'static str),
    LineEnd,
    BlockEnd,
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        matches!(self, Self::Name(name) if name == word)
    }
}

/// Each line comes with the place where it starts.
pub fn tokens(lines: &[(Place, &str)]) -> Result<Vec<(Token, Place)>, Mistake> {
    let mut tokens = Vec::new();
    let mut place = Place::default();
    for &(start, line) in lines {
        let mut rest = line.trim_start();
        loop {
            let before = &line[..line.len() - rest.len()];
            place = Place { column: start.column + before.chars().count(), ..start };
            if rest.is_empty() || rest.starts_with("//") {
                break;
            }
            let (token, len) = first_token(rest).map_err(|cause| place.mistake(&cause))?;
            let ends_in_a_digit = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
            let follows_a_number = before.strip_suffix(',').is_some_and(ends_in_a_digit);
            if follows_a_number && matches!(token, Token::Whole(_, 3)) {
                let cause = "a comma parts two items, and not the digits of a number";
                return Err(place.mistake(cause));
            }
            tokens.push((token, place));
            rest = rest[len..].trim_start();
        }
        tokens.push((Token::LineEnd, place));
    }
    tokens.push((Token::BlockEnd, place));
    Ok(tokens)
}

/// Returns the first token and its length.
fn first_token(text: &str) -> Result<(Token, usize), String> {
    let first = text.chars().next().unwrap_or_default();
    if first.is_ascii_digit() {
        number(text)
    } else if first.is_alphabetic() || first == '_' {
        let len = word_len(text);
        Ok((Token::Name(text[..len].into()), len))
    } else if first == '"' || first == '\'' {
        quoted(text, first)
    } else {
        let symbol = SYMBOLS.iter().find(|&symbol| text.starts_with(symbol));
        let symbol = symbol.ok_or(format!("`{first}` means nothing in an input block"))?;
        Ok((Token::Symbol(symbol), symbol.len()))
    }
}

fn word_len(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
}

fn number(text: &str) -> Result<(Token, usize), String> {
    let mut len = word_len(text);
    if let Some(fraction) = text[len..].strip_prefix('.')
        && fraction.starts_with(|c: char| c.is_ascii_digit())
    {
        len += 1 + word_len(fraction);
    }
    let written = text[..len].replace('_', "").to_lowercase();
    let (mantissa, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole) || !is_digits(fraction) || !is_digits(exponent) || exponent.is_empty() {
        return Err("a number is written 200000, 200_000, 2e5, 2 * 10^5 or 0.25".into());
    }
    let places = fraction.len() as u32;
    let is_padded = written == whole && whole.len() > 1 && whole.starts_with('0');
    let width = if is_padded { whole.len() } else { 0 };
    let scaled = || {
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        let exponent: u32 = exponent.parse().ok()?;
        Some(match exponent.checked_sub(places) {
            Some(zeros) => Token::Whole(digits.checked_mul(10i128.checked_pow(zeros)?)?, width),
            None => Token::Decimal(digits, places - exponent),
        })
    };
    match scaled().ok_or("this overflows a 128-bit integer")? {
        Token::Decimal(_, places) if places as usize > MAX_DECIMAL_PLACES => {
            Err(format!("a decimal has at most {MAX_DECIMAL_PLACES} places"))
        }
        token => Ok((token, len)),
    }
}

/// A backslash takes the next character as it is.
fn quoted(text: &str, quote: char) -> Result<(Token, usize), String> {
    let mut content = String::new();
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        match c {
            _ if c == quote => return Ok((Token::Text(content), at + 1)),
            '\\' => content.extend(characters.next().map(|(_, escaped)| escaped)),
            _ => content.push(c),
        }
    }
    Err(format!("this `{quote}` is never closed"))
}
