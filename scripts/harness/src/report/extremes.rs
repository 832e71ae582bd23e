//! What the extremes of an input block showed.

use super::failure::Explanation;
use super::{Layout, Report};
use crate::base::crop;
use crate::base::paths::shown;
use crate::base::units::{count, duration, memory};
use crate::problem::Problem;
use crate::verdict::extremes::{Clean, Extremes, Failed};
use crate::verdict::grade::Outcome;

const WIDTH: usize = 20;

impl Report<'_> {
    pub fn extremes(&self, problem: &Problem, extremes: &Extremes, layout: Layout) {
        match extremes {
            Extremes::Clean(clean) => self.clean_extremes(problem, clean),
            Extremes::Failed(failed) => self.failed_extreme(problem, failed, layout),
        }
    }

    fn clean_extremes(&self, problem: &Problem, clean: &Clean) {
        let Clean { time: (time, slowest), memory: (peak, largest), smallest, .. } = clean;
        let (extremes, input) =
            (count(clean.count, "extreme"), on_one_line(&smallest.content.input));
        let usage = format!("slowest {}, peak {}", duration(*time), memory(*peak));
        self.console.line(&match &smallest.talk {
            Some(_) => format!("  {extremes} accepted by the interactor   {usage}"),
            None => {
                let output = on_one_line(&smallest.finished.stdout);
                format!(
                    "  {extremes} ran, answers unchecked   {usage}   smallest: {input} → {output}"
                )
            }
        });
        let limits = problem.limits();
        if *time > limits.time / 2 {
            self.console.warning(&format!(
                "over half of the time limit, {} of {}, on {slowest}",
                duration(*time),
                duration(limits.time)
            ));
        }
        if *peak > limits.memory / 2 {
            self.console.warning(&format!(
                "over half of the memory limit, {} of {}, on {largest}",
                memory(*peak),
                memory(limits.memory)
            ));
        }
    }

    fn failed_extreme(&self, problem: &Problem, failed: &Failed, layout: Layout) {
        let how = if failed.was_cut_down { ", cut down" } else { "" };
        let title = format!("an extreme: {}{how}", failed.description);
        self.console.line("");
        self.unstored_failure(problem, &title, "extreme", &failed.outcome);
        self.rerun(&[&problem.name], layout);
    }

    /// Its input is kept outside `testcases`, where a case without an answer would block copy.sh.
    pub fn unstored_failure(&self, problem: &Problem, title: &str, name: &str, outcome: &Outcome) {
        let file = self.keep(&problem.name, &format!("{name}.in"), &outcome.content.input);
        let mut lines = Explanation::new(self, problem, name).of_kept_input(outcome);
        lines.extend(file.map(|file| format!("the input is kept in {}", shown(&file))));
        self.explanation(outcome.verdict, title, &lines);
    }
}

fn on_one_line(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(8 * WIDTH)]);
    match start.trim_end() {
        "" => "(nothing)".into(),
        start => crop::start(start.replace('\n', "⏎").as_bytes(), WIDTH),
    }
}
