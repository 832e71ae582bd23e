//! Makes the text for a judge and compiles it as the judge would.

use crate::build::{self, Mode, Program, libraries};
use crate::pipeline::Pipeline;
use crate::problem::Problem;
use crate::process::{Invocation, Runner};
use crate::report::shown;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

const INLINABLE: [&str; 2] = ["itertools", "proconio"];
/// Tells the inliner to leave out nothing that it has doubts about.
const KEEP_ALL: &str = "*";

pub struct Submission {
    pub text: String,
    pub program: Program,
    pub inlined: Option<Inlined>,
}

pub struct Inlined {
    pub crates: Vec<String>,
    /// The bytes that each thing the solution uses adds, most first.
    pub costs: Vec<(usize, String)>,
    pub time: Duration,
}

/// The submission, or the compiler's errors.
pub fn make(
    pipeline: &Pipeline,
    runner: &mut Runner,
    problem: &Problem,
) -> Result<Result<Submission, Vec<String>>> {
    let (builder, judge) = (&pipeline.builder, problem.judge);
    let bytes = build::readable_copy(&problem.source)?
        .map_or_else(|| text::read_raw(&problem.source), Ok)?;
    let source = String::from_utf8(bytes)
        .ok()
        .with_context(|| format!("{} is not UTF-8; save it as UTF-8", shown(&problem.source)))?;
    // With every crate at hand, the compiler tells which ones the file really uses.
    let local = match builder.solution(runner, &problem.source, Mode::AsJudge(judge))? {
        Ok(program) => program,
        Err(errors) => return Ok(Err(errors)),
    };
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
        let built = builder.submission(runner, &problem.source, &source, judge)?;
        return Ok(built.map(|program| Submission { text: source, program, inlined: None }));
    }

    let inliner = libraries::build_tool(pipeline.workspace, pipeline.console, runner, "bundle")?;
    // The inliner has no types, so it guesses that `.get` or `.chunks` is std's. When the compiler
    // then misses a name, the next round keeps it.
    let mut keep = BTreeSet::new();
    loop {
        let (text, inlined) = inline(pipeline, runner, &inliner, &source, &missing, &keep)?;
        let errors = match builder.submission(runner, &problem.source, &text, judge)? {
            Ok(program) => return Ok(Ok(Submission { text, program, inlined: Some(inlined) })),
            Err(errors) => errors,
        };
        let known = keep.len();
        keep.extend(errors.iter().flat_map(|error| quoted_names(error)));
        if keep.len() == known && !keep.insert(KEEP_ALL.into()) {
            return Ok(Err(errors));
        }
    }
}

fn inline(
    pipeline: &Pipeline,
    runner: &mut Runner,
    inliner: &Path,
    source: &str,
    crates: &[&str],
    keep: &BTreeSet<String>,
) -> Result<(String, Inlined)> {
    let file = runner.file("solution.rs");
    std::fs::write(&file, source)?;
    let mut call = Invocation::new(inliner).arg(file);
    for library in &pipeline.builder.libraries.all {
        call = call
            .args(["--package", &library.name])
            .arg(&library.package)
            .arg(library.features.join(","));
    }
    call = call
        .args(crates.iter().flat_map(|name| ["--inline", name]))
        .args(keep.iter().flat_map(|name| ["--keep", name]));

    let started = Instant::now();
    let result = runner.run_tool(call, &pipeline.workspace.root)?;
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
