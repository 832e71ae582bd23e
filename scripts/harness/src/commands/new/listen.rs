//! `scripts/new.sh --listen`

use crate::Status;
use crate::companion::Task;
use crate::companion::server::Server;
use crate::report::{self, Console, count, shown};
use crate::scaffold;
use crate::store::Store;
use crate::workspace::{Solution, Workspace};
use anyhow::Result;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// How long the rest of a contest may take to arrive.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn run(workspace: &Workspace, console: &Console, port: Option<u16>) -> Result<Status> {
    let server = Server::bind(port)?;
    console.line(&format!(
        "listening on 127.0.0.1:{}; press Competitive Companion's + on a problem or a contest",
        server.port
    ));
    let (mut received, mut last_arrival) = (HashMap::new(), None::<Instant>);
    let (mut first, mut status) = (None, Status::Passed);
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
            Some(Ok(task)) => {
                let arrived = received.entry(task.batch_id.clone()).or_insert(0);
                *arrived += 1;
                let is_last = *arrived >= task.batch_size;
                match save(workspace, console, task) {
                    Ok(solution) => _ = first.get_or_insert(solution),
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
    if let Some(solution) = first {
        console.next(&report::command(workspace, "check", &[], &[&solution.name]));
    }
    Ok(status)
}

fn save(workspace: &Workspace, console: &Console, mut task: Task) -> Result<Solution> {
    let (solution, done) = match task.draft.existing(workspace)? {
        Some(solution) => (solution, "kept"),
        None => {
            // Two problems may share a title.
            let name = task.draft.name.clone();
            let names =
                [name.clone()].into_iter().chain((2..100).map(|number| format!("{name}_{number}")));
            task.draft.name = names
                .into_iter()
                .find(|name| scaffold::check_name(workspace, &workspace.solution(name)).is_ok())
                .unwrap_or(name);
            (task.draft.create(workspace)?, "created")
        }
    };
    let mut added = 0;
    // An interactive sample is a dialogue. Replaying one side of it could pass a wrong solution.
    for [input, answer] in task.samples.iter().filter(|_| !task.is_interactive) {
        let (_, is_new) = Store::open(&solution.testcases)?.save_once("sample", input, answer)?;
        added += usize::from(is_new);
    }
    console.line(&format!("{done} {}, added {}", shown(&solution.source), count(added, "sample")));
    if task.is_interactive {
        console.warning("interactive problems are not judged yet, so its samples were left out");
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
