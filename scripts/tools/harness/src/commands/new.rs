//! `scripts/new.sh`

use super::Environment;
use super::session::Listener;
use crate::base::{Status, shown};
use crate::create::{Catalogue, NewProblem, import};
use crate::draft::{self, template};
use crate::problem::{Problem, Role};
use crate::process::Script;
use crate::report::{self, Report};
use anyhow::{Result, bail};
use lexopt::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub const HELP: &str = "\
usage: scripts/new.sh (URL | NAME | --listen | --import DIR | [PROBLEM] --block | [PROBLEM] --brute)

Creates src/bin/<name>.rs from scripts/templates, and testcases/<name>/.
Nothing is downloaded, and nothing is overwritten.

  URL            gives the judge and the name: https://www.acmicpc.net/problem/1000
                 becomes boj_1000
  NAME           a name of your own; a prefix such as boj_ or atcoder_ gives the judge
  --interactive  start from a solution that flushes, with a template interactor
  --listen       wait for one problem or contest from the Competitive Companion
                 browser extension, with its limits and samples
  --port N       listen there, not on the first free one of the extension's ports
  --import DIR   take every problem under a cargo-compete or cph folder

For a PROBLEM that exists (default: the solution saved last):
  --block        draft its input block from its input! calls and its cases
  --brute, --checker, --gen, --valid
                 write the template of that helper

More: docs/new-problems.md";

/// How long the rest of a contest may take to arrive.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn run(mut parser: lexopt::Parser, environment: Environment) -> Result<Status> {
    let mut subject = None;
    let mut archive: Option<PathBuf> = None;
    let mut port = None;
    let mut is_interactive = false;
    let mut listens = false;
    let mut drafts_block = false;
    let mut templates = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("listen") => listens = true,
            Long("interactive") => is_interactive = true,
            Long("port") => port = Some(super::number(&mut parser, "--port", 0..=u16::MAX)?),
            Long("import") => archive = Some(parser.value()?.into()),
            Long("block") => drafts_block = true,
            Long("brute") => templates.push(Role::BruteForce),
            Long("checker") => templates.push(Role::Checker),
            Long("gen") => templates.push(Role::Generator),
            Long("valid") => templates.push(Role::Validator),
            Value(text) if subject.is_none() => subject = Some(text.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let Environment { report, interrupt, .. } = environment;
    interrupt.defer();
    let extends = drafts_block || !templates.is_empty();
    match (subject, listens, port, archive) {
        (query, false, None, None) if extends && !is_interactive => {
            extend(report, &super::select(report, query)?, drafts_block, &templates)
        }
        (Some(subject), false, None, None) if !extends => {
            create(report, subject.trim(), is_interactive)
        }
        (None, true, _, None) if !extends => listen(environment, port, is_interactive),
        (None, false, None, Some(folder)) if !extends && !is_interactive => {
            import(environment, &folder)
        }
        _ => Err(super::misuse(
            "give a URL, a name or --listen, or one of the others alone; --port goes with --listen",
        )),
    }
}

fn create(report: &Report, subject: &str, is_interactive: bool) -> Result<Status> {
    let problem = NewProblem { is_interactive, ..NewProblem::named(subject)? };
    let mut catalogue = Catalogue::read(report.workspace)?;
    if let Some(existing) = catalogue.claim(&problem) {
        let check = report.command(Script::Check, &[], &[&existing.name]);
        bail!("{} already exists; check it with {check}", shown(&existing.source));
    }
    catalogue.check_name(&problem.name)?;
    let solution = problem.create(report.workspace)?;
    report::show_created(report, &solution, &problem);
    report.next_script(Script::Add, &solution.name);
    Ok(Status::Passed)
}

fn extend(
    report: &Report,
    problem: &Problem,
    drafts_block: bool,
    templates: &[Role],
) -> Result<Status> {
    problem.ensure_well_formed()?;
    for &role in templates {
        report::show_template_written(
            report,
            role,
            &template::create(report.workspace, problem, role)?,
        );
    }
    if drafts_block {
        report::show_drafted(report, problem, &draft::add_draft(problem)?);
    } else {
        report.next_script(Script::Check, &problem.name);
    }
    Ok(Status::Passed)
}

fn import(environment: Environment, folder: &Path) -> Result<Status> {
    let Environment { report, interrupt, .. } = environment;
    let on_progress = |done| report.progress(&format!("importing, {done} problems so far"));
    let summary = import::import(report.workspace, folder, interrupt, &on_progress)?;
    report::show_imported(report, &summary);
    Ok(Status::Passed)
}

/// Takes one problem or one contest.
fn listen(environment: Environment, port: Option<u16>, is_interactive: bool) -> Result<Status> {
    let Environment { report, interrupt, .. } = environment;
    let mut listener = Listener::start(report, port, is_interactive)?;
    let port = listener.server.port;
    report.line(&format!(
        "listening on 127.0.0.1:{port}; press Competitive Companion's + on a problem or a contest"
    ));
    let mut last_arrival: Option<Instant> = None;
    let mut status = Status::Passed;
    while !listener.inbox.has_a_whole_batch() {
        if last_arrival.is_some_and(|time| time.elapsed() > PATIENCE) {
            report.warning(
                "the rest of the contest never came; listen again to fetch what is missing",
            );
            status = Status::Broken;
            break;
        }
        interrupt.wakeup.wait_for(listener.server.fd(), Some(Duration::from_secs(1)));
        interrupt.fail_if_pending()?;
        for solution in listener.receive() {
            if solution.is_none() {
                status = Status::Broken;
            }
            last_arrival = Some(Instant::now());
        }
    }
    if let Some(first) = listener.inbox.batches.iter().find_map(|batch| batch.solutions.first()) {
        report.next_script(Script::Check, &first.name);
    }
    Ok(status)
}
