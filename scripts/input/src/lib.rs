//! The input block: a few lines in a header that say what a valid input is. docs/input-block.md has
//! the notation. Everything here is pure: no files, and no processes.
//!
//! Each layer below uses only those above it. A block is a tree of *items*, and each kind of item
//! parses, draws, reads and edits its own values.

mod data;

mod tables;

mod contexts;

mod kinds;

mod entry;

#[cfg(test)]
mod tests;

pub use contexts::Undrawn;
pub use data::{MAX_BYTES, Misfit, Mistake, Mix, Place, Plan};
pub use entry::{Block, Extreme, Mixer, Start};
