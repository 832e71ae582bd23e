//! The one search for an input that fails a solution. It uses all that the user has given.
//!
//! The order is: remembered failures, the first small inputs, the extremes, and then ever more
//! inputs until the time is up. A command chooses the [`Budget`], and is handed [`Evidence`].

mod brute;
mod budget;
mod evidence;
mod extremes;
mod helpers;
mod ledger;
mod running;
mod self_checks;
mod shrink;
mod sources;
mod trial;

pub use budget::Budget;
pub use evidence::{Cause, Doubt, Draw, Evidence, Example, Failure, Fault, Judge};
pub use evidence::{Origin, Sign, Suspicion, Weakness, Work};
pub use helpers::Helpers;
pub use sources::GENERATOR_SIZES;

use super::Verdict;
use super::grade::Grader;
use crate::base::{files, interrupt};
use crate::build::{Fallible, Setback};
use crate::cases::Case;
use crate::cases::block::InputBlock;
use crate::cases::remembered::{self, Remembered};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Workspace;
use helpers::Sample;
use ledger::Ledger;
use running::Running;
use self_checks::SelfChecks;
use sources::Sources;
use std::path::Path;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use trial::Judging;

/// So many inputs come before the extremes, if a quarter of the time allows.
const SMALL_INPUTS: usize = 48;
/// A space is listed if it has no more inputs than this for each second of the budget.
const LISTED_IN_A_SECOND: f64 = 2000.0;
const MOST_LISTED: f64 = 100_000.0;
/// A validator that passes less than one input in this many is named.
const NEARLY_ALL: usize = 20;

pub struct Search<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub cases: &'a [Case],
    pub block: Option<&'a InputBlock<'a>>,
    pub grader: &'a Grader<'a>,
    /// For copy.sh: the workspace's own build, with overflow checks, beside the pasted text.
    pub workspace_build: Option<&'a Grader<'a>>,
    /// Whether an overflow shows. If not, a remembered input that passes may yet fail.
    pub checks_overflow: bool,
    pub budget: Budget,
    pub on_progress: &'a (dyn Fn(&str) + Sync),
}

impl Search<'_> {
    pub fn run(&self, mut helpers: Helpers) -> Fallible<Evidence> {
        let started = Instant::now();
        let holes = self.block.map_or(&[][..], |it| it.block.holes());
        if !holes.is_empty() {
            helpers.doubts.push(Doubt::Holes(holes.into()));
        }
        let block = self.block.map(|it| &it.block).filter(|_| holes.is_empty());
        let lacks_validator = helpers.doubts.iter().any(|it| matches!(it, Doubt::NoValidator(..)));
        if lacks_validator || (block.is_none() && helpers.generator.is_none()) {
            return Ok(Evidence { doubts: helpers.doubts, ..Evidence::default() });
        }
        let needs_samples = self.budget.has_time() || helpers.brute.is_some();
        let samples =
            if needs_samples { helpers::samples(self.cases, self.block) } else { Vec::new() };
        let (judge, checker_stands_alone) = helpers.vet(self.grader, &samples, &self.budget)?;
        let time = if judge.is_some() { self.budget.with_judge } else { self.budget.without_judge };

        let ledger = Ledger::default();
        ledger.pages().evidence = Evidence { judge, doubts: helpers.doubts, ..Evidence::default() };
        let judging = Judging {
            grader: self.grader,
            quick_grader: self.grader.for_small_inputs(),
            workspace_build: self.workspace_build.map(Grader::for_small_inputs),
            brute: helpers.brute.as_ref(),
            checker_stands_alone,
            is_strict: self.budget.is_strict,
            ledger: &ledger,
            is_distrusted: false.into(),
            is_output_random: false.into(),
        };
        let self_checks = self.self_checks(&judging, block, &samples, time);
        let running = Running {
            judging: &judging,
            self_checks: self_checks.as_ref(),
            ledger: &ledger,
            block,
            generator: helpers.generator.as_ref(),
            validator: helpers.validator.as_ref(),
            budget: self.budget,
            is_generator_broken: false.into(),
            on_progress: self.on_progress,
        };
        self.try_everything(&running, &samples, started, time)?;
        self.conclude(&running, &samples)?;
        interrupt::fail_if_interrupted()?;
        Ok(ledger.close(block, self.problem.limits(), time > Duration::ZERO))
    }

    fn self_checks<'s>(
        &self,
        judging: &'s Judging<'s>,
        block: Option<&'s input::Block>,
        samples: &[Sample],
        time: Duration,
    ) -> Option<SelfChecks<'s>> {
        // A checker that cannot be used still says that several outputs are right.
        let has_judge =
            judging.ledger.pages().evidence.judge.is_some() || self.grader.checker.is_some();
        let (comparison, source) = (self.problem.comparison(), &self.problem.text);
        (!has_judge && time > Duration::ZERO)
            .then(|| SelfChecks::new(judging, comparison, source, block, samples))
    }

    fn try_everything(
        &self,
        running: &Running,
        samples: &[Sample],
        started: Instant,
        time: Duration,
    ) -> Fallible<()> {
        let Budget { seed, size, .. } = self.budget;
        if size.is_none() {
            self.try_remembered(running);
        }
        let most_listed =
            (time.as_secs_f64().max(1.0) * LISTED_IN_A_SECOND).min(MOST_LISTED) as usize;
        let block = running.block.filter(|_| time > Duration::ZERO);
        let sources =
            Sources::new(block, samples, running.generator.is_some(), (seed, size), most_listed);
        let next = running.try_in_turn(&sources, 0..SMALL_INPUTS, Instant::now() + time / 4);

        if let Some(block) = self.block.filter(|_| running.block.is_some() && size.is_none())
            && running.may_go_on()
            && let Some(mistake) = running.try_extremes(&block.block)
            && running.ledger.pages().evidence.tried == 0
        {
            return Err(block.error(&mistake).into());
        }
        // The extremes may take long, but never all of the time.
        let deadline = (started + time).max(Instant::now() + time / 2);
        let end = running.try_in_turn(&sources, next..usize::MAX, deadline);
        running.ledger.pages().evidence.is_exhaustive = sources.has_listed_all_before(end);
        Ok(())
    }

    fn try_remembered(&self, running: &Running) {
        let generator = running.generator.map(|generator| hash_of_file(&generator.source));
        for remembered in Remembered::all(self.workspace, self.problem) {
            let Ok(input) = files::read_raw(&remembered.file) else { continue };
            let is_allowed = match (remembered.generator, running.block) {
                (Some(_), _) if generator.is_none() => continue,
                (Some(made_by), _) => generator == Some(made_by),
                (None, Some(block)) => block.misfit(&input).is_none(),
                (None, None) => continue,
            };
            if !is_allowed || matches!(running.is_valid(&input), Ok(false)) {
                remembered::forget(&remembered.file);
                continue;
            }
            running.ledger.is_new(text::hash(&input));
            match running.try_input(0, input, Origin::Remembered) {
                None => {
                    if let Some(failure) = &mut running.ledger.pages().evidence.failure {
                        failure.file = Some(remembered.file);
                    }
                    return;
                }
                Some(Verdict::NotJudged) if remembered.needs_judge => {}
                Some(_) if self.checks_overflow => remembered::forget(&remembered.file),
                Some(_) => {}
            }
        }
    }

    /// Shrinks what was found, and looks once more at the helpers that it rests on.
    fn conclude(&self, running: &Running, samples: &[Sample]) -> Fallible<()> {
        let ledger = running.ledger;
        let failure = ledger.pages().evidence.failure.take();
        if let Some(mut failure) = failure {
            if self.is_brute_wrong(running, &failure, samples)? {
                let (started, time) = (Instant::now(), self.budget.without_judge);
                self.try_everything(running, samples, started, time)?;
                return self.conclude(running, samples);
            }
            (self.on_progress)("found a failure; looking for a smaller one");
            running.shrink(&mut failure);
            let evidence = &mut ledger.pages().evidence;
            evidence.failure = Some(failure);
            evidence.fault = None;
            evidence.suspicions.clear();
            return Ok(());
        }
        let mut suspicions = std::mem::take(&mut ledger.pages().evidence.suspicions);
        if let Some(checks) = running.self_checks {
            suspicions.iter_mut().for_each(|suspicion| running.shrink_suspicion(checks, suspicion));
        }
        if self.budget.is_strict {
            running.look_at_the_generators_seed();
        }
        let mut pages = ledger.pages();
        pages.evidence.suspicions = suspicions;
        let (rejected, of) = (pages.rejected, pages.validated);
        if let Some(validator) = running.validator.filter(|_| (of - rejected) * NEARLY_ALL < of) {
            let validator = validator.source.clone();
            pages.evidence.doubts.push(Doubt::RejectsNearlyAll { validator, rejected, of });
        }
        match pages.evidence.fault.take() {
            Some(Fault {
                cause: cause @ (Setback::Interrupted | Setback::Broken(_)),
                input: Some(_),
                ..
            }) => return Err(cause),
            fault => pages.evidence.fault = fault,
        }
        Ok(())
    }

    /// Before its word fails a solution, the brute force must agree with all the stored cases.
    fn is_brute_wrong(
        &self,
        running: &Running,
        failure: &Failure,
        samples: &[Sample],
    ) -> Fallible<bool> {
        let Judging { brute, is_distrusted, .. } = running.judging;
        let rests_on_it = failure.cause == Cause::Verdict
            && failure.outcome.verdict == Verdict::WrongAnswer
            && failure.outcome.content.expected.is_some()
            && self.grader.interactor.is_none();
        let doubt = brute
            .filter(|_| rests_on_it)
            .and_then(|it| helpers::disagreement(it, self.grader, samples, None));
        let Some(doubt) = doubt else { return Ok(false) };
        helpers::ensure_tolerable(&doubt, &self.budget)?;
        is_distrusted.store(true, SeqCst);
        running.ledger.doubt(doubt);
        let evidence = &mut running.ledger.pages().evidence;
        evidence.judge = None;
        evidence.judged = 0;
        Ok(true)
    }

    /// Keeps a failure for every later search to try first.
    pub fn remember(&self, failure: &mut Failure) -> Fallible<()> {
        let input = &failure.outcome.content.input;
        let fits = self
            .block
            .is_some_and(|it| it.block.holes().is_empty() && it.block.misfit(input).is_none());
        let generator = Role::Generator.find(self.problem)?.filter(|_| !fits);
        let generator = generator.map(|file| hash_of_file(&file));
        let needs_judge = failure.outcome.verdict == Verdict::WrongAnswer;
        let file = Remembered::add(self.workspace, self.problem, input, needs_judge, generator)?;
        if let Some(before_shrinking) =
            failure.file.replace(file.clone()).filter(|old| *old != file)
        {
            remembered::forget(&before_shrinking);
        }
        Ok(())
    }
}

fn hash_of_file(file: &Path) -> u64 {
    text::hash(&files::read_clean(file).unwrap_or_default())
}
