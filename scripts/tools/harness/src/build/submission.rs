//! Makes the text for a judge, and compiles it as the judge would.

use super::judge_version::Lints;
use super::{Builder, EditionRisk, Fallible, Profile, Program, Sources, Unit, source_text};
use crate::base::{changes, disk, interrupt, shown};
use crate::problem::{Judge, JudgeCrate, Problem};
use crate::process::both;
use anyhow::Context;
use std::path::{Path, PathBuf};
use wire::{Bundle, Dependency, Manifest, Pruning};

/// A text that compiles as the judge would build it.
pub struct Submission {
    pub bundle: Bundle,
    /// Whether the text is the solution's file, unchanged.
    pub is_as_written: bool,
    /// The file that the text's line numbers are true of.
    pub source: PathBuf,
    /// The judge's crates that it uses.
    dependencies: Vec<Dependency>,
    pub program: Program,
    pub lints: Lints,
    pub edition_risks: Vec<EditionRisk>,
}

/// The solution's file as it is pasted when nothing is inlined.
pub fn text_as_written(file: &Path) -> anyhow::Result<String> {
    String::from_utf8(source_text(file)?)
        .ok()
        .with_context(|| format!("{} is not UTF-8; save it as UTF-8", shown(file)))
}

impl Submission {
    pub fn unit(&self, problem: &Problem) -> Unit<'_> {
        pasted_unit(problem, &self.source, &self.bundle, &self.dependencies)
    }
}

fn pasted_unit<'a>(
    problem: &Problem,
    source: &'a Path,
    bundle: &'a Bundle,
    crates: &[Dependency],
) -> Unit<'a> {
    let (text, profile) = (Some(bundle.text.as_bytes()), Profile::pasted(problem));
    Unit { source, text, profile, dependencies: crates.into() }
}

impl Builder<'_> {
    /// If the text does not compile with its unused code removed, this tries again with less
    /// removed.
    pub fn submission(&self, problem: &Problem) -> Fallible<Submission> {
        let file = &problem.source;
        let text = text_as_written(file)?;
        // With every crate at hand, the compiler tells which ones the file really uses.
        let mut solution = self.solution(file, Profile::pasted(problem));
        let checked = self.type_check(&solution);
        let sources = checked.map_err(|error| self.with_advice(problem, &solution, error))?;
        changes::note_read(sources.includes.clone());
        solution.dependencies.retain(|it| sources.crates.contains(&it.name));
        let on_judge = self.on_judge(problem.judge, &solution.dependencies);
        if !self.needs_inlining(problem.judge, &sources) {
            let built = self.build_submission(
                problem,
                file,
                Bundle { text, ..Bundle::default() },
                &on_judge,
            )?;
            return Ok(Submission { is_as_written: true, ..built });
        }

        let inliner = self.build_inliner(true)?;
        let mut request = self.request(&solution, text, &on_judge);
        let mut attempt = |pruning| {
            interrupt::fail_if_interrupted()?;
            (request.pruning, request.minifies_own) = (pruning, false);
            let mut bundle = self.inline(&inliner, &request)?;
            let has_own_code = !bundle.library_lines.is_empty() || !sources.includes.is_empty();
            if has_own_code && bundle.text.len() > problem.judge.source_limit {
                request.minifies_own = true;
                bundle = self.inline(&inliner, &request)?;
            }
            // Errors may now point past the solution's own lines, or at ones that have moved.
            let kept = &self.workspace.pasted_file(&problem.name);
            disk::publish(kept, bundle.text.as_bytes())?;
            self.build_submission(
                problem,
                if sources.includes.is_empty() { file } else { kept },
                bundle,
                &on_judge,
            )
        };
        attempt(Pruning::Tight)
            .or_else(|_| attempt(Pruning::Cautious))
            .or_else(|_| attempt(Pruning::Whole))
    }

    /// The crates that a program uses and the judge does not offer, at least by those names.
    pub fn lacking(&self, judge: &Judge, sources: &Sources) -> Vec<String> {
        let is_offered = |it: &Dependency| {
            self.offer(judge, it).is_some() && it.name == self.crates.all[it.index].name
        };
        let used = self.crates.for_solutions.iter().filter(|it| sources.crates.contains(&it.name));
        used.filter(|it| !is_offered(it)).map(|it| it.name.clone()).collect()
    }

    /// Whether a solution that is made of these cannot be pasted as it stands.
    pub fn needs_inlining(&self, judge: &Judge, sources: &Sources) -> bool {
        !sources.includes.is_empty() || !self.lacking(judge, sources).is_empty()
    }

    /// A warning for each of these crates that the judge has in another version, or with fewer
    /// features.
    pub fn crate_conflicts(&self, judge: &Judge, names: &[String]) -> Vec<String> {
        let conflict = |dependency: &Dependency| {
            let Manifest { title, version, extra_features, .. } =
                &self.crates.all[dependency.index];
            let (site, offer) = (judge.title, self.offer(judge, dependency)?);
            if let Some(theirs) = offer.incompatible_version(version) {
                let add = offer.cargo_arguments();
                return Some(format!(
                    "{site} has {title} {theirs}, but this was built with {version}; run: cargo add {add}"
                ));
            }
            let feature = extra_features.iter().find(|it| offer.lacks_feature(it))?;
            Some(format!(
                "{site}'s {title} is not known to have the feature `{feature}`; take it out of Cargo.toml"
            ))
        };
        let used = self.crates.for_solutions.iter().filter(|it| names.contains(&it.name));
        used.filter_map(conflict).collect()
    }

    fn offer(&self, judge: &Judge, dependency: &Dependency) -> Option<JudgeCrate> {
        let ours = &self.crates.all[dependency.index];
        judge.crates().find(|offer| offer.package == ours.title && !ours.is_local)
    }

    /// The judge's crates that the solution, or the user's own code behind it, may name.
    fn on_judge(&self, judge: &Judge, used: &[Dependency]) -> Vec<Dependency> {
        let behind = self.crates.closure(used).into_iter().map(|index| &self.crates.all[index]);
        let own = behind.filter(|it| it.is_local);
        let mut offered = Vec::<Dependency>::new();
        for dependency in used.iter().chain(own.flat_map(|it| &it.dependencies)) {
            let name = self.crates.all[dependency.index].name.clone();
            let is_renamed = used.iter().any(|it| it.index == dependency.index && it.name != name);
            let is_new = offered.iter().all(|it| it.name != name);
            if is_new && !is_renamed && self.offer(judge, dependency).is_some() {
                offered.push(Dependency { name, index: dependency.index });
            }
        }
        offered
    }

    fn build_submission(
        &self,
        problem: &Problem,
        source: &Path,
        bundle: Bundle,
        crates: &[Dependency],
    ) -> Fallible<Submission> {
        let unit = pasted_unit(problem, source, &bundle, crates);
        let (program, lints) =
            both(|| self.build(&unit), || self.lint_for_judge(&unit, problem.judge));
        Ok(Submission {
            program: program.map_err(|error| self.with_advice(problem, &unit, error))?,
            lints: lints?,
            edition_risks: self.edition_risks(&unit, &bundle)?,
            bundle,
            is_as_written: false,
            source: source.into(),
            dependencies: crates.into(),
        })
    }
}
