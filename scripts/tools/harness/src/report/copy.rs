//! The lines of a pasted text that the judge's compiler may refuse, or read in another way.

use super::Report;
use crate::base::{crop, shown};
use crate::build::{Diagnostic, EditionRisk, Profile, Submission};
use crate::problem::Problem;

const FINDINGS_SHOWN: usize = 8;
const CODE_WIDTH: usize = 100;

impl Report<'_> {
    pub fn edition_risks(&self, problem: &Problem, risks: &[EditionRisk]) {
        let Some(EditionRisk { edition, .. }) = risks.first() else { return };
        let pasted = Profile::pasted(problem).edition;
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

    /// Says nothing if the checks ran and found nothing.
    pub fn lints(&self, problem: &Problem, Submission { source, bundle, lints, .. }: &Submission) {
        let (judge, own_lines) = (problem.judge, problem.text.lines().count());
        let site = judge.title;
        let place = |line: usize| match *source == problem.source && line > own_lines {
            true => format!("{}:{line}", shown(&self.workspace.pasted_file(&problem.name))),
            false => format!("{}:{line}", shown(source)),
        };
        let is_users = |line: &usize| *line <= own_lines || bundle.library_lines.contains(line);
        if let Some(line) = lints.partial_io.iter().filter_map(|it| it.line).find(is_users) {
            let what = "this call may write or read only a part; use `write_all`, or `read_exact`";
            self.warning(&format!("{}: {what}", place(line)));
        }
        if let Some(place) = lints.unix_only.map(place) {
            self.compile_error(&format!(
                "{place}: {site} runs Windows, where this does not compile"
            ));
        }

        let Some(version) = judge.rustc else { return };
        let full_check =
            format!("for the full check: rustup toolchain install {version} --profile minimal");
        if !lints.has_clippy && !lints.is_exact {
            let what = format!("not checked against Rust {version}, since clippy is missing");
            self.warning(&format!("{what}; {full_check}"));
        }
        if lints.too_new.is_empty() {
            return;
        }
        let headline =
            format!("{site} had Rust {version} when last seen, which lacks what these lines use:");
        if lints.is_surely_too_new {
            self.compile_error(&headline)
        } else {
            self.warning(&headline)
        }
        let (first, rest) = lints.too_new.split_at(lints.too_new.len().min(FINDINGS_SHOWN));
        for Diagnostic { line, snippet, message, .. } in first {
            let what = snippet.as_ref().map_or(String::new(), |snippet| format!(" `{snippet}`:"));
            let why =
                message.split_once("but this item is ").map_or(&**message, |(_, since)| since);
            self.line(&format!("  {}:{what} {why}", place(line.unwrap_or(1))));
        }
        if !rest.is_empty() {
            let lines = Vec::from_iter(rest.iter().filter_map(|it| Some(it.line?.to_string())));
            self.line(&format!("  and on lines {}", lines.join(", ")));
        }
        let by_clippy = format!("checked for functions newer than Rust {version} with clippy");
        self.line(&match lints.is_exact {
            true => format!("checked with rustc {version} itself"),
            false => format!("{by_clippy}; {full_check}"),
        });
    }
}
