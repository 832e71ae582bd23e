//! Asks a problem's own program whether an output is right.

use crate::build::Builder;
use crate::build::helpers::{Helper, PARTIAL_SCORE_BASE};
use crate::cases::Content;
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::process::{Finished, Runner};
use anyhow::Result;
use std::time::Duration;

/// testlib's exits for a wrong answer, a presentation error, trailing output and an early end.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
const NONSENSE: &[u8] = b"-987654321 nonsense\n";
/// A checker that was never meant for such output may hang on it.
const PATIENCE_WITH_NONSENSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Checker {
    pub helper: Helper,
}

pub struct Rejection {
    /// `checker`, say.
    pub by: &'static str,
    pub reason: Vec<u8>,
    /// For an output that earned points, and not an acceptance.
    pub score: Option<String>,
}

impl Checker {
    pub fn build(builder: &Builder, problem: &Problem) -> Result<Option<Self>> {
        let Some(source) = Role::Checker.find(problem)? else { return Ok(None) };
        Ok(Some(Self { helper: builder.helper(problem, &source)? }))
    }

    pub fn consult(
        &self,
        runner: &mut Runner,
        case: &Content,
        output: &[u8],
    ) -> Result<Option<Rejection>> {
        let input = runner.write("checker.in", &case.input)?;
        let answer = runner.write("checker.ans", case.expected.as_deref().unwrap_or_default())?;
        let output = runner.write("checker.out", output)?;
        let files = [&input, &output, &answer].map(|file| file.as_os_str());
        let finished = self.helper.run(runner, &files, &[])?;
        testlib_ruling(&self.helper, "checker", finished)
    }

    /// Whether it accepts both nonsense and silence on this case, and so seems to check nothing.
    pub fn accepts_anything(&self, runner: &mut Runner, case: &Content) -> bool {
        let mut hurried = self.clone();
        hurried.helper.limits.time = PATIENCE_WITH_NONSENSE;
        [NONSENSE, b""]
            .iter()
            .all(|output| matches!(hurried.consult(runner, case, output), Ok(None)))
    }
}

/// What a helper's end means in testlib's convention. None accepts.
pub fn testlib_ruling(
    helper: &Helper,
    by: &'static str,
    finished: Finished,
) -> Result<Option<Rejection>> {
    let score = partial_score(&finished);
    if finished.exit.is_clean() && score.is_none() {
        return Ok(None);
    }
    let rejects = finished.exit.code().is_some_and(|code| TESTLIB_REJECTIONS.contains(&code));
    // Python exits with 1 on an uncaught exception too.
    if !(rejects || score.is_some()) || finished.said("Traceback (most recent call last):") {
        return Err(helper.blame(finished));
    }
    let reason = if finished.stderr.is_empty() { finished.stdout } else { finished.stderr };
    Ok(Some(Rejection { by, reason, score }))
}

fn partial_score(finished: &Finished) -> Option<String> {
    let code = finished.exit.code()?;
    let said = String::from_utf8_lossy(&finished.stderr[..finished.stderr.len().min(4096)]);
    let after = |prefix| said.lines().find_map(|line| line.strip_prefix(prefix));
    let first_word = |text: &str| text.split_whitespace().next().unwrap_or("?").to_owned();
    if code == TESTLIB_POINTS {
        return Some(first_word(after("points ").unwrap_or(&said)));
    }
    // An exit code has eight bits, so the message is the better witness.
    if let Some(rest) = after("partially correct") {
        let stated = rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let from_code = if code >= PARTIAL_SCORE_BASE { code - PARTIAL_SCORE_BASE } else { code };
        return Some(stated.map_or(from_code.to_string(), |(score, _)| score.into()));
    }
    let is_panic = finished.said(" panicked at ");
    let score = code - PARTIAL_SCORE_BASE;
    ((0..=200).contains(&score) && !is_panic).then(|| score.to_string())
}
