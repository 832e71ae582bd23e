//! Runs a solution on one case and decides the verdict.

use crate::cases::Case;
use crate::compare::{Comparison, Difference};
use crate::helper::Helper;
use crate::process::{Excess, Finished, Invocation, Limits, Runner, signals};
use crate::text;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

/// testlib's exits for a wrong answer, a presentation error, trailing output and an early end.
const CHECKER_REJECTIONS: [i32; 4] = [1, 2, 4, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    NotJudged,
    /// The case's files or the checker are at fault, not the solution.
    Broken,
}

pub struct Grader {
    pub solution: Invocation,
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Helper>,
}

/// A verdict with all the evidence for it. It can be large, so it is not kept for long.
pub struct Outcome {
    pub verdict: Verdict,
    pub finished: Finished,
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    /// Empty unless the solution ended cleanly.
    pub output: Vec<u8>,
    pub objection: Option<Objection>,
}

pub enum Objection {
    Differs(Difference),
    Checker(Vec<u8>),
}

impl Grader {
    /// An error is a fault of the case or the checker.
    pub fn grade(&self, runner: &mut Runner, case: &Case) -> Result<Outcome> {
        signals::check()?;
        let (input_file, answer_file) = case.files()?;
        let (input, input_file) = clean_file(input_file, runner.file("clean.in"))?;
        let expected = answer_file.map(text::read_clean).transpose()?;
        let output_file = runner.file("output");
        let finished =
            runner.run(self.solution.clone(), Some(&input_file), &output_file, self.limits)?;

        let (mut output, mut objection) = (Vec::new(), None);
        let verdict = if finished.exit.is_clean() {
            output = fs::read(&output_file)?;
            if let Some(checker) = &self.checker {
                objection = consult(
                    checker,
                    runner,
                    &input,
                    &output_file,
                    expected.as_deref().unwrap_or_default(),
                )?;
            } else if let Some(expected) = &expected {
                objection =
                    self.comparison.first_difference(expected, &output).map(Objection::Differs);
            }
            match objection {
                Some(_) => Verdict::WrongAnswer,
                None if self.checker.is_some() || expected.is_some() => Verdict::Accepted,
                None => Verdict::NotJudged,
            }
        } else {
            verdict_of_failure(&finished)
        };
        Ok(Outcome { verdict, finished, input, expected, output, objection })
    }
}

/// A file's clean text, and a file that holds it: the same one, or else `spare`.
pub fn clean_file(file: &Path, spare: PathBuf) -> Result<(Vec<u8>, PathBuf)> {
    let raw = text::read_raw(file)?;
    match text::clean(&raw) {
        Cow::Borrowed(_) => Ok((raw, file.into())),
        Cow::Owned(cleaned) => {
            replace(&spare, &cleaned)?;
            Ok((cleaned, spare))
        }
    }
}

fn replace(file: &Path, content: &[u8]) -> std::io::Result<()> {
    // Quicker than truncating, which makes ext4 flush the file.
    let _ = fs::remove_file(file);
    fs::write(file, content)
}

fn verdict_of_failure(finished: &Finished) -> Verdict {
    match finished.exit.excess {
        Some(Excess::Output) => Verdict::OutputLimit,
        _ if finished.overflowed_stack() => Verdict::RuntimeError,
        Some(Excess::Memory) => Verdict::MemoryLimit,
        Some(Excess::Time | Excess::Waiting) => Verdict::TimeLimit,
        None if finished.was_refused_memory() => Verdict::MemoryLimit,
        None => Verdict::RuntimeError,
    }
}

fn consult(
    checker: &Helper,
    runner: &mut Runner,
    input: &[u8],
    output: &Path,
    expected: &[u8],
) -> Result<Option<Objection>> {
    let (answer, remarks) = (runner.file("clean.ans"), runner.file("remarks"));
    replace(&answer, expected)?;
    // The checker gets a copy, so that it cannot damage a stored file.
    let input_copy = runner.file("checker.in");
    replace(&input_copy, input)?;
    let finished = checker.run(
        runner,
        &[&input_copy, output, &answer].map(Path::as_os_str),
        None,
        &remarks,
    )?;
    if finished.exit.is_clean() {
        return Ok(None);
    }
    let rejects =
        finished.exit.status.code().is_some_and(|code| CHECKER_REJECTIONS.contains(&code));
    // Python exits with 1 on an uncaught exception too.
    if !rejects
        || finished.exit.excess.is_some()
        || finished.said("Traceback (most recent call last):")
    {
        bail!(checker.blame(&finished));
    }
    let reason = if finished.stderr.is_empty() { fs::read(remarks)? } else { finished.stderr };
    Ok(Some(Objection::Checker(reason)))
}
