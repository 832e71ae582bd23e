//! Makes the text for a judge, and compiles it as the judge would.

use super::advice::with_advice;
use super::editions::edition_risks;
use super::inliner::Inliner;
use super::{
    Builder, CheckError, CompileError, EditionRisk, Fallible, Lints, Profile, Program, Sources,
    Unit, lints, offers, source_text,
};
use crate::base::{disk, shown};
use crate::function::DRIVER_MARK;
use crate::problem::Problem;
use crate::process::both;
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wire::{Bundle, Dependency, Pruning};

/// A text that compiles as the judge would build it.
pub struct Submission {
    pub bundle: Bundle,
    pub is_inlined: bool,
    /// The file that the text's line numbers are true of.
    pub source: PathBuf,
    /// What was compiled. For a function, that is the text between the site's own lines.
    compiled: Arc<[u8]>,
    /// The judge's crates that it uses.
    dependencies: Vec<Dependency>,
    pub program: Program,
    pub lints: Lints,
    pub edition_risks: Vec<EditionRisk>,
}

impl Submission {
    pub fn unit(&self, problem: &Problem) -> Unit<'_> {
        let text = Some(self.compiled.clone());
        Unit {
            source: &self.source,
            text,
            profile: Profile::pasted(problem),
            dependencies: self.dependencies.clone(),
        }
    }
}

/// The solution as it is pasted when nothing is inlined.
pub fn text_as_written(problem: &Problem) -> Result<String> {
    let file = &problem.source;
    let text = String::from_utf8(source_text(file)?).ok();
    let text = text.with_context(|| format!("{} is not UTF-8; save it as UTF-8", shown(file)))?;
    Ok(problem.function().map_or(text, |function| function.site_text.clone()))
}

/// Checks the solution with the judge's flags and with every crate at hand. The compiler then tells
/// which ones it really uses.
pub fn check_source(builder: &Builder, problem: &Problem) -> Fallible<Sources> {
    let solution = builder.solution(problem, Profile::pasted(problem));
    let sources = builder
        .type_check(&solution)
        .map_err(|error| with_advice(builder, problem, &solution, error))?;
    builder.files_read.note(sources.includes.clone());
    Ok(sources)
}

/// `sources` is what [`check_source`] has returned.
pub fn submission(builder: &Builder, problem: &Problem, sources: &Sources) -> Fallible<Submission> {
    let text = text_as_written(problem)?;
    let mut solution = builder.solution(problem, Profile::pasted(problem));
    solution.dependencies.retain(|dependency| sources.crates.contains(&dependency.name));
    let on_judge = offers::on_judge(&builder.crates, problem.judge, &solution.dependencies);
    if !offers::needs_inlining(&builder.crates, problem.judge, sources) {
        return build(
            builder,
            problem,
            &problem.source,
            Bundle { text, ..Bundle::default() },
            &on_judge,
        );
    }

    // The inliner needs a whole program, to tell what is used.
    let program = problem.function().map_or(text.clone(), |function| function.with_driver(&text));
    let mut inliner = Inliner::new(builder, &solution, program, &on_judge)?;
    // Errors may point past the solution's own lines, or at ones that have moved.
    let kept = builder.workspace.inlined_file(&problem.name);
    let source = if sources.includes.is_empty() { &problem.source } else { &kept };
    let mut attempt = |pruning| {
        builder.pool.interrupt.fail_if_pending()?;
        let mut bundle = without_driver(inliner.inline(pruning, false)?);
        let has_own_code = !bundle.library_lines.is_empty() || !sources.includes.is_empty();
        if has_own_code && bundle.text.len() > problem.judge.source_limit {
            bundle = without_driver(inliner.inline(pruning, true)?);
        }
        disk::publish(&kept, bundle.text.as_bytes())?;
        build(builder, problem, source, bundle, &on_judge)
    };
    // If the text does not compile with its unused code removed, less is removed.
    let mut built = attempt(Pruning::Tight);
    for pruning in [Pruning::Cautious, Pruning::Whole] {
        if let Err(CheckError::Compile(_)) = built {
            built = attempt(pruning);
        }
    }
    match built {
        Ok(mut submission) => {
            submission.is_inlined = true;
            submission.program.sources.has_unsafe_code = sources.has_unsafe_code;
            Ok(submission)
        }
        Err(CheckError::Compile(error)) => {
            let crates = offers::lacking(&builder.crates, problem.judge, sources);
            Err(blame_the_inlining(&crates, &error, &kept).into())
        }
        Err(error) => Err(error),
    }
}

/// The solution has compiled with the judge's flags, so this error is not its own.
fn blame_the_inlining(crates: &[String], error: &CompileError, kept: &Path) -> anyhow::Error {
    let what = if crates.is_empty() {
        "its other files".into()
    } else {
        format!("`{}`", crates.join("`, `"))
    };
    let first_error =
        error.errors.first().and_then(|error| error.lines().next()).unwrap_or_default();
    let mut lines =
        vec![format!("the solution compiles, but {what} cannot be inlined: {first_error}")];
    lines.extend(error.advice.clone());
    lines.push(format!("the inlined text: {}", shown(kept)));
    anyhow!(lines.join("\n"))
}

fn without_driver(mut bundle: Bundle) -> Bundle {
    if let (Some(start), Some(last)) =
        (bundle.text.find(DRIVER_MARK), bundle.text.rfind(DRIVER_MARK))
    {
        let driver: String = bundle.text.drain(start..last + DRIVER_MARK.len()).collect();
        for line in &mut bundle.library_lines {
            *line = line.saturating_sub(text::line_breaks(driver.as_bytes()));
        }
    }
    bundle
}

fn build(
    builder: &Builder,
    problem: &Problem,
    source: &Path,
    bundle: Bundle,
    crates: &[Dependency],
) -> Fallible<Submission> {
    let compiled: Arc<[u8]> = match problem.function() {
        Some(function) => function.between_the_sites_lines(&bundle.text).into_bytes().into(),
        None => bundle.text.as_bytes().into(),
    };
    let unit = Unit {
        source,
        text: Some(compiled.clone()),
        profile: Profile::pasted(problem),
        dependencies: crates.into(),
    };
    let (program, lints) =
        both(|| builder.build(&unit), || lints::find(builder, &unit, problem.judge));
    let program = program.map_err(|error| with_advice(builder, problem, &unit, error))?;
    let mut lints = lints?;
    let own_lines = problem.text.lines().count();
    lints.partial_io.retain(|line| *line <= own_lines || bundle.library_lines.contains(line));
    Ok(Submission {
        program,
        lints,
        edition_risks: edition_risks(builder, &unit, &bundle)?,
        bundle,
        is_inlined: false,
        source: source.into(),
        compiled,
        dependencies: crates.into(),
    })
}
