//! How likely each style is. A search for wrong answers wants small values and ties. A search for
//! worst cases wants what a problem setter would write, in terms of the input's size `n`.

use super::{Pattern, Purpose, Spread, Style};
use fastrand::Rng;

/// The values of a random input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variety {
    /// Only a few small ones, so that many of them collide.
    Few,
    /// Small ones, which a slow brute force can answer.
    Small,
    Wide,
}

/// Counts and lengths stay within `size` of their smallest.
pub fn for_wrong_answers(purpose: Purpose, size: u64, variety: Variety, random: &mut Rng) -> Style {
    let spread = match (purpose, variety) {
        (Purpose::Size, _) => return Style::plain(Spread::Size(size - 1)),
        (Purpose::Symbol, Variety::Few) => return Style::plain(Spread::NearLow(random.u64(1..=2))),
        (_, Variety::Few) => return Style::plain(Spread::NearZero(random.u64(1..=size.min(6)))),
        (Purpose::Symbol, _) => symbol_spread(random),
        (_, Variety::Wide) => wide_spread(size, random),
        (Purpose::Scalar, Variety::Small) if random.bool() => Spread::NearZero(size),
        (Purpose::Scalar | Purpose::Many, Variety::Small) => narrow_spread(size, random),
    };
    let pattern = if purpose == Purpose::Scalar { Pattern::Independent } else { pattern(random) };
    let palette = if random.bool() { random.u64(1..) } else { 0 };
    Style { spread, pattern, palette }
}

/// No size may pass `size_limit`.
pub fn for_worst_cases(purpose: Purpose, n: i128, size_limit: i128, random: &mut Rng) -> Style {
    let (spread, pattern) = match purpose {
        Purpose::Size if random.u8(..8) < 5 => (Spread::At(size_limit), Pattern::Independent),
        Purpose::Size => (smaller_size(n, random), Pattern::Independent),
        Purpose::Scalar => (scalar(n, random), Pattern::Independent),
        Purpose::Many => array(n, random),
        Purpose::Symbol => word(random),
    };
    Style { spread, pattern, palette: random.u64(..4) * random.u64(..1 << 60) }
}

pub fn one_of<T: Copy, const N: usize>(random: &mut Rng, options: [T; N]) -> T {
    options[random.usize(..N)]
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
