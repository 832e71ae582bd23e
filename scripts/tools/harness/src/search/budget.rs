//! How long each command searches, and how that search behaves.

use super::Blocks;
use std::time::Duration;

/// stress.sh waits for a brute force until this long past its time, and so ends within 2 s of it.
const GRACE_FOR_THE_BRUTE_FORCE: Duration = Duration::from_millis(1650);

#[derive(Clone, Copy)]
pub struct Budget {
    pub with_oracle: Duration,
    /// With no brute force or checker, only crashes can be found, and those show sooner.
    pub without_oracle: Duration,
    pub to_shrink: Duration,
    /// The most inputs to make beyond the boundary inputs, however much time is left.
    pub inputs: usize,
    /// The most rounds of the search for worst cases.
    pub rounds: usize,
    pub seed: u64,
    /// Only inputs of this size, and no others.
    pub size: Option<u64>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The search is a part of a check, which should not be held up by a helper.
    Check,
    /// It is run to use the helpers.
    Stress,
}

/// Each decision that depends on the command, or on whether the limits are only guessed.
pub struct Policy {
    pub on_brute_crash: OnBruteCrash,
    /// If this is set, the brute force is waited for in full on short boundary inputs and until it
    /// first answers, but on nothing after this time.
    pub waits_for_brute_until: Option<Duration>,
    pub tries_remembered_failures: bool,
    pub remembers_failures: bool,
    pub tries_boundaries: bool,
    pub seeks_worst_cases: bool,
    /// Whether it may say that it has tried every input.
    pub can_be_complete: bool,
    /// Whether a remembered failure, or a TLE, is worth the wait for a smaller one.
    pub shrinks_every_failure: bool,
    /// Whether it warns that it is weak, or that a helper or the block seems wrong.
    pub assesses_itself: bool,
    pub tests_the_generators_seed: bool,
    /// Whether a checker may judge alone though no stored case has tested it.
    pub trusts_an_untested_checker: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnBruteCrash {
    /// The input is taken to be invalid. So the brute force runs before the solution.
    DiscardTheInput,
    /// It may well be unable to answer some inputs.
    Warn,
    Stop,
}

impl Policy {
    pub fn new(budget: &Budget, blocks: &Blocks) -> Self {
        let is_stress = budget.purpose == Purpose::Stress;
        let has_real_limits = !matches!(blocks, Blocks::Guessed(_));
        let has_every_size = budget.size.is_none();
        Self {
            on_brute_crash: match (has_real_limits, is_stress) {
                (false, _) => OnBruteCrash::DiscardTheInput,
                (true, false) => OnBruteCrash::Warn,
                (true, true) => OnBruteCrash::Stop,
            },
            waits_for_brute_until: is_stress
                .then(|| budget.with_oracle + GRACE_FOR_THE_BRUTE_FORCE),
            tries_remembered_failures: has_real_limits && has_every_size,
            remembers_failures: has_real_limits,
            tries_boundaries: has_every_size,
            seeks_worst_cases: has_real_limits && has_every_size && budget.has_time(),
            can_be_complete: has_real_limits,
            shrinks_every_failure: is_stress,
            assesses_itself: has_real_limits,
            tests_the_generators_seed: is_stress,
            trusts_an_untested_checker: is_stress,
        }
    }
}

impl Budget {
    /// For checking many problems at once. Only remembered failures and boundary inputs run.
    pub const BOUNDARIES: Self = Self::milliseconds(0, 0, 1000);
    pub const CHECK: Self = Self::milliseconds(1000, 300, 1000);
    pub const COPY: Self = Self::milliseconds(3000, 1000, 2000);
    pub const WATCH: Self = Self::milliseconds(10_000, 10_000, 2000);
    pub const STRESS: Self =
        Self { purpose: Purpose::Stress, ..Self::milliseconds(10_000, 10_000, 8000) };

    const fn milliseconds(with_oracle: u64, without_oracle: u64, to_shrink: u64) -> Self {
        Self {
            with_oracle: Duration::from_millis(with_oracle),
            without_oracle: Duration::from_millis(without_oracle),
            to_shrink: Duration::from_millis(to_shrink),
            inputs: usize::MAX,
            rounds: usize::MAX,
            seed: 1,
            size: None,
            purpose: Purpose::Check,
        }
    }

    pub fn counted_in(self, inputs: usize) -> Self {
        Self { inputs, rounds: inputs / 1000, ..self }
    }

    pub fn is_counted_in_inputs(&self) -> bool {
        self.inputs != usize::MAX
    }

    pub fn time(&self, has_oracle: bool) -> Duration {
        if has_oracle { self.with_oracle } else { self.without_oracle }
    }

    /// Whether there is time for more than the boundary inputs.
    pub fn has_time(&self) -> bool {
        self.with_oracle > Duration::ZERO
    }
}
