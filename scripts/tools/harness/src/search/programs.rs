//! All that a search asks of the world outside it. Its tests answer without starting a process.

use crate::base::shown;
use crate::build::{Fallible, Helper};
use crate::cases::{Content, Input, SeedAndSize};
use crate::function::Signature;
use crate::problem::Role;
use crate::process::{Effort, Finished, MAX_FORKED_INPUT_LEN, Start};
use crate::verdict::{Grader, Objection, Run, Verdict};
use anyhow::Context;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// A run from a fork server gets one part in this many of the time limit. A TLE has to be confirmed
/// by an ordinary start, and should not be waited for twice.
const SHARE_FOR_A_QUICK_START: u32 = 20;

/// A solution that needs longer on an input this short is likely to do so on all.
const SHORT_INPUT_LEN: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Tested(Start),
    /// The same, stopped after a small part of the time limit.
    TestedBriefly,
    /// The workspace's own build, beside a pasted text that has code inlined.
    Original,
}

pub trait Programs: Sync {
    /// Runs the solution. A clean run has no verdict yet, unless an interactor has given one.
    fn solution(&self, build: Build, content: Content) -> Fallible<Run>;

    /// Returns what the checker has against an output, or else the difference from the expected
    /// one.
    fn objection(&self, content: &Content, output: &[u8]) -> Fallible<Option<Objection>>;

    fn checker_accepts_anything(&self, content: &Content) -> bool;

    /// Runs the brute force or the validator.
    fn helper(&self, role: Role, input: &[u8], time: Duration, start: Start) -> Fallible<Finished>;

    fn generator(&self, call: SeedAndSize) -> Fallible<Finished>;

    fn effort(&self) -> Effort;

    /// What the solution prints, if it ends cleanly.
    fn output(&self, build: Build, input: &[u8]) -> Option<Vec<u8>> {
        let run = self.solution(build, Content::unstored(Input::new(input.into()), None)).ok()?;
        run.finished.exit.is_clean().then_some(run.finished.stdout)
    }
}

pub struct Processes<'a> {
    tested: &'a Grader<'a>,
    /// The same, for a short time only.
    briefly: Grader<'a>,
    is_too_slow_to_fork: AtomicBool,
    original: Option<&'a Grader<'a>>,
    helpers: &'a [(Role, Helper)],
    /// Set if a generator prints a function's arguments.
    signature: Option<&'a Signature>,
}

impl<'a> Processes<'a> {
    pub fn new(
        tested: &'a Grader<'a>,
        original: Option<&'a Grader<'a>>,
        helpers: &'a [(Role, Helper)],
        signature: Option<&'a Signature>,
    ) -> Self {
        let mut briefly = tested.clone();
        briefly.solution.limits.time /= SHARE_FOR_A_QUICK_START;
        briefly.unchecked = None;
        Self {
            tested,
            briefly,
            is_too_slow_to_fork: AtomicBool::new(false),
            original,
            helpers,
            signature,
        }
    }

    fn helper_for(&self, role: Role) -> &Helper {
        let (_, helper) = self.helpers.iter().find(|(own, _)| *own == role).expect("it is in use");
        helper
    }

    fn run_quickly(&self, content: Content) -> Fallible<Run> {
        if content.input.len() > MAX_FORKED_INPUT_LEN {
            return self.tested.run(content, Start::Quick);
        }
        if self.is_too_slow_to_fork.load(SeqCst) || self.tested.interactor.is_some() {
            return self.tested.run(content, Start::Ordinary);
        }
        let run = self.briefly.run(content, Start::Quick)?;
        if run.verdict != Verdict::TimeLimit {
            return Ok(run);
        }
        self.is_too_slow_to_fork.store(run.content.input.len() < SHORT_INPUT_LEN, SeqCst);
        self.tested.run(run.content, Start::Ordinary)
    }
}

impl Programs for Processes<'_> {
    fn solution(&self, build: Build, content: Content) -> Fallible<Run> {
        match build {
            Build::Tested(Start::Ordinary) => self.tested.run(content, Start::Ordinary),
            Build::Tested(Start::Quick) => self.run_quickly(content),
            Build::TestedBriefly => self.briefly.run(content, Start::Quick),
            Build::Original => {
                self.original.expect("only an inlined text asks for it").run(content, Start::Quick)
            }
        }
    }

    fn objection(&self, content: &Content, output: &[u8]) -> Fallible<Option<Objection>> {
        self.tested.objection(content, output)
    }

    fn checker_accepts_anything(&self, content: &Content) -> bool {
        self.tested.accepts_anything(content)
    }

    fn helper(&self, role: Role, input: &[u8], time: Duration, start: Start) -> Fallible<Finished> {
        Ok(self.helper_for(role).executable.with_time(time).run(self.tested.pool, input, start)?)
    }

    fn generator(&self, SeedAndSize { seed, size }: SeedAndSize) -> Fallible<Finished> {
        let helper = self.helper_for(Role::Generator);
        let mut generator = helper.executable.clone();
        generator.invocation = generator.invocation.args([seed.to_string(), size.to_string()]);
        let mut finished = generator.run(self.tested.pool, &[], Start::Quick)?;
        if let Some(signature) = self.signature
            && finished.exit.is_clean()
        {
            let misfit =
                || format!("what {} prints does not fit the signature", shown(&helper.source));
            finished.stdout = signature.read_input(&finished.stdout).with_context(misfit)?;
        }
        Ok(finished)
    }

    fn effort(&self) -> Effort {
        self.tested.pool.effort()
    }
}
