//! Cuts texts of any size down to the few characters that matter.

use super::{count, escape};
use crate::compare::is_separator;
use unicode_width::UnicodeWidthStr;

/// With a label and a line number, this fits 80 columns.
pub const WIDTH: usize = 56;
const WIDTH_BEFORE_FOCUS: usize = 24;
const MAX_CHAR_LEN: usize = 4;

pub struct Excerpt {
    pub lines: Vec<String>,
    pub is_whole: bool,
}

/// A place in a text, counted from 1.
pub struct Position {
    pub line: usize,
    pub token: usize,
}

/// The start of a line, escaped, in at most `width` columns.
pub fn crop(line: &[u8], width: usize) -> String {
    let (kept, is_whole) = fit(glyphs(&line[..line.len().min((width + 1) * MAX_CHAR_LEN)]), width);
    kept.concat() + if is_whole { "" } else { "…" }
}

pub fn head(text: &[u8], max_lines: usize) -> Excerpt {
    if text.is_empty() {
        return Excerpt { lines: vec!["(nothing)".into()], is_whole: true };
    }
    let body = text.strip_suffix(b"\n").unwrap_or(text);
    let total = line_breaks(body) + 1;
    let kept = if total > max_lines { max_lines - 1 } else { total };
    let mut lines: Vec<_> =
        body.split(|&byte| byte == b'\n').take(kept).map(|line| crop(line, WIDTH + 8)).collect();
    if total > kept {
        lines.push(format!("… ({})", count(total - kept, "more line")));
    }
    Excerpt { is_whole: !lines.iter().any(|line| line.contains('…')), lines }
}

pub fn position(text: &[u8], offset: usize) -> Position {
    let before = &text[line_start(text, offset)..offset];
    let finished_tokens =
        before.windows(2).filter(|pair| !is_separator(pair[0]) && is_separator(pair[1])).count();
    Position { line: line_breaks(&text[..offset]) + 1, token: finished_tokens + 1 }
}

/// How to draw the place where two texts part.
#[derive(Clone, Copy)]
pub struct Focus {
    /// Digits to leave for line numbers, or 0 for none.
    pub gutter: usize,
    pub shows_spaces: bool,
    pub has_caret: bool,
}

/// The line at `offset` between its neighbours, or the last line if the text has run out.
pub fn around(text: &[u8], offset: Option<usize>, focus: Focus) -> Excerpt {
    let body = text.trim_ascii_end();
    let numbered = |number: usize, line: String| match focus.gutter {
        0 => line,
        gutter => format!("{number:>gutter$}| {line}"),
    };
    let Some(offset) = offset else {
        if body.is_empty() {
            return head(b"", 1);
        }
        let start = line_start(body, body.len());
        let (before, is_whole) = tail(&body[start..], WIDTH);
        let lines = vec![numbered(line_breaks(body) + 1, before), "(nothing more)".into()];
        return Excerpt { lines, is_whole: is_whole && start == 0 };
    };
    let offset = char_start(text, offset);
    let (start, end) = (line_start(text, offset), line_end(text, offset));
    let number = line_breaks(&text[..start]) + 1;
    let room_before = if end - start <= WIDTH { WIDTH } else { WIDTH_BEFORE_FOCUS };
    let (before, _) = tail(&text[start..offset], room_before);
    let mut line =
        before.clone() + &crop(&text[offset..end], WIDTH.saturating_sub(before.width()).max(12));
    if focus.shows_spaces {
        line = line.replace(' ', "·");
    }

    let (mut lines, mut shown) = (Vec::new(), start..end);
    if start > 0 {
        shown.start = line_start(text, start - 1);
        lines.push(numbered(number - 1, crop(&text[shown.start..start - 1], WIDTH)));
    }
    lines.push(numbered(number, if line.is_empty() { "(empty line)".into() } else { line }));
    if focus.has_caret {
        lines.push(" ".repeat(numbered(number, before).width()) + "^");
    }
    if end < body.len() {
        shown.end = line_end(text, end + 1);
        lines.push(numbered(number + 1, crop(&text[end + 1..shown.end], WIDTH)));
    }
    let is_whole =
        shown.start == 0 && shown.end >= body.len() && !lines.iter().any(|line| line.contains('…'));
    Excerpt { lines, is_whole }
}

pub fn char_at(text: &[u8], offset: usize) -> Option<char> {
    let start = char_start(text, offset);
    text[start..text.len().min(start + MAX_CHAR_LEN)].utf8_chunks().next()?.valid().chars().next()
}

fn tail(line: &[u8], width: usize) -> (String, bool) {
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

/// Steps back over UTF-8 continuation bytes.
fn char_start(text: &[u8], offset: usize) -> usize {
    let is_start = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let start = (offset.saturating_sub(MAX_CHAR_LEN - 1)..=offset).rev().find(is_start);
    start.filter(|&start| start == offset || !text[start].is_ascii()).unwrap_or(offset)
}

fn line_start(text: &[u8], offset: usize) -> usize {
    text[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
}

fn line_end(text: &[u8], offset: usize) -> usize {
    offset + text[offset..].iter().take_while(|&&byte| byte != b'\n').count()
}

pub fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tests::random_bytes;

    const FOCUS: Focus = Focus { gutter: 0, shows_spaces: false, has_caret: true };

    #[test]
    fn the_caret_counts_columns_not_bytes() {
        assert_eq!(around("한글 값".as_bytes(), Some(8), FOCUS).lines, ["한글 값", "     ^"]);
    }

    #[test]
    fn any_place_in_any_bytes_gives_a_few_short_safe_lines() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..3000 {
            let text = random_bytes(&mut random).repeat(random.usize(1..40));
            let offset = random.bool().then(|| random.usize(..=text.len()));
            let lines = [around(&text, offset, FOCUS).lines, head(&text, 4).lines].concat();
            assert!(lines.len() <= 8, "{text:?}");
            assert!(
                lines.iter().all(|line| line.width() <= 72 && line.chars().all(escape::is_visible)),
                "{lines:?}"
            );
        }
    }
}
