//! `scripts/stress.sh`

use super::session::{Judged, Request, Session};
use crate::base::Status;
use crate::cases::remembered;
use crate::cases::store::Store;
use crate::intake::starter;
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::report::Report;
use crate::verdict::findings::Standing;
use crate::verdict::search::{Budget, Doubt, Evidence, Failure, GENERATOR_SIZES, Origin};
use crate::verdict::standings;
use anyhow::{Result, ensure};
use lexopt::prelude::*;
use std::time::Duration;

pub const HELP: &str = "\
usage: scripts/stress.sh [PROBLEM] [--seed N] [--seconds N] [--size N]

Searches longer than check.sh does, and saves a small failing input as a case.

The inputs come from the input block in the solution's header, and from
testcases/<problem>/gen.*, called as `gen SEED SIZE`. The answers come from
brute.* beside it, or a checker judges. With neither, only crashes and broken
limits are found. A helper is a .rs, .py or .cpp file.

  PROBLEM      as for check.sh (default: the solution saved last)
  --seed N     the first seed; later ones count up (default: random)
  --seconds N  how long to search (default: 10)
  --size N     use this SIZE only

Exit status: 0 nothing failed, 1 the solution failed, 2 a helper or the call did.
More: docs/search.md";

const MAX_SIZE: u64 = 1_000_000_000_000_000_000;
/// It leaves room to count up inside a C++ `int`.
const MAX_RANDOM_SEED: u64 = 1_000_000_000;

pub fn run(mut parser: lexopt::Parser, report: &Report) -> Result<Status> {
    let mut query = None;
    let mut seed = fastrand::u64(1..MAX_RANDOM_SEED);
    let mut seconds = 10.0;
    let mut size = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => seed = super::number(&mut parser, "--seed", 0..=u64::MAX)?,
            Long("seconds") => seconds = super::number(&mut parser, "--seconds", 0.1..=86_400.0)?,
            Long("size") => size = Some(super::number(&mut parser, "--size", 1..=MAX_SIZE)?),
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let problem = super::select(report, query)?;
    let has_generator = Role::Generator.find_written(report.workspace, &problem)?.is_some();
    let has_brute = Role::BruteForce.find_written(report.workspace, &problem)?.is_some();
    if !has_generator && problem.header.input_block.is_none() {
        report.nothing_to_draw_from(&problem);
        offer_starter(report, &problem, Role::Generator)?;
        if !has_brute {
            offer_starter(report, &problem, Role::BruteForce)?;
        }
        report.next("stress", &[], &problem.name);
        return Ok(Status::Broken);
    }
    ensure!(
        !has_generator || !has_brute || size <= Some(GENERATOR_SIZES),
        "with both gen and brute, --size takes a number from 1 to {GENERATOR_SIZES}"
    );
    let budget = Budget::stress(Duration::from_secs_f64(seconds), seed, size);
    Session::run(report, None, |session| {
        let request = Request { budget: Some(budget), ..Request::default() };
        let mut judged = session.prepare(&problem, &request);
        if let Some(setback) = &judged.findings.setback {
            report.setback(&problem.name, setback);
            return Ok(setback.status());
        }
        report.stress_begins(
            &problem,
            budget,
            session.builder.pool.jobs,
            has_brute || has_referee(&judged),
        );
        let evidence = session.search(&mut judged, &request, budget)?;
        conclude(report, &problem, evidence, budget, has_generator)
    })
}

fn conclude(
    report: &Report,
    problem: &Problem,
    mut evidence: Evidence,
    budget: Budget,
    has_generator: bool,
) -> Result<Status> {
    // With a generator, `--size` asks for its inputs and not for the block's.
    let replay = |origin: &Origin| match origin {
        Origin::Generated(draw) => (draw.seed, Some(draw.size)),
        Origin::Drawn(draw) if !has_generator => (draw.seed, Some(draw.size)),
        _ => (budget.seed, budget.size),
    };
    if let Some(fault) = &evidence.fault {
        let (seed, size) = replay(&fault.origin);
        report.blame(problem, fault, seed, size);
        return Ok(Status::Broken);
    }
    if let Some(failure) = evidence.failure.take() {
        let (seed, size) = replay(&failure.origin);
        let is_replayable = failure.origin != Origin::Remembered;
        keep_and_show(report, problem, &evidence, failure)?;
        if is_replayable {
            report.reproduce(problem, seed, size);
        }
        report.next("check", &[], &problem.name);
        return Ok(Status::Failed);
    }

    let brute_file = Role::BruteForce.find(problem)?;
    evidence.doubts.retain(
        |doubt| !matches!(doubt, Doubt::Starter(file) if Some(file) == brute_file.as_ref()),
    );
    report.stress_is_clean(problem, &evidence);
    if evidence.tried == 0 {
        return Ok(Status::Broken);
    } else if evidence.judge.is_none() {
        offer_starter(report, problem, Role::BruteForce)?;
        report.next("stress", &[], &problem.name);
    } else if evidence.weakness.is_none() {
        report.next("copy", &[], &problem.name);
    }
    Ok(Status::Passed)
}

/// A failure becomes a case if something can judge it from now on. Otherwise it stays remembered.
fn keep_and_show(
    report: &Report,
    problem: &Problem,
    evidence: &Evidence,
    failure: Failure,
) -> Result<()> {
    standings::record(report.workspace, problem, Standing::Judged(failure.outcome.verdict));
    let mut saved = None;
    if failure.can_be_a_case(evidence) {
        let content = &failure.outcome.content;
        let store = Store::open(&problem.testcases)?;
        saved = Some(store.save_once("stress", &content.input, content.expected.as_deref())?);
        failure.file.iter().for_each(|file| remembered::forget(file));
    }
    report.stress_found(problem, evidence, failure, saved);
    Ok(())
}

fn has_referee(judged: &Judged) -> bool {
    judged
        .solution
        .as_ref()
        .is_some_and(|it| it.grader.checker.is_some() || it.grader.interactor.is_some())
}

fn offer_starter(report: &Report, problem: &Problem, role: Role) -> Result<()> {
    match role.find(problem)? {
        Some(file) => report.starter(role, &file, false),
        None => report.starter(role, &starter::create(report.workspace, problem, role)?, true),
    }
    Ok(())
}
