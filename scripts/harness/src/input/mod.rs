//! The input block: a few lines in a header that say what a valid input is. docs/input-block.md has
//! the notation. Everything here is pure: no files, and no processes.

mod draw;
mod expr;
mod extremes;
mod parse;
mod read;
mod shrink;
mod syntax;
#[cfg(test)]
mod tests;

pub use draw::Plan;
pub use extremes::Extreme;
pub use read::Misfit;
pub use shrink::Oracle;
pub use syntax::Block;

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
    fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { place: self, cause: cause.into() }
    }
}
