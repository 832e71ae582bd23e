//! Learns how long the brute force takes, and so how long to wait for it. This follows the clock, so
//! it may decide whether an input is compared, but never which inputs are tried.

use crate::process::{Excess, Finished};
use std::time::Duration;

/// Above its quickest run, this is slow: the next larger input may take far longer.
const SLOW: Duration = Duration::from_millis(30);
/// Of a text that can be shown on a line or two.
pub const SHORT_LEN: usize = 200;
const SHORT_INPUTS_KEPT: usize = 200;
/// Nothing is slow because of a number up to the first, and counting up to the second may be.
const TINY_NUMBER: f64 = 3.0;
const LARGE_NUMBER: f64 = 1e6;

#[derive(Default)]
pub struct BruteTiming {
    pub quickest: Option<Duration>,
    pub total_time: Duration,
    pub time_on_slow: Duration,
    pub time_on_probes: Duration,
    pub has_used_its_full_limit: bool,
    most_tokens_answered: f64,
    /// The least of the inputs that were slow, by `text::bulk`.
    slow: Vec<(f64, f64)>,
    /// Short inputs only.
    answered_at_once: Vec<Vec<u8>>,
    timed_out: Vec<Vec<u8>>,
}

impl BruteTiming {
    pub fn note(&mut self, input: &[u8], finished: &Finished) {
        let time = finished.exit.usage.time();
        let is_slow =
            finished.exit.excess.is_some() || time > self.quickest.unwrap_or(time) * 2 + SLOW;
        self.total_time += time;
        if is_slow {
            self.time_on_slow += time;
            if !self.is_like_a_slow_one(input) {
                self.slow.push(text::bulk(input));
            }
        }
        if finished.exit.is_clean() {
            self.quickest = Some(self.quickest.unwrap_or(time).min(time));
            self.most_tokens_answered = self.most_tokens_answered.max(text::bulk(input).0);
        }
        let alike = match finished.exit.excess {
            Some(Excess::Time) => &mut self.timed_out,
            None if finished.exit.is_clean() && !is_slow => &mut self.answered_at_once,
            _ => return,
        };
        if input.len() <= SHORT_LEN && alike.len() < SHORT_INPUTS_KEPT {
            alike.push(input.into());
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

    /// The shortest input that it hung on, though it answered one at once that is nowhere smaller.
    pub fn puzzling_hang(&self) -> Option<&Vec<u8>> {
        let answered = Vec::from_iter(self.answered_at_once.iter().map(|it| magnitudes(it)));
        let is_puzzling = |input: &&Vec<u8>| {
            let hung = magnitudes(input);
            let covers = |other: &Vec<f64>| {
                other.len() >= hung.len()
                    && hung.iter().zip(other).all(|(a, b)| *a <= b.max(TINY_NUMBER))
            };
            hung.iter().all(|&it| it < LARGE_NUMBER) && answered.iter().any(covers)
        };
        self.timed_out.iter().filter(is_puzzling).min_by_key(|input| input.len())
    }
}

/// Of each token: a number's size, or a word's length.
fn magnitudes(input: &[u8]) -> Vec<f64> {
    let magnitude = |token: &str| token.parse().map_or(token.len() as f64, f64::abs);
    String::from_utf8_lossy(input).split_whitespace().map(magnitude).collect()
}
