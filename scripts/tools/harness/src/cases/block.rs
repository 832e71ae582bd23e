//! A problem's input block: the source of the cases that nobody has stored.

use super::{Case, samples_first};
use crate::base::shown;
use crate::problem::{HeaderLine, Problem};
use anyhow::{Result, anyhow, bail, ensure};
use input::{Block, Mismatch, Mistake, Place, Source};
use unicode_width::UnicodeWidthStr;

const EXAMPLE: &str =
    "lines are written like `n: 1..=2e5, k: 0..=n` and `a: [1..=1e9; n]`; see docs/input-block.md";

pub struct InputBlock<'a> {
    problem: &'a Problem,
    pub block: Block,
}

impl<'a> InputBlock<'a> {
    /// Fails on any mistake that can be found without making an input.
    pub fn load(problem: &'a Problem, cases: &[Case]) -> Result<Option<Self>> {
        let Some(source) = block_source(problem) else { return Ok(None) };
        ensure!(
            !problem.is_a_class(),
            "{}:{}: a block cannot describe the calls of a class; a generator can",
            shown(&problem.source),
            source.fence.line
        );
        let block = Block::parse(&source)
            .map_err(|mistake| anyhow!("{}\n{EXAMPLE}", pointed(problem, &mistake)))?;
        block.check().map_err(|mistake| pointed(problem, &mistake))?;
        let block = Self { problem, block };
        block.ensure_one_fits(cases)?;
        Ok(Some(block))
    }

    /// Some cases may not match the block, since people store oversized ones on purpose. If none
    /// matches, the block is wrong.
    fn ensure_one_fits(&self, cases: &[Case]) -> Result<()> {
        let mut first_mismatch = None;
        for case in samples_first(cases) {
            let Ok(input) = case.input() else { continue };
            let Some(mismatch) = self.block.mismatch(&input) else { return Ok(()) };
            first_mismatch.get_or_insert_with(|| {
                (format!("{}, {}", case.name, located(&input, &mismatch)), mismatch.place)
            });
        }
        let Some((detail, place)) = first_mismatch else { return Ok(()) };
        let cause = format!("no stored input fits the block. In {detail}");
        bail!(
            "{}\ncorrect the block; or, if it is narrow on purpose, store one case that fits it, with scripts/add.sh",
            pointed(self.problem, &Mistake { place, cause })
        )
    }

    /// What the user has yet to do with a draft.
    pub fn what_is_unfinished(&self) -> Option<String> {
        if !self.block.open_bounds().is_empty() {
            return Some(format!(
                "to search up to the real limits, put a bound in place of each `?`: {}",
                self.block.open_bounds().join(", ")
            ));
        }
        let lines = &self.problem.header.input_block.as_ref()?.lines;
        let line = lines.iter().find(|line| line.text.contains("// guess"))?.number;
        Some(format!(
            "{}:{line} is still marked as a guess; check it against the statement",
            shown(&self.problem.source)
        ))
    }

    /// Where an input breaks the block, if it does.
    pub fn breach(&self, input: &[u8]) -> Option<String> {
        let mismatch = self.block.mismatch(input)?;
        let file = shown(&self.problem.source);
        Some(format!("{} ({file}:{})", located(input, &mismatch), mismatch.place.line))
    }
}

/// The block in the problem's header, if it has one.
pub fn block_source(problem: &Problem) -> Option<Source<'_>> {
    let fence = problem.header.input_block.as_ref()?;
    let place = |line: &HeaderLine| Place { line: line.number, column: line.column };
    Some(Source {
        fence: Place { line: fence.line, column: 4 },
        lines: fence.lines.iter().map(|line| (place(line), &*line.text)).collect(),
        parameters: problem.function().and_then(|function| function.parameters()),
    })
}

/// The cause, and the line of the block with a caret under it.
fn pointed(problem: &Problem, Mistake { place, cause }: &Mistake) -> anyhow::Error {
    let line = problem.text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
    let line = line.replace('\t', " ");
    let indent = " ".repeat(line.chars().take(place.column).collect::<String>().width());
    anyhow!("{}:{}: {cause}\n{line}\n{indent}^", shown(&problem.source), place.line)
}

fn located(input: &[u8], mismatch: &Mismatch) -> String {
    let position = text::position(input, mismatch.offset);
    format!("line {}, token {}: {}", position.line, position.token, mismatch.cause)
}
