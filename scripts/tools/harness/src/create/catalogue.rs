//! The solutions that are here already, by their pages and their names. It is read once, so that
//! thousands of new problems can be looked up in it.

use super::NewProblem;
use crate::base::{files, names, shown};
use crate::cases::MAX_NAME_LEN;
use crate::problem::{Header, Solution, Url, Workspace, is_reserved, pages};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Catalogue {
    entries: Vec<Entry>,
    by_page: BTreeMap<String, Vec<usize>>,
    /// Cargo and some file systems take names for one that differ only in case, or in `-` and `_`.
    by_name: BTreeMap<String, usize>,
    by_origin: BTreeMap<String, Vec<usize>>,
}

struct Entry {
    solution: Solution,
    title: Option<String>,
    has_page: bool,
    is_claimed: bool,
}

impl Catalogue {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let mut catalogue = Self::default();
        let mut solutions = workspace.solutions()?;
        // The order in which a contest's problems were created is the order in which they come
        // again.
        solutions.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        for solution in solutions {
            let text = files::read_lossy(&solution.source).unwrap_or_default();
            let header = Header::parse(&text, "").unwrap_or_default();
            if let Some(origin) = text.lines().find_map(|line| line.strip_prefix("//! imported: "))
            {
                catalogue.by_origin.entry(origin.into()).or_default().push(catalogue.entries.len());
            }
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

    /// The solution that an earlier import made of this one.
    pub fn claim_imported(&mut self, origin: &str) -> Option<Solution> {
        let index = self.by_origin.get_mut(origin)?.pop()?;
        Some(self.entries[index].solution.clone())
    }

    pub fn create(
        &mut self,
        problem: &mut NewProblem,
        create: impl FnOnce(&NewProblem) -> Result<Solution>,
    ) -> Result<Solution> {
        // Two problems may share a title, so a name that is taken gets a number.
        if let Err(cause) = self.check_name(&problem.name) {
            let mut numbered = (2..1000).map(|number| format!("{}_{number}", problem.name));
            problem.name = numbered.find(|name| self.check_name(name).is_ok()).ok_or(cause)?;
        }
        let solution = create(problem)?;
        self.add(solution.clone(), problem.url.as_deref(), Some(problem.heading().trim().into()));
        self.entries.last_mut().expect("it was just added").is_claimed = true;
        Ok(solution)
    }

    pub fn check_name(&self, name: &str) -> Result<()> {
        ensure!(
            !name.contains(['/', '\\']) && !name.contains(".."),
            "`{name}` would leave src/bin; give a plain name or a URL"
        );
        ensure!((1..=MAX_NAME_LEN).contains(&name.len()), "a name has 1 to {MAX_NAME_LEN} bytes");
        let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        ensure!(
            name.chars().all(is_allowed) && !name.starts_with('-'),
            "Cargo cannot build `{name}`: use letters, digits, `_` and an inner `-`"
        );
        ensure!(
            !is_reserved(name),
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

/// The value of the header's `imported:`. It tells an imported solution from all others, however
/// that is renamed and edited. The hash is FNV-1a, since std's may change.
pub fn origin(address: &str, code: &[u8]) -> String {
    let page = Url::parse(address).map_or(address.into(), |url| pages::identity(&url));
    let bytes = [page.as_bytes(), text::into_clean(code.into()).trim_ascii()].concat();
    let hash = bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash: u64, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    });
    format!("{hash:016x}")
}
