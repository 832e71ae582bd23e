//! A whole block. It reads and generates inputs, and the other modules here are built on those two.

mod arguments;
mod boundaries;
mod edit;
mod generate;
mod guess;
mod mixer;
mod mutations;
mod read;
mod shrink;
mod sizes;

pub use arguments::Parameter;
pub use boundaries::{Boundary, boundaries};
pub use guess::Guessed;
pub use mixer::Mixer;
pub use mutations::mutation;
pub use read::Start;
pub use shrink::shrink;

use crate::constraints::{Constraints, Guess};
use crate::items::{choice, distinct, edges, either, line, number, rows, rule, word};
use crate::passes::{GenerateError, Item};
use crate::styles::{Plan, Purpose};
use crate::syntax::{Grammar, Parsed, Parser, Token};
use crate::values::{Mismatch, Mistake, Place};
use arguments::Arguments;
use std::borrow::Cow;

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

    /// Finds the mistakes that parsing cannot, such as a rule that no input meets. It uses dry
    /// runs, so it is quick.
    pub fn check(&self) -> Result<(), Mistake> {
        if !self.constraints.open_bounds.is_empty() {
            return Ok(());
        }
        match [self.dry_run(&Plan::SMALLEST).err(), self.dry_run(&Plan::LARGEST).err()] {
            [Some(GenerateError::Wrong(mistake) | GenerateError::TooLarge(mistake)), _]
            | [_, Some(GenerateError::Wrong(mistake) | GenerateError::TooLarge(mistake))]
            | [Some(GenerateError::Unlucky(mistake)), Some(_)] => Err(mistake),
            _ => arguments::check_types(self),
        }
    }

    /// Says so if the boundary inputs have fewer tests than the block allows.
    pub fn note(&self) -> Option<String> {
        self.dry_run(&Plan::LARGEST).ok().filter(|dry_run| dry_run.has_fewer_tests)?;
        let sum_limit = self.constraints.example_of_a_sum_limit();
        Some(format!(
            "the most tests would pass 256 MB, so the boundary inputs have fewer; if the task limits a sum, add {sum_limit}"
        ))
    }

    /// The size past which random inputs grow no more.
    pub fn largest_size(&self) -> u64 {
        sizes::largest(self, &|number| number.purpose != Purpose::Many)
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

    /// The tokens that the items read. Those of a program's input are that input.
    fn tokens_of<'i>(&self, input: &'i [u8]) -> Result<Cow<'i, [u8]>, Mismatch> {
        match &self.arguments {
            Some(arguments) => {
                Ok(arguments.tokens_of(input, &self.constraints)?.text.into_bytes().into())
            }
            None => Ok(input.into()),
        }
    }

    /// The input that these tokens stand for.
    fn input_of(&self, tokens: Vec<u8>) -> Vec<u8> {
        match &self.arguments {
            Some(arguments) => arguments.values_of(&tokens).into_bytes(),
            None => tokens,
        }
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
            for end in &ends {
                parser.mark_as_sizes(end);
            }
        }
    }
    parser.constraints.open_bounds.dedup();
    let bind = |parameters| {
        Arguments::bind(parameters, &parser.outermost, &parser.constraints, source.fence)
    };
    let arguments = source.parameters.map(bind).transpose()?;
    Ok(Block { lines, last_line: parser.last_line, constraints: parser.constraints, arguments })
}
