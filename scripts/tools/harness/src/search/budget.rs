//! How long each command searches.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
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
    /// stress.sh is run to use the helpers, so it waits for them, and stops if one is broken.
    pub is_stress: bool,
}

impl Budget {
    /// For checking many problems at once. Only remembered failures and boundary inputs run.
    pub const BOUNDARIES: Self = Self::milliseconds(0, 0, 1000);
    pub const CHECK: Self = Self::milliseconds(1000, 300, 1000);
    pub const COPY: Self = Self::milliseconds(3000, 1000, 2000);
    pub const WATCH: Self = Self::milliseconds(10_000, 10_000, 2000);
    pub const STRESS: Self = Self { is_stress: true, ..Self::milliseconds(10_000, 10_000, 8000) };

    const fn milliseconds(with_oracle: u64, without_oracle: u64, to_shrink: u64) -> Self {
        Self {
            with_oracle: Duration::from_millis(with_oracle),
            without_oracle: Duration::from_millis(without_oracle),
            to_shrink: Duration::from_millis(to_shrink),
            inputs: usize::MAX,
            rounds: usize::MAX,
            seed: 1,
            size: None,
            is_stress: false,
        }
    }

    /// The workspace's own tests count a search in inputs, so that they need not wait for it.
    pub fn as_tests_ask(self) -> Self {
        match std::env::var("HARNESS_TEST_INPUTS").map(|it| it.parse()) {
            Ok(Ok(inputs)) => Self { inputs, rounds: inputs / 1000, ..self },
            _ => self,
        }
    }

    /// Whether there is time for more than the boundary inputs.
    pub fn has_time(&self) -> bool {
        self.with_oracle > Duration::ZERO
    }
}
