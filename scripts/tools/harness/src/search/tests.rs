//! The whole search, with functions in the place of programs.

#[path = "../../../../../tests/support/pairs.rs"]
mod pairs;

use super::budget::Purpose;
use super::programs::{Build, Programs};
use super::{Blocks, Budget, End, Record, Search, Subject};
use crate::base::{Interrupt, disk};
use crate::build::{CheckError, Fallible, HelperFault};
use crate::cases::{Content, Input, Sample, SeedAndSize};
use crate::draft;
use crate::problem::role::Role::{self, *};
use crate::problem::{Limits, Problem, Workspace};
use crate::process::{Effort, Excess, Exit, Finished, Start, Usage};
use crate::verdict::{Objection, Run, Verdict};
use input::{Block, Source};
use pairs::{OutOfTime, PAIRS, Pair};
use std::time::Duration;
use text::comparison::Comparison;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory: 256 << 20,
    stack: 256 << 20,
    has_exact_peak: true,
};

/// How a program ends: its exit code and what it wrote, or None for a hang.
type Reply = Option<(i32, String)>;

/// It is given the input, and None for the solution's role. A generator's input is its seed.
struct Functions<'a>(&'a (dyn Fn(Option<Role>, &str) -> Reply + Sync), &'a [Role]);

impl Functions<'_> {
    fn call(&self, role: Option<Role>, input: &[u8]) -> Finished {
        let reply = self.0(role, str::from_utf8(input).unwrap());
        let excess = reply.is_none().then_some(Excess::Time);
        let (code, text) = reply.unwrap_or_default();
        let usage = Usage { cpu: pairs::time_taken(), ..Usage::default() };
        let exit = Exit { status: code << 8, excess, usage };
        Finished::new(exit, LIMITS, text.clone().into(), text.into())
    }

    fn ask_referee(&self, role: Role, input: &[u8]) -> Fallible<()> {
        let finished = self.1.contains(&role).then(|| self.call(Some(role), input));
        let Some(finished) = finished.filter(|finished| !finished.exit.is_clean()) else {
            return Ok(());
        };
        Err(CheckError::HelperFailed(HelperFault::new(role.stem().as_ref(), finished)))
    }
}

impl Programs for Functions<'_> {
    fn solution(&self, _: Build, content: Content) -> Fallible<Run> {
        self.ask_referee(Interactor, &content.input)?;
        let mut run = Run::new(self.call(None, &content.input), content);
        if self.1.contains(&Interactor) {
            run.conclude(None);
        }
        Ok(run)
    }

    fn objection(&self, content: &Content, output: &[u8]) -> Fallible<Option<Objection>> {
        self.ask_referee(Checker, &content.input)?;
        let expected = content.expected.as_deref().unwrap_or(output);
        let difference = text::compare::first_difference(Comparison::Lines, expected, output);
        Ok(difference.map(|difference| Objection::Differs(difference, Comparison::Lines)))
    }

    fn checker_accepts_anything(&self, _: &Content) -> bool {
        false
    }

    fn helper(&self, role: Role, input: &[u8], _: Duration, _: Start) -> Fallible<Finished> {
        Ok(self.call(Some(role), input))
    }

    fn generator(&self, call: SeedAndSize) -> Fallible<Finished> {
        Ok(self.call(Some(Generator), format!("{}\n", call.seed).as_bytes()))
    }

    fn effort(&self) -> Effort {
        Effort::default()
    }
}

/// The budget is counted in inputs, so no test waits for a clock.
fn search(
    pair: &Pair,
    mut blocks: Blocks,
    programs: Functions,
    budget: Budget,
    jobs: usize,
) -> Fallible<Record> {
    for block in blocks.all_mut() {
        block.take_hints_from(&pair.source(true));
    }
    let hour = Duration::from_secs(3600);
    let failures = tempfile::tempdir().unwrap();
    let search = Search {
        programs: &programs,
        helpers: programs.1.iter().map(|&role| (role, role.stem().into())).collect(),
        blocks: &blocks,
        samples: &[Sample { name: "sample".into(), content: sample(pair) }],
        solution: Subject {
            source: &pair.source(false),
            comparison: Comparison::Lines,
            limits: LIMITS,
            is_inlined: false,
            checks_overflow: true,
        },
        helper_time: hour,
        failures: failures.path().join("p"),
        budget: Budget { with_oracle: hour, without_oracle: hour, ..budget },
        jobs,
        interrupt: &Interrupt::new().unwrap(),
        on_progress: &|_| {},
    };
    search.run()
}

fn sample(pair: &Pair) -> Content {
    let [input, answer] = pair.sample.map(Vec::from);
    Content::unstored(Input::new(input), Some(answer))
}

fn stated(pair: &Pair) -> Blocks {
    Blocks::Stated(Block::parse(&Source::unplaced(pair.block.lines())).unwrap().into())
}

/// What the sample and the `input!` calls give, with the block left out.
fn guessed(pair: &Pair) -> Option<Blocks> {
    let root = tempfile::tempdir().unwrap();
    let workspace = Workspace {
        root: root.path().into(),
        target: "".into(),
        cache: "".into(),
        harness: "".into(),
    };
    let solution = workspace.solution("p");
    disk::publish(&solution.source, pair.source(true).as_bytes()).unwrap();
    draft::guessed(&Problem::load(&workspace, &solution).unwrap(), &[sample(pair)])
        .map(Blocks::Guessed)
}

/// With the wrong program, the right one is the brute force.
fn search_pair(pair: &Pair, blocks: Blocks, is_wrong: bool, budget: Budget, jobs: usize) -> Record {
    let call = |role: Option<Role>, input: &str| match pair.call(is_wrong && role.is_none(), input)
    {
        Ok(output) => Some((0, output)),
        Err(panic) => (!panic.is::<OutOfTime>()).then(|| (101, String::new())),
    };
    let helpers = if is_wrong { &[BruteForce][..] } else { &[] };
    search(pair, blocks, Functions(&call, helpers), budget, jobs)
        .unwrap_or_else(|error| panic!("{}", error.headline()))
}

/// The functions are unoptimised here, so full-size inputs would take most of the tests' time.
fn smaller(pair: &Pair, largest: &str) -> Pair {
    Pair { block: pair.block.replace("2e5", largest).leak(), ..*pair }
}

#[test]
fn each_mistake_passes_its_sample_and_is_caught() {
    for pair in PAIRS {
        let [input, answer] = pair.sample;
        assert_eq!(pair.call(true, input).unwrap().trim(), answer, "{}", pair.mistake);
        let needs_full_size = ["too short", "i32", "product of two"]
            .iter()
            .any(|phrase| pair.mistake.contains(phrase));
        let pair = if needs_full_size { pair } else { &smaller(pair, "2e4") };
        let budget = Budget { inputs: 3000, rounds: 8, to_shrink: Duration::ZERO, ..Budget::COPY };
        let record = search_pair(pair, stated(pair), true, budget, 2);
        assert!(record.verdict().is_some_and(Verdict::is_failure), "{}", pair.mistake);
    }
}

#[test]
fn most_mistakes_are_caught_with_no_block() {
    let is_caught = |pair: &&Pair| {
        let budget = Budget { inputs: 2000, to_shrink: Duration::ZERO, ..Budget::COPY };
        guessed(pair).is_some_and(|blocks| {
            search_pair(pair, blocks, true, budget, 2).guessed_difference().is_some()
        })
    };
    let missed: Vec<_> =
        PAIRS.iter().filter(|pair| !is_caught(pair)).map(|pair| pair.mistake).collect();
    assert!(PAIRS.len() - missed.len() >= 30, "{missed:#?}");
}

#[test]
fn no_right_program_fails_or_is_suspected() {
    for pair in PAIRS {
        let record = search_pair(
            pair,
            stated(&smaller(pair, "5e3")),
            false,
            Budget { inputs: 100, rounds: 0, ..Budget::CHECK },
            2,
        );
        assert!(record.end.is_none() && record.suspicions.is_empty(), "{}", pair.mistake);
        assert!(record.counts.ran > 20 && record.counts.agreed == 0, "{}", pair.mistake);
    }
}

#[test]
fn a_seed_gives_one_run_on_any_number_of_cores() {
    let pair = PAIRS.iter().find(|pair| pair.mistake.contains("symmetric")).unwrap();
    let first_failure = |seed, jobs| {
        let budget = Budget { seed, rounds: 0, to_shrink: Duration::ZERO, ..Budget::STRESS };
        let record = search_pair(pair, stated(pair), true, budget, jobs);
        let Some(End::Failed(failure)) = record.end else { panic!("nothing was found") };
        (record.counts.ran, failure.run.content.input)
    };
    assert!([2, 7].into_iter().all(|jobs| first_failure(5, jobs) == first_failure(5, 1)));
    assert_ne!(first_failure(5, 2), first_failure(6, 2));
}

#[derive(Clone, Copy, Debug)]
enum Way {
    /// Each happens on the one input `37`, or on all.
    Crash(bool),
    Hang(bool),
    Garbage(bool),
}
const ONE: bool = false;
const ALL: bool = true;

/// The solution is right. For each way that a helper can fail, this gives how many of the 49 inputs
/// agree and, after a semicolon, what is said. A row with no semicolon must have no warning. The
/// last column is for stress.sh. A helper that does not compile is tested end to end.
#[rustfmt::skip]
const TABLE: &[(Role, Way, &str, &str)] = &[
    (BruteForce, Way::Crash(ALL), "error; brute failed (oops)", "error on 2"),
    (BruteForce, Way::Crash(ONE), "48 agree; brute failed (oops), so such inputs were not", "error on 37"),
    (BruteForce, Way::Hang(ALL), "0 agree; block may be too wide", "0 agree; block may be too wide"),
    (BruteForce, Way::Hang(ONE), "48 agree", "48 agree"),
    (BruteForce, Way::Garbage(ALL), "error; disagrees with the stored case", "error; disagrees with the stored case"),
    (BruteForce, Way::Garbage(ONE), "WA", "WA"),
    (Generator, Way::Crash(ALL), "error; gen failed (oops)", "error; gen failed (oops)"),
    (Generator, Way::Crash(ONE), "error; gen failed (oops)", "error; gen failed (oops)"),
    (Generator, Way::Hang(ALL), "error; ran out of time", "error; ran out of time"),
    (Generator, Way::Hang(ONE), "error; ran out of time", "error; ran out of time"),
    (Generator, Way::Garbage(ALL), "50 agree", "50 agree; ignores its seed"),
    (Generator, Way::Garbage(ONE), "50 agree", "50 agree; ignores its seed"),
    (Validator, Way::Crash(ALL), "error; rejects every stored case", "error; rejects every stored case"),
    (Validator, Way::Crash(ONE), "all 48 agree; rejected 1 of 49 inputs (oops)", "all 48 agree; (oops)"),
    (Validator, Way::Hang(ALL), "error; ran out of time", "error; ran out of time"),
    (Validator, Way::Hang(ONE), "error on 37", "error on 37"),
    (Validator, Way::Garbage(ALL), "all 49 agree", "all 49 agree"),
    (Validator, Way::Garbage(ONE), "all 49 agree", "all 49 agree"),
    (Checker, Way::Crash(ALL), "error on 2", "error on 2"),
    (Checker, Way::Crash(ONE), "error on 37", "error on 37"),
    (Checker, Way::Hang(ALL), "error on 2", "error on 2"),
    (Checker, Way::Hang(ONE), "error on 37", "error on 37"),
    (Interactor, Way::Crash(ALL), "error on 2", "error on 2"),
    (Interactor, Way::Crash(ONE), "error on 37", "error on 37"),
    (Interactor, Way::Hang(ALL), "error on 2", "error on 2"),
    (Interactor, Way::Hang(ONE), "error on 37", "error on 37"),
];

fn search_with_a_broken_helper(broken: Role, way: Way, budget: Budget) -> Fallible<Record> {
    let call = |role: Option<Role>, input: &str| {
        let is_struck = |on_all: bool| role == Some(broken) && (on_all || input == "37\n");
        match way {
            Way::Crash(on_all) if is_struck(on_all) => Some((3, "oops".into())),
            Way::Hang(on_all) if is_struck(on_all) => None,
            Way::Garbage(on_all) if is_struck(on_all) => Some((0, "garbage\n".into())),
            _ if role == Some(Generator) => Some((0, "2\n".into())),
            _ => Some((0, input.into())),
        }
    };
    let roles = [BruteForce, broken];
    let problem = Pair { block: "n: 2..=50", sample: ["4\n", "4\n"], ..PAIRS[0] };
    search(
        &problem,
        stated(&problem),
        Functions(&call, &roles),
        Budget { inputs: 150, ..budget },
        2,
    )
}

/// The result as the table has it, and all that was said.
fn summary(searched: Fallible<Record>) -> (String, String) {
    let record = match searched {
        Ok(record) => record,
        Err(error) => return ("error".into(), error.headline()),
    };
    let said: String = record
        .warnings
        .iter()
        .map(|warning| &*warning.what)
        .chain(record.coverage.weakness.as_deref())
        .collect();
    let is_complete =
        record.coverage.completeness.is_some() && record.counts.agreed == record.counts.ran;
    match &record.end {
        Some(End::HelperBroke(fault)) => match &fault.input {
            Some(input) => (format!("error on {}", String::from_utf8_lossy(input).trim()), said),
            None => ("error".into(), fault.cause.headline()),
        },
        Some(_) => (record.verdict().unwrap().word().into(), said),
        None => (
            format!("{}{} agree", if is_complete { "all " } else { "" }, record.counts.agreed),
            said,
        ),
    }
}

#[test]
fn each_way_that_a_helper_can_fail_has_its_result_in_each_command() {
    for &(role, way, in_short_search, in_stress) in TABLE {
        for budget in [Budget::CHECK, Budget::WATCH, Budget::COPY, Budget::STRESS] {
            let (result, said) = summary(search_with_a_broken_helper(role, way, budget));
            let wanted =
                if budget.purpose == Purpose::Stress { in_stress } else { in_short_search };
            let is_as_wanted = match wanted.split_once("; ") {
                Some((wanted, warning)) => result == wanted && said.contains(warning),
                None => result == wanted && said.is_empty(),
            };
            assert!(is_as_wanted, "{} {way:?}: {result}; {said}", role.stem());
        }
    }
}
