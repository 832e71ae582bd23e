//! Checks each helper against the stored cases, before the search relies on it.

use super::{Answer, Record, Search, Wait, Warning};
use crate::base::{brief, shown};
use crate::build::Fallible;
use crate::cases::{Content, Sample};
use crate::problem::Role;
use crate::process::map_until;
use anyhow::anyhow;
use std::time::{Duration, Instant};

const CASES_FOR_A_CHECKER: usize = 4;

impl Search<'_> {
    /// Checks the helpers, and tells the record which one decides whether an answer is right.
    pub(super) fn check_helpers(&mut self, record: &mut Record) -> Fallible<()> {
        self.check_validator(record)?;
        self.check_brute(Some(Instant::now() + self.budget.with_oracle / 4))?;
        let is_interactive = self.file(Role::Interactor).is_some();
        self.learned.checker_stands_alone = self.file(Role::Checker).is_some()
            && (is_interactive || self.can_checker_stand_alone());
        let in_use = |role| Some((role, self.file(role)?.to_owned()));
        record.oracle =
            [Role::Interactor, Role::BruteForce, Role::Checker].into_iter().find_map(in_use);
        if !self.learned.checker_stands_alone
            && record.oracle.take_if(|it| it.0 == Role::Checker).is_some()
        {
            let what = "cannot judge without an answer from a brute force";
            record.warnings.push(Warning::note(self.about(Role::Checker, what)));
        }
        Ok(())
    }

    fn check_validator(&self, record: &mut Record) -> Fallible<()> {
        let mut rejection = None;
        let mut accepts_one = false;
        // The official samples come first, and must all be valid. Of the others, one is enough.
        for Sample { name, content } in self.samples {
            if accepts_one && !name.contains("sample") {
                break;
            }
            match self.complaint(&content.input)? {
                None => accepts_one = true,
                Some(reason) => _ = rejection.get_or_insert((name, reason)),
            }
        }
        let Some((name, reason)) = rejection else { return Ok(()) };
        if !accepts_one {
            let what = format!("rejects every stored case that fits ({reason})");
            return Err(anyhow!(self.about(Role::Validator, &what)).into());
        } else if name.contains("sample") {
            let what = format!("rejects the stored case {name} ({reason})");
            record.warnings.push(Warning::new(self.about(Role::Validator, &what)));
        }
        Ok(())
    }

    /// Fails at the first stored case that the brute force answers differently, if one comes before
    /// the deadline.
    pub(super) fn check_brute(&self, deadline: Option<Instant>) -> Fallible<()> {
        if self.file(Role::BruteForce).is_none() || self.file(Role::Interactor).is_some() {
            return Ok(());
        }
        let disagreement = |Sample { name, content }: &Sample| {
            let expected = content.expected.as_ref()?;
            let asked = self.ask_brute(&content.input, Duration::ZERO, Wait::Briefly);
            let Ok(Answer::Given(answer)) = asked else { return None };
            if answer == *expected || matches!(self.programs.objection(content, &answer), Ok(None))
            {
                return None;
            }
            let (printed, stored) = (brief(&answer), brief(expected));
            Some(format!(
                "disagrees with the stored case {name}: it prints {printed}, and the case has {stored}; correct the one that is wrong"
            ))
        };
        let is_last = |found: &Option<String>| {
            found.is_some() || deadline.is_some_and(|it| Instant::now() > it)
        };
        match map_until(self.jobs, self.samples, &disagreement, &is_last)
            .into_iter()
            .flatten()
            .next()
        {
            Some(what) => Err(anyhow!(self.about(Role::BruteForce, &what)).into()),
            None => Ok(()),
        }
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

    pub(super) fn about(&self, role: Role, what: &str) -> String {
        format!("{} {what}", self.file(role).map(shown).unwrap_or_default())
    }
}
