//! Asks a brute force for an answer, and learns which inputs are beyond it.

use crate::build::helpers::Helper;
use crate::build::{Fallible, HelperFault};
use crate::process::ending::Ending;
use crate::process::{Finished, Pool};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Above its quickest run, this is slow: the next larger input may take far longer.
const SLOW: Duration = Duration::from_millis(30);
/// Inputs like a slow one may take this share of the time.
const SHARE_FOR_SLOW_INPUTS: u32 = 5;
/// How Rust, Python and C++ say that an input is too large for them.
const OUT_OF_ROOM: [&str; 6] = [
    "capacity overflow",
    "MemoryError",
    "RecursionError",
    "OverflowError",
    "bad_alloc",
    "length_error",
];

pub struct Brute {
    pub helper: Helper,
    /// How long an input may take beyond the quickest.
    patience: Duration,
    /// The same, before it has answered at all.
    first_patience: Duration,
    started: Instant,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    quickest: Option<Duration>,
    most_tokens_answered: f64,
    /// The least of the inputs that were slow.
    slow: Vec<Bulk>,
    time_on_slow: Duration,
}

/// The number of tokens in an input, and the largest of them.
type Bulk = (f64, f64);

/// How much an answer is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Not if it is likely to be slow, and enough time has gone that way.
    IfCheap,
    Anyway,
}

pub enum Answer {
    Given(Vec<u8>),
    /// It was not asked, or met a limit: of time, of memory or of its numbers' types.
    Beyond(Option<Box<HelperFault>>),
    Crashed(Box<HelperFault>),
}

impl Brute {
    pub fn new(helper: Helper, patience: Duration, first_patience: Duration) -> Self {
        Self { helper, patience, first_patience, started: Instant::now(), record: Mutex::default() }
    }

    /// A brute force may be a second fast solution, so it gets time in step with `solution_time`.
    pub fn ask(
        &self,
        pool: &Pool,
        input: &[u8],
        solution_time: Duration,
        need: Need,
    ) -> Fallible<Answer> {
        let bulk = text::bulk(input);
        let record = self.record();
        let is_like_a_slow_one = record.slow.iter().any(|&slow| is_like(bulk, slow));
        let has_time =
            record.time_on_slow < self.started.elapsed() * pool.jobs as u32 / SHARE_FOR_SLOW_INPUTS;
        if is_like_a_slow_one && !has_time && need == Need::IfCheap {
            return Ok(Answer::Beyond(None));
        }
        let mut patience = record.quickest.map_or(self.first_patience, |it| it * 2 + self.patience);
        drop(record);
        if need == Need::Anyway {
            patience *= 4;
        }
        let mut limits = self.helper.limits;
        limits.time = limits.time.min(patience + solution_time * 3);
        let finished = pool.runner()?.run(&self.helper.invocation, input, limits)?;

        let time = finished.exit.usage.time();
        let mut record = self.record();
        if finished.exit.excess.is_some() || time > record.quickest.unwrap_or(time) * 2 + SLOW {
            record.time_on_slow += time;
            if !is_like_a_slow_one {
                record.slow.push(bulk);
            }
        }
        if finished.exit.is_clean() {
            record.quickest = Some(record.quickest.unwrap_or(time).min(time));
            record.most_tokens_answered = record.most_tokens_answered.max(bulk.0);
            return Ok(Answer::Given(text::into_clean(finished.stdout)));
        }
        // An `assert!(n <= 20)` or an array of fixed size is a limit too.
        let is_larger = record.quickest.is_some() && bulk.0 > 2.0 * record.most_tokens_answered;
        let is_beyond = is_larger || has_met_a_limit(&finished);
        let fault = Box::new(self.helper.fault(finished));
        Ok(if is_beyond { Answer::Beyond(Some(fault)) } else { Answer::Crashed(fault) })
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("a worker panicked")
    }
}

impl Answer {
    pub fn is_a_crash(&self) -> bool {
        match self {
            Self::Crashed(_) => true,
            Self::Beyond(Some(fault)) => !has_met_a_limit(&fault.finished),
            _ => false,
        }
    }
}

fn is_like((tokens, largest): Bulk, (slow_tokens, slow_largest): Bulk) -> bool {
    tokens >= slow_tokens * 0.8 && largest >= slow_largest.powf(0.9)
}

fn has_met_a_limit(finished: &Finished) -> bool {
    let ending = finished.ending();
    match &ending {
        _ if OUT_OF_ROOM.iter().any(|phrase| finished.said(phrase)) => true,
        // C++ is built to trap where a number overflows.
        Ending::Signal(signal) => [libc::SIGILL, libc::SIGTRAP].contains(signal),
        Ending::Panic(_) => ending.is_overflow() && !finished.said("attempt to subtract"),
        Ending::Code(_) | Ending::Clean => false,
        _ => true,
    }
}
