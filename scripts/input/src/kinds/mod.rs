//! The kinds of item. Each parses, draws, lists, reads and edits its own values.

mod choice;
mod distinct;
mod edges;
mod either;
pub mod line;
pub mod number;
mod order;
pub mod rows;
mod rule;
mod word;

use crate::Place;
use crate::draw::{Drawer, Drawn};
use crate::edit::Editor;
use crate::enumerate::Odometer;
use crate::expr::{Expr, Var};
use crate::parse::{Parsed, Parser};
use crate::read::{Entry, Read, Reader};
use crate::syntax::{ItemId, Requirement};
use crate::value::{List, Value};
use rows::Rows;
use std::sync::Arc;

/// Gives None if what comes next is not of its kind.
pub type Parse = fn(&mut Parser) -> Parsed<Option<Item>>;

/// What a line may be, and what may stand on one. The last of each takes whatever is left.
pub const LINES: [Parse; 4] = [rows::parse_repeat, either::parse, rule::parse, line::parse];
pub const ITEMS: [Parse; 7] = [
    rows::parse_array,
    line::parse_tuple,
    distinct::parse,
    word::parse,
    edges::parse,
    choice::parse,
    number::parse,
];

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
}

pub trait Kind: Send + Sync {
    /// Writes a value in the drawer's style.
    fn draw(&self, drawer: &mut Drawer) -> Drawn;

    /// Writes the value that the odometer picks. It may be invalid, if that is simpler.
    fn list(&self, drawer: &mut Drawer, odometer: &mut Odometer) -> Drawn;

    fn read(&self, reader: &mut Reader) -> Read<Value>;

    /// Writes the value again, with the editor's change. None if that cannot be done.
    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()>;

    /// A quicker way to draw a whole array of these, if there is one.
    fn draw_many(&self, _drawer: &mut Drawer) -> Option<Drawn> {
        None
    }

    fn read_many(&self, _reader: &mut Reader, _count: i128) -> Option<Read<List>> {
        None
    }
}

/// For an item whose values depend on each other across the rows of an array or a repeat.
pub trait AcrossRows: Send + Sync {
    fn id(&self) -> ItemId;

    /// What must hold for `count` rows to be possible. Numbers from `first_var` on are inside them.
    fn requirements(&self, count: &Expr, first_var: Var) -> Vec<Requirement>;

    /// `drawer.row` has the count.
    fn before_drawing(&self, drawer: &mut Drawer) -> Drawn;

    fn after_drawing(&self, _drawer: &mut Drawer) -> Drawn {
        Ok(())
    }

    /// Checks what the item has logged with the reader in these rows.
    fn check(&self, reader: &Reader, entries: &[Entry]) -> Read;

    /// May drop rows that the editor's change makes impossible.
    fn before_editing(
        &self,
        _editor: &mut Editor,
        _rows: &Rows,
        _list: &List,
        _kept: &mut Vec<usize>,
    ) {
    }

    /// Prepares to write the rows that are kept.
    fn after_cutting(&self, _editor: &mut Editor, _list: &List, _kept: &[usize]) {}
}

impl Item {
    pub fn new(kind: impl Kind + 'static, facts: Facts) -> Self {
        Self { kind: Arc::new(kind), facts }
    }
}
