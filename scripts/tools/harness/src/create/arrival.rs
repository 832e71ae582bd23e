//! Stores the problems that Competitive Companion sends.

use super::Catalogue;
use super::companion::Task;
use crate::cases::Store;
use crate::problem::{Solution, Workspace};
use anyhow::Result;

/// What became of one problem.
pub struct Arrival {
    pub solution: Solution,
    pub is_new: bool,
    pub samples_added: usize,
    pub is_interactive: bool,
    pub warnings: Vec<&'static str>,
}

/// The problems of one press of the extension's button.
#[derive(Default)]
pub struct Batch {
    id: String,
    size: u64,
    received: u64,
    catalogue: Option<Catalogue>,
    pub solutions: Vec<Solution>,
}

pub struct Inbox<'a> {
    workspace: &'a Workspace,
    /// The extension does not mark interactive problems on every site.
    are_all_interactive: bool,
    pub batches: Vec<Batch>,
}

impl<'a> Inbox<'a> {
    pub fn new(workspace: &'a Workspace, are_all_interactive: bool) -> Self {
        Self { workspace, are_all_interactive, batches: Vec::new() }
    }

    pub fn has_a_whole_batch(&self) -> bool {
        self.batches.iter().any(Batch::is_whole)
    }

    /// Whether the latest batch has come in full.
    pub fn is_settled(&self) -> bool {
        self.batches.last().is_some_and(Batch::is_whole)
    }

    pub fn save(&mut self, mut task: Task) -> Result<Arrival> {
        task.problem.is_interactive |= self.are_all_interactive;
        let open =
            self.batches.iter().position(|batch| batch.id == task.batch_id && !batch.is_whole());
        let index = open.unwrap_or(self.batches.len());
        if open.is_none() {
            let id = task.batch_id.clone();
            let size = task.batch_size;
            self.batches.push(Batch { id, size, ..Batch::default() });
        }
        let batch = &mut self.batches[index];
        batch.received += 1;
        let mut catalogue =
            batch.catalogue.take().map_or_else(|| Catalogue::read(self.workspace), Ok)?;
        let saved = save(self.workspace, &mut catalogue, task);
        if !batch.is_whole() {
            batch.catalogue = Some(catalogue);
        }
        batch.solutions.extend(saved.iter().map(|arrival| arrival.solution.clone()));
        saved
    }
}

impl Batch {
    fn is_whole(&self) -> bool {
        self.received >= self.size
    }
}

fn save(workspace: &Workspace, catalogue: &mut Catalogue, task: Task) -> Result<Arrival> {
    let Task { mut problem, mut samples, has_unnamed_file, .. } = task;
    let existing = catalogue.claim(&problem);
    let is_new = existing.is_none();
    let solution = existing
        .map_or_else(|| catalogue.create(&mut problem, |problem| problem.create(workspace)), Ok)?;
    // An interactive sample is a dialogue. Replaying one side of it could pass a wrong solution.
    if problem.is_interactive {
        samples.clear();
    }
    let mut warnings = Vec::new();
    if has_unnamed_file {
        warnings.push(
            "its input or output file has no plain name, so the cases here use the standard streams",
        );
    }
    if is_new && (problem.time_limit.is_none() || problem.memory_limit.is_none()) {
        warnings.push("a limit was missing or absurd, so the header has the default; correct it");
    }
    let samples_added = Store::open(&solution.testcases)?.add_missing("sample", &samples)?;
    Ok(Arrival {
        solution,
        is_new,
        samples_added,
        is_interactive: problem.is_interactive,
        warnings,
    })
}
