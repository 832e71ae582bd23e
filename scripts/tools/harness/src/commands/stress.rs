//! `scripts/stress.sh`

use super::Environment;
use super::session::{Check, Request, Session};
use crate::base::{Status, Style, count, shown};
use crate::cases::{Store, StoredAnswer};
use crate::findings::{ProblemStatus, last_status};
use crate::problem::{Problem, Role};
use crate::process::Script;
use crate::report::{self, Layout, Report};
use crate::search::{Budget, End, GENERATOR_SIZES, Origin, Record};
use crate::verdict::reruns::Reruns;
use crate::verdict::{CaseResult, Run, Verdict};
use anyhow::{Result, anyhow, ensure};
use lexopt::prelude::*;
use std::time::Duration;

pub const HELP: &str = "\
usage: scripts/stress.sh [PROBLEM] [--seed N] [--seconds N] [--size N]

Searches longer than check.sh does, and saves a small failing input as a case.

The inputs come from the input block in the solution's header, and from
testcases/<problem>/gen.*, called as `gen SEED SIZE`. The answers come from
brute.* beside it, or a checker judges. With neither, only crashes and broken
limits are found. With a brute force alone, inputs are guessed from the stored
cases. A helper is a .rs, .py or .cpp file.

  PROBLEM      as for check.sh (default: the solution saved last)
  --seed N     the first seed; later ones count up (default: random)
  --seconds N  how long to search (default: 10)
  --size N     use this SIZE only

Exit status: 0 nothing failed, 1 the solution failed (on a stored case too),
2 a helper or the call did.
More: docs/search.md";

const MAX_SIZE: u64 = 1_000_000_000_000_000_000;
/// A random seed stays below this, so that later seeds still fit in a C++ `int`.
const MAX_RANDOM_SEED: u64 = 1_000_000_000;

pub fn run(mut parser: lexopt::Parser, environment: Environment) -> Result<Status> {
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
    let problem = super::select(environment.report, query)?;
    let has_generator = Role::Generator.find(&problem)?.is_some();
    let has_brute = Role::BruteForce.find(&problem)?.is_some();
    ensure!(
        !has_generator || !has_brute || size <= Some(GENERATOR_SIZES),
        "with both gen and brute, --size takes a number from 1 to {GENERATOR_SIZES}"
    );
    let time = Duration::from_secs_f64(seconds);
    let budget = Budget { with_oracle: time, without_oracle: time, seed, size, ..Budget::STRESS };
    Session::run(environment, None, |session| stress(session, &problem, budget))
}

fn stress(session: &Session, problem: &Problem, budget: Budget) -> Result<Status> {
    let report = session.report;
    let request = Request { budget: Some(budget), reruns: Reruns::MANY, ..Request::default() };
    let mut check = Check::prepare(session, problem, request, None);
    if let Some(error) = &check.findings.error {
        report::show_problem_error(report, &problem.name, error);
        return Ok(error.status());
    }
    report::show_warnings(report, &check.findings);
    let has_limits = check.built.as_ref().is_some_and(|built| built.loaded.has_limits());
    if has_limits || Role::BruteForce.is_written(problem) {
        let seconds = budget.with_oracle.as_secs_f64();
        let cores = count(session.builder.pool.jobs, "core");
        report.line(&format!(
            "stressing {} for {seconds} s on {cores}, from seed {}",
            problem.name, budget.seed
        ));
        check.search()?;
    }
    let Some(record) = check.findings.record.take() else {
        return Err(error_of_no_inputs(report, problem));
    };
    let status = match &record.end {
        None => return conclude_clean(report, check, &record),
        Some(End::Failed(_)) => Status::Failed,
        Some(End::HelperBroke(_)) => Status::Broken,
    };
    check.with_layout(|layout| show_end(report, problem, record, budget, layout))?;
    Ok(status)
}

fn error_of_no_inputs(report: &Report, problem: &Problem) -> anyhow::Error {
    let (lack, flag) = if problem.is_a_class() {
        ("a class's calls can come only from a generator", "--gen")
    } else if Role::BruteForce.is_written(problem) {
        ("no inputs could be guessed from the stored cases; add an input block", "--block")
    } else if problem.header.input_block.is_some() {
        ("its input block still has a `?`; to guess the limits, a brute force is enough", "--brute")
    } else {
        ("it has no input block, generator or brute force; a brute force is enough", "--brute")
    };
    match Role::BruteForce.untouched_template(problem) {
        Some(template) if !problem.is_a_class() => anyhow!("{lack}: fill in {}", shown(&template)),
        _ => anyhow!("{lack}: {}", report.command(Script::New, &[flag], &[&problem.name])),
    }
}

/// A search that finds nothing does not excuse a stored case that fails.
fn conclude_clean(report: &Report, mut check: Check, record: &Record) -> Result<Status> {
    let problem = check.problem;
    check.with_layout(|layout| report::show_record(report, problem, record, layout));
    check.judge_cases()?;
    if let Some(error) = check.findings.error.take() {
        return Err(error.into());
    }
    let mut results = check.findings.suite.iter().flat_map(|suite| &suite.results);
    if let Some(failed) =
        results.find(|result| !matches!(result.verdict, Verdict::Accepted | Verdict::NotJudged))
    {
        let what = format!(" the search found nothing, but the stored case {} fails", failed.name);
        report.styled(Style::Bad, &format!("{}:", failed.verdict.word()), &what);
        report.next(&report.command(Script::Check, &[], &[&problem.name, &failed.name]));
        return Ok(check.findings.tally().status);
    }

    if record.counts.ran == 0 {
        report.styled(Style::Bad, "error:", " no input could be tried");
        return Ok(Status::Broken);
    } else if record.counts.agreed == 0 {
        report.styled(Style::Caution, "no crash and no broken limit", "");
    } else {
        report.styled(Style::Good, "no failure", "");
    }
    if let Some(command) = report::look_at_suspicion(report, problem, record) {
        report.next(&format!("look at the input in the warning: {command}"));
    } else if let Some(advice) = report::stronger_search(report, problem, Some(record)) {
        report.next(&advice);
    } else if record.coverage.weakness.is_none() {
        report.next_script(Script::Copy, &problem.name);
    }
    Ok(Status::Passed)
}

fn show_end(
    report: &Report,
    problem: &Problem,
    record: Record,
    budget: Budget,
    layout: Layout,
) -> Result<()> {
    let failure = match &record.end {
        Some(End::Failed(failure)) if record.guesses.is_none() => failure,
        Some(End::HelperBroke(fault)) => {
            report::show_record(report, problem, &record, layout);
            report.next(&command_to_replay(report, problem, &fault.origin, budget));
            return Ok(());
        }
        _ => {
            report::show_record(report, problem, &record, layout);
            return Ok(());
        }
    };
    let verdict = failure.run.verdict;
    let origin = failure.origin.clone();
    report.line(&format!("found a failure among {}", count(record.counts.ran, "distinct input")));
    if record.can_be_a_case(failure) {
        report::show_search_warnings(report, problem, &record, layout);
        if let Some(End::Failed(failure)) = record.end {
            save_and_show(report, problem, failure.run, layout)?;
        }
    } else {
        report::show_record(report, problem, &record, layout);
    }
    let stamp = last_status::stamp(report.workspace, &problem.text, &problem.testcases);
    last_status::record(report.workspace, &problem.name, &stamp, ProblemStatus::Judged(verdict));
    // Which worst cases are tried depends on the clock, so only the kept input repeats such a
    // failure.
    if !origin.is_at_the_limits() && !matches!(origin, Origin::Remembered | Origin::Probe) {
        let replay = command_to_replay(report, problem, &origin, budget);
        report.styled(Style::Bold, "reproduce:", &format!(" {replay}"));
    }
    report.next_script(Script::Check, &problem.name);
    Ok(())
}

fn command_to_replay(
    report: &Report,
    problem: &Problem,
    origin: &Origin,
    budget: Budget,
) -> String {
    // With a generator, `--size` asks for its inputs and not for the block's.
    let (seed, size) = match origin {
        Origin::Generated(call) => (call.seed, Some(call.size)),
        Origin::Random(call) if !Role::Generator.is_written(problem) => {
            (call.seed, Some(call.size))
        }
        _ => (budget.seed, budget.size),
    };
    let seed = seed.to_string();
    let size = size.map(|size| size.to_string());
    let mut flags = vec!["--seed", &seed];
    if let Some(size) = &size {
        flags.extend(["--size", size]);
    }
    report.command(Script::Stress, &flags, &[&problem.name])
}

/// Shows the run that failed and not a new one, which a flaky solution might pass.
fn save_and_show(report: &Report, problem: &Problem, run: Run, layout: Layout) -> Result<()> {
    let input = &run.content.input;
    let answer = run.content.expected.as_deref();
    let store = Store::of(problem)?;
    let name = if let Some((StoredAnswer::Agrees, case)) = store.with_same_input(input, answer) {
        report.line(&format!("it is already stored as {}", case.name));
        case.name.clone()
    } else {
        let name = store.free_name("stress");
        let files = store.save(&name, input, answer)?;
        let other_file = if answer.is_some() { " and .out" } else { "" };
        report.line(&format!("saved as {}{other_file}", shown(&files[0])));
        name
    };
    drop(store);
    report::show_failures(report, problem, &[CaseResult::new(&name, Ok(run))], layout);
    Ok(())
}
