//! The state of each pass over a block: generating an input, reading one, and editing one.

mod cursor;
mod editor;
mod enumerator;
mod freedom;
mod generator;
mod kind;
mod reader;

pub use editor::{Edit, Editor, Leaf, LeafKind};
pub use enumerator::Enumerator;
pub use freedom::Freedom;
pub use generator::{GenerateError, Generated, Generator, TRIES_FOR_A_ROW, unlucky};
pub use kind::{AcrossRows, Facts, Item, Kind, Layout, Member, Notes};
pub use reader::{Entry, Read, Reader, Reading, quoted};
