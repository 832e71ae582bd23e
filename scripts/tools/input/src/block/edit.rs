//! Writes an input again with one change, and mends whatever depends on it.

use super::Block;
use crate::items::line;
use crate::passes::{Edit, Editor, LeafKind};
use crate::values::Value;

/// The result may be invalid, so the caller reads it back.
pub fn edited(block: &Block, value: &Value, edit: Edit) -> Option<Vec<u8>> {
    let mut first = Editor::new(&block.constraints, edit);
    let first_pass = line::edit_all(&block.lines, &mut first, value);
    if first.recounts.is_empty() {
        return first_pass.map(|()| first.text);
    }
    // A count comes before its rows, so the first pass could only find out what it should be.
    let mut second = Editor { recounts: first.recounts, ..Editor::new(&block.constraints, edit) };
    line::edit_all(&block.lines, &mut second, value).map(|()| second.text)
}

/// The same values, written as the block writes them. None if they do not match it.
pub fn respelt(block: &Block, tokens: &[u8]) -> Option<Vec<u8>> {
    edited(block, &block.read(tokens)?, Edit::Nothing)
}

/// An editor that has gone through the input, and kept its leaves of these kinds.
pub fn survey<'a>(block: &'a Block, value: &Value, wanted_kinds: &'a [LeafKind]) -> Editor<'a> {
    let mut editor = Editor { wanted_kinds, ..Editor::new(&block.constraints, Edit::Nothing) };
    line::edit_all(&block.lines, &mut editor, value);
    editor
}
