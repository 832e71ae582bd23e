//! What may go wrong on the judge, though the text passes here. None of it stops the copy.

use crate::base::paths::shown;
use crate::build::older::{Method, VersionCheck};
use crate::build::submission::Submission;
use crate::commands::session::{Judged, Session};
use crate::problem::Problem;
use crate::verdict::Verdict;
use crate::verdict::untidy::{self, Untidiness};
use anyhow::Result;

const FINDINGS_SHOWN: usize = 8;

pub fn about_the_runs(session: &Session, judged: &Judged) -> Result<()> {
    let results = judged.cases.iter().zip(&judged.suite.results);
    let accepted: Vec<_> =
        results.filter(|(_, it)| it.verdict == Verdict::Accepted).map(|(case, _)| case).collect();
    for (way, case) in untidy::failures(&judged.contender.grader, &accepted)? {
        let way = match way {
            Untidiness::Crlf => "has CRLF line ends",
            Untidiness::NoFinalNewline => "has no final newline",
        };
        session.console.warning(&format!(
            "{} fails if its input {way}, as a judge's file may; trim each line",
            case.name
        ));
    }
    if let Some(result) =
        judged.suite.results.iter().find(|it| it.wrote_stderr && it.verdict == Verdict::Accepted)
    {
        session.console.warning(&format!(
            "it writes to standard error on {}; a forgotten `dbg!` costs time on the judge",
            result.name
        ));
    }
    Ok(())
}

pub fn about_the_compiler(
    session: &Session,
    problem: &Problem,
    submission: &Submission,
    check: Option<&VersionCheck>,
) {
    let (console, judge) = (session.console, problem.judge);
    let Some((version, check)) = judge.rustc.zip(check) else {
        return console.line(&format!(
            "{}'s version of Rust is not known, so no check for newer features ran",
            judge.title
        ));
    };
    if !check.findings.is_empty() {
        console.warning(&format!(
            "{} had Rust {version} when last seen, which lacks what these lines use:",
            judge.title
        ));
    }
    for finding in check.findings.iter().take(FINDINGS_SHOWN) {
        let line = finding.line.unwrap_or(1);
        let is_inlined = submission.source == problem.source && line > problem.text.lines().count();
        let file = if is_inlined {
            session.workspace.pasted_file(&problem.name)
        } else {
            submission.source.clone()
        };
        let what =
            finding.snippet.as_ref().map_or(String::new(), |snippet| format!(" `{snippet}`:"));
        let why = finding
            .message
            .split_once("but this item is ")
            .map_or(&*finding.message, |(_, since)| since);
        console.line(&format!("  {}:{line}:{what} {why}", shown(&file)));
    }
    if check.findings.len() > FINDINGS_SHOWN {
        let lines =
            check.findings[FINDINGS_SHOWN..].iter().filter_map(|it| Some(it.line?.to_string()));
        console.line(&format!("  and on lines {}", Vec::from_iter(lines).join(", ")));
    }
    let full_check =
        format!("for the full check: rustup toolchain install {version} --profile minimal");
    console.line(&match check.method {
        Method::Compiler => format!("checked with rustc {version} itself"),
        Method::Clippy => {
            format!("checked for functions newer than Rust {version} with clippy; {full_check}")
        }
        Method::Unavailable => {
            format!("not checked against Rust {version}, since clippy is missing; {full_check}")
        }
    });
}
