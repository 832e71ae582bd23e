//! Cuts texts of any size down to the few characters that matter.

use crate::base::{MAX_CHAR_LEN, count, crop};
use text::{line_breaks, line_end, line_start};
use unicode_width::UnicodeWidthStr;

/// With a label and a line number, this fits 80 columns.
pub const WIDTH: usize = 56;
const WIDTH_BEFORE_FOCUS: usize = 24;

pub struct Excerpt {
    pub lines: Vec<String>,
    pub is_whole: bool,
}

/// How much of a text to show.
#[derive(Clone, Copy)]
pub struct Room {
    pub lines: usize,
    pub columns: usize,
}

impl Room {
    /// For the one case that the user asked about.
    pub const WHOLE: Self = Self { lines: 300, columns: 1000 };

    pub const fn lines(lines: usize) -> Self {
        Self { lines, columns: WIDTH + 8 }
    }
}

pub fn labelled(label: &str, lines: Vec<String>) -> Vec<String> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| format!("{label:<9} {line}")).collect()
}

pub fn head(text: &[u8], room: Room) -> Excerpt {
    some_lines(text, room, false)
}

pub fn tail(text: &[u8], room: Room) -> Excerpt {
    some_lines(text, room, true)
}

fn some_lines(text: &[u8], room: Room, from_end: bool) -> Excerpt {
    if text.is_empty() {
        return Excerpt { lines: vec!["(nothing)".into()], is_whole: true };
    }
    let body = text.strip_suffix(b"\n").unwrap_or(text);
    let total = line_breaks(body) + 1;
    let kept = if total > room.lines { room.lines - 1 } else { total };
    let cropped = |line| crop::start(line, room.columns);
    let mut lines: Vec<_> = if from_end {
        body.rsplit(|&byte| byte == b'\n').take(kept).map(cropped).collect()
    } else {
        body.split(|&byte| byte == b'\n').take(kept).map(cropped).collect()
    };
    if total > kept {
        // A stream may have lost its middle, so the lines before its end cannot be counted.
        let rest = format!("… ({})", count(total - kept, "more line"));
        lines.push(if from_end { "…".into() } else { rest });
    }
    if from_end {
        lines.reverse();
    }
    Excerpt { is_whole: !lines.iter().any(|line| line.contains('…')), lines }
}

/// How to show the first difference between two texts.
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
            return head(b"", Room::lines(1));
        }
        let start = line_start(body, body.len());
        let (before, is_whole) = crop::end(&body[start..], WIDTH);
        let lines = vec![numbered(line_breaks(body) + 1, before), "(nothing more)".into()];
        return Excerpt { lines, is_whole: is_whole && start == 0 };
    };
    let offset = char_start(text, offset);
    let start = line_start(text, offset);
    let end = line_end(text, offset);
    let number = line_breaks(&text[..start]) + 1;
    let room_before = if end - start <= WIDTH { WIDTH } else { WIDTH_BEFORE_FOCUS };
    let (before, _) = crop::end(&text[start..offset], room_before);
    let mut line = before.clone()
        + &crop::start(&text[offset..end], WIDTH.saturating_sub(before.width()).max(12));
    if focus.shows_spaces {
        line = line.replace(' ', "·");
    }

    let mut lines = Vec::new();
    let mut shown = start..end;
    if start > 0 {
        shown.start = line_start(text, start - 1);
        lines.push(numbered(number - 1, crop::start(&text[shown.start..start - 1], WIDTH)));
    }
    lines.push(numbered(number, if line.is_empty() { "(empty line)".into() } else { line }));
    if focus.has_caret {
        lines.push(" ".repeat(numbered(number, before).width()) + "^");
    }
    if end < body.len() {
        shown.end = line_end(text, end + 1);
        lines.push(numbered(number + 1, crop::start(&text[end + 1..shown.end], WIDTH)));
    }
    let is_whole =
        shown.start == 0 && shown.end >= body.len() && !lines.iter().any(|line| line.contains('…'));
    Excerpt { lines, is_whole }
}

pub fn char_at(text: &[u8], offset: usize) -> Option<char> {
    let start = char_start(text, offset);
    text[start..text.len().min(start + MAX_CHAR_LEN)].utf8_chunks().next()?.valid().chars().next()
}

/// Steps back over UTF-8 continuation bytes.
fn char_start(text: &[u8], offset: usize) -> usize {
    let is_start = |&at: &usize| text.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let start = (offset.saturating_sub(MAX_CHAR_LEN - 1)..=offset).rev().find(is_start);
    start.filter(|&start| start == offset || !text[start].is_ascii()).unwrap_or(offset)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::escape;
    use text::samples::random_bytes;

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
            let lines =
                [around(&text, offset, FOCUS).lines, head(&text, Room::lines(4)).lines].concat();
            assert!(lines.len() <= 8, "{text:?}");
            assert!(
                lines.iter().all(|line| line.width() <= 72 && line.chars().all(escape::is_visible)),
                "{lines:?}"
            );
        }
    }
}
