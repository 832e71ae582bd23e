//! Creates a helper from its template in `scripts/templates`.

use crate::base::{files, shown};
use crate::cases::store;
use crate::problem::{Problem, Role, Workspace};
use anyhow::{Result, bail};
use std::path::PathBuf;

/// In a template, the `input!` call that ends with this text is replaced by one that reads the
/// problem's own input.
const PLACEHOLDER: &str = "n: usize }\n";
const CALL: &str = "    input! { ";

pub fn create(workspace: &Workspace, problem: &Problem, role: Role) -> Result<PathBuf> {
    if let Some(file) = role.files(problem).pop() {
        bail!("{} already exists", shown(&file));
    }
    let mut text = files::read_lossy(&workspace.template(role.stem()))?;
    if let Some((before, after)) = text.split_once(PLACEHOLDER)
        && let Some((before, from)) = before.rsplit_once(CALL)
        && let Some(reading) = super::reading_code(problem, from)
    {
        text = [before, &reading, after].concat();
    }
    let file = problem.testcases.join(format!("{}.rs", role.stem()));
    store::create_files(&[(file.clone(), text.as_bytes())]).map(|()| file)
}
