//! Shows where in the user's code a run failed.

use super::excerpt::labelled;
use crate::base::crop;
use crate::verdict::{Habit, Spot, Trace};

const CALLS_SHOWN: usize = 4;
const WIDTH: usize = 80;

pub fn lines(trace: &Trace) -> Vec<String> {
    let line =
        |(spot, text): &(Spot, String)| format!("{spot}  {}", crop::start(text.as_bytes(), WIDTH));
    let mut calls: Vec<_> = trace.spots[1..].iter().map(line).collect();
    if calls.len() > CALLS_SHOWN {
        calls.splice(CALLS_SHOWN - 2..calls.len() - 1, ["…".into()]);
    }
    let label = if trace.is_sampled { "it was at" } else { "at" };
    let mut lines = labelled(label, vec![line(&trace.spots[0])]);
    lines.extend(labelled("from", calls));
    lines.extend(trace.habit.and_then(advice).map(String::from));
    lines
}

fn advice(habit: Habit) -> Option<&'static str> {
    match habit {
        Habit::UnbufferedOutput => Some(
            "the time went into writing the output line by line; buffer it with a BufWriter or #[fastout]",
        ),
        Habit::DebugOutput => {
            Some("the time went into writing to standard error; take the debug output out")
        }
        // It is said in place of the stall.
        Habit::ReadingToTheEnd => None,
    }
}
