//! Takes an input's tokens, a line at a time.

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub next: usize,
    /// Where the last token starts, or where one was missed.
    pub last: usize,
    is_mid_line: bool,
    /// If this is set, any item may start a new line, and any line may go on.
    pub ignores_line_breaks: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, next: 0, last: 0, is_mid_line: false, ignores_line_breaks: false }
    }

    /// The first token of a line may come after blank lines. Any other must be on the same line.
    pub fn token(&mut self) -> Option<&'a [u8]> {
        self.next = self.after_spaces(!self.is_mid_line || self.ignores_line_breaks);
        self.last = self.next;
        while self.next < self.text.len() && !is_separator(self.text[self.next]) {
            self.next += 1;
        }
        self.is_mid_line = true;
        Some(&self.text[self.last..self.next]).filter(|token| !token.is_empty())
    }

    /// The next token, if it is a plain number of up to 18 digits. Most of a large input is.
    #[inline]
    pub fn small_number(&mut self) -> Option<i64> {
        let start = self.after_spaces(!self.is_mid_line || self.ignores_line_breaks);
        let is_negative = self.text.get(start) == Some(&b'-');
        let first_digit = start + usize::from(is_negative);
        let mut end = first_digit;
        let mut size = 0i64;
        while end < self.text.len() && self.text[end].is_ascii_digit() {
            size = size.wrapping_mul(10).wrapping_add((self.text[end] - b'0').into());
            end += 1;
        }
        let is_whole_token = end == self.text.len() || is_separator(self.text[end]);
        if !is_whole_token || end == first_digit || end - first_digit > 18 {
            return None;
        }
        self.last = start;
        self.next = end;
        self.is_mid_line = true;
        Some(if is_negative { -size } else { size })
    }

    /// False if a token is left on the line. A line with no token at all may be left out.
    pub fn end_line(&mut self) -> bool {
        if self.is_at_line_end() {
            self.next = (self.after_spaces(false) + 1).min(self.text.len());
        } else if self.is_mid_line {
            self.last = self.after_spaces(false);
            return self.ignores_line_breaks;
        }
        self.is_mid_line = false;
        true
    }

    pub fn is_at_line_end(&self) -> bool {
        self.text.get(self.after_spaces(false)).is_none_or(|&byte| byte == b'\n')
    }

    pub fn is_at_end(&self) -> bool {
        self.next == self.text.len()
            || (self.is_mid_line && self.after_spaces(true) == self.text.len())
    }

    /// Whether the next line has just these tokens.
    pub fn is_before(&self, line: &str) -> bool {
        let mut ahead = *self;
        !ahead.is_at_line_end()
            && line.split(' ').all(|word| ahead.token() == Some(word.as_bytes()))
            && ahead.is_at_line_end()
    }

    #[inline]
    fn after_spaces(&self, crosses_lines: bool) -> usize {
        let mut at = self.next;
        while at < self.text.len()
            && is_separator(self.text[at])
            && (crosses_lines || self.text[at] != b'\n')
        {
            at += 1;
        }
        at
    }
}

#[inline]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
