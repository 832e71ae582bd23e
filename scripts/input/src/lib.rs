//! The input block: a few lines in a header that say what a valid input is. docs/input-block.md has
//! the notation. Everything here is pure: no files, and no processes.
//!
//! A block is a tree of *items*. Each kind of item, in `kinds/`, parses, draws, lists, reads and
//! edits its own values, so a new kind is one file there and one line in `kinds/mod.rs`.

mod draw;
mod edit;
mod enumerate;
mod expr;
mod extremes;
mod hints;
mod kinds;
mod parse;
mod plan;
mod read;
mod rules;
mod style;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

pub use draw::Undrawn;
pub use extremes::Extreme;
pub use plan::Plan;
pub use read::Misfit;
pub use syntax::Block;

/// The longest input that is made.
pub const MAX_BYTES: usize = 256 << 20;

/// A spot in the solution's file. The line counts from 1, and the column in characters from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// Something wrong with the block itself.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub place: Place,
    pub cause: String,
}

impl Place {
    fn mistake(self, cause: &str) -> Mistake {
        Mistake { place: self, cause: cause.into() }
    }
}
