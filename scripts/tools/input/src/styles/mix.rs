//! A combination of the styles that a problem setter writes worst cases in, one for each item.
//!
//! The styles are stated in terms of the input's size, so that a mix can be tried small and then
//! generated again at full size.

use super::style::seeded;
use super::{Packing, Pattern, Plan, Purpose, Shape, Sharing, Spread, Style};
use crate::values::ItemId;
use crate::values::Var;
use fastrand::Rng;

/// A block with more items than this gives some of them the same style.
const SLOTS: usize = 32;

/// Each item's style follows from the seed in its slot. The last slot is for the whole input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix([u16; SLOTS + 1]);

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

    /// `size` is the largest size that the plan can have. If some numbers share a limit, `shared`
    /// has the first of them and the most that all can reach at once.
    pub(crate) fn plan(self, size: i128, shared: Option<(Var, i128)>) -> Plan {
        use Shape::*;
        let seed = self.0[SLOTS].into();
        let random = &mut seeded(seed, 0);
        // Under `h * w <= 2e5` these give 1×max, a square and max×1.
        let (exception, shared_most) = one_of(
            random,
            [(shared.map(|both| both.0), None), (None, shared.map(|both| both.1)), (None, None)],
        );
        Plan {
            seed,
            exception,
            mix: Some((self, size)),
            shared_most,
            shape: one_of(random, [Path, Star, Grid, Deep, Broom, Binary, Random, Random]),
            packing: one_of(
                random,
                [
                    Packing::Giant,
                    Packing::Giant,
                    Packing::Giant,
                    Packing::Between,
                    Packing::Crowded,
                ],
            ),
            sharing: one_of(random, [Sharing::Even, Sharing::OneGiant]),
            form: one_of(random, [None, None, Some(0), Some(1), Some(2)]),
            ..Plan::LARGEST
        }
    }

    /// `n` is the size that the item is measured against. No size may pass `size_limit`.
    pub(crate) fn style(self, item: ItemId, purpose: Purpose, n: i128, size_limit: i128) -> Style {
        let random = &mut seeded(self.0[item % SLOTS].into(), purpose as u64);
        let (spread, pattern) = match purpose {
            Purpose::Size if random.u8(..8) < 5 => (Spread::At(size_limit), Pattern::Independent),
            Purpose::Size => (smaller_size(n, random), Pattern::Independent),
            Purpose::Scalar => (scalar(n, random), Pattern::Independent),
            Purpose::Many => array(n, random),
            Purpose::Symbol => word(random),
        };
        Style { spread, pattern, palette: random.u64(..4) * random.u64(..1 << 60) }
    }
}

fn one_of<T: Copy, const N: usize>(random: &mut Rng, options: [T; N]) -> T {
    options[random.usize(..N)]
}

/// Beside a size of n, these give a thin board, a complete graph, a dense graph and a grid.
fn smaller_size(n: i128, random: &mut Rng) -> Spread {
    Spread::At(one_of(random, [1, 2, (2 * n).isqrt() + 1, n / 5, n / 5, n / 2, 1 << n.ilog2()]))
}

fn scalar(n: i128, random: &mut Rng) -> Spread {
    use Spread::*;
    match random.u8(..4) {
        0 => Highest,
        1 => one_of(random, [Middle, At(n / 2), At(n / 2), At(n / 4)]),
        2 => one_of(random, [Lowest, AboveLow(1), AboveLow(2), At(n.isqrt())]),
        _ => one_of(random, [At(n), At(n - 1), Uniform, Special, LargePrime, ManyDivisors]),
    }
}

fn array(n: i128, random: &mut Rng) -> (Spread, Pattern) {
    use {Pattern::*, Spread::*};
    match random.u8(..13) {
        0..4 => (
            one_of(
                random,
                [Lowest, AboveLow(1), At(1), At(2), At(n), Highest, LargePrime, ManyDivisors],
            ),
            Independent,
        ),
        4..8 => (
            one_of(random, [Within(1, n), Within(1, n), Uniform]),
            one_of(random, [Rising, Falling, Valley, Peak]),
        ),
        8 => (Uniform, Multiples),
        9..11 => {
            (one_of(random, [Uniform, Uniform, Within(1, n), NearHigh(n as u64)]), Independent)
        }
        _ => (
            one_of(random, [Within(-1, 1), Within(1, n.isqrt()), NearEnds(0), Special, Hinted]),
            one_of(random, [Independent, Few(1), Periodic(2), AllButOne]),
        ),
    }
}

fn word(random: &mut Rng) -> (Spread, Pattern) {
    use {Pattern::*, Spread::*};
    let period = random.usize(2..=5);
    match random.u8(..8) {
        0 | 1 => (Uniform, Few(1)),
        2 => (Hinted, Few(1)),
        3 => (Uniform, ThueMorse),
        4 => (one_of(random, [Uniform, NearLow(1)]), Independent),
        _ => (
            Uniform,
            one_of(random, [Periodic(2), Periodic(period), AllButOne, Mostly(1), Rising, Mirrored]),
        ),
    }
}
