//! Remembers what a search ended on, and tries that first in later searches.

use super::{Blocks, Cause, End, Origin, Outcome, Record, Trial, Wait, Warning};
use crate::base::{files, shown};
use crate::build::Fallible;
use crate::cases::{Input, Needs, Remembered};
use crate::problem::Role;
use crate::verdict::Verdict;
use std::path::Path;

pub struct EarlierFailures<'a> {
    pub folder: &'a Path,
    pub trial: &'a Trial<'a>,
    pub blocks: &'a Blocks,
}

impl EarlierFailures<'_> {
    pub fn try_all(&self, record: &mut Record) -> Fallible<()> {
        for remembered in Remembered::all(self.folder) {
            let input = &Input::new(files::read_clean(&remembered.file)?);
            let wait = if remembered.needs == Needs::Oracle { Wait::InFull } else { Wait::Briefly };
            let outcome = if self.is_allowed(&remembered, input) {
                self.trial.try_input(input, &Origin::Remembered, wait)?
            } else if remembered.generator.is_some() {
                Outcome::Rejected("the generator no longer makes it".into())
            } else {
                Outcome::Rejected("the block no longer allows it".into())
            };
            let warning = self.update(&remembered, &outcome);
            record.warnings.extend(warning.map(|warning| warning.on(input)));
            // One that passes is not counted, since the search may well make it again.
            if matches!(outcome, Outcome::Failed(_) | Outcome::HelperBroke(_)) {
                record.take(outcome);
            }
            if let Some(End::Failed(failure)) = &mut record.end {
                failure.file = Some(remembered.file);
            }
            if record.end.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn is_allowed(&self, remembered: &Remembered, input: &[u8]) -> bool {
        let Some((hash, generate)) = remembered.generator else {
            return self.blocks.could_make(input);
        };
        let is_made_again =
            || self.trial.helpers.generate(generate).is_ok_and(|again| again == input);
        self.generators_hash().is_some_and(|now| now == hash || is_made_again())
    }

    /// Forgets it if it has passed, sets it aside if it is not valid, and otherwise keeps it.
    fn update(&self, remembered: &Remembered, outcome: &Outcome) -> Option<Warning> {
        let was_aside = remembered.set_aside(matches!(outcome, Outcome::Rejected(_)));
        let solution = self.trial.solution;
        let could_fail_again =
            solution.checks_overflow && (solution.is_inlined || remembered.needs != Needs::Paste);
        match outcome {
            Outcome::Rejected(reason) if !was_aside => {
                return Some(Warning::note(format!(
                    "skipping an earlier failing input ({reason})"
                )));
            }
            Outcome::Ran(example, _)
                if !example.is_compared && remembered.needs == Needs::Oracle =>
            {
                let file = shown(&remembered.file);
                return Some(Warning::new(format!(
                    "the answer to an earlier failing input was not compared ({file})"
                )));
            }
            Outcome::Ran(..) if could_fail_again => remembered.forget(),
            _ => {}
        }
        None
    }

    /// An input that broke the checker is kept too, since the output may have been malformed.
    pub fn remember(&self, record: &mut Record) -> Fallible<()> {
        let (input, origin, needs) = match &record.end {
            Some(End::Failed(failure)) if failure.file.is_none() || failure.was_shrunk => {
                let needs = match (failure.cause, failure.run.verdict) {
                    (Cause::PasteDiffers | Cause::OnlyPastePanics, _) => Needs::Paste,
                    (_, Verdict::WrongAnswer) => Needs::Oracle,
                    _ => Needs::Run,
                };
                (Some(&failure.run.content.input), &failure.origin, needs)
            }
            Some(End::HelperBroke(fault))
                if matches!(fault.role, Role::Checker | Role::Interactor) =>
            {
                (fault.input.as_ref(), &fault.origin, Needs::Oracle)
            }
            _ => return Ok(()),
        };
        let Some(input) = input else { return Ok(()) };
        let generator = match origin {
            _ if self.blocks.could_make(input) => None,
            Origin::Generated(generate) => self.generators_hash().map(|hash| (hash, *generate)),
            _ => return Ok(()),
        };
        let file = Remembered::add(self.folder, input, needs, generator)?;
        if let Some(End::Failed(failure)) = &mut record.end {
            failure.file = Some(file);
        }
        Ok(())
    }

    fn generators_hash(&self) -> Option<u64> {
        Some(text::hash(
            &files::read_clean(self.trial.helpers.file(Role::Generator)?).unwrap_or_default(),
        ))
    }
}
