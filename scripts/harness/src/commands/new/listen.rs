//! `scripts/new.sh --listen`

use super::companion::Task;
use super::draft;
use super::server::Server;
use crate::base::Status;
use crate::base::console::Console;
use crate::base::paths::shown;
use crate::base::units::count;
use crate::cases::store::Store;
use crate::problem::workspace::{Solution, Workspace};
use crate::report;
use anyhow::Result;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// How long the rest of a contest may take to arrive.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn run(
    workspace: &Workspace,
    console: &Console,
    port: Option<u16>,
    is_interactive: bool,
) -> Result<Status> {
    let server = Server::bind(port)?;
    console.line(&format!(
        "listening on 127.0.0.1:{}; press Competitive Companion's + on a problem or a contest",
        server.port
    ));
    let (mut received, mut last_arrival) = (HashMap::new(), None::<Instant>);
    let (mut saved, mut status) = (Vec::new(), Status::Passed);
    loop {
        match server.poll()? {
            None if last_arrival.is_some_and(|time| time.elapsed() > PATIENCE) => {
                console.warning(
                    "the rest of the contest never came; listen again to fetch what is missing",
                );
                status = Status::Broken;
                break;
            }
            None => {}
            Some(Err(reason)) => console.warning(&format!("refused a request: {reason}")),
            Some(Ok(mut task)) => {
                task.draft.is_interactive |= is_interactive;
                let arrived = received.entry(task.batch_id.clone()).or_insert(0);
                *arrived += 1;
                let is_last = *arrived >= task.batch_size;
                match save(workspace, console, task, &saved) {
                    Ok(solution) => saved.push(solution),
                    Err(cause) => {
                        console.notice(&format!("error: {cause:#}"));
                        status = Status::Broken;
                    }
                }
                if is_last {
                    break;
                }
                last_arrival = Some(Instant::now());
            }
        }
    }
    if let Some(solution) = saved.first() {
        console.next(&report::command(workspace, "check", &[], &[&solution.name]));
    }
    Ok(status)
}

/// Two problems of one contest never share a solution, so none of `taken` is used again.
fn save(
    workspace: &Workspace,
    console: &Console,
    mut task: Task,
    taken: &[Solution],
) -> Result<Solution> {
    let (solution, done) = match task.draft.existing(workspace, taken)? {
        Some(solution) => (solution, "kept"),
        None => {
            // Two problems may share a title.
            let name = task.draft.name.clone();
            let names =
                [name.clone()].into_iter().chain((2..100).map(|number| format!("{name}_{number}")));
            task.draft.name = names
                .into_iter()
                .find(|name| draft::check_name(workspace, &workspace.solution(name)).is_ok())
                .unwrap_or(name);
            (task.draft.create(workspace)?, "created")
        }
    };
    let mut added = 0;
    // An interactive sample is a dialogue. Replaying one side of it could pass a wrong solution.
    for [input, answer] in task.samples.iter().filter(|_| !task.draft.is_interactive) {
        let saved = Store::open(&solution.testcases)?.save_once("sample", input, Some(answer))?;
        added += usize::from(saved.is_new);
    }
    console.line(&format!("{done} {}, added {}", shown(&solution.source), count(added, "sample")));
    if task.draft.is_interactive {
        console.note("it is interactive, so its samples are dialogues and were left out");
        console.line(&draft::interactor_advice(&solution));
    }
    if task.uses_files {
        console.warning(
            "file-based problems are not judged yet: cases here use standard input and output",
        );
    }
    if done == "created" && (task.draft.time_limit.is_none() || task.draft.memory_limit.is_none()) {
        console.warning("a limit was missing or absurd, so the header has the default; correct it");
    }
    Ok(solution)
}
