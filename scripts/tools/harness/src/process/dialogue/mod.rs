//! Runs a solution and an interactor against each other, in the supervisor.
//!
//! Everything passes through here, so it can be recorded and nobody gets SIGPIPE. It also makes the
//! result depend on what was said, and not on who happened to end first: the interactor never sees
//! the end of a solution that failed. It gets all that was written, and then either rules on that
//! or is found waiting for more.

mod relay;
mod transcript;

use super::job::{InteractorJob, Launch, Reply};
use super::running::{Running, SAMPLE_INTERVAL};
use super::{Excess, Stall};
use crate::base::{Activity, Wakeup, system};
use crate::problem::OUTPUT_LIMIT;
use relay::Relay;
use std::io;
use std::os::fd::RawFd;
use std::time::{Duration, Instant};
use transcript::{Speaker, Transcript};

/// A dialogue has stalled once both programs have waited on their pipes for this long.
const STALL_TIME: Duration = Duration::from_millis(150);
/// After the solution has failed, an interactor that sleeps this long is taken to be waiting for
/// it.
const PATIENCE_AFTER_A_FAILURE: Duration = Duration::from_secs(1);

struct Conversation<'a> {
    settings: &'a InteractorJob,
    solution: Running,
    interactor: Running,
    queries: Relay,
    answers: Relay,
    transcript: Transcript,
    stalled_samples: u32,
    stall: Option<Stall>,
    asleep_since: Option<Instant>,
    /// Whether the interactor was stopped before it could give a verdict. Its exit then means
    /// nothing.
    is_interactor_dismissed: bool,
}

pub fn run(
    solution: &Launch,
    settings: &InteractorJob,
    line_fd: RawFd,
    child_exit: &Wakeup,
) -> io::Result<Reply> {
    let (queries, solution_output, interactor_input) = Relay::new(Speaker::Solution)?;
    let (answers, interactor_output, solution_input) = Relay::new(Speaker::Interactor)?;
    let mut conversation = Conversation {
        settings,
        transcript: Transcript::create(settings.transcript.as_deref())?,
        interactor: Running::start(
            &settings.interactor,
            Some((interactor_input, interactor_output)),
        )?,
        solution: Running::start(solution, Some((solution_input, solution_output)))?,
        queries,
        answers,
        stalled_samples: 0,
        stall: None,
        asleep_since: None,
        is_interactor_dismissed: false,
    };
    let mut sampled = Instant::now();
    loop {
        let events = [
            (line_fd, libc::POLLIN),
            (child_exit.fd(), libc::POLLIN),
            conversation.queries.event(),
            conversation.answers.event(),
        ];
        let [harness_left, one_ended, has_query, has_answer] =
            system::poll(events, Some(SAMPLE_INTERVAL));
        if has_query {
            conversation.queries.pump(&mut conversation.transcript)?;
        }
        if has_answer {
            conversation.answers.pump(&mut conversation.transcript)?;
        }
        if has_query || has_answer {
            conversation.stalled_samples = 0;
        }
        if harness_left {
            conversation.solution.kill();
            conversation.interactor.kill();
        }
        if sampled.elapsed() >= SAMPLE_INTERVAL {
            conversation.sample();
            sampled = Instant::now();
        } else if !one_ended
            && !conversation.solution.has_ended()
            && !conversation.interactor.has_ended()
        {
            continue;
        }
        child_exit.acknowledge();
        if let Some(reply) = conversation.follow_up()? {
            return Ok(reply);
        }
    }
}

impl Conversation<'_> {
    /// Neither is charged for waiting on the other.
    fn sample(&mut self) {
        let interactor = self.interactor.sample(|activity| activity == Activity::Asleep);
        let solution = self.solution.sample(|activity| is_charged(activity, interactor));
        let stall = solution.zip(interactor).and_then(stall_of);
        self.stalled_samples = if stall.is_some() { self.stalled_samples + 1 } else { 0 };
        // An idle program may only be asleep, so that wait must last as long as the interactor may.
        let is_certain = solution != Some(Activity::Idle) && interactor != Some(Activity::Idle);
        let patience = if is_certain { STALL_TIME } else { self.settings.interactor.limits.time };
        if SAMPLE_INTERVAL * self.stalled_samples >= patience {
            self.stall = stall;
            self.solution.stop_for(Excess::Time);
            self.dismiss_interactor();
        }

        let has_failed = self.solution.poll_exit().is_some_and(|exit| !exit.is_clean());
        if has_failed && self.queries.is_drained() {
            self.asleep_since = matches!(interactor, Some(Activity::Asleep | Activity::Idle))
                .then(|| self.asleep_since.unwrap_or_else(Instant::now));
            let has_slept =
                self.asleep_since.is_some_and(|since| since.elapsed() > PATIENCE_AFTER_A_FAILURE);
            // It was sampled before the solution, which may have written more in between.
            if solution.is_none() && (interactor == Some(Activity::Reading) || has_slept) {
                self.dismiss_interactor();
            }
        }
    }

    fn dismiss_interactor(&mut self) {
        self.is_interactor_dismissed = true;
        self.interactor.kill();
    }

    /// Passes on the end of either to the other. Returns the reply once both have ended.
    fn follow_up(&mut self) -> io::Result<Option<Reply>> {
        for (program, relay) in
            [(&mut self.solution, &self.queries), (&mut self.interactor, &self.answers)]
        {
            if relay.bytes > OUTPUT_LIMIT {
                program.stop_for(Excess::Output);
            }
        }
        let solution = self.solution.poll_exit();
        let interactor = self.interactor.poll_exit();
        if let Some(exit) = solution {
            self.answers.close();
            self.queries.drain(&mut self.transcript)?;
            if exit.is_clean() && self.queries.is_drained() {
                self.queries.close();
            }
        }
        if let Some(exit) = interactor {
            self.queries.close();
            self.answers.drain(&mut self.transcript)?;
            if exit.code() != Some(self.settings.acceptance) {
                self.solution.kill();
            } else if self.answers.is_drained() {
                self.answers.close();
            }
        }
        let Some((exit, interactor)) = solution.zip(interactor) else { return Ok(None) };
        self.queries.drain(&mut self.transcript)?;
        Ok(Some(Reply {
            error: None,
            exit,
            interactor: (!self.is_interactor_dismissed).then_some(interactor),
            exchanges: self.transcript.finish()?,
            stall: self.stall,
        }))
    }
}

/// Whether the solution's wait counts against its time limit. None is an interactor that has ended.
fn is_charged(solution: Activity, interactor: Option<Activity>) -> bool {
    interactor.is_none_or(|activity| activity != Activity::Working && solution == Activity::Asleep)
}

fn stall_of(both: (Activity, Activity)) -> Option<Stall> {
    use Activity::{Idle, Reading, Writing};
    match both {
        (Reading | Idle, Reading | Idle) => Some(Stall::BothReading),
        (Reading | Writing | Idle, Reading | Writing | Idle) => Some(Stall::BothWriting),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Activity::*;
    use super::*;

    #[test]
    fn a_solution_that_may_be_blocked_on_a_read_is_not_charged_and_a_deadlock_still_ends() {
        for interactor in [Working, Idle] {
            assert!(!is_charged(Idle, Some(interactor)));
        }
        assert!(is_charged(Idle, None) && is_charged(Asleep, Some(Reading)));
        assert_eq!(stall_of((Idle, Idle)), Some(Stall::BothReading));
        assert_eq!(stall_of((Idle, Working)), None);
    }
}
