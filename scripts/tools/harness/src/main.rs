//! The program behind `scripts/*.sh`. Each layer below uses only those above it, so the list is the
//! data's route. docs/design.md has the map.
//!
//! Called as `harness ROOT TARGET CACHE COMMAND [ARGUMENT...]`.

mod base;

mod problem;

mod cases;

mod draft;

mod create;

mod process;

mod build;

mod verdict;

mod search;

mod findings;

mod report;

mod commands;

use base::console::Console;
use base::{Status, interrupt};
use problem::workspace::Workspace;
use process::supervisor;
use report::Report;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (workspace, command, rest) = match &arguments[..] {
        [first, line] if first == supervisor::ARGUMENT => {
            let served = line.to_str().and_then(|fd| supervisor::serve(fd.parse().ok()?).ok());
            return ExitCode::from(u8::from(served.is_none()));
        }
        [root, target, cache, command, rest @ ..] => (
            Workspace { root: root.into(), target: target.into(), cache: cache.into() },
            command.to_string_lossy(),
            rest,
        ),
        _ => {
            eprintln!("run this through scripts/check.sh");
            return ExitCode::from(Status::Broken as u8);
        }
    };
    let console = Console::new(command == "copy" || command == "run");
    let result = commands::dispatch(&command, rest, &Report::new(&workspace, &console));
    console.erase_progress();
    interrupt::deliver();
    let status = result.unwrap_or_else(|error| {
        console.notice(&format!("error: {}", report::errors::describe_error(&error)));
        Status::Broken
    });
    ExitCode::from(status as u8)
}
