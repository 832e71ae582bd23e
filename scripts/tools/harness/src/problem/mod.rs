//! What a problem is: its files, its judge, and what its header says about the task.

mod contest;
pub mod header;
pub mod judge_crates;
pub mod judges;
mod limits;
mod package;
pub mod pages;
pub mod role;
mod select;
mod url;
pub mod workspace;

pub use header::{Header, HeaderLine, header_lines};
pub use judge_crates::{ATCODER, JudgeCrate, name_in_code};
pub use judges::Judge;
pub use limits::{
    ASSUMED_MEMORY_LIMIT, ASSUMED_TIME_LIMIT, Limits, MAX_MEMORY_LIMIT, MAX_TIME_LIMIT,
    OUTPUT_LIMIT, ROUGH_PEAK,
};
pub use package::Package;
pub use role::Role;
pub use url::Url;
pub use workspace::{Solution, Workspace, is_reserved};

use crate::base::{MB, files, files_under, has_extension, shown};
use crate::function::{self, ANSWER_FILE, Clues, Function};
use anyhow::{Context, Result, ensure};
use limits::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use text::comparison::{Comparison, TokenRule, ValueRule};

pub struct Problem {
    pub name: String,
    pub source: PathBuf,
    pub testcases: PathBuf,
    templates: PathBuf,
    /// The solution, as it was when its header was read.
    pub text: String,
    pub header: Header,
    /// One for each comment that looks like a setting and is not read as one.
    pub warnings: Vec<String>,
    pub judge: &'static Judge,
    pub style: Style,
}

/// How the judge gets an answer from the solution.
pub enum Style {
    /// It runs `main`.
    Program,
    Function(Arc<Function>),
    /// It calls a function, but the source has an unclosed bracket or string.
    MalformedFunction,
}

/// The files that take the place of a program's standard input and output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Problem {
    pub fn load(workspace: &Workspace, solution: &Solution) -> Result<Self> {
        let file = workspace.relative(&solution.source).to_string_lossy();
        ensure!(
            !workspace::is_reserved(&solution.name),
            "rename {file}: Cargo reserves that name, and builds nothing while the file has it"
        );
        let namesake = solution.main_in_folder();
        ensure!(!namesake.exists(), "{file} and {} have one name; keep one", shown(&namesake));
        let text = files::read_lossy(&solution.source)?;
        let mut header = Header::parse(&text, &file)?;
        let warnings = header::near_miss::warnings(&header, &text, &file);
        let mut judge =
            header.judge.unwrap_or_else(|| judges::infer(header.url.as_deref(), &solution.name));
        let style = style_of(&text, &header, judge, &solution.testcases)
            .with_context(|| file.to_string())?;
        if !matches!(style, Style::Program) && !judge.is_known() {
            judge = judges::for_functions();
        }
        if let Some((time, memory)) = Package::limits(&solution.testcases) {
            if header.time_limit.is_none() || text.contains(ASSUMED_TIME_LIMIT) {
                header.time_limit = time;
            }
            if header.memory_limit.is_none() || text.contains(ASSUMED_MEMORY_LIMIT) {
                header.memory_limit = Some(memory);
            }
        }
        let Solution { name, source, testcases } = solution.clone();
        Ok(Self {
            name,
            source,
            testcases,
            templates: workspace.templates(),
            text,
            header,
            warnings,
            judge,
            style,
        })
    }

    pub fn function(&self) -> Option<&Arc<Function>> {
        match &self.style {
            Style::Function(function) => Some(function),
            Style::Program | Style::MalformedFunction => None,
        }
    }

    pub fn is_a_class(&self) -> bool {
        self.function().is_some_and(|function| function.parameters().is_none())
    }

    /// For a command that needs the signature, and builds nothing.
    pub fn ensure_well_formed(&self) -> Result<()> {
        ensure!(
            !matches!(self.style, Style::MalformedFunction),
            "{} has an unclosed bracket or string, so its function cannot be read",
            shown(&self.source)
        );
        Ok(())
    }

    /// How the solution's input and output travel.
    pub fn files(&self) -> NamedFiles {
        match self.function() {
            Some(_) => NamedFiles::of_a_function(),
            None => self.header.files.clone(),
        }
    }

    pub fn comparison(&self) -> Comparison {
        match (self.header.comparison, self.function()) {
            (stated, None) => stated.unwrap_or(self.judge.comparison),
            (Some(values @ Comparison::Values(_)), Some(_)) => values,
            (Some(Comparison::Tokens(TokenRule { tolerance: Some(tolerance), .. })), Some(_)) => {
                Comparison::Values(ValueRule { tolerance, ..ValueRule::DEFAULT })
            }
            (_, Some(_)) => Comparison::Values(ValueRule::DEFAULT),
        }
    }

    pub fn is_interactive(&self) -> Result<bool> {
        let by_package =
            Package::find(&self.testcases)?.is_some_and(|package| package.is_interactive);
        Ok(by_package || !Role::Interactor.files(self).is_empty())
    }

    /// Whether the source may behave in another way on the judge, which sets a `cfg` flag.
    pub fn uses_the_judges_cfg(&self) -> bool {
        self.judge.cfg.is_some_and(|flag| self.text.contains(&format!("{flag})")))
    }

    pub fn has_a_source_of_inputs(&self) -> bool {
        self.header.input_block.is_some() || Role::Generator.is_written(self)
    }

    pub fn limits(&self) -> Limits {
        let memory = self.header.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        Limits {
            time: self.header.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory,
            stack: self.judge.stack.unwrap_or(memory),
            has_exact_peak: true,
        }
    }

    /// Helpers get more time and memory than the solution.
    pub fn helper_limits(&self) -> Limits {
        let Limits { time, memory, .. } = self.limits();
        let memory = memory.max(2048 * MB);
        let time = (time * 5).max(Duration::from_secs(5));
        Limits { time, memory, stack: memory / 2, has_exact_peak: false }
    }
}

impl NamedFiles {
    pub fn of_a_function() -> Self {
        Self { input: None, output: Some(ANSWER_FILE.into()) }
    }
}

fn style_of(source: &str, header: &Header, judge: &Judge, testcases: &Path) -> Result<Style> {
    if !function::is_function_style(source, judge.calls_a_function) {
        let compares_values = matches!(header.comparison, Some(Comparison::Values(_)));
        ensure!(
            !compares_values,
            "`compare: any-order` is for a function; a program's output needs a checker"
        );
        return Ok(Style::Program);
    }
    ensure!(
        header.files == NamedFiles::default(),
        "a function has no `input-file` or `output-file`"
    );
    let example = || {
        let input =
            files_under(testcases).ok()?.into_iter().find(|file| has_extension(file, "in"))?;
        files::read_clean(&input).ok()
    };
    let found =
        Function::find(source, &Clues { name: header.function.as_deref(), example: &example })?;
    Ok(found.map_or(Style::MalformedFunction, |function| Style::Function(function.into())))
}
