//! The ways in which a Rust file is built.

use crate::problem::Problem;

pub const WORKSPACE_EDITION: &str = "2024";

#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Profile {
    pub edition: &'static str,
    cfg: Option<&'static str>,
    overflow_checks: bool,
}

impl Profile {
    pub const HELPER: Self = Self { edition: WORKSPACE_EDITION, cfg: None, overflow_checks: true };

    /// The default: optimised, with overflow checks.
    pub fn checked(_problem: &Problem) -> Self {
        Self::HELPER
    }

    pub fn as_judge(problem: &Problem) -> Self {
        Self { edition: problem.judge.edition, cfg: problem.judge.cfg, overflow_checks: false }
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
