//! Cuts a source text into items without losing a byte, so that what is kept reads as it was
//! written.

use crate::tree::Body;
use anyhow::{Context, Result};
use std::ops::Range;
use std::path::Path;
use syn::spanned::Spanned;
use syn::{AttrStyle, Attribute};

#[derive(Clone, Copy, Default)]
pub struct Piece<'a> {
    pub lead: &'a str,
    pub text: &'a str,
    pub trail: &'a str,
    /// Where the text starts in its source.
    pub start: usize,
}

impl<'a> Piece<'a> {
    pub fn bare(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Only what comes before these braces, and the range inside them.
    pub fn before(self, braces: &syn::token::Brace) -> (Self, Range<usize>) {
        let range = braces.span.join().byte_range();
        let text = &self.text[..range.start - self.start];
        (Self { text, ..self }, range.start + 1..range.end - 1)
    }
}

pub fn read(file: &Path) -> Result<String> {
    std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

/// A `#!` line, and the rest. A library's file may have a byte-order mark, which is left out.
pub fn split_preamble(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches('\u{feff}');
    let preamble = text.lines().next().filter(|line| line.starts_with("#!/"));
    text.split_at(preamble.map_or(0, str::len))
}

/// The piece of each item in a range, and what is left around them.
pub fn cut<'a>(
    source: &'a str,
    range: Range<usize>,
    attributes: &[Attribute],
    items: &[impl Spanned],
) -> (Vec<Piece<'a>>, Body) {
    let last_inner =
        attributes.iter().rfind(|attribute| matches!(attribute.style, AttrStyle::Inner(_)));
    let mut done = last_inner.map_or(range.start, |attribute| attribute.span().byte_range().end);
    let opening = source[range.start..done].into();
    let mut pieces = Vec::new();
    for item in items {
        let Range { start, end } = item.span().byte_range();
        let line = source[end..range.end].lines().next().unwrap_or_default();
        let is_comment =
            line.trim_start().starts_with("//") && !line.trim_start().starts_with("///");
        let trail = if is_comment { line } else { "" };
        pieces.push(Piece { lead: &source[done..start], text: &source[start..end], trail, start });
        done = end + trail.len();
    }
    (pieces, Body { opening, closing: source[done..range.end].into() })
}
