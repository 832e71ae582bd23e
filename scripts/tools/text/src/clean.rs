//! Turns a text, however it was saved, into the clean one that it stands for.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

const DOS_END_OF_FILE: u8 = 0x1A;
const UNREADABLE: &str = "it is in UTF-32, or in UTF-16 with no byte-order mark; save it as UTF-8";

/// A text with a byte-order mark becomes UTF-8 with none. Any other bytes stay as they are.
pub fn decode(source: &mut dyn Read, likely_len: usize) -> io::Result<Vec<u8>> {
    let mut reader =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut text = Vec::with_capacity(likely_len);
    reader.read_to_end(&mut text)?;

    // Such a file must not get a verdict. A zero byte in the middle of a line may be meant.
    let is_padding =
        |at: usize| at < 2 || text[at - 1] == b'\n' || text.get(at + 1) == Some(&b'\n');
    if memchr::memchr_iter(0, &text).any(is_padding) {
        return Err(io::Error::other(UNREADABLE));
    }
    Ok(text)
}

/// Ends every line with LF.
pub fn into_clean(mut text: Vec<u8>) -> Vec<u8> {
    text.pop_if(|last| *last == DOS_END_OF_FILE);
    if memchr::memchr(b'\r', &text).is_some() {
        text = with_line_feeds(&text);
    } else if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
    text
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{random_bytes, random_text, saved_another_way};
    use fastrand::Rng;

    fn clean(mut saved: &[u8]) -> io::Result<Vec<u8>> {
        decode(&mut saved, 0).map(into_clean)
    }

    #[test]
    fn every_way_of_saving_reads_as_the_clean_file() {
        let mut random = Rng::with_seed(1);
        for _ in 0..5000 {
            let unterminated = random_text(&mut random, &["1", " ", "\n", "한", "😀", "\t"]) + "x";
            let expected = format!("{unterminated}\n");
            for text in [&unterminated, &expected] {
                let saved = saved_another_way(&mut random, text);
                assert_eq!(clean(&saved).unwrap(), expected.as_bytes(), "{text:?}");
            }
        }
    }

    #[test]
    fn any_bytes_come_out_as_whole_lines() {
        let mut random = Rng::with_seed(2);
        for _ in 0..50_000 {
            let raw = random_bytes(&mut random);
            let cleaned = into_clean(raw.clone());
            assert!(!cleaned.contains(&b'\r'), "{raw:?}");
            assert!(cleaned.last().is_none_or(|&byte| byte == b'\n'), "{raw:?}");
        }
    }

    #[test]
    fn utf32_and_unmarked_utf16_are_refused() {
        for text in ["4", "4 5\n", "한글\n", "\u{feff}4 5\n"] {
            let utf32 =
                |bytes: fn(u32) -> [u8; 4]| text.chars().map(u32::from).flat_map(bytes).collect();
            let unmarked = text.trim_start_matches('\u{feff}');
            let utf16 =
                |bytes: fn(u16) -> [u8; 2]| unmarked.encode_utf16().flat_map(bytes).collect();
            let ways: [Vec<u8>; 4] = [
                utf32(u32::to_le_bytes),
                utf32(u32::to_be_bytes),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
            ];
            for saved in ways {
                assert!(clean(&saved).is_err(), "{saved:?}");
            }
        }
    }

    #[test]
    fn other_bytes_stay_as_they_are() {
        assert_eq!(clean(b"\xC7\xD1\r\n\x1A").unwrap(), b"\xC7\xD1\n");
        assert_eq!(clean(b"abc\0d\n").unwrap(), b"abc\0d\n");
        assert_eq!(clean(b"\xEF\xBB\xBF").unwrap(), b"");
    }
}
