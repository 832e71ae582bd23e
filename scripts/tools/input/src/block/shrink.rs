//! Shrinks a failing input, so that it stays valid and still fails.

use super::Block;
use super::edit::{edited, survey};
use crate::items::distinct::hash_of_tokens;
use crate::passes::{Edit, Leaf, LeafKind};
use crate::values::Value;
use std::collections::HashSet;

/// The most removals of one length that may fail. An input that needs all of its parts is soon
/// given up on.
const MAX_CUTS: usize = 64;

struct Shrinker<'a> {
    block: &'a Block,
    has_time: &'a dyn Fn() -> bool,
    still_fails: &'a mut dyn FnMut(&[u8]) -> bool,
    len: usize,
    value: Value,
    /// The leaves of one kind, until the input changes.
    leaves: Option<(LeafKind, Vec<Leaf>)>,
    tried: HashSet<u64>,
    successes: usize,
}

/// Calls `still_fails` on ever smaller inputs, so the last one that it accepts is the smallest.
/// An input that does not match the block is not shrunk.
pub fn shrink(
    block: &Block,
    input: &[u8],
    has_time: &dyn Fn() -> bool,
    still_fails: &mut dyn FnMut(&[u8]) -> bool,
) {
    let Ok(tokens) = block.tokens_of(input) else { return };
    let Some(value) = block.read(&tokens) else { return };
    let mut shrinker = Shrinker {
        block,
        has_time,
        still_fails,
        // Written again, the same tokens may gain a line break at their end.
        len: tokens.len() + 1,
        value,
        leaves: None,
        tried: HashSet::from([hash_of_tokens(&tokens)]),
        successes: 0,
    };
    loop {
        let successes = shrinker.successes;
        shrinker.remove_rows();
        shrinker.flatten();
        shrinker.lower_values();
        if shrinker.successes == successes {
            return;
        }
    }
}

impl Shrinker<'_> {
    /// Takes each size in turn, and removes runs of what it counts, the longest first.
    fn remove_rows(&mut self) {
        let mut index = 0;
        while let Some(size) = self.leaf(LeafKind::Size, index) {
            let mut len = size.value.saturating_sub(size.simplest());
            while len > 0 {
                self.remove_runs(index, len);
                len = if len > 1 { len - len / 2 } else { 0 };
            }
            index += 1;
        }
    }

    fn remove_runs(&mut self, index: usize, len: i128) {
        let mut start = 0;
        let mut failures = 0;
        while let Some(size) = self.leaf(LeafKind::Size, index)
            && start < size.value
            && size.value > size.low
            && failures < MAX_CUTS
        {
            let len = len.min(size.value - start);
            if !self.try_edit(Edit::Remove { size: size.id, start, len }) {
                start += len;
                failures += 1;
            }
        }
    }

    /// Sets runs of values and letters to their simplest, the longest first.
    fn flatten(&mut self) {
        if !(self.has_time)() {
            return;
        }
        let leaves = survey(self.block, &self.value, &[]).next_leaf;
        let mut len = leaves;
        while len > 0 {
            for start in (0..leaves).step_by(len).take(4 * MAX_CUTS) {
                self.try_edit(Edit::Flatten { start, end: start + len });
            }
            len = if len > 1 { len.div_ceil(2) } else { 0 };
        }
    }

    /// Equal values go together, in case the failure needs a tie, and then each alone.
    fn lower_values(&mut self) {
        for is_alone in [false, true] {
            let mut index = 0;
            while let Some(leaf) = self.leaf(LeafKind::Value, index) {
                self.lower(leaf, is_alone);
                index += 1;
            }
        }
    }

    fn lower(&mut self, leaf: Leaf, is_alone: bool) {
        let edit =
            |from, to| if is_alone { Edit::Set(leaf.id, to) } else { Edit::Replace { from, to } };
        let mut failing = leaf.value;
        let mut passing = leaf.simplest();
        // The first failure may be a rare one, so the simplest values are tried in turn.
        let step = failing.cmp(&passing) as i128;
        for to in [passing, passing.saturating_add(step), passing.saturating_add(2 * step)] {
            if to == failing || self.try_edit(edit(failing, to)) {
                return;
            }
        }
        while failing.abs_diff(passing) > 1 {
            let middle = failing.midpoint(passing);
            if self.try_edit(edit(failing, middle)) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
    }

    fn try_edit(&mut self, edit: Edit) -> bool {
        if !(self.has_time)() {
            return false;
        }
        let Some(edited) = edited(self.block, &self.value, edit) else { return false };
        if edited.len() > self.len || !self.tried.insert(hash_of_tokens(&edited)) {
            return false;
        }
        let Some(value) = self.block.read(&edited) else { return false };
        let len = edited.len();
        if !(self.still_fails)(&self.block.input_of(edited)) {
            return false;
        }
        self.len = len;
        self.value = value;
        self.leaves = None;
        self.successes += 1;
        true
    }

    /// Returns the leaf of this kind at this index, in the order of the input. Returns None once
    /// the time is up.
    fn leaf(&mut self, kind: LeafKind, index: usize) -> Option<Leaf> {
        if !(self.has_time)() {
            return None;
        }
        if self.leaves.as_ref().is_none_or(|(known, _)| *known != kind) {
            self.leaves = Some((kind, survey(self.block, &self.value, &[kind]).leaves));
        }
        self.leaves.as_ref()?.1.get(index).copied()
    }
}
