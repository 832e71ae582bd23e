//! The comparers: pure functions on bytes.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Comparison {
    #[default]
    Lines,
    Tokens {
        ignore_case: bool,
        tolerance: Option<f64>,
    },
}

/// Byte offsets of the first mismatch. `None` means that the text has run out there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub in_expected: Option<usize>,
    pub in_output: Option<usize>,
}

impl Comparison {
    pub fn first_difference(self, expected: &[u8], output: &[u8]) -> Option<Difference> {
        // Identical whole lines match under every rule, and skipping them is much quicker.
        let same = common_prefix(expected, output);
        let start =
            expected[..same].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        match self {
            Self::Lines => first_mismatch(
                (expected, lines(expected, start)),
                (output, lines(output, start)),
                <[u8]>::eq,
            ),
            Self::Tokens { ignore_case, tolerance } => {
                let matches = |expected: &[u8], output: &[u8]| {
                    expected == output
                        || (ignore_case && expected.eq_ignore_ascii_case(output))
                        || tolerance.is_some_and(|tolerance| is_close(expected, output, tolerance))
                };
                first_mismatch(
                    (expected, tokens(expected, start)),
                    (output, tokens(output, start)),
                    matches,
                )
            }
        }
    }
}

pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b'\x0B' | b'\x0C')
}

fn first_mismatch<Pieces: Iterator<Item = Range<usize>>>(
    (expected, mut expected_pieces): (&[u8], Pieces),
    (output, mut output_pieces): (&[u8], Pieces),
    matches: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    loop {
        let (wanted, got) = (expected_pieces.next(), output_pieces.next());
        let same = match (wanted.clone(), got.clone()) {
            (None, None) => return None,
            (Some(wanted), Some(got))
                if matches(&expected[wanted.clone()], &output[got.clone()]) =>
            {
                continue;
            }
            (Some(wanted), Some(got)) => common_prefix(&expected[wanted], &output[got]),
            _ => 0,
        };
        let offset = |piece: Range<usize>| piece.start + same;
        return Some(Difference { in_expected: wanted.map(offset), in_output: got.map(offset) });
    }
}

/// Lines without the blanks at their ends, and without blank lines at the end of the text.
fn lines(text: &[u8], mut start: usize) -> impl Iterator<Item = Range<usize>> {
    let trimmed_len = |text: &[u8]| {
        text.iter().rposition(|byte| !b" \t\r\n".contains(byte)).map_or(0, |last| last + 1)
    };
    let end = trimmed_len(text);
    std::iter::from_fn(move || {
        let rest = text.get(start..end).filter(|rest| !rest.is_empty())?;
        let len = rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
        let line = start..start + trimmed_len(&rest[..len]);
        start += len + 1;
        Some(line)
    })
}

fn tokens(text: &[u8], mut end: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|&byte| !is_separator(byte))?;
        end = start + text[start..].iter().take_while(|&&byte| !is_separator(byte)).count();
        Some(start..end)
    })
}

fn is_close(expected: &[u8], output: &[u8], tolerance: f64) -> bool {
    let number =
        |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
    number(expected).zip(number(output)).is_some_and(|(expected, output)| {
        (expected - output).abs() <= tolerance * expected.abs().max(1.0)
    })
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 4096;
    let blocks =
        a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count()
            * BLOCK;
    blocks + a[blocks..].iter().zip(&b[blocks..]).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::clean;
    use crate::text::tests::{random_bytes, random_text, saved_another_way};
    use fastrand::Rng;

    const TOKENS: Comparison = Comparison::Tokens { ignore_case: false, tolerance: None };
    const ANY_CASE: Comparison = Comparison::Tokens { ignore_case: true, tolerance: None };
    const FLOAT: Comparison = Comparison::Tokens { ignore_case: false, tolerance: Some(1e-6) };
    const ALL: [Comparison; 4] = [Comparison::Lines, TOKENS, ANY_CASE, FLOAT];
    const PIECES: &[&str] = &["1", "a", "A", " ", " ", "\n", "\n", "\t"];

    fn accepts(
        comparison: Comparison,
        expected: impl AsRef<[u8]>,
        output: impl AsRef<[u8]>,
    ) -> bool {
        comparison.first_difference(expected.as_ref(), output.as_ref()).is_none()
    }

    /// A text, and another with a few characters changed, so that near misses are common.
    fn similar_texts(random: &mut Rng) -> (String, String) {
        let text = random_text(random, PIECES);
        let mut other = text.clone();
        for _ in 0..random.u8(..3) {
            let at = random.usize(..=other.len());
            other.replace_range(
                at..(at + random.usize(..2)).min(other.len()),
                PIECES[random.usize(..PIECES.len())],
            );
        }
        (text, other)
    }

    #[test]
    fn comparers_agree_with_their_obvious_definitions() {
        let lines = |text: &str| {
            text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
        };
        let mut random = Rng::with_seed(3);
        for _ in 0..30_000 {
            let (a, b) = similar_texts(&mut random);
            assert_eq!(accepts(Comparison::Lines, &a, &b), lines(&a) == lines(&b), "{a:?} {b:?}");
            assert_eq!(
                accepts(TOKENS, &a, &b),
                a.split_whitespace().eq(b.split_whitespace()),
                "{a:?} {b:?}"
            );
            assert_eq!(
                accepts(ANY_CASE, &a, &b),
                accepts(TOKENS, a.to_lowercase(), b.to_lowercase()),
                "{a:?} {b:?}"
            );
        }
    }

    #[test]
    fn saving_the_answer_another_way_never_changes_the_verdict() {
        let mut random = Rng::with_seed(4);
        for _ in 0..10_000 {
            let (expected, output) = similar_texts(&mut random);
            let saved = saved_another_way(&mut random, &expected);
            for comparison in ALL {
                assert_eq!(
                    accepts(comparison, clean(&saved), &output),
                    accepts(comparison, &expected, &output),
                    "{saved:?} {output:?}"
                );
            }
        }
    }

    #[test]
    fn any_bytes_match_themselves_and_differences_lie_inside_the_texts() {
        let mut random = Rng::with_seed(5);
        for _ in 0..20_000 {
            let (a, b) = (random_bytes(&mut random), random_bytes(&mut random));
            for comparison in ALL {
                assert!(accepts(comparison, &a, &a), "{a:?}");
                if let Some(Difference { in_expected, in_output }) =
                    comparison.first_difference(&a, &b)
                {
                    assert!(
                        in_expected <= Some(a.len()) && in_output <= Some(b.len()),
                        "{a:?} {b:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_difference_is_found_on_either_side_of_a_block_boundary() {
        let expected = "1234567\n".repeat(2000).into_bytes();
        for at in [0, 4094, 4096, 4097, 8192, 15_998] {
            let mut output = expected.clone();
            output[at] = b'x';
            for comparison in [Comparison::Lines, TOKENS] {
                assert_eq!(
                    comparison.first_difference(&expected, &output),
                    Some(Difference { in_expected: Some(at), in_output: Some(at) })
                );
            }
        }
    }

    #[test]
    fn numbers_match_absolutely_or_relatively() {
        for (expected, output) in [
            ("0", "0.0000009"),
            ("1000000", "1000000.9"),
            ("45", "45.0"),
            ("0.0", "-0"),
            ("1e3", "1000"),
            ("nan", "nan"),
        ] {
            assert!(accepts(FLOAT, expected, output), "{expected} {output}");
        }
        for (expected, output) in [
            ("0", "0.000002"),
            ("1000000", "1000002"),
            ("1", "NaN"),
            ("NaN", "1"),
            ("inf", "1e999"),
            ("1", "inf"),
            ("nan", "NaN"),
            ("1", "1x"),
            ("1 2", "1"),
        ] {
            assert!(!accepts(FLOAT, expected, output), "{expected} {output}");
        }
    }

    #[test]
    fn a_carriage_return_is_ignored_only_at_the_end_of_a_line() {
        assert!(accepts(Comparison::Lines, "1\n2\n", "1\r\n2 \r\n\r\n"));
        assert!(!accepts(Comparison::Lines, "12\n", "1\r2\n"));
    }
}
