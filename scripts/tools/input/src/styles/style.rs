//! How one item is generated: where its values come from, and how they are arranged along its rows.
//! Letters and choices are generated as numbers too, so every style serves every kind.

use super::special;
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub spread: Spread,
    pub pattern: Pattern,
    /// Fixes the few values of a pattern. With 0, each array and word has its own.
    pub palette: u64,
}

/// Where in its range an item's values lie. `NearLow(3)` means within 3 of the lower end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    Lowest,
    Highest,
    /// As near to this as the range allows.
    At(i128),
    AboveLow(i128),
    Middle,
    LargePrime,
    ManyDivisors,
    Uniform,
    /// As near to this span as the range allows.
    Within(i128, i128),
    NearLow(u64),
    NearHigh(u64),
    NearZero(u64),
    NearEnds(u64),
    /// Every number of digits is as likely.
    LogUniform,
    /// Primes, numbers with many divisors, and powers give or take one.
    Special,
    /// A number from the source, give or take one.
    Hinted,
    /// For a count: up to this far above its least, and often just that.
    Size(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Independent,
    Rising,
    Falling,
    Valley,
    Peak,
    /// Different multiples of the largest power of two that the range has enough of. They collide
    /// in a hash table with a multiplicative hasher.
    Multiples,
    /// The two lowest values, in the sequence that defeats polynomial hashes modulo 2⁶⁴.
    ThueMorse,
    /// Only this many different values.
    Few(u64),
    /// One value, except in this many rows out of 16.
    Mostly(u64),
    AllButOne,
    Periodic(usize),
    Mirrored,
}

/// A position among the rows of the nearest array or repeat, or the letters of a word.
#[derive(Clone, Copy)]
pub struct Row {
    pub index: usize,
    pub count: usize,
    /// The same for all of these rows.
    pub seed: u64,
}

impl Row {
    pub const ONLY: Self = Self { index: 0, count: 1, seed: 0 };
}

impl Style {
    pub const LOWEST: Self = Self::plain(Spread::Lowest);
    pub const HIGHEST: Self = Self::plain(Spread::Highest);
    pub const UNIFORM: Self = Self::plain(Spread::Uniform);

    pub const fn plain(spread: Spread) -> Self {
        Self { spread, pattern: Pattern::Independent, palette: 0 }
    }

    /// What an array in this style looks like.
    pub fn description(self) -> &'static str {
        match self.pattern {
            Pattern::Rising => "ascending",
            Pattern::Falling => "descending",
            Pattern::Valley => "falling and then rising",
            Pattern::Peak => "rising and then falling",
            Pattern::Multiples => "multiples of a power of two",
            Pattern::Few(1) => "all equal",
            _ if self.is_constant() => "all equal",
            Pattern::AllButOne | Pattern::Mostly(_) => "nearly all equal",
            Pattern::Periodic(_) => "periodic",
            Pattern::Independent | Pattern::Few(_) | Pattern::ThueMorse | Pattern::Mirrored => {
                "at random"
            }
        }
    }

    /// Whether its values involve no chance.
    pub fn is_fixed(self) -> bool {
        self.is_constant() || matches!(self.pattern, Pattern::Rising | Pattern::Falling)
    }

    pub fn is_constant(self) -> bool {
        use Spread::*;
        matches!(
            self.spread,
            Lowest | Highest | At(_) | AboveLow(_) | Middle | LargePrime | ManyDivisors
        )
    }

    #[inline]
    pub fn value(self, low: i128, high: i128, row: Row, random: &mut Rng, hints: &[i128]) -> i128 {
        // Within 1..=n, a valley then has each element's distance from the middle one.
        let from_middle = || row.index.abs_diff(row.count / 2).saturating_sub(1);
        let slot = match self.pattern {
            Pattern::Independent => return self.spread.value(low, high, random, hints),
            Pattern::Multiples => {
                let step = step_for(low, high, row.count);
                return ((high / step - row.index as i128) * step).clamp(low, high);
            }
            Pattern::Rising => return self.along(low, high, row.index, row.count),
            Pattern::Falling => return self.along(low, high, row.count - 1 - row.index, row.count),
            Pattern::Valley => return self.along(low, high, from_middle(), row.count),
            Pattern::Peak => {
                return self.along(low, high, row.count - 1 - from_middle(), row.count);
            }
            Pattern::ThueMorse => {
                let parity = (row.index.count_ones() ^ row.seed as u32) & 1;
                return high.min(low + i128::from(parity));
            }
            Pattern::Few(values) => random.u64(..values),
            Pattern::Mostly(others) if random.u64(..16) < others => random.u64(1..),
            Pattern::Mostly(_) => 0,
            Pattern::AllButOne => u64::from(row.index == odd_one_out(row)),
            Pattern::Periodic(period) => (row.index % period) as u64,
            Pattern::Mirrored => row.index.min(row.count - 1 - row.index) as u64,
        };
        let palette = if self.palette == 0 { row.seed } else { self.palette };
        self.spread.value(low, high, &mut seeded(palette, slot), hints)
    }

    fn along(self, low: i128, high: i128, index: usize, count: usize) -> i128 {
        let (from, to) = self.spread.window(low, high, 1);
        if count == 1 {
            return to;
        }
        from.wrapping_add_unsigned(share(to.abs_diff(from), index, count - 1))
    }
}

impl Spread {
    #[inline]
    fn value(self, low: i128, high: i128, random: &mut Rng, hints: &[i128]) -> i128 {
        match self {
            Self::Lowest => low,
            Self::Highest => high,
            Self::Uniform => between(random, low, high),
            _ => self.rarer_value(low, high, random, hints),
        }
    }

    fn rarer_value(self, low: i128, high: i128, random: &mut Rng, hints: &[i128]) -> i128 {
        let (from, to) = self.window(low, high, 1);
        match self {
            Self::At(value) => value.clamp(low, high),
            Self::AboveLow(distance) => low.saturating_add(distance).min(high),
            Self::Middle => low.midpoint(high),
            Self::LargePrime => special::prime(high).clamp(low, high),
            Self::ManyDivisors => special::with_many_divisors(high).clamp(low, high),
            Self::NearEnds(width) => {
                let end = if random.bool() { Self::NearLow(width) } else { Self::NearHigh(width) };
                end.rarer_value(low, high, random, hints)
            }
            Self::LogUniform => log_uniform(low, high, random),
            Self::Special => {
                let near = match random.u8(..4) {
                    0 => high,
                    1 => between(random, low, high),
                    _ => log_uniform(low, high, random),
                };
                (special::up_to(near.saturating_abs().max(1), random) * near.signum())
                    .clamp(low, high)
            }
            Self::Hinted => match hinted(low, high, random, hints) {
                Some(value) => value,
                None => log_uniform(low, high, random),
            },
            Self::Size(_) => match random.u8(..8) {
                0..3 => to,
                3 => log_uniform(from, to, random),
                _ => between(random, from, to),
            },
            _ => between(random, from, to),
        }
    }

    /// The part of the range that its values come from, widened to hold `needed` of them.
    pub fn window(self, low: i128, high: i128, needed: usize) -> (i128, i128) {
        let (middle, width) = match self {
            Self::NearLow(width) | Self::Size(width) => (low, width),
            Self::NearHigh(width) => (high, width),
            Self::NearZero(width) => (0.clamp(low, high), width),
            Self::Within(from, to)
                if to - from + 1 >= needed as i128
                    && (needed == 1 || low <= from && to <= high) =>
            {
                return (from.clamp(low, high), to.clamp(low, high));
            }
            _ => return (low, high),
        };
        let width = i128::from(width).max(needed as i128 - 1);
        (middle.saturating_sub(width).max(low), middle.saturating_add(width).min(high))
    }
}

/// Returns a separate random number generator for each pair of arguments.
pub fn seeded(seed: u64, part: u64) -> Rng {
    let mixed = Rng::with_seed(seed).u64(..) ^ part.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    Rng::with_seed(Rng::with_seed(mixed).u64(..))
}

/// The largest power of two that has `count` multiples in the range.
pub fn step_for(low: i128, high: i128, count: usize) -> i128 {
    1 << (high.abs_diff(low) / (count as u128 + 1)).max(1).ilog2()
}

/// The first, the last or any.
pub fn odd_one_out(row: Row) -> usize {
    match row.seed % 4 {
        0 => 0,
        1 => row.count - 1,
        _ => (row.seed / 4) as usize % row.count,
    }
}

#[inline]
pub fn between(random: &mut Rng, low: i128, high: i128) -> i128 {
    match u64::try_from(high.abs_diff(low)) {
        Ok(span) => low + i128::from(random.u64(..=span)),
        Err(_) => random.i128(low..=high),
    }
}

/// Away from the value nearest to zero, on either side of it.
pub fn log_uniform(low: i128, high: i128, random: &mut Rng) -> i128 {
    let middle = 0.clamp(low, high);
    let goes_down = middle == high || (middle > low && random.bool());
    let span = middle.abs_diff(if goes_down { low } else { high });
    let bits = random.u32(0..=128 - span.leading_zeros());
    let most = span.min(u128::MAX.unbounded_shr(128 - bits));
    let distance = random.u128(most / 2..=most);
    if goes_down {
        middle.wrapping_sub_unsigned(distance)
    } else {
        middle.wrapping_add_unsigned(distance)
    }
}

fn hinted(low: i128, high: i128, random: &mut Rng, hints: &[i128]) -> Option<i128> {
    const TRIES: usize = 8;
    for _ in 0..TRIES.min(4 * hints.len()) {
        let hint = hints[random.usize(..hints.len())];
        let signed = if low < 0 && random.bool() { -hint } else { hint };
        let value = signed.saturating_add([-1, 0, 0, 1][random.usize(..4)]);
        if (low..=high).contains(&value) {
            return Some(value);
        }
    }
    None
}

/// `whole * part / parts`, without overflow.
fn share(whole: u128, part: usize, parts: usize) -> u128 {
    if let Ok(whole) = u64::try_from(whole)
        && let Some(product) = whole.checked_mul(part as u64)
    {
        return (product / parts as u64).into();
    }
    let part = part as u128;
    let parts = parts as u128;
    whole / parts * part + whole % parts * part / parts
}
