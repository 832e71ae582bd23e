//! Four classic mistakes that show without anyone knowing the answer. A problem may allow each, so
//! they are only suspicions.

use super::{Build, Search, Suspicion};
use crate::base::brief;
use crate::cases::Sample;
use crate::search::modulus;
use input::Block;
use text::compare;

const MODULO: &str = "is a modulo missing?";
const NEGATIVE_ZERO: &str = "is a negative zero meant?";
const ORDER: &str = "does the output follow a HashMap's order?";
const STATE: &str = "is state carried between tests?";
/// Longer inputs are not run again.
const MAX_RERUN_LEN: usize = 2000;
const MAX_TESTS: usize = 5;
const SAMPLES_TAKEN_APART: usize = 2;

pub struct SelfChecks {
    modulus: Option<i128>,
    /// Whether the block's rows are tests that should not depend on each other.
    has_tests: bool,
}

/// How the answers to tests that run alone compare with their answers when they run together.
enum Alone {
    Same,
    /// Describes the first test that gets another answer.
    Differs(String),
    /// The output does not divide into one part for each test.
    Unknown,
}

impl Search<'_> {
    pub(super) fn possible_self_checks(&self) -> SelfChecks {
        let modulus = modulus::in_source(self.source).filter(|&modulus| {
            let mut answers = self.samples.iter().filter_map(|it| it.content.expected.as_deref());
            answers.all(|answer| unreduced(answer, modulus).is_none())
        });
        let has_tests = self.block.is_some_and(|block| self.are_rows_tests(block));
        SelfChecks { modulus, has_tests }
    }

    /// Queries look like tests, but depend on each other, and the stored cases show that.
    fn are_rows_tests(&self, block: &Block) -> bool {
        let taken_apart = self.samples.iter().filter_map(|Sample { content, .. }| {
            let is_short = content.input.len() <= MAX_RERUN_LEN;
            let tests = is_short.then(|| block.tests_alone(&content.input))??;
            let expected = content.expected.as_deref()?;
            (tests.len() > 1)
                .then(|| matches!(self.compare_with_alone(&tests, expected), Alone::Same))
        });
        let are_independent = taken_apart.take(SAMPLES_TAKEN_APART).reduce(|a, b| a && b);
        are_independent.unwrap_or(block.has_named_tests())
    }

    /// Two inputs in five get one of the checks that run the solution again.
    pub(super) fn suspicion(&self, input: &[u8], output: &[u8]) -> Option<Suspicion> {
        self.learned.self_checks.as_ref()?;
        let reruns = [ORDER, STATE].get(text::hash(input) as usize % 5);
        [MODULO, NEGATIVE_ZERO]
            .iter()
            .chain(reruns)
            .find_map(|question| self.suspect(question, input, output))
    }

    pub(super) fn suspect(
        &self,
        question: &'static str,
        input: &[u8],
        output: &[u8],
    ) -> Option<Suspicion> {
        let checks = self.learned.self_checks.as_ref()?;
        let sign = match question {
            MODULO => {
                let modulus = checks.modulus?;
                format!("It prints {}, outside 0..{modulus}", unreduced(output, modulus)?)
            }
            NEGATIVE_ZERO => format!(
                "It prints {}; adding 0.0 drops the sign",
                brief(text::negative_zero(output)?)
            ),
            _ if input.len() > MAX_RERUN_LEN => return None,
            ORDER => {
                let again = self.another_output(input, output)?;
                format!("The same input gave two outputs, {} and {}", brief(output), brief(&again))
            }
            _ => {
                let tests = self.block.filter(|_| checks.has_tests)?.tests_alone(input)?;
                let tests = Some(tests).filter(|tests| (2..=MAX_TESTS).contains(&tests.len()))?;
                // An output that changes by chance would do so for a test alone too.
                let is_steady = || (0..4).all(|_| self.another_output(input, output).is_none());
                match self.compare_with_alone(&tests, output) {
                    Alone::Differs(sign) if is_steady() => sign,
                    _ => return None,
                }
            }
        };
        Some(Suspicion { question, sign, input: input.into() })
    }

    fn another_output(&self, input: &[u8], output: &[u8]) -> Option<Vec<u8>> {
        self.output(Build::Hurried, input).filter(|again| !self.is_same(output, again))
    }

    fn is_same(&self, a: &[u8], b: &[u8]) -> bool {
        compare::first_difference(self.comparison, a, b).is_none()
    }

    fn compare_with_alone(&self, tests: &[Vec<u8>], output: &[u8]) -> Alone {
        let mut rest = &lines(output)[..];
        let mut result = Alone::Same;
        for (test, input) in (1..).zip(tests) {
            let Some(alone) = self.output(Build::Hurried, input).as_deref().map(lines) else {
                return Alone::Unknown;
            };
            let Some(together) = rest.split_off(..alone.len()) else { return Alone::Unknown };
            let is_same = alone.iter().zip(together).all(|(alone, together)| {
                // `Case #2:` is `Case #1:` when the test runs alone.
                let renumbered = together.replacen(&format!("{test}"), "1", 1);
                let is_alike = |line: &str| self.is_same(alone.as_bytes(), line.as_bytes());
                is_alike(together) || is_alike(&renumbered)
            });
            let [together, alone] = [together, &alone].map(|it| brief(it.join("\n").as_bytes()));
            if !is_same && matches!(result, Alone::Same) {
                result = Alone::Differs(format!(
                    "Test {test} gives {together}, but {alone} when it runs alone"
                ));
            }
        }
        if rest.is_empty() { result } else { Alone::Unknown }
    }
}

fn lines(output: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(output);
    text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect()
}

fn unreduced(output: &[u8], modulus: i128) -> Option<i128> {
    let (least, greatest) = text::number_span(output)?;
    [greatest, least].into_iter().find(|value| !(0..modulus).contains(value))
}
