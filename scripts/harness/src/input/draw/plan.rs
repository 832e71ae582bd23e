//! What kind of input to draw.

use crate::input::expr::Var;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(in crate::input) sizes: Aim,
    pub(in crate::input) values: Aim,
    /// A number that is at its smallest, whatever the aims.
    pub(in crate::input) exception: Option<Var>,
    pub(in crate::input) shape: Shape,
    pub(in crate::input) packing: Packing,
    /// The form that every `either` takes. Otherwise they are mixed.
    pub(in crate::input) form: Option<usize>,
    /// How many values a random size or a narrow range may span. Otherwise ranges are full.
    pub(in crate::input) reach: Option<u64>,
    pub(in crate::input) seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Smallest,
    Largest,
    Random,
    Ascending,
    Descending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Path,
    Star,
    Random,
}

/// How many tests share a capped sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    /// As many as can each be of the largest size.
    Giant,
    Between,
    /// As many as there can be.
    Crowded,
}

impl Plan {
    /// Sizes stay within `size` of their smallest. So do values, unless the seed [`Self::is_wide`].
    pub fn random(seed: u64, size: u64) -> Self {
        Self {
            sizes: Aim::Random,
            values: Aim::Random,
            exception: None,
            shape: [Shape::Path, Shape::Star]
                .get(seed as usize % 11)
                .copied()
                .unwrap_or(Shape::Random),
            packing: Packing::Crowded,
            form: None,
            reach: Some(size),
            seed,
        }
    }

    /// Whether this seed may take values from all of their range, which can be slow to solve.
    pub fn is_wide(seed: u64) -> bool {
        seed.is_multiple_of(3)
    }
}
