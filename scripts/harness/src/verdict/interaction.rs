//! Decides the verdict of a dialogue.
//!
//! The interactor's own fault or its rejection comes first, then how the solution ended. It never
//! sees the end of a solution that failed, so it cannot complain of one.

use super::referee::{Referee, Rejection};
use crate::base::units::count;
use crate::cases::Content;
use crate::problem::limits::Limits;
use crate::process::{Finished, Invocation, Runner, Talk};
use anyhow::{Context, Result};
use std::fs;

pub struct Interaction {
    /// Its standard output is what the interactor wrote for a checker.
    pub solution: Finished,
    pub talk: Talk,
    pub rejection: Option<Rejection>,
}

/// With `is_live`, the dialogue and the solution's standard error go to the terminal.
pub fn run(
    runner: &mut Runner,
    (solution, limits): (&Invocation, Limits),
    interactor: &Referee,
    case: &Content,
    is_live: bool,
) -> Result<Interaction> {
    let for_the_checker = runner.write("interactor.out", &[])?;
    let call = interactor.call(runner, case, &for_the_checker)?;
    let (mut solution, ruling, talk) = runner.converse(
        (solution, limits),
        (&call, interactor.helper.limits),
        interactor.acceptance(),
        is_live,
    )?;
    let rejection = ruling.map(|finished| interactor.ruling(runner, finished)).transpose();
    let rejection = rejection
        .with_context(|| format!("after {}", count(talk.exchanges, "exchange")))?
        .flatten();
    solution.stdout = fs::read(for_the_checker).unwrap_or_default();
    Ok(Interaction { solution, talk, rejection })
}
