//! The solutions that are here already, by their pages and their names. It is read once, so that
//! thousands of new problems can be looked up in it.

use super::new_problem::NewProblem;
use crate::base::paths::shown;
use crate::base::{files, names};
use crate::cases::store::MAX_NAME_LEN;
use crate::problem::header::Header;
use crate::problem::pages;
use crate::problem::url::Url;
use crate::problem::workspace::{Solution, Workspace};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;

pub struct Catalogue<'a> {
    workspace: &'a Workspace,
    entries: Vec<Entry>,
    by_page: BTreeMap<String, Vec<usize>>,
    /// Cargo and some file systems take names for one that differ only in case, or in `-` and `_`.
    by_name: BTreeMap<String, usize>,
}

struct Entry {
    solution: Solution,
    title: Option<String>,
    has_page: bool,
    is_claimed: bool,
}

impl<'a> Catalogue<'a> {
    pub fn read(workspace: &'a Workspace) -> Result<Self> {
        let mut catalogue = Self {
            workspace,
            entries: Vec::new(),
            by_page: BTreeMap::new(),
            by_name: BTreeMap::new(),
        };
        let mut solutions = workspace.solutions()?;
        // The order in which a contest's problems were created is the order in which they come again.
        solutions.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        for solution in solutions {
            let text = files::read_lossy(&solution.source).unwrap_or_default();
            let header = Header::parse(&text, "").unwrap_or_default();
            catalogue.add(solution, header.url.as_deref(), header.title);
        }
        Ok(catalogue)
    }

    /// A solution to the same problem, under whatever name it has now. Two problems of one batch
    /// never share a solution, so each is given out once.
    pub fn claim(&mut self, problem: &NewProblem) -> Option<Solution> {
        let page = problem.url.as_deref().and_then(Url::parse);
        let is_free = |&index: &usize| !self.entries[index].is_claimed;
        let mut on_page = Vec::new();
        if let Some(page) = &page {
            on_page = self.by_page.get(&pages::identity(page)).cloned().unwrap_or_default();
            // A page of an unknown kind may list several problems.
            if pages::problem_name(page).is_none() {
                on_page.retain(|&index| self.entries[index].may_be(problem));
            }
        }
        let namesake = self.by_name.get(&canonical(&problem.name)).copied().filter(|&index| {
            let entry = &self.entries[index];
            entry.solution.name == problem.name && !(entry.has_page && page.is_some())
        });
        let index = on_page.into_iter().chain(namesake).find(is_free)?;
        self.entries[index].is_claimed = true;
        Some(self.entries[index].solution.clone())
    }

    /// The problem's solution, and whether it had to be created.
    pub fn claim_or_create(
        &mut self,
        problem: &mut NewProblem,
        create: impl FnOnce(&NewProblem) -> Result<Solution>,
    ) -> Result<(Solution, bool)> {
        if let Some(existing) = self.claim(problem) {
            return Ok((existing, false));
        }
        self.find_free_name(problem)?;
        let solution = create(problem)?;
        self.add(solution.clone(), problem.url.as_deref(), Some(problem.heading().trim().into()));
        self.entries.last_mut().expect("it was just added").is_claimed = true;
        Ok((solution, true))
    }

    /// Two problems may share a title, so a name that is taken gets a number.
    fn find_free_name(&self, problem: &mut NewProblem) -> Result<()> {
        let numbered = (2..1000).map(|number| format!("{}_{number}", problem.name));
        let free = [problem.name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|it| self.check_name(it).is_ok());
        problem.name = free.unwrap_or(problem.name.clone());
        self.check_name(&problem.name)
    }

    pub fn check_name(&self, name: &str) -> Result<()> {
        ensure!(
            !name.contains(['/', '\\']) && !name.contains(".."),
            "`{name}` would leave src/bin; give a plain name or a URL"
        );
        ensure!(
            !name.is_empty() && name.len() <= MAX_NAME_LEN,
            "a name has 1 to {MAX_NAME_LEN} bytes"
        );
        let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        ensure!(
            name.chars().all(is_allowed) && !name.starts_with('-'),
            "Cargo cannot build `{name}`: use letters, digits, `_` and an inner `-`"
        );
        ensure!(
            !self.workspace.solution(name).has_reserved_name(),
            "Cargo reserves the name `{name}`, and would build nothing at all"
        );
        if let Some(&other) = self.by_name.get(&canonical(name)) {
            let other = shown(&self.entries[other].solution.source);
            bail!("`{name}` clashes with {other}; give another name");
        }
        Ok(())
    }

    fn add(&mut self, solution: Solution, url: Option<&str>, title: Option<String>) {
        let index = self.entries.len();
        let page = url.and_then(Url::parse);
        if let Some(page) = &page {
            self.by_page.entry(pages::identity(page)).or_default().push(index);
        }
        self.by_name.insert(canonical(&solution.name), index);
        self.entries.push(Entry { solution, title, has_page: page.is_some(), is_claimed: false });
    }
}

impl Entry {
    fn may_be(&self, problem: &NewProblem) -> bool {
        // Without a title, new.sh writes the name in its place.
        let title = self.title.as_ref().filter(|title| **title != self.solution.name);
        problem.title.is_none()
            || self.solution.name == problem.name
            || title.is_none_or(|title| title == problem.heading().trim())
    }
}

fn canonical(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}
