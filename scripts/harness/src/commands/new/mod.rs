//! `scripts/new.sh`

mod companion;
mod draft;
mod listen;
mod server;

use crate::base::Status;
use crate::base::console::Console;
use crate::base::paths::shown;
use crate::problem::url::Url;
use crate::problem::workspace::Workspace;
use crate::problem::{judges, pages};
use crate::report;
use anyhow::{Result, bail};
use draft::Draft;
use lexopt::prelude::*;

pub const HELP: &str = "\
usage: scripts/new.sh (URL | NAME | --listen [--port N]) [--interactive]

Creates src/bin/<name>.rs from scripts/templates, and testcases/<name>/.
Nothing is downloaded, and nothing is overwritten.

  URL       gives the judge and the name: https://www.acmicpc.net/problem/1000
            becomes boj_1000
  NAME      a name of your own; a prefix such as boj_ or atcoder_ gives the judge
  --listen  wait for one problem or contest from the Competitive Companion
            browser extension, with its limits and samples
  --port N  listen there, not on the first free one of the extension's ports
  --interactive  start from a solution that flushes, with a starter interactor

More: docs/new-problems.md";

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    let (mut subject, mut listens, mut port, mut is_interactive) = (None, false, None, false);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("listen") => listens = true,
            Long("interactive") => is_interactive = true,
            Long("port") => port = Some(super::number(&mut parser, "--port", 0..=u16::MAX)?),
            Value(text) if subject.is_none() => subject = Some(text.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let draft = match (subject, listens, port) {
        (None, true, _) => return listen::run(workspace, console, port, is_interactive),
        (Some(subject), false, None) => Draft { is_interactive, ..draft(subject.trim())? },
        _ => {
            return Err(super::misuse("give a URL, a name or --listen; --port goes with --listen"));
        }
    };
    if let Some(existing) = draft.existing(workspace, &[])? {
        bail!(
            "{} already exists; check it with {}",
            shown(&existing.source),
            report::command(workspace, "check", &[], &[&existing.name])
        );
    }
    let solution = draft.create(workspace)?;
    console.line(&format!(
        "created {} and {}/",
        shown(&solution.source),
        shown(&solution.testcases)
    ));
    let judge = draft.judge();
    if !judge.offers_rust {
        console.note(&format!(
            "{} offers no Rust, so the solution cannot be submitted there",
            judge.title
        ));
    }
    if is_interactive {
        console.line(&draft::interactor_advice(&solution));
    }
    console.line("write the solution, put the problem's limits in its header, and add a sample");
    console.next(&report::command(workspace, "add", &[], &[&solution.name]));
    Ok(Status::Passed)
}

fn draft(subject: &str) -> Result<Draft> {
    let has_scheme = subject.contains("://");
    let Some(url) = Url::parse(subject).filter(|url| has_scheme || judges::by_url(url).is_some())
    else {
        if has_scheme {
            bail!("`{subject}` is not a web address");
        }
        return Ok(Draft {
            name: subject.strip_suffix(".rs").unwrap_or(subject).into(),
            ..Draft::default()
        });
    };
    let name = match (pages::problem_name(&url), judges::by_url(&url)) {
        (Some(name), _) => name,
        (None, Some(judge)) => bail!(
            "that is not a problem's page on {}; give one, or a name such as {}_123",
            judge.title,
            judge.name
        ),
        (None, None) => pages::fallback_name(
            &url,
            &format!(
                "{} {} {}",
                url.path.last().map_or("", String::as_str),
                url.query,
                url.fragment
            ),
        ),
    };
    let address = if has_scheme { subject.into() } else { format!("https://{subject}") };
    Ok(Draft { name, url: Some(address), ..Draft::default() })
}
