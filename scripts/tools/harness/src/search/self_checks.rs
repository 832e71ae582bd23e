//! Four classic mistakes that show without anyone knowing the answer. A problem may allow each, so
//! they are only suspicions.

use super::{Build, Programs, Search, modulus};
use crate::base::brief;
use crate::cases::Sample;
use crate::process::Start;
use crate::verdict::Verdict;
use input::Block;
use text::compare;
use text::comparison::Comparison;

/// Longer inputs are not run again.
const MAX_RERUN_LEN: usize = 2000;
const MAX_TESTS: usize = 5;
const SAMPLES_TAKEN_APART: usize = 2;
const RUNS_TO_BE_STEADY: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Mistake {
    MissingModulo,
    NegativeZero,
    HashOrder,
    CarriedState,
    /// An input has failed once, and has then passed many times.
    RareFailure,
}

/// A sign of a mistake, which a problem may yet allow.
pub struct Suspicion {
    pub mistake: Mistake,
    pub sign: String,
    pub input: Vec<u8>,
}

pub struct SelfChecks<'a> {
    programs: &'a dyn Programs,
    comparison: Comparison,
    modulus: Option<i128>,
    /// Set if the block's rows are tests that should not depend on each other.
    block_of_tests: Option<&'a Block>,
}

/// How the answers to tests that run alone compare with their answers when they run together.
enum Alone {
    Same,
    /// Describes the first test that gets another answer.
    Differs(String),
    /// The output does not divide into one part for each test.
    Unknown,
}

impl Mistake {
    pub fn question(self) -> &'static str {
        match self {
            Self::MissingModulo => "is a modulo missing?",
            Self::NegativeZero => "is a negative zero meant?",
            Self::HashOrder => "does the output follow a HashMap's order?",
            Self::CarriedState => "is state carried between tests?",
            Self::RareFailure => "does the answer depend on chance?",
        }
    }
}

impl Suspicion {
    pub fn of_a_rare_failure(verdict: Verdict, input: &[u8]) -> Self {
        let sign = format!("It got {} once, and passed when it ran again", verdict.word());
        Self { mistake: Mistake::RareFailure, sign, input: input.into() }
    }
}

impl<'a> SelfChecks<'a> {
    pub fn new(search: &Search<'a>) -> Self {
        let modulus = modulus::in_source(search.solution.source).filter(|&modulus| {
            let mut answers =
                search.samples.iter().filter_map(|sample| sample.content.expected.as_deref());
            answers.all(|answer| unreduced(answer, modulus).is_none())
        });
        let mut checks = Self {
            programs: search.programs,
            comparison: search.solution.comparison,
            modulus,
            block_of_tests: None,
        };
        checks.block_of_tests =
            search.blocks.strictest().filter(|block| checks.are_rows_tests(block, search.samples));
        checks
    }

    /// Queries look like tests, but depend on each other, and the stored cases show that.
    fn are_rows_tests(&self, block: &Block, samples: &[Sample]) -> bool {
        let short = samples.iter().filter(|sample| sample.content.input.len() <= MAX_RERUN_LEN);
        let taken_apart = short.filter_map(|Sample { content, .. }| {
            let tests = block.tests_alone(&content.input)?;
            let expected = content.expected.as_deref()?;
            (tests.len() > 1)
                .then(|| matches!(self.compare_with_alone(&tests, expected), Alone::Same))
        });
        let are_independent = taken_apart.take(SAMPLES_TAKEN_APART).reduce(|a, b| a && b);
        are_independent.unwrap_or(block.has_named_tests())
    }

    /// Two inputs in five get one of the checks that run the solution again.
    pub fn suspicion(&self, input: &[u8], output: &[u8]) -> Option<Suspicion> {
        let mut mistakes = vec![Mistake::MissingModulo, Mistake::NegativeZero];
        match text::hash(input) % 5 {
            0 => mistakes.push(Mistake::HashOrder),
            1 => mistakes.push(Mistake::CarriedState),
            _ => {}
        }
        mistakes.into_iter().find_map(|mistake| self.look_for(mistake, input, output))
    }

    pub fn look_for(&self, mistake: Mistake, input: &[u8], output: &[u8]) -> Option<Suspicion> {
        let can_rerun = input.len() <= MAX_RERUN_LEN;
        let sign = match mistake {
            Mistake::MissingModulo => {
                let modulus = self.modulus?;
                format!("It prints {}, outside 0..{modulus}", unreduced(output, modulus)?)
            }
            Mistake::NegativeZero => format!(
                "It prints {}; adding 0.0 drops the sign",
                brief(text::negative_zero(output)?)
            ),
            Mistake::HashOrder if can_rerun => {
                let again = self.another_output(input, output)?;
                format!("The same input gave two outputs, {} and {}", brief(output), brief(&again))
            }
            Mistake::CarriedState if can_rerun => self.sign_of_carried_state(input, output)?,
            Mistake::HashOrder | Mistake::CarriedState | Mistake::RareFailure => return None,
        };
        Some(Suspicion { mistake, sign, input: input.into() })
    }

    fn sign_of_carried_state(&self, input: &[u8], output: &[u8]) -> Option<String> {
        let tests = self.block_of_tests?.tests_alone(input)?;
        if !(2..=MAX_TESTS).contains(&tests.len()) {
            return None;
        }
        let Alone::Differs(sign) = self.compare_with_alone(&tests, output) else { return None };
        // An output that changes by chance would do so for a test alone too.
        let is_steady =
            (0..RUNS_TO_BE_STEADY).all(|_| self.another_output(input, output).is_none());
        is_steady.then_some(sign)
    }

    fn output(&self, input: &[u8]) -> Option<Vec<u8>> {
        self.programs.output(Build::Tested(Start::Quick), input)
    }

    fn another_output(&self, input: &[u8], output: &[u8]) -> Option<Vec<u8>> {
        self.output(input).filter(|again| !self.is_same(output, again))
    }

    fn is_same(&self, a: &[u8], b: &[u8]) -> bool {
        compare::first_difference(self.comparison, a, b).is_none()
    }

    fn compare_with_alone(&self, tests: &[Vec<u8>], output: &[u8]) -> Alone {
        let mut rest = &lines(output)[..];
        let mut result = Alone::Same;
        for (test, input) in (1..).zip(tests) {
            let Some(alone) = self.output(input).as_deref().map(lines) else {
                return Alone::Unknown;
            };
            let Some(together) = rest.split_off(..alone.len()) else { return Alone::Unknown };
            let is_same = alone.iter().zip(together).all(|(alone, together)| {
                // `Case #2:` is `Case #1:` when the test runs alone.
                let renumbered = together.replacen(&format!("{test}"), "1", 1);
                let is_alike = |line: &str| self.is_same(alone.as_bytes(), line.as_bytes());
                is_alike(together) || is_alike(&renumbered)
            });
            let [together, alone] =
                [together, &alone].map(|lines| brief(lines.join("\n").as_bytes()));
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
