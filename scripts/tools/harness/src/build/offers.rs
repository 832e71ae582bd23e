//! Compares the crates that a solution uses with those that its judge offers.

use super::Sources;
use super::crates::Crates;
use crate::problem::{Judge, JudgeCrate};
use wire::{Dependency, Manifest};

/// The crates that a program uses and the judge does not offer, at least by those names.
pub fn lacking(crates: &Crates, judge: &Judge, sources: &Sources) -> Vec<String> {
    let is_offered = |dependency: &Dependency| {
        let package = &crates.all[dependency.index];
        offer(judge, package).is_some() && dependency.name == package.name
    };
    let missing = used(crates, sources).filter(|dependency| !is_offered(dependency));
    missing.map(|dependency| dependency.name.clone()).collect()
}

/// Whether a solution that is made of these cannot be pasted as it stands.
pub fn needs_inlining(crates: &Crates, judge: &Judge, sources: &Sources) -> bool {
    !sources.includes.is_empty() || !lacking(crates, judge, sources).is_empty()
}

/// A warning for each crate that the judge has in another version, or with fewer features.
pub fn conflicts(crates: &Crates, judge: &Judge, sources: &Sources) -> Vec<String> {
    used(crates, sources)
        .filter_map(|dependency| conflict(judge, &crates.all[dependency.index]))
        .collect()
}

/// The judge's crates that the solution, or the user's own code behind it, may name.
pub(super) fn on_judge(crates: &Crates, judge: &Judge, used: &[Dependency]) -> Vec<Dependency> {
    let behind = crates.closure(used).into_iter().map(|index| &crates.all[index]);
    let own = behind.filter(|package| package.is_local);
    let mut offered: Vec<Dependency> = Vec::new();
    for &Dependency { index, .. } in
        used.iter().chain(own.flat_map(|package| &package.dependencies))
    {
        let package = &crates.all[index];
        let is_renamed =
            used.iter().any(|direct| direct.index == index && direct.name != package.name);
        let is_new = offered.iter().all(|earlier| earlier.name != package.name);
        if is_new && !is_renamed && offer(judge, package).is_some() {
            offered.push(Dependency { name: package.name.clone(), index });
        }
    }
    offered
}

fn used<'c>(crates: &'c Crates, sources: &Sources) -> impl Iterator<Item = &'c Dependency> {
    crates.for_solutions.iter().filter(|dependency| sources.crates.contains(&dependency.name))
}

fn offer(judge: &Judge, ours: &Manifest) -> Option<JudgeCrate> {
    judge.crates().find(|offer| offer.package == ours.title && !ours.is_local)
}

fn conflict(judge: &Judge, ours: &Manifest) -> Option<String> {
    let Manifest { title, version, extra_features, .. } = ours;
    let site = judge.title;
    let offer = offer(judge, ours)?;
    if let Some(theirs) = offer.incompatible_version(version) {
        let add = offer.cargo_arguments();
        return Some(format!(
            "{site} has {title} {theirs}, but this was built with {version}; run: cargo add {add}"
        ));
    }
    let feature = extra_features.iter().find(|feature| offer.lacks_feature(feature))?;
    Some(format!(
        "{site}'s {title} is not known to have the feature `{feature}`; take it out of Cargo.toml"
    ))
}
