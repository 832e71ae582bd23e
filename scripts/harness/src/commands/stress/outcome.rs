//! Saves and shows what a hunt found.

use crate::base::console::Style;
use crate::base::paths::shown;
use crate::base::{Status, interrupt};
use crate::cases::store::Store;
use crate::commands::session::Session;
use crate::problem::Problem;
use crate::report::failure::Explanation;
use crate::report::{self, Layout, setback};
use crate::verdict::stress::{Draw, Fault, Finding};
use crate::verdict::suite::CaseResult;
use anyhow::Result;

/// Shows the run that failed and not a new one, which a flaky solution might pass. It becomes a case
/// only if something `can_judge` it from now on.
pub fn found(
    session: &Session,
    problem: &Problem,
    finding: Finding,
    can_judge: bool,
) -> Result<Status> {
    let (console, Finding { draw, outcome }) = (session.console, finding);
    let mut next = report::command(session.workspace, "check", &[], &[&problem.name]);
    if can_judge {
        let content = &outcome.content;
        let store = Store::open(&problem.testcases)?;
        let saved = store.save_once("stress", &content.input, content.expected.as_deref())?;
        let answer = if content.expected.is_some() { " and .out" } else { "" };
        console.line(&match saved.is_new {
            true => format!("saved as {}.in{answer}", shown(&problem.testcases.join(&saved.name))),
            false => format!("it is already stored as {}", saved.name),
        });
        session.report.failures(
            problem,
            &[CaseResult::new(&saved.name, Ok(outcome))],
            Layout::default(),
        );
    } else {
        console.line("");
        session.report.unstored_failure(problem, "a drawn input", "stress", &outcome);
        console.line("");
        next = format!(
            "mend it, then {}",
            report::command(session.workspace, "stress", &[], &[&problem.name])
        );
    }
    console.styled(Style::Bold, "reproduce:", &format!(" {}", replay(session, problem, draw)));
    console.next(&next);
    Ok(Status::Failed)
}

pub fn blame(session: &Session, problem: &Problem, fault: &Fault) -> Result<Status> {
    interrupt::fail_if_interrupted()?;
    let console = session.console;
    console.styled(Style::Bad, "error:", &format!(" {}", setback::describe(&fault.cause)));
    console.line(&format!("seed      {}, size {}", fault.draw.seed, fault.draw.size));
    if let Some(input) = &fault.input {
        console
            .line(&Explanation::new(&session.report, problem, "blamed").of_input(input).join("\n"));
    }
    console.next(&replay(session, problem, fault.draw));
    Ok(Status::Broken)
}

/// The command whose first input is this one.
fn replay(session: &Session, problem: &Problem, Draw { seed, size }: Draw) -> String {
    let flags = ["--seed", &seed.to_string(), "--size", &size.to_string()];
    report::command(session.workspace, "stress", &flags, &[&problem.name])
}
