//! The kinds of item. Each parses, generates, reads and edits its own values.

pub mod choice;
pub mod distinct;
pub mod edges;
pub mod either;
pub mod line;
pub mod number;
mod order;
pub mod rows;
pub mod rule;
mod target;
pub mod word;
