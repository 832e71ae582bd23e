//! What new.sh and add.sh say about the files that they write.

use super::{Report, errors, list};
use crate::base::{count, shown};
use crate::create::{Arrival, NewProblem, Summary};
use crate::problem::{Judge, Problem, Role, Solution};
use crate::process::Script;
use anyhow::Result;
use std::path::Path;

impl Report<'_> {
    pub fn created(&self, solution: &Solution, problem: &NewProblem) {
        self.line(&format!(
            "created {} and {}/",
            shown(&solution.source),
            shown(&solution.testcases)
        ));
        if let Judge { offers_rust: false, title, .. } = problem.judge() {
            self.note(&format!(
                "{title} offers no Rust, so the solution cannot be submitted there"
            ));
        }
        if problem.is_interactive {
            self.about_the_interactor(solution);
        }
        self.line(if problem.judge().calls_a_function {
"paste the site's starter code at the end of the file, write the solution, and add the examples"
} else {
"write the solution, put the problem's limits in its header, and add a sample"
});
    }

    pub fn arrival(&self, arrival: &Result<Arrival>) {
        let arrival = match arrival {
            Ok(arrival) => arrival,
            Err(cause) => return self.fatal_error(cause),
        };
        let done = if arrival.is_new { "created" } else { "kept" };
        let samples = count(arrival.samples_added, "sample");
        self.line(&format!("{done} {}, added {samples}", shown(&arrival.solution.source)));
        if arrival.is_interactive {
            self.note("it is interactive, so its samples are dialogues and were left out");
            self.about_the_interactor(&arrival.solution);
        }
        arrival.warnings.iter().for_each(|warning| self.warning(warning));
    }

    pub fn drafted(&self, problem: &Problem, lines: &[String]) {
        self.line(&format!("added to {}:", shown(&problem.source)));
        self.indented(lines);
        if lines.concat().contains("// guess") {
            self.note("check each guess against the statement, and then delete its comment");
        }
        let check = self.command(Script::Check, &[], &[&problem.name]);
        self.next(&if lines.concat().contains('?') {
            format!("put the statement's bound in place of each `?`, then {check}")
        } else {
            check
        });
    }

    pub fn template_written(&self, role: Role, file: &Path) {
        let task = match role {
            Role::BruteForce => "solve the problem in the obvious, slow way",
            Role::Generator => "print one random input for SEED and SIZE",
            Role::Checker => "judge an output",
            Role::Interactor => "play the judge",
            Role::Validator => "reject the inputs that the block allows and the statement does not",
        };
        self.line(&format!("wrote the template {}; fill it in to {task}", shown(file)));
    }

    pub fn imported(&self, summary: &Summary) {
        for (label, cause) in &summary.skipped {
            self.warning(&format!("skipped {label}: {}", errors::describe_error(cause)));
        }
        for (remark, names) in &summary.remarks {
            self.warning(&format!("{}: {remark}: {}", count(names.len(), "problem"), list(names)));
        }
        let problems = count(summary.imported, "problem");
        let cases = count(summary.cases_added, "case");
        let mut line = format!("imported {problems} and {cases}");
        for (number, what) in [
            (summary.without_cases, "with no case"),
            (summary.already_here, "here already"),
            (summary.skipped.len(), "skipped"),
        ] {
            if number > 0 {
                line += &format!("; {number} {what}");
            }
        }
        self.line(&line);
        summary.cargo_adds.iter().for_each(|command| self.next(command));
    }

    fn about_the_interactor(&self, solution: &Solution) {
        let folder = shown(&solution.testcases);
        self.line(&format!(
            "the interactor in {folder}/ plays the judge; fill it in. A case is its input"
        ));
    }
}
