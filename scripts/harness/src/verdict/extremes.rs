//! Runs a solution on the extremes of its input block. They have no answers, so only a crash or a
//! broken limit counts, unless an interactor judges them.

use super::grade::{Grader, Outcome};
use super::{Verdict, shrink};
use crate::cases::Content;
use crate::cases::block::InputBlock;
use anyhow::Result;
use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

const SHRINK_TIME: Duration = Duration::from_secs(1);
/// Longer extremes are rarely the same, so they are not compared.
const MAX_COMPARED_LEN: usize = 64 * 1024;

pub enum Extremes {
    Clean(Box<Clean>),
    Failed(Box<Failed>),
}

pub struct Clean {
    pub count: usize,
    /// With the extreme that took it.
    pub time: (Duration, String),
    pub memory: (u64, String),
    pub smallest: Outcome,
}

pub struct Failed {
    pub description: String,
    pub outcome: Outcome,
    pub was_cut_down: bool,
}

#[derive(Default)]
struct Progress {
    short_inputs: HashSet<Vec<u8>>,
    long_inputs: usize,
    time: (Duration, String),
    memory: (u64, String),
    smallest: Option<Outcome>,
    first_failure: Option<(usize, Outcome)>,
}

impl Extremes {
    pub fn run(
        grader: &Grader,
        input: &InputBlock,
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        let grader = grader.without_answers();
        let shared = Mutex::new(Progress::default());
        let progress = || shared.lock().expect("a worker panicked");
        grader.pool.repeat(input.extremes.len(), &|index| {
            on_progress(index + 1);
            let extreme = &input.extremes[index];
            let text = input.block.draw(&extreme.plan).map_err(|mistake| input.error(&mistake))?;
            if !progress().is_new(&text) && index > 0 {
                return Ok(true);
            }
            let outcome = grader.grade(Content::unstored(text, None))?;
            Ok(progress().add(index, &extreme.description, outcome))
        })?;

        let Progress { short_inputs, long_inputs, time, memory, smallest, first_failure } =
            std::mem::take(&mut *progress());
        let Some((index, mut outcome)) = first_failure else {
            let smallest = smallest.expect("the first extreme always runs");
            return Ok(Self::Clean(
                Clean { count: short_inputs.len() + long_inputs, time, memory, smallest }.into(),
            ));
        };
        let len = outcome.content.input.len();
        if matches!(outcome.verdict, Verdict::RuntimeError | Verdict::WrongAnswer) {
            let grade = |text: &[u8]| grader.grade(Content::unstored(text.into(), None)).ok();
            outcome = shrink::smallest_like(&input.block, outcome, SHRINK_TIME, &grade)?;
        }
        let (description, was_cut_down) =
            (input.extremes[index].description.clone(), outcome.content.input.len() < len);
        Ok(Self::Failed(Failed { description, outcome, was_cut_down }.into()))
    }
}

impl Progress {
    fn is_new(&mut self, input: &[u8]) -> bool {
        self.long_inputs += usize::from(input.len() > MAX_COMPARED_LEN);
        input.len() > MAX_COMPARED_LEN || self.short_inputs.insert(input.into())
    }

    /// Whether to go on.
    fn add(&mut self, index: usize, description: &str, outcome: Outcome) -> bool {
        if outcome.verdict.is_failure() {
            if self.first_failure.as_ref().is_none_or(|(first, _)| index < *first) {
                self.first_failure = Some((index, outcome));
            }
            return false;
        }
        let usage = outcome.finished.exit.usage;
        if usage.time() > self.time.0 {
            self.time = (usage.time(), description.into());
        }
        if usage.memory > self.memory.0 {
            self.memory = (usage.memory, description.into());
        }
        if index == 0 {
            self.smallest = Some(outcome);
        }
        true
    }
}
