//! Three classic mistakes that show without anyone knowing the answer. A problem may allow each, so
//! they are only suspicions.

use super::evidence::Sign;
use super::helpers::Sample;
use super::trial::Judging;
use input::Block;
use text::compare;
use text::comparison::Comparison;

/// With the ways that sources and statements write them, once all but digits and signs is gone.
const MODULI: [(i128, &[&str]); 3] = [
    (1_000_000_009, &["1000000009", "1e9+9", "10^9+9", "10⁹+9"]),
    (1_000_000_007, &["1000000007", "1e9+7", "10^9+7", "10⁹+7"]),
    (998_244_353, &["998244353"]),
];
/// Longer inputs are not run again.
const MAX_RERUN_LEN: usize = 2000;
const MAX_TESTS: usize = 5;
const SAMPLES_TAKEN_APART: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Modulo,
    SameOutput,
    TestsAlone,
}

pub struct SelfChecks<'a> {
    judging: &'a Judging<'a>,
    comparison: Comparison,
    modulus: Option<i128>,
    /// If its rows are tests that should not depend on each other.
    block_of_tests: Option<&'a Block>,
}

impl<'a> SelfChecks<'a> {
    pub fn new(
        judging: &'a Judging<'a>,
        comparison: Comparison,
        source: &str,
        block: Option<&'a Block>,
        samples: &[Sample],
    ) -> Self {
        let modulus = modulus_in(source).filter(|&modulus| {
            let mut answers = samples.iter().filter_map(|it| it.content.expected.as_deref());
            answers.all(|answer| unreduced(answer, modulus).is_none())
        });
        let mut checks = Self { judging, comparison, modulus, block_of_tests: block };
        if !block.is_some_and(|block| checks.are_rows_tests(block, samples)) {
            checks.block_of_tests = None;
        }
        checks
    }

    /// Queries look like tests, but depend on each other, and the stored cases show that.
    fn are_rows_tests(&self, block: &Block, samples: &[Sample]) -> bool {
        let has_several = |sample: &&Sample| {
            block.tests_alone(&sample.content.input).is_some_and(|it| it.len() > 1)
        };
        let short = samples.iter().filter(|sample| sample.content.input.len() <= MAX_RERUN_LEN);
        let several: Vec<_> = short.filter(has_several).take(SAMPLES_TAKEN_APART).collect();
        let is_independent = |Sample { content, .. }: &&Sample| {
            let tests = block.tests_alone(&content.input).unwrap_or_default();
            let expected = content.expected.as_deref().unwrap_or_default();
            matches!(self.compare_with_alone(&tests, expected), Some(None))
        };
        if several.is_empty() {
            block.has_named_tests()
        } else {
            several.iter().all(is_independent)
        }
    }

    /// Each input gets one of the checks that run the solution again, or none.
    pub fn for_input(index: usize) -> &'static [Check] {
        match index % 5 {
            0 => &[Check::Modulo, Check::SameOutput],
            2 => &[Check::Modulo, Check::TestsAlone],
            _ => &[Check::Modulo],
        }
    }

    pub fn run(&self, check: Check, input: &[u8], output: &[u8]) -> Option<Sign> {
        match check {
            Check::Modulo => {
                let modulus = self.modulus?;
                Some(Sign::Unreduced { value: unreduced(output, modulus)?, modulus })
            }
            _ if input.len() > MAX_RERUN_LEN => None,
            Check::SameOutput => self.another_output(input, output),
            Check::TestsAlone => {
                let tests = self.block_of_tests?.tests_alone(input)?;
                if !(2..=MAX_TESTS).contains(&tests.len()) {
                    return None;
                }
                let sign = self.compare_with_alone(&tests, output)??;
                // An output that changes by chance would do so for a test alone too.
                (0..4).find_map(|_| self.another_output(input, output)).or(Some(sign))
            }
        }
    }

    fn another_output(&self, input: &[u8], output: &[u8]) -> Option<Sign> {
        let again = self.judging.output(input)?;
        compare::first_difference(self.comparison, output, &again)?;
        Some(Sign::TwoOutputs([output.into(), again]))
    }

    /// None if the output is not made of a part for each test.
    fn compare_with_alone(&self, tests: &[Vec<u8>], output: &[u8]) -> Option<Option<Sign>> {
        let mut rest = &lines(output)[..];
        let mut sign = None;
        for (test, input) in (1..).zip(tests) {
            let alone = lines(&self.judging.output(input)?);
            let together = rest.split_off(..alone.len())?;
            let is_same = alone.iter().zip(together).all(|(alone, together)| {
                // `Case #2:` is `Case #1:` when the test runs alone.
                let renumbered = together.replacen(&test.to_string(), "1", 1);
                [together, &renumbered].iter().any(|line| {
                    compare::first_difference(self.comparison, alone.as_bytes(), line.as_bytes())
                        .is_none()
                })
            });
            if !is_same && sign.is_none() {
                let [together, alone] =
                    [together.join("\n"), alone.join("\n")].map(String::into_bytes);
                sign = Some(Sign::StateCarried { test, together, alone });
            }
        }
        rest.is_empty().then_some(sign)
    }
}

impl Sign {
    pub fn check(&self) -> Check {
        match self {
            Self::StateCarried { .. } => Check::TestsAlone,
            Self::TwoOutputs(_) => Check::SameOutput,
            Self::Unreduced { .. } => Check::Modulo,
        }
    }
}

fn lines(output: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(output);
    text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect()
}

/// The largest, if there are several. Comments count, but the block does not.
fn modulus_in(source: &str) -> Option<i128> {
    let mut plain = source.replace(['_', ',', ' ', '(', ')'], "");
    for cast in ["asu64", "asi64", "asusize", "asu32", "asi32"] {
        plain = plain.replace(cast, "");
    }
    let plain = plain.replace("..=1e9+", "");
    let is_there = |spellings: &[&str]| spellings.iter().any(|it| plain.contains(it));
    MODULI.into_iter().find(|(_, spellings)| is_there(spellings)).map(|(modulus, _)| modulus)
}

fn unreduced(output: &[u8], modulus: i128) -> Option<i128> {
    let (least, greatest) = text::number_span(output)?;
    [greatest, least].into_iter().find(|value| !(0..modulus).contains(value))
}
