//! What kept a solution from being judged.

use super::Report;
use super::excerpt::{self, Room};
use super::failure::{self, STDERR_ROOM, labelled};
use crate::base::console::Style;
use crate::base::disk;
use crate::base::paths::shown;
use crate::build::CompileError;
use crate::build::helpers::HelperFault;

impl Report<'_> {
    pub fn setback(&self, problem: &str, cause: &anyhow::Error) {
        let Some(compiler) = cause.downcast_ref::<CompileError>() else {
            self.console.styled(Style::Bold, problem, "");
            return self.console.styled(Style::Bad, "error:", &format!(" {}", describe(cause)));
        };
        self.console.styled(Style::Bad, "CE ", &format!(" {problem}"));
        let (lines, is_whole) = compiler.screenful();
        self.console.line(&lines.join("\n"));
        if !is_whole
            && let Some(file) =
                self.keep(problem, "errors.txt", compiler.errors.concat().as_bytes())
        {
            self.console.line(&format!("all errors: {}", shown(&file)));
        }
        compiler.advice.iter().for_each(|advice| self.console.line(advice));
    }
}

/// The error with its causes, and with how a helper ended if one is to blame.
pub fn describe(error: &anyhow::Error) -> String {
    let mut summary = format!("{error:#}").trim_end().to_owned();
    if disk::is_full_complaint(&summary) {
        summary += "; the disk is full, so free some space";
    }
    let Some(HelperFault { finished, .. }) = error.downcast_ref() else { return summary };
    let mut lines = failure::ending(&finished.ending());
    if lines.is_empty() {
        lines.push("exit code 0, where a package's validator gives 42 or 43".into());
    }
    let said = finished.own_stderr().trim_ascii_end();
    if !said.is_empty() {
        lines.extend(labelled(
            "stderr",
            excerpt::tail(said, Room { lines: 8, ..STDERR_ROOM }).lines,
        ));
    }
    format!("{summary}: {}", lines.join("\n"))
}
