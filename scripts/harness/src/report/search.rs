//! What a search found, or what vouches for a solution in which it found nothing.

use super::Report;
use super::excerpt::on_one_line;
use super::failure::Explanation;
use crate::base::escape::shell_word;
use crate::base::paths::{file_name, shown};
use crate::base::units::{count, duration, memory};
use crate::problem::Problem;
use crate::problem::role::Role;
use crate::verdict::Verdict;
use crate::verdict::search::{Cause, Doubt, Evidence, Example, Failure, Judge, Origin};

const EXAMPLE_WIDTH: usize = 20;

impl Report<'_> {
    pub(super) fn evidence(&self, problem: &Problem, evidence: &Evidence) {
        let Some(failure) = &evidence.failure else { return self.clean_search(problem, evidence) };
        self.console.line("");
        self.unstored_failure(problem, evidence, failure);
        self.doubts(problem, evidence);
        if failure.can_be_a_case(evidence) {
            let command = self.command("stress", &[], &[&problem.name]);
            self.console.line(&format!("to keep it as a case: {command}"));
        }
    }

    /// Its input is kept outside `testcases`, where a case without an answer would block copy.sh.
    pub(super) fn unstored_failure(
        &self,
        problem: &Problem,
        evidence: &Evidence,
        failure: &Failure,
    ) {
        let Failure { outcome, cause, origin, was_cut_down, file } = failure;
        let mut lines = Explanation::new(self, problem, "search").of_kept_input(outcome);
        let judge =
            evidence.judge.as_ref().map(|judge| file_name(judge.file())).unwrap_or_default();
        match cause {
            Cause::BothCrash => lines.push(format!("{judge} crashes on it too, so the block may be too wide")),
            Cause::PasteDiffers if outcome.verdict == Verdict::WrongAnswer => {
                lines.push("the pasted text means something else: `expected` is what it prints in this workspace".into())
            }
            Cause::PasteDiffers => lines.push("the pasted text means something else: it crashes only in this workspace".into()),
            Cause::OnlyPastePanics => lines.push("the pasted text means something else: it does not crash in this workspace".into()),
            Cause::Verdict if outcome.verdict == Verdict::WrongAnswer && outcome.content.expected.is_some() => {
                lines.push(format!("`expected` is from {judge}"))
            }
            _ => {}
        }
        lines.extend(file.iter().map(|file| format!("tried first from now on: {}", shown(file))));
        let how = if *was_cut_down { ", cut down" } else { "" };
        self.explanation(outcome.verdict, &format!("{}{how}", describe(origin)), &lines);
        if outcome.verdict == Verdict::TimeLimit
            && matches!(origin, Origin::Extreme(_))
            && evidence.judge.is_none()
        {
            self.offer_as_brute_force(problem);
        }
    }

    fn offer_as_brute_force(&self, problem: &Problem) {
        if matches!(Role::BruteForce.find(problem), Ok(None)) {
            let [from, to] = [&problem.source, &problem.testcases.join("brute.rs")]
                .map(|it| shell_word(&shown(it)));
            self.console
                .note(&format!("this slow version can be kept as the brute force: cp {from} {to}"));
        }
    }

    pub(super) fn clean_search(&self, problem: &Problem, evidence: &Evidence) {
        self.doubts(problem, evidence);
        if let (Some(smallest), Some(largest)) = (&evidence.smallest, &evidence.largest) {
            let slowest =
                evidence.slowest.iter().map(|(time, _)| format!("slowest {}", duration(*time)));
            let peak = evidence.peak.iter().map(|(bytes, _)| format!("peak {}", memory(*bytes)));
            let usage = Vec::from_iter(slowest.chain(peak)).join(", ");
            let has_dialogue = matches!(evidence.judge, Some(Judge::Interactor(_)));
            if !has_dialogue {
                self.console.line(&format!(
                    "  smallest: {}   largest: {}",
                    example(smallest),
                    example(largest)
                ));
            }
            self.console.line(&format!("  {}   {}", vouching(evidence), usage));
        }
        if let Some(weakness) = &evidence.weakness {
            self.weakness(problem, evidence, weakness);
        }
    }

    /// The one step that would make the search of a passing solution stronger, if there is one.
    pub fn next_step(&self, problem: &Problem, evidence: Option<&Evidence>) {
        let command = |flag| self.command("new", &[flag], &[&problem.name]);
        let Some(evidence) = evidence else {
            let draft = command("--block");
            return self
                .console
                .note(&format!("only the stored cases vouch for it; to search for more: {draft}"));
        };
        // Each of these has said what to do.
        let is_explained = evidence.doubts.iter().any(|doubt| {
            use Doubt::*;
            matches!(
                doubt,
                Starter(_) | Unusable(..) | NoValidator(..) | Disagrees { .. } | Holes(_)
            )
        });
        if evidence.judge.is_none() && !is_explained {
            self.console
                .note(&format!("to compare answers, write a brute force: {}", command("--brute")));
        }
    }
}

pub fn describe(origin: &Origin) -> String {
    match origin {
        Origin::Remembered => "the input that it failed on before".into(),
        Origin::Extreme(description) => format!("an extreme: {description}"),
        Origin::Drawn(_) | Origin::Listed => "a drawn input".into(),
        Origin::Generated(_) => "a generated input".into(),
        Origin::Neighbour(case) => format!("a neighbour of {case}"),
    }
}

fn vouching(evidence: &Evidence) -> String {
    let Evidence { tried, judged, is_exhaustive, .. } = *evidence;
    let all = |number: usize| match is_exhaustive && number == tried {
        true if number > 1 => format!("all {number} possible inputs"),
        _ => count(number, "input"),
    };
    let extremes = match evidence.extremes {
        0 => String::new(),
        _ if is_exhaustive => String::new(),
        extremes => format!(", with {}", count(extremes, "extreme")),
    };
    let Some(judge) = evidence.judge.as_ref().filter(|_| judged > 0) else {
        return format!("{} ran{extremes}; answers were not compared", all(tried));
    };
    let verb = match (judge, judged) {
        (Judge::BruteForce(_), 1) => "agrees with",
        (Judge::BruteForce(_), _) => "agree with",
        _ => "accepted by",
    };
    let mut line = format!("{} {verb} {}", all(judged), file_name(judge.file()));
    if let Some((name, value)) =
        evidence.extent.as_ref().filter(|_| !is_exhaustive || judged < tried)
    {
        line += &format!(", up to {name} = {value}");
    }
    if judged < tried {
        line += &format!("; {} more only ran", tried - judged);
    }
    line
}

fn example(Example { input, output, .. }: &Example) -> String {
    format!("{} → {}", on_one_line(input, EXAMPLE_WIDTH), on_one_line(output, EXAMPLE_WIDTH))
}
