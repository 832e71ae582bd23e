//! Asks a problem's own program for a ruling: a checker, an interactor or a package's validator.

use crate::base::shown;
use crate::build::{self, Builder, CheckError, Fallible, Helper, HelperFault, PARTIAL_SCORE_BASE};
use crate::cases::Content;
use crate::problem::{Package, Problem, Role};
use crate::process::{Executable, Finished, Pool, Runner, Start};
use anyhow::{Result, anyhow};
use std::fs;
use std::path::Path;

/// testlib's exits for a wrong answer, a presentation error, trailing output and an early end.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
pub const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
const FEEDBACK_FOLDER: &str = "feedback";

#[derive(Clone)]
pub struct Referee {
    pub helper: Helper,
    /// `checker`, say.
    pub role: &'static str,
    /// Set for a package's validator, which follows Kattis's convention. Any other follows
    /// testlib's.
    pub package: Option<Package>,
}

pub struct Rejection {
    pub by: &'static str,
    pub reason: Vec<u8>,
    /// For an output that earned points, and not an acceptance.
    pub score: Option<String>,
}

impl Referee {
    /// Builds the problem's checker or its interactor, if it has one.
    pub fn build(
        builder: &Builder,
        problem: &Problem,
        role: Role,
        package: Option<&Package>,
    ) -> Fallible<Option<Self>> {
        let validator = package.and_then(|package| Some((package, package.validator.as_ref()?)));
        match (role.find(problem)?, validator) {
            (Some(source), Some(_)) => Err(anyhow!(
                "both {} and the package's validator would judge; keep one",
                shown(&source)
            )
            .into()),
            (Some(source), None) => Ok(Some(Self {
                helper: build::helper(builder, problem, &[source])?,
                role: role.stem(),
                package: None,
            })),
            (None, Some((package, sources)))
                if package.is_interactive == (role == Role::Interactor) =>
            {
                let helper = build::helper(builder, problem, sources)?;
                Ok(Some(Self { helper, role: "validator", package: Some(package.clone()) }))
            }
            (None, _) => Ok(None),
        }
    }

    /// Runs the checker on an output. Returns None if it accepts.
    pub fn check(&self, pool: &Pool, case: &Content, output: &[u8]) -> Fallible<Option<Rejection>> {
        let mut runner = pool.runner()?;
        // A package's validator gets the output on its standard input, and any other as a file.
        let (in_file, on_stdin) =
            if self.package.is_some() { (&[][..], output) } else { (output, &[][..]) };
        let output_file = runner.write("referee.out", in_file)?;
        let finished = self.call(&runner, case, &output_file)?.run_on(
            &mut runner,
            on_stdin,
            Start::Ordinary,
        )?;
        self.ruling(&runner, finished).map_err(CheckError::HelperFailed)
    }

    /// `output` is the file that a testlib checker reads, or that a testlib interactor writes.
    pub fn call(&self, runner: &Runner, case: &Content, output: &Path) -> Result<Executable> {
        let input = runner.write("referee.in", &case.input)?;
        let answer = runner.write("referee.ans", case.expected.as_deref().unwrap_or_default())?;
        let call = self.helper.executable.invocation.clone().arg(input);
        let invocation = match &self.package {
            None => call.arg(output).arg(answer),
            Some(package) => {
                let feedback = runner.empty_folder(FEEDBACK_FOLDER)?.join("");
                call.arg(answer).arg(feedback).args(package.flags(case.input_file.as_deref())?)
            }
        };
        Ok(Executable { invocation, ..self.helper.executable.clone() })
    }

    /// The exit code by which it accepts.
    pub fn acceptance(&self) -> i32 {
        if self.package.is_some() { KATTIS_ACCEPTS } else { 0 }
    }

    /// Turns the program's exit into a rejection, or into None if it accepts.
    pub fn ruling(
        &self,
        runner: &Runner,
        finished: Finished,
    ) -> Result<Option<Rejection>, Box<HelperFault>> {
        let code = finished.exit.code();
        let accepts = code == Some(self.acceptance());
        let feedback =
            |name: &str| fs::read(runner.file(FEEDBACK_FOLDER).join(name)).unwrap_or_default();
        let mut reason = Vec::new();
        let (rejects, score) = if self.package.is_some() {
            reason = feedback("judgemessage.txt");
            let score = if accepts { short_score(&feedback) } else { None };
            (score.is_some() || code == Some(KATTIS_REJECTS), score)
        } else {
            let score = partial_score(&finished);
            let rejects =
                score.is_some() || code.is_some_and(|code| TESTLIB_REJECTIONS.contains(&code));
            // Python exits with 1 on an uncaught exception too.
            (rejects && !finished.said("Traceback (most recent call last):"), score)
        };
        if rejects {
            let reason = [reason, finished.stderr, finished.stdout]
                .into_iter()
                .find(|text| !text.is_empty());
            Ok(Some(Rejection { by: self.role, reason: reason.unwrap_or_default(), score }))
        } else if accepts {
            Ok(None)
        } else {
            let mut fault = HelperFault::new(&self.helper.source, finished);
            fault.acceptance = Some(self.acceptance());
            Err(fault)
        }
    }
}

/// A package's validator may accept an output and give it no points, or only a share of them.
fn short_score(feedback: &dyn Fn(&str) -> Vec<u8>) -> Option<String> {
    let number = |name: &str| String::from_utf8(feedback(name)).ok()?.trim().parse::<f64>().ok();
    let no_points = number("score.txt").filter(|&points| points <= 0.0);
    let share = number("score_multiplier.txt").filter(|&share| share < 1.0);
    Some(no_points.or(share)?.to_string())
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
