//! Names a new problem and writes its first files from `scripts/templates`.

use crate::header::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use crate::helper::Role;
use crate::judges::{self, Judge};
use crate::problem::Problem;
use crate::process::MB;
use crate::report::{escape, shown};
use crate::store::{self, MAX_NAME_LEN};
use crate::text;
use crate::url::Url;
use crate::workspace::{Solution, Workspace};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MAX_SLUG_CHARS: usize = 60;
const MAX_TITLE_CHARS: usize = 200;

/// What is known about a problem before it has a file.
#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

impl Draft {
    pub fn judge(&self) -> &'static Judge {
        judges::infer(self.url.as_deref(), &self.name)
    }

    /// A solution to the same problem, under whatever name it has now.
    pub fn existing(&self, workspace: &Workspace) -> Result<Option<Solution>> {
        let identity = |url: &str| {
            Url::parse(url).map(|url| {
                problem_name(&url).unwrap_or(format!("{} {:?} {}", url.host, url.path, url.query))
            })
        };
        let ours = self.url.as_deref().and_then(identity);
        Ok(workspace.solutions()?.into_iter().find(|solution| {
            let theirs = Problem::load(workspace, solution)
                .ok()
                .and_then(|problem| identity(&problem.header.url?));
            if ours.is_some() && theirs.is_some() {
                ours == theirs
            } else {
                solution.name == self.name
            }
        }))
    }

    pub fn create(&self, workspace: &Workspace) -> Result<Solution> {
        let solution = workspace.solution(&self.name);
        check_name(workspace, &solution)?;
        let judge = self.judge();
        let has_crates = !judge.is_known() || !judge.crates.is_empty();
        let template =
            read_template(workspace, if has_crates { "with_crates" } else { "std_only" })?;
        let source = self.fill(&String::from_utf8(template).context("the template is not UTF-8")?);
        store::create_files(&[(solution.source.clone(), source.as_bytes())])?;
        std::fs::create_dir_all(&solution.testcases)
            .with_context(|| format!("cannot create {}", shown(&solution.testcases)))?;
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
        // Escaped, a title cannot end its comment. After `#`, it cannot pass for a setting.
        let title = escape::text(
            self.title
                .as_ref()
                .unwrap_or(&self.name)
                .chars()
                .take(MAX_TITLE_CHARS)
                .collect::<String>(),
        );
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

/// `boj_1000`, if this is a problem's page on a known judge.
pub fn problem_name(url: &Url) -> Option<String> {
    let judge = judges::by_url(url)?;
    Some(slug(&format!("{} {}", judge.name, judge.problem_id(url)?)))
}

/// For any other page: the site's name, and then `detail`.
pub fn fallback_name(url: &Url, detail: &str) -> String {
    let site =
        url.host.trim_start_matches("www.").rsplit_once('.').map_or(&*url.host, |(site, _)| site);
    slug(&format!("{} {detail}", judges::by_url(url).map_or(site, |judge| judge.name)))
}

/// Lower-case words joined by underscores.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphanumeric() || !escape::is_visible(c))
        .filter(|word| !word.is_empty())
        .collect();
    words.join("_").chars().take(MAX_SLUG_CHARS).collect()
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

pub fn create_starter(workspace: &Workspace, problem: &Problem, role: Role) -> Result<PathBuf> {
    let file = problem.testcases.join(format!("{}.rs", role.stem()));
    store::create_files(&[(file.clone(), &read_template(workspace, role.stem())?)]).map(|()| file)
}

pub fn is_unfilled_starter(workspace: &Workspace, role: Role, file: &Path) -> bool {
    read_template(workspace, role.stem())
        .is_ok_and(|template| text::read_clean(file).is_ok_and(|text| text == template))
}

fn read_template(workspace: &Workspace, name: &str) -> Result<Vec<u8>> {
    text::read_clean(&workspace.root.join(format!("scripts/templates/{name}.rs")))
}
