//! How far an input may stray from its plan, when the plan cannot be met.

use crate::styles::Purpose;

/// With no freedom, each number is exactly what its style says. As freedom grows, values stray
/// further. Sizes stray half as fast, and in the end they shrink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Freedom(u32);

impl Freedom {
    pub const NONE: Self = Self(0);
    const SIZES_SHRINK: Self = Self(64);
    /// By now a value may be anything, and each size is at its least.
    pub const MOST: Self = Self(260);

    /// Enough to stray past this many values.
    pub fn to_pass(values: usize) -> Self {
        Self(2 * (values + 1).ilog2())
    }

    pub fn widened(self, steps: u32) -> Self {
        Self(self.0 + steps)
    }

    pub fn stray(
        self,
        value: i128,
        purpose: Purpose,
        (low, high): (i128, i128),
        random: &mut fastrand::Rng,
    ) -> i128 {
        // Sizes give way later, since they make an input what it is, and they hardly grow.
        let bits = if purpose == Purpose::Size { self.0 / 4 } else { self.0 / 2 };
        let downwards = 1i128 << bits.min(126);
        let upwards = if purpose == Purpose::Size { downwards.min(8) } else { downwards };
        let value = random.i128(
            value.saturating_sub(downwards).max(low)..=value.saturating_add(upwards).min(high),
        );
        let halvings = if purpose == Purpose::Size {
            self.0.saturating_sub(Self::SIZES_SHRINK.0) / 8
        } else {
            0
        };
        low.wrapping_add_unsigned(value.abs_diff(low).unbounded_shr(halvings))
    }
}
