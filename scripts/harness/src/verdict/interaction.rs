//! Decides the verdict of a dialogue.
//!
//! The interactor's own fault or its rejection comes first, then how the solution ended. It never
//! sees the end of a solution that failed, so it cannot complain of one.

use super::referee::{Referee, Rejection};
use crate::build::{Fallible, HelperFault, Setback};
use crate::cases::Content;
use crate::problem::limits::Limits;
use crate::process::{Dialogue, Finished, Invocation, Runner};
use std::fs;

pub struct Interaction {
    /// Its standard output is what the interactor wrote for a checker.
    pub solution: Finished,
    pub dialogue: Dialogue,
    pub rejection: Option<Rejection>,
}

/// With `is_live`, the dialogue and the solution's standard error go to the terminal.
pub fn run(
    runner: &mut Runner,
    (solution, limits): (&Invocation, Limits),
    interactor: &Referee,
    case: &Content,
    is_live: bool,
) -> Fallible<Interaction> {
    let for_the_checker = runner.write("interactor.out", &[])?;
    let call = interactor.call(runner, case, &for_the_checker)?;
    let (mut solution, ruling, dialogue) = runner.converse(
        (solution, limits),
        (&call, interactor.helper.limits),
        interactor.acceptance(),
        is_live,
    )?;
    let ruling = ruling.map_or(Ok(None), |finished| interactor.ruling(runner, finished));
    let rejection = ruling.map_err(|fault| {
        Setback::HelperFailed(HelperFault { exchanges: Some(dialogue.exchanges), ..*fault }.into())
    })?;
    solution.stdout = fs::read(for_the_checker).unwrap_or_default();
    Ok(Interaction { solution, dialogue, rejection })
}
