//! Cuts one line, of any length, to a number of terminal columns.

use super::escape;
use unicode_width::UnicodeWidthStr;

pub const MAX_CHAR_LEN: usize = 4;

/// The start of a line, escaped, in at most `width` columns.
pub fn start(line: &[u8], width: usize) -> String {
    let (kept, is_whole) = fit(glyphs(&line[..line.len().min((width + 1) * MAX_CHAR_LEN)]), width);
    kept.concat() + if is_whole { "" } else { "…" }
}

/// The end of a line, escaped, and whether that is all of it.
pub fn end(line: &[u8], width: usize) -> (String, bool) {
    let start = line.len().saturating_sub((width + 2) * MAX_CHAR_LEN);
    let (mut kept, is_whole) = fit(glyphs(&line[start..]).into_iter().rev(), width);
    kept.extend((!is_whole).then(|| "…".into()));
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
