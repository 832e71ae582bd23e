//! What new.sh and add.sh say about the files that they write.

use super::{Report, setback};
use crate::base::paths::shown;
use crate::base::units::count;
use crate::cases::store::StoredAnswer;
use crate::intake::arrival::Arrival;
use crate::intake::block::Draft;
use crate::intake::import::Summary;
use crate::intake::new_problem::NewProblem;
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Solution;
use anyhow::Result;
use std::path::{Path, PathBuf};

impl Report<'_> {
    pub fn created(&self, solution: &Solution, problem: &NewProblem) {
        self.console.line(&format!(
            "created {} and {}/",
            shown(&solution.source),
            shown(&solution.testcases)
        ));
        let judge = problem.judge();
        if !judge.offers_rust {
            self.console.note(&format!(
                "{} offers no Rust, so the solution cannot be submitted there",
                judge.title
            ));
        }
        if problem.is_interactive {
            self.about_the_interactor(solution);
        }
        self.console
            .line("write the solution, put the problem's limits in its header, and add a sample");
    }

    pub fn listening(&self, port: u16) {
        self.console.line(&format!(
            "listening on 127.0.0.1:{port}; press Competitive Companion's + on a problem or a contest"
        ));
    }

    pub fn refused_request(&self, reason: &str) {
        self.console.warning(&format!("refused a request: {reason}"));
    }

    pub fn contest_is_incomplete(&self) {
        self.console
            .warning("the rest of the contest never came; listen again to fetch what is missing");
    }

    pub fn arrival(&self, arrival: &Result<Arrival>) {
        let arrival = match arrival {
            Ok(arrival) => arrival,
            Err(cause) => {
                return self.console.notice(&format!("error: {}", setback::describe_error(cause)));
            }
        };
        let done = if arrival.is_new { "created" } else { "kept" };
        let samples = count(arrival.samples_added, "sample");
        self.console.line(&format!("{done} {}, added {samples}", shown(&arrival.solution.source)));
        if arrival.is_interactive {
            self.console.note("it is interactive, so its samples are dialogues and were left out");
            self.about_the_interactor(&arrival.solution);
        }
        if arrival.uses_files {
            self.console.warning(
                "file-based problems are not judged yet: cases here use standard input and output",
            );
        }
        if arrival.lacks_a_limit {
            self.console.warning(
                "a limit was missing or absurd, so the header has the default; correct it",
            );
        }
    }

    pub fn drafted(&self, problem: &Problem, draft: &Draft) {
        self.console.line(&format!("added to {}:", shown(&problem.source)));
        draft.lines.iter().for_each(|line| self.console.line(&format!("    {line}")));
        if !draft.guesses.is_empty() {
            self.console.note(&format!(
                "guessed, so hold it against the statement: {}",
                draft.guesses.join("; ")
            ));
        }
        let check = self.command("check", &[], &[&problem.name]);
        self.console.next(&if draft.has_holes {
            format!("put the statement's bound in place of each `?`, then {check}")
        } else {
            check
        });
    }

    pub fn starter(&self, role: Role, file: &Path, is_new: bool) {
        let task = match role {
            Role::BruteForce => "solve the problem in the obvious, slow way",
            Role::Generator => "print one random input for SEED and SIZE",
            Role::Checker => "judge an output",
            Role::Interactor => "play the judge",
            Role::Validator => "reject the inputs that the block allows and the statement does not",
        };
        let file = shown(file);
        let state = if is_new {
            format!("wrote the starter {file}")
        } else {
            format!("{file} is still the starter")
        };
        self.console.line(&format!("{state}; fill it in to {task}"));
    }

    pub fn imported(&self, summary: &Summary) {
        for (label, cause) in &summary.skipped {
            self.console.warning(&format!("skipped {label}: {}", setback::describe_error(cause)));
        }
        let mut line = format!(
            "imported {} and {}",
            count(summary.imported, "problem"),
            count(summary.cases_added, "case")
        );
        for (number, what) in [
            (summary.without_cases, "with no case"),
            (summary.already_here, "here already"),
            (summary.skipped.len(), "skipped"),
        ] {
            if number > 0 {
                line += &format!("; {number} {what}");
            }
        }
        self.console.line(&line);
        summary.cargo_add.iter().for_each(|command| self.console.next(command));
    }

    pub fn answer_is_the_solutions_own(&self) {
        self.console.note("the expected output is the solution's own, so it proves nothing yet");
    }

    pub fn answer_comes_from(&self, brute: &Path) {
        self.console.line(&format!("the expected output comes from {}", shown(brute)));
    }

    pub fn already_stored(&self, case: &str, answer: StoredAnswer) {
        let conflict =
            if answer == StoredAnswer::Differs { ", with a different expected output" } else { "" };
        self.console.note(&format!("the same input is already stored as {case}{conflict}"));
    }

    pub fn saved(&self, files: &[PathBuf]) {
        self.console.line(&format!(
            "saved {}",
            Vec::from_iter(files.iter().map(|file| shown(file))).join(" and ")
        ));
    }

    fn about_the_interactor(&self, solution: &Solution) {
        let folder = shown(&solution.testcases);
        self.console.line(&format!(
            "the interactor in {folder}/ plays the judge; fill it in. A case is its input"
        ));
    }
}
