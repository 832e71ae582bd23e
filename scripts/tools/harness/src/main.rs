//! The program behind `scripts/*.sh`. Each layer below uses only those above it, so the list is the
//! data's route. docs/design.md has the map.
//!
//! Called as `harness ROOT TARGET CACHE SCRIPT [ARGUMENT...]`.

mod base;

mod function;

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

use anyhow::Result;
use base::{Console, Interrupt, Status};
use commands::Environment;
use problem::Workspace;
use process::{Script, Supervisor, SupervisorProcess, supervisor};
use report::Report;
use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let [_, first, line] = &arguments[..]
        && first == supervisor::ARGUMENT
    {
        let served = line.to_str().and_then(|fd| supervisor::serve(fd.parse().ok()?).ok());
        return ExitCode::from(u8::from(served.is_none()));
    }
    if let [harness, root, target, cache, script, rest @ ..] = &arguments[..]
        && let Some(script) = Script::named(script)
    {
        let workspace = Workspace {
            root: root.into(),
            target: target.into(),
            cache: cache.into(),
            harness: harness.into(),
        };
        return ExitCode::from(run(&workspace, script, rest) as u8);
    }
    eprintln!("run this through scripts/check.sh");
    ExitCode::from(Status::Broken as u8)
}

fn run(workspace: &Workspace, script: Script, arguments: &[OsString]) -> Status {
    let console = match script {
        Script::Copy | Script::Run => Console::stderr(),
        _ => Console::stdout(),
    };
    let report = &Report::new(workspace, &console);
    dispatch(report, script, arguments).unwrap_or_else(|error| {
        report::show_fatal_error(report, &error);
        Status::Broken
    })
}

/// After a signal it cleans up, and does not return.
fn dispatch(report: &Report, script: Script, arguments: &[OsString]) -> Result<Status> {
    let interrupt = &Interrupt::new()?;
    interrupt.catch_signals()?;
    let supervisors = &|| -> Result<Box<dyn Supervisor>> {
        Ok(Box::new(SupervisorProcess::start(&report.workspace.harness)?))
    };
    let most_inputs =
        std::env::var("HARNESS_TEST_INPUTS").ok().and_then(|number| number.parse().ok());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let environment = Environment { report, supervisors, interrupt, cores, most_inputs };
    let result = commands::dispatch(script, arguments, environment);
    report.erase_progress();
    interrupt.deliver();
    result
}
