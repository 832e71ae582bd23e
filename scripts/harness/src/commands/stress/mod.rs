//! `scripts/stress.sh`

mod outcome;

use super::session::Session;
use crate::base::Status;
use crate::base::console::{Console, Style};
use crate::base::paths::shown;
use crate::base::units::count;
use crate::build::Profile;
use crate::cases::block::InputBlock;
use crate::cases::{Cases, store};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Workspace;
use crate::report;
use crate::verdict::stress::{Equipment, GENERATOR_SIZES, Hunt};
use crate::verdict::tally::status_of;
use anyhow::{Result, ensure};
use lexopt::prelude::*;
use std::path::PathBuf;
use std::time::Duration;

pub const HELP: &str = "\
usage: scripts/stress.sh [PROBLEM] [--seed N] [--seconds N] [--size N]

Runs the solution on random inputs, and saves a small failing one as a case.

The inputs come from the input block in the solution's header, or from
testcases/<problem>/gen.*, called as `gen SEED SIZE`. The answers come from
brute.* beside it, or a checker judges. With neither, only crashes and broken
limits are found. A helper is a .rs, .py or .cpp file.

  PROBLEM      as for check.sh (default: the solution saved last)
  --seed N     the first seed; later ones count up (default: random)
  --seconds N  how long to search (default: 10)
  --size N     use this SIZE only

Exit status: 0 nothing failed, 1 the solution failed, 2 a helper or the call did.
More: docs/stress.md";

const MAX_SIZE: u64 = 1_000_000_000_000_000_000;

struct Options {
    seed: u64,
    seconds: f64,
    size: Option<u64>,
}

pub fn run(mut parser: lexopt::Parser, workspace: &Workspace, console: &Console) -> Result<Status> {
    // The default seed leaves room to count up inside a C++ `int`.
    let (mut query, mut options) =
        (None, Options { seed: fastrand::u64(1..1_000_000_000), seconds: 10.0, size: None });
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => options.seed = super::number(&mut parser, "--seed", 0..=u64::MAX)?,
            Long("seconds") => {
                options.seconds = super::number(&mut parser, "--seconds", 0.1..=86_400.0)?
            }
            Long("size") => {
                options.size = Some(super::number(&mut parser, "--size", 1..=MAX_SIZE)?)
            }
            Value(problem) if query.is_none() => query = Some(problem.string()?),
            _ => return Err(argument.unexpected().into()),
        }
    }
    let problem = super::select_or_saved_last(workspace, console, query)?;
    let generator = Role::Generator.find_written(workspace, &problem)?;
    let brute = Role::BruteForce.find_written(workspace, &problem)?;
    if generator.is_none() && problem.header.input_block.is_none() {
        console.line("there is nothing to draw inputs from: add an input block to the header (docs/input-block.md), or a generator");
        offer_starter(
            workspace,
            console,
            &problem,
            Role::Generator,
            "print one random input for SEED and SIZE",
        )?;
        if brute.is_none() {
            offer_brute(workspace, console, &problem)?;
        }
        console.next(&report::command(workspace, "stress", &[], &[&problem.name]));
        return Ok(Status::Broken);
    }
    ensure!(
        generator.is_none() || brute.is_none() || options.size <= Some(GENERATOR_SIZES),
        "with both gen and brute, --size takes a number from 1 to {GENERATOR_SIZES}"
    );
    Session::run(workspace, console, None, |session| {
        stress(session, &problem, [generator, brute], &options)
    })
}

fn stress(
    session: &Session,
    problem: &Problem,
    helpers: [Option<PathBuf>; 2],
    options: &Options,
) -> Result<Status> {
    let (workspace, console, builder) = (session.workspace, session.console, session.builder);
    let block = InputBlock::load(problem)?;
    if let Some(block) = &block {
        block.ensure_one_fits(&Cases::find(problem)?.cases)?;
    }
    let contender = match session.build(problem, Profile::checked(problem)) {
        Ok(contender) => contender,
        Err(cause) => {
            session.report.setback(&problem.name, &cause);
            return Ok(status_of(&cause));
        }
    };
    let helpers = builder.pool.map(&helpers, |source| {
        source.as_ref().map(|source| builder.helper(problem, source)).transpose()
    })?;
    let (generator, brute) = (helpers[0].as_ref(), helpers[1].as_ref());
    let can_judge = brute.is_some() || contender.grader.judges_alone();
    let on_progress = |text: &str| console.progress(text);
    let hunt = Hunt::new(
        Equipment { grader: &contender.grader, generator, block: block.as_ref(), brute },
        &on_progress,
    );

    let cores = count(builder.pool.jobs, "core");
    console.line(&format!(
        "stressing {} for {} s on {cores}, from seed {}",
        problem.name, options.seconds, options.seed
    ));
    if !can_judge {
        console
            .note("with no brute force and no checker, this finds only crashes and broken limits");
    }
    problem.header.warnings.iter().for_each(|warning| console.warning(warning));
    let finding =
        match hunt.run(options.seed, options.size, Duration::from_secs_f64(options.seconds)) {
            Ok(finding) => finding,
            Err(error) => return outcome::blame(session, problem, &error.downcast()?),
        };
    let tried = count(hunt.distinct_inputs(), "distinct input");
    if let Some((generator, fault)) = generator.zip(hunt.seed_fault(options.seed)) {
        console.warning(&format!("{} ignores its seed: {fault}", shown(&generator.source)));
    }
    if let Some(mut finding) = finding {
        session.trace(problem, &contender, &mut [&mut finding.outcome])?;
        console.line(&format!("found a failure among {tried}"));
        return outcome::found(session, problem, finding, can_judge);
    }

    let why = if hunt.was_held_back() { ", where the brute force gets slow" } else { "" };
    let extent = format!(" up to size {}{why}: tried {tried}", hunt.largest_size());
    if can_judge {
        console.styled(Style::Good, "no failure", &extent);
        console.next(&report::command(workspace, "copy", &[], &[&problem.name]));
    } else {
        console.styled(Style::Caution, "no crash and no broken limit", &extent);
        console.note("answers were not compared, since there is no brute force and no checker");
        offer_brute(workspace, console, problem)?;
        console.next(&report::command(workspace, "stress", &[], &[&problem.name]));
    }
    Ok(Status::Passed)
}

fn offer_brute(workspace: &Workspace, console: &Console, problem: &Problem) -> Result<()> {
    offer_starter(
        workspace,
        console,
        problem,
        Role::BruteForce,
        "solve the problem in the obvious, slow way",
    )
}

fn offer_starter(
    workspace: &Workspace,
    console: &Console,
    problem: &Problem,
    role: Role,
    task: &str,
) -> Result<()> {
    let state = match role.find(problem)? {
        Some(file) => format!("{} is still the starter", shown(&file)),
        None => format!(
            "wrote the starter {}",
            shown(&store::create_starter(workspace, problem, role)?)
        ),
    };
    console.line(&format!("{state}; fill it in to {task}"));
    Ok(())
}
