//! All that a search asks of the world outside it. Its tests answer without starting a process.

use crate::build::{Fallible, Helper};
use crate::cases::Content;
use crate::problem::{Limits, Role};
use crate::process::Finished;
use crate::verdict::{Grader, Objection, Run};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// The build under test, with its exact peak memory.
    Measured,
    /// The same build, which starts sooner because its peak memory is only estimated.
    Hurried,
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

    fn helper(&self, role: Role, words: &[u64], input: &[u8], time: Duration)
    -> Fallible<Finished>;
}

pub struct Processes<'a> {
    pub judged: &'a Grader<'a>,
    pub hurried: Grader<'a>,
    pub original: Option<Grader<'a>>,
    pub helpers: &'a [(Role, Helper)],
}

impl Programs for Processes<'_> {
    fn solution(&self, build: Build, content: Content) -> Fallible<Run> {
        let grader = match build {
            Build::Measured => self.judged,
            Build::Hurried => &self.hurried,
            Build::Original => self.original.as_ref().expect("only an inlined text asks for it"),
        };
        grader.run(content, None)
    }

    fn objection(&self, content: &Content, output: &[u8]) -> Fallible<Option<Objection>> {
        self.judged.objection(content, output)
    }

    fn checker_accepts_anything(&self, content: &Content) -> bool {
        self.judged.accepts_anything(content)
    }

    fn helper(
        &self,
        role: Role,
        words: &[u64],
        input: &[u8],
        time: Duration,
    ) -> Fallible<Finished> {
        let (_, helper) = self.helpers.iter().find(|it| it.0 == role).expect("it is in use");
        let call = helper.invocation.clone().args(words.iter().map(u64::to_string));
        Ok(self.judged.pool.runner()?.run(&call, input, Limits { time, ..helper.limits })?)
    }
}
