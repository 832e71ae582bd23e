//! `scripts/stress.sh`

use super::session::{Candidate, Request, Session};
use crate::base::{Status, Style, count, shown};
use crate::cases::{Store, StoredAnswer};
use crate::findings::{ProblemStatus, last_status};
use crate::problem::{Problem, Role};
use crate::report::{Layout, Report};
use crate::search::{Budget, End, GENERATOR_SIZES, Origin, Record};
use crate::verdict::{CaseResult, Run};
use anyhow::{Result, bail, ensure};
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

Exit status: 0 nothing failed, 1 the solution failed, 2 a helper or the call did.
More: docs/search.md";

const MAX_SIZE: u64 = 1_000_000_000_000_000_000;
/// A random seed stays below this, so that later seeds still fit in a C++ `int`.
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
    let has_generator = Role::Generator.find(&problem)?.is_some();
    let has_brute = Role::BruteForce.find(&problem)?.is_some();
    ensure!(
        !has_generator || !has_brute || size <= Some(GENERATOR_SIZES),
        "with both gen and brute, --size takes a number from 1 to {GENERATOR_SIZES}"
    );
    let time = Duration::from_secs_f64(seconds);
    let budget = Budget { with_oracle: time, without_oracle: time, seed, size, ..Budget::STRESS };
    Session::run(report, None, |session| {
        let request = Request { budget: Some(budget), ..Request::default() };
        let mut candidate = Candidate::prepare(session, &problem, request, None);
        if let Some(error) = &candidate.findings.error {
            report.problem_error(&problem.name, error);
            return Ok(error.status());
        }
        report.warnings(&candidate.findings);
        if candidate.has_limits() || has_brute {
            let cores = count(session.builder.pool.jobs, "core");
            report.line(&format!(
                "stressing {} for {seconds} s on {cores}, from seed {seed}",
                problem.name
            ));
            candidate.search()?;
        }
        let Some(record) = candidate.findings.record else {
            let (lack, flag) = if has_brute {
                ("no inputs could be guessed from the stored cases; add an input block", "--block")
            } else {
                ("there are no limits to generate inputs by; a brute force is enough", "--brute")
            };
            if let Some(template) = Role::BruteForce.untouched_template(&problem) {
                bail!("{lack}: fill in {}", shown(&template));
            }
            bail!("{lack}: {}", report.command("new", &[flag], &[&problem.name]));
        };
        let status = match &record.end {
            None => Status::Passed,
            Some(End::Failed(_)) => Status::Failed,
            Some(End::HelperBroke(_)) => Status::Broken,
        };
        if status == Status::Passed {
            return conclude_clean(report, &problem, &record);
        }
        show_end(report, &problem, record, budget, has_generator)?;
        Ok(status)
    })
}

fn conclude_clean(report: &Report, problem: &Problem, record: &Record) -> Result<Status> {
    report.record(problem, record);
    if record.ran == 0 {
        report.styled(Style::Bad, "error:", " no input could be tried");
        return Ok(Status::Broken);
    } else if record.agreed == 0 {
        report.styled(Style::Caution, "no crash and no broken limit", "");
    } else {
        report.styled(Style::Good, "no failure", "");
    }
    if let Some(command) = report.look_at_suspicion(problem, record) {
        report.next(&format!("look at the input in the warning: {command}"));
    } else if let Some(advice) = report.stronger_search(problem, Some(record)) {
        report.next(&advice);
    } else if record.weakness.is_none() {
        report.next_script("copy", &problem.name);
    }
    Ok(Status::Passed)
}

fn show_end(
    report: &Report,
    problem: &Problem,
    record: Record,
    budget: Budget,
    has_generator: bool,
) -> Result<()> {
    let origin = match &record.end {
        Some(End::Failed(failure)) => Some(failure.origin.clone()),
        Some(End::HelperBroke(fault)) => Some(fault.origin.clone()),
        None => None,
    };
    // With a generator, `--size` asks for its inputs and not for the block's.
    let (seed, size) = match origin {
        Some(Origin::Generated(generate)) => (generate.seed, Some(generate.size)),
        Some(Origin::Random(generate)) if !has_generator => (generate.seed, Some(generate.size)),
        _ => (budget.seed, budget.size),
    };
    let (seed, size) = (seed.to_string(), size.map(|size| size.to_string()));
    let mut flags = vec!["--seed", &seed];
    flags.extend(size.iter().flat_map(|size| ["--size", size]));
    let replay = report.command("stress", &flags, &[&problem.name]);

    let Some(End::Failed(failure)) = &record.end else {
        report.record(problem, &record);
        report.next(&replay);
        return Ok(());
    };
    if record.is_guessed {
        report.record(problem, &record);
        return Ok(());
    }
    let verdict = failure.run.verdict;
    report.line(&format!("found a failure among {}", count(record.ran, "distinct input")));
    // A failure becomes a case if something can judge it from now on.
    if !record.can_be_a_case(failure) {
        report.record(problem, &record);
    } else {
        report.search_warnings(problem, &record);
        if let Some(End::Failed(failure)) = record.end {
            save_and_show(report, problem, failure.run)?;
        }
    }
    let stamp = last_status::stamp(report.workspace, &problem.text, &problem.testcases);
    last_status::record(report.workspace, &problem.name, &stamp, ProblemStatus::Judged(verdict));
    // Which worst cases are tried depends on the clock, so only the kept input repeats such a
    // failure.
    if !matches!(origin, Some(Origin::Remembered | Origin::Probe | Origin::Boundary(_))) {
        report.styled(Style::Bold, "reproduce:", &format!(" {replay}"));
    }
    report.next_script("check", &problem.name);
    Ok(())
}

/// Shows the run that failed and not a new one, which a flaky solution might pass.
fn save_and_show(report: &Report, problem: &Problem, run: Run) -> Result<()> {
    let (input, answer) = (&run.content.input, run.content.expected.as_deref());
    let store = Store::open(&problem.testcases)?;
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
    report.failures(problem, &[CaseResult::new(&name, Ok(run))], Layout::default());
    Ok(())
}
