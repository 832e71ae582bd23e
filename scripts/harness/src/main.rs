//! The program behind `scripts/*.sh`. docs/design.md has the map.
//!
//! Called as `harness ROOT TARGET HOME COMMAND [ARGUMENT...]`.

mod build;
mod cases;
mod commands;
mod companion;
mod compare;
mod grade;
mod header;
mod helper;
mod judges;
mod names;
mod pipeline;
mod pool;
mod problem;
mod process;
mod report;
mod scaffold;
mod scratch;
mod search;
mod store;
mod submission;
mod text;
mod url;
mod workspace;

use process::{signals, supervisor};
use report::Console;
use std::process::ExitCode;
use workspace::Workspace;

/// The exit code.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Passed = 0,
    Failed = 1,
    /// A wrong call or a broken set-up.
    Broken = 2,
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (workspace, command, rest) = match &arguments[..] {
        [only] if only == supervisor::ARGUMENT => {
            return ExitCode::from(u8::from(supervisor::serve().is_err()));
        }
        [root, target, home, command, rest @ ..] => (
            Workspace { root: root.into(), target: target.into(), home: home.into() },
            command.to_string_lossy(),
            rest,
        ),
        _ => {
            eprintln!("run this through scripts/check.sh");
            return ExitCode::from(Status::Broken as u8);
        }
    };
    let console = Console::new(command == "copy");
    let result = commands::dispatch(&command, rest, &workspace, &console);
    console.erase_progress();
    signals::deliver_interruption();
    let status = result.unwrap_or_else(|error| {
        console.notice(format!("error: {error:#}").trim_end());
        Status::Broken
    });
    ExitCode::from(status as u8)
}
