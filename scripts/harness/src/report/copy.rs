//! What copy.sh says.

use super::Report;
use crate::base::console::Style;
use crate::base::crop;
use crate::base::paths::shown;
use crate::base::units::kilobytes;
use crate::build::Profile;
use crate::build::editions::EditionRisk;
use crate::build::judge_version::{Method, VersionCheck};
use crate::build::submission::Submission;
use crate::problem::Problem;
use crate::verdict::untidy::Untidiness;
use std::path::PathBuf;

const FINDINGS_SHOWN: usize = 8;
const COSTS_SHOWN: usize = 6;
const CODE_WIDTH: usize = 100;

pub enum Refusal<'a> {
    DoesNotCompile,
    TooLong(&'a Submission),
    Fails,
}

pub enum Destination {
    StandardOutput,
    Clipboard { tool: &'static str },
    File(PathBuf),
}

impl Report<'_> {
    /// What is assumed about the judge, and may be wrong.
    pub fn assumptions(&self, problem: &Problem) {
        let judge = problem.judge;
        if !judge.is_known() {
            self.console.note(&format!(
                "the judge is unknown, so this assumes std only and {} of source; --judge names one",
                kilobytes(judge.source_limit)
            ));
        }
        if let Some(edition) = problem.header.edition.filter(|it| !judge.takes_edition(it)) {
            self.console.warning(&format!(
                "{} is not known to have edition {edition}; to prove the text on {}, take `edition:` out of the header",
                judge.title, judge.edition
            ));
        }
    }

    pub fn refusal(&self, problem: &Problem, refusal: Refusal) {
        let judge = problem.judge;
        let reason = match refusal {
            Refusal::DoesNotCompile => {
                let edition = Profile::as_judge(problem).edition;
                format!("it does not compile as {} builds it, on edition {edition}", judge.title)
            }
            Refusal::Fails => "the text has not passed; --force copies it anyway".into(),
            Refusal::TooLong(Submission { bundle, .. }) => {
                let (size, limit) = (bundle.text.len(), kilobytes(judge.source_limit));
                let mut reason = format!(
                    "the text has {size} bytes, over the source limit of {limit} on {}",
                    judge.title
                );
                for (bytes, name) in bundle.costs.iter().take(COSTS_SHOWN) {
                    reason += &format!("\n  {:>9}  {name}", kilobytes(*bytes));
                }
                reason
            }
        };
        self.console.styled(Style::Bad, "nothing was copied:", &format!(" {reason}"));
    }

    pub fn about_the_text(&self, submission: &Submission) {
        if submission.bundle.is_fallback {
            self.console
                .note("the tightest cut did not compile, so more of the inlined code is kept");
        }
        if submission.bundle.is_minified {
            self.console
                .note("your own library is minified, since the text would be too long otherwise");
        }
    }

    pub fn edition_risks(&self, problem: &Problem, risks: &[EditionRisk]) {
        let Some(EditionRisk { edition, .. }) = risks.first() else { return };
        let pasted = Profile::as_judge(problem).edition;
        let remedy = match problem.judge.editions.contains(&&**edition) {
            true => format!("; `//! edition: {edition}` keeps the meaning"),
            false => String::new(),
        };
        self.console.warning(&format!(
            "your library is on edition {edition}, and these lines of it may mean something else on {pasted}{remedy}"
        ));
        for EditionRisk { code, message, .. } in risks.iter().take(FINDINGS_SHOWN) {
            self.console
                .line(&format!("  {}\n      {message}", crop::start(code.as_bytes(), CODE_WIDTH)));
        }
    }

    pub fn forced(&self, has_passed: bool) {
        self.console.warning(match has_passed {
            true => "because of --force, only the stored cases were tried",
            false => "the text has not passed; copying it because of --force",
        });
    }

    pub fn fails_on_untidy_input(&self, case: &str, way: Untidiness) {
        let way = match way {
            Untidiness::Crlf => "has CRLF line ends",
            Untidiness::NoFinalNewline => "has no final newline",
        };
        self.console.warning(&format!(
            "{case} fails if its input {way}, as a judge's file may; trim each line"
        ));
    }

    pub fn writes_to_stderr(&self, case: &str) {
        self.console.warning(&format!(
            "it writes to standard error on {case}; a forgotten `dbg!` costs time on the judge"
        ));
    }

    /// Says nothing if the check ran and found nothing.
    pub fn about_the_compiler(
        &self,
        problem: &Problem,
        submission: &Submission,
        check: &VersionCheck,
    ) {
        let (judge, version) = (problem.judge, check.version);
        let full_check =
            format!("for the full check: rustup toolchain install {version} --profile minimal");
        if check.method == Method::Unavailable {
            self.console.warning(&format!(
                "not checked against Rust {version}, since clippy is missing; {full_check}"
            ));
        }
        if check.findings.is_empty() {
            return;
        }
        self.console.warning(&format!(
            "{} had Rust {version} when last seen, which lacks what these lines use:",
            judge.title
        ));
        for finding in check.findings.iter().take(FINDINGS_SHOWN) {
            let line = finding.line.unwrap_or(1);
            let is_inlined =
                submission.source == problem.source && line > problem.text.lines().count();
            let file = if is_inlined {
                self.workspace.pasted_file(&problem.name)
            } else {
                submission.source.clone()
            };
            let what =
                finding.snippet.as_ref().map_or(String::new(), |snippet| format!(" `{snippet}`:"));
            let why = finding
                .message
                .split_once("but this item is ")
                .map_or(&*finding.message, |(_, since)| since);
            self.console.line(&format!("  {}:{line}:{what} {why}", shown(&file)));
        }
        if check.findings.len() > FINDINGS_SHOWN {
            let lines =
                check.findings[FINDINGS_SHOWN..].iter().filter_map(|it| Some(it.line?.to_string()));
            self.console.line(&format!("  and on lines {}", Vec::from_iter(lines).join(", ")));
        }
        self.console.line(&match check.method {
            Method::Compiler => format!("checked with rustc {version} itself"),
            _ => {
                format!("checked for functions newer than Rust {version} with clippy; {full_check}")
            }
        });
    }

    pub fn delivered(&self, problem: &Problem, submission: &Submission, destination: Destination) {
        let (judge, bundle) = (problem.judge, &submission.bundle);
        let place = match destination {
            Destination::StandardOutput => "written to standard output".into(),
            Destination::Clipboard { tool } => format!("copied to the clipboard with {tool}"),
            Destination::File(file) => {
                format!("no clipboard tool worked, so it is in {}", shown(&file))
            }
        };
        let content = match &bundle.inlined[..] {
            _ if submission.is_as_written => "the file as it stands".into(),
            [] => "the file with those that it includes".into(),
            crates => format!("the file with {} inlined", crates.join(", ")),
        };
        let (size, limit) = (kilobytes(bundle.text.len()), kilobytes(judge.source_limit));
        self.console.line(&format!("{size} of {limit}, {content}: {place}"));
        let edition = Profile::as_judge(problem).edition;
        let is_a_choice = judge.editions.len() > 1 || edition != judge.edition;
        let language = if is_a_choice { format!("Rust {edition}") } else { "Rust".into() };
        self.console
            .next(&format!("paste it into {}, and pick the language {language}", judge.title));
    }
}
