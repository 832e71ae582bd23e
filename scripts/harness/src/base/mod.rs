//! What every layer needs, and that knows nothing of problems or programs.

pub mod changes;
pub mod console;
pub mod crop;
pub mod disk;
pub mod escape;
pub mod files;
pub mod interrupt;
pub mod names;
pub mod paths;
pub mod scratch;
pub mod system;
pub mod tokens;
pub mod units;
pub mod yaml;

/// The exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed = 0,
    Failed = 1,
    /// A wrong call or a broken set-up.
    Broken = 2,
}
