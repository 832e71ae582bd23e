//! `scripts/copy.sh`

use super::Environment;
use super::session::Session;
use super::session::pasting::{self, CheckedText, Refusal, Thoroughness};
use crate::base::{
    FilesRead, Snapshot, Status, Style, changes, disk, files_under, kilobytes, shown,
};
use crate::build::Profile;
use crate::problem::{Problem, judges};
use crate::process::{Script, clipboard};
use crate::report::{Report, how_to_install};
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;

const JUDGES_ON_A_LINE: usize = 7;

pub fn help() -> String {
    let lines: Vec<_> =
        judges::names().chunks(JUDGES_ON_A_LINE).map(|names| names.join(", ")).collect();
    let judges = lines.join(",\n                ");
    format!(
        "\
usage: scripts/copy.sh [PROBLEM] [--judge NAME] [--force]

Produces the text to paste: the file itself, with the needed parts of your own
library and of any crate that the judge lacks. That text is first compiled as
the judge would, held to its source limit, run on the cases and searched.

On a terminal it goes to the clipboard; into a pipe or a file, to standard output.

  PROBLEM       as for check.sh (default: the solution saved last)
  --judge NAME  {judges};
                any other is taken to have std only (default: the problem's own)
  --force       skip the search, and copy even what would be refused

Exit status: 0 copied, 1 a check failed, 2 a wrong call or broken set-up.
More: docs/copy.md"
    )
}

pub fn run(mut parser: lexopt::Parser, environment: Environment) -> Result<Status> {
    let mut query = None;
    let mut judge = None;
    let mut is_forced = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("judge") => {
                judge = Some(judges::by_name(&parser.value()?.string()?).context("--judge")?)
            }
            Long("force") => is_forced = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let report = environment.report;
    let solution = super::select_solution(report, query)?;
    loop {
        let files_read = FilesRead::default();
        files_read.note([solution.source.clone()]);
        let mut problem = Problem::load(report.workspace, &solution)?;
        problem.judge = judge.unwrap_or(problem.judge);
        ensure_the_judge_takes_it(report, &problem)?;
        let status = Session::run_noting(&files_read, environment, None, |session| {
            copy(session, &problem, is_forced)
        });
        if status.is_err() && environment.interrupt.has_signal() {
            report.styled(Style::Bad, "nothing was copied:", " the checks were interrupted");
        }
        match status.context("nothing was copied")? {
            Some(status) => return Ok(status),
            None => report.note("a file was saved meanwhile, so the checks start again"),
        }
    }
}

fn ensure_the_judge_takes_it(report: &Report, problem: &Problem) -> Result<()> {
    let site = problem.judge.title;
    let other_site =
        if problem.function().is_some() { judges::for_functions().name } else { "boj" };
    let elsewhere = report.command(Script::Copy, &["--judge", other_site], &[&problem.name]);
    ensure!(
        problem.judge.offers_rust,
        "{site} offers no Rust. To paste elsewhere, name the site with --judge: {elsewhere}"
    );
    ensure!(
        problem.function().is_none() || problem.judge.calls_a_function,
        "{site} runs `main`, and this is a function. To paste elsewhere, name the site with --judge: {elsewhere}"
    );
    Ok(())
}

/// Returns None if a save has made the checks out of date.
fn copy(session: &Session, problem: &Problem, is_forced: bool) -> Result<Option<Status>> {
    let report = session.report;
    let cases_at_first = snapshot_of_cases(problem);
    let thoroughness = if is_forced { Thoroughness::StoredCases } else { Thoroughness::Search };
    let checked = pasting::check_text(session, problem, thoroughness)?;
    session.interrupt.fail_if_pending()?;
    if session.builder.was_any_file_saved() || snapshot_of_cases(problem) != cases_at_first {
        return Ok(None);
    }
    match &checked.refusal {
        Some(Refusal { reason, .. }) if is_forced => {
            report.warning(&format!("copying because of --force, though {reason}"))
        }
        Some(Refusal { reason, status }) => {
            report.styled(Style::Bad, "nothing was copied:", &format!(" {reason}"));
            let force = report.command(Script::Copy, &["--force"], &[&problem.name]);
            report.line(&format!("to copy it anyway: {force}"));
            return Ok(Some(*status));
        }
        None => {}
    }
    deliver(session, problem, &checked)?;
    report.next(&next_step(problem, &checked));
    Ok(Some(Status::Passed))
}

fn snapshot_of_cases(problem: &Problem) -> Snapshot {
    changes::snapshot(files_under(&problem.testcases).unwrap_or_default())
}

fn deliver(session: &Session, problem: &Problem, checked: &CheckedText) -> Result<()> {
    let text = &checked.bundle.text;
    let place = if !session.report.is_product_shown() {
        session.report.write_product(text.as_bytes()).context("cannot write to standard output")?;
        "written to standard output".into()
    } else if let Some(tool) =
        clipboard::copy(text, &session.builder.scratch.unique_path("clipboard"))
    {
        format!("copied to the clipboard with {tool}")
    } else {
        let file = session.workspace.pasted_file(&problem.name);
        disk::publish(&file, text.as_bytes())?;
        format!("no clipboard tool worked, so it is in {}", shown(&file))
    };
    let content = match &checked.bundle.inlined[..] {
        [] if checked.is_inlined => "the file with those that it includes".into(),
        [] if problem.function().is_some() => "the file without what the site supplies".into(),
        [] => "the file as it stands".into(),
        crates => format!("the file with {} inlined", crates.join(", ")),
    };
    let size = kilobytes(text.len());
    let limit = kilobytes(problem.judge.source_limit);
    session.report.line(&format!("{size} of {limit}, {content}: {place}"));
    Ok(())
}

fn next_step(problem: &Problem, checked: &CheckedText) -> String {
    let judge = problem.judge;
    let edition = Profile::pasted(problem).edition;
    let is_a_choice = judge.editions.len() > 1 || edition != judge.edition;
    let language = if is_a_choice { format!("Rust {edition}") } else { "Rust".into() };
    let step = match &checked.suspicion {
        Some(command) => format!("look at the input in the warning first: {command}"),
        None if checked.has_warnings || checked.refusal.is_some() => {
            format!("read the warning above before you submit it as {language}")
        }
        None => format!("paste it into {}, and pick the language {language}", judge.title),
    };
    match &caveats(problem, checked)[..] {
        [] => step,
        caveats => format!("{step} ({})", caveats.join("; ")),
    }
}

/// What is assumed, and what was not tried.
fn caveats(problem: &Problem, checked: &CheckedText) -> Vec<String> {
    let mut caveats = Vec::new();
    if checked.suspicion.is_none() {
        if !problem.judge.is_known() {
            caveats.push("std only is assumed".into());
        }
        caveats.extend(checked.caveat.clone());
    }
    if let Some(version) = problem.judge.rustc
        && checked.lacks_old_compiler
    {
        caveats.push(format!(
            "not compiled with its Rust {version}, which needs: {}",
            how_to_install(version)
        ));
    }
    caveats
}
