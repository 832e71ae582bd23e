//! What each kind of item provides.

use super::{Editor, Entry, Generated, Generator, Read, Reader};
use crate::constraints::Requirement;
use crate::values::{Expr, ItemId, List, Place, Value, Var};
use std::any::Any;
use std::sync::Arc;

#[derive(Clone)]
pub struct Item {
    pub kind: Arc<dyn Kind>,
    pub facts: Facts,
}

/// What the items around one need to know about it.
#[derive(Clone, Default)]
pub struct Facts {
    /// The whole number that it is, or that its array holds.
    pub var: Option<Var>,
    /// The number that holds its length, if it is a word or an array of words.
    pub word_len: Option<Var>,
    /// If it is an array: its id and its length.
    pub array: Option<(ItemId, Expr)>,
    /// Where it has a count that is not printed, so that only what follows shows where it ends.
    pub open_count: Option<Place>,
    /// The one text that it can have.
    pub fixed_text: Option<String>,
    /// How many different values it can have.
    pub variety: Option<Expr>,
    pub layout: Layout,
}

/// Which tokens an item has, so that they can be turned into the value of a function's argument.
#[derive(Clone, Default)]
pub enum Layout {
    /// A number, or a choice of words.
    #[default]
    Token,
    /// It holds the number that is its length.
    Word(Var),
    /// Two whole numbers. In a tuple they are elements like any other.
    Pair,
    Tuple(Vec<Layout>),
    Array(Expr, Box<Layout>),
    /// An array of the nodes from left to right, each with its value and a key. Of any run of
    /// nodes, the first with the least key is the root.
    Tree(Expr),
}

pub trait Kind: Send + Sync {
    /// Writes a value, asking the generator for each choice. An exhaustive search enumerates those
    /// choices, so every valid value must follow from some of them. The reader discards any value
    /// that is not valid.
    fn generate(&self, generator: &mut Generator) -> Generated;

    fn read(&self, reader: &mut Reader) -> Read<Value>;

    /// Writes the value again, with the editor's change. None if that cannot be done.
    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()>;

    /// A quicker way to generate a whole array of these, if there is one.
    fn generate_many(&self, _generator: &mut Generator) -> Option<Generated> {
        None
    }

    fn read_many(&self, _reader: &mut Reader, _count: i128) -> Option<Read<List>> {
        None
    }
}

/// For an item whose values depend on each other across the rows of an array or a repeat.
pub trait AcrossRows: Send + Sync {
    fn id(&self) -> ItemId;

    /// What must hold for it to stand in `count` rows. Numbers from `first_var` on are inside them.
    fn requirements(&self, count: &Expr, first_var: Var) -> Vec<Requirement>;

    /// `generator.row` has the count.
    fn before_generating(&self, generator: &mut Generator, is_in_every_row: bool) -> Generated;

    fn after_generating(&self, _generator: &mut Generator) -> Generated {
        Ok(())
    }

    /// Checks what the item has logged with the reader in these rows.
    fn check(&self, reader: &Reader, entries: &[Entry]) -> Read;

    /// Returns the rows that the editor's change makes impossible, in order.
    fn lost_rows(&self, _editor: &mut Editor, _count: &Expr, _list: &List) -> Vec<usize> {
        Vec::new()
    }

    /// Prepares to write the rows that are kept.
    fn after_cutting(&self, _editor: &mut Editor, _list: &List, _kept: &[usize]) {}
}

pub struct Member {
    pub item: Arc<dyn AcrossRows>,
    /// Whether it stands exactly once in each row, which it does not inside an `either`.
    pub is_in_every_row: bool,
}

/// What items keep from one row to the next, while one input is generated or edited.
#[derive(Default)]
pub struct Notes(Vec<Option<Box<dyn Any>>>);

impl Notes {
    pub fn of<T: Default + 'static>(&mut self, item: ItemId) -> &mut T {
        if self.0.len() <= item {
            self.0.resize_with(item + 1, || None);
        }
        let note = self.0[item].get_or_insert_with(|| Box::<T>::default());
        note.downcast_mut().expect("an item keeps one type of note")
    }
}

impl Item {
    pub fn new(kind: impl Kind + 'static, facts: Facts) -> Self {
        Self { kind: Arc::new(kind), facts }
    }
}
