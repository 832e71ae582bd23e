//! The numbers at which arithmetic tends to go wrong or to take longest.

use fastrand::Rng;

/// How far the largest prime below each power of ten is from it, from 10¹ to 10¹⁸.
const PRIME_GAPS: [i128; 18] = [3, 3, 3, 27, 9, 17, 9, 11, 63, 33, 23, 11, 29, 27, 11, 63, 3, 11];
/// The products of the first few of these are the superior highly composite numbers.
const DIVISOR_RICH_FACTORS: [i128; 21] =
    [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31];

/// A special number that is not much above `most`, which is at least 1.
pub fn up_to(most: i128, random: &mut Rng) -> i128 {
    let round = match random.u8(..10) {
        0 => return prime(most),
        1 => return prime(most.isqrt()).pow(2),
        2 => return with_many_divisors(most),
        3 | 4 => 1 << most.ilog2(),
        5 => 10i128.pow(most.ilog10()),
        6 => ((most as f64).cbrt() as i128).saturating_pow(3),
        _ => most.isqrt().pow(2),
    };
    round.saturating_add(random.i128(-1..=1))
}

pub fn prime(most: i128) -> i128 {
    let digits = most.max(1).ilog10().clamp(1, 18);
    10i128.pow(digits) - PRIME_GAPS[digits as usize - 1]
}

pub fn with_many_divisors(most: i128) -> i128 {
    let mut product = 1;
    for factor in DIVISOR_RICH_FACTORS {
        if product * factor > most {
            break;
        }
        product *= factor;
    }
    most / product * product
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fermat's test, to four bases.
    fn is_prime(number: i128) -> bool {
        let power = |base: i128| {
            let step = |result: i128, bit: u32| {
                result * result % number * if (number - 1) >> bit & 1 == 1 { base } else { 1 }
                    % number
            };
            (0..64).rev().fold(1, step)
        };
        [2, 3, 5, 11].into_iter().all(|base| power(base) == 1)
    }

    #[test]
    fn the_primes_are_the_largest_below_their_powers_of_ten() {
        for power in (1..=18).map(|digits| 10i128.pow(digits)) {
            assert_eq!((2..power).rfind(|&number| is_prime(number)), Some(prime(power)));
        }
    }

    /// The expected values are the highly composite numbers of OEIS A002182.
    #[test]
    fn the_usual_bounds_get_the_number_with_the_most_divisors() {
        let found = [6, 9, 12].map(|digits| with_many_divisors(10i128.pow(digits)));
        assert_eq!(found, [720_720, 735_134_400, 963_761_198_400]);
    }
}
