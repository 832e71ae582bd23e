//! Separates the lines of the input block from the rest of a header.

use crate::base::names;
use anyhow::{Result, bail};

/// The text after a `//!`.
#[derive(Debug, PartialEq)]
pub struct HeaderLine {
    pub number: usize,
    /// Where the text starts in its line, in characters from 0.
    pub column: usize,
    pub text: String,
}

#[derive(Debug, PartialEq)]
pub struct Fence {
    /// Where it opens.
    pub line: usize,
    pub lines: Vec<HeaderLine>,
}

/// `~~~input`, or ```` ```inputs ````. A header may hold a sample under such a fence, so it
/// is not read.
pub fn nearly_opens_a_block(text: &str) -> bool {
    let tag = text.trim().trim_start_matches(['`', '~']);
    let is_fence = text.trim().len() - tag.len() >= 2 && !tag.contains('`');
    let tag = tag.trim().to_lowercase();
    is_fence && (tag.contains("input") || names::is_typo_of(&tag, "input"))
}

fn opens_a_block(text: &str) -> bool {
    let tag = text.trim().strip_prefix("```");
    tag.is_some_and(|tag| tag.trim_start_matches('`').trim().eq_ignore_ascii_case("input"))
}

/// Takes the block out of the lines, if they have one.
pub fn take(lines: &mut Vec<HeaderLine>, file: &str) -> Result<Option<Fence>> {
    let Some(start) = lines.iter().position(|line| opens_a_block(&line.text)) else {
        return Ok(None);
    };
    let line = lines.remove(start).number;
    let Some(len) = lines[start..].iter().position(|line| line.text.starts_with("```")) else {
        bail!("{file}:{line}: the input block is never closed with ```");
    };
    let inside = lines.drain(start..start + len).collect();
    if let Some(second) = lines.iter().find(|line| opens_a_block(&line.text)) {
        bail!("{file}:{}: a header has one input block at most", second.number);
    }
    Ok(Some(Fence { line, lines: inside }))
}
