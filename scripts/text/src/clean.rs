//! Makes of a text, however it was saved, the clean one that it stands for.

use std::borrow::Cow;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
const DOS_END_OF_FILE: &[u8] = b"\x1A";

pub fn into_clean(raw: Vec<u8>) -> Vec<u8> {
    match clean(&raw) {
        Cow::Borrowed(_) => raw,
        Cow::Owned(cleaned) => cleaned,
    }
}

/// UTF-8 without a byte-order mark, every line ended by LF. Borrowed exactly when nothing changes.
/// Bytes in an encoding that cannot be recognised stay as they are.
pub fn clean(raw: &[u8]) -> Cow<'_, [u8]> {
    let widened = decode_wide(raw);
    let mut text = widened.as_ref().map_or(raw, |text| text.as_bytes());
    while let Some(rest) = text.strip_prefix(UTF8_BOM) {
        text = rest;
    }
    text = text.strip_suffix(DOS_END_OF_FILE).unwrap_or(text);
    let is_terminated = text.is_empty() || text.ends_with(b"\n");
    if widened.is_none()
        && text.len() == raw.len()
        && is_terminated
        && memchr::memchr(b'\r', text).is_none()
    {
        return Cow::Borrowed(raw);
    }
    Cow::Owned(with_line_feeds(text))
}

fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(text.len() + 1);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let mut content = line;
        // A file converted twice ends its lines with CR CR LF.
        if let Some(rest) = line.strip_suffix(b"\n") {
            content =
                &rest[..rest.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1)];
        }
        // Any other CR is a line end of its own.
        cleaned.extend(content.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
        if !content.ends_with(b"\r") {
            cleaned.push(b'\n');
        }
    }
    cleaned
}

/// Decodes UTF-16 or UTF-32, known by a byte-order mark or by a first character that is ASCII.
pub fn decode_wide(raw: &[u8]) -> Option<String> {
    let text = match raw {
        [0xFF, 0xFE, 0, 0, rest @ ..] => decode_utf32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => decode_utf32(rest, u32::from_be_bytes),
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [1..=127, 0, _, 0, ..] => decode_utf16(raw, u16::from_le_bytes),
        [0, 1..=127, 0, ..] => decode_utf16(raw, u16::from_be_bytes),
        _ => None,
    };
    text.filter(|text| !text.contains('\0'))
}

/// Gives `edit` the text in UTF-8, and saves its result in the encoding that the file had.
pub fn edit_as_saved(raw: &[u8], edit: &dyn Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let Some(text) = decode_wide(raw) else { return edit(raw) };
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        |text| text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let with_mark =
        |encode: fn(&str) -> Vec<u8>| Some((encode, raw.strip_suffix(&encode(&text)[..])?));
    let (encode, mark) =
        encodings.into_iter().find_map(with_mark).expect("it was decoded from one");
    [mark, &encode(&String::from_utf8_lossy(&edit(text.as_bytes())))].concat()
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().map(|&bytes| unit(bytes))).collect::<Result<_, _>>().ok()
}

fn decode_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().map(|&bytes| char::from_u32(unit(bytes))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{random_bytes, random_text, saved_another_way};
    use fastrand::Rng;

    #[test]
    fn every_way_of_saving_reads_as_the_clean_file() {
        let mut random = Rng::with_seed(1);
        for _ in 0..5000 {
            let unterminated = random_text(&mut random, &["1", " ", "\n", "한", "😀", "\t"]) + "x";
            let expected = format!("{unterminated}\n");
            for text in [&unterminated, &expected] {
                assert_eq!(
                    clean(&saved_another_way(&mut random, text)),
                    expected.as_bytes(),
                    "{text:?}"
                );
            }
        }
    }

    #[test]
    fn any_bytes_come_out_as_whole_lines() {
        let mut random = Rng::with_seed(2);
        for _ in 0..50_000 {
            let raw = random_bytes(&mut random);
            let cleaned = clean(&raw);
            assert!(
                !cleaned.contains(&b'\r') && cleaned.last().is_none_or(|&byte| byte == b'\n'),
                "{raw:?}"
            );
            assert_eq!(matches!(cleaned, Cow::Borrowed(_)), *cleaned == *raw, "{raw:?}");
        }
    }

    #[test]
    fn unmarked_utf16_is_recognised_and_other_encodings_are_kept() {
        assert_eq!(clean(b"4\0 \x005\0"), &b"4 5\n"[..]);
        assert_eq!(clean(b"\x004\0 \x005"), &b"4 5\n"[..]);
        assert_eq!(clean(b"\xC7\xD1\r\n\x1A"), &b"\xC7\xD1\n"[..]);
        assert_eq!(clean(UTF8_BOM), &b""[..]);
    }
}
