//! The lines of a pasted text that the judge's compiler may refuse, or read in another way.

use super::Report;
use crate::base::crop;
use crate::base::paths::shown;
use crate::build::Profile;
use crate::build::editions::EditionRisk;
use crate::build::judge_version::{Method, VersionCheck};
use crate::build::submission::Submission;
use crate::problem::Problem;

const FINDINGS_SHOWN: usize = 8;
const CODE_WIDTH: usize = 100;

impl Report<'_> {
    pub fn edition_risks(&self, problem: &Problem, risks: &[EditionRisk]) {
        let Some(EditionRisk { edition, .. }) = risks.first() else { return };
        let pasted = Profile::as_judge(problem).edition;
        let remedy = match problem.judge.editions.contains(&&**edition) {
            true => format!("; `//! edition: {edition}` keeps the meaning"),
            false => String::new(),
        };
        self.warning(&format!(
            "your library is on edition {edition}, and these lines of it may mean something else on {pasted}{remedy}"
        ));
        for EditionRisk { code, message, .. } in risks.iter().take(FINDINGS_SHOWN) {
            self.line(&format!("  {}\n      {message}", crop::start(code.as_bytes(), CODE_WIDTH)));
        }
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
            self.warning(&format!(
                "not checked against Rust {version}, since clippy is missing; {full_check}"
            ));
        }
        if check.findings.is_empty() {
            return;
        }
        self.warning(&format!(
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
            self.line(&format!("  {}:{line}:{what} {why}", shown(&file)));
        }
        if check.findings.len() > FINDINGS_SHOWN {
            let lines =
                check.findings[FINDINGS_SHOWN..].iter().filter_map(|it| Some(it.line?.to_string()));
            self.line(&format!("  and on lines {}", Vec::from_iter(lines).join(", ")));
        }
        self.line(&match check.method {
            Method::Compiler => format!("checked with rustc {version} itself"),
            _ => {
                format!("checked for functions newer than Rust {version} with clippy; {full_check}")
            }
        });
    }
}
