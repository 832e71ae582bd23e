//! Shows where in the user's code a run failed.

use super::excerpt::labelled;
use crate::base::crop;
use crate::process::Ending;
use crate::verdict::{Spot, Stream, Trace};

const CALLS_SHOWN: usize = 4;
const WIDTH: usize = 80;

pub fn lines(ending: &Ending, trace: &Trace) -> Vec<String> {
    let line =
        |(spot, text): &(Spot, String)| format!("{spot}  {}", crop::start(text.as_bytes(), WIDTH));
    let (first, calls) = (&trace.spots[0], &trace.spots[1..]);
    let mut calls: Vec<_> = calls.iter().map(line).collect();
    if calls.len() > CALLS_SHOWN {
        calls.splice(CALLS_SHOWN - 2..calls.len() - 1, ["…".into()]);
    }
    let label = match ending {
        Ending::OutOfTime { .. } | Ending::TooMuchOutput => "it was at",
        _ => "at",
    };
    let advice = trace.unbuffered.map(|stream| match stream {
        Stream::Output => "the time went into writing the output line by line; buffer it with a BufWriter or #[fastout]".into(),
        Stream::Error => "the time went into writing to standard error; take the debug output out".into(),
    });
    [labelled(label, vec![line(first)]), labelled("from", calls), Vec::from_iter(advice)].concat()
}
