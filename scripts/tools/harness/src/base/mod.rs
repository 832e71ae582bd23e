//! Tools that every layer needs. They know nothing of problems or programs.

pub mod changes;
pub mod console;
pub mod crop;
pub mod disk;
pub mod escape;
pub mod files;
mod interrupt;
pub mod names;
pub mod paths;
mod scratch;
pub mod system;
pub mod tokens;
pub mod units;
mod wakeup;
pub mod yaml;

pub use changes::{Alarm, FilesRead, Snapshot};
pub use console::{Console, Style};
pub use crop::{MAX_CHAR_LEN, brief};
pub use escape::shell_word;
pub use interrupt::Interrupt;
pub use paths::{
    file_name, files_under, has_extension, is_same_file, names_in, shown, visible_entries,
};
pub use scratch::{Scratch, lock_folder};
pub use system::{Activity, KeyMode, MAX_LINKED_STACK, Reaped, TERMINAL_LINE_LIMIT};
pub use tokens::{Token, position, spelling, tokens};
pub use units::{MB, count, duration, kilobytes, memory};
pub use wakeup::Wakeup;

/// The exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed = 0,
    Failed = 1,
    /// A wrong call or a broken set-up.
    Broken = 2,
}
