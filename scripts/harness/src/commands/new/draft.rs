//! Writes a new problem's first file from `scripts/templates`.

use crate::base::paths::shown;
use crate::base::units::MB;
use crate::base::{escape, names, text};
use crate::cases::store::{self, MAX_NAME_LEN};
use crate::problem::judges::{self, Judge};
use crate::problem::limits::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use crate::problem::role::Role;
use crate::problem::url::Url;
use crate::problem::workspace::{Solution, Workspace};
use crate::problem::{Problem, pages};
use anyhow::{Context, Result, bail, ensure};
use std::time::Duration;

const MAX_TITLE_CHARS: usize = 200;

/// What is known about a problem before it has a file.
#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub is_interactive: bool,
}

impl Draft {
    pub fn judge(&self) -> &'static Judge {
        judges::infer(self.url.as_deref(), &self.name)
    }

    /// A solution to the same problem, under whatever name it has now.
    pub fn existing(&self, workspace: &Workspace, except: &[Solution]) -> Result<Option<Solution>> {
        let page = self.url.as_deref().and_then(Url::parse);
        let mut solutions = workspace.solutions()?;
        solutions.retain(|solution| except.iter().all(|other| other.name != solution.name));
        // The order in which a contest's problems were created is the order in which they come again.
        solutions.sort_by(|a, b| names::natural_order(&a.name, &b.name));
        Ok(solutions.into_iter().find(|solution| {
            let header = Problem::load(workspace, solution).map(|it| it.header).unwrap_or_default();
            match (&page, header.url.as_deref().and_then(Url::parse)) {
                (Some(ours), Some(theirs)) if pages::identity(ours) != pages::identity(&theirs) => {
                    false
                }
                (Some(ours), Some(_)) if pages::problem_name(ours).is_some() => true,
                // A page of an unknown kind may list several problems.
                (Some(_), Some(_)) => self.may_have_title(solution, header.title.as_deref()),
                _ => solution.name == self.name,
            }
        }))
    }

    fn may_have_title(&self, solution: &Solution, title: Option<&str>) -> bool {
        // Without a title, new.sh writes the name in its place.
        let title = title.filter(|title| *title != solution.name);
        self.title.is_none()
            || solution.name == self.name
            || title.is_none_or(|title| title == self.heading().trim())
    }

    /// Escaped, a title cannot end its comment.
    fn heading(&self) -> String {
        let title = self.title.as_ref().unwrap_or(&self.name);
        escape::text(title.chars().take(MAX_TITLE_CHARS).collect::<String>())
    }

    pub fn create(&self, workspace: &Workspace) -> Result<Solution> {
        let solution = workspace.solution(&self.name);
        check_name(workspace, &solution)?;
        let judge = self.judge();
        let has_crates = !judge.is_known() || judge.crates().any(|it| it.package == "proconio");
        let template = match (self.is_interactive, has_crates) {
            (true, _) => "interactive",
            (false, true) => "with_crates",
            (false, false) => "std_only",
        };
        let template = text::read_clean(&workspace.template(template))?;
        let source = self.fill(&String::from_utf8(template).context("the template is not UTF-8")?);
        store::create_files(&[(solution.source.clone(), source.as_bytes())])?;
        std::fs::create_dir_all(&solution.testcases)
            .with_context(|| format!("cannot create {}", shown(&solution.testcases)))?;
        if self.is_interactive {
            let problem = Problem::load(workspace, &solution)?;
            if !problem.is_interactive()? {
                store::create_starter(workspace, &problem, Role::Interactor)?;
            }
        }
        Ok(solution)
    }

    /// The title goes above the template's own `//!` lines, and the settings below them.
    fn fill(&self, template: &str) -> String {
        let prose_len = template
            .split_inclusive('\n')
            .take_while(|line| line.starts_with("//!"))
            .map(str::len)
            .sum();
        let (prose, code) = template.split_at(prose_len);
        // After `#`, a title cannot pass for a setting.
        let title = self.heading();
        let url = self
            .url
            .iter()
            .map(|url| format!("//! url: {}\n", escape::text(url)))
            .collect::<String>();
        let time = match self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT).as_millis() {
            millis if millis % 1000 == 0 => format!("{} s", millis / 1000),
            millis => format!("{millis} ms"),
        };
        let memory = self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT) / MB;
        format!(
            "//! # {title}\n//!\n{prose}//!\n{url}//! time-limit: {time}\n//! memory-limit: {memory} MB\n{code}"
        )
    }
}

pub fn interactor_advice(solution: &Solution) -> String {
    format!(
        "the interactor in {}/ plays the judge; fill it in. A case is its input",
        shown(&solution.testcases)
    )
}

pub fn check_name(workspace: &Workspace, solution: &Solution) -> Result<()> {
    let name = &solution.name;
    ensure!(
        !name.contains(['/', '\\']) && !name.contains(".."),
        "`{name}` would leave src/bin; give a plain name or a URL"
    );
    ensure!(!name.is_empty() && name.len() <= MAX_NAME_LEN, "a name has 1 to {MAX_NAME_LEN} bytes");
    let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    ensure!(
        name.chars().all(is_allowed) && !name.starts_with('-'),
        "Cargo cannot build `{name}`: use letters, digits, `_` and an inner `-`"
    );
    ensure!(
        !solution.has_reserved_name(),
        "Cargo reserves the name `{name}`, and would build nothing at all"
    );
    let canonical = |name: &str| name.to_lowercase().replace('-', "_");
    if let Some(other) =
        workspace.solutions()?.iter().find(|other| canonical(&other.name) == canonical(name))
    {
        bail!("`{name}` clashes with {}; give another name", shown(&other.source));
    }
    Ok(())
}
