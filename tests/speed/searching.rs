//! How many inputs the search needs for each mistake of the table, and which commands find it.

use crate::measure::{heading, row};
use crate::stressing::number_before;
use crate::support::pairs::{PAIRS, Pair};

const SEEDS: [&str; 3] = ["1", "100000", "200000"];

pub fn measure() {
    heading("The search", &["Mistake", "Inputs, median", "Most", "check.sh", "copy.sh"]);
    for pair in PAIRS {
        let mut needed = SEEDS.map(|seed| inputs_needed(&pair, seed));
        needed.sort_by(f64::total_cmp);
        let [check, copy] = ["check", "copy"].map(|script| {
            if pair.wrong().run(script, &["p"]).code == Some(1) { "caught" } else { "missed" }
        });
        let [median, most] = [SEEDS.len() / 2, SEEDS.len() - 1].map(|it| needed[it].to_string());
        row(&[pair.mistake, &median, &most, check, copy]);
    }
}

/// Infinity, if it is not found in stress.sh's usual time.
fn inputs_needed(pair: &Pair, seed: &str) -> f64 {
    let run = pair.wrong().run("stress", &["p", "--seed", seed]);
    if run.code == Some(1) { number_before(" distinct input", &run.stdout) } else { f64::INFINITY }
}
