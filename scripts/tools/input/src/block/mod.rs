//! A whole block, and all that can be asked of one.

mod arguments;
mod boundaries;
mod edit;
mod generate;
mod guess;
mod mixer;
mod mutations;
mod read;
mod shrink;

pub use arguments::Parameter;
pub use boundaries::Boundary;
pub use guess::Guessed;
pub use mixer::Mixer;
pub use read::Start;

use crate::constraints::{Constraints, Guess};
use crate::items::{choice, distinct, edges, either, line, number, rows, rule, word};
use crate::passes::Item;
use crate::syntax::{Grammar, Parsed, Parser, Token};
use crate::values::{Mistake, Place};
use arguments::Arguments;

/// A new kind is one file in `items/`, and one name here.
const GRAMMAR: Grammar = Grammar {
    lines: &[rows::parse_repeat, either::parse, rule::parse, line::parse],
    items: &[
        rows::parse_array,
        line::parse_tuple,
        distinct::parse,
        word::parse,
        edges::parse,
        choice::parse,
        number::parse,
    ],
};

/// A block as it is written.
#[derive(Clone, Default)]
pub struct Source<'a> {
    /// Where the block opens.
    pub fence: Place,
    /// Each line comes with the place where it starts.
    pub lines: Vec<(Place, &'a str)>,
    /// Set if the block describes the arguments of a function, and not a program's input.
    pub parameters: Option<&'a [Parameter]>,
}

pub struct Block {
    lines: Vec<Item>,
    last_line: Place,
    constraints: Constraints,
    arguments: Option<Arguments>,
}

impl<'a> Source<'a> {
    /// For lines that stand in no file.
    pub fn unplaced(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let lines = lines.into_iter().map(|line| (Place::default(), line)).collect();
        Self { lines, ..Self::default() }
    }
}

impl Block {
    pub fn parse(source: &Source) -> Result<Self, Mistake> {
        parse(source, Vec::new())
    }

    /// The names of the items that still have a `?`. Such a block can read inputs, but not generate
    /// them.
    pub fn open_bounds(&self) -> &[String] {
        &self.constraints.open_bounds
    }

    /// From now on, generated inputs also use the numbers and words that this source mentions.
    pub fn take_hints_from(&mut self, source: &str) {
        self.constraints.hints.take_from(source);
    }
}

/// `guesses` has what the `?` of each number stands for. If it is empty, a `?` allows any value.
fn parse(source: &Source, guesses: Vec<Guess>) -> Parsed<Block> {
    let mut parser = Parser::new(GRAMMAR, &source.lines)?;
    parser.constraints.is_for_a_function = source.parameters.is_some();
    parser.guesses = guesses;
    let lines = parser.lines()?;
    if parser.peek() != &Token::BlockEnd {
        return Err(parser.place().mistake("this `}` closes nothing"));
    } else if lines.is_empty() {
        return Err(source.fence.mistake("the block is empty"));
    }
    // What bounds a size is a size too.
    for var in (0..parser.constraints.numbers.len()).rev() {
        let number = &parser.constraints.numbers[var];
        if number.is_size() {
            let ends = [number.low.clone(), number.high.clone()];
            ends.iter().for_each(|end| parser.mark_as_sizes(end));
        }
    }
    parser.constraints.open_bounds.dedup();
    let bind = |parameters| {
        Arguments::bind(parameters, &parser.outermost, &parser.constraints, source.fence)
    };
    let arguments = source.parameters.map(bind).transpose()?;
    Ok(Block { lines, last_line: parser.last_line, constraints: parser.constraints, arguments })
}
