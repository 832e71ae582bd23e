//! The input blocks that a search generates from.

use input::{Block, Guessed};

pub enum Blocks {
    /// Only a generator makes inputs.
    None,
    Stated(Box<Block>),
    /// The limits are guessed from the stored cases, so an input may be invalid.
    Guessed(Guessed),
}

impl Blocks {
    /// The strictest comes first.
    pub fn all(&self) -> &[Block] {
        match self {
            Self::None => &[],
            Self::Stated(block) => std::slice::from_ref(block),
            Self::Guessed(guessed) => &guessed.blocks,
        }
    }

    pub fn all_mut(&mut self) -> &mut [Block] {
        match self {
            Self::None => &mut [],
            Self::Stated(block) => std::slice::from_mut(block),
            Self::Guessed(guessed) => &mut guessed.blocks,
        }
    }

    /// The blocks whose values stay near the samples', and the others.
    pub fn near_and_far(&self) -> (&[Block], &[Block]) {
        match self {
            Self::Guessed(guessed) => guessed.blocks.split_at(guessed.near_blocks),
            Self::None | Self::Stated(_) => (self.all(), &[]),
        }
    }

    pub fn is_far(&self, input: &[u8]) -> bool {
        matches!(self, Self::Guessed(guessed) if guessed.is_far(input))
    }

    pub fn strictest(&self) -> Option<&Block> {
        self.all().first()
    }

    /// The strictest block that the input matches.
    pub fn allowing(&self, input: &[u8]) -> Option<&Block> {
        self.all().iter().find(|block| block.mismatch(input).is_none())
    }

    pub fn could_make(&self, input: &[u8]) -> bool {
        self.all().iter().any(|block| block.could_make(input))
    }

    pub fn guesses_broken_by(&self, input: &[u8]) -> Vec<&str> {
        match self {
            Self::Guessed(guessed) => guessed.broken_by(input),
            Self::None | Self::Stated(_) => Vec::new(),
        }
    }
}
