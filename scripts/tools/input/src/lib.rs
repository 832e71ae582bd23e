//! The input block: a few lines in a header that say what a valid input is. docs/input-block.md has
//! the notation. Nothing here touches a file or a process.
//!
//! Each layer below uses only those above it. A block is a tree of *items*, and each kind of item
//! parses, generates, reads and edits its own values.

mod values;

mod styles;

mod constraints;

mod passes;

mod syntax;

mod items;

mod block;

pub use block::{
    Block, Boundary, Guessed, Mixer, Parameter, Source, Start, boundaries, mutation, shrink,
};
pub use passes::GenerateError;
pub use styles::{Mix, Plan};
pub use values::{MAX_BYTES, MAX_DECIMAL_PLACES, Mismatch, Mistake, Place};
