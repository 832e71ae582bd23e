//! All that was found about a problem, in full or in one line.

use super::Report;
use super::cases::{self, Layout};
use super::setback;
use crate::base::console::Style;
use crate::base::paths::shown;
use crate::base::units::count;
use crate::base::{Status, crop};
use crate::build::{Setback, Sources};
use crate::problem::Problem;
use crate::verdict::Verdict;
use crate::verdict::findings::{Findings, Standing, Tally};
use std::path::PathBuf;

const REASON_WIDTH: usize = 100;
const MISPLACED_SHOWN: usize = 3;

impl Report<'_> {
    /// What the stored cases showed.
    pub fn verdict(&self, problem: &Problem, findings: &Findings, layout: Layout) {
        match &findings.suite {
            _ if findings.is_not_started => self.one_line(&problem.name, Some(problem), findings),
            Some(suite) => {
                self.console.styled(Style::Bold, &problem.name, &cases::headline(problem, suite));
                self.suite(problem, suite, layout);
            }
            None if findings.setback.is_none() => {
                self.console.styled(Style::Bold, &problem.name, "   no stored cases")
            }
            None => {}
        }
    }

    /// What came after the stored cases.
    pub fn conclusion(&self, problem: &Problem, findings: &Findings) {
        if let Some(evidence) = &findings.evidence {
            self.evidence(problem, evidence);
        }
        match &findings.setback {
            Some(setback) if findings.suite.is_some() || findings.evidence.is_some() => {
                self.error(setback)
            }
            Some(setback) => self.setback(&problem.name, setback),
            None => {}
        }
        self.warnings(findings);
    }

    /// For one of many problems.
    pub fn one_line(&self, name: &str, problem: Option<&Problem>, findings: &Findings) {
        let standing = findings.standing();
        let mut line = match (problem.zip(findings.suite.as_ref()), &findings.setback) {
            _ if standing == Standing::NotStarted => String::new(),
            (_, Some(Setback::Compile(_))) => String::new(),
            (_, Some(setback)) => {
                let reason = setback::describe(setback);
                format!(
                    "   {}",
                    crop::start(reason.lines().next().unwrap_or_default().as_bytes(), REASON_WIDTH)
                )
            }
            (Some((problem, suite)), None) => cases::headline(problem, suite),
            (None, None) => String::new(),
        };
        if let Some(evidence) =
            findings.evidence.as_ref().filter(|it| it.extremes > 0 && findings.passed())
        {
            line += &format!("   {} ran", count(evidence.extremes, "extreme"));
        }
        if findings.needs_inlining
            && findings.passed()
            && problem.is_some_and(|it| it.judge.offers_rust)
        {
            line += "   paste from copy.sh";
        }
        match standing {
            Standing::Judged(Verdict::Accepted) => self.console.styled(Style::Bold, name, &line),
            _ => {
                self.console.styled(style(standing), &format!("{name}   {}", word(standing)), &line)
            }
        }
    }

    /// Below the lines of many problems.
    pub fn failure_in_full(
        &self,
        name: &str,
        problem: Option<&Problem>,
        findings: &Findings,
        layout: Layout,
    ) {
        self.console.line("");
        match (problem, &findings.setback) {
            (_, Some(setback)) => self.setback(name, setback),
            (Some(problem), None) => {
                self.console.styled(Style::Bold, name, "");
                findings
                    .suite
                    .iter()
                    .for_each(|suite| self.failures(problem, &suite.results, layout));
                findings.evidence.iter().for_each(|evidence| self.evidence(problem, evidence));
            }
            (None, None) => {}
        }
    }

    pub fn other_failures(&self, names: &[String]) {
        if !names.is_empty() {
            self.console.line("");
            self.console.styled(
                Style::Bad,
                &format!("{} more failed:", names.len()),
                &format!(" {}", cases::list(names)),
            );
        }
    }

    /// What one of many problems has to say beyond its line.
    pub fn asides(&self, problem: Option<&Problem>, findings: &Findings, lists_each_case: bool) {
        let Some(problem) = problem else { return };
        if let Some(suite) = &findings.suite {
            self.notes_on_suite(suite, lists_each_case);
        }
        if let Some(evidence) = findings.evidence.as_ref().filter(|it| it.failure.is_none()) {
            self.doubts(problem, evidence);
        }
        self.warnings(findings);
    }

    fn warnings(&self, findings: &Findings) {
        if !findings.unrecognised_files.is_empty() {
            let names = cases::list(&Vec::from_iter(
                findings.unrecognised_files.iter().map(|file| shown(file)),
            ));
            self.console
                .warning(&format!("not run, since a case is NAME.in with NAME.out: {names}"));
        }
        findings.warnings.iter().for_each(|warning| self.console.warning(warning));
    }

    pub fn misplaced_files(&self, files: &[(PathBuf, PathBuf)]) {
        for (file, place) in files.iter().take(MISPLACED_SHOWN) {
            self.console.warning(&format!(
                "{} is not run; it belongs at {}",
                shown(file),
                shown(place)
            ));
        }
        if files.len() > MISPLACED_SHOWN {
            self.console.line(&format!(
                "and {} like it",
                count(files.len() - MISPLACED_SHOWN, "more file")
            ));
        }
    }

    /// A pass here would mislead without this.
    pub fn cannot_be_pasted(
        &self,
        problem: &Problem,
        lacking_crates: &[String],
        sources: &Sources,
    ) {
        let (judge, crates) = (problem.judge, lacking_crates.join(" or "));
        let lack = match sources.includes.first() {
            _ if !judge.offers_rust => {
                let title = judge.title;
                return self.console.note(&format!(
                    "{title} offers no Rust, so this file cannot be submitted there"
                ));
            }
            Some(file) => {
                format!("the solution includes {}, and a judge takes one file", shown(file))
            }
            None if judge.is_known() => format!("{} has no {crates}", judge.title),
            None => format!("the judge is unknown and may not have {crates}"),
        };
        self.console
            .note(&format!("{lack}; paste from {}", self.command("copy", &[], &[&problem.name])));
    }

    pub fn tally(&self, tally: &Tally) {
        let style = if tally.status == Status::Passed { Style::Good } else { Style::Bad };
        self.console.styled(
            style,
            &format!("{} passed, {} failed", tally.passed, tally.failed),
            "",
        );
    }
}

pub fn word(standing: Standing) -> &'static str {
    match standing {
        Standing::Judged(Verdict::Accepted) => "passed",
        Standing::Judged(verdict) => cases::label(verdict).1.trim_end_matches(':'),
        Standing::DoesNotCompile => "CE",
        Standing::NotStarted => "not started",
    }
}

fn style(standing: Standing) -> Style {
    match standing {
        Standing::Judged(verdict) => cases::label(verdict).0,
        Standing::DoesNotCompile => Style::Bad,
        Standing::NotStarted => Style::Caution,
    }
}
