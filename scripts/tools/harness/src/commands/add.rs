//! `scripts/add.sh`

use super::Environment;
use super::session::{Check, Request, Session};
use crate::base::{Status, files, shown};
use crate::build::Profile;
use crate::cases::{self, Cases, Store, StoredAnswer, store};
use crate::draft::draft;
use crate::function::{Signature, statement};
use crate::problem::Problem;
use crate::process::{Script, Start};
use crate::report::{self, Report, lacking_output};
use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;

pub const HELP: &str = "\
usage: scripts/add.sh [PROBLEM [CASE]] [--expect TEXT | --accept] [--guessed]

Stores standard input as a case and runs it. On a terminal it asks for the input
and then the expected output. For a function, paste the statement's examples,
all at once. Nothing is overwritten.

  PROBLEM        as for check.sh (default: the solution saved last)
  CASE           the case's name (default: the next free case_N)
  --expect TEXT  the expected output
  --accept       trust the solution's own output as the expected one
  --guessed      store the guessed input that the last search showed

With no expected output, testcases/<problem>/brute.* supplies one. Without a
brute force the input is stored alone, and the case is not judged.

  echo \"2 3\" | scripts/add.sh knight thin_board --expect \"1 1\"

Exit status: as for check.sh. More: docs/new-problems.md";

#[derive(Default)]
struct Options {
    query: Option<String>,
    name: Option<String>,
    answer: Option<Vec<u8>>,
    accepts: bool,
    takes_guessed_input: bool,
}

/// A case that the user has given.
struct Given {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
    /// What it is named after, if the user gives no name.
    prefix: &'static str,
}

pub fn run(parser: lexopt::Parser, environment: Environment) -> Result<Status> {
    let report = environment.report;
    let options = parse(parser)?;
    let problem = super::select(report, options.query.clone())?;
    problem.ensure_well_formed()?;
    let name = options.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
    if let Some(name) = name {
        // Before anything is typed in. An input that lacks its answer may still be completed.
        store::check_case_name(name)?;
        let is_taken = Store::of(&problem)?
            .case(name)
            .is_some_and(|case| case.missing_answer_file().is_none());
        ensure!(!is_taken, name_taken(name));
    }
    ensure!(
        !(options.accepts && problem.is_interactive()?),
        "an interactive problem has no output to --accept"
    );

    let given = match problem.function() {
        _ if options.takes_guessed_input => vec![guessed_case(report, &problem, &options)?],
        Some(function) => {
            read_examples(report, &function.signature, &options).context("nothing was stored")?
        }
        None => vec![read_case(report, &problem, &options)?],
    };
    environment.interrupt.defer();
    // A complete case is safe on disk before any build can fail.
    let (complete, incomplete): (Vec<_>, Vec<_>) =
        given.into_iter().partition(|case| case.answer.is_some());
    let mut names = Vec::new();
    for case in complete {
        names.push(save(report, &problem, name, &case)?);
    }

    Session::run(environment, None, |session| {
        for mut case in incomplete {
            let answer = if options.accepts {
                own_answer(session, &problem, &case.input).map(Some)
            } else {
                session.brute_answer(&problem, &case.input).map_err(anyhow::Error::from)
            };
            case.answer = answer.context("nothing was stored")?;
            names.push(save(report, &problem, name, &case)?);
        }
        let request = Request { cases: &names, allows_unoptimised: true, ..Request::default() };
        let mut check = Check::prepare(session, &problem, request, None);
        check.run_and_report()?;
        let tally = check.findings.tally();
        report::show_tally(report, &tally);
        // A case that has failed comes with the command that reruns it.
        let findings = &check.findings;
        if findings.passed() || findings.is_not_started || findings.error.is_some() {
            report.next_script(Script::Check, &problem.name);
        }
        Ok(tally.status)
    })
}

fn parse(mut parser: lexopt::Parser) -> Result<Options> {
    let mut options = Options::default();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("expect") => {
                options.answer = Some(text::into_clean(parser.value()?.into_encoded_bytes()))
            }
            Long("accept") => options.accepts = true,
            Long("guessed") => options.takes_guessed_input = true,
            Value(problem) if options.query.is_none() => options.query = Some(problem.string()?),
            Value(case) if options.name.is_none() => options.name = Some(case.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if options.accepts && options.answer.is_some() {
        return Err(super::misuse("--expect and --accept exclude each other"));
    }
    Ok(options)
}

fn guessed_case(report: &Report, problem: &Problem, options: &Options) -> Result<Given> {
    let file = report.workspace.guessed_file(&problem.name);
    ensure!(
        file.exists(),
        "the last search of {} showed no guessed input, so nothing was stored",
        problem.name
    );
    Ok(Given { input: files::read_clean(&file)?, answer: options.answer.clone(), prefix: "case" })
}

fn read_case(report: &Report, problem: &Problem, options: &Options) -> Result<Given> {
    let input = report.read_input("Paste the input, then press Enter and Ctrl-D:")?;
    ensure!(
        !is_cut_short(problem, &input)?,
        "the input ends in `...`, as a test does that the judge shows only in part, so nothing was stored; if it is whole, save it as a file"
    );
    let answer = if problem.is_interactive()? {
        options.answer.clone()
    } else {
        expected_output(report, options)?
    };
    ensure!(
        !input.trim_ascii().is_empty() || answer.is_some(),
        "the input is empty, so nothing was stored; if the problem has none, pass --expect"
    );
    Ok(Given { input, answer, prefix: "case" })
}

/// Each is held to the signature before any is stored.
fn read_examples(report: &Report, signature: &Signature, options: &Options) -> Result<Vec<Given>> {
    let pasted =
        report.read_input("Paste the examples or one input, then press Enter and Ctrl-D:")?;
    let examples = statement::examples(str::from_utf8(&pasted).context("the text is not UTF-8")?);
    let is_for_one = options.name.is_some() || options.answer.is_some();
    ensure!(
        examples.len() == 1 || !is_for_one,
        "a name or --expect is for one case, and {} were pasted",
        examples.len()
    );

    let mut cases = Vec::new();
    for (number, example) in (1..).zip(&examples) {
        let place = || format!("in example {number}");
        let input = signature.read_input(example.input.as_bytes()).with_context(place)?;
        let (answer, prefix) = match &example.output {
            Some(output) if options.answer.is_none() => {
                (Some(output.clone().into_bytes()), "sample")
            }
            _ if examples.len() == 1 => (expected_output(report, options)?, "case"),
            _ => (None, "case"),
        };
        let answer = answer
            .map(|answer| signature.read_answer(&answer, &input))
            .transpose()
            .with_context(place)?;
        cases.push(Given { input, answer, prefix });
    }
    Ok(cases)
}

/// On a terminal it is asked for, unless an option has settled it.
fn expected_output(report: &Report, options: &Options) -> Result<Option<Vec<u8>>> {
    if options.answer.is_some() || options.accepts || !report.is_input_typed() {
        return Ok(options.answer.clone());
    }
    let pasted = report.read_input(
        "Paste the expected output, then press Enter and Ctrl-D (just Ctrl-D if unknown):",
    )?;
    Ok((!pasted.trim_ascii().is_empty()).then_some(pasted))
}

fn own_answer(session: &Session, problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let built = session.builder.solution_or_advice(problem, Profile::checked(problem));
    let program = built.map_err(anyhow::Error::from).context("the solution does not compile")?;
    let solution = program.executable(problem.limits(), problem.files());
    let finished = solution.run(session.builder.pool, input, Start::Ordinary)?;
    let ending = finished.ending().to_string();
    ensure!(finished.exit.is_clean(), "the solution failed: {ending:.1000}");
    ensure!(!finished.lacks_output_file, "the solution failed: {}", lacking_output(problem));
    session.report.note("the expected output is the solution's own, so it proves nothing yet");
    Ok(text::into_clean(finished.stdout))
}

/// Codeforces shows only the start of a long test, and then three dots. A grid may end so too.
fn is_cut_short(problem: &Problem, input: &[u8]) -> Result<bool> {
    let Some(start) = input.trim_ascii_end().strip_suffix(b"...") else { return Ok(false) };
    let samples = cases::samples(&Cases::find(problem)?.cases, None);
    let stored: Vec<_> = samples.into_iter().map(|sample| sample.content).collect();
    if !stored.is_empty()
        && let Some(block) = draft(problem, &stored)
    {
        let last_line = text::line_start(start, start.len());
        return Ok(block.mismatch(input).is_some_and(|mismatch| mismatch.offset >= last_line));
    }
    Ok(!start.contains(&b'.') && !start.contains(&b'#'))
}

/// Returns the name of the case to run.
fn save(report: &Report, problem: &Problem, name: Option<&str>, given: &Given) -> Result<String> {
    let answer = given.answer.as_deref();
    let store = Store::of(problem)?;
    if let Some((stored, case)) = store.with_same_input(&given.input, answer) {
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
    let name = name.map_or_else(|| store.free_name(given.prefix), String::from);
    ensure!(store.case(&name).is_none(), name_taken(&name));
    let files: Vec<_> =
        store.save(&name, &given.input, answer)?.iter().map(|file| shown(file)).collect();
    report.line(&format!("saved {}", files.join(" and ")));
    Ok(name)
}

fn name_taken(name: &str) -> String {
    format!("the case {name} already exists; give another name, or none")
}
