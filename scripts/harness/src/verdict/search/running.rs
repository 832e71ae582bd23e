//! A search under way: takes inputs in turn on every core, and books what each one shows.

use super::brute::Need;
use super::budget::Budget;
use super::evidence::{Doubt, Draw, Failure, Fault, Origin, Suspicion, Work};
use super::helpers;
use super::ledger::Ledger;
use super::self_checks::SelfChecks;
use super::sources::{GENERATOR_SIZES, Next, Sources};
use super::trial::{Judging, Trial};
use crate::base::interrupt;
use crate::base::paths::shown;
use crate::build::helpers::Helper;
use crate::build::{Fallible, Setback};
use crate::cases::Input;
use crate::verdict::Verdict;
use crate::verdict::outcome::Outcome;
use anyhow::anyhow;
use input::Block;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

const SEED_PROBES: u64 = 10;

pub struct Running<'a> {
    pub judging: &'a Judging<'a>,
    pub self_checks: Option<&'a SelfChecks<'a>>,
    pub ledger: &'a Ledger,
    /// One that can draw.
    pub block: Option<&'a Block>,
    pub generator: Option<&'a Helper>,
    pub validator: Option<&'a Helper>,
    pub budget: Budget,
    pub is_generator_broken: AtomicBool,
    pub on_progress: &'a (dyn Fn(&str) + Sync),
}

impl Running<'_> {
    pub fn may_go_on(&self) -> bool {
        !interrupt::is_pending() && !self.ledger.is_decided()
    }

    /// Returns the first index that was not tried.
    pub fn try_in_turn(
        &self,
        sources: &Sources,
        indexes: Range<usize>,
        deadline: Instant,
    ) -> usize {
        let end = AtomicUsize::new(indexes.start);
        let has_time = || Instant::now() < deadline;
        if !self.may_go_on() || !has_time() {
            return indexes.start;
        }
        self.judging.grader.pool.repeat(indexes.len(), &|offset| {
            let index = indexes.start + offset;
            // However short the time, `--size` asks for its first input.
            let may_draw = |_| (index == 0 || has_time()) && !interrupt::is_pending();
            let (input, origin) = match self
                .ledger
                .timed(Work::Drawing, || sources.get(index, &may_draw))
            {
                Next::End => return false,
                Next::Nothing => (None, Origin::Listed),
                Next::Input(input, origin) => (Some(input), origin),
                Next::Generate(draw) => (self.generate_or_give_up(draw), Origin::Generated(draw)),
            };
            if let Some(input) = input.filter(|input| self.ledger.is_new(text::hash(input))) {
                self.try_if_admitted(index, input, origin);
            }
            end.fetch_max(index + 1, SeqCst);
            let has_source = self.block.is_some() || !self.is_generator_broken.load(SeqCst);
            has_source && has_time() && self.may_go_on()
        });
        end.into_inner()
    }

    fn try_if_admitted(&self, index: usize, input: Vec<u8>, origin: Origin) {
        let is_valid = match self.is_valid(&input) {
            Ok(is_valid) => is_valid,
            Err(setback) => return self.fault(setback, origin, Some(&input)),
        };
        let mut pages = self.ledger.pages();
        pages.validated += 1;
        pages.rejected += usize::from(!is_valid);
        let tried = pages.evidence.tried;
        drop(pages);
        if is_valid {
            (self.on_progress)(&format!("searching, {tried} inputs so far"));
            self.try_input(index, input, origin);
        }
    }

    /// The verdict, unless it ends the search.
    pub fn try_input(&self, index: usize, input: Vec<u8>, origin: Origin) -> Option<Verdict> {
        let input = Input::new(input);
        let need = if origin == Origin::Remembered { Need::Anyway } else { Need::IfCheap };
        match self.judging.try_input(&input, need, matches!(origin, Origin::Extreme(_))) {
            Ok(Trial { outcome, cause }) if outcome.verdict.is_failure() => {
                let is_drawn = matches!(origin, Origin::Drawn(_) | Origin::Extreme(_));
                if is_drawn && self.block.is_some_and(|block| block.misfit(&input).is_some()) {
                    return Some(Verdict::NotJudged);
                }
                self.ledger.fail(
                    index,
                    Failure { outcome, cause, origin, was_cut_down: false, file: None },
                );
            }
            Ok(Trial { outcome, .. }) => {
                self.ledger.pass(&outcome, &origin);
                self.check_itself(index, &outcome);
                return Some(outcome.verdict);
            }
            Err(setback) => self.fault(setback, origin, Some(&input)),
        }
        None
    }

    fn check_itself(&self, index: usize, outcome: &Outcome) {
        let Some(checks) = self.self_checks else { return };
        let input = &outcome.content.input;
        let is_raised = |check| {
            self.ledger.pages().evidence.suspicions.iter().any(|it| it.sign.check() == check)
        };
        for &check in SelfChecks::for_input(index) {
            if !is_raised(check)
                && let Some(sign) = checks.run(check, input, &outcome.finished.stdout)
            {
                let suspicions = &mut self.ledger.pages().evidence.suspicions;
                if suspicions.iter().all(|other| other.sign.check() != sign.check()) {
                    suspicions.push(Suspicion { sign, input: input.to_vec() });
                }
            }
        }
    }

    pub fn is_valid(&self, input: &[u8]) -> Fallible<bool> {
        let Some(validator) = self.validator else { return Ok(true) };
        self.ledger.timed(Work::Validator, || {
            helpers::is_valid(validator, self.judging.grader.pool, input)
        })
    }

    pub fn fault(&self, cause: Setback, origin: Origin, input: Option<&[u8]>) {
        self.ledger.fault(Fault { cause, origin, input: input.map(Vec::from) });
    }

    pub fn generate(&self, Draw { seed, size }: Draw) -> Fallible<Vec<u8>> {
        let generator = self.generator.expect("only a search with a generator has its turns");
        let (seed, size) = (seed.to_string(), size.to_string());
        let mut runner = self.judging.grader.pool.runner()?;
        let run = || generator.output(&mut runner, &[seed.as_ref(), size.as_ref()], &[]);
        let input = self.ledger.timed(Work::Generator, run)?;
        if input.is_empty() {
            return Err(anyhow!("{} printed nothing", shown(&generator.source)).into());
        }
        Ok(input)
    }

    fn generate_or_give_up(&self, draw: Draw) -> Option<Vec<u8>> {
        if self.is_generator_broken.load(SeqCst) {
            return None;
        }
        match self.generate(draw) {
            Ok(input) => return Some(input),
            Err(setback) if self.budget.is_strict => {
                self.fault(setback, Origin::Generated(draw), None)
            }
            Err(setback) => {
                self.is_generator_broken.store(true, SeqCst);
                self.ledger.doubt(Doubt::Unusable(self.generator?.source.clone(), setback));
            }
        }
        None
    }

    pub fn look_at_the_generators_seed(&self) {
        let Some(generator) = self.generator.filter(|_| self.may_go_on()) else { return };
        let size = self.budget.size.unwrap_or(GENERATOR_SIZES / 2).clamp(10, GENERATOR_SIZES);
        let generate =
            |offset| self.generate(Draw { seed: self.budget.seed.wrapping_add(offset), size }).ok();
        let first = generate(0);
        let is_repeatable = generate(0) == first;
        if first.is_some()
            && (!is_repeatable || (1..=SEED_PROBES).all(|offset| generate(offset) == first))
        {
            self.ledger
                .doubt(Doubt::IgnoresSeed { generator: generator.source.clone(), is_repeatable });
        }
    }
}
