//! Keeps users' text as text: visible on a terminal, and inert in a shell.

use unicode_width::UnicodeWidthChar;

/// Spells out whatever a terminal would hide or obey.
pub fn text(bytes: impl AsRef<[u8]>) -> String {
    let mut escaped = String::new();
    for c in invalid_bytes(bytes.as_ref()).chars() {
        match c {
            _ if is_visible(c) => escaped.push(c),
            '\t' | '\n' | '\r' => escaped.extend(c.escape_default()),
            _ if c.is_ascii() => escaped += &format!("\\x{:02x}", c as u8),
            _ => escaped.extend(c.escape_unicode()),
        }
    }
    escaped
}

pub fn lines(message: &str) -> String {
    message.split('\n').map(text).collect::<Vec<_>>().join("\n")
}

pub fn invalid_bytes(bytes: &[u8]) -> String {
    bytes
        .utf8_chunks()
        .map(|chunk| chunk.valid().to_owned() + &hexadecimal(chunk.invalid()))
        .collect()
}

pub fn is_visible(c: char) -> bool {
    // macOS stores Korean file names as separate jamo, which have no width of their own.
    let is_jamo = ('\u{1161}'..='\u{11FF}').contains(&c);
    c == ' ' || is_jamo || (!c.is_control() && !c.is_whitespace() && c.width() > Some(0))
}

pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() && is_visible(c) || "_-./+,:@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if word.chars().all(is_visible) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("$'{}'", hexadecimal(word.as_bytes()))
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_are_spelled_out() {
        assert_eq!(
            text("한 a\t\x1b[2J\u{9b}\u{a0}\u{200b}\u{202e}\u{feff}"),
            r"한 a\t\x1b[2J\u{9b}\u{a0}\u{200b}\u{202e}\u{feff}"
        );
        assert_eq!(text(b"\xC7\xD1\0"), r"\xc7\xd1\x00");
    }
}
