//! Chooses a style for each item.

use super::Style;
use super::odds::{self, Variety};
use super::style::seeded;
use crate::values::ItemId;
use fastrand::Rng;

/// A block with more items than this gives some of them the same style in a mix.
const SLOTS: usize = 32;

/// What an item is to its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A count or a length depends on it.
    Size,
    /// It stands once in the input, or once in each test.
    Scalar,
    Many,
    /// A letter or a choice, whose options have no magnitude.
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Styles {
    /// For a boundary input.
    Fixed {
        sizes: Style,
        scalar: Style,
        many: Style,
    },
    Random {
        seed: u64,
        size: u64,
        variety: Variety,
    },
    /// `size` is the largest size in the input. No size, and no sum of sizes, may pass `size_limit`.
    WorstCase {
        mix: Mix,
        size: i128,
        size_limit: i128,
    },
}

/// A seed for each item's style, and a last one for the whole input. A mix can be tried small,
/// varied in part, and then generated again at full size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix([u16; SLOTS + 1]);

impl Styles {
    pub const fn all(style: Style) -> Self {
        Self::Fixed { sizes: style, scalar: style, many: style }
    }

    /// `n` is the size that a worst case measures the item against, if that is not the input's
    /// largest.
    pub fn of(&self, item: ItemId, purpose: Purpose, n: Option<i128>) -> Style {
        match *self {
            Self::Fixed { sizes, scalar, many } => match purpose {
                Purpose::Size => sizes,
                Purpose::Scalar => scalar,
                Purpose::Many | Purpose::Symbol => many,
            },
            Self::Random { seed, size, variety } => {
                let random = &mut seeded(seed, item as u64);
                odds::for_wrong_answers(purpose, size, variety, random)
            }
            Self::WorstCase { mix, size, size_limit } => {
                let random = &mut seeded(mix.0[item % SLOTS].into(), purpose as u64);
                odds::for_worst_cases(purpose, n.unwrap_or(size).max(1), size_limit, random)
            }
        }
    }

    /// The style of a row's sum, where its values can cancel out.
    pub fn of_a_sum(&self) -> Style {
        match self {
            Self::Fixed { many, .. } => *many,
            Self::Random { .. } => Style::LOWEST,
            Self::WorstCase { .. } => Style::HIGHEST,
        }
    }

    pub fn seeks_large_sizes(&self) -> bool {
        matches!(self, Self::Fixed { sizes: Style::HIGHEST, .. } | Self::WorstCase { .. })
    }

    pub fn size_limit(&self) -> i128 {
        match self {
            Self::WorstCase { size_limit, .. } => *size_limit,
            _ => i128::MAX,
        }
    }

    pub fn are_random(&self) -> bool {
        matches!(self, Self::Random { .. })
    }

    pub fn are_for_a_worst_case(&self) -> bool {
        matches!(self, Self::WorstCase { .. })
    }
}

impl Mix {
    /// One mix in four treats all items alike, as when two arrays must match.
    pub fn random(random: &mut Rng) -> Self {
        let shared = (random.u8(..4) == 0).then(|| random.u16(..));
        Self(std::array::from_fn(|_| shared.unwrap_or(random.u16(..))))
    }

    /// The same mix, with about a third of its styles chosen anew.
    pub fn varied(self, random: &mut Rng) -> Self {
        Self(self.0.map(|seed| if random.u8(..3) == 0 { random.u16(..) } else { seed }))
    }

    pub(super) fn seed_of_the_whole(self) -> u64 {
        self.0[SLOTS].into()
    }
}
