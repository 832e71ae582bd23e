//! The changes that can be made to an input. Shrinking takes those that make it simpler, and the
//! search takes any.

use super::Notes;
use crate::constraints::Constraints;
use crate::values::{Expr, ItemId, Values};

/// A changed size may add this many rows to those that there are, and as many again.
const MAX_NEW_ROWS: usize = 16;

/// Leaves are numbered in the order of the text.
#[derive(Clone, Copy)]
pub enum Edit {
    Nothing,
    /// Lowers the size with this id by `len`, and removes that run from all that it counts.
    Remove {
        size: usize,
        start: i128,
        len: i128,
    },
    /// Raises a size by one, and doubles the row at this position in all that it counts.
    Double {
        size: usize,
        row: usize,
    },
    /// Sets the values and letters with these ids to their simplest.
    Flatten {
        start: usize,
        end: usize,
    },
    /// Replaces a value wherever it stands.
    Replace {
        from: i128,
        to: i128,
    },
    /// Gives the leaf with this id a value.
    Set(usize, i128),
}

/// One number, letter or choice of an input.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub id: usize,
    pub item: ItemId,
    pub kind: LeafKind,
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LeafKind {
    /// Its value follows from the other leaves.
    Fixed,
    Size,
    Value,
    Symbol,
    Vertex,
}

pub struct Editor<'a> {
    pub constraints: &'a Constraints,
    pub edit: Edit,
    pub text: Vec<u8>,
    pub values: Values,
    pub notes: Notes,
    pub next_leaf: usize,
    /// The leaf that gave each number its latest value.
    pub leaf_ids: Vec<usize>,
    /// Counts that must follow, because edges went with their vertices.
    pub recounts: Vec<(usize, i128)>,
    /// The leaves of the kinds that are asked for.
    pub wanted_kinds: &'a [LeafKind],
    pub leaves: Vec<Leaf>,
}

impl Leaf {
    pub fn simplest(&self) -> i128 {
        0.min(self.high).max(self.low)
    }
}

impl<'a> Editor<'a> {
    pub fn new(constraints: &'a Constraints, edit: Edit) -> Self {
        Self {
            constraints,
            edit,
            text: Vec::new(),
            values: constraints.blank_values(),
            notes: Notes::default(),
            next_leaf: 0,
            leaf_ids: vec![usize::MAX; constraints.numbers.len()],
            recounts: Vec::new(),
            wanted_kinds: &[],
            leaves: Vec::new(),
        }
    }

    /// What the next leaf becomes, within its range.
    pub fn leaf(
        &mut self,
        item: ItemId,
        kind: LeafKind,
        value: i128,
        low: i128,
        high: i128,
    ) -> i128 {
        let leaf = Leaf { id: self.next_leaf, item, kind, value, low, high };
        self.next_leaf += 1;
        if self.wanted_kinds.contains(&kind) {
            self.leaves.push(leaf);
        }
        let edited = match (self.edit, kind) {
            (Edit::Remove { size, len, .. }, _) if size == leaf.id => value - len,
            (Edit::Double { size, .. }, _) if size == leaf.id => value.saturating_add(1),
            (Edit::Set(id, new), _) if id == leaf.id => new,
            (_, LeafKind::Size) => {
                let recount = self.recounts.iter().find(|(id, _)| *id == leaf.id);
                recount.map_or(value, |&(_, count)| count)
            }
            (Edit::Replace { from, to }, LeafKind::Value) if value == from => to,
            (Edit::Flatten { start, end }, LeafKind::Value | LeafKind::Symbol)
                if (start..end).contains(&leaf.id) =>
            {
                leaf.simplest()
            }
            _ => value,
        };
        edited.min(high).max(low)
    }

    /// Cuts or doubles rows or letters, until there are `count` of them.
    pub fn fit(&mut self, kept: &mut Vec<usize>, count: i128) -> Option<()> {
        let count = usize::try_from(count).ok()?;
        let present = kept.len();
        if count < present {
            let surplus = present - count;
            let start = match self.edit {
                // A size may count several rows for each of its units.
                Edit::Remove { start, len, .. } => start.saturating_mul(surplus as i128) / len,
                _ => 0,
            };
            let start = start.min(count as i128) as usize;
            kept.drain(start..start + surplus);
        } else if count > present {
            let row = if let Edit::Double { row, .. } = self.edit { row } else { usize::MAX };
            let row = row.min(present.checked_sub(1)?);
            if count > 2 * present + MAX_NEW_ROWS {
                return None;
            }
            let copies = vec![kept[row]; count - present];
            *kept = [&kept[..row], &copies, &kept[row..]].concat();
        }
        Some(())
    }

    /// An index follows its element when earlier ones are removed.
    pub fn renumbered(&self, index: i128, bound: &Expr) -> i128 {
        match self.removal_under(bound) {
            Some((start, len)) if index > start => (index - len).max(start),
            _ => index,
        }
    }

    /// The run that is being removed, if this expression has the size that it is removed from.
    pub fn removal_under(&self, expr: &Expr) -> Option<(i128, i128)> {
        let Edit::Remove { size, start, len } = self.edit else { return None };
        let has_size = match expr {
            Expr::Const(_) => false,
            Expr::Var(var) => self.leaf_ids[*var] == size,
            _ => expr.vars().iter().any(|&var| self.leaf_ids[var] == size),
        };
        has_size.then_some((start, len))
    }
}
