//! Builds what a search needs, runs it, and finds the lines of what it found.

use super::Session;
use super::built::Built;
use super::loaded::Loaded;
use crate::base::{disk, files};
use crate::build::{self, Fallible, Helper};
use crate::cases::{self, Content, Remembered, Sample};
use crate::draft::guessed;
use crate::findings::passed_search::{self, Entry, PassedSearch};
use crate::findings::{Findings, last_status};
use crate::problem::{Problem, Role};
use crate::process::both;
use crate::report::summary;
use crate::search::{Blocks, Budget, Cause, End, Processes, Record, Search, Subject};
use crate::verdict::clues;
use std::path::PathBuf;

/// The helpers that a search runs itself. The grader runs a checker and an interactor.
struct Helpers {
    built: Vec<(Role, Helper)>,
    /// With no time to search, only a remembered failure is worth comparing answers for.
    compares_answers: bool,
}

/// `stamp` tells whether a file is saved meanwhile.
pub fn search(
    built: &mut Built,
    budget: Budget,
    stamp: &str,
    findings: &mut Findings,
) -> Fallible<()> {
    let Loaded { session, problem, request, .. } = built.loaded;
    let samples = cases::samples(
        &built.loaded.cases,
        built.loaded.block.as_ref().map(|stated| &stated.block),
    );
    let Some(mut blocks) = take_blocks(&mut built.loaded, &samples, &budget)? else {
        return Ok(());
    };
    let (optimised, helpers) =
        both(|| built.optimise(), || Helpers::build(session, problem, &budget));
    let helpers = optimised.and(helpers)?;

    let entry = entry_of(built, &helpers, &budget);
    if request.reuses_a_search {
        findings.reused_search = entry.as_ref().and_then(|entry| entry.as_thorough_as(&budget));
        if findings.reused_search.is_some() {
            return Ok(());
        }
    }

    teach(&mut blocks, &samples, problem, &helpers);
    let mut record = run(built, &helpers, &blocks, &samples, budget)?;
    if record.has_warnings() {
        passed_search::forget_all(session.workspace, problem);
    } else if let Some(entry) = entry
        && let Some(time) = record.coverage.time
        && stamp == last_status::stamp(session.workspace, &problem.text, &problem.testcases)
    {
        entry.keep(&PassedSearch {
            time,
            has_oracle: record.oracle.is_some(),
            remembered: entry.remembered.clone(),
            summary: summary::lines(&record),
            caveat: summary::caveat(Some(&record)).map(String::from),
        });
    }
    session.interrupt.fail_if_pending()?;

    keep_guessed_input(session, problem, &record)?;
    trace(built, &mut record)?;
    findings.record = Some(record);
    Ok(())
}

/// Returns None if there is nothing to generate inputs from.
fn take_blocks(
    loaded: &mut Loaded,
    samples: &[Sample],
    budget: &Budget,
) -> Fallible<Option<Blocks>> {
    let problem = loaded.problem;
    if loaded.has_limits() {
        return Ok(Some(match loaded.block.take() {
            Some(stated) if stated.block.open_bounds().is_empty() => {
                Blocks::Stated(stated.block.into())
            }
            _ => Blocks::None,
        }));
    }
    // Without a brute force to discard the invalid ones, guessed inputs mostly raise false alarms.
    if !budget.has_time()
        || Role::BruteForce.find(problem)?.is_none()
        || problem.is_interactive()?
    {
        return Ok(None);
    }
    let stored: Vec<_> = samples.iter().map(|sample| sample.content.clone()).collect();
    Ok(guessed(problem, &stored).map(Blocks::Guessed))
}

/// Shows the blocks the stored inputs, and the constants in the sources.
fn teach(blocks: &mut Blocks, samples: &[Sample], problem: &Problem, helpers: &Helpers) {
    let brute = helpers.built.iter().find(|(role, _)| *role == Role::BruteForce);
    let brute_source =
        brute.and_then(|(_, brute)| files::read_lossy(&brute.source).ok()).unwrap_or_default();
    for block in blocks.all_mut() {
        for sample in samples {
            block.learn_from_stored(&sample.content.input);
        }
        block.take_hints_from(&brute_source);
        block.take_hints_from(&problem.text);
    }
}

/// Returns None for a search that could not stand in for copy.sh's.
fn entry_of(built: &Built, helpers: &Helpers, budget: &Budget) -> Option<Entry> {
    let Loaded { session, problem, cases, .. } = &built.loaded;
    if cases.is_empty() || budget.without_oracle < Budget::COPY.without_oracle {
        return None;
    }
    let grader = &built.solution.grader;
    let mut programs = vec![&grader.solution];
    programs.extend(built.original.iter().map(|original| &original.grader.solution));
    programs.extend(
        grader.checker.iter().chain(&grader.interactor).map(|referee| &referee.helper.executable),
    );
    programs.extend(helpers.built.iter().map(|(_, helper)| &helper.executable));
    Entry::new(session.workspace, problem, &programs, budget)
}

fn run(
    built: &Built,
    helpers: &Helpers,
    blocks: &Blocks,
    samples: &[Sample],
    budget: Budget,
) -> Fallible<Record> {
    let Loaded { session, problem, .. } = built.loaded;
    let grader = &built.solution.grader;
    let mut files: Vec<_> =
        helpers.built.iter().map(|(role, helper)| (*role, helper.source.clone())).collect();
    if let Some(checker) = &grader.checker
        && helpers.compares_answers
    {
        files.push((Role::Checker, checker.helper.source.clone()));
    }
    if let Some(interactor) = &grader.interactor {
        files.push((Role::Interactor, interactor.helper.source.clone()));
    }
    let original = built.original.as_ref().map(|original| &original.grader);
    let signature = problem.function().map(|function| &function.signature);
    let search = Search {
        programs: &Processes::new(grader, original, &helpers.built, signature),
        solution: Subject {
            source: &problem.text,
            comparison: grader.comparison(&Content::default())?,
            limits: problem.limits(),
            is_inlined: original.is_some(),
            checks_overflow: built.solution.unit.profile.overflow_checks,
        },
        helpers: files,
        helper_time: problem.helper_limits().time,
        blocks,
        samples,
        failures: session.workspace.failures(&problem.name),
        budget,
        jobs: session.builder.pool.jobs,
        interrupt: session.interrupt,
        on_progress: &|text| session.report.progress(text),
    };
    search.run()
}

/// `add.sh --guessed` stores it as a case.
fn keep_guessed_input(session: &Session, problem: &Problem, record: &Record) -> anyhow::Result<()> {
    let file = session.workspace.guessed_file(&problem.name);
    match record.guessed_difference() {
        Some(failure) => disk::publish(&file, &failure.run.content.input)?,
        None => _ = std::fs::remove_file(file),
    }
    Ok(())
}

fn trace(built: &Built, record: &mut Record) -> Fallible<()> {
    let Some(End::Failed(failure)) = &mut record.end else { return Ok(()) };
    match &built.original {
        Some(original) if failure.cause == Cause::PasteDiffers => {
            built.trace(original, vec![&mut failure.run])
        }
        _ => {
            clues::add_clues(&mut failure.run, None);
            built.trace(&built.solution, vec![&mut failure.run])
        }
    }
}

impl Helpers {
    fn build(session: &Session, problem: &Problem, budget: &Budget) -> Fallible<Self> {
        let compares_answers = budget.has_time()
            || !Remembered::all(&session.workspace.failures(&problem.name)).is_empty();
        let roles: &[_] = if compares_answers {
            &[Role::Validator, Role::BruteForce, Role::Generator]
        } else {
            &[Role::Validator]
        };
        let mut files = Vec::new();
        for &role in roles {
            files.extend(role.find(problem)?.map(|file| (role, file)));
        }
        let build = |(role, file): &(Role, PathBuf)| {
            Ok((*role, build::helper(session.builder, problem, std::slice::from_ref(file))?))
        };
        let built = session.builder.pool.map(&files, build).into_iter().collect::<Fallible<_>>()?;
        Ok(Self { built, compares_answers })
    }
}
