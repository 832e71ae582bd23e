//! The comparers: pure functions on bytes.

use crate::comparison::{AnyCase, Comparison, Spacing, TokenRule, Tolerance};
use crate::{is_separator, line_end};
use std::ops::Range;

/// Byte offsets of the first mismatch. `None` means that the text has run out there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub in_expected: Option<usize>,
    pub in_output: Option<usize>,
}

pub fn first_difference(
    comparison: Comparison,
    expected: &[u8],
    output: &[u8],
) -> Option<Difference> {
    if let Comparison::Values(rule) = comparison {
        return crate::value::compare::first_difference(rule, expected, output);
    }
    // Identical whole lines match under every rule, and skipping them is much quicker.
    let same = common_prefix(expected, output);
    let start = expected[..same].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let texts = [expected, output];
    let Comparison::Tokens(rule) = comparison else {
        let mismatch = first_mismatch(texts, |text| lines(text, start), TokenRule::PLAIN);
        if mismatch.is_none() && comparison == Comparison::UnpaddedLines {
            return first_padding(expected, output, start);
        }
        return mismatch;
    };
    match rule.spacing {
        Spacing::Ignored => first_mismatch(texts, |text| tokens(text, start), rule),
        Spacing::LineBreaks => first_mismatch(texts, |text| tokens_and_breaks(text, start), rule),
        Spacing::Exact => first_mismatch(texts, |text| tokens_and_gaps(text, start), rule),
    }
}

/// The rule that would accept this output, where a judge may well have one.
pub fn looser_rule(comparison: Comparison, expected: &[u8], output: &[u8]) -> Option<TokenRule> {
    let accepts =
        |rule: &TokenRule| first_difference(Comparison::Tokens(*rule), expected, output).is_none();
    // Two large whole numbers are close too, but no judge would take one for the other.
    let has_fraction = |text: &[u8]| memchr::memchr(b'.', text).is_some();
    let has_tolerance = matches!(comparison, Comparison::Tokens(rule) if rule.tolerance.is_some());
    let may_be_float = !has_tolerance && (has_fraction(expected) || has_fraction(output));
    let mut rules = vec![TokenRule::PLAIN, TokenRule::ANY_CASE];
    if may_be_float {
        rules.extend([1e-6, 1e-4].map(TokenRule::float));
    }
    rules.into_iter().find(accepts)
}

impl TokenRule {
    fn accepts(self, expected: &[u8], output: &[u8]) -> bool {
        let ignores_case = || match self.any_case {
            AnyCase::Nothing => false,
            AnyCase::YesAndNo => {
                expected.eq_ignore_ascii_case(b"yes") || expected.eq_ignore_ascii_case(b"no")
            }
            AnyCase::Everything => true,
        };
        expected == output
            || (ignores_case() && expected.eq_ignore_ascii_case(output))
            || self.tolerance.is_some_and(|tolerance| is_close(expected, output, tolerance))
    }
}

fn first_mismatch<'a, Pieces: Iterator<Item = Range<usize>>>(
    [expected, output]: [&'a [u8]; 2],
    pieces_of: impl Fn(&'a [u8]) -> Pieces,
    rule: TokenRule,
) -> Option<Difference> {
    let mut expected_pieces = pieces_of(expected);
    let mut output_pieces = pieces_of(output);
    loop {
        let wanted = expected_pieces.next();
        let got = output_pieces.next();
        let same = match (wanted.clone(), got.clone()) {
            (None, None) => return None,
            (Some(wanted), Some(got))
                if rule.accepts(&expected[wanted.clone()], &output[got.clone()]) =>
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

/// The first line of the output that ends in two or more spaces beyond those of the expected line.
fn first_padding(expected: &[u8], output: &[u8], start: usize) -> Option<Difference> {
    // Where the line that starts here ends, without and with its blanks.
    let ends = |text: &[u8], start: usize| {
        let line = &text[start..line_end(text, start)];
        (
            start + line.trim_ascii_end().len(),
            start + line.strip_suffix(b"\r").unwrap_or(line).len(),
        )
    };
    let mut expected_start = start;
    let mut output_start = start;
    while output_start < output.len() {
        let (in_expected, expected_end) = ends(expected, expected_start.min(expected.len()));
        let (in_output, output_end) = ends(output, output_start);
        if output_end - in_output > expected_end - in_expected + 1 {
            return Some(Difference { in_expected: Some(in_expected), in_output: Some(in_output) });
        }
        expected_start = line_end(expected, expected_end) + 1;
        output_start = line_end(output, output_end) + 1;
    }
    None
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

/// Tokens, with one line feed between two that are on different lines.
fn tokens_and_breaks(text: &[u8], start: usize) -> impl Iterator<Item = Range<usize>> {
    let mut previous_end = None;
    tokens(text, start).flat_map(move |token| {
        let gap_start = previous_end.replace(token.end).unwrap_or(token.start);
        let line_feed = memchr::memchr(b'\n', &text[gap_start..token.start]);
        line_feed.map(|at| gap_start + at..gap_start + at + 1).into_iter().chain([token])
    })
}

/// Tokens, and the runs of whitespace around them.
fn tokens_and_gaps(text: &[u8], mut end: usize) -> impl Iterator<Item = Range<usize>> {
    text[end..].chunk_by(|&a, &b| is_separator(a) == is_separator(b)).map(move |run| {
        end += run.len();
        end - run.len()..end
    })
}

fn is_close(expected: &[u8], output: &[u8], tolerance: Tolerance) -> bool {
    let number =
        |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
    number(expected).zip(number(output)).is_some_and(|(expected, output)| {
        (expected - output).abs() <= tolerance.absolute.max(tolerance.relative * expected.abs())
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
    use crate::samples::{random_bytes, random_text, saved_another_way};
    use crate::{decode, into_clean};
    use fastrand::Rng;

    const TOKENS: Comparison = Comparison::Tokens(TokenRule::PLAIN);
    const ANY_CASE: Comparison = Comparison::Tokens(TokenRule::ANY_CASE);
    const FLOAT: Comparison = Comparison::Tokens(TokenRule::float(1e-6));
    const BY_LINE: Comparison =
        Comparison::Tokens(TokenRule { spacing: Spacing::LineBreaks, ..TokenRule::PLAIN });
    const SPACED: Comparison =
        Comparison::Tokens(TokenRule { spacing: Spacing::Exact, ..TokenRule::ANY_CASE });
    const YES_NO: Comparison =
        Comparison::Tokens(TokenRule { any_case: AnyCase::YesAndNo, ..TokenRule::PLAIN });
    const ALL: [Comparison; 7] =
        [Comparison::Lines, Comparison::UnpaddedLines, YES_NO, TOKENS, ANY_CASE, FLOAT, BY_LINE];
    const PIECES: &[&str] = &["1", "a", "A", " ", " ", "\n", "\n", "\t"];

    fn accepts(
        comparison: Comparison,
        expected: impl AsRef<[u8]>,
        output: impl AsRef<[u8]>,
    ) -> bool {
        first_difference(comparison, expected.as_ref(), output.as_ref()).is_none()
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
        let rows = |text: &str| {
            let rows =
                text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
            rows.filter(|row| !row.is_empty()).collect::<Vec<_>>()
        };
        let mut random = Rng::with_seed(3);
        for _ in 0..30_000 {
            let (a, b) = similar_texts(&mut random);
            assert_eq!(accepts(Comparison::Lines, &a, &b), lines(&a) == lines(&b), "{a:?} {b:?}");
            assert_eq!(accepts(BY_LINE, &a, &b), rows(&a) == rows(&b), "{a:?} {b:?}");
            assert_eq!(accepts(SPACED, &a, &b), a.eq_ignore_ascii_case(&b), "{a:?} {b:?}");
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
    fn the_rules_of_boj_and_codeforces_agree_with_their_obvious_definitions() {
        let spaces = |line: &str| line.len() - line.trim_end_matches(' ').len();
        let folded = |text: &str| {
            let fold = |word: &str| {
                if ["yes", "no"].contains(&&*word.to_lowercase()) {
                    word.to_lowercase()
                } else {
                    word.into()
                }
            };
            text.split_whitespace().map(fold).collect::<Vec<_>>()
        };
        let mut random = Rng::with_seed(6);
        let mut padded = 0;
        let mut other_case = 0;
        for _ in 0..30_000 {
            let rows: Vec<_> =
                (0..random.u8(..4)).map(|_| ["", "*", " *"][random.usize(..3)]).collect();
            let [a, b] = [(); 2].map(|()| {
                let blank = vec![""; random.usize(..2)];
                rows.iter()
                    .chain(&blank)
                    .map(|row| format!("{row}{}\n", " ".repeat(random.usize(..4))))
                    .collect::<String>()
            });
            let allowed = a.lines().map(spaces).chain(std::iter::repeat(0));
            let is_padded =
                b.lines().zip(allowed).any(|(line, allowed)| spaces(line) >= allowed + 2);
            assert_eq!(accepts(Comparison::UnpaddedLines, &a, &b), !is_padded, "{a:?} {b:?}");
            padded += usize::from(is_padded);
            let [a, b] = [(); 2].map(|()| {
                let words = ["Yes ", "YES\n", "no ", "NO ", "Bob ", "BOB ", "no"];
                (0..2).map(|_| words[random.usize(..words.len())]).collect::<String>()
            });
            assert_eq!(accepts(YES_NO, &a, &b), folded(&a) == folded(&b), "{a:?} {b:?}");
            other_case += usize::from(accepts(YES_NO, &a, &b) && !accepts(TOKENS, &a, &b));
        }
        assert!(padded > 1000 && other_case > 100, "{padded} {other_case}");
    }

    #[test]
    fn saving_the_answer_another_way_never_changes_the_verdict() {
        let mut random = Rng::with_seed(4);
        for _ in 0..10_000 {
            let (expected, output) = similar_texts(&mut random);
            let saved = saved_another_way(&mut random, &expected);
            for comparison in ALL {
                assert_eq!(
                    accepts(comparison, into_clean(decode(&mut &saved[..], 0).unwrap()), &output),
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
            let a = random_bytes(&mut random);
            let b = random_bytes(&mut random);
            for comparison in ALL {
                assert!(accepts(comparison, &a, &a), "{a:?}");
                if let Some(Difference { in_expected, in_output }) =
                    first_difference(comparison, &a, &b)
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
                    first_difference(comparison, &expected, &output),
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
