//! Makes the text for a judge and compiles it as the judge would.

use crate::base::paths::shown;
use crate::base::text;
use crate::build::cargo::Cargo;
use crate::build::{self, CompileError, Profile, Unit};
use crate::commands::session::Session;
use crate::problem::Problem;
use crate::process::Invocation;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

const INLINABLE: [&str; 2] = ["itertools", "proconio"];
/// Tells the inliner to leave out nothing that it has doubts about.
const KEEP_ALL: &str = "*";

pub struct Submission {
    pub text: String,
    pub inlined: Option<Inlined>,
}

pub struct Inlined {
    pub crates: Vec<String>,
    /// The bytes that each thing the solution uses adds, most first.
    pub costs: Vec<(usize, String)>,
    pub time: Duration,
}

/// The text, with nothing at hand that the judge lacks.
pub fn unit<'a>(session: &Session, problem: &'a Problem, text: &'a str) -> Unit<'a> {
    let mut unit = session.builder.solution(&problem.source, Profile::as_judge(problem));
    unit.dependencies.retain(|it| problem.judge.crates.contains(&&*it.name));
    Unit { text: Some(text.as_bytes()), ..unit }
}

pub fn make(session: &Session, problem: &Problem) -> Result<Submission> {
    let (builder, judge) = (session.builder, problem.judge);
    let bytes = build::readable_copy(&problem.source)?
        .map_or_else(|| text::read_raw(&problem.source), Ok)?;
    let source = String::from_utf8(bytes)
        .ok()
        .with_context(|| format!("{} is not UTF-8; save it as UTF-8", shown(&problem.source)))?;
    // With every crate at hand, the compiler tells which ones the file really uses.
    let local =
        builder.build(&builder.solution(&problem.source, Profile::as_judge(problem)))?.sources;
    if let Some(file) = local.includes.first() {
        bail!(
            "the solution includes {}, but a judge takes one file; nothing was copied",
            shown(file)
        );
    }
    let missing = judge.lacks(&local.crates);
    if let Some(other) = missing.iter().find(|name| !INLINABLE.contains(name)) {
        bail!(
            "the crate `{other}` is not known to be on {}, and only {} can be inlined; nothing was copied",
            judge.title,
            INLINABLE.join(" and ")
        );
    }
    if missing.is_empty() {
        builder.build(&unit(session, problem, &source))?;
        return Ok(Submission { text: source, inlined: None });
    }

    let inliner =
        Cargo { workspace: session.workspace, pool: builder.pool }.build_tool("bundle")?;
    // The inliner has no types, so it guesses that `.get` or `.chunks` is std's. When the compiler
    // then misses a name, the next round keeps it.
    let mut keep = BTreeSet::new();
    loop {
        let (text, inlined) = inline(session, &inliner, &source, &missing, &keep)?;
        let failure = match builder.build(&unit(session, problem, &text)) {
            Ok(_) => return Ok(Submission { text, inlined: Some(inlined) }),
            Err(cause) => cause.downcast::<CompileError>()?,
        };
        let known = keep.len();
        keep.extend(failure.errors.iter().flat_map(|error| quoted_names(error)));
        if keep.len() == known && !keep.insert(KEEP_ALL.into()) {
            return Err(failure.into());
        }
    }
}

fn inline(
    session: &Session,
    inliner: &Path,
    source: &str,
    crates: &[&str],
    keep: &BTreeSet<String>,
) -> Result<(String, Inlined)> {
    let mut runner = session.builder.pool.runner()?;
    let mut call = Invocation::new(inliner).arg(runner.write("solution.rs", source.as_bytes())?);
    for library in &session.builder.crates.all {
        let features: Vec<_> =
            library.cfgs.iter().filter_map(|cfg| cfg.split('"').nth(1)).collect();
        call = call.args(["--package", &library.name]).arg(&library.folder).arg(features.join(","));
    }
    call = call
        .args(crates.iter().flat_map(|name| ["--inline", name]))
        .args(keep.iter().flat_map(|name| ["--keep", name]));

    let started = Instant::now();
    let result = runner.run_tool(call, &session.workspace.root, &[])?;
    ensure!(result.succeeded, "cannot inline the crates: {}", result.stderr.trim_end());
    let costs = result
        .stderr
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter_map(|(bytes, name)| Some((bytes.parse().ok()?, name.into())));
    let inlined = Inlined {
        crates: crates.iter().map(|&name| name.into()).collect(),
        costs: costs.collect(),
        time: started.elapsed(),
    };
    Ok((result.stdout, inlined))
}

/// The names in backticks on an error's first line: "no method named `chunks` found for…".
fn quoted_names(error: &str) -> impl Iterator<Item = String> {
    let quoted = error.lines().next().unwrap_or_default().split('`').skip(1).step_by(2);
    quoted.filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_')).map(String::from)
}
