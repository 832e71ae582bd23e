//! Writes a new problem's first file.

use crate::base::{MB, escape, files, shown};
use crate::cases::store;
use crate::draft::template;
use crate::problem::{
    ASSUMED_MEMORY_LIMIT, ASSUMED_TIME_LIMIT, Header, Judge, NamedFiles, Problem, Role, Solution,
    Url, Workspace, judges, pages,
};
use anyhow::{Context, Result, bail, ensure};
use std::time::Duration;

const MAX_TITLE_CHARS: usize = 200;

/// What is known about a problem before it has a file.
#[derive(Default)]
pub struct NewProblem {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// The comparison and the edition, as the header writes them.
    pub comparison: Option<String>,
    pub edition: Option<String>,
    pub is_interactive: bool,
    pub files: NamedFiles,
    /// Set for an imported problem; see `catalogue::origin`.
    pub origin: Option<String>,
}

impl NewProblem {
    /// Describes a problem from its address, or from a name that the user has chosen.
    pub fn named(subject: &str) -> Result<Self> {
        let has_scheme = subject.contains("://");
        let url = Url::parse(subject).filter(|url| has_scheme || judges::by_url(url).is_some());
        let Some(url) = url else {
            ensure!(!has_scheme, "`{subject}` is not a web address");
            let name = subject.strip_suffix(".rs").unwrap_or(subject).into();
            return Ok(Self { name, ..Self::default() });
        };
        let name = match (pages::problem_name(&url), judges::by_url(&url)) {
            (Some(name), _) => name,
            (None, Some(Judge { title, name, .. })) => {
                bail!(
                    "that is not a problem's page on {title}; give one, or a name such as {name}_123"
                )
            }
            (None, None) => {
                let page = url.path.last().map_or("", String::as_str);
                pages::fallback_name(&url, &format!("{page} {} {}", url.query, url.fragment))
            }
        };
        let address = if has_scheme { subject.into() } else { format!("https://{subject}") };
        Ok(Self { name, url: Some(address), ..Self::default() })
    }

    pub fn judge(&self) -> &'static Judge {
        judges::infer(self.url.as_deref(), &self.name)
    }

    /// Returns the title, escaped so that it cannot end its comment.
    pub fn heading(&self) -> String {
        let title = self.title.as_ref().unwrap_or(&self.name);
        escape::text(title.chars().take(MAX_TITLE_CHARS).collect::<String>())
    }

    /// The title goes above the template's own `//!` lines, and the settings below them.
    pub fn create(&self, workspace: &Workspace) -> Result<Solution> {
        let judge = self.judge();
        let has_crates =
            !judge.is_known() || judge.crates().any(|offered| offered.package == "proconio");
        let name = match (self.is_interactive, has_crates) {
            (true, _) => "interactive",
            _ if judge.calls_a_function => "function",
            (false, true) => "with_crates",
            (false, false) => "std_only",
        };
        let template = files::read_clean(&workspace.template(name))?;
        let template = String::from_utf8(template).context("the template is not UTF-8")?;
        let prose_lines = template.split_inclusive('\n').take_while(|line| line.starts_with("//!"));
        let (prose, code) = template.split_at(prose_lines.map(str::len).sum());
        let prose = if prose.is_empty() { String::new() } else { format!("{prose}//!\n") };
        let header = self.header(&prose);
        let gap = if prose.is_empty() && !code.starts_with('\n') { "\n" } else { "" };
        self.write(workspace, format!("{header}{gap}{code}").as_bytes())
    }

    /// Creates the problem with existing code in place of a template.
    pub fn create_with(&self, workspace: &Workspace, code: &[u8]) -> Result<Solution> {
        let header = self.header("");
        let source = [header.as_bytes(), b"\n", code].concat();
        if text::contains(code, "//!") {
            Header::parse(&String::from_utf8_lossy(&source), "its header")?;
        }
        self.write(workspace, &source)
    }

    fn write(&self, workspace: &Workspace, source: &[u8]) -> Result<Solution> {
        let solution = workspace.solution(&self.name);
        store::create_files(&[(solution.source.clone(), source)])?;
        std::fs::create_dir_all(&solution.testcases)
            .with_context(|| format!("cannot create {}", shown(&solution.testcases)))?;
        if self.is_interactive {
            let problem = Problem::load(workspace, &solution)?;
            if !problem.is_interactive()? {
                template::create(workspace, &problem, Role::Interactor)?;
            }
        }
        Ok(solution)
    }

    fn header(&self, prose: &str) -> String {
        let memory = self.memory_limit.map(|bytes| format!("{} MB", bytes / MB));
        let time = self.time_limit.map(|time| match time.as_millis() {
            millis if millis % 1000 == 0 => format!("{} s", millis / 1000),
            millis => format!("{millis} ms"),
        });
        // After `#`, a title cannot pass for a setting.
        let mut header = format!("//! # {}\n//!\n{prose}", self.heading());
        for (key, value) in [
            ("url", self.url.as_ref().map(escape::text)),
            ("time-limit", time.or(Some(ASSUMED_TIME_LIMIT.into()))),
            ("memory-limit", memory.or(Some(ASSUMED_MEMORY_LIMIT.into()))),
            ("input-file", self.files.input.clone()),
            ("output-file", self.files.output.clone()),
            ("compare", self.comparison.clone()),
            ("edition", self.edition.clone()),
            ("imported", self.origin.clone()),
        ] {
            if let Some(value) = value {
                header += &format!("//! {key}: {value}\n");
            }
        }
        header
    }
}
