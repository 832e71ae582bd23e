//! What kind of input to generate: a style for each item.

use super::style::{log_uniform, seeded};
use super::{Mix, Pattern, Spread, Style};
use crate::values::Var;
use crate::values::{ItemId, MAX_BYTES};
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub(crate) seed: u64,
    /// If this is set, each item gets a random style, and `sizes`, `scalar` and `many` do not
    /// apply.
    pub(crate) size: Option<u64>,
    /// If this is set, the mix gives each item its style. The number is the largest size in the
    /// input.
    pub(crate) mix: Option<(Mix, i128)>,
    /// For a mix that is tried small: no size, and no sum of sizes, may pass this.
    pub(crate) size_limit: i128,
    pub(crate) sizes: Style,
    pub(crate) scalar: Style,
    pub(crate) many: Style,
    /// A number that is at its smallest, whatever its style.
    pub(crate) exception: Option<Var>,
    /// How far each of the numbers that share a limit may go.
    pub(crate) shared_most: Option<i128>,
    pub(crate) shape: Shape,
    pub(crate) packing: Packing,
    pub(crate) sharing: Sharing,
    /// The form that every `either` takes. Otherwise they are mixed.
    pub(crate) form: Option<usize>,
    pub(crate) is_colliding: bool,
    pub(crate) max_bytes: usize,
}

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
    pub(crate) const LARGEST: Self = Self {
        seed: 1,
        size: None,
        mix: None,
        size_limit: i128::MAX,
        sizes: Style::HIGHEST,
        scalar: Style::HIGHEST,
        many: Style::HIGHEST,
        exception: None,
        shared_most: None,
        shape: Shape::Path,
        packing: Packing::Giant,
        sharing: Sharing::Even,
        form: None,
        is_colliding: false,
        max_bytes: MAX_BYTES,
    };

    pub(crate) const SMALLEST: Self = Self {
        sizes: Style::LOWEST,
        scalar: Style::LOWEST,
        many: Style::LOWEST,
        packing: Packing::Crowded,
        form: Some(0),
        ..Self::LARGEST
    };

    /// For an enumerator, which makes every choice that a style would.
    pub(crate) const ANY: Self = Self {
        sizes: Style::UNIFORM,
        scalar: Style::UNIFORM,
        many: Style::UNIFORM,
        ..Self::LARGEST
    };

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
        let is_colliding = Self::has_few_values(seed);
        Self { seed, size: Some(size), is_colliding, shape, sharing, form: None, ..Self::SMALLEST }
    }

    /// A longer input is not made.
    pub fn up_to(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Whether this seed's inputs have only a few small values, so that many of them collide.
    pub fn has_few_values(seed: u64) -> bool {
        seeded(seed, u64::MAX - 1).u8(..8) < 3
    }

    /// `n` is the size that a mix measures the item against, if that is not the input's largest.
    pub(crate) fn style(&self, item: ItemId, purpose: Purpose, n: Option<i128>) -> Style {
        if let Some((mix, size)) = self.mix {
            return mix.style(item, purpose, n.unwrap_or(size).max(1), self.size_limit);
        }
        let Some(size) = self.size else {
            return match purpose {
                Purpose::Size => self.sizes,
                Purpose::Scalar => self.scalar,
                Purpose::Many | Purpose::Symbol => self.many,
            };
        };
        let random = &mut seeded(self.seed, item as u64);
        let spread = match purpose {
            Purpose::Size => return Style::plain(Spread::Size(size - 1)),
            Purpose::Symbol if self.is_colliding => {
                return Style::plain(Spread::NearLow(random.u64(1..=2)));
            }
            _ if self.is_colliding => {
                return Style::plain(Spread::NearZero(random.u64(1..=size.min(6))));
            }
            Purpose::Symbol => symbol_spread(random),
            _ if is_wide(self.seed) => wide_spread(size, random),
            Purpose::Scalar if random.bool() => Spread::NearZero(size),
            Purpose::Scalar | Purpose::Many => narrow_spread(size, random),
        };
        let pattern =
            if purpose == Purpose::Scalar { Pattern::Independent } else { pattern(random) };
        let palette = if random.bool() { random.u64(1..) } else { 0 };
        Style { spread, pattern, palette }
    }
}

/// A third of the other inputs keep to small values too, which a slow brute force can answer.
fn is_wide(seed: u64) -> bool {
    !seed.is_multiple_of(3)
}

fn narrow_spread(size: u64, random: &mut Rng) -> Spread {
    let width = match random.u8(..8) {
        0..3 => random.u64(1..=3),
        3..6 => size,
        6 => size.saturating_mul(3),
        _ => size.saturating_mul(size).min(size.saturating_mul(30)),
    };
    Spread::NearZero(width)
}

fn wide_spread(size: u64, random: &mut Rng) -> Spread {
    let width = [0, 1, 2, size][random.usize(..4)];
    match random.u8(..18) {
        0 | 1 => Spread::NearLow(width),
        2..5 => Spread::NearHigh(width),
        5 => Spread::NearEnds(width),
        6..9 => Spread::Uniform,
        9 | 10 => Spread::LogUniform,
        11..15 => Spread::Special,
        15 | 16 => Spread::Hinted,
        _ => narrow_spread(size, random),
    }
}

fn symbol_spread(random: &mut Rng) -> Spread {
    match random.u8(..16) {
        0 => Spread::Highest,
        1 => Spread::NearEnds(0),
        2 => Spread::NearHigh(random.u64(1..=2)),
        3..7 => Spread::NearLow(random.u64(1..=2)),
        7..10 => Spread::Hinted,
        _ => Spread::Uniform,
    }
}

fn pattern(random: &mut Rng) -> Pattern {
    match random.u8(..24) {
        0 => Pattern::Rising,
        1 => Pattern::Falling,
        2 => Pattern::Few(1),
        3 | 4 => Pattern::Few(random.u64(2..=3)),
        5..8 => Pattern::Mostly(random.u64(2..=8)),
        8 => Pattern::AllButOne,
        9 => Pattern::Periodic(2),
        10 => Pattern::Periodic(random.usize(3..=5)),
        11 => Pattern::Mirrored,
        _ => Pattern::Independent,
    }
}
