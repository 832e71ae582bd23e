//! The ways in which a Rust file is built.

use crate::problem::Problem;

const WORKSPACE_EDITION: &str = "2024";

#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Profile {
    pub edition: &'static str,
    cfg: Option<&'static str>,
    overflow_checks: bool,
}

impl Profile {
    pub const HELPER: Self = Self { edition: WORKSPACE_EDITION, cfg: None, overflow_checks: true };

    /// The default: optimised, with overflow checks, on the judge's edition if that is known.
    pub fn checked(problem: &Problem) -> Self {
        let usual = if problem.judge.editions.is_empty() {
            WORKSPACE_EDITION
        } else {
            problem.judge.edition
        };
        Self { edition: problem.chosen_edition().unwrap_or(usual), ..Self::HELPER }
    }

    pub fn as_judge(problem: &Problem) -> Self {
        Self {
            edition: problem.chosen_edition().unwrap_or(problem.judge.edition),
            cfg: problem.judge.cfg,
            overflow_checks: false,
        }
    }

    /// Less the edition, since a library keeps its own.
    pub(super) fn flags(self) -> Vec<String> {
        let mut flags = vec![
            "-Copt-level=3".into(),
            "-Cstrip=debuginfo".into(),
            format!("-Coverflow-checks={}", self.overflow_checks),
        ];
        flags.extend(self.cfg.map(|cfg| format!("--cfg={cfg}")));
        flags
    }
}
