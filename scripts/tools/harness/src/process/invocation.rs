//! A program, its arguments and all of its environment.

use std::ffi::{OsStr, OsString};
use wire::encode;

/// It inherits no variable unless it asks for it, so the caller's shell cannot sway a verdict.
#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Invocation {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
}
encode!(struct Invocation { program, arguments, environment });

impl Invocation {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { program: program.as_ref().into(), arguments: Vec::new(), environment: Vec::new() }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().into());
        self
    }

    pub fn args(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    /// A later value replaces an earlier one.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.push((name.into(), value.as_ref().into()));
        self
    }

    pub fn inheriting(mut self, is_wanted: fn(&str) -> bool) -> Self {
        let wanted = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_wanted));
        self.environment.extend(wanted);
        self
    }
}
