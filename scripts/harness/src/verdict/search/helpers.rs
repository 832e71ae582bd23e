//! Builds the helpers of a search, and tries each against the stored cases before it is trusted.

use super::brute::{Answer, Brute, Need};
use super::budget::Budget;
use super::evidence::{Doubt, Judge};
use crate::base::paths::shown;
use crate::build::helpers::Helper;
use crate::build::{Builder, Fallible, Setback};
use crate::cases::block::InputBlock;
use crate::cases::{Case, Content};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::process::Pool;
use crate::verdict::grade::Grader;
use anyhow::anyhow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Larger cases are not read for a search.
const MAX_CASE_LEN: u64 = 1 << 20;
const MAX_CASES: usize = 200;
const CASES_FOR_A_CHECKER: usize = 4;
const PATIENCE_OF_A_SHORT_SEARCH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Helpers {
    pub brute: Option<Brute>,
    pub generator: Option<Helper>,
    pub validator: Option<Helper>,
    pub doubts: Vec<Doubt>,
}

/// A stored case that the block allows.
pub struct Sample {
    pub name: String,
    pub content: Content,
}

/// The samples first, and then the shortest.
pub fn samples(cases: &[Case], block: Option<&InputBlock>) -> Vec<Sample> {
    let mut cases: Vec<_> = cases.iter().filter(|case| case.input_len() <= MAX_CASE_LEN).collect();
    cases.sort_by_cached_key(|case| case.trial_order());
    let mut samples = Vec::new();
    for case in cases.into_iter().take(MAX_CASES) {
        if let Ok(content) = case.read()
            && block.is_none_or(|it| it.block.misfit(&content.input).is_none())
        {
            samples.push(Sample { name: case.name.clone(), content });
        }
    }
    samples
}

impl Helpers {
    /// A helper that cannot be used is a doubt, or a setback if the budget is strict.
    pub fn build(
        builder: &Builder,
        problem: &Problem,
        roles: &[Role],
        budget: &Budget,
    ) -> Fallible<Self> {
        let mut helpers = Self::default();
        let mut written = Vec::new();
        for &role in roles {
            match role.find(problem)? {
                Some(file) if role.is_starter(builder.workspace, &file) => {
                    helpers.doubts.push(Doubt::Starter(file))
                }
                Some(file) => written.push((role, file)),
                None => {}
            }
        }
        let built = builder.pool.map(&written, |(_, file)| builder.helper(problem, file));
        for ((role, file), helper) in written.into_iter().zip(built) {
            match helper {
                Ok(helper) => helpers.add(role, helper, budget),
                Err(setback) if budget.is_strict => return Err(setback),
                Err(Setback::Interrupted) => return Err(Setback::Interrupted),
                Err(setback) if role == Role::Validator => {
                    helpers.doubts.push(Doubt::NoValidator(setback))
                }
                Err(setback) => helpers.doubts.push(Doubt::Unusable(file, setback)),
            }
        }
        Ok(helpers)
    }

    fn add(&mut self, role: Role, mut helper: Helper, budget: &Budget) {
        let first_patience =
            if budget.is_strict { helper.limits.time } else { PATIENCE_OF_A_SHORT_SEARCH };
        if role == Role::BruteForce {
            let patience =
                (budget.with_judge / 12).clamp(Duration::from_millis(80), Duration::from_secs(1));
            self.brute = Some(Brute::new(helper, patience, first_patience));
        } else if role == Role::Generator {
            helper.limits.time = helper.limits.time.min(first_patience.max(budget.with_judge));
            self.generator = Some(helper);
        } else {
            self.validator = Some(helper);
        }
    }

    /// Leaves out what cannot be trusted. Returns the best judge that is left, and whether the
    /// checker can do without an answer.
    pub fn vet(
        &mut self,
        grader: &Grader,
        samples: &[Sample],
        budget: &Budget,
    ) -> Fallible<(Option<Judge>, bool)> {
        if let Some(validator) = &self.validator {
            let mut official = samples.iter().filter(|it| it.name.contains("sample"));
            let is_rejected =
                |it: &&Sample| !is_valid(validator, grader.pool, &it.content.input).unwrap_or(true);
            if let Some(Sample { name, .. }) = official.find(is_rejected) {
                let validator = validator.source.clone();
                self.doubts.push(Doubt::RejectsSample { validator, case: name.clone() });
            }
        }
        if let Some(interactor) = &grader.interactor {
            return Ok((Some(Judge::Interactor(interactor.helper.source.clone())), true));
        }
        let until = Instant::now() + budget.with_judge / 4;
        if let Some(doubt) =
            self.brute.as_ref().and_then(|it| disagreement(it, grader, samples, Some(until)))
        {
            self.distrust(doubt, budget)?;
            self.brute = None;
        }
        let checker = grader.checker.as_ref().map(|checker| checker.helper.source.clone());
        let stands_alone = checker.is_some() && stands_alone(grader, samples, budget)?;
        let judge = match (&self.brute, checker) {
            (Some(brute), _) => Some(Judge::BruteForce(brute.helper.source.clone())),
            (None, Some(checker)) if stands_alone => Some(Judge::Checker(checker)),
            (None, Some(checker)) if budget.has_time() => {
                self.distrust(Doubt::NeedsAnswer(checker), budget)?;
                None
            }
            (None, _) => None,
        };
        Ok((judge, stands_alone))
    }

    fn distrust(&mut self, doubt: Doubt, budget: &Budget) -> Fallible<()> {
        ensure_tolerable(&doubt, budget)?;
        self.doubts.push(doubt);
        Ok(())
    }
}

/// What a short search goes on without, stress.sh stops for.
pub fn ensure_tolerable(doubt: &Doubt, budget: &Budget) -> Fallible<()> {
    let error = match doubt {
        _ if !budget.is_strict => return Ok(()),
        Doubt::Disagrees { brute, case } => {
            anyhow!("{} disagrees with the stored case {case}", shown(brute))
        }
        Doubt::NeedsAnswer(checker) => {
            anyhow!("{} cannot judge without an answer; add a brute force", shown(checker))
        }
        _ => return Ok(()),
    };
    Err(error.into())
}

pub fn is_valid(validator: &Helper, pool: &Pool, input: &[u8]) -> Fallible<bool> {
    Ok(validator.run(&mut *pool.runner()?, &[], input)?.exit.is_clean())
}

/// The first stored case that the brute force finishes with a wrong answer. With `until`, the trial
/// also ends at the first case that is beyond it.
pub fn disagreement(
    brute: &Brute,
    grader: &Grader,
    samples: &[Sample],
    until: Option<Instant>,
) -> Option<Doubt> {
    let wrong = Mutex::new(Vec::new());
    grader.pool.repeat(samples.len(), &|index| {
        let content = &samples[index].content;
        if content.expected.is_none() {
            return true;
        }
        let Ok(Answer::Given(answer)) =
            brute.ask(grader.pool, &content.input, Duration::ZERO, Need::IfCheap)
        else {
            return until.is_none();
        };
        if Some(&answer) != content.expected.as_ref()
            && let Ok(Some(_)) = grader.objection(content, &answer)
        {
            wrong.lock().expect("a worker panicked").push(index);
            return false;
        }
        until.is_none_or(|until| Instant::now() < until)
    });
    let first = wrong.into_inner().expect("a worker panicked").into_iter().min()?;
    Some(Doubt::Disagrees { brute: brute.helper.source.clone(), case: samples[first].name.clone() })
}

/// Whether the checker accepts the stored answers with an empty `ANSWER`, and not just anything.
fn stands_alone(grader: &Grader, samples: &[Sample], budget: &Budget) -> Fallible<bool> {
    let Some(checker) = grader.checker.as_ref().filter(|_| budget.has_time()) else {
        return Ok(false);
    };
    let mut runner = grader.pool.runner()?;
    let answered =
        samples.iter().filter_map(|it| Some((&it.content.input, it.content.expected.as_ref()?)));
    let mut is_lax = None;
    for (input, answer) in answered.take(CASES_FOR_A_CHECKER) {
        let alone = Content::unstored(input.clone(), None);
        if !matches!(checker.check(&mut runner, &alone, answer), Ok(None)) {
            return Ok(false);
        }
        is_lax.get_or_insert_with(|| checker.accepts_anything(&mut runner, &alone));
    }
    // With no stored answer, it has either judged cases that have none, or is all that stress.sh has.
    Ok(is_lax.map_or(budget.is_strict || !samples.is_empty(), |is_lax| !is_lax))
}
