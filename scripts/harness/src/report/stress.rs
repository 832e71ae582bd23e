//! What stress.sh says.

use super::failure::Explanation;
use super::{Layout, Report};
use crate::base::console::Style;
use crate::base::paths::shown;
use crate::base::units::count;
use crate::cases::store::Saved;
use crate::problem::Problem;
use crate::verdict::search::{Budget, Draw, Evidence, Failure, Fault, Origin};
use crate::verdict::suite::CaseResult;

impl Report<'_> {
    pub fn nothing_to_draw_from(&self, problem: &Problem) {
        let draft = self.command("new", &["--block"], &[&problem.name]);
        self.console.line(&format!(
            "there is nothing to draw inputs from: add an input block with {draft}, or a generator"
        ));
    }

    pub fn stress_begins(&self, problem: &Problem, budget: Budget, cores: usize, has_judge: bool) {
        let (seconds, cores) = (budget.with_judge.as_secs_f64(), count(cores, "core"));
        self.console.line(&format!(
            "stressing {} for {seconds} s on {cores}, from seed {}",
            problem.name, budget.seed
        ));
        if !has_judge {
            self.console.note(
                "with no brute force and no checker, this finds only crashes and broken limits",
            );
        }
        problem
            .header_warnings(self.workspace)
            .iter()
            .for_each(|warning| self.console.warning(warning));
    }

    pub fn stress_is_clean(&self, problem: &Problem, evidence: &Evidence) {
        self.clean_search(problem, evidence);
        match evidence.judged {
            _ if evidence.tried == 0 => {
                self.console.styled(Style::Bad, "error:", " no input could be tried")
            }
            0 => self.console.styled(Style::Caution, "no crash and no broken limit", ""),
            _ => self.console.styled(Style::Good, "no failure", ""),
        }
    }

    /// Shows the run that failed and not a new one, which a flaky solution might pass.
    pub fn stress_found(
        &self,
        problem: &Problem,
        evidence: &Evidence,
        failure: Failure,
        saved: Option<Saved>,
    ) {
        self.doubts(problem, evidence);
        self.console
            .line(&format!("found a failure among {}", count(evidence.tried, "distinct input")));
        let Some(Saved { name, is_new }) = saved else {
            self.console.line("");
            self.unstored_failure(problem, evidence, &failure);
            return self.console.line("");
        };
        let answer = if failure.outcome.content.expected.is_some() { " and .out" } else { "" };
        self.console.line(&match is_new {
            true => format!("saved as {}.in{answer}", shown(&problem.testcases.join(&name))),
            false => format!("it is already stored as {name}"),
        });
        self.failures(problem, &[CaseResult::new(&name, Ok(failure.outcome))], Layout::default());
    }

    pub fn reproduce(&self, problem: &Problem, seed: u64, size: Option<u64>) {
        self.console.styled(
            Style::Bold,
            "reproduce:",
            &format!(" {}", self.replay(problem, seed, size)),
        );
    }

    pub fn blame(&self, problem: &Problem, fault: &Fault, seed: u64, size: Option<u64>) {
        self.error(&fault.cause);
        if let Origin::Drawn(Draw { seed, size }) | Origin::Generated(Draw { seed, size }) =
            fault.origin
        {
            self.console.line(&format!("seed      {seed}, size {size}"));
        }
        if let Some(input) = &fault.input {
            self.console
                .line(&Explanation::new(self, problem, "blamed").of_input(input).join("\n"));
        }
        self.console.next(&self.replay(problem, seed, size));
    }

    fn replay(&self, problem: &Problem, seed: u64, size: Option<u64>) -> String {
        let (seed, size) = (seed.to_string(), size.map(|size| size.to_string()));
        let mut flags = vec!["--seed", &seed];
        flags.extend(size.iter().flat_map(|size| ["--size", size]));
        self.command("stress", &flags, &[&problem.name])
    }
}
