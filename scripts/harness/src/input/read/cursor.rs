//! Takes an input's tokens, a line at a time.

use crate::base::text::is_separator;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    next: usize,
    /// Where the last token starts, or where one was missed.
    last: usize,
    is_mid_line: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, next: 0, last: 0, is_mid_line: false }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn offset(&self) -> usize {
        self.last
    }

    pub fn progress(&self) -> usize {
        self.next
    }

    /// The first token of a line may come after blank lines. Any other must be on the same line.
    pub fn token(&mut self) -> Option<&'a [u8]> {
        self.next = self.after_spaces(!self.is_mid_line);
        self.last = self.next;
        self.next += self.text[self.next..].iter().take_while(|&&byte| !is_separator(byte)).count();
        self.is_mid_line = true;
        Some(&self.text[self.last..self.next]).filter(|token| !token.is_empty())
    }

    /// False if a token is left on the line. A line with no token at all may be left out.
    pub fn end_line(&mut self) -> bool {
        if self.is_at_line_end() {
            self.next = (self.after_spaces(false) + 1).min(self.text.len());
        } else if self.is_mid_line {
            self.last = self.after_spaces(false);
            return false;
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

    fn after_spaces(&self, crosses_lines: bool) -> usize {
        let is_skipped = |&&byte: &&u8| is_separator(byte) && (crosses_lines || byte != b'\n');
        self.next + self.text[self.next..].iter().take_while(is_skipped).count()
    }
}
