//! How many inputs the search needs for each mistake of the table, and which commands find it.

use crate::measure::{heading, row};
use crate::pairs::{PAIRS, Pair};
use crate::stressing::number_before;
use crate::support::Workspace;

const SEEDS: [&str; 3] = ["1", "100000", "200000"];

pub fn measure() {
    heading(
        "The search",
        &["Mistake", "Inputs, median", "Most", "check.sh", "copy.sh", "With no block"],
    );
    for pair in PAIRS {
        let mut needed = SEEDS.map(|seed| inputs_needed(pair, seed));
        needed.sort_by(f64::total_cmp);
        let [check, copy] = ["check", "copy"].map(|script| {
            if with_mistake(pair).run(script, &["p"]).code == Some(1) { "caught" } else { "missed" }
        });
        let [median, most] =
            [SEEDS.len() / 2, SEEDS.len() - 1].map(|index| needed[index].to_string());
        row(&[pair.mistake, &median, &most, check, copy, with_no_block(pair)]);
    }
}

/// What copy.sh says of the wrong program, unless it also warns of the right one.
fn with_no_block(pair: &Pair) -> &'static str {
    let workspace = with_mistake(pair);
    let warns = |is_wrong| {
        workspace
            .solution("p", format!("//! judge: atcoder\n{}", pair.source(is_wrong)))
            .run("copy", &["p"])
            .stderr
            .contains("this input is a guess")
    };
    match [warns(false), warns(true)] {
        [true, _] => "false alarm",
        [false, true] => "caught",
        [false, false] => "missed",
    }
}

/// Infinity, if it is not found in stress.sh's usual time.
fn inputs_needed(pair: &Pair, seed: &str) -> f64 {
    let run = with_mistake(pair).run("stress", &["p", "--seed", seed]);
    if run.code == Some(1) { number_before(" distinct input", &run.stdout) } else { f64::INFINITY }
}

/// The problem `p`, with the right program as its brute force.
fn with_mistake(pair: &Pair) -> Workspace {
    let block: String = pair.block.lines().map(|line| format!("//! {line}\n")).collect();
    let workspace = Workspace::empty();
    workspace
        .solution(
            "p",
            format!("//! judge: atcoder\n//! ```input\n{block}//! ```\n{}", pair.source(true)),
        )
        .case("p", "sample", pair.sample[0], pair.sample[1])
        .write("testcases/p/brute.rs", pair.source(false));
    workspace
}
