//! Reads values as a statement or the Testcase box has them. That is JSON, except that a statement
//! also has names, no-break spaces, single quotes, and line breaks wherever a long value wraps.

use super::Value;

/// No signature has vectors this deep, and the bound keeps the stack small.
const MAX_DEPTH: usize = 64;
const MAX_QUOTED_CHARS: usize = 20;

struct Parser<'a> {
    rest: &'a str,
}

/// Reads values that stand on their own lines or between commas. Each may follow `name =`.
pub fn parse_all(text: &str) -> Result<Vec<Value<'_>>, String> {
    let (values, error) = parse_prefix(text);
    error.map_or(Ok(values), Err)
}

/// Returns the values up to the first mistake, and that mistake if there is one.
pub fn parse_prefix(text: &str) -> (Vec<Value<'_>>, Option<String>) {
    let mut parser = Parser { rest: text };
    let mut values = Vec::new();
    while parser.peek().is_some() {
        parser.skip_name();
        match parser.value(0) {
            Ok(value) => values.push(value),
            Err(mistake) => return (values, Some(mistake)),
        }
        parser.take(',');
    }
    (values, None)
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches(is_blank);
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        if is_there {
            self.rest = &self.rest[wanted.len_utf8()..];
        }
        is_there
    }

    fn skip_name(&mut self) {
        let after_name = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if let Some(value) = after_name.trim_start_matches(is_blank).strip_prefix('=') {
            self.rest = value;
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value<'a>, String> {
        if self.take('[') {
            self.list(depth + 1)
        } else if self.take('"') {
            self.text('"')
        } else if self.take('\'') {
            self.text('\'')
        } else {
            self.atom()
        }
    }

    fn list(&mut self, depth: usize) -> Result<Value<'a>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("lists nest at most {MAX_DEPTH} deep"));
        }
        let mut elements = Vec::new();
        while !self.take(']') {
            elements.push(self.value(depth)?);
            if !self.take(',') && self.peek() != Some(']') {
                return Err(self.expected("`,` or `]`"));
            }
        }
        Ok(Value::List(elements))
    }

    /// `_` stands for an element whose value does not matter.
    fn atom(&mut self) -> Result<Value<'a>, String> {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        let len = self.rest.bytes().take_while(is_part).count();
        let (atom, rest) = self.rest.split_at(len);
        let is_digits = len > 0 && atom.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits
            && !["true", "false", "null", "_"].contains(&atom)
            && atom.parse::<f64>().is_err()
        {
            return Err(self.expected("a value"));
        }
        self.rest = rest;
        Ok(Value::Atom(atom))
    }

    fn text(&mut self, quote: char) -> Result<Value<'a>, String> {
        let mut text = String::new();
        let mut letters = self.rest.chars();
        loop {
            match letters.next() {
                None => return Err("a string is never closed".into()),
                Some(letter) if letter == quote => break,
                Some('\\') => text.push(escaped(&mut letters).ok_or("a string has a bad escape")?),
                // A web page keeps a run of spaces in this way.
                Some('\u{a0}') => text.push(' '),
                // The value has only wrapped. A line break of its own is written `\n`.
                Some('\n') => {}
                Some(letter) => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(Value::Text(text))
    }

    fn expected(&self, what: &str) -> String {
        let line = self.rest.lines().next().unwrap_or_default();
        let found: String = line.chars().take(MAX_QUOTED_CHARS).collect();
        if found.is_empty() {
            format!("expected {what}, and the text ends")
        } else {
            format!("expected {what}, found `{found}`")
        }
    }
}

/// Reads what follows a backslash.
fn escaped(letters: &mut std::str::Chars) -> Option<char> {
    match letters.next()? {
        'n' => Some('\n'),
        't' => Some('\t'),
        'r' => Some('\r'),
        'b' => Some('\u{8}'),
        'f' => Some('\u{c}'),
        'u' => {
            let mut units = vec![code_unit(letters)?];
            if (0xD800..0xDC00).contains(&units[0]) {
                *letters = letters.as_str().strip_prefix("\\u")?.chars();
                units.push(code_unit(letters)?);
            }
            char::decode_utf16(units).next()?.ok()
        }
        letter @ ('"' | '\'' | '\\' | '/') => Some(letter),
        _ => None,
    }
}

fn code_unit(letters: &mut std::str::Chars) -> Option<u16> {
    let (digits, rest) = letters.as_str().split_at_checked(4)?;
    *letters = rest.chars();
    u16::from_str_radix(digits, 16).ok()
}

/// A zero-width space comes along when a statement is copied.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{200b}'
}
