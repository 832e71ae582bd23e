//! Keeps the inputs whose answers are rare, so that the search can mutate them.
//!
//! Most random inputs get one common answer, such as "No". A mistake tends to lie close to an input
//! with the rare answer, where all conditions but one hold.

use super::{Example, Origin};
use crate::cases::Input;
use fastrand::Rng;
use std::collections::BTreeMap;

const MAX_INPUT_LEN: usize = 1024;
const MAX_ANSWERS: usize = 64;
const INPUTS_FOR_AN_ANSWER: usize = 16;
/// An input with many tests has an answer on each line.
const LINES_LOOKED_AT: usize = 4;
/// Larger numbers count as one answer if they have as many binary digits.
const LARGEST_EXACT_NUMBER: u64 = 8;

#[derive(Default)]
pub struct RareAnswers(BTreeMap<String, Group>);

/// The latest inputs that got one answer.
#[derive(Default)]
struct Group {
    times_seen: usize,
    inputs: Vec<Input>,
}

impl RareAnswers {
    pub fn note(&mut self, example: &Example) {
        // When these inputs run depends on the clock. Keeping them would stop a seed from repeating
        // a run.
        if example.input_len > MAX_INPUT_LEN
            || example.origin.is_at_the_limits()
            || example.origin == Origin::Probe
        {
            return;
        }
        for line in String::from_utf8_lossy(&example.output).lines().take(LINES_LOOKED_AT) {
            let answer = answer_in(line);
            if self.0.len() == MAX_ANSWERS && !self.0.contains_key(&answer) {
                continue;
            }
            let group = self.0.entry(answer).or_default();
            match group.inputs.get_mut(group.times_seen % INPUTS_FOR_AN_ANSWER) {
                Some(oldest) => oldest.clone_from(&example.input),
                None => group.inputs.push(example.input.clone()),
            }
            group.times_seen += 1;
        }
    }

    /// Whether most inputs have had one answer.
    pub fn has_a_common_answer(&self) -> bool {
        let total: usize = self.0.values().map(|group| group.times_seen).sum();
        self.0.values().any(|group| 2 * group.times_seen > total)
    }

    /// An input with the rarest of three answers that are taken by chance.
    pub fn choose(&self, random: &mut Rng) -> Option<&[u8]> {
        let groups = [(); 3].map(|()| random.choice(self.0.values()));
        let rarest = groups.into_iter().flatten().min_by_key(|group| group.times_seen)?;
        random.choice(&rarest.inputs).map(|input| input.as_slice())
    }
}

/// Leaves out a prefix such as `Case #2:`.
fn answer_in(line: &str) -> String {
    let word = line.rsplit(": ").next().unwrap_or(line).split(' ').next().unwrap_or_default();
    match word.parse::<f64>() {
        Ok(number) if number.abs() > LARGEST_EXACT_NUMBER as f64 || number.fract() != 0.0 => {
            format!("{} × 2^{}", number.signum(), number.abs().log2().floor())
        }
        _ => word.into(),
    }
}
