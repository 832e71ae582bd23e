//! What a search had to do without, what it suspects, and why it was weak. Each takes one line.

use super::Report;
use super::excerpt::on_one_line;
use super::setback;
use crate::base::paths::{file_name, shown};
use crate::base::units::{count, duration, memory};
use crate::build::Setback;
use crate::problem::Problem;
use crate::verdict::search::{Doubt, Evidence, Origin, Sign, Suspicion, Weakness, Work};

const INPUT_WIDTH: usize = 40;
const OUTPUT_WIDTH: usize = 20;

impl Report<'_> {
    pub(super) fn doubts(&self, problem: &Problem, evidence: &Evidence) {
        for doubt in &evidence.doubts {
            let is_routine = matches!(
                doubt,
                Doubt::Holes(_) | Doubt::FewerTests { .. } | Doubt::RejectsExtremes { .. }
            );
            if is_routine {
                self.console.note(&describe(problem, doubt));
            } else {
                self.console.warning(&describe(problem, doubt));
            }
        }
        evidence.suspicions.iter().for_each(|it| self.console.warning(&describe_suspicion(it)));
    }

    pub(super) fn weakness(&self, problem: &Problem, evidence: &Evidence, weakness: &Weakness) {
        let judge =
            evidence.judge.as_ref().map(|judge| file_name(judge.file())).unwrap_or_default();
        let why = match weakness {
            Weakness::SameAnswer(answer) => {
                let answer = on_one_line(answer, OUTPUT_WIDTH);
                return self
                    .console
                    .warning(&format!("a weak search, as every input got the answer `{answer}`"));
            }
            Weakness::Slow(Work::Drawing) => "the block gave few new inputs".into(),
            Weakness::Slow(Work::Generator) => "the generator is slow, or repeats itself".into(),
            Weakness::Slow(Work::Validator) => "the validator took most of the time".into(),
            Weakness::Slow(Work::Solution) => "the solution is slow on each input".into(),
            Weakness::Slow(Work::Judge) => format!("{judge} is slow"),
        };
        let longer = self.command("stress", &["--seconds", "60"], &[&problem.name]);
        self.console.warning(&format!("a weak search, as {why}; for a longer one: {longer}"));
    }
}

fn describe(problem: &Problem, doubt: &Doubt) -> String {
    let limits = problem.limits();
    match doubt {
        Doubt::Starter(file) => format!("{} is still the starter; fill it in", shown(file)),
        Doubt::Unusable(_, setback) => {
            format!("{}, so the search went on without it", first_line(setback))
        }
        Doubt::NoValidator(setback) => format!("{}, so there was no search", first_line(setback)),
        Doubt::Disagrees { brute, case } => {
            format!(
                "{} disagrees with the stored case {case}, so the search went on without it",
                shown(brute)
            )
        }
        Doubt::BruteCrashed(file, input) => {
            format!(
                "{} crashes on some inputs, such as {}",
                shown(file),
                on_one_line(input, INPUT_WIDTH)
            )
        }
        Doubt::NeedsAnswer(checker) => {
            format!(
                "{} cannot judge without an answer, so the search went on without it",
                shown(checker)
            )
        }
        Doubt::RejectsSample { validator, case } => {
            format!("{} rejects the stored case {case}", shown(validator))
        }
        Doubt::RejectsNearlyAll { validator, rejected, of } => format!(
            "{} rejects nearly everything, {rejected} inputs of {of}; narrow the block, or write a generator",
            shown(validator)
        ),
        Doubt::RejectsExtremes { validator, redrawn, dropped } => format!(
            "{} rejected {}: {redrawn} redrawn nearby, {dropped} dropped",
            file_name(validator),
            count(redrawn + dropped, "extreme")
        ),
        Doubt::UndrawnExtremes(extremes) => {
            format!("a rule of the block was too hard to meet for {}", count(*extremes, "extreme"))
        }
        Doubt::FewerTests { cap } => {
            format!(
                "the most tests would pass 256 MB, so the extremes have fewer; if the task caps a total, add {cap}"
            )
        }
        Doubt::Holes(names) => {
            format!("the block draws nothing until each `?` is a bound: {}", names.join(", "))
        }
        Doubt::IgnoresSeed { generator, is_repeatable } => {
            let fault = match is_repeatable {
                true => "every seed gives the same input for a size",
                false => "the same seed gives different inputs, so no run can be repeated",
            };
            format!("{} ignores its seed: {fault}", shown(generator))
        }
        Doubt::OverHalfTheTime(time, origin) => {
            format!(
                "over half of the time limit, {} of {}, on {}",
                duration(*time),
                duration(limits.time),
                input(origin)
            )
        }
        Doubt::OverHalfTheMemory(peak, origin) => {
            format!(
                "over half of the memory limit, {} of {}, on {}",
                memory(*peak),
                memory(limits.memory),
                input(origin)
            )
        }
    }
}

fn describe_suspicion(Suspicion { sign, input }: &Suspicion) -> String {
    let input = on_one_line(input, INPUT_WIDTH);
    let short = |output| on_one_line(output, OUTPUT_WIDTH);
    match sign {
        Sign::StateCarried { test, together, alone } => format!(
            "is state carried between tests? On {input}, test {test} gives {}, but {} when it runs alone",
            short(together),
            short(alone)
        ),
        Sign::TwoOutputs([one, other]) => {
            format!(
                "the same input gave two outputs, as a HashMap's order would: {input} → {}, then {}",
                short(one),
                short(other)
            )
        }
        Sign::Unreduced { value, modulus } => {
            format!("is a modulo missing? On {input} it prints {value}, outside 0..{modulus}")
        }
    }
}

fn first_line(setback: &Setback) -> String {
    setback::describe(setback).lines().next().unwrap_or_default().into()
}

fn input(origin: &Origin) -> &str {
    match origin {
        Origin::Extreme(description) => description,
        _ => "an input of the search",
    }
}
