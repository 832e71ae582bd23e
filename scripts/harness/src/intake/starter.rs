//! Writes the starter of a helper, from `scripts/templates`.

use super::block;
use crate::base::files;
use crate::base::paths::shown;
use crate::cases::store;
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::problem::workspace::Workspace;
use anyhow::{Result, bail};
use std::path::PathBuf;

/// In a template, this line gives way to the solution's own reading of the input.
const PLACEHOLDER: &str = "    input! { n: usize }\n";

pub fn create(workspace: &Workspace, problem: &Problem, role: Role) -> Result<PathBuf> {
    if let Some(file) = role.find(problem)? {
        bail!("{} already exists", shown(&file));
    }
    let mut text = files::read_lossy(&workspace.template(role.stem()))?;
    if let Some(reading) = block::reading_code(&problem.text) {
        text = text.replacen(PLACEHOLDER, &reading, 1);
    }
    let file = problem.testcases.join(format!("{}.rs", role.stem()));
    store::create_files(&[(file.clone(), text.as_bytes())]).map(|()| file)
}
