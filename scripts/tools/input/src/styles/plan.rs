//! What kind of input to generate: its items' styles, and what holds for the whole of it.

use super::odds::{Variety, one_of};
use super::style::{log_uniform, seeded};
use super::{Mix, Style, Styles};
use crate::values::{MAX_BYTES, Var};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub(crate) seed: u64,
    pub(crate) styles: Styles,
    /// A number that is at its smallest, whatever its style.
    pub(crate) exception: Option<Var>,
    /// How far each of the numbers that share a limit may go.
    pub(crate) shared_most: Option<i128>,
    pub(crate) shape: Shape,
    pub(crate) packing: Packing,
    pub(crate) sharing: Sharing,
    /// The form that every `either` takes. Otherwise they are mixed.
    pub(crate) form: Option<usize>,
    pub(crate) max_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Path,
    Star,
    Grid,
    Deep,
    /// A path that ends in a star.
    Broom,
    Binary,
    Random,
}

impl Shape {
    pub fn description(self) -> &'static str {
        match self {
            Self::Path => "as a path",
            Self::Star => "as a star",
            Self::Grid => "as a grid",
            Self::Deep => "as a deep tree",
            Self::Broom => "as a path that ends in a star",
            Self::Binary => "as a binary tree",
            Self::Random => "at random",
        }
    }
}

/// How many tests share a limited sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    /// Only as many tests as can each have the largest size.
    Giant,
    Between,
    /// As many tests as there can be.
    Crowded,
}

/// How rows divide a limited sum among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sharing {
    Even,
    /// Shares differ from the mean by up to this, or by the mean itself.
    Uneven(i128),
    OneGiant,
}

impl Plan {
    pub const LARGEST: Self = Self {
        seed: 1,
        styles: Styles::all(Style::HIGHEST),
        exception: None,
        shared_most: None,
        shape: Shape::Path,
        packing: Packing::Giant,
        sharing: Sharing::Even,
        form: None,
        max_bytes: MAX_BYTES,
    };

    pub const SMALLEST: Self = Self {
        styles: Styles::all(Style::LOWEST),
        packing: Packing::Crowded,
        form: Some(0),
        ..Self::LARGEST
    };

    /// For an enumerator, which makes every choice that a style would.
    pub(crate) const ANY: Self = Self { styles: Styles::all(Style::UNIFORM), ..Self::LARGEST };

    /// Counts and lengths stay within `size` of their smallest.
    pub fn random(seed: u64, size: u64) -> Self {
        let mut random = seeded(seed, u64::MAX);
        let shape = match random.u8(..10) {
            0 => Shape::Path,
            1 => Shape::Star,
            2 | 3 => Shape::Deep,
            _ => Shape::Random,
        };
        let sharing = match random.u8(..8) {
            0 => Sharing::Even,
            1 => Sharing::OneGiant,
            2 | 3 if is_wide(seed) => Sharing::Uneven(log_uniform(1, 1 << 62, &mut random)),
            _ => Sharing::Uneven(size.into()),
        };
        let variety = if Self::has_few_values(seed) {
            Variety::Few
        } else if is_wide(seed) {
            Variety::Wide
        } else {
            Variety::Small
        };
        let styles = Styles::Random { seed, size, variety };
        Self { seed, styles, shape, sharing, form: None, ..Self::SMALLEST }
    }

    /// `full_size` is the largest size that the block allows. If some numbers share a limit,
    /// `shared` has the first of them and the most that all can reach at once.
    pub(crate) fn worst_case(
        mix: Mix,
        full_size: i128,
        size_limit: i128,
        shared: Option<(Var, i128)>,
    ) -> Self {
        use {Packing::*, Shape::*};
        let seed = mix.seed_of_the_whole();
        let random = &mut seeded(seed, 0);
        let (first, most) = shared.unzip();
        // Under `h * w <= 2e5` these give 1×max, a square and max×1.
        let (exception, shared_most) = one_of(random, [(first, None), (None, most), (None, None)]);
        Self {
            seed,
            styles: Styles::WorstCase { mix, size: full_size.min(size_limit), size_limit },
            exception,
            shared_most,
            shape: one_of(random, [Path, Star, Grid, Deep, Broom, Binary, Random, Random]),
            packing: one_of(random, [Giant, Giant, Giant, Between, Crowded]),
            sharing: one_of(random, [Sharing::Even, Sharing::OneGiant]),
            form: one_of(random, [None, None, Some(0), Some(1), Some(2)]),
            max_bytes: MAX_BYTES,
        }
    }

    /// A longer input is not made.
    pub fn up_to(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Whether this seed's inputs have only a few small values, so that many of them collide.
    pub fn has_few_values(seed: u64) -> bool {
        seeded(seed, u64::MAX - 1).u8(..8) < 3
    }
}

/// A third of the other inputs keep to small values too.
fn is_wide(seed: u64) -> bool {
    !seed.is_multiple_of(3)
}
