//! What new.sh and add.sh say about the files that they write.

use super::cases::show_indented;
use super::errors::show_fatal_error;
use super::{Report, errors, list};
use crate::base::{count, shown};
use crate::create::{Arrival, NewProblem, Summary};
use crate::problem::{Judge, Problem, Role, Solution};
use crate::process::Script;
use anyhow::Result;
use std::path::Path;

pub fn show_created(report: &Report, solution: &Solution, problem: &NewProblem) {
    report.line(&format!(
        "created {} and {}/",
        shown(&solution.source),
        shown(&solution.testcases)
    ));
    if let Judge { offers_rust: false, title, .. } = problem.judge() {
        report.note(&format!("{title} offers no Rust, so the solution cannot be submitted there"));
    }
    if problem.is_interactive {
        show_about_the_interactor(report, solution);
    }
    if problem.judge().calls_a_function {
        report.line(
            "paste the site's starter code at the end of the file, write the solution, and add the examples",
        );
    } else {
        report.line("write the solution, put the problem's limits in its header, and add a sample");
    }
}

pub fn show_arrival(report: &Report, arrival: &Result<Arrival>) {
    let arrival = match arrival {
        Ok(arrival) => arrival,
        Err(cause) => return show_fatal_error(report, cause),
    };
    let done = if arrival.is_new { "created" } else { "kept" };
    let samples = count(arrival.samples_added, "sample");
    report.line(&format!("{done} {}, added {samples}", shown(&arrival.solution.source)));
    if arrival.is_interactive {
        report.note("it is interactive, so its samples are dialogues and were left out");
        show_about_the_interactor(report, &arrival.solution);
    }
    for warning in &arrival.warnings {
        report.warning(warning);
    }
}

pub fn show_drafted(report: &Report, problem: &Problem, lines: &[String]) {
    report.line(&format!("added to {}:", shown(&problem.source)));
    show_indented(report, lines);
    if lines.concat().contains("// guess") {
        report.note("check each guess against the statement, and then delete its comment");
    }
    let check = report.command(Script::Check, &[], &[&problem.name]);
    report.next(&if lines.concat().contains('?') {
        format!("put the statement's bound in place of each `?`, then {check}")
    } else {
        check
    });
}

pub fn show_template_written(report: &Report, role: Role, file: &Path) {
    let task = match role {
        Role::BruteForce => "solve the problem in the obvious, slow way",
        Role::Generator => "print one random input for SEED and SIZE",
        Role::Checker => "judge an output",
        Role::Interactor => "play the judge",
        Role::Validator => "reject the inputs that the block allows and the statement does not",
    };
    report.line(&format!("wrote the template {}; fill it in to {task}", shown(file)));
}

pub fn show_imported(report: &Report, summary: &Summary) {
    for (label, cause) in &summary.skipped {
        report.warning(&format!("skipped {label}: {}", errors::describe_error(cause)));
    }
    for (remark, names) in &summary.remarks {
        report.warning(&format!("{}: {remark}: {}", count(names.len(), "problem"), list(names)));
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
    report.line(&line);
    for command in &summary.cargo_adds {
        report.next(command);
    }
}

fn show_about_the_interactor(report: &Report, solution: &Solution) {
    let folder = shown(&solution.testcases);
    report.line(&format!(
        "the interactor in {folder}/ plays the judge; fill it in. A case is its input"
    ));
}
