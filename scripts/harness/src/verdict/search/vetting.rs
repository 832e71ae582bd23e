//! Holds each helper against the stored cases, before its word counts.

use super::Search;
use super::helpers::{Answer, Wait};
use super::outcome::{Fault, Trouble};
use super::record::Record;
use crate::base::paths::shown;
use crate::build::{Fallible, Setback};
use crate::cases::{Content, Sample};
use crate::problem::role::Role;
use crate::process::map_until;
use crate::verdict::warning::Warning;
use anyhow::anyhow;
use std::time::{Duration, Instant};

const CASES_FOR_A_CHECKER: usize = 4;

impl Search<'_> {
    /// The first fault that shows. With none, the record is told which helper judges answers.
    pub(super) fn vet(&mut self, record: &mut Record) -> Fallible<Option<Fault>> {
        if let Some(fault) = self.vet_validator(record)? {
            return Ok(Some(fault));
        }
        let is_interactive = self.file(Role::Interactor).is_some();
        let deadline = Instant::now() + self.budget.with_judge / 4;
        if let Some(fault) = self.disagreement(Some(deadline)) {
            return Ok(Some(fault));
        }
        self.learned.checker_stands_alone = self.file(Role::Checker).is_some()
            && (is_interactive || self.can_checker_stand_alone());
        let in_use = |role| Some((role, self.file(role)?.to_owned()));
        record.judge =
            [Role::Interactor, Role::BruteForce, Role::Checker].into_iter().find_map(in_use);
        let is_helpless =
            matches!(record.judge, Some((Role::Checker, _))) && !self.learned.checker_stands_alone;
        Ok(is_helpless.then(|| {
            self.unfit(Role::Checker, "cannot judge without an answer from a brute force")
        }))
    }

    fn vet_validator(&self, record: &mut Record) -> Fallible<Option<Fault>> {
        let mut rejection = None;
        let mut accepts_one = false;
        // The official samples come first, and must all be valid. Of the others, one is enough.
        for Sample { name, content } in self.samples {
            if accepts_one && !name.contains("sample") {
                break;
            }
            match self.complaint(&content.input) {
                Ok(None) => accepts_one = true,
                Ok(Some(reason)) => _ = rejection.get_or_insert((name, reason)),
                Err(cause @ Setback::HelperFailed(_)) => {
                    return Ok(Some(Fault::new(Role::Validator, Trouble::Unfit, cause)));
                }
                Err(other) => return Err(other),
            }
        }
        let Some((name, reason)) = rejection else { return Ok(None) };
        if !accepts_one {
            let what = format!("rejects every stored case that fits ({reason})");
            return Ok(Some(self.unfit(Role::Validator, &what)));
        } else if name.contains("sample") {
            let what = format!("rejects the stored case {name} ({reason})");
            record.warnings.push(Warning::new(self.about(Role::Validator, &what)));
        }
        Ok(None)
    }

    /// The first stored case that the brute force answers wrongly. With a deadline, the trial also
    /// ends at the first case that is beyond it.
    pub(super) fn disagreement(&self, deadline: Option<Instant>) -> Option<Fault> {
        if self.file(Role::BruteForce).is_none() || self.file(Role::Interactor).is_some() {
            return None;
        }
        let answered =
            Vec::from_iter(self.samples.iter().filter(|it| it.content.expected.is_some()));
        let agrees = |Sample { content, .. }: &&Sample| {
            let asked = self.ask_brute(&content.input, Duration::ZERO, Wait::Briefly);
            let Ok(Answer::Given(answer)) = asked else { return None };
            let is_same = Some(&answer) == content.expected.as_ref();
            Some(is_same || matches!(self.programs.objection(content, &answer), Ok(None)))
        };
        let is_last = |agrees: &Option<bool>| match deadline {
            Some(deadline) => *agrees != Some(true) || Instant::now() > deadline,
            None => *agrees == Some(false),
        };
        let results = map_until(self.jobs, &answered, &agrees, &is_last);
        let first = results.iter().position(|it| *it == Some(false))?;
        let what = format!("disagrees with the stored case {}", answered[first].name);
        Some(self.unfit(Role::BruteForce, &what))
    }

    /// Whether it accepts the stored answers with an empty `ANSWER`, and not just anything.
    fn can_checker_stand_alone(&self) -> bool {
        let answered = self.samples.iter().filter(|it| it.content.expected.is_some());
        for (number, Sample { content, .. }) in answered.take(CASES_FOR_A_CHECKER).enumerate() {
            let alone = Content::unstored(content.input.clone(), None);
            let answer = content.expected.as_deref().unwrap_or_default();
            if !matches!(self.programs.objection(&alone, answer), Ok(None))
                || (number == 0 && self.programs.checker_accepts_anything(&alone))
            {
                return false;
            }
        }
        // With no stored case at all, it is all that stress.sh has.
        self.budget.is_stress || !self.samples.is_empty()
    }

    fn unfit(&self, role: Role, what: &str) -> Fault {
        Fault::new(role, Trouble::Unfit, anyhow!(self.about(role, what)))
    }

    pub(super) fn about(&self, role: Role, what: &str) -> String {
        format!("{} {what}", self.file(role).map(shown).unwrap_or_default())
    }
}
