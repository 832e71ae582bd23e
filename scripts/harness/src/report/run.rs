//! The last line of run.sh.

use super::{Report, failure};
use crate::base::console::Style;
use crate::base::units::{duration, memory};
use crate::problem::Problem;
use crate::process::Finished;
use crate::verdict::outcome::{Objection, Outcome};

impl Report<'_> {
    pub fn ran_cleanly(&self, problem: &Problem, finished: &Finished) {
        self.console.line(&usage(problem, finished));
    }

    pub fn ran_badly(&self, problem: &Problem, finished: &Finished) {
        let trouble = if finished.exit.is_clean() {
            "over the time limit".into()
        } else if finished.exit.usage.cpu > problem.helper_limits().time {
            "stopped, far over the time limit".into()
        } else {
            finished.ending().to_string()
        };
        self.trouble(&trouble, problem, finished);
    }

    pub fn dialogue_failed(&self, problem: &Problem, outcome: &Outcome) {
        let trouble = match (&outcome.objection, outcome.dialogue.as_ref().and_then(|it| it.stall))
        {
            (Some(Objection::Rejected(it)), _) => {
                format!(
                    "the {} rejects it: {}",
                    it.by,
                    String::from_utf8_lossy(it.reason.trim_ascii())
                )
            }
            (_, Some(stall)) => failure::stalled(stall).into(),
            _ => return self.ran_badly(problem, &outcome.finished),
        };
        self.trouble(&trouble, problem, &outcome.finished);
    }

    fn trouble(&self, trouble: &str, problem: &Problem, finished: &Finished) {
        self.console.styled(Style::Bad, trouble, &format!("   {}", usage(problem, finished)));
    }
}

fn usage(problem: &Problem, finished: &Finished) -> String {
    let (usage, limits) = (finished.exit.usage, problem.limits());
    let time = format!("{} of {}", duration(usage.cpu), duration(limits.time));
    format!("{time}, {} of {}", memory(usage.memory), memory(limits.memory))
}
