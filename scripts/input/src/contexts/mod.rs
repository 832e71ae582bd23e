//! What an item is parsed, drawn, read and edited with. None of it knows any particular kind.

mod cursor;
mod drawer;
mod editor;
mod freedom;
mod kind;
mod odometer;
mod parser;
mod reader;

pub use drawer::{Drawer, Drawn, TRIES_FOR_A_ROW, Undrawn, unlucky};
pub use editor::{Edit, Editor, Leaf, LeafKind};
pub use freedom::Freedom;
pub use kind::{AcrossRows, Facts, Item, Kind, Member, Notes};
pub use odometer::Odometer;
pub use parser::{Grammar, Parsed, Parser, Token, combine};
pub use reader::{Entry, Read, Reader, Reading, quoted};
