//! Runs accepted cases again, for a solution whose output may follow the order of a `HashMap`. That
//! order is new on each run, so one pass proves little.

use super::{CaseResult, Grader, Suite, Verdict};
use crate::build::{Fallible, Program};
use crate::cases::{Case, Content};
use crate::process::map_until;
use std::time::Duration;

/// Only a program that seeds a hasher by chance has this function of std's.
const SEEDS_A_HASHER: [&str; 1] = ["hashmap_random_keys"];
const MAX_INPUT_LEN: u64 = 64 * 1024;
const CASES_RERUN: usize = 4;

/// How many runs there are in all, unless they would take longer than this.
#[derive(Clone, Copy)]
pub struct Reruns {
    runs: usize,
    time: Duration,
}

impl Default for Reruns {
    fn default() -> Self {
        Self::FEW
    }
}

impl Reruns {
    /// A coin's toss passes these once in 16 million, and the verdict hardly waits for them.
    pub const FEW: Self = Self { runs: 24, time: Duration::from_millis(200) };
    pub const MANY: Self = Self { runs: 120, time: Duration::from_secs(6) };
}

/// If a case fails on another run, that run becomes its result.
pub fn fail_unsteady_case(
    suite: &mut Suite,
    cases: &[Case],
    program: &Program,
    grader: &Grader,
    reruns: Reruns,
) -> Fallible<()> {
    let has_passed = suite.results.iter().all(|result| result.verdict == Verdict::Accepted);
    if !has_passed || !program.has_symbol(&SEEDS_A_HASHER)? {
        return Ok(());
    }
    let mut small: Vec<_> =
        (0..cases.len()).filter(|&index| cases[index].input_len() <= MAX_INPUT_LEN).collect();
    // A longer case has more ties.
    small.sort_by_key(|&index| std::cmp::Reverse(cases[index].input_len()));
    small.truncate(CASES_RERUN);
    let contents: Vec<_> =
        small.into_iter().filter_map(|index| Some((index, cases[index].read().ok()?))).collect();

    let mut turns = Vec::new();
    let mut time = Duration::ZERO;
    for (index, content) in contents.iter().cycle().take(reruns.runs) {
        time += suite.results[*index].usage.time();
        if time > reruns.time {
            break;
        }
        turns.push((*index, content));
    }
    let failure_of = |&(index, content): &(usize, &Content)| {
        let run = grader.grade(content.clone()).ok()?;
        // How close a run comes to a limit differs from run to run anyway.
        matches!(run.verdict, Verdict::WrongAnswer | Verdict::RuntimeError).then_some((index, run))
    };
    let failures = map_until(grader.pool.jobs, &turns, &failure_of, &Option::is_some);
    grader.pool.interrupt.fail_if_pending()?;
    if let Some((index, mut run)) = failures.into_iter().flatten().next() {
        run.clues.has_passed_before = true;
        suite.results[index] = CaseResult::new(&cases[index].name, Ok(run));
    }
    Ok(())
}
