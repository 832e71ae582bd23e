//! The ways in which a Rust file is built.

use crate::base::MAX_LINKED_STACK;
use crate::problem::{Problem, Role};

const WORKSPACE_EDITION: &str = "2024";

#[derive(Clone, Copy, PartialEq)]
pub struct Profile {
    pub edition: &'static str,
    cfg: Option<&'static str>,
    pub overflow_checks: bool,
    debug_assertions: bool,
    is_optimised: bool,
    debug_information: DebugInformation,
    /// Whether a search may start it thousands of times.
    starts_often: bool,
    stack: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum DebugInformation {
    None,
    Lines,
    Full,
}

impl Profile {
    pub const HELPER: Self = Self {
        edition: WORKSPACE_EDITION,
        cfg: None,
        overflow_checks: true,
        debug_assertions: false,
        is_optimised: true,
        debug_information: DebugInformation::None,
        starts_often: true,
        stack: u64::MAX,
    };

    /// The default: optimised, with overflow checks, on the judge's edition if that is known.
    pub fn checked(problem: &Problem) -> Self {
        let judge = problem.judge;
        let usual = if judge.editions.is_empty() { WORKSPACE_EDITION } else { judge.edition };
        Self {
            edition: problem.header.edition.unwrap_or(usual),
            starts_often: problem.has_a_source_of_inputs()
                || !Role::BruteForce.files(problem).is_empty(),
            stack: problem.limits().stack,
            ..Self::HELPER
        }
    }

    /// What copy.sh builds: the judge's edition and flags, with overflow checks.
    pub fn pasted(problem: &Problem) -> Self {
        let judge = problem.judge;
        let offered = problem.header.edition.filter(|edition| judge.takes_edition(edition));
        Self { edition: offered.unwrap_or(judge.edition), cfg: judge.cfg, ..Self::checked(problem) }
    }

    pub fn as_judge(problem: &Problem) -> Self {
        Self { overflow_checks: false, ..Self::pasted(problem) }
    }

    pub fn for_debugging(self) -> Self {
        Self { debug_assertions: true, debug_information: DebugInformation::Full, ..self }
    }

    /// Debug assertions are the only way to turn on std's checks of unsafe calls.
    pub fn with_std_checks(self) -> Self {
        Self { debug_assertions: true, ..self }
    }

    /// Whether a fork server can start the program.
    pub(super) fn has_fork_stub(self) -> bool {
        let is_supported =
            cfg!(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")));
        is_supported
            && self.starts_often
            && self.is_optimised
            && self.debug_information == DebugInformation::None
    }

    /// Unoptimised and incremental, and otherwise the same.
    pub fn quick(self) -> Self {
        Self { is_optimised: false, ..self }
    }

    pub fn is_quick(self) -> bool {
        !self.is_optimised
    }

    /// Whether rustc is really asked to optimise. Most of the workspace's own tests need no fast
    /// program, and would only wait for it.
    pub fn optimises(self) -> bool {
        self.is_optimised && std::env::var_os("HARNESS_TEST_UNOPTIMISED").is_none()
    }

    pub(super) fn with_lines(self) -> Self {
        Self { debug_information: DebugInformation::Lines, ..self }
    }

    /// A program that is linked statically starts in half the time, but takes longer to link.
    pub(super) fn linker_flags(self, can_be_static: bool) -> Vec<String> {
        let is_for_speed = self.optimises() && self.debug_information == DebugInformation::None;
        // Unpacked, debug information stays in the build's folder, and not beside the program.
        let packing = if self.is_quick() { "unpacked" } else { "packed" };
        match MAX_LINKED_STACK {
            Some(most) => vec![
                format!("-Clink-arg=-Wl,-stack_size,{:#x}", self.stack.min(most) >> 20 << 20),
                format!("-Csplit-debuginfo={packing}"),
            ],
            None if can_be_static && is_for_speed && self.starts_often => {
                vec!["-Ctarget-feature=+crt-static".into(), "-Crelocation-model=static".into()]
            }
            None => Vec::new(),
        }
    }

    /// Returns the compiler's flags without the edition, since a library keeps its own.
    pub(super) fn flags(self) -> Vec<String> {
        let switch = |is_on| if is_on { "on" } else { "off" };
        let mut flags = vec![
            format!("-Copt-level={}", if self.optimises() { 3 } else { 0 }),
            format!("-Coverflow-checks={}", switch(self.overflow_checks)),
            format!("-Cdebug-assertions={}", switch(self.debug_assertions)),
        ];
        let information: &[&str] = match self.debug_information {
            DebugInformation::None => &["-Cstrip=debuginfo"],
            // A macro's code then has the line of its call, which is the one that the user wants.
            DebugInformation::Lines => {
                &["-Cdebuginfo=line-tables-only", "-Ccollapse-macro-debuginfo=yes"]
            }
            DebugInformation::Full => &["-Cdebuginfo=2"],
        };
        flags.extend(information.iter().map(|&flag| flag.into()));
        flags.extend(self.cfg.map(|cfg| format!("--cfg={cfg}")));
        flags
    }
}
