//! Makes the text for a judge, and compiles it as the judge would.

use super::crates::Dependency;
use super::editions::EditionRisk;
use super::inliner::{Bundle, CUTS};
use super::judge_version::Lints;
use super::{Builder, Fallible, Profile, Program, Sources, Unit, readable_copy};
use crate::base::disk;
use crate::base::paths::shown;
use crate::base::{files, interrupt};
use crate::problem::Problem;
use crate::problem::judge_crates::{self, JudgeCrate};
use crate::problem::judges::Judge;
use anyhow::Context;
use std::path::PathBuf;

pub struct Submission {
    pub bundle: Bundle,
    /// Whether the text is the solution's file, unchanged.
    pub is_as_written: bool,
    /// The file that the text's line numbers are true of.
    pub source: PathBuf,
    profile: Profile,
    /// The judge's crates that it uses.
    pub dependencies: Vec<Dependency>,
}

/// A submission that compiles.
pub struct Proved {
    pub submission: Submission,
    pub program: Program,
    pub lints: Lints,
    pub edition_risks: Vec<EditionRisk>,
}

impl Submission {
    /// The first that uses a part of std that Windows lacks, unless the text allows for Windows.
    pub fn line_for_unix_only(&self) -> Option<usize> {
        let code = Vec::from_iter(
            self.bundle
                .text
                .lines()
                .map(|it| it.split("//").next().unwrap_or_default().replace([' ', '{'], "")),
        );
        let first_with =
            |words: &[&str]| code.iter().position(|line| words.iter().any(|it| line.contains(it)));
        let line = first_with(&["os::unix", "os::fd", "os::linux"])? + 1;
        first_with(&["cfg(unix)", "cfg(windows)", "(not(windows", "target_os", "target_family"])
            .is_none()
            .then_some(line)
    }

    pub fn unit(&self) -> Unit<'_> {
        let Self { source, profile, dependencies, bundle, .. } = self;
        Unit {
            source,
            text: Some(bundle.text.as_bytes()),
            profile: *profile,
            dependencies: dependencies.clone(),
        }
    }
}

impl Builder<'_> {
    /// If a cut text does not compile, it falls back on one that leaves out less.
    pub fn submission(&self, problem: &Problem) -> Fallible<Proved> {
        let bytes =
            readable_copy(&problem.source)?.map_or_else(|| files::read_raw(&problem.source), Ok)?;
        let text = String::from_utf8(bytes).ok();
        let text = text.with_context(|| {
            format!("{} is not UTF-8; save it as UTF-8", shown(&problem.source))
        })?;
        // With every crate at hand, the compiler tells which ones the file really uses.
        let mut solution = self.solution(&problem.source, Profile::as_judge(problem));
        let sources = self
            .type_check(&solution)
            .map_err(|error| self.with_advice(problem, &solution, error))?;
        solution.dependencies.retain(|it| sources.crates.contains(&it.name));
        let on_judge = self.on_judge(problem.judge, &solution.dependencies);
        let submission = |bundle, is_as_written| Submission {
            bundle,
            is_as_written,
            source: problem.source.clone(),
            profile: solution.profile,
            dependencies: on_judge.clone(),
        };
        if !self.needs_inlining(problem.judge, &sources) {
            let bundle = Bundle { text, ..Bundle::default() };
            return self.prove(problem, submission(bundle, true));
        }

        let (inliner, request) =
            (self.build_inliner(true)?, self.request_to_inline(&solution, &text, &on_judge));
        let attempt = |cut| {
            let mut bundle = self.inline(&inliner, request.clone(), cut, false)?;
            let has_own_code = !bundle.library_lines.is_empty() || !sources.includes.is_empty();
            if has_own_code && bundle.text.len() > problem.judge.source_limit {
                bundle = self.inline(&inliner, request.clone(), cut, true)?;
            }
            let mut submission = submission(bundle, false);
            // Errors may now point past the solution's own lines, or at ones that have moved.
            let kept = self.workspace.pasted_file(&problem.name);
            disk::publish(&kept, submission.bundle.text.as_bytes())?;
            if !sources.includes.is_empty() {
                submission.source = kept;
            }
            self.prove(problem, submission)
        };
        let mut result = attempt(CUTS[0]);
        for cut in &CUTS[1..] {
            interrupt::fail_if_interrupted()?;
            result = result.or_else(|_| attempt(cut));
        }
        result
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

    /// A warning for each of these crates that the judge has in another version, or with fewer features.
    pub fn crate_conflicts(&self, judge: &Judge, names: &[String]) -> Vec<String> {
        let conflict = |dependency: &Dependency| {
            let (ours, offer) =
                (&self.crates.all[dependency.index], self.offer(judge, dependency)?);
            let Some(theirs) = offer.incompatible_version(&ours.version) else {
                let feature = ours.extra_features.iter().find(|it| offer.lacks_feature(it))?;
                return Some(format!(
                    "{}'s {} is not known to have the feature `{feature}`; take it out of Cargo.toml",
                    judge.title, ours.package
                ));
            };
            Some(format!(
                "{} has {} {theirs}, but this was built with {}; run: {}",
                judge.title,
                ours.package,
                ours.version,
                judge_crates::add_command(&[offer], &[])
            ))
        };
        self.crates
            .for_solutions
            .iter()
            .filter(|it| names.contains(&it.name))
            .filter_map(conflict)
            .collect()
    }

    fn offer(&self, judge: &Judge, dependency: &Dependency) -> Option<JudgeCrate> {
        let ours = &self.crates.all[dependency.index];
        judge.crates().find(|offer| offer.package == ours.package && !ours.is_local)
    }

    /// The judge's crates that the solution, or the user's own code behind it, may name.
    fn on_judge(&self, judge: &Judge, used: &[Dependency]) -> Vec<Dependency> {
        let own = self
            .crates
            .closure(used)
            .into_iter()
            .map(|index| &self.crates.all[index])
            .filter(|it| it.is_local);
        let mut offered = Vec::<Dependency>::new();
        for dependency in used.iter().chain(own.flat_map(|it| &it.dependencies)) {
            let name = self.crates.all[dependency.index].name.clone();
            let is_renamed = used.iter().any(|it| it.index == dependency.index && it.name != name);
            if self.offer(judge, dependency).is_some()
                && !is_renamed
                && offered.iter().all(|it| it.name != name)
            {
                offered.push(Dependency { name, index: dependency.index });
            }
        }
        offered
    }

    fn prove(&self, problem: &Problem, submission: Submission) -> Fallible<Proved> {
        let unit = submission.unit();
        let (program, lints) = std::thread::scope(|scope| {
            let check = scope.spawn(|| self.lint_for_judge(&unit, problem.judge.rustc));
            (self.build(&unit), check.join().expect("a worker panicked"))
        });
        let program = program.map_err(|error| self.with_advice(problem, &unit, error))?;
        let edition_risks = self.edition_risks(&unit, &submission.bundle)?;
        Ok(Proved { program, lints: lints?, edition_risks, submission })
    }
}
