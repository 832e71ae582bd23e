//! `scripts/add.sh`

use super::session::{Candidate, Request, Session};
use crate::base::{Status, TERMINAL_LINE_LIMIT, files, shown};
use crate::build::Profile;
use crate::cases::{self, Cases, Store, StoredAnswer, store};
use crate::draft::draft;
use crate::problem::Problem;
use crate::report::Report;
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use std::io::{self, IsTerminal};

pub const HELP: &str = "\
usage: scripts/add.sh [PROBLEM [CASE]] [--expect TEXT | --accept]

Stores standard input as a case and runs it. On a terminal it asks for the input
and then the expected output. Nothing is overwritten.

  PROBLEM        as for check.sh (default: the solution saved last)
  CASE           the case's name (default: the next free case_N)
  --expect TEXT  the expected output
  --accept       trust the solution's own output as the expected one

With neither, testcases/<problem>/brute.* supplies the expected output. Without
a brute force the input is stored alone, and the case is not judged.

  echo \"2 3\" | scripts/add.sh knight thin_board --expect \"1 1\"

Exit status: as for check.sh. More: docs/new-problems.md";

pub fn run(mut parser: lexopt::Parser, report: &Report) -> Result<Status> {
    let mut query = None;
    let mut name = None;
    let mut answer = None;
    let mut accepts = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("expect") => answer = Some(text::into_clean(parser.value()?.into_encoded_bytes())),
            Long("accept") => accepts = true,
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            Value(case) if name.is_none() => name = Some(case.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if accepts && answer.is_some() {
        return Err(super::misuse("--expect and --accept exclude each other"));
    }
    let problem = super::select(report, query)?;
    let name = name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
    if let Some(name) = name {
        // Before anything is typed in. An input that lacks its answer may still be completed.
        store::check_case_name(name)?;
        let store = Store::open(&problem.testcases)?;
        let is_taken = store.case(name).is_some_and(|case| case.missing_answer_file().is_none());
        ensure!(!is_taken, name_taken(name));
    }

    let is_interactive = problem.is_interactive()?;
    ensure!(!(accepts && is_interactive), "an interactive problem has no output to --accept");
    let input = read(report, "Paste the input, then press Enter and Ctrl-D:")?;
    ensure!(
        !is_cut_short(&problem, &input)?,
        "the input ends in `...`, as a test does that the judge shows only in part, so nothing was stored; if it is whole, save it as a file"
    );
    if answer.is_none() && !accepts && !is_interactive && io::stdin().is_terminal() {
        let prompt =
            "Paste the expected output, then press Enter and Ctrl-D (just Ctrl-D if unknown):";
        let pasted = read(report, prompt)?;
        answer = Some(pasted).filter(|pasted| !pasted.trim_ascii().is_empty());
    }
    ensure!(
        !input.trim_ascii().is_empty() || answer.is_some(),
        "the input is empty, so nothing was stored; if the problem has none, pass --expect"
    );
    // A complete case is safe on disk before any build can fail.
    let saved =
        answer.map(|answer| save(report, &problem, name, &input, Some(&answer))).transpose()?;

    Session::run(report, None, |session| {
        let case = match saved {
            Some(case) => case,
            None => {
                let answer = compute_answer(session, &problem, &input, accepts)
                    .context("nothing was stored")?;
                save(report, &problem, name, &input, answer.as_deref())?
            }
        };
        let request = Request { cases: &[case], allows_unoptimised: true, ..Request::default() };
        let mut candidate = Candidate::prepare(session, &problem, request, None);
        candidate.judge_aloud()?;
        let tally = candidate.findings.tally();
        report.tally(&tally);
        report.next_script("check", &problem.name);
        Ok(tally.status)
    })
}

fn read(report: &Report, prompt: &str) -> Result<Vec<u8>> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        report.notice(prompt);
    }
    let text = files::read_stream(io::stdin())?;
    let was_cut = is_terminal
        && text.split(|&byte| byte == b'\n').any(|line| line.len() >= TERMINAL_LINE_LIMIT);
    ensure!(
        !was_cut,
        "the terminal cuts lines at {TERMINAL_LINE_LIMIT} bytes, so nothing was stored; pipe the text in, or save it as a file"
    );
    Ok(text)
}

/// Asks the brute force if there is one, or the solution if told to.
fn compute_answer(
    session: &Session,
    problem: &Problem,
    input: &[u8],
    accepts: bool,
) -> Result<Option<Vec<u8>>> {
    let builder = session.builder;
    if accepts {
        let built = builder.solution_or_advice(problem, Profile::checked(problem));
        let program =
            built.map_err(anyhow::Error::from).context("the solution does not compile")?;
        let finished =
            builder.pool.runner()?.run(&program.invocation(), input, problem.limits())?;
        let ending = finished.ending().to_string();
        ensure!(finished.exit.is_clean(), "the solution failed: {ending:.1000}");
        session.report.note("the expected output is the solution's own, so it proves nothing yet");
        return Ok(Some(text::into_clean(finished.stdout)));
    }
    Ok(session.brute_answer(problem, input)?)
}

/// Codeforces shows only the start of a long test, and then three dots. A grid may end so too.
fn is_cut_short(problem: &Problem, input: &[u8]) -> Result<bool> {
    let Some(start) = input.trim_ascii_end().strip_suffix(b"...") else { return Ok(false) };
    let stored = Vec::from_iter(
        cases::samples(&Cases::find(problem)?.cases, None).into_iter().map(|it| it.content),
    );
    Ok(match draft(problem, &stored).filter(|_| !stored.is_empty()) {
        Some(block) => block
            .mismatch(input)
            .is_some_and(|it| it.offset >= text::line_start(start, start.len())),
        None => !start.contains(&b'.') && !start.contains(&b'#'),
    })
}

/// Returns the name of the case to run.
fn save(
    report: &Report,
    problem: &Problem,
    name: Option<&str>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<String> {
    let store = Store::open(&problem.testcases)?;
    if let Some((stored, case)) = store.with_same_input(input, answer) {
        let conflict =
            if stored == StoredAnswer::Differs { ", with a different expected output" } else { "" };
        report.note(&format!("the same input is already stored as {}{conflict}", case.name));
        if name.is_none_or(|name| name == case.name) {
            if stored == StoredAnswer::Agrees {
                return Ok(case.name.clone());
            }
            if let Some((file, answer)) = case.missing_answer_file().zip(answer) {
                store::create_files(&[(file.clone(), answer)])?;
                report.line(&format!("saved {}", shown(&file)));
                return Ok(case.name.clone());
            }
        }
    }
    let name = name.map_or_else(|| store.free_name("case"), String::from);
    ensure!(store.case(&name).is_none(), name_taken(&name));
    let files = Vec::from_iter(store.save(&name, input, answer)?.iter().map(|file| shown(file)));
    report.line(&format!("saved {}", files.join(" and ")));
    Ok(name)
}

fn name_taken(name: &str) -> String {
    format!("the case {name} already exists; give another name, or none")
}
