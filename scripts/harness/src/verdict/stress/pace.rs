//! Chooses the size of each input that a hunt tries.

use crate::input::Plan;
use std::time::Duration;

/// Where a generator's sweep ends.
pub const GENERATOR_SIZES: u64 = 100;
/// Edge cases hide among tiny inputs, so each size up to this one gets this many tries at first.
const TINY: u64 = 10;
const SWEEP: u64 = TINY * TINY + (GENERATOR_SIZES - TINY);
/// Up to here a brute force may be exponential, so sizes grow one at a time.
const SMALL: u64 = 30;
/// A brute force that does not finish an input this small hangs, and is blamed.
const SURELY_SOLVABLE: u64 = 2;

/// Sweeps from 1 to 100 again and again. `spent` is the share of the time that is gone: for slow
/// programs the clock hurries the first sweep along, so that large sizes still get their turn.
pub fn generator_size(index: u64, spent: f64) -> u64 {
    let step = if index < SWEEP {
        index.max((spent * 1.25 * SWEEP as f64) as u64).min(SWEEP - 1)
    } else {
        index % SWEEP
    };
    if step < TINY * TINY { 1 + step / TINY } else { step - TINY * TINY + TINY + 1 }
}

/// Grows the inputs of a block for as long as the brute force stays quick.
pub struct Pace {
    /// The largest size that was quick, and the largest that may be tried.
    reached: u64,
    ceiling: u64,
    pub was_held_back: bool,
    has_brute: bool,
    /// The brute force's time on its quickest input, which is the cost of starting it.
    quickest: Option<Duration>,
    total: Duration,
    on_large: Duration,
    on_slow_values: Duration,
}

impl Pace {
    pub fn new(largest_size: u64, has_brute: bool) -> Self {
        Self {
            reached: 1,
            ceiling: largest_size.max(TINY),
            was_held_back: false,
            has_brute,
            quickest: None,
            total: Duration::ZERO,
            on_large: Duration::ZERO,
            on_slow_values: Duration::ZERO,
        }
    }

    /// None passes this seed over, because wide values have cost too much time.
    pub fn size(&self, index: u64, seed: u64) -> Option<u64> {
        if Plan::is_wide(seed) && (index < TINY || self.on_slow_values > self.total / 5) {
            return None;
        }
        // Wrong answers show on small inputs, and broken limits on large ones.
        let time_for_large = if self.has_brute { self.total / 8 } else { self.total * 3 / 4 };
        let mut random = fastrand::Rng::with_seed(seed);
        let size = if index < TINY * TINY {
            1 + index / TINY
        } else if self.on_large >= time_for_large {
            let most = [TINY, SMALL][random.usize(..2)];
            random.u64(1..=most.min(self.reached))
        } else if self.reached < self.ceiling {
            match self.has_brute {
                true if self.reached < SMALL => self.reached + 1,
                true => self.reached.saturating_add(self.reached / 4),
                false => self.reached.saturating_mul(2),
            }
        } else {
            // Every order of magnitude gets its turn, and the top a little more.
            (self.reached as f64).powf((random.f64() * 1.25).min(1.0)).round() as u64
        };
        Some(size.clamp(1, self.ceiling))
    }

    /// How long the brute force may take before the input counts as too large for it. None leaves
    /// it its full limit.
    pub fn patience(&self, seed: u64, size: u64) -> Option<Duration> {
        let may_be_too_large = size > SURELY_SOLVABLE || Plan::is_wide(seed);
        self.quickest
            .filter(|_| may_be_too_large)
            .map(|quickest| quickest * 4 + Duration::from_millis(400))
    }

    /// A block may have so few inputs of a size that all of them come again.
    pub fn record_repeat(&mut self, size: u64, took: Duration) {
        self.total += took;
        self.reached = self.reached.max(size.min(self.reached + 1)).min(self.ceiling);
    }

    /// `brute` is None if the input was too large to make or to solve.
    pub fn record(&mut self, seed: u64, size: u64, took: Duration, brute: Option<Duration>) {
        self.quickest = self.quickest.into_iter().chain(brute).min();
        let quick = self.quickest.unwrap_or_default() * 2 + Duration::from_millis(50);
        let is_quick = brute.is_some_and(|time| time <= quick);
        self.total += took;
        if size > SMALL || size > self.reached {
            self.on_large += took;
        }
        match (is_quick, Plan::is_wide(seed)) {
            (true, _) => self.reached = self.reached.max(size).min(self.ceiling),
            (false, true) => self.on_slow_values += took,
            (false, false) => {
                self.ceiling = self.ceiling.min((size - size.div_ceil(5)).max(1));
                (self.reached, self.was_held_back) = (self.reached.min(self.ceiling), true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_climbs_through_every_size_even_when_time_is_short() {
        let mut sizes: Vec<_> = (0..SWEEP).map(|index| generator_size(index, 0.0)).collect();
        sizes.dedup();
        assert_eq!(sizes, Vec::from_iter(1..=100));
        assert_eq!(generator_size(SWEEP, 0.5), 1);
        assert_eq!(generator_size(7, 0.85), 100);
    }

    #[test]
    fn sizes_grow_only_as_far_as_the_brute_force_stays_quick() {
        let exponential: fn(u64) -> u64 = |size| 1 << size.min(50);
        for (nanoseconds, reached) in
            [(exponential, 18..=25), (|size| size * size, 4000..=7200), (|_| 0, 200_000..=200_000)]
        {
            let mut pace = Pace::new(200_000, true);
            for index in 0..20_000 {
                if let Some(size) = pace.size(index, index) {
                    let took = Duration::from_nanos(1_000_000 + nanoseconds(size));
                    pace.record(index, size, took, Some(took));
                }
            }
            assert!(reached.contains(&pace.reached), "{}", pace.reached);
        }
    }
}
