//! Cuts a failing input down, keeping it valid and failing.

mod edit;

use super::read::{Node, Tree};
use super::syntax::Block;
use edit::Edit;
use std::collections::HashSet;
use std::hash::BuildHasher;

/// Of each length. An input that needs all of its parts is soon given up on.
const MAX_CUTS: usize = 64;

/// Decides which inputs will do.
pub trait Oracle {
    fn still_fails(&mut self, input: &[u8]) -> bool;
    fn has_time(&self) -> bool;
}

struct Shrinker<'a> {
    block: &'a Block,
    oracle: &'a mut dyn Oracle,
    input: Vec<u8>,
    tree: Tree,
    tried: HashSet<u64>,
    successes: usize,
}

#[derive(Clone, Copy)]
struct Leaf {
    id: usize,
    value: i128,
    simplest: i128,
}

impl Block {
    /// The last input that the oracle accepts is the smallest. One that misfits is left as it is.
    pub fn shrink(&self, input: &[u8], oracle: &mut dyn Oracle) {
        let Ok(tree) = self.read(input) else { return };
        let mut shrinker = Shrinker {
            block: self,
            oracle,
            input: input.into(),
            tree,
            tried: HashSet::new(),
            successes: 0,
        };
        shrinker.is_new(input);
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
}

impl Shrinker<'_> {
    /// Takes each size in turn, and removes runs of what it counts, the longest first.
    fn remove_rows(&mut self) {
        let mut index = 0;
        while let Some(size) = self.leaves(true).get(index).filter(|_| self.oracle.has_time()) {
            let mut len = size.value.saturating_sub(size.simplest);
            while len > 0 {
                let (mut start, mut failures) = (0, 0);
                while let Some(&size) = self.leaves(true).get(index)
                    && start < size.value
                    && failures < MAX_CUTS
                    && self.oracle.has_time()
                {
                    let len = len.min(size.value - start);
                    if !self.try_edit(Edit::Remove { size: size.id, start, len }) {
                        (start, failures) = (start + len, failures + 1);
                    }
                }
                len = if len > 1 { len - len / 2 } else { 0 };
            }
            index += 1;
        }
    }

    /// Sets runs of values and letters to their simplest, the longest first.
    fn flatten(&mut self) {
        let mut len = self.tree.ids;
        while len > 0 {
            for start in (0..self.tree.ids).step_by(len).take(4 * MAX_CUTS) {
                self.try_edit(Edit::Flatten { start, end: start + len });
            }
            len = if len > 1 { len.div_ceil(2) } else { 0 };
        }
    }

    /// By bisection: equal values together, in case the failure needs a tie, and then each alone.
    fn lower_values(&mut self) {
        for is_alone in [false, true] {
            for index in 0..self.leaves(false).len() {
                if !self.oracle.has_time() {
                    return;
                }
                let Some(&Leaf { id, mut value, simplest }) = self.leaves(false).get(index) else {
                    break;
                };
                let only = is_alone.then_some(id);
                // The first failure may be a rare one, so the nearest values are tried in turn.
                let step = (value - simplest).signum();
                let near =
                    (0..3).map(|steps| simplest + step * steps).take_while(|&to| to != value);
                if Vec::from_iter(near)
                    .into_iter()
                    .any(|to| self.try_edit(Edit::Lower { only, from: value, to }))
                {
                    continue;
                }
                let mut passing = simplest;
                while value.abs_diff(passing) > 1 {
                    let to = value.midpoint(passing);
                    if self.try_edit(Edit::Lower { only, from: value, to }) {
                        value = to
                    } else {
                        passing = to
                    }
                }
            }
        }
    }

    fn try_edit(&mut self, edit: Edit) -> bool {
        if !self.oracle.has_time() {
            return false;
        }
        let Some(edited) = edit::apply(self.block, &self.input, &self.tree, edit) else {
            return false;
        };
        if edited.len() > self.input.len() || !self.is_new(&edited) {
            return false;
        }
        let Ok(tree) = self.block.read(&edited) else { return false };
        let still_fails = self.oracle.still_fails(&edited);
        if still_fails {
            (self.input, self.tree) = (edited, tree);
            self.successes += 1;
        }
        still_fails
    }

    fn is_new(&mut self, input: &[u8]) -> bool {
        self.tried.insert(self.tried.hasher().hash_one(input))
    }

    /// The sizes, or the other numbers, in the order of the input.
    fn leaves(&self, are_sizes: bool) -> Vec<Leaf> {
        let (mut leaves, mut pending) = (Vec::new(), vec![self.tree.nodes.iter()]);
        while let Some(level) = pending.last_mut() {
            match level.next() {
                None => _ = pending.pop(),
                Some(Node::List(nodes) | Node::Lines { nodes, .. }) => pending.push(nodes.iter()),
                Some(&Node::Number { id, var, value, simplest }) => {
                    let number = &self.block.numbers[var];
                    if number.is_size == are_sizes && !number.is_exact() {
                        leaves.push(Leaf { id, value, simplest });
                    }
                }
                Some(_) => {}
            }
        }
        leaves
    }
}
