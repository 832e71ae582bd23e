//! Learns how long the brute force takes, and so what its time-out should be. This depends on the
//! clock, so it may decide whether an input is compared, but never which inputs are tried.

use crate::process::{Excess, Finished};
use std::time::Duration;

/// A run is slow if it takes this much longer than twice the quickest. A larger input may then take
/// far longer.
const SLOW: Duration = Duration::from_millis(30);

/// No brute force is slow on an input with at most this many tokens, and no number above the
/// second.
const TINY: (f64, f64) = (10.0, 5.0);

#[derive(Default)]
pub struct BruteTiming {
    pub quickest: Option<Duration>,
    pub total_time: Duration,
    pub time_on_slow: Duration,
    pub time_on_probes: Duration,
    pub has_used_its_full_limit: bool,
    /// The first tiny input that it ran out of time on.
    pub tiny_hang: Option<Vec<u8>>,
    most_tokens_answered: f64,
    /// The sizes of the smallest inputs that were slow, as `text::bulk` measures them.
    slow: Vec<(f64, f64)>,
}

impl BruteTiming {
    pub fn note(&mut self, input: &[u8], finished: &Finished) {
        let time = finished.exit.usage.time();
        let is_slow =
            finished.exit.excess.is_some() || time > self.quickest.unwrap_or(time) * 2 + SLOW;
        let (tokens, largest) = text::bulk(input);
        if finished.exit.excess == Some(Excess::Time) && tokens <= TINY.0 && largest <= TINY.1 {
            self.tiny_hang.get_or_insert(input.into());
        }
        self.total_time += time;
        if is_slow {
            self.time_on_slow += time;
            if !self.is_like_a_slow_one(input) {
                self.slow.push((tokens, largest));
            }
        }
        if finished.exit.is_clean() {
            self.quickest = Some(self.quickest.unwrap_or(time).min(time));
            self.most_tokens_answered = self.most_tokens_answered.max(tokens);
        }
    }

    pub fn is_like_a_slow_one(&self, input: &[u8]) -> bool {
        if self.slow.is_empty() {
            return false;
        }
        let (tokens, largest) = text::bulk(input);
        self.slow.iter().any(|slow| tokens >= slow.0 * 0.8 && largest >= slow.1.powf(0.9))
    }

    /// A crash on such an input may come from an `assert!(n <= 20)`, or an array of fixed size.
    pub fn is_far_larger_than_any_answered(&self, input: &[u8]) -> bool {
        self.quickest.is_some() && text::bulk(input).0 > 2.0 * self.most_tokens_answered
    }
}
