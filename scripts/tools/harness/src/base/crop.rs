//! Cuts one line, of any length, to a number of terminal columns.

use super::escape;
use unicode_width::UnicodeWidthStr;

pub const MAX_CHAR_LEN: usize = 4;

/// The start of a line, escaped, in at most `width` columns. Half a number would read as another
/// number, so the cut falls before it, unless it is the first.
pub fn start(line: &[u8], width: usize) -> String {
    let (kept, is_whole) = fit(glyphs(&line[..line.len().min((width + 1) * MAX_CHAR_LEN)]), width);
    let kept = kept.concat();
    let before_number = kept.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    match before_number.ends_with(' ') {
        _ if is_whole => kept,
        true => format!("{before_number}…"),
        false => format!("{kept}…"),
    }
}

/// A text for the middle of a sentence: whole if it is tiny, with `⏎` for its line breaks, and
/// otherwise only its first line.
pub fn brief(text: &[u8]) -> String {
    const WIDTH: usize = 28;
    const LINES: usize = 6;
    let text = text.trim_ascii_end();
    let first_line = &text[..text::line_end(text, 0)];
    if text.is_empty() {
        "(nothing)".into()
    } else if text.len() <= WIDTH && text::line_breaks(text) < LINES {
        String::from_utf8_lossy(text).replace('\n', "⏎")
    } else if first_line.len() == text.len() || first_line.len() > WIDTH {
        start(first_line, WIDTH)
    } else {
        start(first_line, WIDTH) + "⏎…"
    }
}

/// The end of a line, escaped, and whether that is all of it.
pub fn end(line: &[u8], width: usize) -> (String, bool) {
    let start = line.len().saturating_sub((width + 2) * MAX_CHAR_LEN);
    let (mut kept, is_whole) = fit(glyphs(&line[start..]).into_iter().rev(), width);
    if !is_whole {
        kept.push("…".into());
    }
    (kept.into_iter().rev().collect(), is_whole)
}

/// Each character or stray byte as it is displayed.
fn glyphs(bytes: &[u8]) -> Vec<String> {
    let pieces = bytes.utf8_chunks().flat_map(|chunk| {
        let characters = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
        characters.chain(chunk.invalid().chunks(1))
    });
    pieces.map(escape::text).collect()
}

fn fit(glyphs: impl IntoIterator<Item = String>, mut room: usize) -> (Vec<String>, bool) {
    let mut kept = Vec::new();
    for glyph in glyphs {
        let Some(left) = room.checked_sub(glyph.width().max(1)) else { return (kept, false) };
        room = left;
        kept.push(glyph);
    }
    (kept, true)
}
