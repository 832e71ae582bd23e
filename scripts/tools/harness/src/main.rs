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

use base::{Console, Status, interrupt};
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
    let supervisors = || -> anyhow::Result<Box<dyn Supervisor>> {
        Ok(Box::new(SupervisorProcess::start(&workspace.harness)?))
    };
    let environment = Environment {
        report: &Report::new(workspace, &console),
        supervisors: &supervisors,
        most_inputs: std::env::var("HARNESS_TEST_INPUTS")
            .ok()
            .and_then(|number| number.parse().ok()),
    };
    let result = commands::dispatch(script, arguments, environment);
    console.erase_progress();
    interrupt::deliver();
    result.unwrap_or_else(|error| {
        report::show_fatal_error(environment.report, &error);
        Status::Broken
    })
}
