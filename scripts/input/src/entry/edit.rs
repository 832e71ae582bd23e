//! Writes an input again with one change, and mends whatever depends on it.

use super::Block;
use crate::contexts::{Edit, Editor, LeafKind, Survey};
use crate::data::Value;
use crate::kinds::line;

impl Block {
    /// The result may be invalid, so the caller reads it back.
    pub(super) fn edited(&self, value: &Value, edit: Edit) -> Option<Vec<u8>> {
        let mut editor = Editor::new(&self.tables, edit, &[]);
        let first_pass = line::edit_all(&self.lines, &mut editor, value);
        if editor.recounts.is_empty() {
            return first_pass.map(|()| editor.text);
        }
        // A count comes before its rows, so the first pass could only find out what it should be.
        let recounts = editor.recounts;
        let mut editor = Editor::new(&self.tables, edit, &[]);
        editor.recounts = recounts;
        line::edit_all(&self.lines, &mut editor, value).map(|()| editor.text)
    }

    pub(super) fn survey(&self, value: &Value, kinds: &[LeafKind]) -> Survey {
        let mut editor = Editor::new(&self.tables, Edit::Nothing, kinds);
        line::edit_all(&self.lines, &mut editor, value);
        Survey { leaf_count: editor.next_leaf, ..editor.survey }
    }
}
