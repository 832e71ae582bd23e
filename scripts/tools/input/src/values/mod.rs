//! Expressions, the values of an input, and places in a block.

mod expr;
mod value;

pub use expr::{Array, Expr, Op, Series, Values, Var, last};
pub use value::{List, Value, separate, write_letter, write_whole};

/// The longest input that is made.
pub const MAX_BYTES: usize = 256 << 20;
pub const MAX_DECIMAL_PLACES: usize = 18;

/// In the tokens of a function's arguments, a word starts with this, so that an empty one is a token
/// too.
pub const WORD_MARK: u8 = b'\'';
/// What stands for a space in such a word.
pub const SPACE_IN_A_WORD: &str = "\u{7f}";

/// Tells an item from the others, for its style and for what is remembered about it.
pub type ItemId = usize;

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

/// Where an input breaks the block.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub place: Place,
    /// The offset in the input.
    pub offset: usize,
    pub cause: String,
}

impl Place {
    pub(crate) fn mistake(self, cause: &str) -> Mistake {
        Mistake { place: self, cause: cause.into() }
    }
}
